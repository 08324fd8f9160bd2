"""The flat families `run`, `any` and `bingo`, whose lines lie on rows, columns and diagonals.

The checker builds these boards too, so they alone carry a `Grid`.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board, Grid, Plain
from ..geometry import Geometry
from .maps import SQUARE, on_map
from .spec import WRAPS, Spec

DIAGONALS = ("all", "main", "down", "up", "none")
Track = list[tuple[int, int]]


def build(spec: Spec) -> Board:
    board = _on_full_grid(spec)
    if spec.map and spec.has("free") and spec.map[len(spec.map) // 2][spec.sides[1] // 2] != SQUARE:
        raise BadInput("free needs a centre, but the map has no square there")
    return on_map(board, spec.map)


def _on_full_grid(spec: Spec) -> Board:
    spec.allow("free", diagonals=DIAGONALS, wrap=WRAPS)
    rows, cols = spec.flat_sides()
    diagonals = spec.options.get("diagonals", "all" if spec.family == "run" else "main")
    grid = Grid(spec.family, spec.length, rows, cols, diagonals, spec.has("wrap"), spec.has("free"))
    if grid == Grid("run", 2, 1, 1, diagonals, wrap=True):
        # Sequences on the torus start here, where the one cell is its own neighbour.
        return Board(1, [[0]], str(grid), geometry=Geometry.box((1, 1), wrap=(0, 1)))
    return _board(grid)


def grid_board(grid: Grid) -> Plain:
    try:
        return Plain(_board(grid))
    except BadInput as error:
        raise error.within(str(grid)) from None


def _board(grid: Grid) -> Board:
    _validate(grid)
    tracks = list(_tracks(grid))
    count = sum(_line_count(grid, len(track)) for track in tracks)
    limits.require_size(0, count, count * (grid.run or 0))
    cell = {place: number for number, place in enumerate(grid.places)}
    lines = (
        [cell[place] for place in line if place in cell]
        for track in tracks
        for line in _lines(grid, track)
    )
    return Board(len(cell), lines, str(grid), grid)


def _validate(grid: Grid) -> None:
    if min(grid.rows, grid.cols) < 1:
        raise BadInput("a grid needs at least one row and one column")
    if grid.run is not None and grid.run < 1:
        raise BadInput("a line needs at least one cell")
    if grid.free and not grid.rows % 2 == grid.cols % 2 == 1:
        raise BadInput("free needs a centre, so both sides must be odd")
    if grid.wrap and grid.family != "run":
        raise BadInput("wrap is for run, pattern, tiling and array boards")
    if grid.wrap and (grid.run or 0) > min(grid.rows, grid.cols):
        raise BadInput(
            f"with wrap, every side must be at least {grid.run}, or a run would meet itself; "
            "a pattern board with wrap allows that"
        )
    limits.require_size(grid.rows * grid.cols - grid.free)


def _tracks(grid: Grid) -> Iterator[Track]:
    """The whole rows, columns and diagonals that lines lie on; closed loops on a torus."""
    rows, cols = grid.rows, grid.cols
    yield from ([(r, c) for c in range(cols)] for r in range(rows))
    yield from ([(r, c) for r in range(rows)] for c in range(cols))
    if grid.diagonals == "main":
        if rows == cols:
            yield [(i, i) for i in range(rows)]
            yield [(i, cols - 1 - i) for i in range(rows)]
        return
    for slope in {"all": (1, -1), "down": (1,), "up": (-1,), "none": ()}[grid.diagonals]:
        unseen = {(r, c) for r in range(rows) for c in range(cols)}
        for r, c in sorted(unseen):
            track = []
            while (r, c) in unseen:
                unseen.remove((r, c))
                track.append((r, c))
                r, c = ((r + 1) % rows, (c + slope) % cols) if grid.wrap else (r + 1, c + slope)
            if track:
                yield track


def _line_count(grid: Grid, length: int) -> int:
    if grid.run is None:
        return 1
    if grid.family == "any":
        return comb(length, grid.run)
    return length if grid.wrap else max(0, length - grid.run + 1)


def _lines(grid: Grid, track: Track) -> Iterator[Track]:
    if grid.run is None:
        yield track
    elif grid.run > len(track):
        return
    elif grid.family == "any":
        yield from map(list, combinations(track, grid.run))
    else:
        loop = track + track[: grid.run]
        yield from (loop[i : i + grid.run] for i in range(_line_count(grid, len(track))))
