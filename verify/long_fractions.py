"""Fractions of long integers, reduced by GMP. Python's own reduction takes quadratic time."""

from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, cast

_LONG_BITS = 5_000  # from this length on, GMP repays the time that it takes to load


class _Reduced(NamedTuple):
    """`Fraction` takes the terms of any other rational number as they are."""

    numerator: int
    denominator: int


Rational.register(_Reduced)


def fraction(top: int | Fraction, bottom: int | Fraction) -> Fraction:
    if bottom.numerator.bit_length() < _LONG_BITS:
        return Fraction(top, bottom)
    from gmpy2 import mpq

    ratio = mpq(top) / mpq(bottom)
    return Fraction(cast(Rational, _Reduced(int(ratio.numerator), int(ratio.denominator))))
