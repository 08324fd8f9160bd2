"""The public API: one function for each command. Names outside `__all__` may change.

A board is a spec such as `"run4:6x7"`, the path of a board file, or a `Board`. Every function
raises `BadInput` for the caller's mistake, `Undecided` at a limit, and `InternalError` if engines
disagree. A claim that turns out false is no exception: it is a result whose verdict is `refuted`.

`options.py` declares the options of each. Each function imports what it needs,
so that a quick command loads nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from ..solvers.boards.board import Board, Fixed
from ..solvers.boards.families.strips import Strip
from ..solvers.runtime.budget import Budget
from ..solvers.runtime.clients import connected
from ..solvers.runtime.errors import BadInput, InternalError, Undecided
from .files import board_formats
from .files.boards import BoardLike, load_board, load_board_or_strip
from .files.fixed_cells import load_fixed
from .files.reading import PathLike
from .options import (
    AuditingBoard,
    AuditingCommand,
    AuditingSequence,
    Chancing,
    Checking,
    Counting,
    Crosschecking,
    Exporting,
    Fixing,
    Method,
    Of,
    Part,
    Planning,
    Playing,
    Racing,
    Recurring,
    Reporting,
    Sampling,
    Searching,
    Sequencing,
    Totalling,
    Verifying,
    completed,
    taking,
)
from .results import Displayed
from .verdicts import Verdict

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar
    from pysat.formula import WCNF

    from ..solvers.dp.questions import Question
    from .answers.activities import Chance, Shares, WeightedTotal
    from .answers.check import Check
    from .answers.counting import Table, Top, Total
    from .answers.crosscheck import Crosscheck
    from .answers.export import Export
    from .answers.extremal import Extremal, Unsettled
    from .answers.game import Odds, Race
    from .answers.planning import PiecePlan, ProofPlan
    from .answers.sample import Samples
    from .answers.sequence import Term
    from .answers.strips import Recurrence, StripTotal
    from .audit.inputs import TableLike
    from .audit.program.subjects import ProgramLike
    from .audit.results import Audit, ProgramAudit, SequenceAudit, WrittenCases
    from .files.cell_numbers import CellNumbers
    from .suite.results import Suite

__all__ = [
    "Audit",
    "BadInput",
    "Board",
    "Chance",
    "Check",
    "Crosscheck",
    "Export",
    "Extremal",
    "InternalError",
    "Odds",
    "PiecePlan",
    "ProgramAudit",
    "ProofPlan",
    "Race",
    "Recurrence",
    "Samples",
    "SequenceAudit",
    "Shares",
    "StripTotal",
    "Suite",
    "Table",
    "Term",
    "Top",
    "Total",
    "Undecided",
    "Unsettled",
    "WeightedTotal",
    "WrittenCases",
    "audit",
    "audit_command",
    "audit_sequence",
    "chance",
    "check",
    "count",
    "cpsat_model",
    "crosscheck",
    "export",
    "extremal",
    "load_board",
    "odds",
    "plan",
    "plan_proof",
    "pysat_formula",
    "race",
    "report",
    "sample",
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
    "ProofPlan": ".answers.planning",
    "Samples": ".answers.sample",
    "Term": ".answers.sequence",
    "Recurrence": ".answers.strips",
    "StripTotal": ".answers.strips",
    "Chance": ".answers.activities",
    "Shares": ".answers.activities",
    "WeightedTotal": ".answers.activities",
    "Audit": ".audit.results",
    "ProgramAudit": ".audit.results",
    "SequenceAudit": ".audit.results",
    "WrittenCases": ".audit.results",
    "Suite": ".suite.results",
}
"""The module of each kind of result, which loads when that name is first asked for."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _RESULTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_RESULTS[name], __package__), name)


@taking(Verifying)
def verify(**given: Unpack[Verifying]) -> Suite:
    """Test the published claims: the quick ones, all with `full`, or those that `only` matches.

    With `formal`, the program that is verified in Lean counts the tables of 5x5 and 8x8 as well.
    """
    from .suite.facts import Facts
    from .suite.run import run_claims, select

    options, budget = completed("verify", Verifying, given)
    claims = select(list(options["only"]), options["full"])
    return run_claims(claims, budget, Facts(budget.part(quiet=True), options["formal"]))


