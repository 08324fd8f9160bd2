"""Figures for a paper: valid sets in SVG or TikZ, and heat maps.

A figure has a panel for each set. Marked cells are filled, and a blocker's cells are not.
A tiling or a colouring is painted instead.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from ..text import decimal, harmless, named, noun_for_set, plural, valid
from .layout import ROW_WIDTH, Label, Painting, Panel, Patch, Point, painting, panel_of

Blockers = Sequence[Collection[int]]

MOST_CELLS_DRAWN = 100_000
_RADIUS = 0.32
_PIXELS = 20  # to a square, in SVG
_PALE, _DARK = (240, 246, 252), (8, 69, 148)  # the ends of a heat map's scale
_KEY_WIDTH, _KEY_DIGITS = 9, 4
_CENTIMETRES = 0.4  # to a square, in TikZ
_PAGE_CENTIMETRES = 15  # the width of a paper's text
_TEX_CENTIMETRES = 500  # TeX has no length over 575 cm


class _Figure(NamedTuple):
    board: Board
    title: str
    panel: Panel
    width: float
    height: float
    sets: list[tuple[Point, Collection[int]]]
    """Each blocker, with the corner of its panel."""

    def dots(self, blocker: Collection[int]) -> Iterator[tuple[Point, bool]]:
        """Where to draw a dot, and whether it is filled. On squares only marks are drawn."""
        yield from ((place, True) for place in self.panel.free)
        for cell, place in enumerate([] if self.board.overlay else self.panel.cells):
            if cell not in blocker or not self.panel.squares:
                yield place, cell not in blocker


def as_svg(board: Board, blockers: Blockers) -> str:
    figure = _figure(board, blockers)
    panel = figure.panel
    rows = _svg_start(figure.width, figure.height, figure.title)
    outline = list(map(_square, panel.squares))
    outline += [f"M{_at(one)}L{_at(other)}" for one, other in panel.edges]
    for corner, blocker in figure.sets:
        rows.append(f'<g transform="translate({_at(corner)})">')
        if outline:
            rows.append(f'<path d="{"".join(outline)}" fill="none" stroke="#999"/>')
        rows += _svg_paint(painting(board, panel, blocker), bool(panel.squares))
        for (x, y), marked in figure.dots(blocker):
            paint = 'fill="black"' if marked else 'fill="white" stroke="black"'
            rows.append(
                f'<circle cx="{_pixels(x)}" cy="{_pixels(y)}" r="{_pixels(_RADIUS)}" {paint}/>'
            )
        rows += map(_svg_text, panel.labels)
        rows.append("</g>")
    return "\n".join([*rows, "</svg>", ""])


def heat_map(board: Board, values: Sequence[Fraction], meaning: str) -> str:
    """An SVG in which a cell is darker the larger its value, with a key below it."""
    panel = heat_panel(board)
    least, most = min(values, default=Fraction()), max(values, default=Fraction())

    def patch(at: Point, value: Fraction) -> Patch:
        depth = (value - least) / (most - least) if most > least else bool(value)
        red, green, blue = (round(a + depth * (b - a)) for a, b in zip(_PALE, _DARK, strict=True))
        return Patch(at, (red, green, blue), "")

    title = harmless(f"{meaning} of each cell of {board.name}")
    rows = _svg_start(max(panel.width + 1, _KEY_WIDTH), panel.height + 4, title)
    rows.append(f'<g transform="translate({_at((0.5, 0.5))})" stroke="#999">')
    rows += (f'<path d="M{_at(one)}L{_at(other)}"/>' for one, other in panel.edges)
    for cell, (at, value) in enumerate(zip(panel.cells, values, strict=True)):
        (shape,) = _svg_paint(Painting([patch(at, value)], []), bool(panel.squares))
        words = harmless(f"{named(board, (cell,))[1:-1]}: {decimal(value, _KEY_DIGITS)}")
        rows.append(f"<g><title>{escape(words)}</title>{shape}</g>")
    labels = list(panel.labels)
    for row, value in enumerate((most, least)):
        down = panel.height + 1.2 * (row + 1)
        rows += _svg_paint(Painting([patch((0.5, down), value)], []), True)
        labels.append(Label((1.3, down), f"{meaning} {decimal(value, _KEY_DIGITS)}"))
    rows += ['<g stroke="none">', *map(_svg_text, labels), "</g>"]
    return "\n".join([*rows, "</g>", "</svg>", ""])


def heat_panel(board: Board) -> Panel:
    if board.overlay:
        raise BadInput(f"the cells of {board.name} overlap, so it has no heat map; use --to csv")
    return panel_of(board)


def _svg_start(width: float, height: float, title: str) -> list[str]:
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width * _PIXELS:.0f}" '
        f'height="{height * _PIXELS:.0f}" viewBox="0 0 {_pixels(width)} '
        f'{_pixels(height)}" font-family="sans-serif" font-size="11">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]


def _svg_paint(painted: Painting, on_squares: bool) -> Iterator[str]:
    for (x, y), colour, number in painted.patches:
        paint = 'fill="#{:02x}{:02x}{:02x}"'.format(*colour)
        if on_squares:
            yield f'<path d="{_square((x, y))}" {paint}/>'
        else:
            yield f'<circle cx="{_pixels(x)}" cy="{_pixels(y)}" r="{_pixels(0.45)}" {paint}/>'
        if number:
            yield _svg_text(Label((x, y), number, "middle"))
    if painted.borders:
        sides = "".join(f"M{_at(one)}L{_at(other)}" for one, other in painted.borders)
        yield f'<path d="{sides}" stroke="black" stroke-width="1.5" stroke-linecap="square"/>'


def _square(centre: Point) -> str:
    return f"M{_at((centre[0] - 0.5, centre[1] - 0.5))}h{_PIXELS}v{_PIXELS}h-{_PIXELS}z"


def _svg_text(label: Label) -> str:
    (x, y), words, anchor = label
    place = f'x="{_pixels(x)}" y="{_pixels(y)}" dy="0.35em" text-anchor="{anchor}"'
    return f"<text {place}>{escape(words)}</text>"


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
        rows += _tikz_paint(painting(board, panel, blocker), bool(panel.squares))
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


def _tikz_paint(painted: Painting, on_squares: bool) -> Iterator[str]:
    for (x, y), colour, number in painted.patches:
        paint = "fill={{rgb,255:red,{}; green,{}; blue,{}}}".format(*colour)
        if on_squares:
            yield rf"\path[{paint}] {_pair((x - 0.5, y - 0.5))} rectangle +(1,1);"
        else:
            yield rf"\path[{paint}] {_pair((x, y))} circle[radius=0.45];"
        if number:
            yield rf"\node[font=\tiny] at {_pair((x, y))} {{{number}}};"
    for one, other in painted.borders:
        yield rf"\draw[thick, line cap=rect] {_pair(one)} -- {_pair(other)};"


FIGURES: dict[str, Callable[[Board, Blockers], str]] = {"svg": as_svg, "tikz": as_tikz}


def _figure(board: Board, blockers: Blockers) -> _Figure:
    panel = panel_of(board)
    if not blockers:
        raise BadInput(f"{board.name} has no {valid(board)} set to draw")
    most = MOST_CELLS_DRAWN // max(len(panel.cells), len(panel.squares), len(panel.edges), 1)
    if len(blockers) > most:
        raise BadInput(
            f"a figure of this board holds at most {plural(most, 'set')}, not {len(blockers):,}; "
            "draw fewer (--show N), or one of each kind (--up-to-symmetry)"
        )
    step_x, step_y = panel.width + 1, panel.height + 1
    abreast = min(len(blockers), max(1, int(ROW_WIDTH // step_x)))
    sets: list[tuple[Point, Collection[int]]] = [
        ((0.5 + number % abreast * step_x, 0.5 + number // abreast * step_y), set(blocker))
        for number, blocker in enumerate(blockers)
    ]
    title = f"{plural(len(blockers), f'{valid(board)} {noun_for_set(board)}')} of {board.name}"
    title += "" if board.overlay else "; marked cells are filled"
    height = math.ceil(len(blockers) / abreast) * step_y
    return _Figure(board, harmless(title), panel, abreast * step_x, height, sets)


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
