"""A board is a number of cells and a set of lines. It is all that the engines share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TypeVar

from ..runtime import limits
from ..runtime.errors import BadInput
from . import labelled
from .geometry import Geometry

Cells = tuple[int, ...]
"""A set of cells, in ascending order."""

Item = TypeVar("Item")

_MATRIX = (
    "the lines look like the rows of a 0/1 matrix, but a line lists its cells' numbers. Use "
    "Board.from_incidence for an incidence matrix; make an adjacency matrix into a networkx or "
    "igraph graph, which is taken wherever a board is"
)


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
        words = [f"{self.family}{'' if self.run is None else self.run}:{self.rows}x{self.cols}"]
        if self.diagonals != ("all" if self.family == "run" else "main"):
            words.append(f"diagonals={self.diagonals}")
        if self.wrap:
            words.append("wrap")
        if self.free:
            words.append("free")
        return ",".join(words)


@dataclass(frozen=True, init=False)
class Board:
    """Cells 0..cells − 1 and the lines among them, kept sorted and distinct.

    `grid=(rows, columns)`, with more sides if need be, lays the cells out row by row. `labels` may
    be any objects. Boards are equal when their cells and lines are; the rest is for people.
    """

    cells: int
    lines: tuple[Cells, ...] = field(repr=False)
    name: str = field(compare=False)
    grid: Grid | None = field(compare=False, repr=False)
    """The spec that the lines follow, if it is one that the checker knows too."""
    labels: tuple[str, ...] | None = field(compare=False, repr=False)
    """What the user calls each cell, as text, where that is not its number from 0."""
    geometry: Geometry | None = field(compare=False, repr=False)
    reading: str = field(compare=False, repr=False)
    """How a file was understood, such as "read as METIS". It is empty for any other board."""
    _own_labels: tuple[Hashable, ...] | None = field(init=False, compare=False, repr=False)

    def __init__(
        self,
        cells: int,
        lines: Iterable[Iterable[int]],
        name: str = "",
        grid: Grid | Sequence[int] | None = None,
        labels: Iterable[Hashable] | None = None,
        *,
        geometry: Geometry | None = None,
        reading: str = "",
    ) -> None:
        if not _is_whole(cells) or cells < 0:
            raise BadInput(f"the number of cells must be a whole number, not {cells!r:.40}")
        cells = int(cells)
        limits.require_size(cells)
        geometry = geometry or _geometry_of(grid)
        if geometry and len(geometry.places) != cells:
            raise BadInput(f"the board has {cells} cells, but places for {len(geometry.places)}")
        own_labels = _labels_of(labels, cells)
        distinct = _lines_of(lines, cells)
        vars(self).update(
            cells=cells,
            lines=distinct,
            name=name or f"a board of {cells} cells and {len(distinct)} lines",
            grid=grid if isinstance(grid, Grid) else None,
            labels=None if own_labels is None else tuple(map(str, own_labels)),
            geometry=geometry,
            reading=reading,
            _own_labels=own_labels,
        )

    @classmethod
    def from_sets(
        cls,
        lines: Iterable[Iterable[Hashable]],
        cells: Iterable[Hashable] | None = None,
        name: str = "",
    ) -> Board:
        """The board whose lines are collections of any labels.

        `cells` lists every label in order, those on no line too. By default they are sorted.
        """
        labels, numbered = labelled.of_sets(lines, cells)
        return cls(len(labels), numbered, name, labels=labels)

    @classmethod
    def from_incidence(
        cls, matrix: object, labels: Iterable[Hashable] | None = None, name: str = ""
    ) -> Board:
        """The board of a 0/1 matrix with a row for each line and a column for each cell."""
        columns, lines = labelled.of_incidence(matrix)
        return cls(len(columns), lines, name, labels=columns if labels is None else labels)

    def labelled(self, cells: Iterable[int]) -> tuple[Hashable, ...]:
        """The user's own labels of these cells, in the cells' order; without labels, the cells."""
        labels = self._own_labels or range(self.cells)
        return tuple(labels[cell] for cell in _cells_of(cells, self.cells, "cells"))

    def numbered(self, labels: Iterable[Hashable]) -> Cells:
        """The cells that have these labels: the inverse of `labelled`."""
        cell = {label: number for number, label in enumerate(self.labelled(range(self.cells)))}
        try:
            return tuple(sorted({cell[label] for label in labels}))
        except KeyError as error:
            raise BadInput(f"no cell has the label {error.args[0]!r:.40}") from None

    def __getstate__(self) -> dict[str, object]:
        """Another process may not know the user's classes, so such labels travel as their text."""
        if _is_plain(self._own_labels):
            return vars(self)
        return {**vars(self), "_own_labels": self.labels}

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


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _is_plain(label: object) -> bool:
    if isinstance(label, tuple | frozenset):
        return type(label) in (tuple, frozenset) and all(map(_is_plain, label))
    return label is None or type(label) in (bool, int, float, str, bytes)


