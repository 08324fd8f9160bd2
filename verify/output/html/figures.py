"""The geometry of drawings and charts. The templates turn it into SVG."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from ....solvers.boards.board import Board, Cells
from ...answers.game import Odds
from ...text import decimal, named

_MOST_DRAWN = 1_600  # cells


@dataclass(frozen=True)
class Drawing:
    """A grid: each square's row, column and state, and strokes from place to place."""

    label: str
    rows: int
    cols: int
    squares: list[tuple[int, int, str]]
    strokes: list[tuple[tuple[int, int], tuple[int, int]]]


@dataclass(frozen=True)
class Series:
    name: str
    bars: list[tuple[int, float, str]]
    """Each value, its bar's height from 0 to 1, and its chance in words."""
    mean: float | None


@dataclass(frozen=True)
class Chart:
    unit: str
    size: int
    series: list[Series]
    ticks: range
    levels: list[tuple[float, str]]


def can_draw(board: Board) -> bool:
    return board.grid is not None and board.cells <= _MOST_DRAWN


def drawing(
    board: Board, blocker: Collection[int] | None = None, lines: Sequence[Cells] = ()
) -> Drawing:
    """With a blocker, all other cells are marked; without, none is."""
    assert board.grid is not None
    grid, places = board.grid, board.grid.places
    states = ("open" if blocker is None or c in blocker else "marked" for c in range(board.cells))
    squares = [(*place, state) for place, state in zip(places, states, strict=True)]
    squares += [(grid.rows // 2, grid.cols // 2, "free")] * grid.free
    label = board.name + f", with {len(lines)} disjoint lines" * bool(lines)
    if blocker is not None:
        label += f", marked but for the cells {named(board, tuple(blocker))}"
    strokes = [(places[line[0]], places[line[-1]]) for line in lines]
    return Drawing(label, grid.rows, grid.cols, squares, strokes)


def chart(unit: str, players: Sequence[tuple[str, Odds]]) -> Chart:
    chances = [(k, p) for _, odds in players for k, p in enumerate(odds.distribution) if p]
    size = 2 + max((k for k, _ in chances), default=0)
    highest = max((p for _, p in chances), default=Fraction(1))
    step = _round_step(highest * 10_000 / 4) / Fraction(10_000)
    top = -(-highest // step) * step
    series = [
        Series(
            name,
            [(k, float(p / top), decimal(p, 4)) for k, p in enumerate(odds.distribution) if p],
            None if odds.mean is None else float(odds.mean),
        )
        for name, odds in players
    ]
    levels = [
        (float(i * step / top), f"{float(100 * i * step):g}%") for i in range(int(top / step) + 1)
    ]
    return Chart(unit, size, series, range(0, size, _round_step(Fraction(size, 8))), levels)


def _round_step(least: Fraction) -> int:
    steps = (m * int(10**power) for power in count() for m in (1, 2, 5))
    return next(step for step in steps if step >= least)
