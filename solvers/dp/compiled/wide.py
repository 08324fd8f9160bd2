"""Additions of wide counts. A count is some 64-bit words, its *limbs*, least significant first."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir

from ...runtime.native import inline, instruction

LANES = 8
"""`add_lanes` touches this many words, so its arrays need as many to spare at both ends."""

_UNROLLED = 12  # limbs up to which an addition is one chain of add-with-carry instructions
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_INT, _BOOL = numba.int64, numba.boolean


@instruction
def add_lanes(
    typing: Any, target: Any, at: Any, source: Any, start: Any, low: Any, high: Any, keep: Any
) -> Any:
    """One vector addition: target[at + i] += source[start + i] for the i < LANES in [low, high).

    Without `keep`, all the lanes of the target are cleared first.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        target, at, source, start, low, high, keep = args
        vector = ir.VectorType(_I64, LANES)
        zero, narrow = vector(None), ir.VectorType(_I32, LANES)

        def spread(number: Any) -> Any:
            first = builder.insert_element(narrow(None), builder.trunc(number, _I32), _I32(0))
            return builder.shuffle_vector(first, narrow(None), narrow(None))

        into = builder.bitcast(builder.gep(target, [at]), vector.as_pointer())
        origin = builder.bitcast(builder.gep(source, [start]), vector.as_pointer())
        # Lanes below `low` wrap round to large numbers, so one comparison tests both ends.
        past_low = builder.sub(narrow([_I32(lane) for lane in range(LANES)]), spread(low))
        wanted = builder.icmp_unsigned("<", past_low, spread(builder.sub(high, low)))
        addend = builder.select(wanted, builder.load(origin, align=8), zero)
        kept = builder.select(keep, builder.load(into, align=8), zero)
        builder.store(builder.add(kept, addend), into, align=8)
        return context.get_dummy_value()

    return numba.void(target, _INT, source, _INT, _INT, _INT, _BOOL), emit


@instruction
def _add_unrolled(
    typing: Any, target: Any, at: Any, source: Any, start: Any, limbs: Any, keep: Any, take: Any
) -> Any:
    """A jump to the addition of integers of just that many limbs."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        target, at, source, start, limbs, keep, take = args
        done = builder.append_basic_block()
        jump = builder.switch(limbs, done)
        for count in range(1, _UNROLLED + 1):
            block, number = builder.append_basic_block(), ir.IntType(64 * count)
            jump.add_case(_I64(count), block)
            builder.position_at_end(block)
            into = builder.bitcast(builder.gep(target, [at]), number.as_pointer())
            origin = builder.bitcast(builder.gep(source, [start]), number.as_pointer())
            kept = builder.select(keep, builder.load(into, align=8), number(0))
            taken = builder.select(take, builder.load(origin, align=8), number(0))
            builder.store(builder.add(kept, taken), into, align=8)
            builder.branch(done)
        builder.position_at_end(done)
        return context.get_dummy_value()

    return numba.void(target, _INT, source, _INT, _INT, _BOOL, _BOOL), emit


@inline
def add_count(
    target: Any, at: int, source: Any, start: int, limbs: int, keep: bool, take: bool
) -> None:
    """Make the target's count the sum of itself, if `keep`, and the source's, if `take`."""
    if limbs <= _UNROLLED:
        _add_unrolled(target, at, source, start, limbs, keep, take)
        return
    carry = np.uint64(0)
    for limb in range(limbs):
        addend = np.uint64(source[start + limb] if take else 0)
        partial = np.uint64(target[at + limb] if keep else 0) + addend
        total = partial + carry
        carry = np.uint64((partial < addend) | (total < partial))
        target[at + limb] = total
