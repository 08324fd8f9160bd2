"""A plan for a compiled sweep: its tree, its core and its cubes, and what it should cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...boards.board import Board, Cells
from ...boards.symmetry import Permutation, orbits
from ...runtime.native import Array
from ..compiled.layers import Repeat
from ..compiled.states import Transition
from ..estimate import MOST_BITS
from ..questions import Question
from ..trees import Tree

# What one state costs one thread, in nanoseconds, as measured on grids and sparse graphs.
_FINDING, _ADDING_A_WORD = 22, 1.5
_ON_A_TREE = {Question.TOTAL: 70, Question.TOP: 200, Question.TABLE: 200}
# Counts have about half a bit for each cell, and half the cells are swept on average. A table's
# span is then about a third of the cells.
_WORDS_PER_CELL, _SPAN_PER_CELL = 1 / 256, 1 / 3
_STATE_BYTES, _TREE_STATE_BYTES = 100, 400  # at the widest layer, besides the counts

_BATCH_BITS = 21  # a batch aims at this many states in a layer, which stay near the cache
_SURVEY_ERROR = 2  # bits by which a survey may fall short
_FEWEST_BATCHES = 4  # so that threads share the work evenly
_SHRINK = 0.8  # halving a batch of 9×9 loses merges, so its layers shrink by 2^0.8 and not by 2
_LONG_SECONDS, _TREE_CORE = 60, 4
_REGULAR_SHARE = 0.4


@dataclass(frozen=True)
class Plan:
    """The first `core` cells of the tree are swept as cubes: bit i marks the cell at place i."""

    question: Question
    tree: Tree
    core: int
    cubes: Array
    copies: Array
    """The size of each cube's orbit."""
    batch: int
    """How many cubes to sweep together. Their states merge, which saves work and costs memory."""
    bits: Array
    """For each place, the base-2 logarithm of the estimated states of a batch."""
    repeat: Repeat = field(default_factory=Repeat)
    transitions: list[list[Transition]] | None = field(default=None, repr=False)
    """A measured plan keeps them for the sweep."""

    @cached_property
    def layers(self) -> Array:
        layers = np.exp2(np.minimum(self.bits, MOST_BITS))
        layers[: self.core] = 0
        return layers

    @cached_property
    def states(self) -> float:
        return float(self.layers.sum()) * len(self.cubes) / self.batch

    @cached_property
    def _words(self) -> Array:
        """For each place, the length of a state's value."""
        if self.tree.is_path:
            cells = np.full(len(self.bits), len(self.bits))
        else:
            cells = 2 * np.array(self.tree.reach)
        span = 1 + cells * _SPAN_PER_CELL if self.question is Question.TABLE else 1
        return np.asarray(span * np.maximum(1, cells * _WORDS_PER_CELL))

    @cached_property
    def seconds(self) -> float:
        """Of one thread."""
        to_find = _FINDING if self.tree.is_path else _ON_A_TREE[self.question]
        finding = np.full(len(self.bits), to_find)
        finding[self.repeat.replayed.start : self.repeat.replayed.stop] = 0
        each = finding + _ADDING_A_WORD * self._words
        return float(self.layers @ each) * 1e-9 * len(self.cubes) / self.batch

    @cached_property
    def peak_bytes(self) -> float:
        """Roughly what one batch holds at its fullest: two layers' states and values."""
        plain = _STATE_BYTES if self.tree.is_path else _TREE_STATE_BYTES
        return float((self.layers * (plain + 2 * 8 * self._words)).max())

    @property
    def overfills_a_batch(self) -> bool:
        """Whether a layer has more states than a batch should."""
        return bool(self.bits.max() > _BATCH_BITS)

    @property
    def is_regular(self) -> bool:
        """Whether much of the sweep is replayed, as on a grid in the order of its rows."""
        return _REGULAR_SHARE * len(self.bits) <= len(self.repeat.replayed)


def whole_plan(question: Question, tree: Tree, bits: Sequence[float] | Array) -> Plan:
    """A plan with no core."""
    return Plan(question, tree, 0, np.zeros(1, np.int64), np.ones(1, np.int64), 1, np.array(bits))


def cubed_plan(
    board: Board,
    whole: Plan,
    core: int,
    symmetries: Sequence[Permutation],
    one_cube: Array,
    overstated: float = 0,
) -> Plan:
    """The plan with its first cells as a core. `one_cube` has the bits if those cells are given.

    A survey has found the formula's widest layer to be `overstated` by so many bits.
    """
    cells = whole.tree.order[:core]
    cubes, copies = orbit_cubes(cells, symmetries)
    together = whole.bits + math.log2(len(cubes)) - core
    bit = {cell: 1 << i for i, cell in enumerate(cells)}
    limits = [(line, len(line) - 1) for line in filter(set(bit).issuperset, board.lines)]
    limits += [(own, most) for own, _, most in board.quotas if most < len(bit.keys() & own)]
    for own, most in limits:  # a cube with too many marks counts nothing
        fits = np.bitwise_count(cubes & sum(bit.get(cell, 0) for cell in own)) <= most
        cubes, copies = cubes[fits], copies[fits]
    widest = float(together.max()) - max(0, overstated - _SURVEY_ERROR)
    halvings = max(math.log2(_FEWEST_BATCHES), (widest - _BATCH_BITS) / _SHRINK)
    batch = math.ceil(len(cubes) / 2 ** min(halvings, core))
    bits = np.maximum(together - _SHRINK * math.log2(len(cubes) / batch), one_cube)
    return Plan(whole.question, whole.tree, core, cubes, copies, batch, bits)


def in_parts(board: Board, plan: Plan) -> Plan:
    """A long sweep of a tree gets cubes too, as parts for a checkpoint or a cluster."""
    if plan.tree.is_path or plan.seconds < _LONG_SECONDS:
        return plan
    core = min(_TREE_CORE, plan.tree.stem)
    return cubed_plan(board, plan, core, [], (plan.bits - core).clip(0))


def one_mark_plan(path: Plan, cells: Cells, symmetries: Sequence[Permutation]) -> Plan:
    """With these cells as a core, of which exactly one is marked. Each orbit has one cube.

    On a tiling, this places one tile first, and only in ways that are not mirror images.
    """
    order = sorted(path.tree.order, key=set(cells).__contains__, reverse=True)
    places = order[: len(cells)]
    found = orbits([(cell,) for cell in places], symmetries)
    cubes = np.array([1 << places.index(first) for (first,), *_ in found])
    copies = np.array(list(map(len, found)))
    bits = (path.bits - math.log2(len(cells))).clip(0)
    return Plan(path.question, Tree.path(order), len(cells), cubes, copies, 1, bits)


def orbit_cubes(core: Cells, symmetries: Sequence[Permutation]) -> tuple[Array, Array]:
    """The least cube of each orbit, and the orbit's size."""
    bit = {cell: i for i, cell in enumerate(core)}
    moves = []
    for action in {tuple(bit[g[cell]] for cell in core) for g in symmetries}:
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
