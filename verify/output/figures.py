"""Line-free sets as a figure for a paper, in SVG or TikZ.

A figure has a panel for each set and each layer. Marked cells are filled, and a blocker's cells are
not. A grid is drawn as squares, and any other board as dots: at its coordinates, or in a ring.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import product
from typing import NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from ..text import harmless, layer_name, plural

Point = tuple[float, float]
"""Across and down, in units of one square."""
Blockers = Sequence[Collection[int]]

MOST_CELLS_DRAWN = 100_000
MOST_IN_A_RING = 100
_MOST_PLACES_PER_CELL = 4  # a grid that is emptier than this is drawn as dots
_MOST_EDGES_DRAWN = 2_000  # in one panel
_ROW_WIDTH = 32  # squares, after which the next set starts a new row
_RADIUS = 0.32
_LABEL_OFFSET = 0.6
_CHARACTER_WIDTH = 0.32
_PIXELS = 20  # to a square, in SVG
_CENTIMETRES = 0.4  # to a square, in TikZ
_PAGE_CENTIMETRES = 15  # the width of a paper's text
_TEX_CENTIMETRES = 500  # TeX has no length over 575 cm


class _Label(NamedTuple):
    at: Point
    text: str
    anchor: str = "start"
    """Which part of the text stands at the point: its start, middle or end."""


@dataclass
class _Panel:
    """What is the same in the drawing of every set, from its top left corner."""

    width: float
    height: float
    cells: list[Point]
    squares: list[Point] = field(default_factory=list)
    free: list[Point] = field(default_factory=list)
    """Places that are always marked."""
    edges: list[tuple[Point, Point]] = field(default_factory=list)
    labels: list[_Label] = field(default_factory=list)


class _Figure(NamedTuple):
    title: str
    panel: _Panel
    width: float
    height: float
    sets: list[tuple[Point, Collection[int]]]
    """Each blocker, with the corner of its panel."""

    def dots(self, blocker: Collection[int]) -> Iterator[tuple[Point, bool]]:
        """Where to draw a dot, and whether it is filled. On squares only marks are drawn."""
        yield from ((place, True) for place in self.panel.free)
        for cell, place in enumerate(self.panel.cells):
            if cell not in blocker or not self.panel.squares:
                yield place, cell not in blocker


def as_svg(board: Board, blockers: Blockers) -> str:
    figure = _figure(board, blockers)
    panel = figure.panel
    rows = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{figure.width * _PIXELS:.0f}" '
        f'height="{figure.height * _PIXELS:.0f}" viewBox="0 0 {_pixels(figure.width)} '
        f'{_pixels(figure.height)}" font-family="sans-serif" font-size="11">',
        f"<title>{escape(figure.title)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    outline = [
        f"M{_at((x - 0.5, y - 0.5))}h{_PIXELS}v{_PIXELS}h-{_PIXELS}z" for x, y in panel.squares
    ]
    outline += [f"M{_at(one)}L{_at(other)}" for one, other in panel.edges]
    for corner, blocker in figure.sets:
        rows.append(f'<g transform="translate({_at(corner)})">')
        if outline:
            rows.append(f'<path d="{"".join(outline)}" fill="none" stroke="#999"/>')
        for (x, y), marked in figure.dots(blocker):
            paint = 'fill="black"' if marked else 'fill="white" stroke="black"'
            rows.append(
                f'<circle cx="{_pixels(x)}" cy="{_pixels(y)}" r="{_pixels(_RADIUS)}" {paint}/>'
            )
        for (x, y), words, anchor in panel.labels:
            rows.append(
                f'<text x="{_pixels(x)}" y="{_pixels(y)}" dy="0.35em" text-anchor="{anchor}">'
                f"{escape(words)}</text>"
            )
        rows.append("</g>")
    return "\n".join([*rows, "</svg>", ""])


def as_tikz(board: Board, blockers: Blockers) -> str:
    """A `tikzpicture`, for a document that loads the package tikz."""
    figure = _figure(board, blockers)
    panel = figure.panel
    unit = min(_CENTIMETRES, _PAGE_CENTIMETRES / figure.width, _TEX_CENTIMETRES / figure.height)
    rows = [
        f"% {_tex(figure.title)}",
        rf"\begin{{tikzpicture}}[x={unit:.3f}cm, y=-{unit:.3f}cm, radius={_RADIUS}]",
    ]
    for corner, blocker in figure.sets:
        rows.append(rf"\begin{{scope}}[shift={{{_pair(corner)}}}]")
        for x, y in panel.squares:
            rows.append(rf"\draw[gray] {_pair((x - 0.5, y - 0.5))} rectangle +(1,1);")
        rows += [rf"\draw[gray] {_pair(one)} -- {_pair(other)};" for one, other in panel.edges]
        for place, marked in figure.dots(blocker):
            command = r"\fill" if marked else r"\draw[fill=white]"
            rows.append(f"{command} {_pair(place)} circle;")
        for place, words, anchor in panel.labels:
            side = {"start": "west", "middle": "center", "end": "east"}[anchor]
            rows.append(
                rf"\node[anchor={side}, inner sep=0, font=\tiny] at {_pair(place)} "
                f"{{{_tex(words)}}};"
            )
        rows.append(r"\end{scope}")
    return "\n".join([*rows, r"\end{tikzpicture}", ""])


FIGURES: dict[str, Callable[[Board, Blockers], str]] = {"svg": as_svg, "tikz": as_tikz}


def require_drawable(board: Board) -> None:
    """Refuse, before any long search, a board of which there can be no figure."""
    _panel(board)


def _figure(board: Board, blockers: Blockers) -> _Figure:
    panel = _panel(board)
    if not blockers:
        raise BadInput(f"{board.name} has no line-free set to draw")
    most = MOST_CELLS_DRAWN // max(len(panel.cells), len(panel.squares), len(panel.edges), 1)
    if len(blockers) > most:
        raise BadInput(
            f"a figure of this board holds at most {plural(most, 'set')}, not {len(blockers):,}; "
            "draw fewer (--show N), or one of each kind (--up-to-symmetry)"
        )
    step_x, step_y = panel.width + 1, panel.height + 1
    abreast = min(len(blockers), max(1, int(_ROW_WIDTH // step_x)))
    sets: list[tuple[Point, Collection[int]]] = [
        ((0.5 + number % abreast * step_x, 0.5 + number // abreast * step_y), set(blocker))
        for number, blocker in enumerate(blockers)
    ]
    title = f"{plural(len(blockers), 'line-free set')} of {board.name}; marked cells are filled"
    height = math.ceil(len(blockers) / abreast) * step_y
    return _Figure(harmless(title), panel, abreast * step_x, height, sets)


def _panel(board: Board) -> _Panel:
    geometry = board.geometry
    if geometry is None or not geometry.places:
        return _ring(board)
    if geometry.sides and math.prod(geometry.sides) <= _MOST_PLACES_PER_CELL * board.cells:
        return _squares(board, geometry.sides, geometry.places)
    if len(geometry.places[0]) > 2:
        raise BadInput(
            f"{board.name} has cells scattered in {len(geometry.places[0])} dimensions; a figure "
            "needs two coordinates for each cell, or a grid whose layers it can draw"
        )
    return _scatter(board, [(across, down) for down, across in geometry.places])


def _squares(board: Board, sides: Sequence[int], places: Sequence[Sequence[float]]) -> _Panel:
    """Layers stand in a row, or in rows of rows where there are more than three dimensions."""
    *depths, height, width = sides
    caption = 1 if depths else 0
    layers = list(product(*map(range, depths)))
    caption_width = len(layer_name(layers[-1])) * _CHARACTER_WIDTH if depths else 0
    step_x, step_y = max(width, caption_width) + 0.5, height + caption
    abreast = min(depths[-1], max(1, int(_ROW_WIDTH // step_x))) if depths else 1
    corners: dict[tuple[float, ...], Point] = {
        layer: (number % abreast * step_x, number // abreast * step_y + caption)
        for number, layer in enumerate(layers)
    }

    def centre(place: Sequence[float]) -> Point:
        left, top = corners[tuple(place[:-2])]
        return left + place[-1] + 0.5, top + place[-2] + 0.5

    cells = list(map(centre, places))
    free = [centre((height // 2, width // 2))] if board.grid and board.grid.free else []
    labels = [_Label((x, y - 0.4), layer_name(layer)) for layer, (x, y) in corners.items() if layer]
    total_height = math.ceil(len(layers) / abreast) * step_y
    return _Panel(abreast * step_x - 0.5, total_height, cells, cells + free, free, labels=labels)


def _scatter(board: Board, points: Sequence[Point]) -> _Panel:
    """The points, scaled so that evenly spread ones would lie two or three squares apart."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    span = max(max(xs) - left, max(ys) - top) or 1
    size = 3 * math.sqrt(len(points))
    cells = [(0.5 + (x - left) / span * size, 0.5 + (y - top) / span * size) for x, y in points]
    width, height = (max(axis) + 0.5 for axis in zip(*cells, strict=True))
    return _Panel(width, height, cells, edges=_edges(board, cells))


def _ring(board: Board) -> _Panel:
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
        labels.append(_Label((half_width + outside * x, half_height + outside * y), name, anchor))
    return _Panel(2 * half_width, 2 * half_height, cells, edges=_edges(board, cells), labels=labels)


def _edges(board: Board, cells: Sequence[Point]) -> list[tuple[Point, Point]]:
    """A graph's edges. Longer lines have no clear picture, so such a board shows none."""
    if len(board.lines) > _MOST_EDGES_DRAWN or any(len(line) > 2 for line in board.lines):
        return []
    return [(cells[line[0]], cells[line[1]]) for line in board.lines if len(line) == 2]


def _pixels(length: float) -> str:
    return f"{round(length * _PIXELS, 1):g}"


def _at(point: Point) -> str:
    return " ".join(map(_pixels, point))


def _pair(point: Point) -> str:
    return f"({round(point[0], 2):g},{round(point[1], 2):g})"


def _tex(words: str) -> str:
    """Text that TeX prints and never obeys."""
    commands = {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
    return "".join(commands.get(c, f"\\{c}" if c in "#$%&_{}" else c) for c in words)
