"""Measuring the layers of a sweep without making it, by capture and recapture.

Two random beams of states go through the steps apart. If they hold a and b states and share m, the
layer has about a·b/m. Unlike the formula of `estimate`, this sees merges.
"""

import math
from collections.abc import Sequence

import numpy as np

from ...boards.board import Board
from ...runtime.budget import Budget
from ...runtime.native import Array
from ..compiled.arena import Arena
from ..compiled.layers import Repeat
from ..compiled.states import Transition, advance
from ..compiled.sweep import past_core
from ..estimate import MOST_BITS
from ..trees import Tree

_PATIENCE = 4  # layers in a row in which the beams may share nothing
_BEAM_STATE_BYTES = 512  # for each word of a state: both beams, their children and their slots
# Common states are met too often, the more so the longer the lines. For each bit seen beyond the
# beam, this many go unseen for each cell of a line but one. It was fitted to grids and graphs.
_UNSEEN, _LONGEST_FITTED = 0.2, 5


def survey(
    board: Board,
    tree: Tree,
    transitions: Sequence[list[Transition]],
    repeat: Repeat,
    core: int,
    cubes: Array,
    bits: Array,
    beam: int,
    budget: Budget,
) -> Array:
    """The formula's `bits`, lowered for each layer past the core where states are seen to merge.

    With quotas the formula is no upper bound, so the survey has the last word. It then goes on
    where the beams share nothing, by the rate at which they grow.
    """
    if board.quotas:
        bits = np.full(len(bits), MOST_BITS)
        bits[: core + 1] = math.log2(len(cubes))
    random, arena, lowered = np.random.default_rng(0), Arena(budget.room), bits.copy()
    length = max(2, sum(map(len, board.lines)) / max(1, len(board.lines)))
    unseen = _UNSEEN * (min(length, _LONGEST_FITTED) - 1)
    waiting = {core: ([past_core(transitions[:core], cubes, arena, budget)[0]], 0)}
    for place in range(core, len(bits)):
        if place > max(core + repeat.period, repeat.replayed.start) and repeat.replayed:
            lowered[place] = min(bits[place], lowered[place - repeat.period])
        elif place in waiting:
            beams, lost = waiting.pop(place)
            for branch, transition in zip(tree.branches[place], transitions[place], strict=False):
                most = min(beam, budget.room // (_BEAM_STATE_BYTES * transition.new_width))
                layers = _advanced(beams, transition, most, random, arena, budget)
                seen, have_met = _size(layers, random)
                if len(layers) > 1:
                    seen += unseen * max(seen - math.log2(most), 0)
                if board.quotas and not have_met:
                    kept = sum(min(most, len(keys) // transition.width) for keys in beams)
                    growth = sum(map(len, layers)) / max(1, kept * len(layers) / len(beams))
                    seen = lowered[place] + math.log2(growth or 1)
                if have_met or lost + 1 < _PATIENCE or board.quotas:
                    lowered[branch] = min(bits[branch], seen)
                    waiting[branch] = [one.ravel() for one in layers], 0 if have_met else lost + 1
    return lowered


def _advanced(
    beams: list[Array],
    transition: Transition,
    most: int,
    random: np.random.Generator,
    arena: Arena,
    budget: Budget,
) -> list[Array]:
    """The children of at most so many states of each beam. One that is too wide becomes two."""
    if len(beams) == 1 and len(beams[0]) > most * transition.width:
        beams = [*beams, *beams]
    layers = []
    for keys in beams:
        rows = keys.reshape(-1, transition.width)
        if len(rows) > most:
            rows = rows[random.permutation(len(rows))[:most]]
        after = advance(rows.ravel(), transition, arena, budget)[0]
        layers.append(after.reshape(-1, transition.new_width).copy())
    return layers


def _size(layers: list[Array], random: np.random.Generator) -> tuple[float, bool]:
    """The layer's bits, and whether that is more than a guess."""
    if len(layers) == 1:
        return math.log2(max(1, len(layers[0]))), True
    mixers = random.integers(0, 1 << 63, layers[0].shape[1]) | 1
    one, other = ((layer ^ layer >> 32) @ mixers for layer in layers)
    shared = int(np.count_nonzero(np.diff(np.sort(np.concatenate([one, other]))) == 0))
    return math.log2(max(1, len(one) * len(other)) / max(shared, 0.5)), shared > 0
