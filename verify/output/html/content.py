"""`report`: what goes on the puzzle's page, and on a board's."""

from ....solvers.boards.board import Board
from ....solvers.boards.symmetry import grid_symmetries, orbits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import Undecided
from ...answers.extremal import Extremal, find_extremal
from ...answers.game import exact_odds
from ...answers.reference import reference
from ...suite.facts import EIGHT, FIVE, Facts
from ...suite.run import run_claims, select
from .page import render

_LISTED = 5_000  # largest sets; with more, the page shows one and the table's count
_GRACE = 5.0


def puzzle_page(seed: int, full: bool, budget: Budget) -> tuple[str, str]:
    """The page, and the verdict on its claims. Its figures are those that the claims tested."""
    facts = Facts(budget.part(quiet=True))
    suite = run_claims(select((), full), budget, facts)
    if suite.verdict != "verified":
        return render("claims.html", suite=suite), suite.verdict
    page = render(
        "puzzle.html",
        suite=suite,
        race=facts.race(),
        eight=facts.extremal(EIGHT),
        five=facts.extremal(FIVE),
        families=sorted(orbits(facts.extremal(FIVE).blockers, grid_symmetries(FIVE)), key=len),
        pinwheel=facts.ask("cover", "packings", EIGHT)[0],
        seed=seed % 2**32,
    )
    return page, suite.verdict


def board_page(board: Board, budget: Budget) -> tuple[str, str]:
    """The page, and `undecided` if its table or its largest sets were out of reach."""
    table = odds = None
    largest: Extremal | None = None
    missing = []
    try:
        table = reference(board, budget.part(budget.seconds_left / 2))
        odds = exact_odds(table, None, budget)
    except Undecided as reason:
        missing.append(f"The table is undecided: {reason}.")
    few = table is not None and next(filter(None, reversed(table.counts)), 0) <= _LISTED
    try:
        largest = find_extremal(board, budget, enumerate_all=few, grace=_GRACE)
    except Undecided as reason:
        missing.append(f"The largest sets are undecided: {reason}.")
    page = render(
        "board.html", board=board, table=table, odds=odds, largest=largest, missing=missing
    )
    return page, "undecided" if missing else "verified"
