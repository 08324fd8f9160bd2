"""Measuring the layers of a sweep without making it, by capture and recapture.

Two random beams of states go through the steps. If one holds a states that the other lacks, the
other b, and they share m, then the layer has about a·b/m more that neither holds. Unlike the
formula of `estimate`, this sees the states that merge or never arise.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...boards.board import Board
from ...runtime.budget import Budget
from ...runtime.native import Array
from ..compiled.arena import Arena
from ..compiled.states import Transition, advance
from ..compiled.sweep import past_core, repeat_of
from .plan import Plan

# A beam holds this many times the root of its layer's size, so the two keep sharing some states.
_BEAM_PER_ROOT = 4
_NARROWEST_BEAM = 700
_MOST_WORDS = 56e6  # in a layer that is measured
_BEAM_STATE_BYTES = 512  # for each word of a state: both beams, their children and their slots
# Common states are met too often, the more so the longer the lines. For each bit seen beyond the
# beam, this many go unseen for each cell of a line but one. It was fitted to grids and graphs.
_UNSEEN, _LONGEST_FITTED = 0.2, 5
_NOISE = 0.2  # bits by which two surveys of the same layers may differ


class _Beams(NamedTuple):
    keys: Array
    holds: Array
    """A row for each beam, which says of each state whether the beam holds it."""


class Survey(NamedTuple):
    plan: Plan
    states: int
    """How many states the survey itself took a step."""


def survey(
    board: Board, guess: Plan, transitions: list[list[Transition]], most: float, budget: Budget
) -> Survey:
    """The plan with the measured layers of its middle batch.

    The survey ends early at a layer that is too large, or if the plan has over `most` states.
    The later layers then follow the formula, scaled to agree with the last measured one.
    """
    tree, core = guess.tree, guess.core
    plan = replace(guess, repeat=repeat_of(board, tree, transitions), transitions=transitions)
    repeat, period = plan.repeat, plan.repeat.period
    random, arena = np.random.default_rng(0), Arena(budget.room)
    middle = (len(guess.cubes) - guess.batch) // 2
    cubes = guess.cubes[middle : middle + guess.batch]
    keys, alive = past_core(transitions[:core], cubes, arena, budget)
    if not len(alive):  # this batch says nothing of the others
        return Survey(plan, 0)
    waiting = {core: _Beams(keys, np.ones((2, len(alive)), bool))}
    bits = guess.bits.copy()
    bits[core] = math.log2(len(alive))
    unseen, states_left, stepped = _unseen(board), most * guess.batch / len(guess.cubes), 0
    period_starts = repeat.replayed[::period] if plan.is_regular else range(0)
    skipped = range(0)
    for place in range(core, len(bits)):
        if not skipped and place in period_starts:
            repeat = replace(repeat, start=place - period)
            if place >= core + 2 * period and _has_settled(bits[:place], period):
                skipped = range(place, period_starts[-1])
        if place in skipped:
            waiting[place + 1], bits[place + 1] = waiting.pop(place), bits[place + 1 - period]
            continue
        states, width, beams = 2 ** bits[place], transitions[place][0].width, waiting.pop(place)
        states_left -= states
        if states * width > _MOST_WORDS or states_left < 0 or not len(beams.keys):
            bits[place:] = guess.bits[place:] * bits[place] / max(1, guess.bits[place])
            break
        beam = max(_NARROWEST_BEAM, _BEAM_PER_ROOT * math.sqrt(states))
        beam = min(beam, budget.room // (_BEAM_STATE_BYTES * width))
        beams = _thinned(beams, beam, random)
        for branch, transition in zip(tree.branches[place], transitions[place], strict=False):
            waiting[branch] = _advanced(beams, transition, arena, budget)
            stepped += beams.holds.shape[1]
            bits[branch] = min(bits[place] + 1, _bits(waiting[branch].holds, beam, unseen))
    return Survey(replace(plan, bits=bits, repeat=repeat), stepped)


def _has_settled(bits: Array, period: int) -> bool:
    """Whether the last period's layers are no larger than those before, so replay can begin."""
    return bool(bits[-period:].mean() <= bits[-2 * period : -period].mean() + _NOISE)


def _unseen(board: Board) -> float:
    length = sum(map(len, board.lines)) / max(1, len(board.lines))
    return _UNSEEN * (min(max(2, length), _LONGEST_FITTED) - 1)


def _thinned(beams: _Beams, most: float, random: np.random.Generator) -> _Beams:
    """Each beam by itself drops states at random, down to about `most`."""
    keys, holds = beams
    held = np.count_nonzero(holds) / 2
    if held <= most:
        return beams
    holds = holds & (random.random(holds.shape) < most / held)
    kept = np.flatnonzero(holds[0] | holds[1])
    return _Beams(keys.reshape(holds.shape[1], -1).take(kept, 0).ravel(), holds.take(kept, 1))


def _advanced(beams: _Beams, transition: Transition, arena: Arena, budget: Budget) -> _Beams:
    keys, children = advance(beams.keys, transition, arena, budget)
    holds = np.zeros((2, len(keys) // transition.new_width + 1), bool)  # the last is for no child
    for new, old in zip(holds, beams.holds, strict=True):
        new[children.reshape(-1, 2).compress(old, 0)] = True
    return _Beams(keys.copy(), holds[:, :-1])


def _bits(holds: Array, beam: float, unseen: float) -> float:
    """The base-2 logarithm of the size of the layer that two beams are drawn from."""
    one, other = holds
    shared = np.count_nonzero(one & other)
    missed = (np.count_nonzero(one) - shared) * (np.count_nonzero(other) - shared) / (shared + 1)
    seen = math.log2(max(1, len(one) + missed))
    return seen + unseen * max(0, seen - math.log2(beam)) if missed else seen
