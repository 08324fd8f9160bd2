"""The sweep of a tree that forks: compiled on the way down, and on arrays of values on the way up.

It is `plain` over again, with the kernels finding the states. The values stay Python's or GMP's
integers, because branches multiply and the products have any length.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array
from ..questions import TOTALS, Algebra, Question, Value
from ..room import Full, Overflow, value_bytes
from ..trees import Tree
from .arena import Arena, stretches
from .states import Allowed, Transition, advance

_OBJECT_BYTES = 400  # for each state of a layer: its few small values, and the arrays that sort it
_OBJECT_COST = 1_024  # an operation on a long value takes as long as one on so many words

Layers = dict[int, list[Array]]
"""For each place below the core, the children in each of its branches."""


class _Shared(NamedTuple):
    """Item i has the value values[which[i]]."""

    which: Array
    values: Array


def descend(
    tree: Tree,
    transitions: Sequence[list[Transition]],
    first: int,
    keys: Array,
    pins: Mapping[int, Allowed],
    arena: Arena,
    budget: Budget,
) -> Layers:
    waiting: dict[int, Array] = {first: keys}
    layers: Layers = {}
    kept = 0
    for place in range(first, len(tree.order)):
        keys, layers[place] = waiting.pop(place), []
        allowed = pins.get(place, Allowed.EITHER)
        budget.progress("sweeping", place, len(tree.order))
        try:
            for number, transition in enumerate(transitions[place]):
                after, children = advance(keys, transition, arena, budget, allowed)
                kept += children.nbytes
                if kept + after.nbytes + len(children) * _OBJECT_BYTES // 2 > arena.spare:
                    raise Full
                layers[place].append(children.copy())
                if tree.branches[place]:
                    waiting[tree.branches[place][number]] = after.copy()
        except Full:
            raise Overflow(place) from None
    return layers


def answer(
    tree: Tree,
    layers: Layers,
    weights: Sequence[int],
    starts: Sequence[tuple[int, int]],
    question: Question,
    arena: Arena,
    budget: Budget,
) -> list[int]:
    """`starts` has the size and the number of copies with which each first state is reached."""
    room = arena.spare - sum(part.nbytes for layer in layers.values() for part in layer)

    def whole(algebra: Algebra) -> Value:
        values = _ascend(tree, layers, weights, algebra, room, budget)
        total = algebra.zero
        for (size, copies), value in zip(starts, values, strict=True):
            total += algebra.value([copies]) * value << size * algebra.slot
        return total

    algebra = Algebra.of(question, whole(TOTALS) if question is Question.TABLE else 0, sum(weights))
    return algebra.counts(whole(algebra))


def _ascend(
    tree: Tree, layers: Layers, weights: Sequence[int], algebra: Algebra, room: int, budget: Budget
) -> Array:
    values: dict[int, Array] = {}
    for place in reversed(layers):
        below = [values.pop(branch) for branch in tree.branches[place]]
        states, alive = len(layers[place][0]) // 2, layers[place][0] >= 0
        if algebra.slot > 1 and value_bytes(states, [b[0] for b in below if len(b)]) > room:
            raise Overflow(place)
        parts = [
            _Shared(children[alive], branch)
            for children, branch in zip(layers[place], below or [_of(algebra.one)], strict=True)
        ]
        joined, which = _product(parts, budget), np.full(2 * states, -1)
        which[alive] = joined.which
        reached = np.concatenate([joined.values, _of(algebra.zero)])
        shift = algebra.slot * weights[place]
        values[place] = _pairwise(
            _Shared(which[0::2], reached),
            _Shared(which[1::2], reached),
            (lambda a, b, shift=shift: a + (b << shift)) if shift else np.add,
            budget,
        )
    return values[min(layers)]


def _product(parts: Sequence[_Shared], budget: Budget) -> _Shared:
    """Multiplied in pairs, and each distinct pair of values only once."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    left, right = _product(parts[:half], budget), _product(parts[half:], budget)
    choices = max(1, len(right.values))
    pairs, which = np.unique(
        left.which.astype(np.int64) * choices + right.which, return_inverse=True
    )
    factors = _Shared(pairs // choices, left.values), _Shared(pairs % choices, right.values)
    return _Shared(which, _pairwise(*factors, np.multiply, budget))


def _pairwise(
    left: _Shared, right: _Shared, operation: Callable[..., Array], budget: Budget
) -> Array:
    results = np.empty(len(left.which), object)
    for start, stop in stretches(len(results), _OBJECT_COST, budget):
        results[start:stop] = operation(
            left.values[left.which[start:stop]], right.values[right.which[start:stop]]
        )
    return results


def _of(value: Value) -> Array:
    return np.array([value], object)