@overload
def count(board: BoardLike, **given: Unpack[Method]) -> Table: ...


@overload
def count(
    board: BoardLike, *, total: Literal[True], **given: Unpack[Totalling]
) -> Total | StripTotal: ...


@overload
def count(
    board: BoardLike, *, activity: CellNumbers, total: bool = True, **given: Unpack[Method]
) -> WeightedTotal: ...


@overload
def count(
    board: BoardLike,
    *,
    by_cell: Literal[True],
    activity: CellNumbers | None = None,
    **given: Unpack[Fixing],
) -> Shares: ...


@overload
def count(board: BoardLike, *, top: Literal[True], **given: Unpack[Method]) -> Top: ...


@taking(Counting)
def count(
    board: BoardLike, **given: Any
) -> Table | Total | StripTotal | Top | WeightedTotal | Shares:
    """F(k) for every k, or only their `total`, or only the `top`. k includes the `marked` cells.

    It always counts afresh. `certify` also proves the answer, and the folder `out` keeps the proof.
    `formal` counts it again with the program that is verified in Lean. If either is out of reach,
    the evidence stays `computed` and the note says why.

    With `total`, `modulus` gives only the residue, and the board may be a strip of any length.

    `up_to_symmetry` counts orbits. `engine` is `frontier` or `rows`, `checkpoint` is
    a folder, and `cluster` is a Dask client or a scheduler's address.

    With `activity`, a set counts as the product of its cells' numbers, which are given as for
    `chance`. `by_cell` gives the total, and each cell's part of it.
    """
    from .answers.counting import Total, answer

    options, budget = completed("count", Counting, given)
    loaded = load_board_or_strip(board) if options["total"] and isinstance(board, str) else board
    if isinstance(loaded, Strip):
        from .answers.strips import strip_total

        return strip_total(loaded, options, budget)
    board, fixed = load_fixed(loaded, options["marked"], options["unmarked"])
    question = _question(options["total"], options["top"])
    _folder(options["out"])
    if options["by_cell"] or options["activity"] is not None:
        return _with_activities(board, fixed, options, budget)
    with connected(options["cluster"]) as options["cluster"]:
        if options["up_to_symmetry"]:
            from .answers.orbits import count_orbits

            found = count_orbits(board, fixed, question, options, budget)
        else:
            found = answer(board, fixed, question, options, budget)
    return found.modulo(options["modulus"]) if isinstance(found, Total) else found


def _with_activities(
    board: Board, fixed: Fixed, options: Counting, budget: Budget
) -> WeightedTotal | Shares:
    from .answers.activities import shares, weighted_total

    activities = _activities(options["activity"], board)
    if options["by_cell"] or activities is None:
        return shares(board, fixed, activities, budget)
    return weighted_total(board, fixed, activities, budget, options["certify"], options["out"])


def _activities(given: CellNumbers | None, board: Board) -> Sequence[Fraction] | None:
    from .files.cell_numbers import load_numbers

    return None if given is None else load_numbers(given, board, "activity")


@taking(Chancing)
def chance(board: BoardLike, p: CellNumbers, **given: Unpack[Chancing]) -> Chance:
    """The exact chance of a valid set, if cells are marked independently with the chances `p`.

    `p` is one number for all cells, a list, a mapping from labels, or the path of a file. A float
    stands for the decimal that it prints as. Fixed cells are given, so they are certain.
    """
    from .answers import activities
    from .files.cell_numbers import load_numbers

    options, budget = completed("chance", Chancing, given)
    board, fixed = load_fixed(board, options["marked"], options["unmarked"])
    folder = _folder(options["out"])
    chances = load_numbers(p, board, "chance")
    if options["by_cell"]:
        return activities.importances(board, fixed, chances, budget)
    return activities.chance(board, fixed, chances, budget, options["certify"], folder)


