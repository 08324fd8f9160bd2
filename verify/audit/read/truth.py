"""What is known to be so, for the rest of a file to be held against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .numerals import readings
from .tokens import Token

Values = Mapping[int, int | Fraction]

_DOUBLE_DIGITS = 2**50  # a figure that is not whole may have gone through a double


@dataclass(frozen=True)
class Truth:
    table: Values
    """What a right table holds. It is empty if only the total is known."""
    total: int | Fraction | None = None
    cells: int = 0
    parameters: frozenset[int] = frozenset()
    related: Sequence[Values] = ()
    """Tables that follow from it, such as its running sums."""

    @cached_property
    def maximum(self) -> int | None:
        return max((k for k, value in self.table.items() if value), default=None)


def is_value(token: Token, true: int | Fraction | None) -> bool:
    """Whether it is that value: exactly for a count, and else to the printed digits."""
    found = readings(token.text).values()
    if isinstance(true, Fraction):
        allowance = abs(true) / _DOUBLE_DIGITS
        if any(one.slack and abs(one.value - true) <= one.slack + allowance for one in found):
            return True
    return any(one.value == true for one in found)
