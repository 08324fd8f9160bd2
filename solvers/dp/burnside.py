"""Line-free sets that a symmetry fixes, and so, by Burnside's lemma, sets up to symmetry."""

from collections.abc import Sequence
from operator import sub

from ..boards.board import NOTHING_FIXED, Board, Fixed
from ..boards.symmetry import Permutation, cell_orbits
from ..runtime.budget import Budget
from .frontier import count_sets
from .questions import Question


def invariant_counts(
    board: Board,
    group: Sequence[Permutation],
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    question: Question = Question.TABLE,
) -> list[int]:
    """The line-free sets, by size, that all the symmetries fix: unions of their orbits of cells.

    The symmetries must keep the marked cells, and the unmarked ones.
    """
    orbits = cell_orbits(board.cells, group)
    number = {cell: i for i, orbit in enumerate(orbits) for cell in orbit}
    quotient = Board(len(orbits), ({number[cell] for cell in line} for line in board.lines))
    marked, unmarked = (map(number.__getitem__, cells) for cells in (fixed.marked, fixed.unmarked))
    weights = [len(orbit) for orbit in orbits]
    return count_sets(
        quotient, budget, quotient.fixing(marked, unmarked), question=question, weights=weights
    )


def orbit_remainders(board: Board, group: Sequence[Permutation], budget: Budget) -> list[int]:
    """What F(k) must be, modulo the group's order, for the fixed sets to average to an integer."""
    sums = [0] * (board.cells + 1)
    for g in group:
        if g != tuple(range(board.cells)):
            sums = list(map(sub, sums, invariant_counts(board, [g], budget)))
    return sums
