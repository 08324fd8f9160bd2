"""How the prover shares out its memory, and what a compiled proof should cost."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..compiled.layers import Repeat
    from ..planning.plan import Plan

# Shares of the room. The rest is for the layers that are kept on the way down.
WORKING_SHARE, REPLAY_SHARE = 0.3, 0.25
_PLENTY_BYTES = 192 << 20
_KEPT_BYTES, _WORKING_BYTES, _REPLAYED_BYTES = 24, 70, 16  # for each state
_FEWEST_KEPT = 10  # layers
# Nanoseconds for one state, as measured on grids.
_FINDING, _SPREADING, _ANSWERING, _ON_A_TREE = 45, 5, 12, 3


def least_room(plan: Plan) -> float:
    """The bytes below which the proof cannot be made. The side branches of a tree are all kept."""
    if not plan.tree.is_path:
        return plan.states * _KEPT_BYTES + _widest(plan) * _WORKING_BYTES / WORKING_SHARE
    return _widest(plan) * (_FEWEST_KEPT * _KEPT_BYTES + _WORKING_BYTES)


def peak_bytes(plan: Plan, room: float) -> float:
    kept = min(plan.states * _KEPT_BYTES, plenty(plan))
    replayed = _REPLAYED_BYTES * plan.repeat.period * bool(plan.repeat.replayed)
    wanted = kept + _widest(plan) * (_WORKING_BYTES + replayed)
    return max(least_room(plan), min(room, wanted))


def seconds(plan: Plan, room: float) -> float:
    """Of one thread, with so many bytes."""
    keeps = min(plenty(plan), (1 - WORKING_SHARE) * room) / _KEPT_BYTES
    layers = max(2.0, keeps / _widest(plan) / 3)
    passes = 1 + math.ceil(math.log(max(1, plan.states / keeps), layers))
    replayed = float(plan.layers[plan.repeat.replayed.start : plan.repeat.replayed.stop].sum())
    each_pass = _SPREADING * plan.states + _FINDING * (plan.states - replayed)
    on_a_path = (passes * each_pass + _ANSWERING * plan.states) * 1e-9
    return on_a_path if plan.tree.is_path else _ON_A_TREE * on_a_path


def price(plan: Plan, room: float) -> float:
    """The seconds, raised by the number of cubes that it would take for the proof to fit."""
    return seconds(plan, room) * max(1, least_room(plan) / room)


def _widest(plan: Plan) -> float:
    return float(plan.layers.max())


def plenty(plan: Plan) -> float:
    """More bytes of layers than this are not kept, however much memory there is."""
    return max(_PLENTY_BYTES, plenty_of_layers(plan.repeat) * _KEPT_BYTES * _widest(plan))


def plenty_of_layers(repeat: Repeat) -> int:
    """Of the widest. Layers that are replayed cost little to make again."""
    return 24 if repeat.replayed else 64
