"""The largest line-free sets themselves, by following a sweep's best choices back down.

Every layer's children are kept, and for each state the most marks that its branch can still take.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..boards.board import NOTHING_FIXED, Board, Cells
from ..runtime.budget import Budget
from . import frontier
from .frontier import Piece, PlainPlan
from .plain import NO_CHILD
from .questions import Largest, Question, product
from .room import Full, too_large
from .trees import Tree


class _Choices(NamedTuple):
    """One piece's layers. An edge is 2i for state i unmarked, and 2i + 1 for it marked."""

    tree: Tree
    children: Sequence[Sequence[Sequence[int]]]
    """For each place and branch, the child of each edge."""
    marks: Sequence[Sequence[int]]
    """For each place and state, the most marks in its branch."""


# Stacks as linked pairs, so that two ways of going on share what came before.
_Waiting = tuple[tuple[int, int, int], "_Waiting"] | None
_Marked = tuple[int, "_Marked"] | None


class TopSweep:
    """The plans for a board that has no empty line, and what they find."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._budget = budget
        self._pieces = frontier.split(board, NOTHING_FIXED, [1] * board.cells, budget) or []
        self._plans = {one: one.plan(Question.TOP, budget) for one in dict.fromkeys(self._pieces)}

    @property
    def seconds(self) -> float:
        return sum(plan.seconds for plan in self._plans.values())

    def top(self) -> Largest:
        tops = {
            piece: Largest.of(frontier.swept(piece, plan, Question.TOP, self._budget))
            for piece, plan in self._plans.items()
        }
        top: Largest = product([Largest(0, 1), *(tops[piece] for piece in self._pieces)])
        return top

    def largest_sets(self) -> Iterator[Cells]:
        choices = {piece: self._choices(piece) for piece in self._plans}
        each = [choices[piece] for piece in self._pieces]
        roots: _Waiting = None
        for number in range(len(each)):
            roots = (number, 0, 0), roots
        stack: list[tuple[_Waiting, _Marked]] = [(roots, None)]
        while stack:
            waiting, marked = stack.pop()
            if waiting is None:
                self._budget.check()
                yield tuple(sorted(_unlinked(marked)))
                continue
            (number, place, state), rest = waiting
            tree = each[number].tree
            for mark, below in _best_edges(each[number], place, state):
                ahead = rest
                for branch, child in zip(tree.branches[place], below, strict=False):
                    ahead = (number, branch, child), ahead
                cell = self._pieces[number].cells[tree.order[place]]
                stack.append((ahead, (cell, marked) if mark else marked))

    def _choices(self, piece: Piece) -> _Choices:
        plan = self._plans[piece]
        if isinstance(plan, PlainPlan):
            return _plain_choices(plan)
        try:
            return _compiled_choices(piece.board, plan.tree, self._budget)
        except Full:
            raise too_large(4 * self._budget.memory, self._budget) from None


def _best_edges(choices: _Choices, place: int, state: int) -> Iterator[tuple[int, list[int]]]:
    """The marks, 0 or 1, with which the state reaches its most, each with its children."""
    for mark in (0, 1):
        below = [int(children[2 * state + mark]) for children in choices.children[place]]
        if below[0] != NO_CHILD:
            pairs = zip(choices.tree.branches[place], below, strict=False)
            if (
                mark + sum(choices.marks[b][child] for b, child in pairs)
                == choices.marks[place][state]
            ):
                yield mark, below


def _unlinked(marked: _Marked) -> Iterator[int]:
    while marked:
        cell, marked = marked
        yield cell


def _plain_choices(plan: PlainPlan) -> _Choices:
    children = [
        [list(chain.from_iterable(zip(*one, strict=True))) for one in layer]
        for layer in plan.layers
    ]
    marks: list[list[int]] = [[] for _ in children]
    for place in reversed(range(len(children))):
        edges = [
            -1 if child == NO_CHILD else edge % 2 for edge, child in enumerate(children[place][0])
        ]
        for branch, own in zip(plan.tree.branches[place], children[place], strict=False):
            edges = [e if e < 0 else e + marks[branch][c] for e, c in zip(edges, own, strict=True)]
        marks[place] = list(map(max, edges[0::2], edges[1::2]))
    return _Choices(plan.tree, children, marks)


def _compiled_choices(board: Board, tree: Tree, budget: Budget) -> _Choices:
    import numpy as np

    from .compiled.arena import Arena
    from .compiled.states import advance
    from .compiled.sweep import transitions_of

    arena, waiting, children = Arena(budget.room), {0: np.zeros(1, np.int64)}, []
    for place, transitions in enumerate(transitions_of(board, tree, budget)):
        keys, layer = waiting.pop(place), []
        for number, transition in enumerate(transitions):
            after, own = advance(keys, transition, arena, budget)
            arena.limit -= own.nbytes + own.nbytes // 4  # and later two bytes for each state
            if arena.spare < after.nbytes:
                raise Full
            layer.append(own.copy())
            if tree.branches[place]:
                waiting[tree.branches[place][number]] = after.copy()
        children.append(layer)
    marks = [np.zeros(0, np.int16)] * len(children)
    for place in reversed(range(len(children))):
        budget.check()
        edges = np.zeros(len(children[place][0]), np.int16)
        for branch, own in zip(tree.branches[place], children[place], strict=False):
            edges += marks[branch].take(own, mode="clip")
        marked = np.where(children[place][0][1::2] < 0, np.int16(-1), edges[1::2] + 1)
        marks[place] = np.maximum(edges[0::2], marked)
    return _Choices(tree, children, marks)  # type: ignore[arg-type]
