"""Planning a sum-check proof: the cubes, the tree of each, and how many layers are kept."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...boards import symmetry
from ...boards.board import Cells, Fixed, Plain
from ...boards.symmetry import Permutation
from ...runtime import limits
from ...runtime.budget import RUNTIME_BYTES, Budget, show_bytes
from ...runtime.errors import Undecided
from .. import plain
from ..estimate import MOST_BITS, Estimate, estimate, first_estimates
from ..first_orders import orders
from ..pieces import remaining_lines, renumbered
from ..planning.cores import by_centrality, possible_cores
from ..questions import Question
from ..trees import Tree

_STATE_BYTES = 28  # a state, its weight, and its share of the hash table
_WORKING_LAYERS = 4  # of the widest, for the children, factors and sums of the step in hand
_ELEMENT_BYTES = 42  # a field element in JSON
_CELLS_PER_PRIME = 131
_WORTH_SPLITTING = 2**23 * _STATE_BYTES
_WORTH_MEASURING = 2**24  # states, by the formula
_MANY_CUBES = 128  # past this, planning each cube costs more than working layers out twice
_BEAM = 8_000
_DENSE, _DENSE_STATES = 64, 2**32  # lines through a cell, and states by the formula
_TREE_SLOWNESS = 3  # a state of a tree that forks is visited so many times as often as a path's
# Plain Python proves so many states in the time that the kernels take to load. It is also the
# quicker where layers are this small on average, unless cells lie on very many lines.
_PLAIN_STATES, _PLAIN_STATES_PER_CELL, _PLAIN_PAIRS_OF_LINES = 60_000, 50, 2_000_000


@dataclass(frozen=True)
class Shape:
    """How one cube is proved."""

    tree: Tree
    is_plain: bool
    layers: list[float]
    """The estimated states at each place."""

    def peak_bytes(self, stride: int) -> float:
        """If one layer in `stride` is kept."""
        widest = max(self.layers, default=0)
        return _STATE_BYTES * (sum(self.layers) / stride + widest * (stride - 1 + _WORKING_LAYERS))

    @property
    def leanest_stride(self) -> int:
        return max(1, round(math.sqrt(sum(self.layers) / max(self.layers, default=1))))


@dataclass(frozen=True)
class Split:
    core: Cells
    symmetries: list[Permutation]
    cubes: list[tuple[Cells, int]]
    """The marked cells and orbit size of each cube, the costliest first."""
    costliest: Shape
    stride: int = 1

    @property
    def peak_bytes(self) -> float:
        return self.costliest.peak_bytes(self.stride)


def cube_board(board: Plain, core: Cells, marked: Cells, budget: Budget) -> Plain:
    fixed = Fixed(marked, tuple(sorted(set(core) - set(marked))))
    lines = remaining_lines(board, fixed, budget)
    if not core and len(lines) == len(board.lines):
        return board  # with its geometry
    return Plain(renumbered(board.complement(core), lines))


def shape_of(cube: Plain, budget: Budget, *, measure: bool = False) -> Shape:
    """No line of the cube may contain another."""
    if not cube.cells or () in cube.lines:
        return Shape(Tree.path(range(cube.cells)), True, [])
    first, primes = _first(cube, budget), 1 + cube.cells // _CELLS_PER_PRIME
    degrees = Counter(cell for line in cube.lines for cell in line).values()
    if primes * sum(degree**2 for degree in degrees) < _PLAIN_PAIRS_OF_LINES:
        most = max(_PLAIN_STATES / primes, _PLAIN_STATES_PER_CELL * cube.cells)
        weights = (0,) * cube.cells
        if diagram := plain.plain_diagram(cube, first[0], weights, most, budget, closed=False):
            return Shape(first[0].tree, True, list(diagram.widths))
    return _compiled_shape(cube, first, measure, budget)


def _first(board: Plain, budget: Budget) -> list[Estimate]:
    return first_estimates(board, orders(board, tuple(range(board.cells))), Question.TOTAL, budget)


def _compiled_shape(cube: Plain, first: list[Estimate], measure: bool, budget: Budget) -> Shape:
    import numpy as np

    from ..compiled.layers import Repeat
    from ..compiled.sweep import transitions_of
    from ..planning.planner import best_path
    from ..planning.survey import survey

    path = best_path(cube, first, budget)
    tree, bits = Tree.path(path.order), np.array(path.bits)
    on_path = estimate(cube, tree, budget).work(Question.TOTAL)
    if _TREE_SLOWNESS * first[0].work(Question.TOTAL) < on_path:
        tree, bits = first[0].tree, np.array(first[0].bits)
    if measure and np.logaddexp2.reduce(bits) > math.log2(_WORTH_MEASURING):
        transitions = list(transitions_of(cube, tree, budget, closed=False))
        one_cube = np.zeros(1, np.int64)
        bits = survey(cube, tree, transitions, Repeat(), 0, one_cube, bits, _BEAM, budget)
    return Shape(tree, False, np.exp2(np.minimum(bits, MOST_BITS)).tolist())


def splits(board: Plain, most_core: int, most_symmetries: int, budget: Budget) -> Iterator[Split]:
    """Splits that should fit, the quickest first; then Undecided, with the reason."""
    elements = 2 * board.cells + sum(map(len, board.lines))
    size = _ELEMENT_BYTES * elements * (1 + board.cells // _CELLS_PER_PRIME)
    if size > limits.FILE_BYTES:
        raise Undecided(
            f"out of the prover's reach: the certificate would take {show_bytes(size)}, "
            f"and the limit is {show_bytes(limits.FILE_BYTES)}"
        )
    _refuse_if_dense(board, budget)
    whole = Split(
        (), [], [((), 1)], shape_of(cube_board(board, (), (), budget), budget, measure=True)
    )
    is_small = whole.peak_bytes <= _WORTH_SPLITTING
    if is_small and (whole.costliest.is_plain or whole.peak_bytes <= budget.room):
        yield whole
    lean = [_leanest(whole)]
    least = lean[0].peak_bytes
    # A cell of the core seldom spares more than three quarters of a cube's states.
    if whole.peak_bytes <= budget.room << 2 * most_core:
        for split in _with_cores(board, most_core, most_symmetries, size, budget):
            if len(split.cubes) > _MANY_CUBES:
                yield from _fitting(lean[::-1], budget)
                lean = []
            yield from _fitting([split], budget)
            lean.append(_leanest(split))
            least = min(least, lean[-1].peak_bytes)
    yield from _fitting(lean if is_small else [whole, *lean], budget)
    least = max(least, 2 * budget.room)
    raise Undecided(
        f"out of the prover's reach: it needs about {show_bytes(least + RUNTIME_BYTES)} of memory, "
        f"and the limit is {show_bytes(budget.memory)}"
    )


def _leanest(split: Split) -> Split:
    return replace(split, stride=split.costliest.leanest_stride)


def _fitting(candidates: list[Split], budget: Budget) -> list[Split]:
    return [split for split in candidates if split.peak_bytes <= budget.room]


def _refuse_if_dense(board: Plain, budget: Budget) -> None:
    """A survey of raw states that hold thousands of lines would itself take long."""
    crowding = sum(map(len, board.lines)) // max(1, board.cells)
    is_dense = crowding > _DENSE and all(board.lines)
    if is_dense and _first(board, budget)[0].work(Question.TOTAL) > _DENSE_STATES:
        raise Undecided(
            f"out of the prover's reach: {crowding} lines pass through a cell on average, and "
            "the prover must tell apart every set of live lines"
        )


def _with_cores(
    board: Plain, most_core: int, most_symmetries: int, cube_bytes: int, budget: Budget
) -> Iterator[Split]:
    """Ever larger cores, while the certificate would fit its limit."""
    from ..planning.plan import orbit_cubes

    symmetries = symmetry.generators(board, budget)[:most_symmetries]
    for cells in possible_cores(
        by_centrality(board, symmetry.cell_orbits(board.cells, symmetries))
    ):
        core = tuple(sorted(cells))
        masks, copies = orbit_cubes(core, symmetries)
        if len(core) > most_core or cube_bytes * len(masks) > limits.FILE_BYTES:
            return
        marks = [
            tuple(c for bit, c in enumerate(core) if mask >> bit & 1) for mask in masks.tolist()
        ]
        cubes = sorted(zip(marks, copies.tolist(), strict=True), key=lambda cube: -len(cube[0]))
        inside = [line for line in board.lines if set(core).issuperset(line)]
        alive = (marked for marked, _ in cubes if not any(map(set(marked).issuperset, inside)))
        costliest = cube_board(board, core, next(alive, ()), budget)
        yield Split(core, symmetries, cubes, shape_of(costliest, budget, measure=True))
