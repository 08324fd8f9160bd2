"""A claim, and the ways in which a computed value is held against a published one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..text import decimal
from ..verdicts import Evidence
from .facts import Facts

DEVIATIONS = 4  # how far another's random run may stray from the exact value


class Refuted(Exception):
    """The claim is false, or an engine is wrong."""


@dataclass(frozen=True)
class Shown:
    """How a claim was shown to hold."""

    evidence: Evidence
    methods: tuple[str, ...]
    detail: str = ""

    @classmethod
    def of_tables(cls, evidence: Evidence, methods: tuple[str, ...], detail: str = "") -> "Shown":
        """For a figure that Python works out from tables. No theorem covers that last step."""
        if evidence == Evidence.FORMAL:
            return cls(Evidence.CERTIFIED, ("tables that are formal", *methods), detail)
        return cls(evidence, methods, detail)


Test = Callable[[Facts], Shown]


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    test: Test
    full: bool = False

    @property
    def erratum(self) -> bool:
        return self.id.startswith("erratum")


class Claims(list[Claim]):
    def add(self, id: str, statement: str, *, full: bool = False) -> Callable[[Test], Test]:
        def register(test: Test) -> Test:
            self.append(Claim(id, statement, test, full))
            return test

        return register


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refuted(otherwise)


def require_value(what: str, claimed: object, found: Mapping[str, object]) -> None:
    """Each method must find the claimed value."""
    for method, value in found.items():
        require(value == claimed, f"{what} is {value!s:.300} by {method}, not {claimed!s:.300}")


def prints_as(value: Fraction | None, printed: str) -> bool:
    return value is not None and abs(value - Fraction(printed)) <= _half_unit(printed)


def require_printed(what: str, value: Fraction | None, printed: str) -> None:
    """The value must round to the printed digits. A printed integer must be exact."""
    require(prints_as(value, printed), f"{what} is {value and decimal(value)}, not {printed}")


def require_sampled(
    what: str, value: Fraction, variance: Fraction, printed: str, trials: int
) -> None:
    """A published sample mean must lie within its sampling error and its rounding."""
    beyond = max(Fraction(), abs(value - Fraction(printed)) - _half_unit(printed))
    close = beyond**2 * trials <= DEVIATIONS**2 * variance
    require(close, f"{what} is {decimal(value)}, too far from the sampled {printed}")


def _half_unit(printed: str) -> Fraction:
    exponent = int(Decimal(printed).as_tuple().exponent)
    return Fraction(10) ** exponent / 2 if exponent else Fraction()
