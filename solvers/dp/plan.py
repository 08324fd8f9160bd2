"""Choosing the order, the core and the cubes of a sweep.

A plan depends on the board alone, never on time, memory or threads, so that a checkpoint can be
resumed under other limits.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..boards import symmetry
from ..boards.board import Board, Cells
from ..boards.symmetry import Permutation
from ..runtime.budget import Budget
from ..runtime.native import Array
from .orders import Orders, Scored, depth_first
from .steps import build_steps
from .survey import survey

MOST_CORE = 21
MOST_BITS = 200.0  # estimates stop here, to stay within a float
_BATCH_BITS = 21  # a batch aims at this many states in a layer, by the formula
_CUBE_BITS = 23  # above this, one cube takes gigabytes, or must be swept in several passes
_TINY_BITS, _SMALL_BITS, _LARGE_BITS = 16, 20, 26  # where each costlier search starts to pay
_BEAM = 3000
_SHRINK = 0.8  # halving a batch loses merges, so its layers shrink by 2^0.8 and not by 2


@dataclass(frozen=True)
class Plan:
    """The first `core` cells of the order are swept as cubes: bit i marks the cell at place i."""

    order: Cells
    core: int
    cubes: Array
    weights: Array
    """The size of each cube's orbit."""
    batch: int
    """How many cubes to sweep together. Their states merge, which saves work and costs memory."""
    bits: Array
    """The base-2 logarithm of the estimated states in each layer of a batch."""

    @property
    def states(self) -> float:
        layers = np.exp2(np.minimum(self.bits[self.core :], MOST_BITS))
        return float(layers.sum()) * len(self.cubes) / self.batch

    @property
    def cost(self) -> float:
        """In bits: the states, raised where threads would idle or a cube would not fit."""
        serial = 0.5 * (len(self.cubes) < 2 * self.batch)
        passes = max(0.0, float(self.bits.max()) - _CUBE_BITS) / 2
        return math.log2(self.states + 1) + serial + passes

    def to_lists(self) -> dict[str, Any]:
        return {key: np.asarray(value).tolist() for key, value in vars(self).items()}

    @classmethod
    def from_lists(cls, lists: Mapping[str, Any]) -> "Plan":
        cubes, weights, bits = (np.array(lists[key]) for key in ("cubes", "weights", "bits"))
        return cls(tuple(lists["order"]), lists["core"], cubes, weights, lists["batch"], bits)

    def middle_batch(self) -> Array:
        start = (len(self.cubes) - self.batch) // 2
        return self.cubes[start : start + self.batch]


def make_plan(board: Board, hints: Sequence[Cells], budget: Budget, *, cores: bool = True) -> Plan:
    """The cheapest plan found for a connected board. `hints` are orders worth a try."""
    orders = Orders(board)
    plain = [_plan(board, orders.score(order)) for order in dict.fromkeys(hints)]
    best = min(plain, key=lambda plan: plan.cost)
    if best.cost < _TINY_BITS:
        return best
    group = symmetry.generators(board) if cores and best.cost > _SMALL_BITS else []
    orbits = by_centrality(board, symmetry.cell_orbits(board.cells, group))
    plain.append(_plan(board, orders.search((), [orbit[0] for orbit in orbits[::-1]], budget)))
    best = min(plain, key=lambda plan: plan.cost)
    if (
        best.cost > _SMALL_BITS
        and (deep := _plan(board, orders.score(depth_first(board)))).cost < best.cost
    ):
        plain.append(best := deep)
    cored = []
    for core in possible_cores(orbits) if cores else ():
        if best.cost > (_SMALL_BITS if group else _LARGE_BITS) and len(core) + 9 < best.cost < 64:
            cored.append(_with_core(board, orders, core, group, orbits, budget))
    candidates = plain + sorted(cored, key=lambda plan: plan.cost)[:1]
    best = min(candidates, key=lambda plan: plan.cost)
    if best.cost < _LARGE_BITS:
        return best
    surveyed = (_with_fuller_batches(measured(board, plan, _BEAM, budget)) for plan in candidates)
    return min(surveyed, key=lambda plan: plan.cost)


