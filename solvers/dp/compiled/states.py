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
    """A step and one of its moves, as words. `born` and `fatal` have the unmarked half first."""

    images: Array
    """Those of `Move.images`, and then `leaving` more for the cell unmarked."""
    born: Array
    fatal: Array
    bits: int
    through: int
    leaving: int
    """As `through`, but 0 if none of those bits outlasts an unmarked cell, as with lines."""


@dataclass(frozen=True)
class Transition:
    rule: _Rule
    allowed: tuple[bool, bool]
    width: int
    new_width: int

    @classmethod
    def of(cls, step: Step, move: Move) -> "Transition":
        bits, leaving = len(step.demands), step.through if move.unmarked_images else 0
        width, new_width = words(bits), words(move.bits)
        images = [move.images.get(bit, 0) for bit in range(bits)]
        images += [move.unmarked_images.get(bit, 0) for bit in range(leaving)]
        rule = _Rule(
            images=to_words(images, new_width),
            born=to_words(list(move.born), new_width),
            fatal=to_words(list(step.fatal), width),
            bits=bits,
            through=step.through,
            leaving=leaving,
        )
        return cls(rule, step.allowed, width, new_width)

    def signature(self) -> tuple[object, ...]:
        """Equal for transitions that do the same."""
        images, born, fatal, *sizes = self.rule
        return self.allowed, images.tobytes(), born.tobytes(), fatal.tobytes(), *sizes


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
    may_leave = Allowed.UNMARKED in allowed and transition.allowed[0]
    may_mark = Allowed.MARKED in allowed and transition.allowed[1]
    found = 0
    for start, stop in stretches(count, 4 * width * new_width, budget):
        found = _advance(
            keys,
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
    return sum(-(-bits // 8) for bits in (rule.bits, rule.through, rule.leaving))


@kernel
def _tabulate(rule: _Rule, rows: int, table: Array) -> None:
    """For each value of each byte, the union of the images of its bits.

    The first rows take the bits that pass the cell by. Then come those through it, with the cell
    marked, and then unmarked. The table is indexed by pair of words, row, value and word, so one
    look-up gives two words. For images of one word, the last index is dropped.
    """
    image, entry, new_width = raw(rule.images), raw(table), len(rule.born) // 2
    stride = min(new_width, 2)
    # For each kind of row: its first bit, its last but one, and where its images start.
    kinds = (rule.through, rule.bits, 0), (0, rule.through, 0), (0, rule.leaving, rule.bits)
    for word in range(new_width):
        base = word // 2 * rows * 256 * stride + word % 2
        for first, stop, offset in kinds:
            for first_bit in range(0, stop, 8):
                entry[base] = 0
                for low in range(min(8, rule.bits - first_bit)):
                    bit, span = first_bit + low, stride << low
                    union = image[(offset + bit) * new_width + word] if first <= bit < stop else 0
                    for at in range(base, base + span, stride):
                        entry[at + span] = entry[at] | union
                base += 256 * stride


@inline
def _union(key: Any, at: int, count: int, entry: Any, row: int, stride: int) -> Any:
    """Two words of the image of a key's first bytes, by the rows of the table from `row` on."""
    first = second = 0
    for byte in range(count):
        index = ((row + byte) * 256 + np.int64(key[at + byte])) * stride
        first, second = first | entry[index], second | entry[index + stride - 1]
    return first, second


@inline
def _look_up(key: Any, at: int, rule: Any, entry: Any, out: Any, to: int, new_width: int) -> None:
    """Write a state's unmarked and marked children, with one look-up for each byte of its key."""
    born, bits, through, leaving = rule
    key_bytes, through_bytes = (bits + 7) >> 3, (through + 7) >> 3
    leaving_bytes, stride = (leaving + 7) >> 3, min(new_width, 2)
    for word in range(0, new_width, 2):
        row = word // 2 * (key_bytes + through_bytes + leaving_bytes)
        kept = _union(key, at, key_bytes, entry, row, stride)
        marked = _union(key, at, through_bytes, entry, row + key_bytes, stride)
        unmarked = _union(key, at, leaving_bytes, entry, row + key_bytes + through_bytes, stride)
        last = min(word + 1, new_width - 1)  # a lone word is written last, over its missing partner
        out[to + last] = kept[1] | unmarked[1] | born[last]
        out[to + word] = kept[0] | unmarked[0] | born[word]
        out[to + new_width + last] = kept[1] | marked[1] | born[new_width + last]
        out[to + new_width + word] = kept[0] | marked[0] | born[new_width + word]


@inline
def _bit_by_bit(
    key: Any, at: int, rule: Any, image: Any, out: Any, to: int, new_width: int
) -> None:
    """The same without a table."""
    born, bits, through, leaving = rule
    for word in range(2 * new_width):
        out[to + word] = born[word]
    for byte in range((bits + 7) >> 3):
        rest = np.int64(key[at + byte])
        while rest:
            bit = 8 * byte + lowest_bit(rest)
            rest &= rest - 1
            for word in range(new_width):
                out[to + new_width + word] |= image[bit * new_width + word]
            if bit >= through or leaving:
                unmarked = bit if bit >= through else bits + bit
                for word in range(new_width):
                    out[to + word] |= image[unmarked * new_width + word]


@inline
def _advance_block(
    source: Any, first: int, size: int, allowed: Any, target: Any, found: Any, new_width: Any
) -> Any:
    """Work out the children and ask for their slots; ask for the keys there; then number them."""
    key_word, key, width, rule, fatal, fatal_words, image, entry, is_tabled = source
    slot, last, known, child, out = target
    may_leave, may_mark = allowed
    hashes = 2 * _BLOCK * new_width
    for i in range(size):
        at, to = 8 * width * (first + i), 2 * i * new_width
        if is_tabled:
            _look_up(key, at, rule, entry, out, to, new_width)
        else:
            _bit_by_bit(key, at, rule, image, out, to, new_width)
        bars_leaving = bars_marking = 0
        for word in range(fatal_words):
            bars_leaving |= key_word[width * (first + i) + word] & fatal[word]
            bars_marking |= key_word[width * (first + i) + word] & fatal[width + word]
        unmarked, marked = hash_of(out, to, new_width), hash_of(out, to + new_width, new_width)
        unmarked = unmarked if may_leave & (bars_leaving == 0) else -1
        marked = marked if may_mark & (bars_marking == 0) else -1
        prefetch(slot, unmarked & last)
        prefetch(slot, marked & last)
        out[hashes + 2 * i], out[hashes + 2 * i + 1] = unmarked, marked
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
    key_words: Array,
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
        raw(key_words),
        raw(key_bytes),
        len(rule.fatal) // 2,
        (raw(rule.born), rule.bits, rule.through, rule.leaving),
        raw(rule.fatal),
        (rule.through + 63) >> 6,
        raw(rule.images),
        raw(table),
        len(table) > 0,
    )
    slots, keys, children, scratch = target
    into = raw(slots), len(slots) - 1, raw(keys), raw(children), raw(scratch)
    allowed, new_width = (may_leave, may_mark), len(rule.born) // 2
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
