"""The prover's kernels, modulo any odd number below 2^127.

An element is two words, low then high, and stands for itself over 2^128: Montgomery's form.
"""

from typing import Any, NamedTuple

import numba
from llvmlite import ir

from ...runtime.native import Array, inline, instruction, kernel, prefetch, raw, to_words

_PAIR = numba.types.UniTuple(numba.int64, 2)
_I64, _I128, _I192 = (ir.IntType(bits) for bits in (64, 128, 192))
BLOCK = 64
_AHEAD = 16  # edges by which a request for memory runs ahead of its use


class Field:
    """Takes numbers to the kernels' form and back."""

    def __init__(self, prime: int) -> None:
        self._prime, self._back = prime, pow(2, -128, prime)
        self.constants = to_words([prime, -pow(prime, -1, 2**64) % 2**64, 2**128 % prime], 2)
        """The prime, minus its inverse modulo 2^64, and the element 1."""

    def elements(self, numbers: list[int]) -> Array:
        return to_words([(number << 128) % self._prime for number in numbers], 2)

    def number(self, element: int) -> int:
        return element * self._back % self._prime


class Valued(NamedTuple):
    """States of `width` words each, and their values."""

    keys: Array
    width: int
    values: Array


class Tables(NamedTuple):
    """Products by look-up. A *chunk* is some bits in one word, with an entry for each value."""

    chunks: Array
    """For each: its first bit, its number of bits, and its first entry."""
    factors: Array
    """For each bit, the element if it is clear, and if it is set."""
    entries: Array
    block: Array
    """Room for BLOCK elements, for one thread."""


def _joined(builder: Any, pair: Any) -> Any:
    low, high = (builder.zext(builder.extract_value(pair, i), _I128) for i in (0, 1))
    return builder.or_(low, builder.shl(high, _I128(64)))


def _reduced_pair(context: Any, builder: Any, value: Any, prime: Any) -> Any:
    """A value below 2p, brought into [0, p). A branch here would be mispredicted half the time."""
    less = builder.sub(value, prime)
    value = builder.add(less, builder.and_(prime, builder.ashr(less, _I128(127))))
    halves = [builder.trunc(value, _I64), builder.trunc(builder.lshr(value, _I128(64)), _I64)]
    return context.make_tuple(builder, _PAIR, halves)


