"""`report`."""

from typing import Any

import click

from .. import api
from ..output.report import report_json, report_rows
from ..output.terminal import STATUS, say, say_json
from . import options


@click.command()
@click.argument("board", type=options.FILE, required=False)
@click.option("--out", type=options.FILE, required=True, metavar="FILE", help="The page to write.")
@options.seed
@options.full
@options.board_format
@options.long_running
def report(
    board: str | None,
    out: str,
    seed: int,
    full: bool,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Write one self-contained HTML page.

    With a board, the page shows when its first line comes, its largest line-free sets and its
    table of counts. With none, it is about asymmetric bingo: the winning chance, a game to play,
    and the claims of `verify`, tested afresh.

    \b
    Example:
      linefree report run4:5x5 --out report.html
    """
    with options.limited(as_json, **limits) as within:
        subject = None if board is None else api.load_board(board, format)
        verdict = api.report(subject, out=out, seed=seed, full=full, **within)
    if as_json:
        say_json(report_json(verdict, out))
    else:
        say(report_rows(verdict, out, subject))
    return STATUS[verdict]
