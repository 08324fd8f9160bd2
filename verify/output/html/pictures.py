"""Drawings, as they stand in a page."""

from markupsafe import Markup

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from ..drawings import Drawing, Patch
from ..layout import Panel, panel_of
from ..sheets import sheet_of
from ..svg import as_svg

_MOST_CELLS, _MOST_IN_A_RING = 1_600, 40
_MARGIN = 0.1
_LEAST_PIXELS, _PHONE_PIXELS = 14, 340
_SHAPE_COLOUR = (141, 184, 232)
_SHAPE_PIXELS = 12


def can_draw(board: Board) -> bool:
    """With no geometry, only a small graph has a picture that says more than its cells' names."""
    ground = board.ground
    try:
        panel = panel_of(board)
    except BadInput:
        return False
    if ground.geometry is None:
        return bool(panel.edges) and ground.cells <= _MOST_IN_A_RING
    return 0 < ground.cells <= _MOST_CELLS


def is_wider_than_a_phone(board: Board) -> bool:
    return panel_of(board).width * _LEAST_PIXELS > _PHONE_PIXELS


def picture(drawing: Drawing, pixels: int = 20) -> Markup:
    """With so many pixels to a square. It shrinks to fit, but not too far, and then it scrolls."""
    sheet = sheet_of([drawing], margin=_MARGIN)
    size = f"width:{sheet.width * pixels:.0f}px;min-width:{sheet.width * _LEAST_PIXELS:.0f}px"
    svg = as_svg(sheet, style=f"{size};max-width:100%;height:auto")
    return Markup('<div class="picture" style="overflow-x:auto">%s</div>') % Markup(svg)


def shape_picture(shape: str) -> Markup:
    """Of a shape such as `XX/X.`. The layers of a solid stand one under another."""
    rows = shape.replace("|", "//").split("/")
    marks = {(x + 0.5, y + 0.5): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    panel = Panel(max(map(len, rows)), len(rows), list(marks), squares=list(marks))
    patches = [Patch(at, _SHAPE_COLOUR) for at, mark in marks.items() if mark == "X"]
    sheet = sheet_of([Drawing(shape, panel, patches=patches)], margin=_MARGIN)
    style = f"width:{sheet.width * _SHAPE_PIXELS:.0f}px;max-width:100%;height:auto"
    return Markup(as_svg(sheet, style=f"{style};vertical-align:middle").strip())
