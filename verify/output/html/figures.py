"""The layout of a board's drawing, in units of one cell. The templates turn it into SVG."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, prod, sqrt

from ....solvers.boards.board import Board, Cells
from ....solvers.boards.geometry import Geometry
from ...text import layer_name, named, plural

Point = tuple[float, float]
"""Across, and then down."""

_MOST_CELLS = 1_600
_MOST_PLACES = 10_000  # of a grid, with its holes
_MOST_COLUMNS = 100  # more would be specks on a phone
_MOST_EDGES = 3_000
_LEAST_PANEL_WIDTH = 3  # for the name of a layer
_SPACING = 2.5  # cells between neighbours, if points that are off a grid were evenly spread


@dataclass(frozen=True)
class Drawing:
    label: str
    width: float
    height: float
    on_grid: bool
    cells: list[Point]
    marked: list[Point]
    free: list[Point]
    """The free centre, which is no cell, but counts as marked."""
    edges: list[tuple[Point, Point]]
    """Of a graph that is not on a grid."""
    strokes: list[tuple[Point, Point]]
    """Straight lines to point out."""
    captions: list[tuple[Point, str]]


def can_draw(board: Board) -> bool:
    geometry = board.geometry
    if geometry is None or not 0 < board.cells <= _MOST_CELLS:
        return False
    if geometry.sides is None:
        return len(geometry.places[0]) == 2
    return geometry.sides[-1] <= _MOST_COLUMNS and prod(geometry.sides) <= _MOST_PLACES


def drawing(
    board: Board, blocker: Collection[int] | None = None, lines: Sequence[Cells] = ()
) -> Drawing:
    """With a blocker, all other cells are marked; without one, no cell is."""
    geometry = board.geometry
    assert geometry is not None
    captions: list[tuple[Point, str]] = []
    edges = []
    if geometry.sides is None:
        points = _scattered(geometry)
        if len(board.lines) <= _MOST_EDGES:
            edges = [(points[line[0]], points[line[1]]) for line in board.lines if len(line) == 2]
    else:
        points, captions = _layered(geometry, geometry.sides)
    free = [(board.grid.cols // 2, board.grid.rows // 2)] if board.grid and board.grid.free else []
    marked = () if blocker is None else board.complement(tuple(blocker))

    label = board.name
    if lines:
        label += f", with {plural(len(lines), 'line')} that share no cell"
    if blocker is not None:
        label += f", with {set_in_words(board, tuple(blocker))} marked"
    corners = [*points, *free, *((x + _LEAST_PANEL_WIDTH - 1, y) for (x, y), _ in captions)]
    return Drawing(
        label=label,
        width=1 + max(x for x, _ in corners),
        height=1 + max(y for _, y in corners),
        on_grid=geometry.sides is not None,
        cells=points,
        marked=[points[cell] for cell in marked],
        free=list(free),
        edges=edges,
        strokes=[(points[line[0]], points[line[-1]]) for line in lines],
        captions=captions,
    )


def set_in_words(board: Board, blocker: Cells) -> str:
    """The cells outside the blocker, or the blocker itself if that is shorter to name."""
    if 2 * len(blocker) >= board.cells:
        return named(board, board.complement(blocker))
    return f"all cells but {named(board, blocker)}" if blocker else "all cells"


def _layered(
    geometry: Geometry, sides: Sequence[int]
) -> tuple[list[Point], list[tuple[Point, str]]]:
    """A grid. With more dimensions each layer is a panel, under its name."""
    *depths, rows, cols = sides
    if not depths:
        return [(col, row) for row, col in geometry.places], []
    abreast = ceil(sqrt(prod(depths)))
    across, down = max(cols, _LEAST_PANEL_WIDTH) + 1, rows + 1.5
    corners: dict[tuple[float, ...], Point] = {
        layer: (number % abreast * across, number // abreast * down)
        for number, layer in enumerate(product(*map(range, depths)))
    }
    points = []
    for *layer, row, col in geometry.places:
        left, top = corners[tuple(layer)]
        points.append((left + col, top + 1 + row))
    return points, [(corner, layer_name(layer)) for layer, corner in corners.items()]


def _scattered(geometry: Geometry) -> list[Point]:
    """Points that are off a grid keep their proportions."""
    downs, acrosses = zip(*geometry.places, strict=True)
    top, left = min(downs), min(acrosses)
    extent = max(max(downs) - top, max(acrosses) - left) or 1
    side = _SPACING * sqrt(len(geometry.places))
    return [
        (round((x - left) / extent * side, 2), round((y - top) / extent * side, 2))
        for y, x in geometry.places
    ]
