"""The public API: one function for each command. Names outside `__all__` may change.

A board is a spec such as `"run4:6x7"`, the path of a board file, or a `Board`. Every function
raises `BadInput` for the caller's mistake, `Undecided` at a limit, and `InternalError` if engines
disagree. A claim that turns out false is no exception: it is a result whose verdict is `refuted`.

Each function imports what it needs, so that a quick command loads nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack, overload

from ..solvers.boards.board import Board
from ..solvers.runtime.budget import Budget, Progress
from ..solvers.runtime.errors import BadInput, InternalError, Undecided
from .answers.displayed import Displayed
from .files import board_formats
from .files.boards import BoardLike, load_board, load_fixed
from .files.reading import PathLike
from .verdicts import Evidence, Verdict

if TYPE_CHECKING:
    from distributed import Client
    from ortools.sat.python.cp_model import CpModel, IntVar
    from pysat.formula import WCNF

    from ..solvers.dp.questions import Question
    from .answers.check import Check
    from .answers.counting import Table, Top, Total
    from .answers.crosscheck import Crosscheck
    from .answers.export import Export
    from .answers.extremal import Extremal, Unsettled
    from .answers.game import Odds, Race
    from .answers.planning import PiecePlan
    from .answers.sequence import Term
    from .audit.inputs import TableLike
    from .audit.program.subjects import ProgramLike
    from .audit.results import Audit, ProgramAudit, SequenceAudit
    from .suite.results import Suite

__all__ = [
    "Audit",
    "BadInput",
    "Board",
    "Check",
    "Crosscheck",
    "Export",
    "Extremal",
    "InternalError",
    "Odds",
    "PiecePlan",
    "ProgramAudit",
    "Race",
    "SequenceAudit",
    "Suite",
    "Table",
    "Term",
    "Top",
    "Total",
    "Undecided",
    "Unsettled",
    "audit",
    "audit_command",
    "audit_sequence",
    "check",
    "count",
    "cpsat_model",
    "crosscheck",
    "export",
    "extremal",
    "load_board",
    "odds",
    "plan",
    "pysat_formula",
    "race",
    "report",
    "sequence",
    "verify",
    "write_board",
]

_RESULTS = {
    "Check": ".answers.check",
    "Table": ".answers.counting",
    "Top": ".answers.counting",
    "Total": ".answers.counting",
    "Crosscheck": ".answers.crosscheck",
    "Export": ".answers.export",
    "Extremal": ".answers.extremal",
    "Unsettled": ".answers.extremal",
    "Odds": ".answers.game",
    "Race": ".answers.game",
    "PiecePlan": ".answers.planning",
    "Term": ".answers.sequence",
    "Audit": ".audit.results",
    "ProgramAudit": ".audit.results",
    "SequenceAudit": ".audit.results",
    "Suite": ".suite.results",
}
"""The module of each kind of result, which loads when that name is first asked for."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _RESULTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_RESULTS[name], __package__), name)


class Limits(TypedDict, total=False):
    """Seconds; bytes or text such as `"2G"`; threads; and a callback `(doing, done, total)`."""

    time_limit: float | None
    memory: int | str | None
    jobs: int | None
    progress: Progress | None


def _budget(limits: Limits) -> Budget:
    if unknown := sorted(set(limits) - set(Limits.__annotations__)):
        raise TypeError(f"there is no option {unknown[0]!r}; `help` lists this function's options")
    return Budget(**limits)


def verify(
    *, only: Sequence[str] = (), full: bool = False, formal: bool = False, **limits: Unpack[Limits]
) -> Suite:
    """Test the published claims: the quick ones, all with `full`, or those that `only` matches.

    With `formal`, the program that is verified in Lean counts the tables of 5x5 and 8x8 as well.
    """
    from .suite.facts import Facts
    from .suite.run import run_claims, select

    budget, claims = _budget(limits), select(only, full)
    return run_claims(claims, budget, Facts(budget.part(quiet=True), formal))


