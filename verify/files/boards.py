"""From what a user names, a spec or a file, to a board."""

import os
import re

from ...solvers.boards.board import Board
from ...solvers.boards.families import match_spec, parse_spec
from ...solvers.runtime.errors import BadInput
from .board_formats import parse_board
from .reading import PathLike, decode, read_bytes

BoardLike = Board | PathLike


def load_board(board: BoardLike, format: str | None = None) -> Board:
    """The board of a spec such as `run4:6x7`, or of a file. A `Board` is returned as it is.

    `format` is one of json, hif, pace, hmetis, col and cnf; by default the content decides.
    A file that is named like a spec needs a path: `./8x8`.
    """
    if isinstance(board, Board):
        return board
    name = os.fspath(board)
    if isinstance(board, str) and match_spec(name):
        return parse_spec(name)
    if name != "-" and not os.path.exists(name):  # noqa: PTH110 (Path raises on a long name)
        if not isinstance(board, str) or re.search(r"[/\\]|\.[A-Za-z]+$", name):
            raise BadInput(f"{name:.200}: no such board file")
        return parse_spec(name)
    return parse_board(decode(read_bytes(name), name), name, format)
