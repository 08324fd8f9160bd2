"""From one layer of states to the next, compiled: table look-ups, then hashing in blocks.

A layer is one array of keys, in which each state takes `width` words. States are numbered in the
order in which they are first met, exactly as in `plain.advance`.
"""

from dataclasses import dataclass
from enum import IntFlag
from typing import Any, NamedTuple

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, inline, kernel, lowest_bit, prefetch, raw, to_words
from ..steps import Move, Step
from .arena import Arena, stretches
from .hashing import empty_slots, hash_of, intern, words

_BLOCK = 128  # states whose slots are fetched from memory together
# Tables of images pay only over many states, and only while they stay in the cache.
_FEWEST_TABLED, _MOST_TABLE_WORDS = 64, 300_000


class Allowed(IntFlag):
    """What a cell may be."""

    UNMARKED = 1
    MARKED = 2
    EITHER = 3


class _Rule(NamedTuple):
    """A step and one of its moves, as words."""

    images: Array
    born: Array
    ending_mask: Array
    bits: int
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
            ending_mask=to_words([(1 << step.ending) - 1], width),
            bits=len(step.remainders),
            through=step.through,
        )
        return cls(rule, step.markable, width, new_width)

    def signature(self) -> tuple[object, ...]:
        """Equal for transitions that do the same."""
        images, born, ending_mask, *sizes = self.rule
        return self.markable, images.tobytes(), born.tobytes(), ending_mask.tobytes(), *sizes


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
        slots=empty_slots(2 * count, arena),
        keys=arena.take(f"keys{side}", (2 * count + 1) * new_width),
        children=arena.take(f"children{side}", 2 * count, np.int32),
        scratch=arena.take("scratch", 2 * _BLOCK * (new_width + 1)),
    )
    table_words = 256 * _table_rows(transition.rule) * (new_width + new_width % 2)
    is_tabled = count > _FEWEST_TABLED and table_words <= _MOST_TABLE_WORDS
    table = arena.take("table", table_words if is_tabled else 0)
    if is_tabled:
        _tabulate(transition.rule, _table_rows(transition.rule), table)
    may_leave = Allowed.UNMARKED in allowed
    may_mark = Allowed.MARKED in allowed and transition.markable
    found = 0
    for start, stop in stretches(count, 4 * width * new_width, budget):
        found = _advance(
            keys.view(np.uint8),
            start,
            stop,
            transition.rule,
            table,
            may_leave,
            may_mark,
            target,
            found,
        )
    return target.keys[: found * new_width], target.children


