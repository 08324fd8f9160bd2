"""A strip's generating function in lowest terms. It gives the least recurrence, and the growth."""

from decimal import Context, Decimal
from typing import NamedTuple

from flint import fmpz_poly

from ...boards.families.strips import Strip
from ...runtime.budget import Budget
from .automaton import least_length
from .totals import Totals

_GROWTH_DIGITS = 15
_GROWTH_BITS = 64  # after the point


class Series(NamedTuple):
    """The sum of a(n)·xⁿ from n = 1. Lowest powers are first; the denominator starts with 1."""

    numerator: list[int]
    denominator: list[int]


def series_of(strip: Strip, budget: Budget) -> Series:
    totals, least = Totals(strip, None, budget), least_length(strip)
    short = [0, *(totals.total(length, budget) for length in range(1, least))]
    annihilator = totals.annihilator(budget)
    assert annihilator is not None
    coefficients, terms = annihilator
    skipped = least - totals.automaton.end_rows
    for _ in range(skipped):
        latest = terms[len(terms) - len(coefficients) + 1 :]
        terms = [*terms, -sum(q * term for q, term in zip(coefficients, latest, strict=False))]
    known, denominator = short + terms[skipped:], fmpz_poly(coefficients[::-1])
    numerator = fmpz_poly(known).mul_low(denominator, len(known))
    common = numerator.gcd(denominator)
    common *= common[0]  # that is 1 or -1
    return Series(*([*map(int, (one // common).coeffs())] for one in (numerator, denominator)))


def growth_of(series: Series, budget: Budget) -> Decimal:
    """The largest root of the recurrence's polynomial p, or 0 if it has none.

    Counts are never negative, so no root is farther from 0 than a real one (Pringsheim). A number t
    is then above that root just if all the coefficients of p(x + t) are positive.
    """
    degree, unit = len(series.denominator) - 1, 1 << _GROWTH_BITS
    scaled = fmpz_poly([one * unit**at for at, one in enumerate(series.denominator)][::-1])

    def is_above(t: int) -> bool:
        budget.check()
        return all(one > 0 for one in scaled(fmpz_poly([t, 1])).coeffs())

    low, high = 0, unit
    while not is_above(high):
        low, high = high, 2 * high
    while degree and high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_above(middle) else (middle, high)
    return Context(_GROWTH_DIGITS).divide(Decimal(low), unit)
