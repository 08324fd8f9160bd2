"""From one layer of states to the next: table look-ups, then hashing in prefetched blocks."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..runtime.budget import Budget
from ..runtime.native import Array, inline, kernel, lowest_bit, prefetch, raw
from .steps import Step, words

UNMARKED, MARKED, EITHER = 1, 2, 3
"""The branches that a step may take, as bits."""

_BLOCK = 128
_MOST_STATES = 1 << 29  # a layer's children must be numbered in 31 bits


class Full(Exception):
    """The arrays of a sweep outgrew their share of memory."""


class Arena:
    """Named arrays that are reused from layer to layer, within a limit of bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._arrays: dict[str, Array] = {}

    @property
    def spare(self) -> int:
        return self.limit - sum(array.nbytes for array in self._arrays.values())

    def take(self, name: str, size: int, dtype: type[np.integer[Any]] = np.int64) -> Array:
        """An array of `size` items with any contents. It replaces the last one of that name."""
        if name not in self._arrays or len(self._arrays[name]) < size:
            self._arrays.pop(name, None)
            fits = self.spare // np.dtype(dtype).itemsize
            if size > fits:
                raise Full
            # Touching fresh pages is slow, so grow seldom; pages never touched cost nothing.
            self._arrays[name] = np.empty(size + min(3 * size, (fits - size) // 8), dtype)
        return self._arrays[name][:size]

    def clear(self) -> None:
        self._arrays.clear()


def chunks(count: int, cost: int, budget: Budget) -> Iterator[tuple[int, int]]:
    """Ranges of states so short that a time limit or Ctrl-C is noticed promptly."""
    length = max(_BLOCK, (1 << 21) // cost)
    for start in range(0, count, length):
        budget.check()
        yield start, min(count, start + length)


def advance(
    keys: Array, step: Step, branches: int, arena: Arena, name: str, budget: Budget
) -> tuple[Array, Array]:
    """The next layer's distinct states, in the array `name`, and each old state's two children.

    children[2i] and children[2i + 1] follow state i with the cell unmarked and marked; −1 is none.
    """
    count = len(keys) // step.width
    slots = _empty_slots(2 * count, arena)
    new_keys = arena.take(name, (2 * count + 1) * step.new_width)
    children = arena.take("children", 2 * count, np.int32)
    scratch = arena.take("scratch", 2 * _BLOCK * (step.new_width + 1))
    # A table pays for itself only over many states, and only while it stays in the cache.
    tabled = count > 64 and step.width * step.new_width <= 144
    table = arena.take("table", 2048 * step.width * step.new_width if tabled else 0)
    if tabled:
        _tabulate(step.images, step.width, step.new_width, table)
    allowed = branches if step.markable else branches & UNMARKED
    found = 0
    for start, stop in chunks(count, step.width * step.new_width, budget):
        found = _advance(
            keys, start, stop, step.images, table, step.born, step.masks, step.through, allowed,
            scratch, slots, new_keys, found, children,
        )  # fmt: skip
    return new_keys[: found * step.new_width], children


def project(
    keys: Array, width: int, bits: int, arena: Arena, budget: Budget
) -> tuple[Array, Array]:
    """The distinct values of the states' lowest `bits` bits, and which one each state has."""
    count = len(keys) // width
    most = min(count, 1 << bits)
    slots = _empty_slots(most, arena)
    values = arena.take("projected", (most + 1) * words(bits))
    groups = arena.take("children", count, np.int32)
    found = 0
    for start, stop in chunks(count, width, budget):
        found = _project(keys, start, stop, width, bits, slots, values, found, groups)
    return values[: found * words(bits)], groups


def _empty_slots(most: int, arena: Arena) -> Array:
    if most > 2 * _MOST_STATES:
        raise Full
    slots = arena.take("slots", 1 << (most + most // 4 + 1).bit_length(), np.uint32)
    slots.fill(0)
    return slots


@kernel
def _tabulate(images: Array, width: int, new_width: int, table: Array) -> None:
    """table[word, byte, value] is that word of the union of the images of the byte's set bits."""
    image, entry, bits = raw(images), raw(table), len(images) // new_width
    for word in range(new_width):
        for byte in range(8 * width):
            base = (word * 8 * width + byte) * 256
            entry[base] = 0
            for low in range(min(8, bits - 8 * byte)):
                union = image[(8 * byte + low) * new_width + word]
                for value in range(1 << low):
                    entry[base + (1 << low) + value] = entry[base + value] | union


@inline
def _hash(key: Any, at: int, width: int) -> Any:
    mixed = np.uint64(0)
    for word in range(width):
        mixed = (mixed ^ np.uint64(key[at + word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return np.int64((mixed * np.uint64(0xD6E8FEB86659FD93)) >> np.uint64(32))


@inline
def _intern(slot: Any, mask: int, hashed: int, known: Any, found: int, width: int) -> Any:
    """The number of the state that stands at known[found]; `found` itself if it is new.

    A slot holds a state's number plus one, and in its spare high bits part of the hash.
    """
    tag, at = hashed & ~mask, hashed & mask
    while slot[at]:
        held = np.int64(slot[at])
        if held & ~mask == tag:
            number, difference = (held & mask) - 1, 0
            for word in range(width):
                difference |= known[number * width + word] ^ known[found * width + word]
            if not difference:
                return number
        at = (at + 1) & mask
    slot[at] = tag | (found + 1)
    return found


@inline
def _look_up(
    key: Any, at: int, width: int, entry: Any, mask: Any, through: int, born: Any, out: Any,
    to: int, new_width: int,
) -> None:  # fmt: skip
    """Write a state's unmarked and marked children, with one look-up for each byte."""
    for word in range(new_width):
        base, union = word * width * 2048, 0
        for part in range(width):
            rest = key[at + part] & ~mask[part]
            for byte in range(8):
                union |= entry[base + part * 2048 + byte * 256 + (rest >> 8 * byte & 255)]
        out[to + word] = union
        for byte in range((through + 7) >> 3):
            union |= entry[base + byte * 256 + (key[at + (byte >> 3)] >> 8 * (byte & 7) & 255)]
        out[to + new_width + word] = union | born[word]


@inline
def _bit_by_bit(
    key: Any, at: int, width: int, image: Any, through: int, born: Any, out: Any, to: int,
    new_width: int,
) -> None:  # fmt: skip
    """The same without a table."""
    for word in range(new_width):
        out[to + word] = 0
        out[to + new_width + word] = born[word]
    for part in range(width):
        rest = key[at + part]
        while rest:
            bit = 64 * part + lowest_bit(rest)
            rest &= rest - 1
            child = to + new_width * (bit < through)
            for word in range(new_width):
                out[child + word] |= image[bit * new_width + word]
    for word in range(new_width):
        out[to + new_width + word] |= out[to + word]


@kernel
def _advance(
    keys: Array, start: int, stop: int, images: Array, table: Array, born_bits: Array,
    masks: Array, through: int, branches: int, scratch: Array, slots: Array, new_keys: Array,
    found: int, children: Array,
) -> int:  # fmt: skip
    key, mask, born, out = raw(keys), raw(masks), raw(born_bits), raw(scratch)
    slot, known, child = raw(slots), raw(new_keys), raw(children)
    width, new_width, last = len(masks) // 2, len(born_bits), len(slots) - 1
    hashes = 2 * _BLOCK * new_width
    for first in range(start, stop, _BLOCK):
        size = min(_BLOCK, stop - first)
        for i in range(size):
            at, to = (first + i) * width, 2 * i * new_width
            if not len(table):
                _bit_by_bit(key, at, width, raw(images), through, born, out, to, new_width)
            elif width == new_width == 1:
                _look_up(key, at, width, raw(table), mask, through, born, out, to, new_width)
            else:
                _look_up(key, at, width, raw(table), mask, through, born, out, to, new_width)
            completes = 0
            for part in range(width):
                completes |= key[at + part] & mask[width + part]
            unmarked, marked = _hash(out, to, new_width), _hash(out, to + new_width, new_width)
            prefetch(slot, unmarked & last)
            prefetch(slot, marked & last)
            out[hashes + 2 * i] = unmarked if branches & UNMARKED else -1
            out[hashes + 2 * i + 1] = marked if (branches >= MARKED) & (completes == 0) else -1
        for i in range(2 * size):
            number = -1
            if out[hashes + i] >= 0:
                if new_width == 1:
                    known[found] = out[i]
                    number = _intern(slot, last, out[hashes + i], known, found, new_width)
                else:
                    for word in range(new_width):
                        known[found * new_width + word] = out[i * new_width + word]
                    number = _intern(slot, last, out[hashes + i], known, found, new_width)
                found += number == found
            child[2 * first + i] = number
    return found


@kernel
def _project(
    keys: Array, start: int, stop: int, width: int, bits: int, slots: Array, values: Array,
    found: int, groups: Array,
) -> int:  # fmt: skip
    key, known, group = raw(keys), raw(values), raw(groups)
    size = max(1, (bits + 63) >> 6)
    for i in range(start, stop):
        for word in range(size):
            left = bits - 64 * word
            known[found * size + word] = key[i * width + word] & (
                (1 << left) - 1 if left < 64 else -1
            )
        hashed = _hash(known, found * size, size)
        group[i] = _intern(raw(slots), len(slots) - 1, hashed, known, found, size)
        found += group[i] == found
    return found
