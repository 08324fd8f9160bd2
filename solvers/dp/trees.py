"""The shape of a sweep: a tree of cells in which each line or quota lies on one way down.

Once the cells above a fork are swept, nothing joins its branches, so they are counted apart. A path
is a tree with no fork.
"""

import heapq
import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..boards.board import Board, Cells
from ..runtime.budget import Budget


@dataclass(frozen=True)
class Tree:
    """A cell's *place* is its index in `order`. Each branch takes up consecutive places."""

    order: Cells
    parents: Cells
    """For each place, the place just above it. The root, at place 0, has −1."""

    @classmethod
    def path(cls, order: Iterable[int]) -> "Tree":
        cells = tuple(order)
        return cls(cells, tuple(range(-1, len(cells) - 1)))

    @cached_property
    def branches(self) -> list[list[int]]:
        """For each place, the places just below it, ascending."""
        below: list[list[int]] = [[] for _ in self.order]
        for place, parent in enumerate(self.parents[1:], 1):
            below[parent].append(place)
        return below

    @cached_property
    def reach(self) -> list[int]:
        """For each place, the number of cells in its branch, itself included."""
        cells = [1] * len(self.order)
        for place in reversed(range(1, len(cells))):
            cells[self.parents[place]] += cells[place]
        return cells

    @cached_property
    def stem(self) -> int:
        """How many cells stand before the first that forks or ends the tree."""
        return next((place for place, below in enumerate(self.branches) if len(below) != 1), 0)

    @property
    def is_path(self) -> bool:
        return self.stem >= len(self.order) - 1

    def placed(self, board: Board) -> list[Cells]:
        """The board's scopes as ascending places."""
        place = {cell: i for i, cell in enumerate(self.order)}.__getitem__
        return [tuple(sorted(map(place, scope))) for scope in board.scopes]


def elimination_tree(board: Board, effort: float, budget: Budget, seed: int = 0) -> Tree | None:
    """A tree by the rule of least fill-in; None if that takes over `effort` set operations.

    Cells are neighbours if they share a scope. The cell whose neighbours lack the fewest links
    among themselves, for their number, is taken out, and they are linked. It hangs below the first
    of them to follow. Ties go by the cells' numbers, or with a seed at random.
    """
    graph = _Graph.of(board, effort, budget)
    if graph is None or not board.cells:
        return None
    near, lacking = graph.near, graph.lacking
    ties = list(range(board.cells))
    if seed:
        random.Random(seed).shuffle(ties)
    carried = [0] * board.cells  # cells that hang below it or beside it

    def rank(cell: int) -> tuple[float, int, int, int]:
        """In a chain, the cell that carries least goes first. That halves it, for short tables."""
        if len(near[cell]) <= 2:
            return 0, carried[cell], cell, cell
        return lacking[cell] / len(near[cell]), len(near[cell]), ties[cell], cell

    ranks = list(map(rank, range(board.cells)))
    waiting = sorted(ranks)
    turns: dict[int, int] = {}
    while waiting:
        cell = (entry := heapq.heappop(waiting))[-1]
        if cell in turns or entry != ranks[cell]:
            continue
        budget.check()
        turns[cell] = len(turns)
        for other in near[cell]:
            carried[other] += 1 + carried[cell] // len(near[cell])
        for other in graph.take_out(cell):
            ranks[other] = rank(other)
            heapq.heappush(waiting, ranks[other])
        if graph.effort > effort:
            return None
    return _hung(turns, near)


@dataclass
class _Graph:
    near: list[set[int]]
    """The neighbours of each cell. One that is taken out keeps those that it had then."""
    lacking: list[int]
    """For each cell, the pairs of its neighbours that are not linked."""
    effort: int
    """The set operations so far."""

    @classmethod
    def of(cls, board: Board, most_effort: float, budget: Budget) -> "_Graph | None":
        effort = sum(len(scope) ** 3 // 3 for scope in board.scopes)
        if effort > most_effort:
            return None
        near: list[set[int]] = [set() for _ in range(board.cells)]
        for scope in board.scopes:
            for cell in scope:
                near[cell].update(scope)
        for cell, others in enumerate(near):
            others.discard(cell)
        degrees = list(map(len, near))
        effort += sum([min(len(others), degrees[one]) for others in near for one in others])
        if effort > most_effort:
            return None
        lacking = []
        for others in near:
            budget.check()
            links = sum([len(others & near[one]) for one in others])
            lacking.append((len(others) * (len(others) - 1) - links) // 2)
        return cls(near, lacking, effort)

    def take_out(self, cell: int) -> set[int]:
        """Link its neighbours. Gives the cells whose neighbours, or their links, have changed."""
        near, lacking, others = self.near, self.lacking, self.near[cell]
        changed = set(others)
        for one in others:
            near[one].remove(cell)
            lacking[one] -= len(near[one]) - len(near[one] & others)
        self.effort += len(others) ** 2
        for one in others:
            for other in others - near[one] - {one}:
                common = near[one] & near[other]
                for beside in common:
                    lacking[beside] -= 1
                changed |= common
                lacking[one] += len(near[one]) - len(common)
                lacking[other] += len(near[other]) - len(common)
                near[one].add(other)
                near[other].add(one)
                self.effort += 4 * len(others)
        return changed


def _hung(turns: dict[int, int], near: list[set[int]]) -> Tree:
    """The tree of an elimination, with the largest branch of each fork first."""
    *lower, root = turns
    below: list[list[int]] = [[] for _ in near]
    reach = [1] * len(near)
    for cell in lower:
        parent = min(near[cell], key=turns.__getitem__, default=root)
        below[parent].append(cell)
        reach[parent] += reach[cell]
    order: list[int] = []
    parents: list[int] = []
    stack = [(root, -1)]
    while stack:
        cell, parent = stack.pop()
        stack += [(child, len(order)) for child in sorted(below[cell], key=reach.__getitem__)]
        order.append(cell)
        parents.append(parent)
    return Tree(tuple(order), tuple(parents))


def flattened(tree: Tree) -> Cells:
    """A path through the tree, small branches first, so that few cells wait for a branch."""
    order, stack = [], [0] if tree.order else []
    while stack:
        place = stack.pop()
        order.append(tree.order[place])
        stack += sorted(tree.branches[place], key=tree.reach.__getitem__, reverse=True)
    return tuple(order)
