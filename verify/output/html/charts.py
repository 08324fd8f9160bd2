"""The layout of a chart of odds. The templates draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, zip_longest
from math import ceil

from ...answers.game import Odds

_MOST_LEVELS = 4
_MOST_TICKS = 8
_FINEST_LEVEL = Fraction(1, 10_000)
_VISIBLE = Fraction(1, 200)  # of a curve's peak, which is a pixel at most


@dataclass(frozen=True)
class Series:
    name: str
    heights: list[tuple[int, float]]
    """Each possible value on the axis, and its height from 0 to 1."""
    mean: float | None


@dataclass(frozen=True)
class Chart:
    unit: str
    axis: range
    series: list[Series]
    ticks: list[int]
    levels: list[tuple[float, str]]
    chances: dict[int, tuple[Fraction, ...]]
    """For each possible value, its chance in each series."""


def chart(unit: str, players: Sequence[tuple[str, Odds]]) -> Chart:
    columns = zip_longest(*(odds.distribution for _, odds in players), fillvalue=Fraction())
    chances = {k: column for k, column in enumerate(columns) if any(column)}
    seen = [k for _, odds in players for k in _visible(odds.distribution)] or [0]
    axis = range(max(0, min(seen) - 1), max(seen) + 2)
    tick = _round_step(Fraction(len(axis), _MOST_TICKS))
    highest = max(map(max, chances.values()), default=Fraction(1))
    step = _round_step(highest / _MOST_LEVELS / _FINEST_LEVEL) * _FINEST_LEVEL
    steps = ceil(highest / step)
    top = steps * step
    series = [
        Series(
            name,
            [(k, float(p / top)) for k, p in enumerate(odds.distribution) if p and k in axis],
            None if odds.mean is None else float(odds.mean),
        )
        for name, odds in players
    ]
    return Chart(
        unit,
        axis,
        series,
        ticks=[k for k in axis if k % tick == 0],
        levels=[(i / steps, f"{float(100 * i * step):g}%") for i in range(steps + 1)],
        chances=chances,
    )


def _visible(chances: Sequence[Fraction]) -> list[int]:
    least = _VISIBLE * max(chances, default=0)
    return [k for k, chance in enumerate(chances) if chance > least]


def _round_step(least: Fraction) -> int:
    """The first of 1, 2, 5, 10, 20, 50, … that is large enough."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
