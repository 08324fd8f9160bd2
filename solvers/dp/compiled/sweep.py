"""The compiled sweep of one batch of cubes: along a path, or down a tree and up again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from operator import mul
from typing import NamedTuple

import numpy as np

from ...boards.board import Board, Cells
from ...runtime.budget import Budget, show_bytes
from ...runtime.errors import Undecided
from ...runtime.native import Array
from ..diagram import Diagram
from ..questions import Counts, Question, sparse
from ..room import Full, Overflow, too_large
from ..steps import Step, build_steps
from ..trees import Tree
from .arena import Arena
from .builder import CompiledBuilder
from .hashing import words
from .layers import Layer, Repeat, find_repeat, path_layers
from .states import Allowed, Transition, advance
from .tree_totals import totals
from .values import Task, Values

_SHARED_LAYER = 20_000  # states from which a second thread gains more than waking it costs


@dataclass(frozen=True)
class Course:
    """All that the batches of a count have in common."""

    tree: Tree
    core: int
    weights: Cells
    """What marking the cell at each place adds to a set's size."""
    question: Question
    transitions: list[list[Transition]]
    """For each place, one for each branch."""
    repeat: Repeat = field(default_factory=Repeat)


class Batch(NamedTuple):
    cubes: Array
    copies: Array
    """How many assignments of the core each cube stands for."""


def transitions_of(
    board: Board, tree: Tree, budget: Budget, steps: Iterable[Step] | None = None
) -> Iterator[list[Transition]]:
    size = 0
    for step in steps or build_steps(board, tree, budget):
        size += sum(8 * len(step.demands) * words(move.bits) for move in step.moves)
        if size > budget.room // 4:
            raise Undecided(
                f"a state would hold {len(step.demands):,} unfinished lines or bounds, and the "
                f"tables for such states do not fit in {show_bytes(budget.memory)}"
            )
        yield [Transition.of(step, move) for move in step.moves]


def repeat_of(board: Board, tree: Tree, transitions: Sequence[list[Transition]]) -> Repeat:
    """None while a quota fills up all along the way, as then equal steps meet other states."""
    if not tree.is_path:
        return Repeat()
    repeat = find_repeat([transition.signature() for (transition,) in transitions])
    repeating = set(tree.order[repeat.start : repeat.stop])
    before, after = set(tree.order[: repeat.start - repeat.period]), set(tree.order[repeat.stop :])
    for cells, least, _ in board.quotas:
        if least and not any(part.isdisjoint(cells) for part in (before, repeating, after)):
            return Repeat()
    return replace(repeat, needs_sorting=bool(board.quotas))


def whole_diagram(
    board: Board, tree: Tree, weights: Cells, budget: Budget, value_bytes: int = 0
) -> Diagram:
    """For values of a few bytes, or of up to `value_bytes`. Cell c weighs weights[c]."""
    transitions = list(transitions_of(board, tree, budget))
    builder = CompiledBuilder(transitions, {}, Arena(budget.room), budget, 24, value_bytes)
    by_place = tuple(weights[cell] for cell in tree.order)
    try:
        return Diagram(tree, by_place, builder, np.zeros(1, np.int64), budget)
    except Overflow:
        raise too_large(4 * budget.memory, budget) from None


def past_core(
    stem: Sequence[list[Transition]], cubes: Array, arena: Arena, budget: Budget
) -> tuple[Array, Array]:
    """The state after the core of each cube that breaks no rule, and which cubes those are."""
    keys = np.zeros(len(cubes), np.int64)
    alive = np.arange(len(cubes))
    for place, (transition,) in enumerate(stem):
        after, children = advance(keys, transition, arena, budget)
        chosen = children[2 * np.arange(len(alive)) + (cubes[alive] >> place & 1)]
        alive = alive[chosen >= 0]
        keys = after.reshape(-1, transition.new_width)[chosen[chosen >= 0]].ravel()
    return keys, alive


def sweep(
    course: Course, batch: Batch, pins: Mapping[int, Allowed], arena: Arena, budget: Budget
) -> Counts:
    """The answer for the sets that agree with a cube of the batch, and with `pins` at its places.

    It uses `budget.jobs` threads, and raises Overflow if the arena is too small.
    """
    try:
        keys, alive = past_core(course.transitions[: course.core], batch.cubes, arena, budget)
    except Full:
        raise Overflow(course.core) from None
    if not len(alive):
        return {}
    marks = np.zeros(len(alive), np.int64)
    for place in range(course.core):
        marks += (batch.cubes[alive] >> place & 1) * course.weights[place]
    if not course.tree.is_path:
        builder = CompiledBuilder(course.transitions, pins, arena, budget)
        diagram = Diagram(course.tree, course.weights, builder, keys, budget, course.core)
        copies = batch.copies[alive].tolist()
        if course.question is Question.TOTAL:
            return sparse([sum(map(mul, copies, totals(course.tree, diagram.upwards(), budget)))])
        return diagram.answer(course.question, list(zip(marks.tolist(), copies, strict=True)))
    values = Values.of(course.question, marks, batch.copies[alive], arena)
    path = [transition for (transition,) in course.transitions]
    layers_ahead = path_layers(path, course.core, keys, pins, course.repeat, arena, budget)
    return _along(course, layers_ahead, values, arena, budget)


def _along(
    course: Course, layers: Iterator[Layer], values: Values, arena: Arena, budget: Budget
) -> Counts:
    """With more threads, one finds the next layer while all add up the values of this one."""

    def run(task: Task) -> None:
        budget.check()
        task()

    place, cells = course.core, len(course.weights)
    with ThreadPoolExecutor(budget.jobs) as pool:
        try:
            layer = next(layers, None)
            while layer is not None:
                if not layer.count:
                    return {}
                budget.progress("sweeping", place, cells)
                is_shared = budget.jobs > 1 and layer.count >= _SHARED_LAYER
                coming = pool.submit(next, layers, None) if is_shared else None
                tasks = values.carry(layer.edges(arena), course.weights[place])
                if budget.jobs > 1 and len(tasks) > 1:
                    list(pool.map(run, tasks))
                else:
                    list(map(run, tasks))
                layer = coming.result() if coming else next(layers, None)
                place += 1
        except Full:
            raise Overflow(min(place, cells - 1)) from None
    return values.counts()
