"""Laying one row under the states of a layer: the inner loops of the row DP."""

from typing import Any, NamedTuple

from ...runtime.native import Array, inline, kernel, prefetch, raw
from .layout import DIRECTIONS, DOWN_LEFT, DOWN_RIGHT, Packing, Row

_MIXER = 0x2545F4914F6CDD1D  # the multiplier of xorshift64*
_CACHE_LINE = 8  # words


class Layer(NamedTuple):
    """The states after a row, one after another, and the polynomial of each."""

    states: Array
    terms: Array
    length: int
    """The terms of one polynomial: term k counts the ways to reach the state with k marks."""
    slots: Array
    """A hash table with linear probing. A slot holds a state's number plus 1, or else 0."""


class Scratch(NamedTuple):
    """Room to work on one state: its successor under a full row, and those under each choice."""

    fullest: Array
    successors: Array
    places: Array
    """First each successor's home slot, and then where its terms are added."""
    marks: Array


@kernel
def index_states(layer: Layer, count: int, words: int) -> None:
    """Fill the empty hash table of a layer that has `count` states."""
    slot, last_slot = raw(layer.slots), len(layer.slots) - 1
    for number in range(count):
        at = _hash(raw(layer.states), number * words, words) & last_slot
        while slot[at]:
            at = (at + 1) & last_slot
        slot[at] = number + 1


@kernel
def lay_row(
    packing: Packing,
    row: Row,
    old: Layer,
    span: tuple[int, int],
    new: Layer,
    found: int,
    modulus: int,
    scratch: Scratch,
) -> tuple[int, int]:
    """Add to `new`, which has `found` states, the successors of the old states in `span`.

    It stops early if `new` must grow. It returns the next old state, and the states now found.
    Each stage runs over all of a state's successors, so that their memory is fetched together.
    A modulus of 0 stands for 2^64.
    """
    words, last_slot = packing.words, len(new.slots) - 1
    state, term = raw(old.states), raw(old.terms)
    known, total, slot = raw(new.states), raw(new.terms), raw(new.slots)
    choice, choice_marks, recorded = raw(row.choices), raw(row.marks), raw(row.recorded)
    fullest, successor = raw(scratch.fullest), raw(scratch.successors)
    place, marks = raw(scratch.places), raw(scratch.marks)

    number, stop = span
    while number < stop and (found + len(row.choices)) * words < len(new.states):
        forbidden = _under_full_row(packing, recorded, state, number * words, fullest)
        allowed = 0
        for i in range(len(row.choices)):
            if not choice[i] & forbidden:
                for word in range(words):
                    successor[allowed * words + word] = fullest[word] & choice[i] * packing.repeat
                place[allowed] = _hash(successor, allowed * words, words) & last_slot
                marks[allowed] = choice_marks[i]
                prefetch(slot, place[allowed])
                allowed += 1

        first_term = number * old.length
        low, high = _nonzero_span(term, first_term, old.length)
        for i in range(allowed):
            at = place[i]
            while slot[at] and not _same(
                known, (slot[at] - 1) * words, successor, i * words, words
            ):
                at = (at + 1) & last_slot
            if not slot[at]:
                for word in range(words):
                    known[found * words + word] = successor[i * words + word]
                found += 1
                slot[at] = found
            place[i] = (slot[at] - 1) * new.length + marks[i]
            prefetch(total, place[i] + low)
            prefetch(total, place[i] + low + _CACHE_LINE)

        for i in range(allowed):
            target = place[i]
            for k in range(low, high):
                value = total[target + k] + term[first_term + k]
                total[target + k] = value - modulus if value >= modulus else value
        number += 1
    return number, found


@inline
def _under_full_row(packing: Any, recorded: Any, state: Any, start: int, fullest: Any) -> Any:
    """Write the state that a fully marked row would give; any other row gives a part of it.

    Returns the columns in which a mark would complete a line.
    """
    every_column = (1 << packing.cols) - 1
    for word in range(packing.words):
        fullest[word] = 0
    forbidden = every_column if packing.run == 1 else 0
    for direction in range(DIRECTIONS):
        planes = range(direction * packing.depth, (direction + 1) * packing.depth)
        longer, kept = every_column, 0
        for plane in planes:
            kept |= longer & recorded[plane]
            longer = _continued(packing, state, start, plane, direction)
        forbidden |= longer
        longer = every_column
        for plane in planes:
            word, shift = _plane_at(packing, plane)
            fullest[word] |= (longer & kept) << shift
            longer = _continued(packing, state, start, plane, direction)
    return forbidden


@inline
def _continued(packing: Any, state: Any, start: int, plane: int, direction: int) -> Any:
    """The columns of the next row in which the runs of a plane would go on."""
    every_column = (1 << packing.cols) - 1
    word, shift = _plane_at(packing, plane)
    columns = state[start + word] >> shift & every_column
    if direction == DOWN_RIGHT:
        return columns << 1 & every_column
    return columns >> 1 if direction == DOWN_LEFT else columns


@inline
def _plane_at(packing: Any, plane: int) -> Any:
    """The word of a state that holds the plane, and the plane's lowest bit in it."""
    return plane // packing.planes_per_word, plane % packing.planes_per_word * packing.cols


@inline
def _nonzero_span(term: Any, start: int, length: int) -> Any:
    low, high = 0, length
    while low < high and not term[start + low]:
        low += 1
    while low < high and not term[start + high - 1]:
        high -= 1
    return low, high


@inline
def _same(one: Any, one_start: int, other: Any, other_start: int, words: int) -> Any:
    difference = 0
    for word in range(words):
        difference |= one[one_start + word] ^ other[other_start + word]
    return difference == 0


@inline
def _hash(state: Any, start: int, words: int) -> Any:
    mixed = 0
    for word in range(words):
        mixed = (mixed + state[start + word]) * _MIXER
        mixed ^= mixed >> 29
    return mixed * _MIXER >> 31
