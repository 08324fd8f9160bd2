"""Line-free sets that a symmetry fixes, and so, by Burnside's lemma, sets up to symmetry."""

from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from ..boards.board import NOTHING_FIXED, Board, Fixed
from ..boards.symmetry import Permutation, cell_orbits
from ..runtime.budget import Budget
from ..runtime.errors import InternalError
from .frontier import count_sets


class Quotient(NamedTuple):
    """A board with a cell for each orbit of cells: its sets are those that the symmetries fix."""

    board: Board
    fixed: Fixed
    weights: list[int]
    """How many cells each of its cells stands for."""


def quotient(board: Board, group: Sequence[Permutation], fixed: Fixed = NOTHING_FIXED) -> Quotient:
    """The symmetries must keep the marked cells, and the unmarked ones."""
    orbits = cell_orbits(board.cells, group)
    number = {cell: i for i, orbit in enumerate(orbits) for cell in orbit}
    folded = Board(len(orbits), ({number[cell] for cell in line} for line in board.lines))
    marked, unmarked = (map(number.__getitem__, cells) for cells in (fixed.marked, fixed.unmarked))
    return Quotient(folded, folded.fixing(marked, unmarked), [len(orbit) for orbit in orbits])


def invariant_counts(
    board: Board, group: Sequence[Permutation], budget: Budget, fixed: Fixed = NOTHING_FIXED
) -> list[int]:
    """The line-free sets, by size, that all the symmetries fix."""
    folded = quotient(board, group, fixed)
    return count_sets(folded.board, budget, folded.fixed, weights=folded.weights)


def orbit_remainders(board: Board, group: Sequence[Permutation], budget: Budget) -> list[int]:
    """What F(k) must be, modulo the group's order, for the fixed sets to average to an integer."""
    sums = [0] * (board.cells + 1)
    for g in group:
        if g != tuple(range(board.cells)):
            sums = list(map(sub, sums, invariant_counts(board, [g], budget)))
    return sums


def orbit_counts(
    board: Board, counts: Sequence[int], group: Sequence[Permutation], budget: Budget
) -> list[int]:
    """The table up to symmetry, given F and every element of the group."""
    sums = list(map(sub, counts, orbit_remainders(board, group, budget)))
    if any(total % len(group) for total in sums):
        raise InternalError("the fixed sets of the symmetries do not average to whole numbers")
    return [total // len(group) for total in sums]
