"""Orders that cross a board in a straight front, even if its cells come in no order at all.

The two slowest modes of a random walk on the lines place the cells in a plane. On a grid they
recover the rows and columns but for a turn, so the plane is crossed in many directions.
"""

from collections.abc import Iterator

import numpy as np

from ...boards.board import Board, Cells

_DIRECTIONS = 120
_SECONDS_PER_CELL_CUBED, _SECONDS_PER_PAIR = 2e-10, 1e-6  # as measured: the modes; the scoring


def seconds_for(board: Board) -> float:
    """About how long it takes to find these orders and score them."""
    pairs = sum(len(line) ** 2 for line in board.scopes)
    return board.cells**3 * _SECONDS_PER_CELL_CUBED + pairs * _SECONDS_PER_PAIR


def straight_orders(board: Board) -> Iterator[Cells]:
    """For a connected board of three or more cells."""
    laplacian = np.zeros((board.cells, board.cells))
    for line in board.scopes:
        cells = np.array(line)
        laplacian[cells[:, None], cells] -= 1 / len(line)
        laplacian[cells, cells] += 1
    modes = np.linalg.eigh(laplacian)[1][:, 1:3]
    for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        yield tuple(np.argsort(modes @ [np.cos(angle), np.sin(angle)]).tolist())
