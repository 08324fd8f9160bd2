"""Where a board's cells lie. Drawings and the turns and reflections of a grid come from this."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from numbers import Integral, Real
from typing import Any

from ..runtime import limits
from ..runtime.errors import BadInput

Place = tuple[float, ...]
"""The last coordinate is the column, the one before it the row, and any others the layer."""

MOST_DIMENSIONS = 16  # 14 sides of two cells are already past the limit on cells
_FARTHEST = 1e15  # doubles hold every whole number below this


@dataclass(frozen=True)
class Geometry:
    """The distinct places of the cells, in two or more dimensions."""

    places: tuple[Place, ...]
    sides: tuple[int, ...] | None = None
    """The box of a grid, whose places are whole numbers from 0. Not every place need be a cell."""
    wrap: tuple[int, ...] = ()
    """The axes whose ends are joined. On a torus that is all of them."""

    @classmethod
    def box(cls, sides: Sequence[int], *, wrap: tuple[int, ...] = ()) -> Geometry:
        """A full grid, whose cells go row by row, and then layer by layer."""
        whole = all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides)
        if not whole or not 1 <= len(sides) <= MOST_DIMENSIONS:
            raise BadInput(f"a grid is 1 to {MOST_DIMENSIONS} whole numbers, such as (3, 4)")
        if min(sides) < 1:
            raise BadInput("a grid needs at least one row and one column")
        box = tuple(map(int, sides)) if len(sides) > 1 else (1, int(sides[0]))
        limits.require_size(math.prod(box))
        return cls(tuple(product(*map(range, box))), box, wrap)

    @classmethod
    def at(cls, coordinates: Iterable[object]) -> Geometry:
        """Cells at the given points. If all coordinates are whole numbers, they lie on a grid."""
        places = [_place(point, cell) for cell, point in enumerate(coordinates)]
        first_at: dict[Place, int] = {}
        for cell, place in enumerate(places):
            if len(place) != len(places[0]):
                raise BadInput(f"cells 0 and {cell} have different numbers of coordinates")
            if first_at.setdefault(place, cell) != cell:
                raise BadInput(f"cells {first_at[place]} and {cell} have the same coordinates")
        places = [place if len(place) > 1 else (0, *place) for place in places]
        if not places or any(x % 1 for place in places for x in place):
            return cls(tuple(places))
        corner = [min(axis) for axis in zip(*places, strict=True)]
        shifted = tuple(
            tuple(int(x - low) for x, low in zip(place, corner, strict=True)) for place in places
        )
        return cls(shifted, tuple(max(axis) + 1 for axis in zip(*shifted, strict=True)))

    @property
    def is_full(self) -> bool:
        """Whether it is a grid with a cell at every place."""
        return self.sides is not None and math.prod(self.sides) == len(self.places)

    def cropped(self) -> Geometry:
        """Without the empty margins of a map, which would hide its symmetries."""
        is_tight = self.is_full or self.wrap or not self.sides or not self.places
        return self if is_tight else Geometry.at(self.places)


def _place(point: object, cell: int) -> Place:
    given = list(point) if isinstance(point, Iterable) else [point]
    numbers: list[Any] = [x for x in given if isinstance(x, Real) and not isinstance(x, bool)]
    place = tuple(float(x) for x in numbers if abs(x) < _FARTHEST)
    if not 1 <= len(place) == len(given) <= MOST_DIMENSIONS:
        raise BadInput(
            f"the coordinates of cell {cell}, {point!r:.40}, are not 1 to {MOST_DIMENSIONS} "
            "numbers below 10^15"
        )
    return place
