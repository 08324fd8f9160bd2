"""Totals with activities, chances, and each cell's part in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed
from ...solvers.dp.activities import parts_by_cell, sum_of_products
from ...solvers.dp.questions import Factors, product
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import InternalError
from ..files.reading import PathLike
from ..long_fractions import fraction
from ..results import Answer, Displayed
from .counting import Found, computed, with_proof


@dataclass(frozen=True)
class WeightedTotal(Answer, Displayed):
    """The sum, over the valid sets, of the product of their cells' activities."""

    total: Fraction


@dataclass(frozen=True)
class Shares(Answer, Displayed):
    """The total, and each cell's part of it: that of the sets which mark the cell."""

    total: int | Fraction
    by_cell: tuple[int | Fraction, ...]


@dataclass(frozen=True)
class Importance:
    cell: int
    birnbaum: Fraction
    """`complete` with the cell marked, less `complete` with it unmarked."""
    criticality: Fraction | None
    """That times the cell's chance, over `complete`. It is None if `complete` is 0."""


@dataclass(frozen=True)
class Chance(Answer, Displayed):
    """For cells that are marked independently, given those that are fixed."""

    ALSO = ("complete",)
    free: Fraction
    """The chance that the marked cells are a valid set."""
    by_cell: tuple[Importance, ...] | None = None

    @property
    def complete(self) -> Fraction:
        return 1 - self.free


def factors_of(activities: Sequence[Fraction]) -> list[Factors]:
    return [(one.denominator, one.numerator) for one in activities]


def weighted_total(
    board: Board,
    fixed: Fixed,
    activities: Sequence[Fraction],
    budget: Budget,
    certify: bool = False,
    out: PathLike | None = None,
) -> WeightedTotal:
    factors = factors_of(activities)
    total = sum_of_products(board, factors, fixed, budget)
    found = WeightedTotal(board, Fraction(total, _scale(activities)), **computed(fixed))
    return _certified(found, factors, total, out, budget) if certify else found


def shares(
    board: Board, fixed: Fixed, activities: Sequence[Fraction] | None, budget: Budget
) -> Shares:
    factors = [(1, 1)] * board.cells if activities is None else factors_of(activities)
    total, parts = _parts(board, fixed, factors, budget)
    sums = [total, *(own[1] * part[1] for own, part in zip(factors, parts, strict=True))]
    scale = _scale(activities or ())
    whole, *each = sums if activities is None else _fractions(sums, scale, budget)
    return Shares(board, whole, tuple(each), **computed(fixed))


def chance(
    board: Board,
    fixed: Fixed,
    chances: Sequence[Fraction],
    budget: Budget,
    certify: bool = False,
    out: PathLike | None = None,
) -> Chance:
    chances = _given(chances, fixed)
    factors = _factors_of_chances(chances)
    total = sum_of_products(board, factors, fixed, budget)
    found = Chance(board, Fraction(total, _scale(chances)), **computed(fixed))
    return _certified(found, factors, total, out, budget) if certify else found


def importances(board: Board, fixed: Fixed, chances: Sequence[Fraction], budget: Budget) -> Chance:
    """A fixed cell matters too, so it stays in the sweep, with the chance 0 or 1."""
    chances = _given(chances, fixed)
    total, parts = _parts(board, NOTHING_FIXED, _factors_of_chances(chances), budget)
    gains = [
        p.denominator * (left - marked) for p, (left, marked) in zip(chances, parts, strict=True)
    ]
    scale = _scale(chances)
    free, *birnbaums = _fractions([total, *gains], scale, budget)
    by_cell = []
    for cell, (p, gain) in enumerate(zip(chances, gains, strict=True)):
        budget.check()
        criticality = fraction(gain, scale - total) * p if free < 1 else None
        by_cell.append(Importance(cell, birnbaums[cell], criticality))
    return Chance(board, free, tuple(by_cell), **computed(fixed))


def _given(chances: Sequence[Fraction], fixed: Fixed) -> list[Fraction]:
    sure = dict.fromkeys(fixed.marked, Fraction(1)) | dict.fromkeys(fixed.unmarked, Fraction())
    return [sure.get(cell, p) for cell, p in enumerate(chances)]


def _factors_of_chances(chances: Sequence[Fraction]) -> list[Factors]:
    return [(p.denominator - p.numerator, p.numerator) for p in chances]


def _scale(numbers: Sequence[Fraction]) -> int:
    return int(product([1, *(one.denominator for one in numbers)]))


def _fractions(sums: Sequence[int], scale: int, budget: Budget) -> list[Fraction]:
    reduced = {}
    for one in set(sums):
        budget.check()
        reduced[one] = fraction(one, scale)
    return [reduced[one] for one in sums]


def _parts(
    board: Board, fixed: Fixed, factors: Sequence[Factors], budget: Budget
) -> tuple[int, list[Factors]]:
    parts = parts_by_cell(board, factors, fixed, budget)
    if not parts:
        return sum_of_products(board, factors, fixed, budget), parts
    return factors[0][0] * parts[0][0] + factors[0][1] * parts[0][1], parts


def _certified(
    found: Found, factors: Sequence[Factors], total: int, out: PathLike | None, budget: Budget
) -> Found:
    from ..proofs.certificate import Certificate
    from ..proofs.sums import Sum, prove_sum

    def prove() -> list[Certificate]:
        claim = Sum(found.board, found.fixed, is_table=False, factors=tuple(factors) or None)
        claim = replace(claim, are_chances=isinstance(found, Chance))
        certificate = prove_sum(claim, budget, known={0: total})
        if certificate.claim.total != total:
            raise InternalError(f"on {found.board.name} the DP's sum is not the certificate's")
        return [certificate]

    return with_proof(found, prove, out)
