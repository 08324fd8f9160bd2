"""The public API: one function for each command. Names outside `__all__` may change.

A board is a spec such as `"run4:6x7"`, the path of a board file, or a `Board`. Every function
raises `BadInput` for the caller's mistake, `Undecided` at a limit, and `InternalError` if engines
disagree. A claim that turns out false is no exception: it is a result whose verdict is `refuted`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from ..solvers.boards.board import Board
from ..solvers.runtime.budget import Budget, Progress
from ..solvers.runtime.errors import BadInput, InternalError, Undecided
from .answers import counting, game
from .answers import export as exporting
from .answers.counting import PiecePlan, Table
from .answers.crosscheck import Crosscheck, run_crosscheck
from .answers.export import Check, Export
from .answers.extremal import GRACE, Extremal, Unsettled, find_extremal
from .answers.game import Odds, Race
from .answers.reference import reference
from .audit.results import Audit, ProgramAudit
from .files import disk
from .files.board_formats import write_board
from .files.boards import BoardLike, load_board
from .files.disk import PathLike
from .suite.results import Suite

if TYPE_CHECKING:
    from distributed import Client

    from .audit.tables import TableLike

__all__ = [
    "Audit", "BadInput", "Board", "Check", "Crosscheck", "Export", "Extremal", "InternalError",
    "Odds", "PiecePlan", "ProgramAudit", "Race", "Suite", "Table", "Undecided", "Unsettled",
    "audit", "audit_command", "check", "count", "crosscheck", "export", "extremal", "load_board",
    "odds", "plan", "race", "report", "verify", "write_board",
]  # fmt: skip


class Limits(TypedDict, total=False):
    """Seconds; bytes or text such as `"2G"`; threads; and a callback `(doing, done, total)`."""

    time_limit: float | None
    memory: int | str | None
    jobs: int | None
    progress: Progress | None


def verify(*, only: Sequence[str] = (), full: bool = False, **limits: Unpack[Limits]) -> Suite:
    """Test the published claims: the quick ones, all with `full`, or those that `only` matches."""
    from .suite.run import run_claims, select

    return run_claims(select(only, full), Budget(**limits))


def count(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    engine: str = "frontier",
    certify: bool = False,
    checkpoint: PathLike | None = None,
    cluster: Client | str | None = None,
    **limits: Unpack[Limits],
) -> Table:
    """F(k) for every k, always computed afresh. k includes the `marked` cells.

    With `certify` the table is proved and checked too; if that is out of reach, its evidence stays
    `computed` and its note says why. `cluster` is a Dask client or a scheduler's address.
    """
    budget, board = Budget(**limits), load_board(board)
    folder = None if checkpoint is None else Path(checkpoint)
    fixed = board.fixing(marked, unmarked)
    return counting.count_table(
        board, budget, fixed, engine=engine, certify=certify, checkpoint=folder, cluster=cluster
    )


def plan(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    **limits: Unpack[Limits],
) -> list[PiecePlan]:
    """How `count` would sweep each connected piece, and about what that would cost."""
    budget, board = Budget(**limits), load_board(board)
    return counting.plan_count(board, board.fixing(marked, unmarked), budget)


def extremal(
    board: BoardLike, *, enumerate: bool = True, grace: float = GRACE, **limits: Unpack[Limits]
) -> Extremal:
    """The largest line-free size and the sets that reach it, by three independent routes.

    Once one route has settled the board, the others get `grace` seconds. If none does, `Unsettled`
    holds the bounds that were reached.
    """
    budget = Budget(**limits)
    return find_extremal(load_board(board), budget, enumerate_all=enumerate, grace=grace)


def crosscheck(
    board: BoardLike,
    *,
    seed: int = 0,
    sizes: Sequence[int] = (),
    samples: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Crosscheck:
    """The DP against PySAT and CP-SAT on seeded samples. `out` keeps their certificates."""
    budget, board = Budget(**limits), load_board(board)
    if out is not None:
        disk.require_writable(Path(out))
    result = run_crosscheck(board, seed, sizes, samples, budget)
    if out is not None:
        exporting.save(filter(None, (sample.certificate for sample in result.samples)), Path(out))
    return result


def export(
    board: BoardLike | None = None,
    *,
    out: PathLike,
    only: str | None = None,
    shipped: bool = False,
    cluster: Client | str | None = None,
    **limits: Unpack[Limits],
) -> Export:
    """Prove afresh, and write the certificates and the checker into the folder `out`.

    With no board they are the suite's, or with `shipped` all that come with linefree. `only` is
    `"extremal"` or `"table"`. No file that is already in the folder is changed.
    """
    budget = Budget(**limits)
    if only not in (None, *exporting.PARTS):
        raise BadInput(f"one can export only {' or '.join(exporting.PARTS)}, not {only!r:.40}")
    if shipped and board is not None:
        raise BadInput("the shipped certificates have their own boards; name none")
    if board is None:
        tops, tables = exporting.suite_boards(shipped)
    else:
        tops = tables = [load_board(board)]
    tops = [] if only == "table" else tops
    tables = [] if only == "extremal" else tables
    with counting.connected(cluster) as client:
        return exporting.export_certificates(tops, tables, Path(out), budget, client)


def check(*paths: PathLike, board: BoardLike | None = None) -> Check:
    """Check certificate files or folders. With `board`, all must be about that board."""
    about = None if board is None else load_board(board)
    return exporting.check_certificates(map(Path, paths), about)


def audit(
    *tables: TableLike,
    board: BoardLike,
    holds: str | None = None,
    modulus: int | None = None,
    partial: bool = False,
    rounded: bool = False,
    total: bool = False,
    require: str = "computed",
    column: str | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    **limits: Unpack[Limits],
) -> Audit:
    """Judge tables: paths, a program's output, lists from k = 0, mappings from k, or totals.

    `holds` is the command's `--as`; the other options are named like its flags.
    """
    from .audit.claimed import Hints
    from .audit.judge import audit_tables
    from .audit.meaning import Meaning
    from .audit.tables import load_table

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
    require: str = "computed",
    column: str | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    **limits: Unpack[Limits],
) -> ProgramAudit:
    """Run a counting program on ever larger boards, and shrink a failure to a smallest board.

    The command is split into words and run without a shell, with `{rows}`, `{cols}` and `{run}`, or
    `{board}`, filled in. `board` gives a grid's rules. `timeout` is for each run, in seconds.
    """
    from .audit.claimed import Hints
    from .audit.meaning import Meaning
    from .audit.program import audit_program

    budget, rules = Budget(**limits), None if board is None else load_board(board)
    hints, meaning = (
        Hints(column, layout, decimal, None, total),
        Meaning(holds, modulus, partial, rounded),
    )
    return audit_program(command, rules, max_cells, timeout, hints, meaning, require, budget)


def odds(
    board: BoardLike,
    *,
    balls: int | None = None,
    simulate: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Odds:
    """The exact distribution of the marks to a first line, or of the calls from `balls` balls.

    `simulate` also plays that many seeded games, and judges them against it.
    """
    budget, board = Budget(**limits), load_board(board)
    game.require_game(board, balls, simulate)
    exact = game.exact_odds(reference(board, budget), balls, budget)
    if simulate:
        return replace(exact, simulation=game.simulate_odds(exact, simulate, seed, budget))
    return exact


def race(
    one: BoardLike,
    other: BoardLike,
    *,
    simulate: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Race:
    """The exact chance that the smaller board, whose numbers mark it alone, has the first line."""
    budget = Budget(**limits)
    small, large = sorted(map(load_board, (one, other)), key=lambda board: board.cells)
    if small.cells == large.cells:
        raise BadInput(f"both boards have {small.cells} cells; a race needs a smaller and a larger")
    game.require_game(large, None, simulate)
    exact = game.exact_race(reference(small, budget), reference(large, budget), budget)
    if simulate:
        return replace(exact, simulation=game.simulate_race(exact, simulate, seed, budget))
    return exact


def report(
    board: BoardLike | None = None,
    *,
    out: PathLike,
    seed: int = 0,
    full: bool = False,
    **limits: Unpack[Limits],
) -> str:
    """Write one self-contained HTML page about a board, or about the puzzle and its claims.

    Returns the verdict on the claims, or for a board `verified` if nothing had to be left out.
    """
    from .output.html.content import board_page, puzzle_page

    budget, subject = Budget(**limits), None if board is None else load_board(board)
    disk.require_writable_file(out)
    page, verdict = board_page(subject, budget) if subject else puzzle_page(seed, full, budget)
    disk.write_file(out, page)
    return verdict
