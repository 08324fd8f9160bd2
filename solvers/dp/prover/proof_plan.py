"""Planning a sum-check proof: its cubes, and the tree of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...boards import symmetry
from ...boards.board import Board, Cells, Fixed
from ...boards.symmetry import Permutation
from ...runtime import limits
from ...runtime.budget import RUNTIME_BYTES, Budget, show_bytes
from ...runtime.errors import Undecided
from ..estimate import ALONE, Estimate, first_estimates
from ..first_orders import orders
from ..pieces import remaining_lines, remaining_quotas, renumbered
from ..plain import plain_diagram
from ..planning.cores import by_centrality, possible_cores
from ..questions import Question
from ..steps import Step
from ..trees import Tree
from . import proof_costs
from .polynomial import Polynomial

if TYPE_CHECKING:
    from ..planning.plan import Plan

_ELEMENT_BYTES = 42  # a field element in JSON
_MEMORY_OVERSTATED_BY = 3  # at most; a split that does not fit soon fails
_TOO_DENSE = ((64, 2**32), (256, 2**24))  # longer lines through a cell, and states by the formula
# Plain Python proves so many states in the time that the kernels take to load. It is also the
# quicker where layers are this small on average, unless cells lie on very many lines.
_PLAIN_STATES, _PLAIN_STATES_PER_CELL, _PLAIN_PAIRS_OF_LINES = 150_000, 50, 2_000_000
_PLAIN_SECONDS, _PLAIN_BYTES = 4e-6, 250  # for each state
_WORTH_A_CORE = 0.5  # seconds, from which a core is looked for before the whole board is tried
_SECONDS_PER_CUBE_CELL = 0.001  # to plan a cube, count it and answer a round


class Shape(NamedTuple):
    """How one cube is proved, and about what that costs."""

    tree: Tree
    seconds: float
    memory: float
    least_room: float = 0
    plan: Plan | None = None
    """None if plain Python does it."""


class Cube(NamedTuple):
    marked: Cells
    copies: int


@dataclass(frozen=True)
class Split:
    core: Cells
    symmetries: list[Permutation]
    cubes: list[Cube]
    """The costliest first."""
    costliest: Shape
    seconds: float
    """Of one thread."""

    def at_once(self, budget: Budget) -> int:
        """How many cubes are proved together."""
        if len(self.cubes) == 1:
            return 1
        fitting = int(budget.room // max(1, self.costliest.least_room))
        return max(1, min(budget.jobs, len(self.cubes), fitting))

    def wall_seconds(self, budget: Budget) -> float:
        return self.seconds / max(self.at_once(budget), min(budget.jobs, ALONE))


def cube_board(board: Board, fixed: Fixed, budget: Budget) -> Board:
    """The cells that are not fixed, with their rules. An empty line stands for a broken one."""
    lines, quotas = remaining_lines(board, fixed, budget), remaining_quotas(board, fixed)
    if quotas is None or () in lines:
        lines, quotas = [()], []
    if not fixed and (len(lines), len(quotas)) == (len(board.lines), len(board.quotas)):
        return board  # with its geometry
    cells = board.complement(fixed.marked + fixed.unmarked)
    return renumbered(cells, lines, quotas).changed(weights=[board.weights[c] for c in cells])


def with_cube(fixed: Fixed, core: Cells, marked: Cells) -> Fixed:
    unmarked = {*fixed.unmarked, *core}.difference(marked)
    return Fixed(tuple(sorted(fixed.marked + marked)), tuple(sorted(unmarked)))


def shape_of(cube: Board, budget: Budget, given: Sequence[Cells] = ()) -> Shape:
    """A whole board has `given` orders, which are worth a try."""
    if not cube.cells or () in cube.lines:
        return Shape(Tree.path(range(cube.cells)), 0, 0)
    first = first_estimates(cube, given or [tuple(range(cube.cells))], Question.TOTAL, budget)
    _refuse_if_dense(cube, first[0])
    if sum(count**2 for count in _rules_through(cube).values()) < _PLAIN_PAIRS_OF_LINES:
        most = max(_PLAIN_STATES if given else 0, _PLAIN_STATES_PER_CELL * cube.cells)
        steps = Polynomial(cube, first[0].tree).steps(budget)
        if diagram := plain_diagram(cube, first[0], cube.weights, most, budget, steps):
            states = sum(diagram.widths)
            return Shape(first[0].tree, states * _PLAIN_SECONDS, states * _PLAIN_BYTES)
    plan, room = _compiled_plan(cube, first, budget), budget.room
    seconds, memory = proof_costs.seconds(plan, room), proof_costs.peak_bytes(plan, room)
    return Shape(plan.tree, seconds, memory, proof_costs.least_room(plan), plan)


def _compiled_plan(cube: Board, first: list[Estimate], budget: Budget) -> Plan:
    room = budget.room  # if the kernels do not fit, this says so before they load
    from ..planning.planner import best_plan
    from ..planning.prices import Use

    def raw_steps(board: Board, tree: Tree, budget: Budget) -> Iterator[Step]:
        return Polynomial(board, tree).steps(budget)

    use = Use(partial(proof_costs.price, room=room), steps=raw_steps)
    return best_plan(cube, first, use, budget)


def _rules_through(board: Board) -> Counter[int]:
    """For each cell, its quotas and its lines that are no pairs."""
    longer = [line for line in board.lines if len(line) != 2]
    return Counter(cell for own in (*longer, *board.scopes[len(board.lines) :]) for cell in own)


def _refuse_if_dense(board: Board, best: Estimate) -> None:
    """A survey of raw states that hold thousands of lines would itself take long."""
    crowding = _rules_through(board).total() // board.cells
    if any(crowding > lines and best.work(Question.TOTAL) > most for lines, most in _TOO_DENSE):
        raise Undecided(
            f"out of the prover's reach: {crowding} lines of three or more cells pass through a "
            "cell on average, and the prover must tell apart every set of live lines"
        )


def splits(
    board: Board,
    fixed: Fixed,
    symmetries: Callable[[], list[Permutation]],
    most_core: int,
    budget: Budget,
) -> Iterator[Split]:
    """Splits that should fit, the quickest first; then Undecided, with the reason.

    `symmetries` gives those that keep all that is claimed, if a core seems worth a look.
    """
    whole = cube_board(board, fixed, budget)
    size = _ELEMENT_BYTES * (2 * whole.cells + len(whole.lines) + _rules_through(whole).total())
    if size > limits.FILE_BYTES:
        raise Undecided(
            f"out of the prover's reach: the certificate would take {show_bytes(size)}, "
            f"and the limit is {show_bytes(limits.FILE_BYTES)}"
        )
    given = orders(board, board.complement(fixed.marked + fixed.unmarked))
    shape = shape_of(whole, budget, given)
    found = [Split((), [], [Cube((), 1)], shape, shape.seconds)]

    def fits(split: Split) -> bool:
        shape = split.costliest
        return shape.plan is None or shape.least_room <= _MEMORY_OVERSTATED_BY * budget.room

    def seconds(split: Split) -> float:
        return split.wall_seconds(budget)

    is_replayed = shape.plan is not None and shape.plan.is_regular  # and a core would end that
    if fits(found[0]) and (shape.seconds < _WORTH_A_CORE or is_replayed):
        yield found.pop()
    # A cell of the core seldom spares more than three quarters of a cube's states.
    if shape.least_room <= budget.room << 2 * most_core:
        most_cubes = limits.FILE_BYTES // max(1, size)
        for split in _with_cores(board, fixed, symmetries(), most_core, most_cubes, budget):
            is_past_best = any(fits(one) and seconds(one) < seconds(split) for one in found)
            found.append(split)
            if is_past_best:
                break
    yield from sorted(filter(fits, found), key=seconds)
    least = min([one.costliest.least_room for one in found], default=0)
    raise Undecided(
        f"out of the prover's reach: it needs about "
        f"{show_bytes(max(least, 2 * budget.room) + RUNTIME_BYTES)} of memory, "
        f"and the limit is {show_bytes(budget.memory)}"
    )


def _with_cores(
    board: Board,
    fixed: Fixed,
    symmetries: list[Permutation],
    most_core: int,
    most_cubes: int,
    budget: Budget,
) -> Iterator[Split]:
    """Ever larger cores. A middling cube stands for all in the estimate."""
    from ..planning.plan import orbit_cubes

    decided = {*fixed.marked, *fixed.unmarked}
    orbits = [one for one in symmetry.cell_orbits(board.cells, symmetries) if one[0] not in decided]
    for cells in possible_cores(by_centrality(board, orbits)):
        core = tuple(sorted(cells))
        masks, copies = orbit_cubes(core, symmetries)
        if len(core) > most_core or len(masks) > most_cubes:
            return
        marks = (
            tuple(c for bit, c in enumerate(core) if mask >> bit & 1) for mask in masks.tolist()
        )
        cubes = sorted(map(Cube, marks, copies.tolist()), key=lambda cube: -len(cube.marked))
        inside = [line for line in board.lines if set(core).issuperset(line)]
        alive = [cube for cube in cubes if not any(map(set(cube.marked).issuperset, inside))]
        if not alive:
            return
        shapes = [
            shape_of(cube_board(board, with_cube(fixed, core, one), budget), budget)
            for one, _ in (alive[0], alive[len(alive) // 2])
        ]
        each = (shapes[0].seconds + 7 * shapes[1].seconds) / 8
        seconds = len(alive) * (each + _SECONDS_PER_CUBE_CELL * board.cells)
        costliest = max(shapes, key=lambda shape: shape.least_room)
        yield Split(core, symmetries, cubes, costliest, seconds)