class _CountOptions(Limits, total=False):
    marked: Iterable[int]
    unmarked: Iterable[int]
    engine: str
    certify: bool
    checkpoint: PathLike | None
    cluster: Client | str | None
    up_to_symmetry: bool
    formal: bool


@overload
def count(board: BoardLike, **options: Unpack[_CountOptions]) -> Table: ...


@overload
def count(board: BoardLike, *, total: Literal[True], **options: Unpack[_CountOptions]) -> Total: ...


@overload
def count(board: BoardLike, *, top: Literal[True], **options: Unpack[_CountOptions]) -> Top: ...


def count(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    engine: str = "frontier",
    certify: bool = False,
    checkpoint: PathLike | None = None,
    cluster: Client | str | None = None,
    total: bool = False,
    top: bool = False,
    up_to_symmetry: bool = False,
    formal: bool = False,
    **limits: Unpack[Limits],
) -> Table | Total | Top:
    """F(k) for every k, or only their `total`, or only the `top`. k includes the `marked` cells.

    It always counts afresh. `certify` also proves the table, and `formal` counts it again with the
    program that is verified in Lean. If that is out of reach, the evidence stays `computed` and the
    note says why. `up_to_symmetry` counts orbits. `engine` is `frontier` or `rows`, `checkpoint` is
    a folder, and `cluster` is a Dask client or a scheduler's address.
    """
    from ..solvers.runtime.cluster import connected
    from .answers import counting
    from .answers.counting import Method
    from .answers.engines import Facilities

    budget, question = _budget(limits), _question(total, top)
    board, fixed = load_fixed(board, marked, unmarked)
    with connected(cluster) as client:
        facilities = Facilities(None if checkpoint is None else Path(checkpoint), client)
        method = Method(engine, facilities, certify, formal)
        if up_to_symmetry:
            from .answers.orbits import count_orbits

            return count_orbits(board, fixed, question, method, budget)
        return counting.COUNTERS[question](board, budget, fixed, method)


def plan(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    total: bool = False,
    top: bool = False,
    **limits: Unpack[Limits],
) -> list[PiecePlan]:
    """How `count` would sweep each connected piece, and about what that would cost."""
    from .answers.planning import plan_count

    budget = _budget(limits)
    return plan_count(*load_fixed(board, marked, unmarked), _question(total, top), budget)


def _question(total: bool, top: bool) -> Question:
    from ..solvers.dp.questions import Question

    if total and top:
        raise BadInput("ask for the total or for the top; the whole table gives both")
    if total:
        return Question.TOTAL
    return Question.TOP if top else Question.TABLE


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
    from .answers.crosscheck import run_crosscheck
    from .files import writing
    from .proofs.folder import save

    budget, board = _budget(limits), load_board(board)
    if out is not None:
        writing.require_writable(Path(out))
    result = run_crosscheck(board, seed, sizes, samples, budget)
    if out is not None:
        save(filter(None, (sample.certificate for sample in result.samples)), Path(out))
    return result


def sequence(
    template: str,
    n: Iterable[int],
    *,
    of: str = "total",
    certify: bool = False,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Term]:
    """A term for each n, as it is found: the `total`, `maximum`, `optima` or `table` of a board.

    The board is the template with `{n}` filled in. With `certify`, each term is proved if that is
    in reach, and the folder `out` keeps the certificates. The limits are for all terms together.
    """
    from .answers.sequence import Of, find_terms
    from .files.writing import require_writable

    if not isinstance(template, str) or not isinstance(n, Iterable):
        raise BadInput("a sequence is asked for like sequence('run3:{n}x{n}', range(1, 9))")
    if of not in list(Of):
        raise BadInput(f"a sequence can be of {', '.join(Of)}; not of {of!r:.40}")
    if out is not None and not certify:
        raise BadInput("--out keeps certificates, so it needs --certify; the terms are printed")
    folder = None if out is None else Path(out)
    if folder:
        require_writable(folder)
    return find_terms(template, n, Of(of), certify, folder, _budget(limits))


