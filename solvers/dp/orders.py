"""Cell orders from the lines alone, by a formula for the size of a layer.

A swept cell multiplies the states by 2 − q, where q is the chance that no live line remembers it:
the product, over its unfinished lines, of 1 − 0.999·2^(1−s) for a line with s swept cells. The
formula is blind to states that merge, so it overstates, and wildly where lines are dense.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from ..runtime.native import Array, kernel, raw

_EFFORT = 60_000_000  # visits to a line's cell that one search may make: about 0.2 s


@dataclass(frozen=True)
class Scored:
    """An order, and for each layer the base-2 logarithm of its estimated states."""

    order: Cells
    bits: Array
    core_bits: Array
    """The share of `bits` that is owed to the cells given in advance."""

    @property
    def total_bits(self) -> float:
        return float(np.logaddexp2.reduce(self.bits))


class Orders:
    """Scores and searches the orders of one board, which must have a cell."""

    def __init__(self, board: Board) -> None:
        self.cells = board.cells
        lengths = np.array([len(line) for line in board.lines], np.int64)
        members = np.array([cell for line in board.lines for cell in line], np.int64)
        self.degrees = np.bincount(members, minlength=board.cells)
        owners = np.repeat(np.arange(len(lengths)), lengths)[np.argsort(members, kind="stable")]
        self._incidence = (_starts(lengths), members, _starts(self.degrees), owners)
        swept = np.arange(lengths.max(initial=0) + 2)
        self._forgets = np.log1p(-0.999 * np.exp2(1.0 - np.maximum(swept, 1))) * (swept > 0)

    def score(self, order: Sequence[int], core: int = 0) -> Scored:
        return self._complete(order, core, math.inf)[0]

    def search(self, core: Cells, firsts: Sequence[int], budget: Budget) -> Scored:
        """The best greedy order after the core, over as many first cells as the effort allows."""
        best, spent = self._complete(core, len(core), math.inf)
        for first in firsts:
            budget.check()
            if spent > _EFFORT:
                break
            scored, effort = self._complete((*core, first), len(core), best.total_bits)
            spent += effort
            if scored.total_bits < best.total_bits - 1e-9:
                best = scored
        return best

    def _complete(self, prefix: Sequence[int], core: int, bound: float) -> tuple[Scored, int]:
        order = np.zeros(self.cells, np.int64)
        order[: len(prefix)] = prefix
        bits, core_bits = np.full(self.cells, np.inf), np.zeros(self.cells)
        swept = np.zeros(len(self._incidence[0]), np.int64)
        counters, reals = np.zeros((3, self.cells), np.int64), np.zeros((3, self.cells))
        effort = _greedy(
            *self._incidence, self._forgets, order, len(prefix), core, bound, swept,
            counters[0], counters[1], counters[2], reals[0], reals[1], reals[2], bits, core_bits,
        )  # fmt: skip
        return Scored(tuple(order.tolist()), bits, core_bits), effort


def depth_first(board: Board) -> Cells:
    """The cells in the order of a search tree, small branches first.

    On a board like a tree, few cells then wait for a branch. The greedy order opens every branch.
    """
    through: list[list[int]] = [[] for _ in range(board.cells)]
    for number, line in enumerate(board.lines):
        for cell in line:
            through[cell].append(number)
    parents: dict[int, int] = {}
    crossed: set[int] = set()
    stack = [(cell, -1) for cell in reversed(range(board.cells))]
    while stack:
        cell, parent = stack.pop()
        if cell not in parents:
            parents[cell] = parent
            stack += [(c, cell) for i in through[cell] if i not in crossed for c in board.lines[i]]
            crossed.update(through[cell])
    branches: dict[int, list[Cells]] = defaultdict(list)
    for cell, parent in reversed(parents.items()):
        below = sorted(branches.pop(cell, ()), key=len)
        branches[parent].append((cell, *chain.from_iterable(below)))
    return tuple(chain.from_iterable(branches[-1]))


def _starts(lengths: Array) -> Array:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


@kernel
def _greedy(
    line_starts: Array, line_cells: Array, cell_starts: Array, cell_lines: Array, forgets: Array,
    orders: Array, given: int, core: int, bound: float, swept_counts: Array, statuses: Array,
    frontiers: Array, toucheds: Array, log_qs: Array, factors: Array, changes: Array,
    bits: Array, core_bits: Array,
) -> int:  # fmt: skip
    """Complete an order by the cell that keeps the estimate least; give up above `bound`."""
    begin, member = raw(line_starts), raw(line_cells)
    first, owner = raw(cell_starts), raw(cell_lines)
    order, swept, forget = raw(orders), raw(swept_counts), raw(forgets)
    status = raw(statuses)  # 0 far, 1 on a begun line, 2 swept, 3 swept and in `touched`
    frontier, touched = raw(frontiers), raw(toucheds)
    log_q, factor, change = raw(log_qs), raw(factors), raw(changes)
    near, effort, fresh, level = 0, 0, 0, 0.0
    for place in range(len(orders)):
        while status[fresh] == 2:
            fresh += 1
        best, least = (frontier[0] if near else fresh), math.inf
        trials = near if place >= given and effort < 4 * _EFFORT else 0
        for trial in range(trials + 1):  # the last pass makes the best trial for real
            real = trial == trials
            if real and place < given:
                best = order[place]
            cell = best if real else frontier[trial]
            was, status[cell], touched[0], count = status[cell], 3, cell, 1
            for i in range(first[cell], first[cell + 1]):
                line = owner[i]
                length = begin[line + 1] - begin[line]
                after = forget[swept[line] + 1] if swept[line] + 1 < length else 0.0
                change[cell] += after
                effort += length
                for j in range(begin[line], begin[line + 1]):
                    other = member[j]
                    if status[other] == 2:
                        status[other], touched[count], count = 3, other, count + 1
                    if status[other] == 3 and other != cell:
                        change[other] += after - forget[swept[line]]
                    elif real and status[other] == 0:
                        status[other], frontier[near], near = 1, other, near + 1
                swept[line] += real
            growth = 1.0
            for i in range(count):
                other = touched[i]
                extra = 1.0 - math.exp(log_q[other] + change[other])
                growth *= (1.0 + extra) / (1.0 + factor[other])
                if real:
                    log_q[other], factor[other] = log_q[other] + change[other], extra
                status[other], change[other] = 2, 0.0
            if real:
                level += math.log2(growth)
            else:
                status[cell] = was
                if growth < least - 1e-12:
                    best, least = cell, growth
        kept = 0
        for i in range(near):
            frontier[kept] = frontier[i]
            kept += frontier[i] != best
        near, order[place] = kept, best
        raw(bits)[place] = level
        for i in range(min(core, place + 1)):
            raw(core_bits)[place] += math.log2(1.0 + factor[order[i]])
        if level > bound:
            break
    return effort
