"""A formula for the size of each layer, and the first trees and paths that it compares.

A swept cell multiplies the states by 2 − q, where q is the chance that no live line remembers it:
the product of `forgetting(s)` over its unfinished lines, where such a line has s swept cells. The
formula is blind to states that merge, so it overstates, and wildly where lines are dense.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .questions import Question
from .trees import Tree, elimination_tree

MOST_BITS = 200.0  # estimates stop here, to stay within a float
LONGEST_MEMORY = 12  # a line with more swept cells is too seldom live to matter

# A table of this many cells takes as long to add as its state takes to find, in plain Python.
_LONG_TABLE = 200
# Set operations for an elimination tree: for each state of the best path, and in all. The first
# makes the search about a tenth of that path's sweep, and the second is about half a second.
_TREE_EFFORT_PER_STATE, _MOST_TREE_EFFORT = 50, 40_000_000


@dataclass(frozen=True)
class Estimate:
    tree: Tree
    bits: list[float]
    """For each place, the base-2 logarithm of the states before its cell is swept."""
    waiting: int = 0
    """The begun and unfinished lines, summed over the places. Each is a little work in a step."""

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
    depths, waiting = [0] * len(tree.order), 0
    for place, parent in enumerate(tree.parents[1:], 1):
        depths[place] = depths[parent] + 1
    for line in tree.placed(board):
        waiting += depths[line[-1]] - depths[line[0]]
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
        bits[place], memories[place] = max(0.0, memory.bits), memory
    return Estimate(tree, bits, waiting)


def first_estimates(
    board: Board, orders: Iterable[Cells], question: Question, budget: Budget
) -> list[Estimate]:
    """The paths in these orders, and an elimination tree if one is found soon; the best first."""
    found = [estimate(board, Tree.path(order), budget) for order in dict.fromkeys(orders)]
    least = min(one.work(question) for one in found)
    tree = elimination_tree(board, min(_TREE_EFFORT_PER_STATE * least, _MOST_TREE_EFFORT), budget)
    if tree:
        found.append(estimate(board, tree, budget))
    return sorted(found, key=lambda one: one.work(question))
