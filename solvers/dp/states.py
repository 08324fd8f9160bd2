"""From one layer of states to the next, compiled: table look-ups, then hashing in blocks.

A layer is one array of keys, in which each state takes `width` words. States are numbered in the
order in which they are first met, exactly as in `plain.advance`.
"""

from dataclasses import dataclass
from enum import IntFlag
from typing import Any, NamedTuple

import numpy as np

from ..runtime.budget import Budget
from ..runtime.native import Array, inline, kernel, lowest_bit, prefetch, raw, to_words
from .arena import Arena, stretches
from .room import Full
from .steps import Move, Step

_BLOCK = 128  # states whose slots are fetched from memory together
_MOST_STATES = 1 << 29  # a layer's children must be numbered in 31 bits
_TABLE_WORDS = 8 * 256  # for one word of a state and one of its image: 8 bytes, 256 values each
# A table pays for itself only over many states, and only while it stays in the cache.
_FEWEST_TABLED, _MOST_TABLES = 64, 144


class Allowed(IntFlag):
    """What a cell may be."""

    UNMARKED = 1
    MARKED = 2
    EITHER = 3


def words(bits: int) -> int:
    return max(1, -(-bits // 64))


class _Rule(NamedTuple):
    """A step and one of its moves, as words."""

    images: Array
    born: Array
    through_mask: Array
    ending_mask: Array
    through: int


@dataclass(frozen=True)
class Transition:
    rule: _Rule
    markable: bool
    width: int
    new_width: int

    @classmethod
    def of(cls, step: Step, move: Move) -> "Transition":
        width, new_width = words(len(step.remainders)), words(move.bits)
        images = np.zeros((len(step.remainders), new_width), np.int64)
        given = to_words(list(move.images.values()), new_width)
        images[list(move.images)] = given.reshape(-1, new_width)
        rule = _Rule(
            images=images.ravel(),
            born=to_words([move.born], new_width),
            through_mask=to_words([(1 << step.through) - 1], width),
            ending_mask=to_words([(1 << step.ending) - 1], width),
            through=step.through,
        )
        return cls(rule, step.markable, width, new_width)

    def signature(self) -> tuple[object, ...]:
        """Equal for transitions that do the same."""
        *arrays, through = self.rule
        return self.markable, through, *(np.asarray(array).tobytes() for array in arrays)


class _Target(NamedTuple):
    """Where the next layer grows."""

    slots: Array
    keys: Array
    children: Array
    scratch: Array


def advance(
    keys: Array,
    transition: Transition,
    arena: Arena,
    budget: Budget,
    allowed: Allowed = Allowed.EITHER,
    side: int = 0,
) -> tuple[Array, Array]:
    """The next layer's distinct states, and each old state's two children.

    children[2i] and children[2i + 1] follow state i with the cell unmarked and marked; −1 is none.
    Both arrays last until the next call on the same `side` of the arena.
    """
    width, new_width = transition.width, transition.new_width
    count = len(keys) // width
    target = _Target(
        slots=_empty_slots(2 * count, arena),
        keys=arena.take(f"keys{side}", (2 * count + 1) * new_width),
        children=arena.take(f"children{side}", 2 * count, np.int32),
        scratch=arena.take("scratch", 2 * _BLOCK * (new_width + 1)),
    )
    tabled = count > _FEWEST_TABLED and width * new_width <= _MOST_TABLES
    table = arena.take("table", _TABLE_WORDS * width * new_width if tabled else 0)
    if tabled:
        _tabulate(transition.rule.images, width, new_width, table)
    may_leave = Allowed.UNMARKED in allowed
    may_mark = Allowed.MARKED in allowed and transition.markable
    found = 0
    for start, stop in stretches(count, 4 * width * new_width, budget):
        found = _advance(
            keys, start, stop, transition.rule, table, may_leave, may_mark, target, found
        )
    return target.keys[: found * new_width], target.children


def project(
    keys: Array, width: int, bits: int, arena: Arena, budget: Budget
) -> tuple[Array, Array]:
    """The distinct values of the states' lowest `bits` bits, and which one each state has."""
    count = len(keys) // width
    most = min(count, 1 << bits)
    slots = _empty_slots(most, arena)
    values = arena.take("projected", (most + 1) * words(bits))
    classes = arena.take("classes", count, np.int32)
    mask, found = to_words([(1 << bits) - 1], words(bits)), 0
    for start, stop in stretches(count, width, budget):
        found = _project(keys, start, stop, width, mask, slots, values, found, classes)
    return values[: found * words(bits)], classes


def _empty_slots(most: int, arena: Arena) -> Array:
    """A hash table that `most` states fill to four fifths at worst."""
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
    """32 bits, mixed by two odd constants with well-spread bits."""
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
    key: Any, at: int, width: int, rule: Any, entry: Any, out: Any, to: int, new_width: int
) -> None:
    """Write a state's unmarked and marked children, with one look-up for each byte."""
    through_mask, born, through = rule
    for word in range(new_width):
        base, union = word * width * _TABLE_WORDS, 0
        for part in range(width):
            rest = key[at + part] & ~through_mask[part]
            for byte in range(8):
                union |= entry[base + part * _TABLE_WORDS + byte * 256 + (rest >> 8 * byte & 255)]
        out[to + word] = union
        for byte in range((through + 7) >> 3):
            union |= entry[base + byte * 256 + (key[at + (byte >> 3)] >> 8 * (byte & 7) & 255)]
        out[to + new_width + word] = union | born[word]


@inline
def _bit_by_bit(
    key: Any, at: int, width: int, rule: Any, image: Any, out: Any, to: int, new_width: int
) -> None:
    """The same without a table."""
    _, born, through = rule
    for word in range(new_width):
        out[to + word] = 0
        out[to + new_width + word] = born[word]
    for part in range(width):
        rest = key[at + part]
        while rest:
            bit = 64 * part + lowest_bit(rest)
            rest &= rest - 1
            child = to + new_width if bit < through else to
            for word in range(new_width):
                out[child + word] |= image[bit * new_width + word]
    for word in range(new_width):
        out[to + new_width + word] |= out[to + word]


@kernel
def _advance(
    keys: Array,
    start: int,
    stop: int,
    rule: _Rule,
    table: Array,
    may_leave: bool,
    may_mark: bool,
    target: _Target,
    found: int,
) -> int:
    """Block by block: work out the children and ask for their slots, then number them.

    Where both arms of a test are the same, the compiler makes a faster copy for keys of one word.
    """
    key, entry, image, ending = raw(keys), raw(table), raw(rule.images), raw(rule.ending_mask)
    slot, known, child = raw(target.slots), raw(target.keys), raw(target.children)
    out, parts = raw(target.scratch), (raw(rule.through_mask), raw(rule.born), rule.through)
    width, new_width, last = len(rule.ending_mask), len(rule.born), len(target.slots) - 1
    hashes = 2 * _BLOCK * new_width
    for first in range(start, stop, _BLOCK):
        size = min(_BLOCK, stop - first)
        for i in range(size):
            at, to = (first + i) * width, 2 * i * new_width
            if not len(table):
                _bit_by_bit(key, at, width, parts, image, out, to, new_width)
            elif width == new_width == 1:
                _look_up(key, at, width, parts, entry, out, to, new_width)
            else:
                _look_up(key, at, width, parts, entry, out, to, new_width)
            completes = 0
            for part in range(width):
                completes |= key[at + part] & ending[part]
            unmarked, marked = _hash(out, to, new_width), _hash(out, to + new_width, new_width)
            prefetch(slot, unmarked & last)
            prefetch(slot, marked & last)
            out[hashes + 2 * i] = unmarked if may_leave else -1
            out[hashes + 2 * i + 1] = marked if may_mark & (completes == 0) else -1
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
        hashed = _hash(known, found * size, size)
        class_of[i] = _intern(raw(slots), len(slots) - 1, hashed, known, found, size)
        found += class_of[i] == found
    return found
