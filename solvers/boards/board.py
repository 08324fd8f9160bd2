"""A board is some cells, with lines, quotas and weights. It is all that the engines share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, NewType

from ..runtime import limits
from ..runtime.errors import BadInput
from . import labelled
from .geometry import Geometry
from .rules import Cells as Cells
from .rules import Quota as Quota
from .rules import amount_of, cells_of, is_whole, lines_of, listed, quotas_of, weights_of

_RULES = ("cells", "lines", "quotas", "weights", "size")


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


class Overlay(NamedTuple):
    """The cells are tiles, edges or colours, which are laid on the cells of another board."""

    ground: Board
    covers: tuple[Cells, ...]
    """For each cell, the ground's cells under it."""
    noun: str = "tiling"
    """What a valid set is called."""
    colours: int = 0
    """With some, cell c has the colour c mod `colours`."""
    has_gaps: bool = False
    """Whether a tiling may leave squares bare."""

    def symbol(self, colour: int) -> str:
        """Colours count from 1, and an array's digits from 0."""
        return str(colour if self.noun == "array" else colour + 1)


@dataclass(frozen=True, init=False, eq=False)
class Board:
    """Cells 0..cells − 1, with the lines and quotas among them kept sorted and distinct.

    A set is valid if it holds no line and meets every quota, and its size is the sum of its
    weights. A quota is (cells, min, max), where None is no bound. With `size`, only the sets of
    that size are valid.

    `grid=(rows, columns)`, with more sides if need be, lays the cells out row by row. `labels` may
    be any objects. Those, and the name, are for people: they play no part in equality.
    """

    cells: int
    lines: tuple[Cells, ...] = field(repr=False)
    quotas: tuple[Quota, ...] = field(repr=False)
    weights: tuple[int, ...] = field(repr=False)
    size: int | None = field(repr=False)
    name: str
    grid: Grid | None = field(repr=False)
    """The spec that the lines follow, if it is one that the checker knows too."""
    labels: tuple[str, ...] | None = field(repr=False)
    """What the user calls each cell, as text, where that is not its number from 0."""
    geometry: Geometry | None = field(repr=False)
    overlay: Overlay | None = field(repr=False)
    reading: str = field(repr=False)
    """How a file was understood, such as "read as METIS". It is empty for any other board."""
    spec: str | None = field(repr=False)
    """The spec that builds just this board, in its usual spelling, if one does."""
    dominated: Board | None = field(repr=False)
    """The graph whose dominating sets are its blockers, if it was made from one."""
    is_maximal: bool = field(repr=False)
    """Whether its quotas with a minimum only say that no cell can be added to a valid set."""
    _own_labels: tuple[Hashable, ...] | None = field(init=False, repr=False)

    def __init__(
        self,
        cells: int,
        lines: Iterable[Iterable[int]] = (),
        name: str = "",
        grid: Grid | Sequence[int] | None = None,
        labels: Iterable[Hashable] | None = None,
        *,
        quotas: Iterable[tuple[Iterable[int], int | None, int | None]] = (),
        weights: Iterable[int] | None = None,
        size: int | None = None,
        geometry: Geometry | None = None,
        overlay: Overlay | None = None,
        reading: str = "",
        spec: str | None = None,
        dominated: Board | None = None,
        is_maximal: bool = False,
    ) -> None:
        if not is_whole(cells) or cells < 0:
            raise BadInput(f"the number of cells must be a whole number, not {cells!r:.40}")
        cells = int(cells)
        limits.require_size(cells)
        geometry = geometry or _geometry_of(grid)
        if geometry and len(geometry.places) != cells:
            raise BadInput(f"the board has {cells} cells, but places for {len(geometry.places)}")
        own_labels = _labels_of(labels, cells)
        vars(self).update(
            cells=cells,
            lines=lines_of(lines, cells),
            quotas=quotas_of(quotas, cells),
            weights=weights_of(weights, cells),
            size=None if size is None else amount_of(size, "the size"),
        )
        rules = _some(len(self.lines), "line")
        if self.quotas:
            rules += f", with {_some(len(self.quotas), 'quota')}"
        vars(self).update(
            name=name or f"a board of {_some(cells, 'cell')} and {rules}",
            grid=grid if isinstance(grid, Grid) and self.is_plain else None,
            labels=None if own_labels is None else tuple(map(str, own_labels)),
            geometry=geometry,
            overlay=overlay,
            reading=reading,
            spec=spec,
            dominated=dominated,
            is_maximal=is_maximal,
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
    def from_exact_cover(
        cls,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        secondary: Iterable[Hashable] = (),
        name: str = "",
    ) -> Board:
        """A cell for each option, which is a collection of items. A mapping's keys are labels.

        The marked options cover each item exactly once, or if it is `secondary` at most once.
        """
        labels = list(options) if isinstance(options, Mapping) else None
        given = options.values() if isinstance(options, Mapping) else options
        cells, quotas = labelled.of_exact_cover(given, secondary)
        return cls(cells, name=name, labels=labels, quotas=quotas)

    @classmethod
    def from_incidence(
        cls, matrix: object, labels: Iterable[Hashable] | None = None, name: str = ""
    ) -> Board:
        """The board of a 0/1 matrix with a row for each line and a column for each cell."""
        columns, lines = labelled.of_incidence(matrix)
        return cls(len(columns), lines, name, labels=columns if labels is None else labels)

    @cached_property
    def is_weighted(self) -> bool:
        return self.weights.count(1) < self.cells

    @property
    def has_quotas(self) -> bool:
        """A board's one size counts as a quota."""
        return bool(self.quotas) or self.size is not None

    @property
    def is_plain(self) -> bool:
        """Whether it has lines alone: no quotas, and no weights."""
        return not self.has_quotas and not self.is_weighted

    def plain(self, user: str, error: type[Exception] = BadInput) -> Plain:
        """Itself, for a `user` that knows only lines. Any other board is refused in that name."""
        if not self.is_plain:
            has = {"quotas": self.quotas, "weights": self.is_weighted}
            more = [name for name, given in has.items() if given] or ["only one size"]
            raise error(f"{user} takes only lines, but {self.name} has {' and '.join(more)}")
        return Plain(self)

    @cached_property
    def scopes(self) -> tuple[Cells, ...]:
        """The cells of each line, and then those of each quota."""
        return self.lines + tuple(quota.cells for quota in self.quotas)

    @property
    def ground(self) -> Board:
        """What a drawing shows: the board under the tiles or colours, or else this one."""
        return self.overlay.ground if self.overlay else self

    def with_size_as_quota(self) -> Board:
        """An equal board, in the form that files, certificates and sweeps take.

        Without weights, its one size is there a quota over all cells.
        """
        if self.size is None or self.is_weighted:
            return self
        quotas = [*self.quotas, (range(self.cells), self.size, self.size)]
        return self.changed(quotas=quotas, size=None, name=self.name, spec=self.spec)

    @cached_property
    def definition(self) -> tuple[object, ...]:
        """All that equality compares, and that the fingerprint hashes."""
        board = self.with_size_as_quota()
        more = () if board.is_plain else (board.quotas, board.weights, board.size)
        return board.cells, board.lines, *more

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.definition == other.definition

    def __hash__(self) -> int:
        return hash(self.definition)

    @cached_property
    def full_size(self) -> int:
        """That of the set of all cells. A table runs from 0 to this."""
        return sum(self.weights)

    def size_of(self, cells: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, cells))

    def changed(self, **changes: Any) -> Board:
        """A board that keeps all that is not named. With other rules, it has no name or spec."""
        kept: dict[str, Any] = {"labels": self._own_labels}
        if not changes.keys().isdisjoint(_RULES):
            kept |= {"name": "", "grid": None, "spec": None}
        if "grid" in changes and changes["grid"] is not None:
            kept["geometry"] = None
        return replace(self, **kept | changes)

    def called(self, name: str, *, spec: str | None) -> Board:
        """The same board under another name. It is quicker than `changed`."""
        renamed = object.__new__(type(self))
        vars(renamed).update(vars(self).copy(), name=name, spec=spec)
        return renamed

    def labelled(self, cells: Iterable[int]) -> tuple[Hashable, ...]:
        """The user's own labels of these cells, in the cells' order; without labels, the cells."""
        labels = self._own_labels or range(self.cells)
        return tuple(labels[cell] for cell in cells_of(cells, self.cells, "cells"))

    def numbered(self, labels: Iterable[Hashable]) -> Cells:
        """The cells that have these labels: the inverse of `labelled`."""
        cell = {label: number for number, label in enumerate(self.labelled(range(self.cells)))}
        try:
            return tuple(sorted({cell[label] for label in labels}))
        except KeyError as error:
            raise BadInput(f"no cell has the label {error.args[0]!r:.40}") from None

    def __getstate__(self) -> dict[str, object]:
        """Another process may not know the user's classes, so such labels travel as their text."""
        state = vars(self).copy()  # another thread may be adding a cached property
        if not _is_built_in(self._own_labels):
            state["_own_labels"] = self.labels
        return state

    def complement(self, cells: Iterable[int]) -> Cells:
        chosen = set(cells)
        return tuple(cell for cell in range(self.cells) if cell not in chosen)

    def is_blocker(self, cells: Iterable[int]) -> bool:
        """Whether the other cells are a valid set. On a plain board, these meet every line."""
        chosen = set(cells)
        return (
            not any(chosen.isdisjoint(line) for line in self.lines)
            and all(
                least <= len(own) - len(chosen.intersection(own)) <= most
                for own, least, most in self.quotas
            )
            and (self.size is None or self.size == self.full_size - self.size_of(chosen))
        )

    def fixing(self, marked: Iterable[int] = (), unmarked: Iterable[int] = ()) -> Fixed:
        fixed = Fixed(
            cells_of(marked, self.cells, "marked"), cells_of(unmarked, self.cells, "unmarked")
        )
        if both := set(fixed.marked) & set(fixed.unmarked):
            raise BadInput(f"cell {min(both)} cannot be both marked and unmarked")
        return fixed


