"""Where a board's cells go in a drawing.

A grid is drawn as squares, and any other board as dots: at its coordinates, or in a ring.
A tiling or a colouring has the panel of its ground.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from ..text import harmless

Point = tuple[float, float]
"""Across and down, in units of one square."""
Segment = tuple[Point, Point]

MOST_IN_A_RING = 100
ROW_WIDTH = 32  # squares, after which a new row starts
MOST_PLACES_PER_CELL = 4  # a grid that is emptier than this is drawn as dots, and not as text
_MOST_EDGES_DRAWN = 3_000
_FEW_LAYERS = 4
_LABEL_OFFSET = 0.6
_CHARACTER_WIDTH = 0.32


class Label(NamedTuple):
    at: Point
    text: str
    anchor: str = "start"
    """Which part of the text stands at the point: its start, middle or end."""


@dataclass
class Panel:
    """What is the same in the drawing of every set, from its top left corner."""

    width: float
    height: float
    cells: list[Point]
    squares: list[Point] = field(default_factory=list)
    free: list[Point] = field(default_factory=list)
    """Places that are always marked."""
    edges: list[Segment] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def layer_name(layer: Sequence[float]) -> str:
    return "layer " + ",".join(map(str, layer))


def panel_of(board: Board) -> Panel:
    has_tiles = board.overlay is not None and board.overlay.noun == "tiling"
    board = board.ground
    geometry = board.geometry
    if geometry is None or not geometry.places:
        return _ring(board)
    most_places = math.inf if has_tiles else MOST_PLACES_PER_CELL * board.cells
    if geometry.sides and math.prod(geometry.sides) <= most_places:
        return _squares(board, geometry.sides, geometry.places)
    if len(geometry.places[0]) > 2:
        raise BadInput(
            f"{board.name} has cells scattered in {len(geometry.places[0])} dimensions; a figure "
            "needs two coordinates for each cell, or a grid whose layers it can draw"
        )
    return _scatter(board, [(across, down) for down, across in geometry.places])


def _squares(board: Board, sides: Sequence[int], places: Sequence[Sequence[float]]) -> Panel:
    """A few layers stand side by side, and more in about as many rows as columns."""
    *depths, height, width = sides
    caption = 1 if depths else 0
    layers = list(product(*map(range, depths)))
    caption_width = len(layer_name(layers[-1])) * _CHARACTER_WIDTH if depths else 0
    step_x, step_y = max(width, caption_width) + 0.5, height + caption
    in_a_row = len(layers) if len(layers) <= _FEW_LAYERS else math.ceil(math.sqrt(len(layers)))
    abreast = max(1, min(in_a_row, int(ROW_WIDTH // step_x)))
    corners: dict[tuple[float, ...], Point] = {
        layer: (number % abreast * step_x, number // abreast * step_y + caption)
        for number, layer in enumerate(layers)
    }

    def centre(place: Sequence[float]) -> Point:
        left, top = corners[tuple(place[:-2])]
        return left + place[-1] + 0.5, top + place[-2] + 0.5

    cells = list(map(centre, places))
    free = [centre((height // 2, width // 2))] if board.grid and board.grid.free else []
    labels = [Label((x, y - 0.4), layer_name(layer)) for layer, (x, y) in corners.items() if layer]
    total_height = math.ceil(len(layers) / abreast) * step_y
    return Panel(abreast * step_x - 0.5, total_height, cells, cells + free, free, labels=labels)


def _scatter(board: Board, points: Sequence[Point]) -> Panel:
    """The points, scaled so that evenly spread ones would lie two or three squares apart."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    span = max(max(xs) - left, max(ys) - top) or 1
    scale = 3 * math.sqrt(len(points)) / span
    cells = [
        (round(0.5 + (x - left) * scale, 2), round(0.5 + (y - top) * scale, 2)) for x, y in points
    ]
    width, height = (max(axis) + 0.5 for axis in zip(*cells, strict=True))
    return Panel(width, height, cells, edges=_edges(board, cells))


def _ring(board: Board) -> Panel:
    if board.cells > MOST_IN_A_RING:
        raise BadInput(
            f"{board.name} has no geometry, and only {MOST_IN_A_RING} cells are drawn without one. "
            'Give it a "grid" or "coordinates" in a JSON board, such as `board --json` writes'
        )
    names = [harmless(f"{label!s:.20}") for label in board.labelled(range(board.cells))]
    radius = max(1.5, board.cells / 4)
    half_width = radius + _LABEL_OFFSET + _CHARACTER_WIDTH * max(map(len, names), default=0)
    half_height = radius + _LABEL_OFFSET + 0.5
    cells, labels = [], []
    for cell, name in enumerate(names):
        angle = math.tau * cell / board.cells
        x, y = math.sin(angle), -math.cos(angle)
        cells.append((half_width + radius * x, half_height + radius * y))
        outside = radius + _LABEL_OFFSET
        anchor = "middle" if abs(x) < 0.2 else "start" if x > 0 else "end"
        labels.append(Label((half_width + outside * x, half_height + outside * y), name, anchor))
    return Panel(2 * half_width, 2 * half_height, cells, edges=_edges(board, cells), labels=labels)


def _edges(board: Board, cells: Sequence[Point]) -> list[Segment]:
    """A graph's edges. Longer lines have no clear picture, so such a board shows none."""
    if len(board.lines) > _MOST_EDGES_DRAWN or any(len(line) > 2 for line in board.lines):
        return []
    return [(cells[line[0]], cells[line[1]]) for line in board.lines if len(line) == 2]
