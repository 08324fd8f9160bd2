"""The prover's kernels, modulo a prime 2^127 − offset. An element is two words, low then high."""

from typing import Any, NamedTuple

import numba
from llvmlite import ir

from ...runtime.native import Array, inline, instruction, kernel, lowest_bit, prefetch, raw

_PAIR = numba.types.UniTuple(numba.int64, 2)
_I64, _I128, _I192, _I256 = (ir.IntType(bits) for bits in (64, 128, 192, 256))
_LOW = 2**127 - 1
_AHEAD = 16  # edges by which a request for memory runs ahead of its use
BYTE_TABLE = 2 * 256
"""Words in the table of one byte's products."""


class Weighted(NamedTuple):
    """States of `width` words each, and their weights."""

    keys: Array
    width: int
    weights: Array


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


@inline
def _at(elements: Any, index: Any) -> Any:
    return elements[2 * index], elements[2 * index + 1]


@inline
def _add_to(elements: Any, index: Any, value: Any, offset: int) -> None:
    elements[2 * index], elements[2 * index + 1] = _plus(_at(elements, index), value, offset)


@kernel
def spread(
    weights: Array,
    children: Array,
    factors: Array,
    start: int,
    stop: int,
    z: Array,
    offset: int,
    sums: Array,
) -> None:
    """Add each state's weight to its children's: times z if marked, and times any factor."""
    weight, child, out = raw(weights), raw(children), raw(sums)
    for edge in range(2 * start, 2 * stop):
        prefetch(out, 2 * child[min(edge + _AHEAD, 2 * stop - 1)])
        if child[edge] >= 0:
            value = _at(weight, edge >> 1)
            if edge & 1:
                value = _times(value, _at(raw(z), 0), offset)
            if len(factors):
                value = _times(value, _at(raw(factors), edge), offset)
            _add_to(out, child[edge], value, offset)


@kernel
def multiply(one: Array, other: Array, offset: int, products: Array) -> None:
    out = raw(products)
    for i in range(len(products) // 2):
        out[2 * i], out[2 * i + 1] = _times(_at(raw(one), i), _at(raw(other), i), offset)


@kernel
def gather(factors: Array, z: Array, offset: int, sums: Array) -> None:
    factor, out = raw(factors), raw(sums)
    for i in range(len(sums) // 2):
        marked = _times(_at(factor, 2 * i + 1), _at(raw(z), 0), offset)
        out[2 * i], out[2 * i + 1] = _plus(_at(factor, 2 * i), marked, offset)


@kernel
def tabulate(factors: Array, offset: int, table: Array) -> None:
    """table[byte, value] is the product of the factors of that byte's set bits."""
    entry = raw(table)
    for bit in range(len(factors) // 2):
        base, span = 256 * (bit >> 3), 1 << (bit & 7)
        entry[2 * base], entry[2 * base + 1] = 1, 0
        for low in range(base, base + span):
            product = _times(_at(entry, low), _at(raw(factors), bit), offset)
            entry[2 * (low + span)], entry[2 * (low + span) + 1] = product


@kernel
def fold(
    layer: Weighted,
    start: int,
    stop: int,
    table: Array,
    first_byte: int,
    offset: int,
    classes: Array,
    sums: Array,
) -> None:
    """Add to each state's class its weight times the factors of its bits, from `first_byte` on."""
    key, entry = raw(layer.keys), raw(table)
    for i in range(start, stop):
        value = _at(raw(layer.weights), i)
        for byte in range(first_byte, len(table) // BYTE_TABLE):
            bits = key[i * layer.width + (byte >> 3)] >> 8 * (byte & 7) & 255
            value = _times(value, _at(entry, 256 * byte + bits), offset)
        _add_to(raw(sums), raw(classes)[i], value, offset)


@kernel
def round_sums(
    layer: Weighted, through: int, slopes: Array, factors: Array, offset: int, sums: Array
) -> None:
    """For each of `sums`: Σ weight × Π factors of the bits, × Π factors from `through` on.

    After each sum, every factor moves on by its slope.
    """
    key, factor, out, count = raw(layer.keys), raw(factors), raw(sums), len(factors) // 2
    for t in range(len(sums) // 2):
        for i in range(len(layer.weights) // 2):
            value = _at(raw(layer.weights), i)
            for part in range(layer.width):
                rest = key[i * layer.width + part]
                while rest:
                    value = _times(value, _at(factor, 64 * part + lowest_bit(rest)), offset)
                    rest &= rest - 1
            _add_to(out, t, value, offset)
        for bit in range(count):
            if bit >= through:
                out[2 * t], out[2 * t + 1] = _times(_at(out, t), _at(factor, bit), offset)
            _add_to(factor, bit, _at(raw(slopes), bit), offset)
