"""`check`."""

from typing import Any

import click

from .. import api, text
from ..output.check import check_json, check_text
from ..output.terminal import STATUS, say, say_json
from . import options


@click.command()
@click.argument("paths", metavar="PATH...", type=options.FILE, nargs=-1, required=True)
@click.option(
    "--board", type=options.FILE, metavar="BOARD", help="Fail a certificate about any other board."
)
@click.option("--formal", is_flag=True, help="Check again with the program verified in Lean.")
@options.board_format
@options.long_running
def check(
    paths: tuple[str, ...],
    board: str | None,
    formal: bool,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Check certificate files or folders, and print their claims.

    \b
    Example:
      linefree check proofs --board run4:5x5
    """
    with options.limited(as_json, **limits) as within:
        subject = None if board is None else api.load_board(board, format)
        result = api.check(*paths, board=subject, formal=formal, **within)
    if as_json:
        say_json(check_json(result))
    else:
        say([*text.reading_rows(subject), *check_text(result)])
    return STATUS[result.verdict]
