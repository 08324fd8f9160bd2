"""A formula for the size of each layer, and the first trees and paths that it compares.

A swept cell multiplies the states by 2 − q, where q is the chance that no live line remembers it:
the product of `forgetting(s)` over its unfinished lines, where such a line has s swept cells. A
quota multiplies them by the number of its counts that matter. The formula is blind to states that
merge or never arise, so it overstates, and wildly where lines or quotas are dense.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .first_orders import quota_by_quota
from .questions import Question
from .trees import Tree, elimination_tree

MOST_BITS = 200.0  # estimates stop here, to stay within a float
LONGEST_MEMORY = 12  # a line with more swept cells is too seldom live to matter
ALONE = 1.3  # two threads take so much longer over one batch than over two of half the size

# A table of this many cells takes as long to add as its state takes to find, in plain Python.
_LONG_TABLE = 200
# Set operations for an elimination tree. The first makes the search about a tenth of the best
# path's sweep. The second is for each cell of each scope, and holds where the formula overstates.
_TREE_EFFORT_PER_STATE, _MOST_TREE_EFFORT_PER_INCIDENCE = 50, 1000


class Estimate(NamedTuple):
    tree: Tree
    bits: list[float]
    """For each place, the base-2 logarithm of the states before its cell is swept."""
    waiting: int = 0
    """As `waiting_scopes` gives it."""

    def work(self, question: Question) -> float:
        """The states, each priced by the length of its value."""
        states = [2 ** min(bits, MOST_BITS) for bits in self.bits]
        if question is not Question.TABLE:
            return self.waiting + sum(states)
        prices = (1 + (cells / _LONG_TABLE) ** 2 for cells in self.tree.reach)
        return self.waiting + sum(map(mul, states, prices))


def forgetting(swept: int) -> float:
    """The logarithm of the chance that a line, with so many cells swept, forgets one of them."""
    if not 0 < swept <= LONGEST_MEMORY:
        return 0.0
    return math.log1p(-0.999 * 2.0 ** (1 - swept))  # 0.999 keeps the logarithm finite


@lru_cache(maxsize=256)
def quota_bits(cells: int, least: int, most: int) -> Sequence[float]:
    """For each number of a quota's swept cells, the logarithm of the counts that matter."""
    bits = []
    for swept in range(cells + 1):
        left = cells - swept
        possible = min(swept, most) - max(0, least - left) + 1
        safe = min(swept, most - left) - least + 1  # these are one state
        counts = max(1, possible - max(0, safe - 1))
        if counts == 2 and most == 1:  # the fewer cells on one side, the rarer its count
            bits.append(math.log2((math.sqrt(swept) + math.sqrt(left)) ** 2 / (swept + left)))
        else:
            bits.append(math.log2(counts))
    return bits


class _Memory:
    """For a branch, log q of each place above it, and the bits that those places make together."""

    def __init__(self) -> None:
        self.log_q: dict[int, float] = {}
        self.bits = 0.0

    def add(self, place: int, change: float) -> None:
        log_q = self.log_q[place] = self.drop(place) + change
        self.bits += math.log2(2 - math.exp(log_q))

    def drop(self, place: int) -> float:
        log_q = self.log_q.pop(place, 0.0)
        self.bits -= math.log2(2 - math.exp(log_q))
        return log_q


def estimate(board: Board, tree: Tree, budget: Budget) -> Estimate:
    """Going up from the leaves, each cell in turn ceases to be swept."""
    forgets = [forgetting(swept) for swept in range(LONGEST_MEMORY + 2)]
    changes: list[dict[int, float]] = [defaultdict(float) for _ in tree.order]
    placed = tree.placed(board)
    of_quotas = [0.0] * len(tree.order)
    for (_, *bounds), places in zip(board.quotas, placed[len(board.lines) :], strict=True):
        steps = pairwise(quota_bits(len(places), *bounds))
        for place, (before, after) in zip(places, steps, strict=True):
            of_quotas[place] += before - after
    for line in placed[: len(board.lines)]:
        for swept in range(1, min(len(line), LONGEST_MEMORY + 1)):
            before = forgets[swept + 1] if swept + 1 < len(line) else 0.0
            for above in line[:swept]:
                changes[line[swept]][above] += forgets[swept] - before
    bits = [0.0] * len(tree.order)
    memories: dict[int, _Memory] = {}
    for place in reversed(range(len(tree.order))):
        budget.check()
        memory, *others = [memories.pop(branch) for branch in tree.branches[place]] or [_Memory()]
        for other in others:
            for above, log_q in other.log_q.items():
                memory.add(above, log_q)
        memory.drop(place)
        for above, change in changes[place].items():
            memory.add(above, change)
        of_quotas[place] += sum([of_quotas[branch] for branch in tree.branches[place]])
        bits[place], memories[place] = max(0.0, memory.bits + of_quotas[place]), memory
    return Estimate(tree, bits, waiting_scopes(board, tree))


def waiting_scopes(board: Board, tree: Tree) -> int:
    """The begun and unfinished scopes, summed over the places. Each is a little work in a step.

    Scopes that differ only in their first cell wait as one.
    """
    depths = [0] * len(tree.order)
    for cell, parent in zip(tree.order[1:], tree.parents[1:], strict=True):
        depths[cell] = depths[tree.order[parent]] + 1
    spans: dict[Cells, int] = defaultdict(int)
    for scope in board.scopes:
        first, *rest = sorted(scope, key=depths.__getitem__)
        for last in rest[-1:]:
            spans[tuple(rest)] = max(spans[tuple(rest)], depths[last] - depths[first])
    return sum(spans.values())


def first_estimates(
    board: Board, orders: Iterable[Cells], question: Question, budget: Budget
) -> list[Estimate]:
    """Paths in these orders and by quotas, and a tree if one is found soon; the best first."""
    orders = dict.fromkeys([*orders, *quota_by_quota(board, budget)])
    found = [estimate(board, Tree.path(order), budget) for order in orders]
    least = min(one.work(question) for one in found)
    most = _MOST_TREE_EFFORT_PER_INCIDENCE * sum(map(len, board.scopes))
    tree = elimination_tree(board, min(_TREE_EFFORT_PER_STATE * least, most), budget)
    if tree:
        found.append(estimate(board, tree, budget))
    return sorted(found, key=lambda one: one.work(question))