@taking(Sampling)
def sample(board: BoardLike, **given: Unpack[Sampling]) -> Samples:
    """`n` valid sets, exactly uniformly, or in proportion to the product of their `activity`."""
    from .answers.sample import draw

    options, budget = completed("sample", Sampling, given)
    board, fixed = load_fixed(board, options["marked"], options["unmarked"])
    activities = _activities(options["activity"], board)
    return draw(board, fixed, activities, options["n"], options["seed"], budget)


@taking(Planning)
def plan(board: BoardLike, **given: Unpack[Planning]) -> list[PiecePlan]:
    """How `count` would sweep each connected piece, and about what that would cost."""
    from .answers.planning import plan_count

    options, budget = completed("count", Planning, given, plan=True)
    board, fixed = load_fixed(board, options["marked"], options["unmarked"])
    return plan_count(board, fixed, _question(options["total"], options["top"]), budget)


@taking(Planning)
def plan_proof(board: BoardLike, **given: Unpack[Planning]) -> ProofPlan:
    """About what `certify` would add to the cost of `count`, or why it is out of reach."""
    from .answers import planning

    options, budget = completed("count", Planning, given, plan=True)
    board, fixed = load_fixed(board, options["marked"], options["unmarked"])
    return planning.plan_proof(board, fixed, _question(options["total"], options["top"]), budget)


def _question(total: bool, top: bool) -> Question:
    from ..solvers.dp.questions import Question

    if total:
        return Question.TOTAL
    return Question.TOP if top else Question.TABLE


@taking(Crosschecking)
def crosscheck(board: BoardLike, **given: Unpack[Crosschecking]) -> Crosscheck:
    """The DP against PySAT and CP-SAT on seeded samples. `out` keeps their certificates."""
    from .answers.crosscheck import run_crosscheck
    from .proofs.folder import save

    options, budget = completed("crosscheck", Crosschecking, given)
    board, folder = load_board(board), _folder(options["out"])
    if folder:
        board.plain("--out keeps proofs by LRAT, and such a proof")
    result = run_crosscheck(
        board, options["seed"], list(options["sizes"]), options["samples"], budget
    )
    if folder:
        save(filter(None, (sample.certificate for sample in result.samples)), folder)
    return result


def _folder(out: PathLike | None) -> Path | None:
    from .files.writing import require_writable

    if out is None:
        return None
    require_writable(Path(out))
    return Path(out)


@overload
def sequence(template: str, n: Iterable[int], **given: Unpack[Sequencing]) -> Iterator[Term]: ...


@overload
def sequence(
    template: str, *, recurrence: Literal[True], **given: Unpack[Sequencing]
) -> Recurrence: ...


@taking(Recurring)
def sequence(
    template: str, n: Iterable[int] | None = None, **given: Any
) -> Iterator[Term] | Recurrence:
    """A term for each n, as it is found: the `total`, `maximum`, `optima` or `table` of a board.

    The board is the template with `{n}` filled in. With `certify`, each term is proved if that is
    in reach, and the folder `out` keeps the certificates. The limits are for all terms together.

    With `recurrence` in place of n, it gives the least linear recurrence of a strip's totals.
    """
    from .answers.sequence import find_terms
    from .answers.strips import find_recurrence

    options, budget = completed("sequence", Recurring, given, n=None if n is None else True)
    if not isinstance(template, str) or not (options["recurrence"] or isinstance(n, Iterable)):
        raise BadInput("a sequence is asked for like sequence('run3:{n}x{n}', range(1, 9))")
    folder = _folder(options["out"])
    if n is None:
        return find_recurrence(template, options["certify"], folder, budget)
    method: Method = {"certify": options["certify"], "out": folder}
    return find_terms(template, n, Of(options["of"]), options["modulus"], method, budget)


