"""The total of a tree's diagram, compiled. It is `Diagram.fold` for counts that stand in arrays.

A count is a row of 32-bit digits, least significant first, so that a product of two fits in a word.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...runtime.budget import Budget
from ...runtime.native import Array, kernel, prefetch, raw
from ..diagram import Layer
from ..trees import Tree
from .arena import stretches
from .values import AHEAD


class _Counts(NamedTuple):
    digits: Array
    """A row for each count."""
    bits: int
    """No count is longer."""

    @classmethod
    def of(cls, digits: Array) -> "_Counts":
        for used in range(digits.shape[1], 0, -1):
            if top := int(digits[:, used - 1].max(initial=0)):
                return cls(digits, 32 * (used - 1) + top.bit_length())
        return cls(digits, 1)


_ONE = _Counts(np.ones((1, 1), np.uint32), 1)


def totals(tree: Tree, upwards: Iterable[tuple[int, Layer]], budget: Budget) -> list[int]:
    """For each state of the highest layer, its ways to finish. Layers come from the last up."""
    counts: dict[int, _Counts] = {}
    for place, layer in upwards:
        below = [counts.pop(branch) for branch in tree.branches[place]] or [_ONE]
        # The side branches are small, so they are multiplied first.
        side, side_rows = _ONE, np.zeros(len(layer[0]), np.int32)
        for number in reversed(range(1, len(layer))):
            if side is _ONE:
                side, side_rows = below[number], layer[number]
            else:
                side = _sums(side, side_rows, below[number], layer[number], 1, budget)
                side_rows = np.arange(len(side_rows), dtype=np.int32)
        counts[place] = _sums(side, side_rows, below[0], layer[0], 2, budget)
    (highest,) = counts.values()
    return [int.from_bytes(row.tobytes(), "little") for row in highest.digits]


def _sums(
    left: _Counts, left_rows: Array, right: _Counts, right_rows: Array, terms: int, budget: Budget
) -> _Counts:
    """Each edge has the product of a row of each side. Gives the sums of `terms` edges each."""
    lengths = _digits(left.bits), _digits(right.bits)
    width = _digits(left.bits + right.bits + terms - 1)
    sums = np.zeros((len(left_rows) // terms, width), np.uint32)
    for start, stop in stretches(len(left_rows), lengths[0] * width, budget):
        _add_products(
            left.digits, left_rows, right.digits, right_rows, lengths, start, stop, terms - 1, sums
        )
    return _Counts.of(sums)


def _digits(bits: int) -> int:
    return -(-bits // 32)


@kernel
def _add_products(
    left: Array,
    left_rows: Array,
    right: Array,
    right_rows: Array,
    lengths: tuple[int, int],
    start: int,
    stop: int,
    shift: int,
    sums: Array,
) -> None:
    """Long multiplication, added to row `edge >> shift`. An edge with no child adds nothing."""
    left_digit, right_digit, digit, width = raw(left), raw(right), raw(sums), sums.shape[1]
    for edge in range(start, stop):
        prefetch(right_digit, raw(right_rows)[min(edge + AHEAD, stop - 1)] * right.shape[1])
        left_row, right_row = raw(left_rows)[edge], raw(right_rows)[edge]
        if left_row < 0 or right_row < 0:
            continue
        into, right_at = (edge >> shift) * width, right_row * right.shape[1]
        for i in range(lengths[0]):
            factor, carry = np.uint64(left_digit[left_row * left.shape[1] + i]), np.uint64(0)
            for j in range(width - i):
                if j < lengths[1]:
                    carry += factor * np.uint64(right_digit[right_at + j])
                carry += np.uint64(digit[into + i + j])
                digit[into + i + j] = carry
                carry >>= np.uint64(32)
