"""The three questions that a sweep answers, and the values that they carry.

An answer always maps sizes to the counts that are not 0. The table has them all. The total takes
every cell to weigh nothing, so it has only the size 0. The top keeps only the largest size.

A value is anything with `+` for a choice, `*` for independent parts and `<<` for a mark. A total is
an integer. So is a table, with one count packed into each `slot` bits.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from ..runtime import limits
from ..runtime.budget import Budget

Value = Any
"""An `int`, one of GMP's integers, or a `Largest`."""
Counts = dict[int, int]
Factors = tuple[int, int]
"""Of a cell, if it is unmarked and if it is marked; or of a bit, if it is clear and if set."""
Operation = Callable[[Value, Value], Value]

_GMP_BITS = 20_000  # past this length, GMP's multiplication repays the time that it takes to load
_NO_SIZE = -2 * limits.WEIGHT


class Question(StrEnum):
    TABLE = "table"
    TOTAL = "total"
    TOP = "top"

    def add(self, left: Counts, right: Counts) -> Counts:
        """The answer for two families of sets that have no set in common."""
        counts = {size: left.get(size, 0) + right.get(size, 0) for size in left | right}
        return Largest.of(counts).counts() if self is Question.TOP else counts

    def of_table(self, counts: Counts) -> Counts:
        if self is Question.TOTAL:
            return sparse([sum(counts.values())])
        return self.add(counts, {})


def sparse(row: Iterable[int], least: int = 0) -> Counts:
    """From the counts of consecutive sizes."""
    return {size: count for size, count in enumerate(row, least) if count}


def dense(counts: Counts, sizes: range) -> list[int]:
    return [counts.get(size, 0) for size in sizes]


@dataclass(slots=True)
class Largest:
    """The size of the largest sets of a family, and how many they are."""

    size: int
    count: int

    @classmethod
    def of(cls, counts: Counts) -> "Largest":
        return cls(*max(counts.items(), default=(0, 0)))

    def counts(self) -> Counts:
        return {self.size: self.count} if self.count else {}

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
    factors: Sequence[Factors] = ()
    """With some, a set counts as the product of a factor from each cell."""

    def marked(self, value: Value, weight: int) -> Value:
        return self.shifted(value, weight * self.slot)

    @classmethod
    def of(cls, question: Question, total: int = 0, largest_size: int = 0) -> "Algebra":
        """A table needs the `total`, which none of its counts exceeds, and a bound on sizes."""
        if question is Question.TOP:
            return TOPS
        if question is Question.TOTAL:
            return TOTALS
        slot = 8 * (total.bit_length() // 8 + 1)
        if slot * largest_size < _GMP_BITS:
            return cls(0, 1, slot)
        from gmpy2 import mpz

        return cls(mpz(0), mpz(1), slot)

    def up_to(self, size: int) -> "Algebra":
        """For a table whose products stay short. Its counts of larger sizes are then wrong."""
        kept = (self.one << self.slot * (size + 1)) - 1
        return replace(self, times=lambda left, right: left * right & kept)

    @classmethod
    def with_factors(cls, factors: Sequence[Factors], budget: Budget) -> "Algebra":
        if most_bits(factors) < _GMP_BITS:
            return cls(0, 1, slot=0, factors=factors)
        from gmpy2 import mpz

        def times(left: Value, right: Value) -> Value:
            budget.check()  # a layer of such products may take long
            return left * right

        return cls(mpz(0), mpz(1), slot=0, times=times, factors=factors)

    def value(self, counts: Counts) -> Value:
        if self is TOPS:
            return Largest.of(counts)
        if self is TOTALS:
            return sum(counts.values())
        row = dense(counts, range(max(counts, default=0) + 1))
        packed = b"".join(count.to_bytes(self.slot // 8, "little") for count in row)
        return self.one * int.from_bytes(packed, "little")

    def counts(self, value: Value) -> Counts:
        if self is TOPS:
            return Largest.counts(value)
        if self is TOTALS:
            return sparse([value])
        packed, width = int(value).to_bytes(value.bit_length() // 8 + 1, "little"), self.slot // 8
        starts = range(0, len(packed), width)
        return sparse(int.from_bytes(packed[at : at + width], "little") for at in starts)


def most_bits(factors: Iterable[Factors]) -> int:
    """No sum of products of these factors is longer."""
    return 1 + sum((unmarked + marked - 1).bit_length() for unmarked, marked in factors)


def _larger(one: Value, other: Value) -> Value:
    """Of two numbers, or item by item of two arrays."""
    return one + (other - one) * (other > one)


def _size_of_both(one: Value, other: Value) -> Value:
    return _larger(one + other, _NO_SIZE)  # or many parts with no set would overflow


TOTALS = Algebra(0, 1, slot=0)
TOPS = Algebra(Largest(0, 0), Largest(0, 1), slot=1)
SIZES = Algebra(_NO_SIZE, 0, 1, _larger, _size_of_both, operator.add, "int64")
"""The size of the largest set alone, which is negative if there is none."""


def product(values: Sequence[Value]) -> Value:
    """Of one or more values, multiplied in pairs, so that few of the products are long."""
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    return product(values[:half]) * product(values[half:])