@instruction
def _plus(typing: Any, a: Any, b: Any, prime: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        a, b, prime = (_joined(builder, pair) for pair in args)
        return _reduced_pair(context, builder, builder.add(a, b), prime)

    return _PAIR(_PAIR, _PAIR, _PAIR), emit


@instruction
def _loosely_times(typing: Any, a: Any, b: Any, prime: Any, inverse: Any) -> Any:
    """Here `a` and the result need only be below 2p.

    For each word of `b`, a multiple of the prime clears the lowest word, which is then dropped.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        a, prime = (builder.zext(_joined(builder, args[i]), _I192) for i in (0, 2))
        total = _I192(0)
        for word in (0, 1):
            digit = builder.zext(builder.extract_value(args[1], word), _I192)
            part = builder.mul(a, digit)
            low = builder.add(builder.trunc(part, _I64), builder.trunc(total, _I64))
            clearing = builder.mul(prime, builder.zext(builder.mul(low, args[3]), _I192))
            # The three may not fit in three words together, but these two sums do.
            cleared = builder.add(clearing, total)
            carry = builder.icmp_unsigned("!=", builder.trunc(part, _I64), _I64(0))
            high = builder.add(*(builder.lshr(one, _I192(64)) for one in (part, cleared)))
            total = builder.add(high, builder.zext(carry, _I192))
        halves = [builder.trunc(builder.lshr(total, _I192(shift)), _I64) for shift in (0, 64)]
        return context.make_tuple(builder, _PAIR, halves)

    return _PAIR(_PAIR, _PAIR, _PAIR, numba.int64), emit


@inline
def _reduced(value: Any, prime: Any) -> Any:
    return _plus(value, (0, 0), prime)


@inline
def _times(a: Any, b: Any, prime: Any, inverse: Any) -> Any:
    return _reduced(_loosely_times(a, b, prime, inverse), prime)


@inline
def _at(elements: Any, index: Any) -> Any:
    return elements[2 * index], elements[2 * index + 1]


@inline
def _put(elements: Any, index: Any, value: Any) -> None:
    elements[2 * index], elements[2 * index + 1] = value


@inline
def _constants(field: Array) -> Any:
    return _at(raw(field), 0), raw(field)[2], _at(raw(field), 2)


@kernel
def spread(
    values: Array,
    children: Array,
    cell: Array,
    edges: Array,
    start: int,
    stop: int,
    field: Array,
    sums: Array,
) -> None:
    """Add each state's value to its children's, times the cell's factor and any of the edge.

    Child c's sum is element c + 1, so that edges with no child need no branch.
    """
    value, child, out = raw(values), raw(children), raw(sums)
    prime, inverse, one = _constants(field)
    if_unmarked, if_marked = _at(raw(cell), 0), _at(raw(cell), 1)
    for state in range(start, stop):
        soon = 2 * min(state + _AHEAD, stop - 1)
        prefetch(out, 2 * child[soon] + 2)
        prefetch(out, 2 * child[soon + 1] + 2)
        unmarked = marked = _at(value, state)
        if if_unmarked != one:
            unmarked = _times(unmarked, if_unmarked, prime, inverse)
        if if_marked != one:
            marked = _times(marked, if_marked, prime, inverse)
        if len(edges):
            unmarked = _times(unmarked, _at(raw(edges), 2 * state), prime, inverse)
            marked = _times(marked, _at(raw(edges), 2 * state + 1), prime, inverse)
        to = child[2 * state] + 1
        _put(out, to, _plus(_at(out, to), unmarked, prime))
        to = child[2 * state + 1] + 1
        _put(out, to, _plus(_at(out, to), marked, prime))


@kernel
def multiply(one: Array, other: Array, field: Array, products: Array) -> None:
    prime, inverse, _ = _constants(field)
    for i in range(len(products) // 2):
        _put(raw(products), i, _times(_at(raw(one), i), _at(raw(other), i), prime, inverse))


@inline
def _tabulate(tables: Tables, field: Array) -> None:
    """Work out the entries from the factors."""
    chunk, factor, entry = raw(tables.chunks), raw(tables.factors), raw(tables.entries)
    prime, inverse, one = _constants(field)
    for at in range(0, len(tables.chunks), 3):
        first, base = chunk[at], chunk[at + 2]
        _put(entry, base, one)
        for low in range(chunk[at + 1]):
            if_clear, if_set = _at(factor, 2 * (first + low)), _at(factor, 2 * (first + low) + 1)
            for i in range(base, base + (1 << low)):
                _put(entry, i + (1 << low), _times(_at(entry, i), if_set, prime, inverse))
                if if_clear != one:
                    _put(entry, i, _times(_at(entry, i), if_clear, prime, inverse))


@inline
def _sum_by_class(
    layer: Valued, start: int, stop: int, tables: Tables, field: Array, classes: Array, sums: Array
) -> None:
    """Add to each state's class its value times the factors of its bits. The default class is 0."""
    key, chunk, entry, out = raw(layer.keys), raw(tables.chunks), raw(tables.entries), raw(sums)
    prime, inverse, _ = _constants(field)
    block = raw(tables.block)
    for first in range(start, stop, BLOCK):  # the products of different states can overlap in time
        size = min(BLOCK, stop - first)
        for i in range(size):
            _put(block, i, _at(raw(layer.values), first + i))
        for at in range(0, len(tables.chunks), 3):
            word, shift = first * layer.width + (chunk[at] >> 6), chunk[at] & 63
            mask, base = (1 << chunk[at + 1]) - 1, chunk[at + 2]
            for i in range(size):
                factor = _at(entry, base + (key[word + i * layer.width] >> shift & mask))
                _put(block, i, _loosely_times(_at(block, i), factor, prime, inverse))
        for i in range(size):
            to = raw(classes)[first + i] if len(classes) else 0
            _put(out, to, _plus(_at(out, to), _reduced(_at(block, i), prime), prime))


@kernel
def tabulate(tables: Tables, field: Array) -> None:
    _tabulate(tables, field)


@kernel
def sum_by_class(
    layer: Valued, start: int, stop: int, tables: Tables, field: Array, classes: Array, sums: Array
) -> None:
    _sum_by_class(layer, start, stop, tables, field, classes, sums)


@kernel
def round_sums(
    layer: Valued, tables: Tables, slopes: Array, field: Array, no_classes: Array, sums: Array
) -> None:
    """Sum the layer into each of `sums`. After each, every factor moves on by its slope."""
    factor, prime = raw(tables.factors), _constants(field)[0]
    for t in range(len(sums) // 2):
        _tabulate(tables, field)
        _sum_by_class(layer, 0, len(layer.values) // 2, tables, field, no_classes, sums[2 * t :])
        for i in range(len(slopes) // 2):
            _put(factor, i, _plus(_at(factor, i), _at(raw(slopes), i), prime))
