"""The values of a layer's states on a path, and the kernels that carry them along its edges.

A state's value counts the ways to reach it: one number for the total, a size and a number for the
top, and for the table the span of its counts that are not 0. All counts of a layer have the same
number of limbs. Their sum at most doubles in a step, so they are widened before any can overflow.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...runtime.native import Array, from_words, kernel, prefetch, raw
from ..questions import Counts, Question, sparse
from ..room import Full
from .arena import Arena
from .layers import Edges
from .wide import LANES, add_count, add_lanes

Task = Callable[[], None]
"""A share of a step's additions. Tasks may run at the same time."""

_TASK_WORDS = 1 << 18  # about half a millisecond, which is ten times the cost of handing it over
_HEADROOM = 8  # bits; with fewer to spare the counts are widened, and not measured again and again
AHEAD = 12  # edges by which a request for memory runs ahead of its use
_MOST_COUNTS = 1 << 31  # positions are kept in 32 bits


class _Side(NamedTuple):
    """One layer's values. `sizes` is empty for the total, and holds spans for the table."""

    sizes: Array
    words: Array


class Values(ABC):
    def __init__(self, sizes: Array, counts: Array, arena: Arena) -> None:
        self._now = _Side(sizes, counts.astype(np.int64))
        self._arena, self._limbs = arena, 1
        self._sum_bits = int(counts.sum()).bit_length()
        self._turns = {"sizes": 0, "words": 0}

    @staticmethod
    def of(question: Question, marks: Array, counts: Array, arena: Arena) -> "Values":
        """State i starts with counts[i] sets of size marks[i]."""
        if question is Question.TABLE:
            return _Tables(marks, counts, arena)
        return _Numbers(marks if question is Question.TOP else marks[:0], counts, arena)

    def carry(self, edges: Edges, shift: int) -> list[Task]:
        """Become the next layer's values, once the tasks have run. A mark adds `shift`."""
        if self._sum_bits >= 64 * self._limbs:
            self._make_room()
        self._sum_bits += 1
        return self._tasks(edges, shift)

    @abstractmethod
    def _tasks(self, edges: Edges, shift: int) -> list[Task]: ...

    @abstractmethod
    def counts(self) -> Counts:
        """The counts by size of the last layer, which has one state."""

    def _fresh(self, name: str, size: int) -> Array:
        self._turns[name] ^= 1
        dtype = getattr(self._now, name).dtype.type
        return self._arena.take(f"{name}{self._turns[name]}", size, dtype)

    def _make_room(self) -> None:
        """Measure the sum of all counts, from above, and add a limb if it is near the limit."""
        counts = self._now.words.reshape(-1, self._limbs)
        halves = counts[:, -1:].view("<u4")
        low, high = (int(halves[:, half].sum(dtype=np.uint64)) for half in (0, 1))
        self._sum_bits = ((high << 32) + low + len(counts)).bit_length() + 64 * (self._limbs - 1)
        if self._sum_bits + _HEADROOM > 64 * self._limbs:
            self._limbs += 1
            wider = self._fresh("words", len(counts) * self._limbs).reshape(-1, self._limbs)
            wider[:, :-1], wider[:, -1] = counts, 0
            self._now = _Side(self._now.sizes, wider.ravel())


