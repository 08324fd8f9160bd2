"""`audit`, `audit_command` and `audit_sequence`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..audit.results import Audit, ProgramAudit, SequenceAudit
from ..files.boards import BoardLike, load_board
from ..verdicts import Evidence
from .limits import Limits

if TYPE_CHECKING:
    from ..audit.program.subjects import ProgramLike
    from ..audit.read.tables import TableLike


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
    ignore: str | Iterable[str] = (),
    strict: bool = False,
    **limits: Unpack[Limits],
) -> Audit:
    """Judge tables: paths, a program's output, lists from k = 0, mappings from k, or totals.

    `holds` is the command's `--as`; the other options are named like its flags.
    """
    from ..audit.judge import audit_tables, requirement
    from ..audit.meaning import Meaning
    from ..audit.read.claimed import ReadOptions
    from ..audit.read.tables import load_table

    budget, board = Budget(**limits), load_board(board)
    meaning, evidence = Meaning(holds, modulus, partial, rounded), requirement(require)
    options = ReadOptions(column, layout, decimal, sheet, total, _patterns(ignore), strict)
    claimed = [load_table(table, options) for table in tables]
    return audit_tables(board, claimed, meaning, evidence, budget)


def audit_command(
    command: ProgramLike,
    *,
    board: BoardLike | None = None,
    boards: str | Iterable[BoardLike] = (),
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
    ignore: str | Iterable[str] = (),
    strict: bool = False,
    **limits: Unpack[Limits],
) -> ProgramAudit:
    """Run a counting program on ever larger boards, and shrink a failure to a smallest board.

    The program is a command, a list of its words, or a function from a `Board` to a table. A
    command runs without a shell, with `{rows}`, `{cols}` and `{run}`, or `{board}`, filled in.
    `board` gives the rules and the program's range, and `boards` must be reached. `timeout` is for
    each run, in seconds.
    """
    from ..audit.judge import requirement
    from ..audit.meaning import Meaning
    from ..audit.program.climb import Reach, audit_program
    from ..audit.read.claimed import ReadOptions

    budget, named = Budget(**limits), None if board is None else load_board(board)
    insisted = [load_board(one) for one in ([boards] if isinstance(boards, str) else boards)]
    reach = Reach(named, insisted, max_cells, timeout)
    options = ReadOptions(column, layout, decimal, None, total, _patterns(ignore), strict)
    meaning = Meaning(holds, modulus, partial, rounded)
    return audit_program(command, reach, options, meaning, requirement(require), budget)


def audit_sequence(
    *terms: TableLike,
    template: str,
    of: str = "total",
    first: int | None = None,
    partial: bool = False,
    require: str = Evidence.COMPUTED,
    column: str | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    ignore: str | Iterable[str] = (),
    strict: bool = False,
    **limits: Unpack[Limits],
) -> SequenceAudit:
    """Judge terms that are indexed by n: b-files, mappings from n, or lists from n = `first`.

    `template` is a spec in which `{n}` is filled in, and `of` is as for `sequence`.
    """
    from ..answers.sequence import Of
    from ..audit.judge import requirement
    from ..audit.read.claimed import ReadOptions
    from ..audit.read.tables import load_table
    from ..audit.sequences import Terms, audit_sequences

    if of not in tuple(Of):
        raise BadInput(f"a term is one of {', '.join(Of)}, not {of!r:.40}")
    true = Terms(template, Of(of), requirement(require), Budget(**limits))
    options = ReadOptions(column, layout, decimal, sheet, False, _patterns(ignore), strict)
    files = [load_table(one, options) for one in terms]
    return audit_sequences(files, true, first, partial=partial)


def _patterns(ignore: str | Iterable[str]) -> tuple[str, ...]:
    return (ignore,) if isinstance(ignore, str) else tuple(ignore)
