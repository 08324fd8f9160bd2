"""The layout of a chart of odds. The templates turn it into SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, zip_longest
from math import ceil

from ...answers.game import Odds
from ...text import decimal

_MOST_LEVELS = 4
_MOST_TICKS = 8
_FINEST_LEVEL = Fraction(1, 10_000)


@dataclass(frozen=True)
class Series:
    name: str
    heights: list[tuple[int, float]]
    """Each possible value, and its height from 0 to 1."""
    mean: float | None


@dataclass(frozen=True)
class Chart:
    unit: str
    size: int
    series: list[Series]
    ticks: range
    levels: list[tuple[float, str]]
    chances: dict[int, list[str]]
    """For each possible value, its chance in each series."""


def chart(unit: str, players: Sequence[tuple[str, Odds]]) -> Chart:
    columns = zip_longest(*(odds.distribution for _, odds in players), fillvalue=Fraction())
    chances = {k: column for k, column in enumerate(columns) if any(column)}
    size = max(chances, default=0) + 2
    highest = max(map(max, chances.values()), default=Fraction(1))
    step = _round_step(highest / _MOST_LEVELS / _FINEST_LEVEL) * _FINEST_LEVEL
    steps = ceil(highest / step)
    series = [
        Series(
            name,
            [(k, float(p / (steps * step))) for k, p in enumerate(odds.distribution) if p],
            None if odds.mean is None else float(odds.mean),
        )
        for name, odds in players
    ]
    return Chart(
        unit,
        size,
        series,
        ticks=range(0, size, _round_step(Fraction(size, _MOST_TICKS))),
        levels=[(i / steps, f"{float(100 * i * step):g}%") for i in range(steps + 1)],
        chances={k: [decimal(p, 4) for p in column] for k, column in chances.items()},
    )


def _round_step(least: Fraction) -> int:
    """The first of 1, 2, 5, 10, 20, 50, … that is large enough."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
