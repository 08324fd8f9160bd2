"""Searching for a good path, from the lines and quotas alone, by the formula of `estimate`.

The kernels keep the formula's value, its *level*, up to date as single cells are swept and unswept.
They count in fixed point, so that undoing a change is exact.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...boards.board import Board, Cells
from ...runtime.budget import Budget
from ...runtime.native import Array, all_raw, inline, kernel, raw
from ..estimate import MOST_BITS, forgetting, quota_bits

_EFFORT_PER_SECOND = 300_000_000  # effort is counted in visits to a cell of a line
_LOG_UNITS = 512  # in one of −log q
_SURE = 8 * _LOG_UNITS  # past this, a cell is remembered for certain
_BIT = 1 << 20  # units of level
_WINDOW = 32  # places within which annealing moves a cell
_HEAT = 0.25  # of annealing at its start, as a share of the states in a layer


class _Lines(NamedTuple):
    """The cells of each line and the lines of each cell, and the formula's tables.

    A quota is a line here, with tables of its own.
    """

    line_starts: Array
    line_cells: Array
    cell_starts: Array
    cell_lines: Array
    holds: Array
    """At a line's start plus its swept cells, what it adds to −log q of each of its cells."""
    spreads: Array
    """In the same way, what it adds to the level itself."""
    levels: Array
    """By −log q, what a swept cell adds to the level."""


class _Prefix(NamedTuple):
    """A set of swept cells."""

    is_swept: Array
    swept_on_line: Array
    held: Array
    """−log q of each cell."""


@dataclass(frozen=True)
class Scored:
    order: Cells
    bits: Array
    """For each place, the base-2 logarithm of the estimated states before its cell is swept."""

    @property
    def total_bits(self) -> float:
        return float(np.logaddexp2.reduce(self.bits))


class Orders:
    """Scores and searches the orders of one board, which must have a cell."""

    def __init__(self, board: Board) -> None:
        self.cells = board.cells
        lengths = np.array([len(scope) for scope in board.scopes], np.int64)
        members = np.array([cell for scope in board.scopes for cell in scope], np.int64)
        self.degrees = np.bincount(members, minlength=board.cells)
        owners = np.repeat(np.arange(len(lengths)), lengths)[np.argsort(members, kind="stable")]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        by_swept = [round(-forgetting(n) * _LOG_UNITS) for n in range(lengths.max(initial=0))]
        swept = np.arange(len(members)) - np.repeat(starts[:-1], lengths)
        holds, spreads = np.zeros((2, len(members) + 1), np.int64)
        holds[:-1] = np.array(by_swept)[swept]
        for (cells, least, most), start in zip(
            board.quotas, starts[len(board.lines) :], strict=False
        ):
            own = slice(start, start + len(cells) + 1)
            spreads[own] = np.array(quota_bits(len(cells), least, most)) * _BIT
            holds[own] = spreads[own] > 0  # too little to count, but its cells are now tried
        self._lines = _Lines(
            line_starts=starts,
            line_cells=members,
            cell_starts=np.concatenate([[0], np.cumsum(self.degrees)]),
            cell_lines=owners,
            holds=holds,
            spreads=spreads,
            levels=(np.log2(2 - np.exp(-np.arange(_SURE + 1) / _LOG_UNITS)) * _BIT).astype(int),
        )
        self._scoring_effort = max(1, int((lengths**2).sum()))
        self.seconds = 0.0
        """What the searches have taken so far, by their count of effort."""

    def score(self, order: Sequence[int], known: int = 0) -> Scored:
        """The first `known` cells are taken as given, so that they multiply no layer."""
        return self._completed(order, known, math.inf, 0)[0]

    def greedy(self, core: Cells, firsts: Sequence[int], seconds: float, budget: Budget) -> Scored:
        """The best greedy order after the core, over as many first cells as the time allows."""
        effort = seconds * _EFFORT_PER_SECOND
        best, spent = self._completed(core, 0, math.inf, effort)
        for first in firsts:
            budget.check()
            if spent > effort:
                break
            scored, more = self._completed((*core, first), 0, best.total_bits, effort)
            spent += more
            if scored.total_bits < best.total_bits:
                best = scored
        self.seconds += spent / _EFFORT_PER_SECOND
        return best

    def annealed(self, start: Scored, seconds: float, budget: Budget) -> Scored:
        """A better order, by moving one cell at a time, at first with noise."""
        each = 4 * _WINDOW * self._scoring_effort / _EFFORT_PER_SECOND
        passes = int(seconds / each)
        self.seconds += passes * each
        best, order, random = start, np.array(start.order), np.random.default_rng(0)
        for done in range(passes):
            budget.check()
            heat = _HEAT * max(0.0, 1 - (done + 2) / passes)
            noise = heat * random.gumbel(size=self.cells + _WINDOW)
            picks, costs = random.integers(0, _WINDOW, self.cells), np.zeros(_WINDOW)
            _move_cells(self._lines, self._nothing_swept(), order, picks, noise, costs)
            if (scored := self.score(order.tolist())).total_bits < best.total_bits:
                best = scored
        return best

    def _nothing_swept(self) -> _Prefix:
        lines = len(self._lines.line_starts) - 1
        return _Prefix(*(np.zeros(size, np.int64) for size in (self.cells, lines, self.cells)))

    def _completed(
        self, prefix: Sequence[int], known: int, bound: float, effort: float
    ) -> tuple[Scored, int]:
        order = np.array([*prefix, *sorted(set(range(self.cells)).difference(prefix))], np.int64)
        bits = np.full(self.cells, MOST_BITS * self.cells)
        spent = _complete(
            self._lines, self._nothing_swept(), order, len(prefix), known, bound, 4.0 * effort, bits
        )
        return Scored(tuple(order.tolist()), bits), spent


