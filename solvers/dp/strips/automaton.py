"""A strip's automaton, made from the sweep of a short board.

Far from the ends, every row takes the same steps. So with M for one such row, the strip's total
is u·Mᵏ·v: u counts the ways through the head to each state, and v those on through the tail.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise

import numpy as np

from ...boards.board import NOTHING_FIXED, Board
from ...boards.families.strips import Strip, rows_of
from ...runtime.budget import Budget, show_bytes
from ...runtime.errors import InternalError, TooLarge, Undecided
from ...runtime.native import Array
from ..compiled.arena import Arena
from ..compiled.states import Transition, advance
from ..estimate import MOST_BITS, estimate
from ..pieces import remaining_lines, remaining_quotas
from ..room import Full
from ..steps import build_steps
from ..trees import Tree

_VALUE_BYTES = 400  # for each state of the widest layer: its key, and its share of the vectors
_EDGE_BYTES = 4

Row = Sequence[Transition]
Layers = list[Array]
"""For each cell of some rows, the child of each edge, as in `diagram.py`."""


@dataclass(frozen=True, eq=False)
class Automaton:
    start: Array
    """u, as Python's integers."""
    row: Layers
    """M. Its last layer leads to the states of its first."""
    end: Array
    """v."""
    end_rows: int
    """The rows of the head and the tail. The length is k more than this."""

    @property
    def states(self) -> int:
        return len(self.start)

    @property
    def edges(self) -> int:
        return sum(map(len, self.row))

    @cached_property
    def _most_ways(self) -> int:
        """In which one row can go on from any state."""
        return int(backwards(self.row, np.ones(self.states, object)).max(initial=1))

    def most_bits(self, k: int) -> int:
        """Neither u·Mᵏ·v nor any entry of Mᵏ·v is longer."""
        ends = int(self.start.sum() * self.end.max(initial=0)).bit_length()
        return ends + k * (self._most_ways - 1).bit_length() + int(self.end.sum()).bit_length()

    def is_zero(self, k: int, budget: Budget) -> bool:
        """Which states can still end depends only on which could one row before, so it cycles."""
        can_end, steps = self.end.astype(bool), 0
        met: dict[bytes, int] = {}
        while steps < k:
            budget.check()
            if period := steps - met.setdefault(np.packbits(can_end).tobytes(), steps):
                k, met = steps + (k - steps) % period, {}
            else:
                can_end, steps = backwards(self.row, can_end), steps + 1
        return not self.start[can_end].any()


def least_length(strip: Strip) -> int:
    """From this length on, the automaton gives the strip's total."""
    return 2 * strip.margin + 2


def backwards(layers: Layers, values: Array) -> Array:
    """From a value for each state after the layers, to the sum for each state before them."""
    for children in reversed(layers):
        padded = np.append(values, np.zeros(1, values.dtype))  # NO_CHILD is the last
        values = padded[children[0::2]] + padded[children[1::2]]
    return values


def _forwards(layers: Layers, budget: Budget) -> Array:
    """The ways from the one state before the layers to each state after them."""
    values = np.ones(1, object)
    for children in layers:
        budget.check()
        sums = np.zeros(children.max(initial=-1) + 2, object)
        np.add.at(sums, children, values.repeat(2))
        values = sums[:-1]
    return values


def automaton_of(strip: Strip, budget: Budget) -> Automaton:
    try:
        board = strip.with_length(least_length(strip)).board()
    except TooLarge as error:
        raise Undecided(f"the strip is too wide, even at its shortest: {error}") from None
    rows = rows_of(board, strip.axis)
    quotas = remaining_quotas(board, NOTHING_FIXED)
    if quotas is None:  # no tile can reach some square, at any length
        return Automaton(np.zeros(1, object), [], np.zeros(1, object), 0)
    board = Board(board.cells, remaining_lines(board, NOTHING_FIXED, budget), quotas=quotas)
    path = Tree.path(chain(*rows))
    steps = [Transition.of(step, step.moves[0]) for step in build_steps(board, path, budget)]
    by_row = [steps[a:b] for a, b in pairwise(accumulate(map(len, rows), initial=0))]
    builder = _Builder(len(rows[strip.margin]), budget)
    try:
        return builder.automaton(*_head_middle_and_tail(by_row, strip.margin))
    except Full:
        bits = min(max(estimate(board, path, budget).bits), MOST_BITS)
        raise Undecided(
            f"the strip is too wide for {show_bytes(budget.memory)} of memory: its automaton has "
            f"over {builder.widest:,} states, and by an estimate up to "
            f"{max(2**bits, 2 * builder.widest):.0e}"
        ) from None


def _head_middle_and_tail(rows: Sequence[Row], margin: int) -> tuple[Row, Row, Row, int]:
    """With how many rows the head and the tail have. They end where rows become like the middle."""
    signatures = [[step.signature() for step in row] for row in rows]
    is_middle = [one == signatures[margin] for one in signatures]
    if not is_middle[margin + 1]:
        raise InternalError("the middle rows of a strip take different steps")
    first = max((at + 1 for at in range(margin) if not is_middle[at]), default=0)
    stop = next((at for at in range(margin, len(rows)) if not is_middle[at]), len(rows))
    head, tail = list(chain(*rows[:first])), list(chain(*rows[stop:]))
    return head, rows[margin], tail, first + len(rows) - stop


class _Builder:
    """A *key* is a state as one string of bytes, so that NumPy can sort and find states."""

    def __init__(self, row_length: int, budget: Budget) -> None:
        self._row_length, self._budget, self._arena = row_length, budget, Arena(budget.room // 2)
        self.widest = 0

    def automaton(self, head: Row, middle: Row, tail: Row, end_rows: int) -> Automaton:
        layers, first_keys = self._swept(np.zeros(1, "S8"), head)
        ways = _forwards(layers, self._budget)
        keys = self._reached(first_keys, middle)
        start = np.zeros(len(keys), object)
        start[np.searchsorted(keys, first_keys)] = ways
        layers, last_keys = self._swept(keys, tail)
        end = backwards(layers, np.ones(len(last_keys), object))
        row, after = self._swept(keys, middle)
        if row:
            row[-1] = np.append(np.searchsorted(keys, after), -1).astype(np.int32)[row[-1]]
        return Automaton(start, row, end, end_rows)

    def _reached(self, keys: Array, middle: Row) -> Array:
        """In order: these, and all that some number of middle rows lead to."""
        known = fresh = np.sort(keys)
        while len(fresh):
            fresh = np.setdiff1d(self._swept(fresh, middle)[1], known, assume_unique=True)
            known = np.sort(np.concatenate([known, fresh]))
        return known

    def _swept(self, keys: Array, steps: Row) -> tuple[Layers, Array]:
        layers, held = [], 0
        for step in steps:
            self._budget.progress("finding the strip's states", self.widest, 0)
            words, children = advance(keys.view(np.int64), step, self._arena, self._budget)
            keys = words.copy().view(f"S{8 * step.new_width}")
            layers.append(children.copy())
            held, self.widest = held + children.nbytes, max(self.widest, len(keys))
            of_a_row = 2 * _EDGE_BYTES * len(keys) * self._row_length
            if max(held, of_a_row) + _VALUE_BYTES * len(keys) > self._budget.room // 2:
                raise Full
        return layers, keys
