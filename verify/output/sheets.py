"""Drawings of one size, side by side and row under row."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...solvers.boards.board import Board, Cells
from ...solvers.runtime.errors import BadInput
from ..text import harmless, plural
from ..wording import kind_of
from .drawings import Drawing, answers_drawn, key_of
from .layout import ROW_WIDTH, Point, panel_of

MOST_CELLS_DRAWN = 100_000


class Sheet(NamedTuple):
    title: str
    width: float
    height: float
    drawings: list[tuple[Point, Drawing]]
    """Each with its top left corner."""


def sheet_of(drawings: Sequence[Drawing], title: str = "", margin: float = 0.5) -> Sheet:
    """Each drawing has the margin on every side."""
    panel = drawings[0].panel
    step_x, step_y = panel.width + 2 * margin, panel.height + 2 * margin
    abreast = min(len(drawings), max(1, int(ROW_WIDTH // step_x)))
    placed = [
        ((margin + number % abreast * step_x, margin + number // abreast * step_y), drawing)
        for number, drawing in enumerate(drawings)
    ]
    height = math.ceil(len(drawings) / abreast) * step_y
    return Sheet(title or drawings[0].title, abreast * step_x, height, placed)


def sheet_of_answers(board: Board, blockers: Sequence[Cells]) -> Sheet:
    """A figure for a paper."""
    panel, kind = panel_of(board), kind_of(board)
    if not blockers:
        raise BadInput(f"{board.name} has no {kind.noun} to draw")
    most = MOST_CELLS_DRAWN // max(len(panel.cells), len(panel.squares), len(panel.edges), 1)
    if len(blockers) > most:
        raise BadInput(
            f"a figure of this board holds at most {plural(most, 'set')}, not {len(blockers):,}; "
            "draw fewer (--show N), or one of each kind (--up-to-symmetry)"
        )
    title = f"{kind.many(len(blockers))} of {board.name}. {key_of(board)}"
    return sheet_of(answers_drawn(board, blockers), harmless(title))
