"""The compiled builder of diagrams: kernels find the states, and vectors are arrays.

Counts stay Python's or GMP's integers, because branches multiply and products have any length.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array
from ..diagram import Layer
from ..questions import Algebra, Value
from ..room import Full, Overflow
from .arena import Arena, stretches
from .states import Allowed, Transition, advance

_EDGE_BYTES = 24  # its child, and its share of the values and of the states that are kept
_OBJECT_BYTES = 200  # for each edge in hand: its few small values, and the arrays that sort it
_LIVE_VALUES = 3  # long ones, for each edge in hand
_OBJECT_COST = 1_024  # an operation on a long value takes as long as one on so many words


def layer_bytes(states: float, value_bytes: int) -> float:
    """What one layer of a whole diagram needs, with the long values that are in hand."""
    return 2 * states * (_EDGE_BYTES + _LIVE_VALUES * value_bytes)


class CompiledBuilder:
    """See `diagram.Builder`. It raises Overflow if a single layer does not fit."""

    def __init__(
        self,
        transitions: Sequence[list[Transition]],
        pins: Mapping[int, Allowed],
        arena: Arena,
        budget: Budget,
        edge_bytes: int = _OBJECT_BYTES,
        value_bytes: int = 0,
    ) -> None:
        self._transitions, self._pins, self._arena, self._budget = transitions, pins, arena, budget
        self._edge_bytes = edge_bytes + _LIVE_VALUES * value_bytes
        self._object_cost = max(_OBJECT_COST, value_bytes)
        self.room = arena.limit / (_EDGE_BYTES + value_bytes)

    def advance(self, place: int, states: Array) -> tuple[list[Array], Layer]:
        self._budget.progress("sweeping", place, len(self._transitions))
        allowed, after, layer = self._pins.get(place, Allowed.EITHER), [], []
        try:
            for transition in self._transitions[place]:
                keys, children = advance(states, transition, self._arena, self._budget, allowed)
                if keys.nbytes + len(children) * self._edge_bytes > self._arena.spare:
                    raise Full
                after.append(keys.copy())
                layer.append(children.copy())
        except Full:
            raise Overflow(place) from None
        return after, layer

    def vector(self, values: Iterable[Value], algebra: Algebra) -> Array:
        return np.fromiter(values, algebra.dtype)

    def each(self, operation: Callable[[Any, Any], Any], left: Array, right: Array | int) -> Array:
        results, cost = np.empty_like(left), self._object_cost if left.dtype == object else 1
        for start, stop in stretches(len(left), cost, self._budget):
            other = right if isinstance(right, int) else right[start:stop]
            results[start:stop] = operation(left[start:stop], other)
        return results

    def picked(self, children: Array, edges: list[int]) -> Array:
        return children.take(np.array(edges, np.int64))

    def interleaved(self, even: Array, odd: Array) -> Array:
        return np.stack([even, odd], axis=1).ravel()

    def dot(self, left: Array, right: Array, algebra: Algebra) -> Value:
        parts = stretches(len(left), self._object_cost, self._budget)
        return sum(np.dot(left[start:stop], right[start:stop]) for start, stop in parts)

    def gathered(self, below: Sequence[Array], layer: Layer, algebra: Algebra) -> Array:
        values, which = below[0], layer[0]
        if len(layer) > 1:
            alive, which = which >= 0, which.copy()
            values, which[alive] = self._product(below, [one[alive] for one in layer], algebra)
        return np.asarray(np.append(values, self.vector([algebra.zero], algebra))[which])

    def _product(
        self, below: Sequence[Array], layer: Layer, algebra: Algebra
    ) -> tuple[Array, Array]:
        """The distinct products, and which one each edge has. No pair is multiplied twice."""
        if len(layer) == 1:
            return below[0], layer[0]
        half = len(layer) // 2
        left, left_of = self._product(below[:half], layer[:half], algebra)
        right, right_of = self._product(below[half:], layer[half:], algebra)
        choices = max(1, len(right))
        pairs, which = np.unique(left_of.astype(np.int64) * choices + right_of, return_inverse=True)
        return self.each(algebra.times, left[pairs // choices], right[pairs % choices]), which

    def scattered(self, values: Array, children: Array, count: int, algebra: Algebra) -> Array:
        edges = np.flatnonzero(children >= 0)
        # Most children have one edge, whose value they take with no addition.
        taken = np.full(count, -1)
        taken[children[edges]] = edges
        sums = np.append(values, self.vector([algebra.zero], algebra))[taken]
        others = edges[taken[children[edges]] != edges]
        plus = np.add if algebra.plus is operator.add else np.frompyfunc(algebra.plus, 2, 1)
        plus.at(sums, children[others], values[others])
        return np.asarray(sums)
