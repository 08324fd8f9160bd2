"""Plain text for terminals and logs: users' words made harmless, and drawings of boards."""

import re
from collections.abc import Collection, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import zip_longest

from ..solvers.boards.board import Board, Cells

_MOST_COLUMNS = 50
_WIDTH = 100


def harmless(text: str) -> str:
    """One line that can neither steer a terminal nor pose as a CI runner's `##[command]`."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"#(#\w*\[)", r"#\\\1", text)


def decimal(value: Fraction, digits: int = 8) -> str:
    """A fraction to so many significant digits, however small it is."""
    return f"{Context(digits).divide(Decimal(value.numerator), value.denominator):g}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def size_of(board: Board) -> str:
    return f"{plural(board.cells, 'cell')}, {plural(len(board.lines), 'line')}"


def named(board: Board, cells: Cells) -> str:
    """A set of cells, as the board's file calls them."""
    return "{" + ", ".join(board.labels[c] if board.labels else str(c) for c in cells) + "}"


def is_drawable(board: Board) -> bool:
    return board.grid is not None and board.grid.cols <= _MOST_COLUMNS


def draw_board(board: Board, most_lines: int = 30) -> list[str]:
    """A grid with its cells' numbers, or else a list of the lines."""
    if is_drawable(board):
        return _grid(board, list(map(str, range(board.cells))))
    rows = [f"line {named(board, line)}" for line in board.lines[:most_lines]]
    more = len(board.lines) - most_lines
    return rows + [f"and {plural(more, 'more line')}"] * (more > 0)


def draw_blockers(board: Board, blockers: Sequence[Collection[int]]) -> list[str]:
    """Grids side by side, with X for a marked cell and a dot for a blocker's."""
    grids = [_grid(board, ["X."[c in one] for c in range(board.cells)]) for one in blockers]
    across = max(1, _WIDTH // (len(grids[0][0]) + 4)) if grids else 1
    rows: list[str] = []
    for start in range(0, len(grids), across):
        rows += ["", *map("    ".join, zip(*grids[start : start + across], strict=True))]
    return rows[1:]


def columns(rows: Sequence[Sequence[object]]) -> list[str]:
    """Right-aligned columns that no terminal width cuts short, as counts must not be."""
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    widths = [width if width < _WIDTH else 0 for width in widths]
    return ["  ".join(map(str.rjust, row, widths)) for row in texts]


def _grid(board: Board, symbols: Sequence[str]) -> list[str]:
    assert board.grid is not None
    at, width = dict(zip(board.grid.places, symbols, strict=True)), max(map(len, ["*", *symbols]))
    return [
        " ".join(at.get((r, c), "*").rjust(width) for c in range(board.grid.cols))
        for r in range(board.grid.rows)
    ]
