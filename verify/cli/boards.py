"""`board`."""

from typing import Any

import click

from ...solvers.boards.board import Board
from .. import api, wording
from ..files.board_formats import WRITTEN_FORMATS
from ..options import Timed
from ..output.boards import board_json, board_rows
from .flags import FILE, board_format, flags
from .replies import Reply, Stated, replying


@click.command()
@click.argument("board", type=FILE)
@click.option(
    "--to",
    type=click.Choice(WRITTEN_FORMATS),
    help="Convert it to this format. opb, lp and wcnf state the problem of its largest "
    "valid set, for other solvers.",
)
@click.option("--out", type=FILE, metavar="FILE", help="Where --to writes. Default: print.")
@board_format
@flags(Timed)
@replying
def board(board: Board, to: str | None = None, out: str | None = None, **_: Any) -> Reply:
    """Describe and draw a board, or convert it.

    BOARD is a file or a spec, as `linefree --help` explains.

    \b
    Examples:
      linefree board bingo:5x5,free
      linefree board run3:4x4 --to pace --out board.hgr
      linefree board collinear3:6x6 --to lp
    """
    if not to:
        return Reply(Stated(board_json(board)), lambda: board_rows(board))
    reading = wording.reading_rows(board)
    return Reply(Stated({"file": out}), lambda: reading, api.write_board(board, to), reading, out)
