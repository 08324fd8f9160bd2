"""A board is a number of cells and a set of lines. It is all that the engines share."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ..runtime import limits
from ..runtime.errors import BadInput

Cells = tuple[int, ...]
"""A set of cells, in ascending order."""


@dataclass(frozen=True)
class Grid:
    """A grid family and its options. `str` gives the spec."""

    family: str
    run: int | None
    rows: int
    cols: int
    diagonals: str
    wrap: bool = False
    free: bool = False

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """The row and column of each cell."""
        centre = (self.rows // 2, self.cols // 2) if self.free else None
        return tuple((r, c) for r in range(self.rows) for c in range(self.cols) if (r, c) != centre)

    def __str__(self) -> str:
        usual = "all" if self.family == "run" else "main"
        return (
            f"{self.family}{'' if self.run is None else self.run}:{self.rows}x{self.cols}"
            + (f",diagonals={self.diagonals}" if self.diagonals != usual else "")
            + ",wrap" * self.wrap
            + ",free" * self.free
        )


@dataclass(frozen=True, init=False)
class Board:
    """Cells 0..cells − 1 and the lines among them, kept sorted and distinct.

    Boards are equal when their cells and lines are; names and shapes are only for people.
    """

    cells: int
    lines: tuple[Cells, ...] = field(repr=False)
    name: str = field(compare=False)
    grid: Grid | None = field(compare=False, repr=False)
    labels: tuple[str, ...] | None = field(compare=False, repr=False)
    """What a board file calls each cell, where that is not its number from 0."""

    def __init__(
        self,
        cells: int,
        lines: Iterable[Iterable[int]],
        name: str = "",
        grid: Grid | None = None,
        labels: tuple[str, ...] | None = None,
    ) -> None:
        if type(cells) is not int or cells < 0:
            raise BadInput(f"the number of cells must be a whole number, not {cells!r:.40}")
        limits.require_size(cells)
        distinct, incidences = set(), 0
        for number, given in enumerate(lines):
            line = _cells_of(given, cells, f"lines[{number}]")
            distinct.add(line)
            incidences += len(line)
            if number >= limits.LINES or incidences > limits.INCIDENCES:
                limits.require_size(cells, number + 1, incidences)
        name = name or f"a board of {cells} cells and {len(distinct)} lines"
        vars(self).update(
            cells=cells, lines=tuple(sorted(distinct)), name=name, grid=grid, labels=labels
        )

    def complement(self, cells: Iterable[int]) -> Cells:
        chosen = set(cells)
        return tuple(cell for cell in range(self.cells) if cell not in chosen)

    def is_blocker(self, cells: Iterable[int]) -> bool:
        """Whether the cells meet every line."""
        chosen = set(cells)
        return not any(chosen.isdisjoint(line) for line in self.lines)

    def fixing(self, marked: Iterable[int] = (), unmarked: Iterable[int] = ()) -> Fixed:
        fixed = Fixed(
            _cells_of(marked, self.cells, "marked"), _cells_of(unmarked, self.cells, "unmarked")
        )
        if both := set(fixed.marked) & set(fixed.unmarked):
            raise BadInput(f"cell {min(both)} cannot be both marked and unmarked")
        return fixed


@dataclass(frozen=True)
class Fixed:
    """Cells whose state is given."""

    marked: Cells = ()
    unmarked: Cells = ()

    def __bool__(self) -> bool:
        return bool(self.marked or self.unmarked)


NOTHING_FIXED = Fixed()


def _cells_of(given: Iterable[int], cells: int, what: str) -> Cells:
    chosen = set()
    for cell in given:
        if isinstance(cell, bool) or not hasattr(cell, "__index__") or not 0 <= cell < cells:
            known = f"cells are 0 to {cells - 1}" if cells else "the board has no cells"
            raise BadInput(f"{what}: {cell!r:.40} is not a cell ({known})")
        chosen.add(int(cell))
    return tuple(sorted(chosen))