def extremal(
    board: BoardLike,
    *,
    enumerate: bool = True,
    grace: float | None = None,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    certify: bool = False,
    up_to_symmetry: bool = False,
    **limits: Unpack[Limits],
) -> Extremal:
    """The largest line-free size and the sets that reach it, by independent routes.

    It stops when two routes agree, or when a second opinion has taken 1.5 s and half as long as
    the first. With `grace`, every route gets so many seconds once one has settled the board. If
    none does, `Unsettled` holds the bounds that were reached. `certify` also proves the maximum;
    if that is out of reach, the note says why.
    """
    from .answers.extremal import find_extremal, in_orbits, with_proof

    budget, symmetries = _budget(limits), None
    board, fixed = load_fixed(board, marked, unmarked)
    if up_to_symmetry:
        from ..solvers.boards.symmetry_group import symmetry_group

        if not enumerate:
            raise BadInput("--up-to-symmetry needs every largest set, so leave out --no-enumerate")
        symmetries = symmetry_group(board, budget, fixed)
    if certify and not enumerate and grace is None:
        grace = 0  # a proof is the better second opinion
    found = find_extremal(board, budget, fixed, enumerate_all=enumerate, grace=grace)
    if symmetries:
        found = in_orbits(found, symmetries, budget)
    return with_proof(found, budget)[0] if certify else found


def cpsat_model(board: BoardLike) -> tuple[CpModel, list[IntVar]]:
    """An unsolved OR-Tools model of the maximum, and a variable for each cell: true is marked."""
    from ..solvers.blockers.cpsat import model_of_marks

    return model_of_marks(load_board(board))


