"""Numbering distinct keys by hashing. A key is some words, and keys stand end to end."""

from typing import Any

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, inline, kernel, raw, to_words
from ..room import Full
from .arena import Arena, stretches

_MOST_STATES = 1 << 29  # a layer's children must be numbered in 31 bits


def words(bits: int) -> int:
    return max(1, -(-bits // 64))


def project(
    keys: Array, width: int, bits: int, arena: Arena, budget: Budget
) -> tuple[Array, Array]:
    """The distinct values of the states' bits in the mask `bits`, and which one each state has."""
    count = len(keys) // width
    most = min(count, 1 << bits.bit_count())
    slots = empty_slots(most, arena)
    size = words(bits.bit_length())
    values = arena.take("projected", (most + 1) * size)
    classes = arena.take("classes", count, np.int32)
    mask, found = to_words([bits], size), 0
    for start, stop in stretches(count, width, budget):
        found = _project(keys, start, stop, width, mask, slots, values, found, classes)
    return values[: found * size], classes


def empty_slots(most: int, arena: Arena) -> Array:
    """A hash table that `most` states fill to four fifths at worst."""
    if most > 2 * _MOST_STATES:
        raise Full
    slots = arena.take("slots", 1 << (most + most // 4 + 1).bit_length(), np.uint32)
    slots.fill(0)
    return slots


@inline
def hash_of(key: Any, at: int, width: int) -> Any:
    """32 bits, mixed by two odd constants with well-spread bits."""
    mixed = np.uint64(0)
    for word in range(width):
        mixed = (mixed ^ np.uint64(key[at + word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return np.int64((mixed * np.uint64(0xD6E8FEB86659FD93)) >> np.uint64(32))


@inline
def intern(slot: Any, mask: int, hashed: int, known: Any, found: int, width: int) -> Any:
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


@kernel
def _project(
    keys: Array,
    start: int,
    stop: int,
    width: int,
    mask: Array,
    slots: Array,
    values: Array,
    found: int,
    classes: Array,
) -> int:
    key, known, class_of, size = raw(keys), raw(values), raw(classes), len(mask)
    for i in range(start, stop):
        for word in range(size):
            known[found * size + word] = key[i * width + word] & raw(mask)[word]
        hashed = hash_of(known, found * size, size)
        class_of[i] = intern(raw(slots), len(slots) - 1, hashed, known, found, size)
        found += class_of[i] == found
    return found
