"""A board's decision diagram, and the three passes over it that questions are made of.

Each place of a tree has a *layer* of states. An *edge* is 2i for state i with the cell unmarked,
and 2i + 1 for it marked. It leads to one child in each branch below, or else to none at all.
A *vector* has a value for each state or edge: it is a list, or an array, as the builder likes.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from ..boards.board import Cells
from ..runtime.budget import Budget
from .questions import TOPS, TOTALS, Algebra, Counts, Largest, Question, Value
from .rewinding import rewound
from .room import require_room_for_values
from .trees import Tree

NO_CHILD = -1

States = Any
Vector = Any
Layer = list[Any]
"""For each branch, the child of each edge."""
_ByPlace = dict[int, Any]
"""The states, or the values, of the branches that are begun and not yet finished."""
# Stacks as linked pairs, so that two ways of going on share what came before.
_Linked = tuple[int, "_Linked"] | None


class Builder(Protocol):
    """Finds layers, and works on whole vectors. There is a plain one and a compiled one."""

    room: float
    """How many edges may be held at once."""

    def advance(self, place: int, states: States) -> tuple[list[States], Layer]:
        """The states of each branch, and the layer. A cell with no branch leads to one state."""

    def vector(self, values: Iterable[Value], algebra: Algebra) -> Vector: ...

    def each(self, operation: Callable[[Any, Any], Any], left: Vector, right: Any) -> Vector:
        """Item by item. `right` is a vector, or one integer for all."""

    def picked(self, children: Any, edges: list[int]) -> Any:
        """The children of just these edges."""

    def interleaved(self, even: Vector, odd: Vector) -> Vector: ...

    def dot(self, left: Vector, right: Vector, algebra: Algebra) -> Value:
        """The sum of the products of two vectors of integers."""

    def gathered(self, below: Sequence[Vector], layer: Layer, algebra: Algebra) -> Vector:
        """For each edge, the product of its children's values; zero if it has none."""

    def scattered(self, values: Vector, children: Any, count: int, algebra: Algebra) -> Vector:
        """For each of `count` children, the sum of the values of the edges that lead to it."""


class Level(NamedTuple):
    """A place's layer, with the value of each state below it."""

    place: int
    layer: Layer
    below: list[Vector]