def _geometry_of(grid: Grid | Sequence[int] | None) -> Geometry | None:
    if grid is None:
        return None
    if isinstance(grid, Grid):
        return Geometry(grid.places, (grid.rows, grid.cols), grid.wrap)
    return Geometry.box(_listed(grid, "grid", "sides"))


def _labels_of(labels: Iterable[Hashable] | None, cells: int) -> tuple[Hashable, ...] | None:
    if labels is None:
        return None
    own = _listed(labels, "labels", "labels")
    if len(own) != cells:
        raise BadInput(f"the board has {cells} cells, but {len(own)} labels")
    are_numbers = all(_is_whole(label) and label == cell for cell, label in enumerate(own))
    return None if are_numbers else own


def _lines_of(lines: Iterable[Iterable[int]], cells: int) -> tuple[Cells, ...]:
    if not isinstance(lines, Iterable):
        raise BadInput(f"the lines must be a list of lists of cells, not {lines!r:.40}")
    distinct, incidences = set(), 0
    shared = list(range(cells))  # one object for each number, however often a file repeats it
    like_matrix = cells > 2  # a row of two entries, 0 and 1, is also a line
    for number, given in enumerate(lines):
        what = f"lines[{number}]"
        entries = _listed(given, what, "cells")
        like_matrix = like_matrix and len(entries) == cells and all(map(_is_bit, entries))
        if like_matrix and not all(map(_is_whole, entries)):
            raise BadInput(_MATRIX)
        line = _cells_of(entries, cells, what)
        distinct.add(tuple(map(shared.__getitem__, line)))
        incidences += len(line)
        if number >= limits.LINES or incidences > limits.INCIDENCES:
            limits.require_size(cells, number + 1, incidences)
    if like_matrix and distinct:
        raise BadInput(_MATRIX)
    return tuple(sorted(distinct))


def _is_bit(entry: object) -> bool:
    return isinstance(entry, Hashable) and entry in (0, 1)


def _listed(given: Iterable[Item], what: str, items: str) -> tuple[Item, ...]:
    if type(given) is tuple:
        return given
    try:
        iterator = iter(given)
    except TypeError:
        raise BadInput(f"{what} is not a list of {items}, but {given!r:.40}") from None
    return tuple(iterator)


def _cells_of(given: Iterable[int], cells: int, what: str) -> Cells:
    entries = _listed(given, what, "cells")
    if set(map(type, entries)) == {int} and min(entries) >= 0 and max(entries) < cells:
        return tuple(sorted(set(entries)))
    for cell in entries:
        if not _is_whole(cell) or not 0 <= cell < cells:
            known = f"cells are 0 to {cells - 1}" if cells else "the board has no cells"
            if isinstance(cell, str):
                known += "; `Board.numbered` turns labels into cells"
            raise BadInput(f"{what}: {cell!r:.40} is not a cell ({known})")
    return tuple(sorted(set(map(int, entries))))
