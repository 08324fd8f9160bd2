"""Plain text for terminals and logs: users' words made harmless, numbers and columns."""

import re
from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import zip_longest

WIDTH = 100


def harmless(text: str) -> str:
    """One line that can neither steer a terminal nor pose as a CI runner's `##[command]`."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"#(#\w*\[)", r"#\\\1", text)


def decimal(value: Fraction, digits: int = 8) -> str:
    """A fraction to so many significant digits, however small it is."""
    return f"{rounded(value, digits):g}"


def rounded(value: Fraction, digits: int) -> Decimal:
    """Only the leading digits are converted, since `Decimal` is slow to read a long integer."""
    top, bottom = value.numerator, value.denominator
    places = digits + 3 + (bottom.bit_length() - top.bit_length()) * 30103 // 100000
    leading, rest = divmod(top * 10 ** max(0, places), bottom * 10 ** max(0, -places))
    if not rest:
        return Context(digits).divide(Decimal(top), bottom)
    return Context(digits).create_decimal(f"{10 * leading + 5}e{-places - 1}")


def up_to_last_set(counts: Sequence[int]) -> Sequence[int]:
    """A table without its last zeros. Size 0 always stays."""
    return counts[: 1 + max((k for k, count in enumerate(counts) if count), default=0)]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural_of(noun)}"


def plural_of(noun: str) -> str:
    return "vertices" if noun == "vertex" else f"{noun}s"


def columns(
    rows: Sequence[Sequence[object]], aligned: Callable[[str, int], str] = str.rjust
) -> list[str]:
    """Columns that no terminal width cuts short, as counts must not be."""
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    widths = [width if width < WIDTH else 0 for width in widths]
    return ["  ".join(map(aligned, row, widths)) for row in texts]
