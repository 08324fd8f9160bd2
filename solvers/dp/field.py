"""The prover's kernels, modulo a prime 2^127 − offset. An element is two words, low then high."""

from typing import Any

import numba
from llvmlite import ir

from ..runtime.native import Array, instruction, kernel, prefetch, raw

_PAIR = numba.types.UniTuple(numba.int64, 2)
_I64, _I128, _I192, _I256 = (ir.IntType(bits) for bits in (64, 128, 192, 256))
_LOW = 2**127 - 1


def _joined(builder: Any, pair: Any) -> Any:
    low, high = (builder.zext(builder.extract_value(pair, i), _I128) for i in (0, 1))
    return builder.or_(low, builder.shl(high, _I128(64)))


def _reduced_pair(context: Any, builder: Any, value: Any, offset: Any) -> Any:
    """A value below 2p, brought into [0, p)."""
    prime = builder.sub(_I128(2**127), builder.zext(offset, _I128))
    value = builder.select(
        builder.icmp_unsigned("<", value, prime), value, builder.sub(value, prime)
    )
    halves = [builder.trunc(value, _I64), builder.trunc(builder.lshr(value, _I128(64)), _I64)]
    return context.make_tuple(builder, _PAIR, halves)


@instruction
def _plus(typing: Any, a: Any, b: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = builder.add(_joined(builder, args[0]), _joined(builder, args[1]))
        return _reduced_pair(context, builder, total, args[2])

    return _PAIR(_PAIR, _PAIR, numba.int64), emit


@instruction
def _times(typing: Any, a: Any, b: Any, offset: Any) -> Any:
    """As 2^127 ≡ offset, the bits above the 127th fold down twice."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = builder.mul(*(builder.zext(_joined(builder, args[i]), _I256) for i in (0, 1)))
        for narrow in (_I192, _I128):
            high = builder.trunc(builder.lshr(value, value.type(127)), narrow)
            low = builder.and_(builder.trunc(value, narrow), narrow(_LOW))
            value = builder.add(low, builder.mul(high, builder.zext(args[2], narrow)))
        return _reduced_pair(context, builder, value, args[2])

    return _PAIR(_PAIR, _PAIR, numba.int64), emit


@kernel
def spread(
    weights: Array, children: Array, start: int, stop: int, z: Array, offset: int, sums: Array
) -> None:
    """Add each state's weight to its unmarked child's, and z times it to its marked child's."""
    weight, child, out = raw(weights), raw(children), raw(sums)
    for i in range(2 * start, 2 * stop):
        prefetch(out, 2 * child[min(i + 16, 2 * stop - 1)])
        at = 2 * child[i]
        if at >= 0:
            value = weight[i & -2], weight[i | 1]
            if i & 1:
                value = _times(value, (raw(z)[0], raw(z)[1]), offset)
            out[at], out[at + 1] = _plus((out[at], out[at + 1]), value, offset)


@kernel
def tabulate(factors: Array, offset: int, table: Array) -> None:
    """table[byte, value] is the product of the factors of that byte's set bits."""
    factor, entry = raw(factors), raw(table)
    for bit in range(len(factors) // 2):
        base, span = 512 * (bit >> 3), 2 << (bit & 7)
        entry[base], entry[base + 1] = 1, 0
        for at in range(base, base + span, 2):
            entry[at + span], entry[at + span + 1] = _times(
                (entry[at], entry[at + 1]), (factor[2 * bit], factor[2 * bit + 1]), offset
            )


@kernel
def fold(
    keys: Array, width: int, weights: Array, start: int, stop: int, table: Array, first_byte: int,
    offset: int, groups: Array, sums: Array,
) -> None:  # fmt: skip
    """Add to each state's group its weight times the factors of its bits, from `first_byte` on."""
    key, weight, entry, group, out = raw(keys), raw(weights), raw(table), raw(groups), raw(sums)
    for i in range(start, stop):
        value = weight[2 * i], weight[2 * i + 1]
        for byte in range(first_byte, len(table) >> 9):
            at = 512 * byte + 2 * (key[i * width + (byte >> 3)] >> 8 * (byte & 7) & 255)
            value = _times(value, (entry[at], entry[at + 1]), offset)
        at = 2 * group[i]
        out[at], out[at + 1] = _plus((out[at], out[at + 1]), value, offset)
