"""Planning a sum-check proof: its cubes, and the tree of each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from ...boards import symmetry
from ...boards.board import Board, Cells, Fixed
from ...boards.symmetry import Permutation
from ...runtime import limits
from ...runtime.budget import RUNTIME_BYTES, Budget, show_bytes
from ...runtime.errors import Undecided
from ..estimate import Estimate, first_estimates
from ..first_orders import orders
from ..pieces import remaining_lines, remaining_quotas, renumbered
from ..plain import plain_diagram
from ..planning.cores import by_centrality, possible_cores
from ..questions import Question
from ..trees import Tree
from . import proof_costs
from .polynomial import Polynomial

if TYPE_CHECKING:
    from ..planning.plan import Plan

_ELEMENT_BYTES = 42  # a field element in JSON
_BEAM, _WIDE_BEAM = 4_000, 40_000
_SURVEY_SHORTFALL = 1.2  # bits by which a survey of raw states falls short, as seen on grids
_DOUBT = 3  # by which memory may be overstated; a split that does not fit soon fails
_ALONE = 1.3  # what further threads gain on a single cube
_TOO_DENSE = ((64, 2**32), (256, 2**24))  # longer lines through a cell, and states by the formula
# Plain Python proves so many states in the time that the kernels take to load. It is also the
# quicker where layers are this small on average, unless cells lie on very many lines.
_PLAIN_STATES, _PLAIN_STATES_PER_CELL, _PLAIN_PAIRS_OF_LINES = 150_000, 50, 2_000_000
_PLAIN_SECONDS, _PLAIN_BYTES = 4e-6, 250  # for each state
# Seconds, by the best estimate so far, from which each further step has been seen to pay.
_WORTH_MEASURING, _WORTH_SEARCHING, _WORTH_A_CORE = 0.3, 10.0, 1.0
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
        return self.seconds / max(self.at_once(budget), min(budget.jobs, _ALONE))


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


def shape_of(
    cube: Board, budget: Budget, given: Sequence[Cells] = (), *, measure: bool = False
) -> Shape:
    """A whole board has `given` orders, which are worth a try. `measure` betters the estimate."""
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
    plan, room = _compiled_plan(cube, first, given, measure, budget), budget.room
    seconds, memory = proof_costs.seconds(plan, room), proof_costs.peak_bytes(plan, room)
    return Shape(plan.tree, seconds, memory, proof_costs.least_room(plan), plan)


def _compiled_plan(
    cube: Board, first: list[Estimate], given: Sequence[Cells], measure: bool, budget: Budget
) -> Plan:
    room = budget.room
    from ..compiled.sweep import transitions_of
    from ..planning.plan import whole_plan
    from ..planning.planner import best_path

    def cost(plan: Plan) -> tuple[bool, float]:
        return proof_costs.least_room(plan) > room, proof_costs.seconds(plan, room)

    def measured(plan: Plan) -> Plan:
        raw = transitions_of(cube, plan.tree, budget, Polynomial(cube, plan.tree).steps(budget))
        plan = replace(plan, transitions=list(raw))
        seen = plan.measured(cube, _BEAM, budget)
        if seen.layers.max() > _BEAM**2 / 4:  # such beams seldom meet, and the formula takes over
            seen = plan.measured(cube, _WIDE_BEAM, budget)
        return replace(seen, bits=seen.bits + _SURVEY_SHORTFALL * (seen.bits > math.log2(_BEAM)))

    plans = sorted((whole_plan(Question.TOTAL, one.tree, one.bits) for one in first), key=cost)
    if given and cost(plans[0])[1] < _WORTH_MEASURING:
        return plans[0]
    # The formula sees neither merges nor repeated rows, which the given orders often have.
    by_rows = next((plan for plan in plans if plan.tree.is_path and plan.tree.order in given), None)
    seen = [measured(by_rows)] if by_rows else []
    if seen and seen[0].is_regular and cost(seen[0]) < (False, _WORTH_SEARCHING):
        return seen[0]
    path = best_path(cube, first, budget)
    best = min(plans[0], whole_plan(Question.TOTAL, Tree.path(path.order), path.bits), key=cost)
    if best is not by_rows:
        seen.append(measured(best) if measure else best)
    return min(seen, key=cost)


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
    shape = shape_of(whole, budget, given, measure=True)
    found = [Split((), [], [Cube((), 1)], shape, shape.seconds)]

    def fits(split: Split) -> bool:
        return split.costliest.plan is None or split.costliest.least_room <= _DOUBT * budget.room

    def seconds(split: Split) -> float:
        return split.wall_seconds(budget)

    if fits(found[0]) and shape.seconds < _WORTH_A_CORE:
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
            shape_of(cube_board(board, with_cube(fixed, core, one), budget), budget, measure=True)
            for one, _ in (alive[0], alive[len(alive) // 2])
        ]
        each = (shapes[0].seconds + 7 * shapes[1].seconds) / 8
        seconds = len(alive) * (each + _SECONDS_PER_CUBE_CELL * board.cells)
        costliest = max(shapes, key=lambda shape: shape.least_room)
        yield Split(core, symmetries, cubes, costliest, seconds)
