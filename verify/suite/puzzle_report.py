"""What the page of the puzzle shows. It is gathered here, and output/html/ only draws it."""

from dataclasses import dataclass

from ...solvers.boards.board import Cells
from ...solvers.boards.symmetry import generators, orbits
from ...solvers.runtime.budget import Budget
from ..answers.extremal import Extremal
from ..answers.game import Race
from ..proofs.packing import largest_packing
from ..verdicts import Verdict
from .facts import EIGHT, FIVE, Facts
from .results import Suite
from .run import run_claims, select


@dataclass(frozen=True)
class PuzzleFigures:
    """The figures that the claims tested."""

    race: Race
    eight: Extremal
    five: Extremal
    families: list[list[Cells]]
    """The smallest blockers of 5×5, in orbits."""
    pinwheel: list[Cells]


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
