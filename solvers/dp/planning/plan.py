"""A plan for a compiled sweep: its tree, its core and its cubes, and what it should cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...boards.board import Board, Cells
from ...boards.symmetry import Permutation, orbits
from ...runtime.budget import Budget
from ...runtime.native import Array
from ..compiled.layers import Repeat
from ..compiled.states import Transition
from ..compiled.sweep import repeat_of, transitions_of
from ..estimate import MOST_BITS
from ..questions import Question
from ..trees import Tree
from .survey import survey

MOST_QUOTA_CORE = 62  # a cube is the bits of one word

# What one state costs one thread, in nanoseconds, as measured on grids and sparse graphs.
_FINDING = 18
_ADDING = {Question.TOTAL: 4, Question.TOP: 6, Question.TABLE: 8}
_ADDING_A_WORD = 3.0
_ON_A_TREE = 200
# Counts have about half a bit for each cell, and half the cells are swept on average. A table's
# span is then about a sixth of the cells.
_WORDS_PER_CELL, _SPAN_PER_CELL = 1 / 256, 1 / 6
_STATE_BYTES, _TREE_STATE_BYTES = 100, 400  # at the widest layer, besides the counts

_BATCH_BITS = 21  # a batch aims at this many states in a layer, which stay near the cache
_SURVEY_ERROR = 2  # bits by which a survey may fall short
_FEWEST_BATCHES = 4  # so that threads share the work evenly
_SHRINK = 0.8  # halving a batch of 9×9 loses merges, so its layers shrink by 2^0.8 and not by 2
_ROOMY_BYTES = 4 << 30  # past this, a cube is likely to be swept in several passes
_REGULAR_SHARE = 1 / 3
_ALONE = 1.3  # two threads take so much longer over one batch than over two of half the size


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

    @property
    def is_measured(self) -> bool:
        return self.transitions is not None

    @cached_property
    def layers(self) -> Array:
        layers = np.exp2(np.minimum(self.bits, MOST_BITS))
        layers[: self.core] = 0
        return layers

    @property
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
        finding = np.full(len(self.bits), _FINDING if self.tree.is_path else _ON_A_TREE)
        finding[self.repeat.replayed.start : self.repeat.replayed.stop] = 0
        each = finding + _ADDING[self.question] + _ADDING_A_WORD * self._words
        return float(self.layers @ each) * 1e-9 * len(self.cubes) / self.batch

    @cached_property
    def peak_bytes(self) -> float:
        """Roughly what one batch holds at its fullest: two layers' states and values."""
        plain = _STATE_BYTES if self.tree.is_path else _TREE_STATE_BYTES
        return float((self.layers * (plain + 2 * 8 * self._words)).max())

    @property
    def cost(self) -> float:
        """The seconds, raised where threads would wait or a cube would not fit."""
        waiting = _ALONE if len(self.cubes) < 2 * self.batch else 1
        return self.seconds * waiting * math.sqrt(max(1, self.peak_bytes / _ROOMY_BYTES))

    @property
    def is_regular(self) -> bool:
        """Whether much of the sweep is replayed, as on a grid in the order of its rows."""
        return _REGULAR_SHARE * len(self.bits) <= len(self.repeat.replayed)

    def measured(self, board: Board, beam: int, budget: Budget) -> "Plan":
        """With its estimate lowered where a survey of one batch shows that states merge."""
        transitions = self.transitions or list(transitions_of(board, self.tree, budget))
        repeat = repeat_of(board, self.tree, transitions)
        start = (len(self.cubes) - self.batch) // 2
        cubes = self.cubes[start : start + self.batch]
        bits = survey(
            board, self.tree, transitions, repeat, self.core, cubes, self.bits, beam, budget
        )
        return replace(self, bits=bits, repeat=repeat, transitions=transitions)

    def with_fuller_batches(self) -> "Plan":
        spare = max(0.0, _BATCH_BITS - _SURVEY_ERROR - float(self.bits[self.core :].max()))
        fuller = min(int(self.batch * 2 ** (spare / _SHRINK)), len(self.cubes) // _FEWEST_BATCHES)
        batch = max(self.batch, fuller)
        return replace(self, batch=batch, bits=self.bits + _SHRINK * math.log2(batch / self.batch))


def whole_plan(question: Question, tree: Tree, bits: Sequence[float] | Array) -> Plan:
    """A plan with no core."""
    return Plan(question, tree, 0, np.zeros(1, np.int64), np.ones(1, np.int64), 1, np.array(bits))


def cubed_plan(
    board: Board, whole: Plan, core: int, symmetries: Sequence[Permutation], one_cube: Array
) -> Plan:
    """The plan with its first cells as a core. `one_cube` has the bits if those cells are given."""
    cells = whole.tree.order[:core]
    cubes, copies = orbit_cubes(cells, symmetries)
    together = whole.bits + math.log2(len(cubes)) - core
    bit = {cell: 1 << i for i, cell in enumerate(cells)}
    limits = [(line, len(line) - 1) for line in filter(set(bit).issuperset, board.lines)]
    limits += [(own, most) for own, _, most in board.quotas if most < len(bit.keys() & own)]
    for own, most in limits:  # a cube with too many marks counts nothing
        fits = np.bitwise_count(cubes & sum(bit.get(cell, 0) for cell in own)) <= most
        cubes, copies = cubes[fits], copies[fits]
    halvings = max(math.log2(_FEWEST_BATCHES), (float(together.max()) - _BATCH_BITS) / _SHRINK)
    batch = math.ceil(len(cubes) / 2 ** min(halvings, core))
    bits = np.maximum(together - _SHRINK * math.log2(len(cubes) / batch), one_cube)
    return Plan(whole.question, whole.tree, core, cubes, copies, batch, bits)


def one_mark_plan(path: Plan, cells: Cells, symmetries: Sequence[Permutation]) -> Plan:
    """With these cells as a core, of which exactly one is marked. Each orbit has one cube.

    On a tiling, this places one tile first, and only in ways that are not mirror images.
    """
    order = sorted(path.tree.order, key=set(cells).__contains__, reverse=True)
    places = order[: len(cells)]
    found = orbits([(cell,) for cell in places], symmetries)
    cubes = np.array([1 << places.index(first) for (first,), *_ in found])
    copies = np.array(list(map(len, found)))
    return Plan(path.question, Tree.path(order), len(cells), cubes, copies, 1, path.bits)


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
