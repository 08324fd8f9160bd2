"""A map stands for a spec's sides. A square that it lacks is no cell, and is on no line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board
from ..geometry import Geometry

SQUARE, MISSING = ".", "#"


def require_map(rows: Sequence[str], lines: Sequence[int | None] = ()) -> None:
    """`lines` says where each row stands in its file, if the map has one."""
    for number, row in enumerate(rows):
        line = lines[number] if lines else None
        if stray := re.search(r"[^.#]", row):
            cause = f"a map has only . for a square and # for none, but this has {stray[0]!r}"
            raise BadInput(cause, line=line)
        if not row or len(row) != len(rows[0]):
            cause = (
                f"row {number + 1} of the map has {len(row)} marks, and row 1 has {len(rows[0])}"
            )
            raise BadInput(cause if rows[0] else "the map's first row is empty", line=line)
    limits.require_size(len(rows) * len(rows[0]))


class Region:
    """The places of a grid that a map keeps. With no map, it keeps all."""

    def __init__(self, whole: Geometry, rows: Sequence[str]) -> None:
        kept = [
            number
            for number, place in enumerate(whole.places)
            if not rows or rows[int(place[0])][int(place[1])] == SQUARE
        ]
        self._cell = {number: cell for cell, number in enumerate(kept)}
        self.geometry = Geometry(tuple(whole.places[one] for one in kept), whole.sides, whole.wrap)

    def cell_of(self, number: int) -> int | None:
        """Its own number for a place of the whole grid, if it has that place."""
        return self._cell.get(number)

    def inside(self, sets: Iterable[Iterable[int]]) -> Iterator[tuple[int, ...]]:
        """Those that lie wholly in it, in its own numbering."""
        for numbers in map(sorted, sets):
            if all(number in self._cell for number in numbers):
                yield tuple(self._cell[number] for number in numbers)


def on_map(board: Board, rows: Sequence[str]) -> Board:
    """What is left of a full grid's lines. Its name keeps the options, and gets the map."""
    if not rows:
        return board
    assert board.geometry is not None
    region = Region(board.geometry, rows)
    name = re.sub(r":\d+x\d+", f":{'/'.join(rows)}", board.name, count=1)
    cells = len(region.geometry.places)
    return Board(cells, region.inside(board.lines), name, geometry=region.geometry)