def measured(board: Board, plan: Plan, beam: int, budget: Budget) -> Plan:
    """The plan, with its estimate lowered where a survey of one batch shows that states merge."""
    steps = build_steps(board, plan.order, budget)
    return replace(
        plan, bits=survey(steps, plan.core, plan.middle_batch(), plan.bits, beam, budget)
    )


def _with_fuller_batches(plan: Plan) -> Plan:
    spare = max(0.0, _BATCH_BITS - 1 - float(plan.bits[plan.core :].max()))
    batch = max(plan.batch, min(int(plan.batch * 2 ** (spare / _SHRINK)), len(plan.cubes) // 4))
    return replace(plan, batch=batch, bits=plan.bits + _SHRINK * math.log2(batch / plan.batch))


def by_centrality(board: Board, orbits: Sequence[Cells]) -> list[Cells]:
    """Orbits of cells, the most central first: by the walks of a few steps that reach them."""
    reach = [1] * board.cells
    for _ in range(3):
        sums, reach = [sum(reach[cell] for cell in line) for line in board.lines], [0] * board.cells
        for line, total in zip(board.lines, sums, strict=True):
            for cell in line:
                reach[cell] += total
    return sorted(orbits, key=lambda orbit: -reach[orbit[0]])


def possible_cores(orbits: Sequence[Cells]) -> Iterator[Cells]:
    """Ever larger unions of the first orbits, each of which the group maps to itself."""
    core: Cells = ()
    last = 0
    for orbit in orbits[:-1]:
        core += orbit
        if last + 3 <= len(core) <= MOST_CORE:
            last = len(core)
            yield core


def orbit_cubes(core: Cells, group: Sequence[Permutation]) -> tuple[Array, Array]:
    """The least cube of each orbit, and the orbit's size."""
    bit = {cell: i for i, cell in enumerate(core)}
    moves = []
    for action in {tuple(bit[g[cell]] for cell in core) for g in group}:
        moved = np.zeros(1, np.int32)
        for target in action:
            moved = np.concatenate([moved, moved | 1 << target])
        moves.append(moved)
    least, settled = np.arange(1 << len(core), dtype=np.int32), False
    while not settled:
        before = least
        for moved in moves:
            least = np.minimum(least, least[moved])
        least = least[least]
        settled = bool((least == before).all())
    sizes = np.bincount(least)
    cubes = np.flatnonzero(sizes)
    return cubes, sizes[cubes]


def _with_core(
    board: Board,
    orders: Orders,
    core: Cells,
    group: Sequence[Permutation],
    orbits: Sequence[Cells],
    budget: Budget,
) -> Plan:
    firsts = [orbit[0] for orbit in orbits if orbit[0] not in core]
    rest = orders.search(core, firsts, budget).order[len(core) :]
    # Neighbouring cubes should differ in the cells that are forgotten first, and so merge soonest.
    place = {cell: i for i, cell in enumerate(rest)}
    lasts: dict[int, list[int]] = {cell: [] for cell in core}
    for line in board.lines:
        for cell in lasts.keys() & line:
            lasts[cell].append(max(place.get(other, 0) for other in line))
    core = tuple(sorted(core, key=lambda cell: sorted(lasts[cell], reverse=True)))
    return _plan(board, orders.score(core + rest, len(core)), len(core), group)


def _plan(board: Board, scored: Scored, core: int = 0, group: Sequence[Permutation] = ()) -> Plan:
    cubes, weights = orbit_cubes(scored.order[:core], group)
    together = scored.bits + math.log2(len(cubes)) - core
    bit = {cell: 1 << i for i, cell in enumerate(scored.order[:core])}
    for line in filter(set(bit).issuperset, board.lines):  # a cube that holds a line counts nothing
        mask = sum(bit[cell] for cell in line)
        cubes, weights = cubes[cubes & mask != mask], weights[cubes & mask != mask]
    splits = max(2.0, (float(together.max()) - _BATCH_BITS) / _SHRINK)
    batch = math.ceil(len(cubes) / 2 ** min(splits, core))
    bits = together - _SHRINK * math.log2(len(cubes) / batch)
    one_cube = scored.bits - scored.core_bits
    return Plan(scored.order, core, cubes, weights, batch, np.maximum(bits, one_cube))
