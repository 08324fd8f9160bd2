"""The prover's layers as arrays, for the kernels of `field` and `states`."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, from_words
from ..compiled.arena import Arena, stretches
from ..compiled.hashing import project, words
from ..compiled.layers import Repeat, sort_states
from ..compiled.states import Transition, advance
from ..questions import Factors
from . import field
from .polynomial import Round
from .proof_costs import REPLAY_SHARE, WORKING_SHARE, plenty_of_layers

_NO_FACTORS, _NO_CLASSES = np.zeros(0, np.int64), np.zeros(0, np.int32)
_MULTIPLICATION = 8  # takes as long as handling so many words
_SHARED_LAYER = 20_000  # states from which a second thread gains more than waking it costs
_MOST_CHUNK = 12  # bits; the entries of a few such chunks stay in the cache


class States(NamedTuple):
    keys: Array
    width: int

    @property
    def many(self) -> int:
        return len(self.keys) // self.width


class _Replay(NamedTuple):
    """The last step that was taken in one phase of the repeated rows."""

    place: int
    states: States
    after: States
    children: Array


class CompiledLayers:
    """A vector has two words for each element. See `sumcheck.Layers`."""

    def __init__(
        self,
        transitions: Sequence[list[Transition]],
        repeat: Repeat,
        plenty: float,
        prime: int,
        threads: Executor,
        budget: Budget,
    ) -> None:
        self._transitions, self._repeat, self._field = transitions, repeat, field.Field(prime)
        self._plenty, self._threads, self._budget = plenty, threads, budget
        self._arena = Arena(int(budget.room * WORKING_SHARE))
        self._replays: dict[int, _Replay] = {}

    def start(self) -> tuple[States, Array]:
        return States(np.zeros(1, np.int64), 1), self._field.elements([1])

    def share(self, layer: tuple[States, Array]) -> float:
        size = layer[0].keys.nbytes + layer[1].nbytes
        spare = 1 - WORKING_SHARE - REPLAY_SHARE * bool(self._repeat.replayed)
        self._plenty = max(self._plenty, size * plenty_of_layers(self._repeat))
        return size / min(spare * self._budget.room, self._plenty)

    def advance(self, states: States, place: int, branch: int) -> tuple[States, Array]:
        """Repeated rows come back to the very same objects, and then nothing is hashed."""
        repeat, transition = self._repeat, self._transitions[place][branch]
        repeats = bool(repeat.replayed) and repeat.start - repeat.period <= place < repeat.stop
        last = self._replays.get(place % repeat.period) if repeats else None
        if last and last.states is states:
            return last.after, last.children
        keys, children = advance(states.keys, transition, self._arena, self._budget)
        after, children = States(keys.copy(), transition.new_width), children.copy()
        if not repeats:
            return after, children
        if repeat.needs_sorting and (place + 1 - repeat.start) % repeat.period == 0:
            sort_states(after.keys.reshape(-1, after.width), children)
        following = self._replays.get((place + 1) % repeat.period)
        if following and np.array_equal(following.states.keys, after.keys):
            after = following.states
        fits = repeat.period * (keys.nbytes + children.nbytes) <= REPLAY_SHARE * self._budget.room
        if fits and not (last and last.place >= place):
            self._replays[place % repeat.period] = _Replay(place, states, after, children)
        return after, children

    def spread(
        self, values: Array, children: Array, cell: Factors, edges: Array | None, into: States
    ) -> Array:
        return self._spread(values, children, cell, edges, into.many)

    def _spread(
        self, values: Array, children: Array, cell: Factors, edges: Array | None, count: int
    ) -> Array:
        sums, factors = np.zeros(2 * (count + 1), np.int64), self._field.elements(list(cell))
        edges = _NO_FACTORS if edges is None else edges
        for start, stop in stretches(len(values) // 2, _MULTIPLICATION, self._budget):
            field.spread(values, children, factors, edges, start, stop, self._field.constants, sums)
        return sums[2:]

    def gather(self, cell: Factors, edges: Array) -> Array:
        count = len(edges) // 4
        parents = np.arange(2 * count, dtype=np.int32) // 2
        return self._spread(self._ones(count), parents, cell, edges, count)

    def times(self, edges: Array | None, values: Array, children: Array) -> Array:
        picked = np.append(values, (0, 0)).reshape(-1, 2)[children].ravel()  # no child is last
        return picked if edges is None else self.multiply(edges, picked)

    def multiply(self, one: Array, other: Array) -> Array:
        products = np.empty_like(one)
        field.multiply(one, other, self._field.constants, products)
        return products

    def products(self, states: States, bits: Sequence[Factors]) -> Array:
        classes = np.arange(states.many, dtype=np.int32)
        return self._folded(states, self._ones(states.many), bits, classes, states.many, 1)

    def round_sums(self, states: States, values: Array, factors: Round) -> list[int]:
        """States that agree in the moving bits are summed first, and only once."""
        mask = sum(1 << bit for bit in factors.moving)
        patterns, classes = project(*states, mask, self._arena, self._budget)
        width = words(mask.bit_length())
        count = len(patterns) // width
        parts = self._budget.jobs if states.many > max(_SHARED_LAYER, 64 * count) else 1
        folded = self._folded(states, values, factors.still, classes, count, parts)
        layer = field.Valued(np.tile(patterns, parts), width, folded)
        both = [factors.moving.get(bit, ((1, 1), (1, 1))) for bit in range(mask.bit_length())]
        tables = self._tables(
            [(clear[0], on[0]) for clear, on in both], list(factors.moving), count
        )
        slopes = self._field.elements([at_1 - at_0 for pair in both for at_0, at_1 in pair])
        sums = np.zeros(2 * (factors.degree + 1), np.int64)
        cost = _MULTIPLICATION * (1 + count * len(tables.chunks))
        for start, stop in stretches(factors.degree + 1, cost, self._budget):
            own = sums[2 * start : 2 * stop]
            field.round_sums(layer, tables, slopes, self._field.constants, _NO_CLASSES, own)
        return list(map(self._field.number, from_words(sums, 2)))

    def _ones(self, count: int) -> Array:
        return np.tile(self._field.elements([1]), count)

    def _folded(
        self,
        states: States,
        values: Array,
        bits: Sequence[Factors],
        classes: Array,
        count: int,
        parts: int,
    ) -> Array:
        """For each of `count` classes, Σ value × the bits' factors, for each part of a layer."""
        constants, layer = self._field.constants, field.Valued(*states, values)
        tables = self._tables(bits, [b for b, two in enumerate(bits) if two != (1, 1)], states.many)
        field.tabulate(tables, constants)

        def summed(part: int) -> Array:
            first, end = (states.many * n // parts for n in (part, part + 1))
            own, sums = tables._replace(block=tables.block.copy()), np.zeros(2 * count, np.int64)
            for start, stop in stretches(end - first, _MULTIPLICATION, self._budget):
                field.sum_by_class(
                    layer, first + start, first + stop, own, constants, classes, sums
                )
            return sums

        return (
            np.concatenate(list(self._threads.map(summed, range(parts))))
            if parts > 1
            else summed(0)
        )

    def _tables(self, bits: Sequence[Factors], wanted: list[int], states: int) -> field.Tables:
        """Chunks over the wanted bits, each with far fewer entries than there are states."""
        most = min(_MOST_CHUNK, max(2, states.bit_length() - 3))
        chunks: list[list[int]] = []
        for bit in wanted:
            if chunks and bit < chunks[-1][0] + most and bit >> 6 == chunks[-1][0] >> 6:
                chunks[-1][1] = bit + 1 - chunks[-1][0]
            else:
                chunks.append([bit, 1, len(chunks) << most])
        factors = self._field.elements([factor for two in bits for factor in two])
        entries = np.empty(2 * len(chunks) << most, np.int64)
        block = np.empty(2 * field.BLOCK, np.int64)
        return field.Tables(np.array(chunks, np.int64).ravel(), factors, entries, block)