def pysat_formula(board: BoardLike) -> WCNF:
    """An unsolved MaxSAT formula of the maximum. Variable c + 1 is true if cell c is marked."""
    from ..solvers.blockers.maxsat import formula

    return formula(load_board(board))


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
    `"extremal"`, `"maximum"` or `"table"`. No file that is already in the folder is changed.
    """
    from ..solvers.runtime.cluster import connected
    from .answers.export import Part, export_board, export_suite

    budget = _budget(limits)
    if only is not None and only not in list(Part):
        raise BadInput(f"`only` must be one of {', '.join(Part)}, not {only!r:.40}")
    if shipped and board is not None:
        raise BadInput("the shipped certificates have their own boards; name none")
    part = None if only is None else Part(only)
    subject = None if board is None else load_board(board)
    with connected(cluster) as client:
        if subject is None:
            return export_suite(shipped, part, Path(out), budget, client)
        return export_board(subject, part, Path(out), budget, client)


def check(
    *paths: PathLike, board: BoardLike | None = None, formal: bool = False, **limits: Unpack[Limits]
) -> Check:
    """Check certificate files or folders. With `board`, all must be about that board.

    With `formal`, the program that is verified in Lean must accept each of them too.
    """
    from .answers.check import check_certificates

    budget = _budget(limits)
    about = None if board is None else load_board(board)
    return check_certificates(map(Path, paths), about, budget, formal=formal)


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
    pattern: str | Iterable[str] = (),
    **limits: Unpack[Limits],
) -> Audit:
    """Judge tables: paths, a program's output, lists from k = 0, mappings from k, or totals.

    `holds` is the command's `--as`; the other options are named like its flags.
    """
    from .audit.claimed import Parameters, ReadOptions
    from .audit.inputs import load_table
    from .audit.judge import audit_tables, requirement
    from .audit.meaning import Meaning

    budget, board = _budget(limits), load_board(board)
    meaning, evidence = Meaning(holds, modulus, partial, rounded), requirement(require)
    options = ReadOptions(
        column, layout, decimal, sheet, total, _patterns(ignore), _patterns(pattern), strict
    )
    claimed = [load_table(table, options, Parameters.of(board)) for table in tables]
    return audit_tables(board, claimed, meaning, evidence, budget)


def audit_command(
    command: ProgramLike,
    *,
    board: BoardLike | None = None,
    boards: str | Iterable[BoardLike] = (),
    max_cells: int | None = None,
    timeout: float = 60.0,
    stdin: str | None = None,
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
    pattern: str | Iterable[str] = (),
    **limits: Unpack[Limits],
) -> ProgramAudit:
    """Run a counting program on ever larger boards, and shrink a failure to a smallest board.

    The program is a command, a list of its words, or a function from a `Board`, or from `rows` and
    `cols`, to a table. A command runs without a shell, with `{rows}`, `{cols}` and `{run}`, or
    `{board}`, filled in, as they are in `stdin`. Every board tried fits inside `board`, and all
    must pass. `timeout` is for each run, in seconds.
    """
    from .audit.claimed import ReadOptions
    from .audit.judge import requirement
    from .audit.meaning import Meaning
    from .audit.program.climb import Reach, audit_program

    budget, named = _budget(limits), None if board is None else load_board(board)
    insisted = [load_board(one) for one in ([boards] if isinstance(boards, str) else boards)]
    reach = Reach(named, insisted, max_cells, timeout)
    options = ReadOptions(
        column, layout, decimal, None, total, _patterns(ignore), _patterns(pattern), strict
    )
    meaning = Meaning(holds, modulus, partial, rounded)
    return audit_program(command, stdin, reach, options, meaning, requirement(require), budget)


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
    pattern: str | Iterable[str] = (),
    **limits: Unpack[Limits],
) -> SequenceAudit:
    """Judge terms that are indexed by n: b-files, mappings from n, or lists from n = `first`.

    `template` is a spec in which `{n}` is filled in, and `of` is as for `sequence`.
    """
    from .answers.sequence import Of
    from .audit.claimed import ReadOptions
    from .audit.inputs import load_table
    from .audit.judge import requirement
    from .audit.sequences import Terms, audit_sequences

    if of not in tuple(Of):
        raise BadInput(f"a term is one of {', '.join(Of)}, not {of!r:.40}")
    true = Terms(template, Of(of), requirement(require), _budget(limits))
    options = ReadOptions(
        column, layout, decimal, sheet, False, _patterns(ignore), _patterns(pattern), strict
    )
    files = [load_table(one, options, true.parameters) for one in terms]
    return audit_sequences(files, true, first, partial=partial)


def _patterns(ignore: str | Iterable[str]) -> tuple[str, ...]:
    return (ignore,) if isinstance(ignore, str) else tuple(ignore)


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
    from .answers import game
    from .answers.reference import reference

    budget, board = _budget(limits), load_board(board)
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
    from .answers import game
    from .answers.reference import reference

    budget = _budget(limits)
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
) -> Verdict:
    """Write one self-contained HTML page about a board, or about the puzzle and its claims.

    Returns the verdict on the claims, or for a board `verified` if nothing had to be left out.
    """
    from .files import writing
    from .output.html.page import board_page, puzzle_page
    from .suite.report import board_figures, puzzle_figures

    budget, subject = _budget(limits), None if board is None else load_board(board)
    writing.require_writable_file(out)
    if subject is None:
        suite, puzzle = puzzle_figures(full, budget)
        writing.write_file(out, puzzle_page(suite, puzzle, seed))
        return suite.verdict
    figures = board_figures(subject, budget)
    writing.write_file(out, board_page(figures))
    return figures.verdict


def write_board(board: BoardLike, format: str) -> str:
    """The text of a board file or, as opb, lp or wcnf, of the problem of the board's maximum."""
    return board_formats.write_board(load_board(board), format)


def _notebook_html(result: Displayed) -> str:
    from .output.html.page import notebook_html

    return notebook_html(result)


Displayed._draw = _notebook_html
