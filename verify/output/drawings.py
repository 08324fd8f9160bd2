"""What is drawn on a board's panel: marks, paint and strokes. SVG and TikZ both write this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ...solvers.boards.board import Board, Cells, Overlay
from ...solvers.runtime.errors import BadInput
from ..text import decimal, harmless, plural
from ..wording import kind_of, named
from .layout import Label, Panel, Point, Segment, panel_of
from .tiles import Tiles

Colour = tuple[int, int, int]
"""Red, green and blue."""

DOT_RADIUS, PATCH_RADIUS = 0.34, 0.45
_PALETTE = (
    (141, 184, 232),
    (245, 185, 122),
    (150, 211, 154),
    (238, 154, 160),
    (197, 170, 226),
    (240, 224, 128),
    (133, 214, 212),
    (205, 178, 150),
    (240, 178, 222),
    (196, 216, 112),
    (190, 196, 204),
    (160, 164, 244),
)
"""All are light enough for black text."""
_PALE, _DARK = (240, 246, 252), (8, 69, 148)  # the ends of a heat map's scale
_KEY_WIDTH, _KEY_DIGITS = 9, 4


class Patch(NamedTuple):
    """The paint on one square or dot."""

    at: Point
    colour: Colour
    text: str = ""
    tip: str = ""
    """What a pointer that rests on it shows."""


@dataclass(frozen=True)
class Drawing:
    title: str
    panel: Panel
    filled: Sequence[Point] = ()
    patches: Sequence[Patch] = ()
    borders: Sequence[Segment] = ()
    """Round each tile."""
    strokes: Sequence[Segment] = ()
    """Lines or edges to point out."""

    @property
    def hollow(self) -> list[Point]:
        """The cells that are shown as empty dots. On squares there is no need for them."""
        shown = {*self.filled, *(patch.at for patch in self.patches)}
        return [] if self.panel.squares else [at for at in self.panel.cells if at not in shown]


def answers_drawn(board: Board, blockers: Sequence[Cells]) -> list[Drawing]:
    """Each set as its user thinks of it: a tiling is painted, and of a cover the cover is filled.

    Colours are numbered and tiles are outlined, so that neither rests on hue alone.
    """
    panel, kind, overlay = panel_of(board), kind_of(board), board.overlay
    empty = Drawing(harmless(f"A {kind.noun} of {board.name}"), panel)
    sets = [kind.members(blocker) for blocker in blockers]
    if overlay is None:
        return [_filled(board, panel, cells, f"The {kind.noun}") for cells in sets]
    if overlay.colours:
        return [replace(empty, patches=_coloured(overlay, panel, cells)) for cells in sets]
    if not panel.squares:
        return [replace(empty, strokes=_joined(panel, overlay, cells)) for cells in sets]
    tiles = Tiles(overlay, panel, len(_PALETTE))
    return [_tiled(empty, tiles, cells) for cells in sets]


def key_of(board: Board) -> str:
    """How to read the drawing of an answer."""
    kind, overlay = kind_of(board), board.overlay
    if overlay is None:
        meaning = f"is in the {kind.noun}" if kind.is_complement else "is a marked cell"
        return f"A filled circle {meaning}."
    if overlay.colours:
        return (
            "Each square shows its digit." if kind.thing == "array" else "Each number is a colour."
        )
    panel = panel_of(board)
    if not panel.squares:
        return "The thick edges are those of the matching."
    tiles = Tiles(overlay, panel, len(_PALETTE))
    key = f"Each outline is one {kind.part}, which is coloured by {tiles.coloured_by}."
    if tiles.may_be_in_parts:
        key += f" Where one {kind.part} is drawn in several parts, they have the same number."
    return key


def cells_drawn(board: Board, cells: Cells) -> Drawing:
    return _filled(board, panel_of(board), cells, "The cells")


def lines_drawn(board: Board, lines: Sequence[Cells]) -> Drawing:
    """For straight lines that share no cell."""
    panel = panel_of(board)
    title = harmless(f"{plural(len(lines), 'line')} of {board.name} that share no cell")
    return Drawing(
        title, panel, strokes=[(panel.cells[one[0]], panel.cells[one[-1]]) for one in lines]
    )


def heat_map(board: Board, values: Sequence[Fraction], meaning: str) -> Drawing:
    """A cell is darker the larger its value, and a key stands below."""
    panel = heat_panel(board)
    least, most = min(values, default=Fraction()), max(values, default=Fraction())

    def colour(value: Fraction) -> Colour:
        depth = (value - least) / (most - least) if most > least else bool(value)
        red, green, blue = (round(a + depth * (b - a)) for a, b in zip(_PALE, _DARK, strict=True))
        return red, green, blue

    patches, labels = [], list(panel.labels)
    for cell, (at, value) in enumerate(zip(panel.cells, values, strict=True)):
        tip = harmless(f"{named(board, (cell,))[1:-1]}: {decimal(value, _KEY_DIGITS)}")
        patches.append(Patch(at, colour(value), tip=tip))
    for row, value in enumerate((most, least), 1):
        down = panel.height + 1.2 * row
        patches.append(Patch((0.5, down), colour(value)))
        labels.append(Label((1.3, down), f"{meaning} {decimal(value, _KEY_DIGITS)}"))
    with_key = replace(
        panel, width=max(panel.width, _KEY_WIDTH), height=panel.height + 3, labels=labels
    )
    return Drawing(harmless(f"{meaning} of each cell of {board.name}"), with_key, patches=patches)


def heat_panel(board: Board) -> Panel:
    if board.overlay:
        raise BadInput(f"the cells of {board.name} overlap, so it has no heat map; use --to csv")
    return panel_of(board)


def _filled(board: Board, panel: Panel, cells: Cells, called: str) -> Drawing:
    title = harmless(f"{called} {named(board, cells)} of {board.name}")
    return Drawing(title, panel, [panel.cells[cell] for cell in cells])


def _coloured(overlay: Overlay, panel: Panel, cells: Cells) -> list[Patch]:
    chosen = ((overlay.covers[cell][0], cell % overlay.colours) for cell in cells)
    return [
        Patch(panel.cells[square], _PALETTE[colour % len(_PALETTE)], overlay.symbol(colour))
        for square, colour in chosen
    ]


def _joined(panel: Panel, overlay: Overlay, edges: Cells) -> list[Segment]:
    ends = (overlay.covers[edge] for edge in edges)
    return [(panel.cells[one], panel.cells[other]) for one, other in ends]


def _tiled(empty: Drawing, tiles: Tiles, cells: Cells) -> Drawing:
    patches: list[Patch] = []
    borders: list[Segment] = []
    in_parts = 0
    for tile in map(tiles.drawn, cells):
        in_parts += tile.is_in_parts
        number = str(in_parts) if tile.is_in_parts else ""
        patches += (Patch(at, _PALETTE[tile.colour], number) for at in tile.squares)
        borders += tile.outline
    return replace(empty, patches=patches, borders=borders)