@inline
def _toggle(lines: Any, prefix: Any, cell: int) -> Any:
    """Sweep the cell, or unsweep it. Gives the change of level."""
    line_start, line_cell, cell_start, cell_line, hold, spread, level = lines
    is_swept, swept_on_line, held = prefix
    sign = 1 - 2 * is_swept[cell]
    change = sign * level[min(held[cell], _SURE)]
    is_swept[cell] += sign
    for i in range(cell_start[cell], cell_start[cell + 1]):
        line = cell_line[i]
        before = line_start[line] + swept_on_line[line]
        swept_on_line[line] += sign
        change += spread[before + sign] - spread[before]
        more = hold[before + sign] - hold[before]
        for j in range(line_start[line], line_start[line + 1] if more else 0):
            other = line_cell[j]
            old = held[other]
            held[other] = old + more
            change += is_swept[other] * (level[min(old + more, _SURE)] - level[min(old, _SURE)])
    return change


@kernel
def _complete(
    board: _Lines,
    swept: _Prefix,
    orders: Array,
    given: int,
    known: int,
    bound: float,
    most_effort: float,
    bits: Array,
) -> int:
    """After the `given` cells, take each time the cell that keeps the level least.

    Only cells on a begun line are tried. It gives up above `bound`, and returns its effort.
    """
    lines, prefix, order = all_raw(board), all_raw(swept), raw(orders)
    line_start, _, cell_start, cell_line, _, _, level_of = lines
    held, level, effort = prefix.held, 0, 0
    for place in range(len(orders)):
        given_share = 0
        for i in range(min(known, place)):
            given_share += level_of[min(held[order[i]], _SURE)]
        raw(bits)[place] = (level - given_share) / _BIT
        if level > bound * _BIT:
            break
        best, least = place, 1 << 62
        for trial in range(place, len(orders) if place >= given and effort < most_effort else 0):
            cell, effort = order[trial], effort + 1
            if held[cell]:
                change = _toggle(lines, prefix, cell)
                _toggle(lines, prefix, cell)
                for i in range(cell_start[cell], cell_start[cell + 1]):
                    effort += 2 * (line_start[cell_line[i] + 1] - line_start[cell_line[i]])
                if change < least:
                    best, least = trial, change
        chosen = order[best]
        for i in range(best, place, -1):
            order[i] = order[i - 1]
        order[place] = chosen
        level += _toggle(lines, prefix, chosen)
    return effort


@kernel
def _move_cells(
    board: _Lines,
    swept: _Prefix,
    orders: Array,
    picks: Array,
    noises: Array,
    costs: Array,
) -> None:
    """Slide a window along the order. In each, move one cell to where the layers are least."""
    lines, prefix, order, cost = all_raw(board), all_raw(swept), raw(orders), raw(costs)
    for start in range(len(orders)):
        size = min(len(costs), len(orders) - start)
        picked = start + raw(picks)[start] % size
        cell = order[picked]
        for i in range(picked, start + size - 1):
            order[i] = order[i + 1]
        # cost[t] is, but for a constant, the states in the window if the cell follows t others.
        level, cost[0], layers = 0, 0.0, 0.0
        for t in range(1, size):
            with_cell = level + _toggle(lines, prefix, cell)
            _toggle(lines, prefix, cell)
            level += _toggle(lines, prefix, order[start + t - 1])
            without = 2.0 ** min(level / _BIT, MOST_BITS)
            cost[t] = cost[t - 1] + without - 2.0 ** min(with_cell / _BIT, MOST_BITS)
            layers += without
        best = 0
        for t in range(size):
            cost[t] -= raw(noises)[start + t] * layers / size
            best = t if cost[t] < cost[best] else best
        for t in range(size - 1):
            _toggle(lines, prefix, order[start + t])
        for i in range(start + size - 1, start + best, -1):
            order[i] = order[i - 1]
        order[start + best] = cell
        _toggle(lines, prefix, order[start])