def _table_rows(rule: _Rule) -> int:
    """One for each byte of a key, and one more for each byte that has bits through the cell."""
    return -(-rule.bits // 8) + -(-rule.through // 8)


@kernel
def _tabulate(rule: _Rule, rows: int, table: Array) -> None:
    """For each value of each byte, the union of the images of its bits.

    The first rows take the bits that survive an unmarked cell, and the last those through it. The
    table is indexed by pair of words, row, value and word, so one look-up gives two words. For
    images of one word, the last index is dropped.
    """
    image, entry, new_width = raw(rule.images), raw(table), len(rule.born)
    key_bytes, stride = (rule.bits + 7) >> 3, min(new_width, 2)
    for word in range(new_width):
        for row in range(rows):
            base = (word // 2 * rows + row) * 256 * stride + word % 2
            entry[base] = 0
            is_through_row = row >= key_bytes
            first_bit = 8 * (row - key_bytes if is_through_row else row)
            for low in range(min(8, rule.bits - first_bit)):
                bit, span = first_bit + low, stride << low
                belongs = (bit < rule.through) == is_through_row
                union = image[bit * new_width + word] if belongs else 0
                for at in range(base, base + span, stride):
                    entry[at + span] = entry[at] | union


@inline
def _look_up(key: Any, at: int, rule: Any, entry: Any, out: Any, to: int, new_width: int) -> None:
    """Write a state's unmarked and marked children, with one look-up for each byte of its key."""
    born, bits, through = rule
    key_bytes, through_bytes, stride = (bits + 7) >> 3, (through + 7) >> 3, min(new_width, 2)
    for word in range(0, new_width, 2):
        row, first, second = word // 2 * (key_bytes + through_bytes), 0, 0
        for byte in range(key_bytes):
            index = ((row + byte) * 256 + np.int64(key[at + byte])) * stride
            first, second = first | entry[index], second | entry[index + stride - 1]
        last = min(word + 1, new_width - 1)  # a lone word is written last, over its missing partner
        out[to + last], out[to + word] = second, first
        for byte in range(through_bytes):
            index = ((row + key_bytes + byte) * 256 + np.int64(key[at + byte])) * stride
            first, second = first | entry[index], second | entry[index + stride - 1]
        out[to + new_width + last] = second | born[last]
        out[to + new_width + word] = first | born[word]


@inline
def _bit_by_bit(
    key: Any, at: int, rule: Any, image: Any, out: Any, to: int, new_width: int
) -> None:
    """The same without a table."""
    born, bits, through = rule
    for word in range(new_width):
        out[to + word] = 0
        out[to + new_width + word] = born[word]
    for byte in range((bits + 7) >> 3):
        rest = np.int64(key[at + byte])
        while rest:
            bit = 8 * byte + lowest_bit(rest)
            rest &= rest - 1
            child = to + new_width if bit < through else to
            for word in range(new_width):
                out[child + word] |= image[bit * new_width + word]
    for word in range(new_width):
        out[to + new_width + word] |= out[to + word]


@inline
def _advance_block(
    source: Any, first: int, size: int, allowed: Any, target: Any, found: Any, new_width: Any
) -> Any:
    """Work out the children and ask for their slots; ask for the keys there; then number them."""
    key, width, rule, ending, ending_bytes, image, entry, is_tabled = source
    slot, last, known, child, out = target
    may_leave, may_mark = allowed
    hashes = 2 * _BLOCK * new_width
    for i in range(size):
        at, to = 8 * width * (first + i), 2 * i * new_width
        if is_tabled:
            _look_up(key, at, rule, entry, out, to, new_width)
        else:
            _bit_by_bit(key, at, rule, image, out, to, new_width)
        completes = 0
        for byte in range(ending_bytes):
            completes |= np.int64(key[at + byte]) & ending[byte >> 3] >> 8 * (byte & 7)
        unmarked, marked = hash_of(out, to, new_width), hash_of(out, to + new_width, new_width)
        prefetch(slot, unmarked & last)
        prefetch(slot, marked & last)
        out[hashes + 2 * i] = unmarked if may_leave else -1
        out[hashes + 2 * i + 1] = marked if may_mark & (completes == 0) else -1
    for i in range(2 * size):
        prefetch(known, (np.int64(slot[out[hashes + i] & last]) & last) * new_width - 1)
    for i in range(2 * size):
        number = -1
        if out[hashes + i] >= 0:
            for word in range(new_width):
                known[found * new_width + word] = out[i * new_width + word]
            number = intern(slot, last, out[hashes + i], known, found, new_width)
            found += number == found
        child[2 * first + i] = number
    return found


@kernel
def _advance(
    key_bytes: Array,
    start: int,
    stop: int,
    rule: _Rule,
    table: Array,
    may_leave: bool,
    may_mark: bool,
    target: _Target,
    found: int,
) -> int:
    """Number the children of the states from `start` to `stop`. Gives the states found so far."""
    source = (
        raw(key_bytes),
        len(rule.ending_mask),
        (raw(rule.born), rule.bits, rule.through),
        raw(rule.ending_mask),
        (rule.through + 7) >> 3,
        raw(rule.images),
        raw(table),
        len(table) > 0,
    )
    slots, keys, children, scratch = target
    into = raw(slots), len(slots) - 1, raw(keys), raw(children), raw(scratch)
    allowed, new_width = (may_leave, may_mark), len(rule.born)
    for first in range(start, stop, _BLOCK):
        size = min(_BLOCK, stop - first)
        # Given a constant, the compiler makes a faster copy for each narrow width.
        if new_width == 1:
            found = _advance_block(source, first, size, allowed, into, found, np.int64(1))
        elif new_width == 2:
            found = _advance_block(source, first, size, allowed, into, found, np.int64(2))
        else:
            found = _advance_block(source, first, size, allowed, into, found, new_width)
    return found
