"""The sweep in plain Python. Easy boards need nothing else, and the kernels are tested against it.

A pass down the tree finds each cell's layer of states. A pass back up gives each state its value:
the ways to mark the cells of its branch without completing a line.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from ..boards.board import Board
from ..runtime.budget import Budget
from .estimate import MOST_BITS, Estimate
from .questions import TOTALS, Algebra, Question, Value
from .room import require_room_for_values
from .steps import Move, Step, build_steps
from .trees import Tree

NO_CHILD = -1
_FEW_BRANCHES = 64  # up to so many, the small ones are all multiplied before the largest
_TELLING_LAYER = 300  # from this many states on, a layer says how far the formula is off


class Children(NamedTuple):
    """For each state, its number in the next layer with the cell unmarked, and with it marked."""

    unmarked: list[int]
    marked: list[int]


Layers = list[list[Children]]
"""For each place, the children in each of its branches."""


class _Images(dict[int, int]):
    """The image of any set of bits, worked out when it is first asked for."""

    def __init__(self, move: Move) -> None:
        self._images = move.images

    def __missing__(self, bits: int) -> int:
        image, left = 0, bits
        while left:
            bit = left.bit_length() - 1
            image |= self._images[bit]
            left ^= 1 << bit
        self[bits] = image
        return image


def advance(states: Sequence[int], step: Step, move: Move) -> tuple[list[int], Children]:
    """The distinct states of one branch, and the children of each old state among them."""
    images, going_on = _Images(move), sum(1 << bit for bit in move.images)
    through, ending = going_on & ((1 << step.through) - 1), (1 << step.ending) - 1
    # States share their halves, so two look-ups replace a loop over the bits.
    low = (going_on ^ through) & ((1 << (step.through + len(step.remainders)) // 2) - 1)
    high = going_on ^ through ^ low
    numbers: dict[int, int] = {}
    unmarked, marked = [], []
    for state in states:
        kept = images[state & low] | images[state & high]
        unmarked.append(numbers.setdefault(kept, len(numbers)))
        if state & ending or not step.markable:
            marked.append(NO_CHILD)
        else:
            grown = kept | images[state & through] | move.born
            marked.append(numbers.setdefault(grown, len(numbers)))
    return list(numbers), Children(unmarked, marked)


def descend(
    board: Board, guess: Estimate, most_work: float, budget: Budget, *, closed: bool = True
) -> Layers | None:
    """Every layer; None as soon as they seem to hold over `most_work` states and remainders."""
    tree, work = guess.tree, 0
    waiting, layers = {0: [0]}, []
    for place, step in enumerate(build_steps(board, tree, budget, closed=closed)):
        states = waiting.pop(place)
        work += len(states) * len(step.moves) + 2 * len(step.remainders)
        if work + _states_ahead(guess, place, len(states)) > most_work:
            return None
        advanced = [advance(states, step, move) for move in step.moves]
        waiting.update(zip(tree.branches[place], (after for after, _ in advanced), strict=False))
        layers.append([children for _, children in advanced])
    return layers


def _states_ahead(guess: Estimate, place: int, states: int) -> float:
    """The later layers by the formula, scaled so that it is right about this one."""
    if states < _TELLING_LAYER or not guess.bits[place]:
        return 0
    scale = min(1, math.log2(states) / guess.bits[place])
    return sum([2 ** min(scale * bits, MOST_BITS) for bits in guess.bits[place + 1 :]])


def answer(
    tree: Tree, layers: Layers, weights: Sequence[int], question: Question, budget: Budget
) -> list[int]:
    """The counts by size that the question asks for, where cell c weighs weights[c]."""
    total = _ascend(tree, layers, weights, TOTALS, budget) if question is Question.TABLE else 0
    algebra = Algebra.of(question, total, sum(weights))
    return algebra.counts(_ascend(tree, layers, weights, algebra, budget))


def _ascend(
    tree: Tree, layers: Layers, weights: Sequence[int], algebra: Algebra, budget: Budget
) -> Value:
    values: dict[int, list[Value]] = {}
    for place in reversed(range(len(layers))):
        budget.check()
        below = [values.pop(branch) for branch in tree.branches[place]] or [[algebra.one]]
        if algebra.slot > 1:
            states = len(layers[place][0].unmarked)
            require_room_for_values(states, [branch[0] for branch in below], budget)
        for branch in below:
            branch.append(algebra.zero)  # the value of NO_CHILD, which is the last index
        unmarked = _gathered(below, [children.unmarked for children in layers[place]])
        marked = _gathered(below, [children.marked for children in layers[place]])
        shift = algebra.slot * weights[tree.order[place]]
        values[place] = [a + (b << shift) for a, b in zip(unmarked, marked, strict=True)]
    return values[0][0]


def _gathered(below: list[list[Value]], children: list[list[int]]) -> list[Value]:
    """For each state, the product of its children's values, multiplied in pairs of branches."""
    if len(below) == 1:
        return [below[0][child] for child in children[0]]
    half = len(below) // 2 if len(below) > _FEW_BRANCHES else 1
    left, right = _gathered(below[:half], children[:half]), _gathered(below[half:], children[half:])
    return list(map(mul, left, right))
