"""`report`."""

from __future__ import annotations

from typing import Unpack

from ...solvers.runtime.budget import Budget
from ..files import writing
from ..files.boards import BoardLike, load_board
from ..files.reading import PathLike
from ..verdicts import Verdict
from .limits import Limits


def report(
    board: BoardLike | None = None,
    *,
    out: PathLike,
    seed: int = 0,
    full: bool = False,
    **limits: Unpack[Limits],
) -> Verdict:
    """Write one self-contained HTML page about a board, or about the puzzle and its claims.

    Returns the verdict on the claims, or for a board `verified` if nothing had to be left out.
    """
    from ..output.html.page import board_page, puzzle_page
    from ..suite.report import board_figures, puzzle_figures

    budget, subject = Budget(**limits), None if board is None else load_board(board)
    writing.require_writable_file(out)
    if subject is None:
        suite, puzzle = puzzle_figures(full, budget)
        writing.write_file(out, puzzle_page(suite, puzzle, seed))
        return suite.verdict
    figures = board_figures(subject, budget)
    writing.write_file(out, board_page(figures))
    return figures.verdict
