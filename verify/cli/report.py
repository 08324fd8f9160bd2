"""`report`."""

from typing import Any

import click

from .. import api
from ..output.terminal import STATUS, say, say_json
from ..verdicts import Verdict
from . import options


@click.command()
@click.argument("board", type=options.FILE, required=False)
@click.option("--out", type=options.FILE, required=True, metavar="FILE", help="The page to write.")
@options.seed
@options.full
@options.board_format
@options.long_running
def report(
    board: str | None, out: str, seed: int, full: bool, format: str | None, as_json: bool,
    **limits: Any,
) -> int:  # fmt: skip
    """Write one self-contained HTML page.

    With no board it runs the suite, and shows the claims, the extremal boards, both distributions
    and a game to replay. With a board it shows that board's table, curve and largest sets.

    \b
    Example:
      linefree report run4:5x5 --out report.html
    """
    with options.limited(as_json, **limits) as within:
        subject = None if board is None else api.load_board(board, format)
        verdict = api.report(subject, out=out, seed=seed, full=full, **within)
    if as_json:
        say_json({"verdict": verdict, "file": out})
    else:
        say([f"wrote {out}" + f"; it is {verdict} in part" * (verdict != Verdict.VERIFIED)])
    return STATUS[verdict]
