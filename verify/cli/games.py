"""`odds`, `race` and `report`."""

from typing import Any

import click

from .. import api
from ..options import Playing, Racing, Reporting
from ..output import games
from ..output.tables import TABLE_FORMATS, odds_table
from ..output.terminal import STATUS, complain, say, say_json
from ..text import reading_rows
from .options import FILE, board_format, finish, flags, limited


@click.command()
@click.argument("board", type=FILE)
@click.option("--to", type=click.Choice(TABLE_FORMATS), help="Print a table, with running sums.")
@board_format
@flags(Playing)
def odds(board: str, to: str | None, format: str | None, as_json: bool, **options: Any) -> int:
    """Give the exact odds of when the first line comes.

    The board's cells are marked one by one, in random order, until a line is complete.

    \b
    Examples:
      linefree odds bingo:5x5,free --balls 75
      linefree odds bingo:3x3,free --to latex
    """
    if to and as_json:
        raise click.UsageError("give either --to or --json, not both")
    with limited(as_json, options):
        result = api.odds(api.load_board(board, format), **options)
    if not to:
        return finish(result, as_json, games.odds_rows)
    status = finish(result, as_json, lambda _: odds_table(result, to).splitlines())
    for row in games.basis_rows(result):
        complain(row)
    return status


@click.command()
@click.argument("boards", metavar="BOARD BOARD", type=FILE, nargs=2)
@board_format
@flags(Racing)
def race(boards: tuple[str, str], format: str | None, as_json: bool, **options: Any) -> int:
    """Give a smaller board's exact chance to beat a larger.

    Numbers fill the larger board, and some of them fill the smaller too. All are drawn in random
    order. A shared number marks only the smaller board, and the first line wins.

    \b
    Example:
      linefree race 5x5 8x8 --simulate 200000 --seed 1
    """
    with limited(as_json, options):
        one, other = (api.load_board(board, format) for board in boards)
        result = api.race(one, other, **options)
    return finish(result, as_json, games.race_rows)


@click.command()
@click.argument("board", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="FILE", help="The page to write.")
@board_format
@flags(Reporting)
def report(board: str | None, out: str, format: str | None, as_json: bool, **options: Any) -> int:
    """Write one self-contained HTML page.

    With a board, the page shows when its first line comes, its largest line-free sets and its
    table of counts. With none, it is about asymmetric bingo: the winning chance, a game to play,
    and the claims of `verify`, tested afresh.

    \b
    Example:
      linefree report run4:5x5 --out report.html
    """
    with limited(as_json, options):
        subject = None if board is None else api.load_board(board, format)
        verdict = api.report(subject, out=out, **options)
    if as_json:
        say_json({"verdict": verdict, "file": out})
    else:
        lacks = f"{verdict}: part of the page is {verdict}, and the page says which and why"
        say([*reading_rows(subject), f"wrote {out}", *([] if verdict else [lacks])])
    return STATUS[verdict]
