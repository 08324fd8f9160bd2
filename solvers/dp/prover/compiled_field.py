"""The prover's layers as arrays, for the kernels of `field` and `states`."""

import weakref
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, from_words, to_words
from ..compiled.arena import Arena, stretches
from ..compiled.hashing import project, words
from ..compiled.states import Transition, advance
from ..room import Full
from ..steps import Step
from . import field

_NO_FACTORS = np.zeros(0, np.int64)
_MULTIPLICATION = 8  # takes as long as handling so many words
_COUNTED_SHARE = 0.75  # of the memory; the rest is for arrays that last only within a step
_SMALL_LAYER = 256  # states up to which a layer is kept for the next prime


class States(NamedTuple):
    keys: Array
    width: int

    @property
    def many(self) -> int:
        return len(self.keys) // self.width


class CompiledLayers:
    """A vector has two words for each element. See `sumcheck.Layers`."""

    def __init__(self, steps: Sequence[Step], budget: Budget) -> None:
        self._transitions = [[Transition.of(step, move) for move in step.moves] for step in steps]
        self._budget, self._arena = budget, Arena(int(budget.room * _COUNTED_SHARE))
        self._small: dict[tuple[int, int], tuple[States, Array]] = {}
        self.use(0, 2**127 - 1)

    def use(self, z: int, prime: int) -> None:
        self._z, self._prime, self._offset = to_words([z], 2), prime, 2**127 - prime

    def start(self) -> tuple[States, Array]:
        return States(np.zeros(1, np.int64), 1), to_words([1], 2)

    def advance(self, states: States, place: int, branch: int) -> tuple[States, Array]:
        if known := self._small.get((place, branch)):
            return known
        transition = self._transitions[place][branch]
        after, children = advance(states.keys, transition, self._arena, self._budget)
        advanced = States(after.copy(), transition.new_width), children.copy()
        if states.many <= _SMALL_LAYER:
            self._small[place, branch] = advanced
        else:
            self._hold(advanced[0].keys, advanced[1])
        return advanced

    def spread(self, weights: Array, children: Array, factors: Array | None) -> Array:
        sums = np.zeros(2 * (int(children.max()) + 1), np.int64)
        self._hold(sums)
        factors = _NO_FACTORS if factors is None else factors
        for start, stop in stretches(len(weights) // 2, _MULTIPLICATION, self._budget):
            field.spread(weights, children, factors, start, stop, self._z, self._offset, sums)
        return sums

    def gather(self, factors: Array) -> Array:
        sums = np.empty(len(factors) // 2, np.int64)
        field.gather(factors, self._z, self._offset, sums)
        return sums

    def times(self, factors: Array | None, values: Array, children: Array) -> Array:
        picked = values.reshape(-1, 2)[children]
        picked[children < 0] = 0
        return picked.ravel() if factors is None else self.multiply(factors, picked.ravel())

    def multiply(self, one: Array, other: Array) -> Array:
        products = np.empty_like(one)
        self._hold(products)
        field.multiply(one, other, self._offset, products)
        return products

    def products(self, states: States, factors: Sequence[int]) -> Array:
        ones = np.zeros(2 * states.many, np.int64)
        ones[0::2] = 1
        classes = np.arange(states.many, dtype=np.int32)
        return self._folded(states, ones, factors, 0, classes, states.many)

    def round_sums(
        self, states: States, weights: Array, rests: Sequence[int], through: int, new: list[int]
    ) -> list[int]:
        """States that agree in the bits through the cell are summed first, and only once."""
        patterns, classes = project(*states, through, self._arena, self._budget)
        factors = [1] * through + [1 - rest for rest in rests[through:]]
        count = len(patterns) // words(through)
        folded = self._folded(states, weights, factors, through, classes, count)
        layer = field.Weighted(patterns, words(through), folded)
        moving = [*rests[:through], *new]
        slopes = to_words([-rest % self._prime for rest in moving], 2)
        at_t, sums = to_words([1] * len(moving), 2), np.zeros(2 * (len(moving) + 2), np.int64)
        cost = _MULTIPLICATION * (1 + count * through + len(new))
        for start, stop in stretches(len(moving) + 2, cost, self._budget):
            field.round_sums(layer, through, slopes, at_t, self._offset, sums[2 * start : 2 * stop])
        return from_words(sums, 2)

    def _hold(self, *arrays: Array) -> None:
        """Count large arrays against the arena's limit for as long as they live."""
        for array in arrays:
            if len(array) > _SMALL_LAYER:
                self._resize(-array.nbytes)
                weakref.finalize(array, self._resize, array.nbytes)
                if self._arena.spare < 0:
                    raise Full

    def _resize(self, change: int) -> None:
        self._arena.limit += change

    def _folded(
        self,
        states: States,
        weights: Array,
        factors: Sequence[int],
        ones: int,
        classes: Array,
        count: int,
    ) -> Array:
        """For each of `count` classes, Σ weight × Π factors of the bits. The first `ones` are 1."""
        table = np.empty(field.BYTE_TABLE * -(-len(factors) // 8), np.int64)
        field.tabulate(to_words([one % self._prime for one in factors], 2), self._offset, table)
        layer, sums = field.Weighted(*states, weights), np.zeros(2 * count, np.int64)
        for start, stop in stretches(states.many, _MULTIPLICATION * states.width, self._budget):
            field.fold(layer, start, stop, table, ones // 8, self._offset, classes, sums)
        return sums