Plain = NewType("Plain", Board)
"""What code that knows only lines must take, so that the type checker makes its callers ask."""


@dataclass(frozen=True)
class Fixed:
    """Cells whose state is given."""

    marked: Cells = ()
    unmarked: Cells = ()

    def __bool__(self) -> bool:
        return bool(self.marked or self.unmarked)


NOTHING_FIXED = Fixed()


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _is_built_in(label: object) -> bool:
    if isinstance(label, tuple | frozenset):
        return type(label) in (tuple, frozenset) and all(map(_is_built_in, label))
    return label is None or type(label) in (bool, int, float, str, bytes)


def _geometry_of(grid: Grid | Sequence[int] | None) -> Geometry | None:
    if grid is None:
        return None
    if isinstance(grid, Grid):
        return Geometry(grid.places, (grid.rows, grid.cols), (0, 1) if grid.wrap else ())
    return Geometry.box(listed(grid, "grid", "sides"))


def _labels_of(labels: Iterable[Hashable] | None, cells: int) -> tuple[Hashable, ...] | None:
    if labels is None:
        return None
    own = listed(labels, "labels", "labels")
    if len(own) != cells:
        raise BadInput(f"the board has {cells} cells, but {len(own)} labels")
    are_numbers = all(is_whole(label) and label == cell for cell, label in enumerate(own))
    return None if are_numbers else own
