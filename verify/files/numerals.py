"""The exact value of a number as people and programs write it, and the precision that it shows."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput

POWER_OF_TEN = r"(?:[eE]|\ ?(?:[×x*·]\ ?10\ ?\^|\*\^))(?:[-+]?\d+|[{(][-+]?\d+[})])"
TYPE_SUFFIX = r"(?:n|N|[uU]?(?:LL?|ll)|_?[iu](?:32|64|128|size))\b"

_NUMERAL = re.compile(rf"([-+]?)([\d ,._']*?)({POWER_OF_TEN})?( ?%)?(?:{TYPE_SUFFIX})?", re.ASCII)
_WHOLE_PART = re.compile(r"\d*|\d+(?:_\d+)+|[1-9]\d{0,2}(\D)(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}")


class Numeral(NamedTuple):
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""


def numeral(text: str, mark: str = ".") -> Numeral | None:
    """What the text is worth if `mark` is the decimal mark, or None if it is then no number."""
    top, slash, bottom = text.partition("/")
    if not slash:
        return _decimal(text, mark)
    over, under = _decimal(top, mark), _decimal(bottom, mark)
    if over and under and under.value and not over.slack and not under.slack:
        return Numeral(over.value / under.value, Fraction())
    return None


def is_numeral(text: str) -> bool:
    """With either decimal mark."""
    return any(numeral(text.strip(), mark) for mark in ".,")


def _decimal(text: str, mark: str) -> Numeral | None:
    if text.isascii() and text.isdigit() and len(text) <= limits.DIGITS:
        return Numeral(Fraction(int(text)), Fraction())
    match = _NUMERAL.fullmatch(text) if len(text) <= 2 * limits.DIGITS else None
    if not match:
        return None
    sign, body, exponent, percent = match.groups()
    whole, point, places = body.partition(mark)
    digits = "".join(filter(str.isdigit, whole)) + places
    power = re.findall(r"[-+]?\d+", exponent or "0")[-1]
    if not (digits.isdigit() and _WHOLE_PART.fullmatch(whole)) or len(power) > 6:
        return None
    shift = int(power) - len(places) - (2 if percent else 0)
    if len(digits) + max(0, shift) > limits.DIGITS or -shift > limits.DIGITS:
        return None
    unit = Fraction(10) ** shift
    is_rounded = point or exponent or percent
    return Numeral(int(sign + digits) * unit, unit / 2 if is_rounded else Fraction())


def numerals(written: Sequence[tuple[str, int]], decimal: str | None) -> list[Numeral]:
    """Of some numbers, each with its line. Together they settle the decimal mark, if need be."""
    tries = [[numeral(text, mark) for text, _ in written] for mark in decimal or ".,"]
    readings = [list(filter(None, one)) for one in tries if None not in one]
    if not readings:
        text, line = written[max(one.index(None) for one in tries)]
        raise BadInput(f"{text!r:.60} is not a number, or not one like the rest", line=line)
    if doubts := [n for n, a, b in zip(written, readings[0], readings[-1], strict=True) if a != b]:
        # 2.016 can only be a count, and 0.997 is no digit group. That leaves the likes of 1.000.
        readings = [one for one in readings if all(v < 1 or v.denominator == 1 for v, _ in one)]
        if len(readings) != 1:
            cause = "may hold a decimal mark or a digit group; give --decimal . or --decimal ,"
            raise BadInput(f"{doubts[0][0]!r:.60} {cause}", line=doubts[0][1])
    return readings[0]


def measures(written: Sequence[tuple[str, int]]) -> list[Numeral]:
    """As `numerals`, for numbers that need not be whole. A point is always a decimal mark."""
    mark = "." if any("." in text for text, _ in written) else ","
    doubts = [one for one in written if re.fullmatch(r"[1-9]\d{0,2},\d{3} ?%?", one[0])]
    with_commas = [text for text, _ in written if "," in text]
    if doubts and (mark == "." or len(doubts) == len(with_commas)):
        cause = "may hold a decimal comma or a digit group; write it with a point, or with neither"
        raise BadInput(f"{doubts[0][0]!r} {cause}", line=doubts[0][1])
    return numerals(written, mark)
