"""A board's layout with one set or some lines on it. The templates turn it into SVG."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ....solvers.boards.board import Board, Cells
from ....solvers.runtime.errors import BadInput
from ...text import named, plural
from ..layout import Painting, Panel, Point, painting, panel_of

_MOST_CELLS = 1_600


class Drawing(NamedTuple):
    label: str
    panel: Panel
    marked: list[Point]
    strokes: list[tuple[Point, Point]]
    """Straight lines to point out."""
    painted: Painting


def can_draw(board: Board) -> bool:
    if board.ground.geometry is None or not 0 < board.ground.cells <= _MOST_CELLS:
        return False
    try:
        panel_of(board)
    except BadInput:
        return False
    return True


def drawing(
    board: Board, blocker: Collection[int] | None = None, lines: Sequence[Cells] = ()
) -> Drawing:
    """With a blocker, all other cells are marked; without one, no cell is."""
    panel, label = panel_of(board), board.name
    marked = () if blocker is None or board.overlay else board.complement(blocker)
    painted = painting(board, panel, range(board.cells) if blocker is None else blocker)
    if lines:
        label += f", with {plural(len(lines), 'line')} that share no cell"
    if blocker is not None:
        label += f", with {set_in_words(board, tuple(blocker))} marked"
    strokes = [(panel.cells[line[0]], panel.cells[line[-1]]) for line in lines]
    return Drawing(label, panel, [panel.cells[cell] for cell in marked], strokes, painted)


def set_in_words(board: Board, blocker: Cells) -> str:
    """The cells outside the blocker, or the blocker itself if that is shorter to name."""
    if 2 * len(blocker) >= board.cells or board.has_quotas:
        return named(board, board.complement(blocker))
    return f"all cells but {named(board, blocker)}" if blocker else "all cells"
