"""The plain builder of diagrams. Easy boards need nothing else, and it tests the kernels."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .diagram import NO_CHILD, Diagram, Layer
from .estimate import MOST_BITS, Estimate
from .questions import Algebra, Value
from .steps import Move, Step, build_steps

_FEW_BRANCHES = 64  # up to so many, the small ones are all multiplied before the largest
_MANY_EDGES = 100  # past so many, it pays to multiply tables once for edges with the same children
# A layer with this share of all the work says how far the formula is off. A smaller one is trusted
# in proportion to its size, and below the least trust not at all.
_TELLING_SHARE, _LEAST_TRUST = 0.0015, 0.25


class _Images(dict[int, int]):
    """The image of any set of bits, worked out when it is first asked for."""

    def __init__(self, images: dict[int, int]) -> None:
        self._images = images
        self.bits = sum([1 << bit for bit in images]) if images else 0
        """Those that have an image."""

    def __missing__(self, bits: int) -> int:
        image, left = 0, bits
        while left:
            bit = left.bit_length() - 1
            image |= self._images[bit]
            left ^= 1 << bit
        self[bits] = image
        return image


def advance(states: Sequence[int], step: Step, move: Move) -> tuple[list[int], list[int]]:
    """The distinct states of one branch, and the child of each edge among them."""
    images, unmarked_images = _Images(move.images), _Images(move.unmarked_images)
    through, leaving = images.bits & ((1 << step.through) - 1), unmarked_images.bits
    # States share their halves, so two look-ups replace a loop over the bits.
    low = (images.bits ^ through) & ((1 << (step.through + len(step.demands)) // 2) - 1)
    high = images.bits ^ through ^ low
    (may_leave, may_mark), (bars_leaving, bars_marking) = step.allowed, step.fatal
    born_unmarked, born_marked = move.born
    numbers: dict[int, int] = {}
    children = []
    for state in states:
        kept = images[state & low] | images[state & high]
        if state & bars_leaving or not may_leave:
            children.append(NO_CHILD)
        else:
            child = kept | unmarked_images[state & leaving] if leaving else kept
            children.append(numbers.setdefault(child | born_unmarked, len(numbers)))
        if state & bars_marking or not may_mark:
            children.append(NO_CHILD)
        else:
            child = kept | images[state & through] | born_marked
            children.append(numbers.setdefault(child, len(numbers)))
    return list(numbers), children


class _TooMuchWork(Exception):
    pass


class _PlainBuilder:
    """See `diagram.Builder`. Its diagrams are small, so every layer is made once and kept."""

    room = math.inf

    def __init__(self, steps: Iterable[Step], guess: Estimate, most_work: float) -> None:
        self._steps, self._guess, self._work_left = iter(steps), guess, most_work
        self._telling = _TELLING_SHARE * most_work

    def advance(self, place: int, states: list[int]) -> tuple[list[list[int]], Layer]:
        step = next(self._steps)
        self._work_left -= len(states) * len(step.moves) + 2 * len(step.demands)
        trust = min(1, len(states) / self._telling)
        ahead = _states_ahead(self._guess, place, len(states)) if trust > _LEAST_TRUST else 0
        if self._work_left < trust * ahead:
            raise _TooMuchWork
        advanced = [advance(states, step, move) for move in step.moves]
        return [after for after, _ in advanced], [children for _, children in advanced]

    def vector(self, values: Iterable[Value], algebra: Algebra) -> list[Value]:
        return list(values)

    def each(
        self, operation: Callable[[Any, Any], Any], left: list[Value], right: Any
    ) -> list[Value]:
        return list(map(operation, left, repeat(right) if isinstance(right, int) else right))

    def picked(self, children: list[int], edges: list[int]) -> list[int]:
        return [children[edge] for edge in edges]

    def interleaved(self, even: list[Value], odd: list[Value]) -> list[Value]:
        return [value for pair in zip(even, odd, strict=True) for value in pair]

    def dot(self, left: list[Value], right: list[Value], algebra: Algebra) -> Value:
        return sum(map(algebra.times, left, right))

    def gathered(self, below: Sequence[list[Value]], layer: Layer, algebra: Algebra) -> list[Value]:
        if len(below) == 1:
            return list(map([*below[0], algebra.zero].__getitem__, layer[0]))  # NO_CHILD is last
        if algebra.slot > 1 and len(layer[0]) > _MANY_EDGES:
            distinct: dict[Cells, int] = {}
            numbers = [distinct.setdefault(one, len(distinct)) for one in zip(*layer, strict=True)]
            products = self._products(below, list(zip(*distinct, strict=True)), algebra)
            return list(map(products.__getitem__, numbers))
        return self._products(below, layer, algebra)

    def _products(
        self, below: Sequence[list[Value]], layer: Layer, algebra: Algebra
    ) -> list[Value]:
        half = len(below) // 2 if len(below) > _FEW_BRANCHES else 1
        left = self.gathered(below[:half], layer[:half], algebra)
        return self.each(algebra.times, left, self.gathered(below[half:], layer[half:], algebra))

    def scattered(
        self, values: list[Value], children: list[int], count: int, algebra: Algebra
    ) -> list[Value]:
        sums = [algebra.zero] * (count + 1)
        for child, value in zip(children, values, strict=True):
            sums[child] = algebra.plus(sums[child], value)
        return sums[:-1]


def plain_diagram(
    board: Board,
    guess: Estimate,
    weights: Cells,
    most_work: float,
    budget: Budget,
    steps: Iterable[Step] | None = None,
) -> Diagram | None:
    """Cell c weighs weights[c]. None as soon as it seems to need over `most_work` states."""
    tree = guess.tree
    builder = _PlainBuilder(steps or build_steps(board, tree, budget), guess, most_work)
    try:
        return Diagram(tree, tuple(weights[cell] for cell in tree.order), builder, [0], budget)
    except _TooMuchWork:
        return None


def _states_ahead(guess: Estimate, place: int, states: int) -> float:
    """The later layers by the formula, scaled so that it is right about this one."""
    if not guess.bits[place]:
        return 0
    scale = min(1, math.log2(states) / guess.bits[place])
    return sum([2 ** min(scale * bits, MOST_BITS) for bits in guess.bits[place + 1 :]])
