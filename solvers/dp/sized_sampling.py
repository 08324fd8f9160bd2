"""Drawing sets of one given weight, however rare they are among all sets.

Each value is a polynomial, whose coefficient of x^k sums over the sets of size k. A draw carries
the size that it must still make up, and shares it out among the independent parts ahead of it.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from random import Random

from ..boards.board import Board, Cells, Fixed
from ..runtime.budget import Budget
from .activities import Sizes, diagrams
from .diagram import NO_CHILD, Diagram
from .questions import Algebra, Factors, Value


class _Part:
    """The product of some independent values, with its two halves."""

    def __init__(self, values: Sequence[Value], sizes: Sizes, budget: Budget) -> None:
        budget.check()
        self._sizes, self.value = sizes, values[0]
        self.halves: tuple[_Part, ...] = ()
        if half := len(values) // 2:
            self.halves = _Part(values[:half], sizes, budget), _Part(values[half:], sizes, budget)
            self.value = sizes.cut(self.halves[0].value * self.halves[1].value)

    @cached_property
    def by_size(self) -> dict[int, int]:
        return self._sizes.by_size(self.value)

    def shares(self, size: int, random: Random) -> list[int]:
        """A size for each of the values, drawn among those that add up to this one."""
        if not self.halves:
            return [size]
        left, right = self.halves
        ways = {k: sets * right.by_size.get(size - k, 0) for k, sets in left.by_size.items()}
        own = list(ways)[_drawn(list(ways.values()), random)]
        return left.shares(own, random) + right.shares(size - own, random)


def _drawn(weights: Sequence[int], random: Random) -> int:
    """An index, with a chance in proportion to its weight."""
    sums = list(accumulate(weights))
    return bisect(sums, random.randrange(sums[-1]))


def of_one_weight(
    board: Board,
    factors: Sequence[Factors],
    fixed: Fixed,
    count: int,
    random: Random,
    budget: Budget,
) -> list[Cells]:
    """So many sets of a weighted board's one size, which some valid set must have."""
    assert board.size is not None
    sizes = Sizes(board, factors)
    pieces = [
        (cells, diagram, algebra)
        for cells, diagram, algebra in diagrams(
            board, sizes.factors, fixed, budget, keeps_values=True
        )
        if diagram
    ]
    sets = [list(fixed.marked) for _ in range(count)]
    if pieces:
        whole = _Part([diagram.fold(algebra)[0] for _, diagram, algebra in pieces], sizes, budget)
        shares = []
        for _ in sets:
            budget.check()
            shares.append(whole.shares(board.size - board.size_of(fixed.marked), random))
        for (cells, diagram, algebra), own in zip(pieces, zip(*shares, strict=True), strict=True):
            weights = [board.weights[cell] for cell in cells]
            walker = _Walker(diagram, algebra, weights, sizes, random, budget)
            for marked, found in zip(sets, walker.walks(own), strict=True):
                marked += (cells[cell] for cell in found)
    return [tuple(sorted(marked)) for marked in sets]


class _Walker:
    def __init__(
        self,
        diagram: Diagram,
        algebra: Algebra,
        weights: Sequence[int],
        sizes: Sizes,
        random: Random,
        budget: Budget,
    ) -> None:
        self._diagram, self._algebra, self._weights = diagram, algebra, weights
        self._sizes, self._random, self._budget = sizes, random, budget

    def walks(self, wanted: Sequence[int]) -> list[list[int]]:
        """The marked cells of one walk down the diagram for each size."""
        tree = self._diagram.tree
        marked: list[list[int]] = [[] for _ in wanted]
        # For each place that is begun, each walk's state there, and the size that it must make up.
        ahead = {0: [(0, size) for size in wanted]}
        for place, layer, below in self._diagram.levels(self._algebra):
            cell, branches = tree.order[place], tree.branches[place]
            ahead |= {branch: [] for branch in branches}
            for cells, (state, size) in zip(marked, ahead.pop(place), strict=True):
                children = [[int(one[2 * state + mark]) for one in layer] for mark in (0, 1)]
                mark, shares = self._step(cell, size, children, below)
                cells += [cell] * mark
                for branch, child, share in zip(branches, children[mark], shares, strict=False):
                    ahead[branch].append((child, share))
        return marked

    def _step(
        self, cell: int, size: int, children: list[list[int]], below: Sequence[Sequence[Value]]
    ) -> tuple[int, list[int]]:
        """Whether the cell is marked, and the size that each branch must then make up."""
        parts, ways = {}, [0, 0]
        for mark in (0, 1):
            if NO_CHILD not in children[mark]:
                values = [own[child] for own, child in zip(below, children[mark], strict=True)]
                parts[mark] = _Part(values, self._sizes, self._budget)
                value = parts[mark].value * self._algebra.factors[cell][mark]
                ways[mark] = self._sizes.at(value, size)
        mark = _drawn(ways, self._random)
        return mark, parts[mark].shares(size - mark * self._weights[cell], self._random)
