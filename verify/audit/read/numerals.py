"""Numbers as people and programs print them, read exactly, with the precision that they show."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ....solvers.runtime import limits

POWER_OF_TEN = r" ?(?:[×x*·] ?10 ?\^|\*\^| E ?)[{(]?([-+]?\d{1,5})[})]?"
TYPE_SUFFIX = r"(?:n|N|[uU]?(?:LL?|ll)|_?[iu](?:32|64|128|size))"
LARGEST_SIZE = 10**6

_NUMBER = re.compile(
    rf"([-+]?)([\d ,._']*?)(?:[eE]([-+]?\d{{1,5}})|{POWER_OF_TEN})?( ?%)?{TYPE_SUFFIX}?", re.ASCII
)
_WHOLE_PART = re.compile(r"\d*|\d+(?:_\d+)+|[1-9]\d{0,2}(\D)(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}")


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""


def readings(text: str) -> dict[str, Numeral]:
    """The number that the text is, under each decimal mark (`.` or `,`) that makes it one."""
    if text.isascii() and text.isdigit() and len(text) <= limits.DIGITS:
        return dict.fromkeys(".,", Numeral(Fraction(int(text)), Fraction()))
    top, slash, bottom = text.partition("/")
    found = {}
    for mark in ".,":
        number, under = _decimal(top, mark), _decimal(bottom, mark)
        if number and not slash:
            found[mark] = number
        elif number and under and under.value and not number.slack and not under.slack:
            found[mark] = Numeral(number.value / under.value, Fraction())
    return found


def numeral(text: str) -> Numeral | None:
    """The likelier reading of a number that stands alone."""
    return next(iter(readings(text).values()), None)


def size_of(text: str) -> int | None:
    number = numeral(text)
    if number and number.value.denominator == 1 and abs(number.value) < LARGEST_SIZE:
        return int(number.value)
    return None


def is_fractional(text: str) -> bool:
    """Whether it is written like a time or a share, and not like a count."""
    found = readings(text).values()
    return bool(found) and all(one.value.denominator > 1 or 0 < 20 * one.slack < 1 for one in found)


def _decimal(text: str, mark: str) -> Numeral | None:
    match = _NUMBER.fullmatch(text) if len(text) <= 2 * limits.DIGITS else None
    if not match:
        return None
    sign, body, exponent, power, percent = match.groups()
    whole, point, places = body.partition(mark)
    digits = "".join(filter(str.isdigit, whole)) + places
    if not (digits.isdigit() and _WHOLE_PART.fullmatch(whole)):
        return None
    shift = int(exponent or power or 0) - len(places) - (2 if percent else 0)
    if len(digits) + max(0, shift) > limits.DIGITS or -shift > limits.DIGITS:
        return None
    unit = Fraction(10) ** shift
    is_rounded = point or exponent or power or percent
    return Numeral(int(sign + digits) * unit, unit / 2 if is_rounded else Fraction())
