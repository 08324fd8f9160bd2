"""The vectors Mᵏ·v of an automaton, modulo several numbers below 2³¹ at once.

A vector has a row for each state and a *lane* for each modulus, so the lanes are added together.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, inline, kernel, raw
from .automaton import Automaton

MODULI_BELOW = 2**31


class Powers:
    """Starts at v, and takes one row at a time."""

    def __init__(self, automaton: Automaton, moduli: Sequence[int]) -> None:
        self.moduli = np.array(moduli, np.uint32)
        last_first = automaton.row[::-1]
        # Row 0 of a vector is all zeros, and stands for no child.
        self._children = np.concatenate([np.zeros(0, np.int32), *last_first]) + np.int32(1)
        self._counts = np.array([len(layer) // 2 for layer in last_first], np.int64)
        widest = max(automaton.states, self._counts.max(initial=0))
        self._both = np.zeros((2, widest + 1, len(moduli)), np.uint32)
        self._vector = self._both[0, 1 : automaton.states + 1]
        self._vector[:] = self.reduced(automaton.end)

    def reduced(self, values: Array) -> Array:
        """Of a number for each state."""
        return np.asarray(values[:, None] % self.moduli.astype(object), np.uint32)

    def step(self, budget: Budget) -> None:
        budget.check()
        _row(self._children, self._counts, self.moduli, self._both[0], self._both[1])

    def dot(self, weights: Array) -> list[int]:
        """For each lane, the sum of the vector's entries times those of a reduced vector."""
        sums = np.zeros(len(self.moduli), np.uint64)
        _dot(self._vector, weights, self.moduli, sums)
        return list(map(int, sums % self.moduli))

    def add_multiple(self, factors: Sequence[int], sums: Array) -> None:
        """Adds the vector, times a factor for each lane. `sums` stay right only by the moduli."""
        _add_multiple(self._vector, np.array(factors, np.uint32), self.moduli, sums)


@inline
def _layer(child: Any, count: int, modulus: Any, source: Any, target: Any, lanes: Any) -> None:
    for state in range(count):
        unmarked, marked = child[2 * state] * lanes, child[2 * state + 1] * lanes
        for lane in range(lanes):
            both = np.uint32(source[unmarked + lane] + source[marked + lane])
            target[(state + 1) * lanes + lane] = min(both, np.uint32(both - modulus[lane]))


@kernel
def _row(children: Array, counts: Array, moduli: Array, vector: Array, spare: Array) -> None:
    """In place. The layers come last first."""
    source, target, modulus, at = raw(vector), raw(spare), raw(moduli), 0
    for count in counts:
        child = raw(children[at:])
        # Given a constant, the compiler makes a faster copy.
        if len(moduli) == 1:
            _layer(child, count, modulus, source, target, np.int64(1))
        else:
            _layer(child, count, modulus, source, target, len(moduli))
        source, target, at = target, source, at + 2 * count
    if len(counts) % 2:
        for index in range((counts[-1] + 1) * len(moduli)):
            target[index] = source[index]


@inline
def _plus_product(total: Any, one: Any, other: Any, modulus: Any) -> Any:
    """It stays below twice the modulus squared, which spares a division."""
    total += np.uint64(one) * np.uint64(other)
    return min(total, total - np.uint64(2) * np.uint64(modulus) * np.uint64(modulus))


@kernel
def _dot(vector: Array, weights: Array, moduli: Array, sums: Array) -> None:
    entry, weight, modulus, total = raw(vector), raw(weights), raw(moduli), raw(sums)
    for first in range(0, vector.size, len(moduli)):
        for lane in range(len(moduli)):
            at = first + lane
            total[lane] = _plus_product(total[lane], entry[at], weight[at], modulus[lane])


@kernel
def _add_multiple(vector: Array, factors: Array, moduli: Array, sums: Array) -> None:
    entry, factor, modulus, total = raw(vector), raw(factors), raw(moduli), raw(sums)
    for first in range(0, vector.size, len(moduli)):
        for lane in range(len(moduli)):
            at = first + lane
            total[at] = _plus_product(total[at], entry[at], factor[lane], modulus[lane])
