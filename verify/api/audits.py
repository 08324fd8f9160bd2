"""`audit` and `audit_command`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ..audit.results import Audit, ProgramAudit
from ..files.boards import BoardLike, load_board
from ..verdicts import Evidence

if TYPE_CHECKING:
    from ..audit.tables import TableLike


from .limits import Limits


def audit(
    *tables: TableLike,
    board: BoardLike,
    holds: str | None = None,
    modulus: int | None = None,
    partial: bool = False,
    rounded: bool = False,
    total: bool = False,
    require: str = Evidence.COMPUTED,
    column: str | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    **limits: Unpack[Limits],
) -> Audit:
    """Judge tables: paths, a program's output, lists from k = 0, mappings from k, or totals.

    `holds` is the command's `--as`; the other options are named like its flags.
    """
    from ..audit.claimed import Hints
    from ..audit.judge import audit_tables
    from ..audit.meaning import Meaning
    from ..audit.tables import load_table

    budget, board = Budget(**limits), load_board(board)
    meaning = Meaning(holds, modulus, partial, rounded)
    claimed = [load_table(one, Hints(column, layout, decimal, sheet, total)) for one in tables]
    return audit_tables(board, claimed, meaning, require, budget)


def audit_command(
    command: str,
    *,
    board: BoardLike | None = None,
    max_cells: int | None = None,
    timeout: float = 60.0,
    holds: str | None = None,
    modulus: int | None = None,
    partial: bool = False,
    rounded: bool = False,
    total: bool = False,
    require: str = Evidence.COMPUTED,
    column: str | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    **limits: Unpack[Limits],
) -> ProgramAudit:
    """Run a counting program on ever larger boards, and shrink a failure to a smallest board.

    The command is split into words and run without a shell, with `{rows}`, `{cols}` and `{run}`, or
    `{board}`, filled in. `board` gives a grid's rules. `timeout` is for each run, in seconds.
    """
    from ..audit.claimed import Hints
    from ..audit.meaning import Meaning
    from ..audit.program import audit_program

    budget, rules = Budget(**limits), None if board is None else load_board(board)
    hints, meaning = (
        Hints(column, layout, decimal, None, total),
        Meaning(holds, modulus, partial, rounded),
    )
    return audit_program(command, rules, max_cells, timeout, hints, meaning, require, budget)
