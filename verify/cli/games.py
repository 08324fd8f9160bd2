"""`odds`, `race` and `report`."""

from typing import Any

import click

from ...solvers.boards.board import Board
from .. import api
from ..options import Playing, Racing, Reporting
from ..output import games
from ..output.tables import TABLE_FORMATS, odds_table
from ..wording import reading_rows
from .flags import FILE, board_format, flags
from .replies import Reply, Stated, replying


@click.command()
@click.argument("board", type=FILE)
@click.option("--to", type=click.Choice(TABLE_FORMATS), help="Print a table, with running sums.")
@board_format
@flags(Playing)
@replying
def odds(board: Board, to: str | None = None, **options: Any) -> Reply:
    """Give the exact odds of when the first line comes.

    The board's cells are marked one by one, in random order, until a line is complete.

    \b
    Examples:
      linefree odds bingo:5x5,free --balls 75
      linefree odds bingo:3x3,free --to latex
    """
    found = api.odds(board, **options)
    table = odds_table(found, to) if to else None
    return Reply(found, lambda: games.odds_rows(found), table, games.basis_rows(found))


@click.command()
@click.argument("board", type=FILE)
@click.argument("other", type=FILE)
@board_format
@flags(Racing)
@replying
def race(board: Board, other: Board, **options: Any) -> Reply:
    """Give a smaller board's exact chance to beat a larger.

    Numbers fill the larger board, and some of them fill the smaller too. All are drawn in random
    order. A shared number marks only the smaller board, and the first line wins.

    \b
    Example:
      linefree race 5x5 8x8 --simulate 200000 --seed 1
    """
    found = api.race(board, other, **options)
    return Reply(found, lambda: games.race_rows(found))


@click.command()
@click.argument("board", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="FILE", help="The page to write.")
@board_format
@flags(Reporting)
@replying
def report(out: str, board: Board | None = None, **options: Any) -> Reply:
    """Write one self-contained HTML page.

    With a board, the page gives its answer, such as how many tilings it has or its cheapest cover,
    with pictures and the table of counts. With none, it is about asymmetric bingo: the winning
    chance, a game to play, and the claims of `verify`, tested afresh.

    \b
    Example:
      linefree report run4:5x5 --out report.html
    """
    verdict = api.report(board, out=out, **options)
    lacks = [] if verdict else [f"{verdict}: part of the page is {verdict}; it says which and why"]
    stated = Stated({"verdict": verdict, "file": out}, verdict)
    return Reply(stated, lambda: [f"wrote {out}", *reading_rows(board), *lacks])
