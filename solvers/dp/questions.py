"""The three questions that a sweep answers, and the values that they carry.

An answer is always a list of counts by size. The table has them all. The total takes every cell to
weigh nothing, so it has only a count at size 0. The top keeps only the last count that is not 0.

A value is anything with `+` for a choice, `*` for independent parts and `<<` for a mark. A total is
an integer. So is a table, with one count packed into each `slot` bits.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Any

from ..runtime import limits

Value = Any
"""An `int`, one of GMP's integers, or a `Largest`."""
Operation = Callable[[Value, Value], Value]

_GMP_BITS = 20_000  # past this length, GMP's multiplication repays the time that it takes to load


class Question(StrEnum):
    TABLE = "table"
    TOTAL = "total"
    TOP = "top"

    def add(self, left: Sequence[int], right: Sequence[int]) -> list[int]:
        """The answer for two families of sets that have no set in common."""
        counts = [a + b for a, b in zip_longest(left, right, fillvalue=0)]
        if self is Question.TOP:
            return Largest.of(counts).counts()
        return counts


@dataclass(slots=True)
class Largest:
    """The size of the largest sets of a family, and how many they are."""

    size: int
    count: int

    @classmethod
    def of(cls, counts: Sequence[int]) -> "Largest":
        size = max((k for k, count in enumerate(counts) if count), default=0)
        return cls(size, counts[size] if counts else 0)

    def counts(self) -> list[int]:
        return [0] * self.size + [self.count]

    def __add__(self, other: "Largest") -> "Largest":
        if not self.count or not other.count:
            return self if self.count else other
        if self.size == other.size:
            return Largest(self.size, self.count + other.count)
        return self if self.size > other.size else other

    def __mul__(self, other: "Largest") -> "Largest":
        return Largest(self.size + other.size, self.count * other.count)

    def __pow__(self, copies: int) -> "Largest":
        return Largest(self.size * copies, self.count**copies)

    def __lshift__(self, marks: int) -> "Largest":
        return Largest(self.size + marks, self.count)


@dataclass(frozen=True)
class Algebra:
    """The values of one question. Marking a cell of weight w shifts a value by w·`slot`."""

    zero: Value
    one: Value
    slot: int
    plus: Operation = operator.add
    times: Operation = operator.mul
    shifted: Operation = operator.lshift
    dtype: str = "object"
    """What an array of these values holds."""

    def marked(self, value: Value, weight: int) -> Value:
        return self.shifted(value, weight * self.slot)

    @classmethod
    def of(cls, question: Question, total: int = 0, largest_size: int = 0) -> "Algebra":
        """A table needs the `total`, which no count on the way exceeds, and a bound on sizes."""
        if question is Question.TOP:
            return TOPS
        if question is Question.TOTAL:
            return TOTALS
        slot = 8 * (total.bit_length() // 8 + 1)
        if slot * largest_size < _GMP_BITS:
            return cls(0, 1, slot)
        from gmpy2 import mpz

        return cls(mpz(0), mpz(1), slot)

    def value(self, counts: Sequence[int]) -> Value:
        if self is TOPS:
            return Largest.of(counts)
        if self is TOTALS:
            return sum(counts)
        packed = b"".join(count.to_bytes(self.slot // 8, "little") for count in counts)
        return self.one * int.from_bytes(packed, "little")

    def counts(self, value: Value) -> list[int]:
        if self is TOPS:
            return Largest.counts(value)
        if self is TOTALS:
            return [value]
        packed, width = int(value).to_bytes(value.bit_length() // 8 + 1, "little"), self.slot // 8
        starts = range(0, max(1, (value.bit_length() + 7) // 8), width)
        return [int.from_bytes(packed[at : at + width], "little") for at in starts]


def _larger(one: Value, other: Value) -> Value:
    """Of two numbers, or item by item of two arrays."""
    return one + (other - one) * (other > one)


TOTALS = Algebra(0, 1, slot=0)
TOPS = Algebra(Largest(0, 0), Largest(0, 1), slot=1)
SIZES = Algebra(-2 * limits.CELLS, 0, 1, _larger, operator.add, operator.add, "int32")
"""The size of the largest set alone, which is negative if there is none."""


def product(values: Sequence[Value]) -> Value:
    """Of one or more values, multiplied in pairs, so that few of the products are long."""
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    return product(values[:half]) * product(values[half:])
