"""What the report shows. It is gathered here, and `output.html` only draws it."""

from dataclasses import dataclass

from ...solvers.boards.board import Board, Cells
from ...solvers.boards.symmetry import generators, orbits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..answers.counting import Table
from ..answers.extremal import Extremal, find_extremal
from ..answers.game import Odds, Race, exact_odds
from ..answers.reference import reference
from ..proofs.packing import largest_packing
from ..verdicts import Verdict
from .facts import EIGHT, FIVE, Facts
from .results import Suite
from .run import run_claims, select

_LISTED = 5_000  # largest sets; with more, the page shows one and the table's count


@dataclass(frozen=True)
class PuzzleFigures:
    """The figures that the claims tested."""

    race: Race
    eight: Extremal
    five: Extremal
    families: list[list[Cells]]
    """The smallest blockers of 5×5, in orbits."""
    pinwheel: list[Cells]


@dataclass(frozen=True)
class BoardFigures:
    board: Board
    table: Table | None
    odds: Odds | None
    largest: Extremal | None
    optima: int | None
    """How many sets reach the maximum, by the table."""
    missing: list[str]
    """Why a part is None."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNDECIDED if self.missing else Verdict.VERIFIED


def puzzle_figures(full: bool, budget: Budget) -> tuple[Suite, PuzzleFigures | None]:
    """The claims, and the puzzle's figures if every claim holds."""
    facts = Facts(budget.part(quiet=True))
    suite = run_claims(select((), full), budget, facts)
    if suite.verdict != Verdict.VERIFIED:
        return suite, None
    five = facts.extremal(FIVE)
    return suite, PuzzleFigures(
        race=facts.race(),
        eight=facts.extremal(EIGHT),
        five=five,
        families=sorted(orbits(five.blockers, generators(FIVE, budget)), key=len),
        pinwheel=largest_packing(EIGHT, facts.budget),
    )


def board_figures(board: Board, budget: Budget) -> BoardFigures:
    """Whatever can be had in time. The table gets half of it."""
    table = odds = largest = maximum = optima = None
    missing = []
    try:
        table = reference(board, budget.part(budget.seconds_left / 2))
    except (Undecided, BadInput) as reason:  # the weights may be too large for a table
        missing.append(f"The table is undecided: {reason}.")
    else:
        odds = exact_odds(table, None, budget) if board.is_plain else None
        maximum = max((k for k, count in enumerate(table.counts) if count), default=None)
        optima = 0 if maximum is None else table.counts[maximum]
    try:
        few = optima is not None and optima <= _LISTED
        largest = find_extremal(board, budget, enumerate_all=few)
    except Undecided as reason:
        missing.append(f"The largest sets are undecided: {reason}.")
    if table and largest and (largest.maximum != maximum or largest.optima not in (None, optima)):
        raise InternalError(
            f"the table has {optima} largest sets, of {maximum} cells, "
            f"but the search found {largest.optima}, of {largest.maximum}"
        )
    return BoardFigures(board, table, odds, largest, optima, missing)