@taking(Searching)
def extremal(board: BoardLike, **given: Unpack[Searching]) -> Extremal:
    """The largest valid size and the sets that reach it, by independent routes.

    It stops when two routes agree, or when a second opinion has taken 1.5 s and half as long as
    the first. With `grace`, every route gets so many seconds once one has settled the board. If
    none does, `Unsettled` holds the bounds that were reached. `certify` also proves the maximum;
    if that is out of reach, the note says why.
    """
    from .answers.extremal import find_extremal, in_orbits, proved

    options, budget = completed("extremal", Searching, given)
    board, fixed = load_fixed(board, options["marked"], options["unmarked"])
    folder = _folder(options["out"])
    lists, grace, symmetries = options["enumerate"], options["grace"], None
    if options["up_to_symmetry"]:
        from ..solvers.boards.symmetry_group import symmetry_group

        symmetries = symmetry_group(board, budget, fixed)
    if options["certify"] and not lists and grace is None:
        grace = 0  # a proof is the better second opinion
    found = find_extremal(board, budget, fixed, enumerate_all=lists, grace=grace)
    if symmetries:
        found = in_orbits(found, symmetries, budget)
    return proved(found, folder, budget) if options["certify"] else found


def cpsat_model(board: BoardLike) -> tuple[CpModel, list[IntVar]]:
    """An unsolved OR-Tools model of the maximum, and a variable for each cell: true is marked."""
    from ..solvers.blockers.cpsat import model_of_marks

    return model_of_marks(load_board(board))


def pysat_formula(board: BoardLike) -> WCNF:
    """An unsolved MaxSAT formula of the maximum. Variable c + 1 is true if cell c is marked."""
    from ..solvers.blockers.maxsat import formula

    return formula(load_board(board))


@taking(Exporting)
def export(board: BoardLike | None = None, *, out: PathLike, **given: Unpack[Exporting]) -> Export:
    """Prove afresh, and write the certificates and the checker into the folder `out`.

    With no board they are the suite's, or with `shipped` all that come with linefree. `only` is
    `"extremal"`, `"maximum"`, `"table"` or `"total"`. With `require="proved"`, only deductive
    proofs are written. No file in the folder is changed, but for linefree's own README.
    """
    from .answers.export import Asked, export_board, export_suite

    options, budget = completed("export", Exporting, given, board=board)
    asked = Asked(
        Part(options["only"]) if options["only"] else None, options["require"] == "proved"
    )
    subject = None if board is None else load_board(board)
    with connected(options["cluster"]) as client:
        if subject is None:
            return export_suite(options["shipped"], asked, Path(out), budget, client)
        return export_board(subject, asked, Path(out), budget, client)


@taking(Checking)
def check(*paths: PathLike, **given: Unpack[Checking]) -> Check:
    """Check certificate files or folders.

    `board` is one board or a list of them. Each certificate must then be about one, and each board
    must have a certificate. For a recurrence, the board is its template.

    With `formal`, the program that is verified in Lean must accept each of them too.
    """
    from .answers.check import check_certificates

    options, budget = completed("check", Checking, given)
    named: Any = options["board"]
    boards = [] if named is None else named if isinstance(named, list | tuple) else [named]
    about = [one if isinstance(one, str) and "{n}" in one else load_board(one) for one in boards]
    return check_certificates(map(Path, paths), about, budget, formal=options["formal"])


@taking(AuditingBoard)
def audit(*tables: TableLike, **given: Unpack[AuditingBoard]) -> Audit:
    """Judge answers for `board`: paths, a program's output, lists, mappings from k, or numbers."""
    from .audit.tables import audit_tables

    options, budget = completed("audit", AuditingBoard, given)
    if options["board"] is None:
        raise BadInput("say which board the table is for, such as --board 8x8")
    return audit_tables(load_board_or_strip(options["board"]), tables, options, budget)


@overload
def audit_command(command: ProgramLike, **given: Unpack[AuditingCommand]) -> ProgramAudit: ...


@overload
def audit_command(command: None = None, **given: Unpack[AuditingCommand]) -> WrittenCases: ...