class Diagram:
    """The part of a tree from the place `first` down. Marking place p adds weights[p] to a size.

    Layers that do not fit together are dropped and made again, so about log₂(cells) suffice.
    """

    def __init__(
        self,
        tree: Tree,
        weights: Cells,
        builder: Builder,
        states: States,
        budget: Budget,
        first: int = 0,
    ) -> None:
        self.tree, self._weights, self._builder, self._budget = tree, weights, builder, budget
        self._places, self._start = range(first, len(tree.order)), {first: states}
        self._kept: dict[int, Layer] = {}
        self._edges_before = [0] * (first + 1)
        self.widths: list[int] = []
        """The states of each layer."""
        for place, layer in self._downwards(self._places, dict(self._start)):
            self._edges_before.append(self._edges_before[-1] + len(layer) * len(layer[0]))
            self.widths.append(len(layer[0]) // 2)
            self._kept[place] = layer
            if self._edges_before[-1] > builder.room:
                self._kept.clear()

    def answer(self, question: Question, starts: Sequence[tuple[int, int]] = ((0, 1),)) -> Counts:
        """The counts by size. First state i is reached by starts[i]: a size, and so many copies."""

        def whole(algebra: Algebra) -> Value:
            total = algebra.zero
            for (size, copies), value in zip(starts, self.fold(algebra), strict=True):
                times = Largest(0, copies) if algebra is TOPS else copies
                total += algebra.marked(times * value, size)
            return total

        total = whole(TOTALS) if question is Question.TABLE else 0
        algebra = Algebra.of(question, total, sum(self._weights))
        return algebra.counts(whole(algebra))

    def table_up_to(self, largest: int) -> Counts:
        """The counts of the sizes up to `largest`, for a diagram with one first state.

        A slot need only hold these counts: larger sizes may overflow, but carries go upwards.
        """
        weightless = self._weights.count(0)
        largest = min(largest, sum(self._weights))
        most_sets = math.comb(len(self._weights) + largest, largest) << weightless
        algebra = Algebra.of(Question.TABLE, min(most_sets, self.fold(TOTALS)[0]), largest)
        counts = algebra.counts(self.fold(algebra.up_to(largest))[0])
        return {size: count for size, count in counts.items() if size <= largest}

    def fold(self, algebra: Algebra) -> Vector:
        """For each first state, the value of its ways to finish."""
        return self._folded(self._places, self._start, {}, algebra)[self._places.start]

    def upwards(self) -> Iterable[tuple[int, Layer]]:
        """Each place with its layer, from the last up."""
        return self._upwards(self._places, self._start)

    def levels(self, algebra: Algebra) -> Iterator[Level]:
        """Each level, from the first down."""
        return self._levels(self._places, self._start, {}, algebra)

    def outside(self, algebra: Algebra) -> Iterator[tuple[Level, Vector]]:
        """Each level, with the value of each state's ways to mark all cells outside its branch."""
        reached = {self._places.start: self._builder.vector([algebra.one], algebra)}
        for level in self.levels(algebra):
            here = reached.pop(level.place)
            yield level, here
            if branches := self.tree.branches[level.place]:
                edges = self._builder.interleaved(*self._weighed(here, here, level.place, algebra))
                handed = self._handed_down(edges, level.below, level.layer, algebra)
                reached.update(zip(branches, handed, strict=True))

    def parts(self, algebra: Algebra) -> Iterator[tuple[int, Value, Value]]:
        """Each cell, with the value of the sets that leave it and of those that mark it.

        The algebra must have factors. The cell's own factor is left out of both values.
        """
        total = None
        for (place, layer, below), here in self.outside(algebra):
            edges = self._builder.gathered(below, layer, algebra)
            cell = self.tree.order[place]
            if_unmarked, if_marked = algebra.factors[cell]
            marked = self._builder.dot(here, edges[1::2], algebra)
            if total is None or not if_unmarked:
                unmarked = self._builder.dot(here, edges[0::2], algebra)
                total = if_unmarked * unmarked + if_marked * marked
            else:  # the rest of the total, which spares half of the products
                unmarked = (total - if_marked * marked) // if_unmarked
            yield cell, unmarked, marked

    def walk(
        self,
        algebra: Algebra,
        choose: Callable[[Value, Value], Iterator[Sequence[int]]],
        most: int,
        starts: int = 1,
    ) -> list[Cells]:
        """Up to `most` sets, from so many walks.

        For a state, `choose` gets the values of leaving its cell and of marking it. For each walk
        that meets the state, it then yields the choices to follow: 0, 1, both or neither.
        """
        # Each has the states ahead of it, and its marked cells.
        walkers: list[tuple[Any, _Linked]] = [((0, None), None)] * starts
        for place, layer, below in self.levels(algebra):
            self._budget.check()
            met = dict.fromkeys([ahead[0] for ahead, _ in walkers])
            numbers = {state: number for number, state in enumerate(met)}
            edges = [2 * state + mark for state in met for mark in (0, 1)]
            own = [self._builder.picked(children, edges) for children in layer]
            values = self._builder.gathered(below, own, algebra)
            unmarked, marked = self._weighed(values[0::2], values[1::2], place, algebra)
            branches = own[: len(self.tree.branches[place])]
            last_first = [list(map(int, one)) for one in reversed(branches)]
            following, cell = [], self.tree.order[place]
            choices = list(map(choose, unmarked, marked))
            for (state, rest), cells in walkers:
                for mark in next(choices[at := numbers[state]]):
                    ahead = rest
                    for children in last_first:
                        ahead = children[2 * at + mark], ahead
                    following.append((ahead, (cell, cells) if mark else cells))
            walkers = following[:most]
        return [tuple(sorted(_unlinked(cells))) for _, cells in walkers]

    def _downwards(self, places: range, waiting: _ByPlace) -> Iterator[tuple[int, Layer]]:
        for place in places:
            self._budget.check()
            after, layer = self._builder.advance(place, waiting.pop(place))
            waiting.update(zip(self.tree.branches[place], after, strict=False))
            yield place, layer

    def _halves(self, places: range, start: _ByPlace) -> tuple[range, range, _ByPlace] | None:
        """None if these layers fit together. Otherwise two halves, and the states between them."""
        edges = self._edges_before[places.stop] - self._edges_before[places.start]
        if len(places) == 1 or edges <= self._builder.room:
            return None
        upper, lower, middle = places[: len(places) // 2], places[len(places) // 2 :], dict(start)
        for _ in self._downwards(upper, middle):
            pass
        return upper, lower, middle

    def _upwards(self, places: range, start: _ByPlace) -> Iterable[tuple[int, Layer]]:
        if self._kept:
            yield from reversed(self._kept.items())
            return

        def advance(place: int, held: tuple[_ByPlace, Layer]) -> tuple[_ByPlace, Layer]:
            waiting = dict(held[0])
            ((_, layer),) = self._downwards(range(place, place + 1), waiting)
            return waiting, layer

        def edges(held: tuple[_ByPlace, Layer]) -> float:
            return sum(map(len, [*held[0].values(), *held[1]]))

        ends = range(places.start, places.stop + 1)
        first: tuple[_ByPlace, Layer] = start, []
        for end, (_, layer) in rewound(ends, first, advance, edges, self._builder.room):
            if end > places.start:
                yield end - 1, layer

    def _rising(
        self, places: range, start: _ByPlace, values: _ByPlace, algebra: Algebra
    ) -> Iterator[Level]:
        """Each level, from the last up. `values` are first those below the places, then above."""
        for place, layer in self._upwards(places, start):
            below = self._below(place, values, algebra)
            if algebra.slot > 1:
                require_room_for_values(len(layer[0]) // 2, below, self._budget)
            edges = self._builder.gathered(below, layer, algebra)
            unmarked, marked = self._weighed(edges[0::2], edges[1::2], place, algebra)
            values[place] = self._builder.each(algebra.plus, unmarked, marked)
            yield Level(place, layer, below)

    def _below(self, place: int, values: _ByPlace, algebra: Algebra) -> list[Vector]:
        """Takes the values of the place's branches."""
        self._budget.check()
        below = [values.pop(branch) for branch in self.tree.branches[place]]
        return below or [self._builder.vector([algebra.one], algebra)]

    def _folded(
        self, places: range, start: _ByPlace, under: _ByPlace, algebra: Algebra
    ) -> _ByPlace:
        values = dict(under)
        for _ in self._rising(places, start, values, algebra):
            pass
        return values

    def _levels(
        self, places: range, start: _ByPlace, under: _ByPlace, algebra: Algebra
    ) -> Iterator[Level]:
        """A level needs states from above and values from below, and `rewound` follows only one
        direction. So a stretch that does not fit is halved, and gets both at its middle."""
        if halves := self._halves(places, start):
            upper, lower, middle = halves
            yield from self._levels(
                upper, start, self._folded(lower, middle, under, algebra), algebra
            )
            yield from self._levels(lower, middle, under, algebra)
        else:
            yield from reversed(list(self._rising(places, start, dict(under), algebra)))

    def _weighed(
        self, unmarked: Vector, marked: Vector, place: int, algebra: Algebra
    ) -> tuple[Vector, Vector]:
        """The values, with what leaving or marking the place's cell does to them."""
        each = self._builder.each
        if shift := algebra.slot * self._weights[place]:
            marked = each(algebra.shifted, marked, shift)
        if_unmarked, if_marked = (
            algebra.factors[self.tree.order[place]] if algebra.factors else (1, 1)
        )
        return (
            unmarked if if_unmarked == 1 else each(algebra.times, unmarked, if_unmarked),
            marked if if_marked == 1 else each(algebra.times, marked, if_marked),
        )

    def _handed_down(
        self, edges: Vector, below: list[Vector], layer: Layer, algebra: Algebra
    ) -> Iterator[Vector]:
        """For each branch, the edges' values times those of all the other branches."""
        if len(layer) == 1:
            yield self._builder.scattered(edges, layer[0], len(below[0]), algebra)
            return
        halves = slice(len(layer) // 2), slice(len(layer) // 2, None)
        for own, other in (halves, halves[::-1]):
            beside = self._builder.gathered(below[other], layer[other], algebra)
            both = self._builder.each(algebra.times, edges, beside)
            yield from self._handed_down(both, below[own], layer[own], algebra)


def _unlinked(cells: _Linked) -> Iterator[int]:
    while cells:
        cell, cells = cells
        yield cell
