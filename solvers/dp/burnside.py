"""Valid sets that a symmetry fixes, and so, by Burnside's lemma, sets up to symmetry."""

from collections import Counter
from collections.abc import Sequence
from operator import sub

from ..boards.board import NOTHING_FIXED, Board, Cells, Fixed, Plain, Quota
from ..boards.symmetry import Permutation, cell_orbits
from ..runtime import limits
from ..runtime.budget import Budget
from ..runtime.errors import Undecided
from .frontier import answer
from .questions import Counts, Question, dense


def invariant_counts(
    board: Board,
    group: Sequence[Permutation],
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    question: Question = Question.TABLE,
) -> Counts:
    """The valid sets, by size, that all the symmetries fix: unions of their orbits of cells.

    The symmetries must keep the marked cells, and the unmarked ones.
    """
    quotient, number = _quotient(board.with_size_as_quota(), cell_orbits(board.cells, group))
    marked, unmarked = (map(number.__getitem__, cells) for cells in (fixed.marked, fixed.unmarked))
    return answer(quotient, question, budget, quotient.fixing(marked, unmarked))


def _quotient(board: Board, orbits: Sequence[Cells]) -> tuple[Board, dict[int, int]]:
    """A board with a cell for each orbit, and for each old cell that of its orbit.

    An orbit that counts several times in a quota is followed by weightless twins. They are marked
    just when it is, because each of them makes exactly one with one more cell, their opposite.
    """
    orbit_of = {cell: i for i, orbit in enumerate(orbits) for cell in orbit}
    tallies = [Counter(map(orbit_of.__getitem__, quota.cells)) for quota in board.quotas]
    barred, needed = set(), [1] * len(orbits)
    for (own, least, most), tally in zip(board.quotas, tallies, strict=True):
        for orbit, count in tally.items():
            if count > most:
                barred.add(orbit)
                tally[orbit] = 0
            elif most >= len(own):
                tally[orbit] = min(count, least)
            needed[orbit] = max(needed[orbit], tally[orbit])
    weights: list[int] = []
    first, quotas = [], []
    for cells, count in zip(orbits, needed, strict=True):
        first.append(len(weights))
        weights.append(board.size_of(cells))
        if count > 1:
            weights += [0] * count
            opposite = len(weights) - 1
            quotas += [Quota((twin, opposite), 1, 1) for twin in range(first[-1], opposite)]
    for quota, tally in zip(board.quotas, tallies, strict=True):
        twins = (first[orbit] + twin for orbit, count in tally.items() for twin in range(count))
        quotas.append(quota._replace(cells=tuple(twins)))
    if len(weights) > limits.CELLS:
        raise Undecided(f"the symmetric sets need a board of more than {limits.CELLS:,} cells")
    number = {cell: first[orbit] for cell, orbit in orbit_of.items()}
    lines = [{number[cell] for cell in line} for line in board.lines]
    lines += [{first[orbit]} for orbit in barred]
    return Board(len(weights), lines, quotas=quotas, weights=weights, size=board.size), number


def orbit_remainders(board: Plain, group: Sequence[Permutation], budget: Budget) -> list[int]:
    """What F(k) must be, modulo the group's order, for the fixed sets to average to an integer."""
    sums = [0] * (board.cells + 1)
    for g in group:
        if g != tuple(range(board.cells)):
            fixed = dense(invariant_counts(board, [g], budget), range(len(sums)))
            sums = list(map(sub, sums, fixed))
    return sums