@taking(AuditingCommand)
def audit_command(
    command: ProgramLike | None = None, **given: Unpack[AuditingCommand]
) -> ProgramAudit | WrittenCases:
    """Run a program on ever larger cases, and explain the first on which it fails.

    The program is a command, a list of its words, or a function. A command runs without a shell,
    with its placeholders filled in, as they are in `stdin`. A function gets its parameters by name.
    `board` may be a template, whose names take the values in `vary`, such as {"n": range(1, 10)}.
    Or else `cases` lists pairs of an input and its board. `timeout` is for each run, in seconds.

    With no program, the cases are only written into the folder `out`.
    """
    from .audit.program.run import audit_program, write_cases

    options, budget = completed("audit", AuditingCommand, given, command=command)
    if command is not None:
        return audit_program(command, options, budget)
    if options["out"] is None:
        raise BadInput("name a program, or with `stdin` and `out` have the cases written")
    return write_cases(options, budget)


@taking(AuditingSequence)
def audit_sequence(
    *terms: TableLike, template: str, **given: Unpack[AuditingSequence]
) -> SequenceAudit:
    """Judge terms that are indexed by n: b-files, mappings from n, or lists from n = `first`.

    `template` is a spec in which `{n}` is filled in, and `of` is as for `sequence`. The terms for
    `n`, such as range(1, 13), must all be there.
    """
    from .audit.sequences import audit_sequences

    options, budget = completed("audit", AuditingSequence, given, sequence=template)
    return audit_sequences(terms, template, options, budget)


@taking(Playing)
def odds(board: BoardLike, **given: Unpack[Playing]) -> Odds:
    """The exact distribution of the marks to a first line, or of the calls from `balls` balls.

    `simulate` also plays that many seeded games, and judges them against it.
    """
    from .answers import game
    from .answers.reference import reference

    options, budget = completed("odds", Playing, given)
    board, games = load_board(board).plain("odds"), options["simulate"]
    game.require_game(board, options["balls"], games)
    exact = game.exact_odds(reference(board, budget), options["balls"], budget)
    if games:
        return replace(exact, simulation=game.simulate_odds(exact, games, options["seed"], budget))
    return exact


@taking(Racing)
def race(one: BoardLike, other: BoardLike, **given: Unpack[Racing]) -> Race:
    """The exact chance that the smaller board, whose numbers mark it alone, has the first line."""
    from .answers import game
    from .answers.reference import reference

    options, budget = completed("race", Racing, given)
    boards = [load_board(board).plain("race") for board in (one, other)]
    small, large = sorted(boards, key=lambda board: board.cells)
    if small.cells == large.cells:
        raise BadInput(f"both boards have {small.cells} cells; a race needs a smaller and a larger")
    game.require_game(large, None, games := options["simulate"])
    exact = game.exact_race(reference(small, budget), reference(large, budget), budget)
    if games:
        return replace(exact, simulation=game.simulate_race(exact, games, options["seed"], budget))
    return exact


@taking(Reporting)
def report(board: BoardLike | None = None, *, out: PathLike, **given: Unpack[Reporting]) -> Verdict:
    """Write one self-contained HTML page about a board, or about the puzzle and its claims.

    Returns the verdict on the claims, or for a board `verified` if nothing had to be left out.
    """
    from .files import writing
    from .output.html.page import board_page, puzzle_page
    from .suite.board_report import board_figures
    from .suite.puzzle_report import puzzle_figures

    options, budget = completed("report", Reporting, given, board=board)
    subject = None if board is None else load_board(board)
    writing.require_writable_file(out)
    if subject is None:
        suite, puzzle = puzzle_figures(options["full"], budget)
        writing.write_file(out, puzzle_page(suite, puzzle, options["seed"]))
        return suite.verdict
    figures = board_figures(subject, options["seed"], budget)
    writing.write_file(out, board_page(figures))
    return figures.verdict


def write_board(board: BoardLike, format: str) -> str:
    """The text of a board file or, as opb, lp or wcnf, of the problem of the board's maximum."""
    return board_formats.write_board(load_board(board), format)


def _notebook_html(result: Displayed) -> str:
    from .output.html.page import notebook_html

    return notebook_html(result)


Displayed._draw = _notebook_html