class _Numbers(Values):
    """One count for each state: of all its sets or, with sizes, of its largest."""

    def _tasks(self, edges: Edges, shift: int) -> list[Task]:
        old, states, limbs = self._now, len(edges.starts) - 1, self._limbs
        sizes = self._fresh("sizes", states if len(old.sizes) else 0)
        new = self._now = _Side(sizes, self._fresh("words", states * limbs))
        length = max(1, _TASK_WORDS // (2 + limbs))
        return [
            partial(_add_numbers, old, edges, start, min(states, start + length), shift, limbs, new)
            for start in range(0, states, length)
        ]

    def counts(self) -> Counts:
        return sparse(from_words(self._now.words, self._limbs), int(self._now.sizes.sum()))


class _Tables(Values):
    """sizes[3i : 3i + 3] give state i's position among the counts, its least size, and how many.

    LANES zeros stand before the first count and after each task's, so vectors disturb nothing.
    """

    def __init__(self, marks: Array, counts: Array, arena: Arena) -> None:
        spans = np.stack([np.arange(len(marks)) + LANES, marks, np.ones_like(marks)], axis=1)
        super().__init__(spans.ravel().astype(np.int32), np.pad(counts, LANES), arena)

    def _tasks(self, edges: Edges, shift: int) -> list[Task]:
        old, states, limbs = self._now, len(edges.starts) - 1, self._limbs
        length = max(1, _TASK_WORDS * (len(old.sizes) // 3) // len(old.words))
        spans = self._fresh("sizes", 3 * states)
        counts = _lay_out(old.sizes, edges, shift, length, spans)
        if counts >= _MOST_COUNTS:
            raise Full
        new = self._now = _Side(spans, self._fresh("words", counts * limbs))
        new.words[: LANES * limbs] = 0
        return [
            partial(_add_tables, old, edges, start, min(states, start + length), shift, limbs, new)
            for start in range(0, states, length)
        ]

    def counts(self) -> Counts:
        position, least, count = self._now.sizes.tolist()
        words = self._now.words[position * self._limbs : (position + count) * self._limbs]
        return sparse(from_words(words, self._limbs), least)


@kernel
def _add_numbers(
    old: _Side, edges: Edges, first: int, stop: int, shift: int, limbs: int, new: _Side
) -> None:
    start, source, last = raw(edges.starts), raw(edges.sources), edges.starts[stop] - 1
    old_size, old_word, size, word = raw(old.sizes), raw(old.words), raw(new.sizes), raw(new.words)
    if not len(new.sizes):
        for state in range(first, stop):
            at, edge = state * limbs, start[state]
            prefetch(old_word, (source[min(edge + AHEAD, last)] >> 1) * limbs)
            add_count(word, at, old_word, (source[edge] >> 1) * limbs, limbs, False, True)
            for edge in range(start[state] + 1, start[state + 1]):
                prefetch(old_word, (source[min(edge + AHEAD, last)] >> 1) * limbs)
                add_count(word, at, old_word, (source[edge] >> 1) * limbs, limbs, True, True)
        return
    for state in range(first, stop):
        best = -1
        for edge in range(start[state], start[state + 1]):
            parent = source[edge] >> 1
            offered = old_size[parent] + shift * (source[edge] & 1)
            keep, take = best >= offered, offered >= best
            add_count(word, state * limbs, old_word, parent * limbs, limbs, keep, take)
            best = max(best, offered)
        size[state] = best


@kernel
def _lay_out(old_spans: Array, edges: Edges, shift: int, task_length: int, spans: Array) -> int:
    """Find each state's span and position. Gives the counts in all, the gaps included."""
    old, span, start, source = raw(old_spans), raw(spans), raw(edges.starts), raw(edges.sources)
    position, states, last = LANES, len(spans) // 3, edges.starts[-1] - 1
    for first in range(0, states, task_length):
        for state in range(first, min(states, first + task_length)):
            low, high = _MOST_COUNTS, 0
            for edge in range(start[state], start[state + 1]):
                prefetch(old, 3 * (source[min(edge + 2 * AHEAD, last)] >> 1))
                at = 3 * (source[edge] >> 1)
                least = old[at + 1] + shift * (source[edge] & 1)
                low, high = min(low, least), max(high, least + old[at + 2])
            span[3 * state], span[3 * state + 1], span[3 * state + 2] = position, low, high - low
            position += high - low
        position += LANES
    return position


@kernel
def _add_tables(
    old: _Side, edges: Edges, first: int, stop: int, shift: int, limbs: int, new: _Side
) -> None:
    """A state's first source is copied by vectors. So are the others added, if none can carry."""
    start, source, last = raw(edges.starts), raw(edges.sources), edges.starts[stop] - 1
    old_span, old_word, span, word = raw(old.sizes), raw(old.words), raw(new.sizes), raw(new.words)
    at = length = 0
    for state in range(first, stop):
        at, length = span[3 * state] * limbs, span[3 * state + 2] * limbs
        for edge in range(start[state], start[state + 1]):
            prefetch(old_span, 3 * (source[min(edge + 2 * AHEAD, last)] >> 1))
            soon = old_span[3 * (source[min(edge + AHEAD, last)] >> 1)] * limbs
            prefetch(old_word, soon)
            prefetch(old_word, soon + LANES)
            parent = 3 * (source[edge] >> 1)
            origin, count = old_span[parent] * limbs, old_span[parent + 2] * limbs
            least = old_span[parent + 1] + shift * (source[edge] & 1)
            gap = (least - span[3 * state + 1]) * limbs
            is_first = edge == start[state]
            if is_first or limbs == 1:
                for k in range(0, length, LANES):
                    within = origin + min(max(k - gap, -LANES), count)
                    low, high = gap - k, gap + count - k
                    add_lanes(word, at + k, old_word, within, low, high, not is_first)
            elif limbs == 2:  # a constant spares the jump
                for k in range(0, count, 2):
                    add_count(word, at + gap + k, old_word, origin + k, 2, True, True)
            else:
                for k in range(0, count, limbs):
                    add_count(word, at + gap + k, old_word, origin + k, limbs, True, True)
    for k in range(LANES * limbs):
        word[at + length + k] = 0
