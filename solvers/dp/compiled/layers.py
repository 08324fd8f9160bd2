"""The layers of a path, one after another, as the edges that lead into each.

On a regular grid the middle rows take the same steps from the same states. Their edges are found
once and then replayed, so that only the values are worked out for every row.
"""

import hashlib
from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...boards.board import Board, Cells
from ...runtime.budget import Budget
from ...runtime.native import Array, kernel, raw
from ..trees import Tree
from .arena import Arena
from .states import Allowed, Transition, advance


class Edges(NamedTuple):
    """State j comes from sources[starts[j] : starts[j + 1]]: old state i is 2i + its mark."""

    starts: Array
    sources: Array


class Layer:
    """The states after a step. Its edges are made on demand, so that another thread can do it."""

    def __init__(self, children: Array, count: int, name: str) -> None:
        self.count, self._children, self._name = count, children, name
        self._edges: Edges | None = None

    def edges(self, arena: Arena) -> Edges:
        if self._edges is None:
            starts = arena.take(f"starts {self._name}", self.count + 3, np.int32)
            sources = arena.take(f"sources {self._name}", len(self._children) + 1, np.int32)
            _reverse(self._children, starts, sources)
            self._edges, self._children = Edges(starts[1:-1], sources), starts
        return self._edges


@dataclass(frozen=True)
class Repeat:
    """From `start` up to `stop`, each step is the same as the one `period` places before it."""

    start: int = 0
    stop: int = 0
    period: int = 1
    needs_sorting: bool = False
    """With quotas the same states come back in ever new orders, unless they are sorted."""

    @property
    def replayed(self) -> range:
        """The places that should need no hashing: states settle a period after the steps do."""
        return range(self.start + self.period, self.stop)


def find_repeat(signatures: Sequence[Hashable]) -> Repeat:
    """The run of repeated steps that saves the most, if that is more than a period."""
    numbers: dict[Hashable, int] = {}
    steps = np.array([numbers.setdefault(one, len(numbers)) for one in signatures], int)
    by_step = np.argsort(steps, kind="stable")
    distances = np.diff(by_step)[np.diff(steps[by_step]) == 0]
    best = Repeat()
    for period in np.flatnonzero(np.bincount(distances) > 1).tolist():
        differing = np.flatnonzero(steps[period:] != steps[:-period]) + period
        breaks = np.concatenate([[period - 1], differing, [len(steps)]])
        longest = int(np.diff(breaks).argmax())
        found = Repeat(int(breaks[longest]) + 1, int(breaks[longest + 1]), period)
        if len(found.replayed) > max(period, len(best.replayed)):
            best = found
    return best


def seeming_repeat(board: Board, path: Tree) -> Repeat:
    """Of the scopes that begin at each cell, which are quicker to see than the steps."""
    shapes: list[list[Cells]] = [[] for _ in path.order]
    for scope in path.placed(board):
        shapes[scope[0]].append(tuple(place - scope[0] for place in scope))
    return find_repeat([tuple(sorted(own)) for own in shapes])


def path_layers(
    transitions: Sequence[Transition],
    first: int,
    keys: Array,
    pins: Mapping[int, Allowed],
    repeat: Repeat,
    arena: Arena,
    budget: Budget,
) -> Iterator[Layer]:
    """The layer after each place from `first` on. One lasts until the next but one is asked for."""
    # The layers of the last period, each with a digest of the states that it came from.
    recent: deque[tuple[bytes, Layer]] = deque(maxlen=repeat.period)
    recording = range(max(repeat.start - repeat.period, max(pins, default=-1) + 1), repeat.stop)
    final_keys, place, side = keys, first, 0
    while place < len(transitions):
        digest = hashlib.sha256(keys.data).digest() if place in recording else b""
        if digest and len(recent) == repeat.period and digest == recent[0][0]:
            yield from (recent[turn % repeat.period][1] for turn in range(repeat.stop - place))
            keys, place = final_keys, repeat.stop
            continue
        if digest and (repeat.stop - place) % repeat.period == 0:
            final_keys = arena.take("final keys", len(keys))
            final_keys[:] = keys
        transition, side = transitions[place], 1 - side
        allowed = pins.get(place, Allowed.EITHER)
        keys, children = advance(keys, transition, arena, budget, allowed, side)
        if place + 1 in recording[:: repeat.period] and repeat.needs_sorting:
            sort_states(keys.reshape(-1, transition.new_width), children)
        name = f"of phase {place % repeat.period}" if digest else "in passing"
        layer = Layer(children, len(keys) // transition.new_width, name)
        if digest:
            recent.append((digest, layer))
        yield layer
        place += 1


def sort_states(states: Array, children: Array) -> None:
    """In place, with a row for each state."""
    order = np.lexsort(states.T)
    states[:] = states[order]
    numbers = np.full(len(order) + 1, -1, children.dtype)  # the last is for no child
    numbers[order] = np.arange(len(order))
    children[:] = numbers[children]


@kernel
def _reverse(children: Array, starts: Array, sources: Array) -> None:
    """A counting sort of the edges by child. Slot 0 of `sources` takes the edges that are none.

    Child c is tallied at starts[c + 2], which ends as the start of the next child.
    """
    child, start, source = raw(children), raw(starts), raw(sources)
    for j in range(len(starts)):
        start[j] = 0
    for i in range(len(children)):
        start[child[i] + 2] += 1
    total = 1
    for j in range(2, len(starts)):
        start[j], total = total, total + start[j]
    start[1] = 0
    for i in range(len(children)):
        at = child[i] + 2
        source[start[at]] = i
        start[at] += child[i] >= 0
    start[1] = 1
