"""`board`."""

import click

from .. import api, text
from ..files.board_formats import WRITTEN_FORMATS
from ..files.writing import write_file
from ..output.boards import board_json, board_rows
from ..output.terminal import complain, say, say_json, write
from .options import FILE, as_json, board_format, limited


@click.command()
@click.argument("name", metavar="BOARD", type=FILE)
@click.option(
    "--to",
    type=click.Choice(WRITTEN_FORMATS),
    help="Convert it to this format. opb, lp and wcnf state the problem of its largest "
    "valid set, for other solvers.",
)
@click.option("--out", type=FILE, metavar="FILE", help="Where --to writes. Default: print.")
@board_format
@click.option("--time-limit", type=float, metavar="SECONDS", help="Give up after this long.")
@as_json
def board(
    name: str,
    to: str | None,
    out: str | None,
    format: str | None,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Describe and draw a board, or convert it.

    BOARD is a file, or a spec such as run4:6x7, run4:4x4x4, any2:8x8, bingo:5x5, collinear3:6x6,
    pattern:8x8,shape=XX/XX or tiling:8x8,shape=XX,turns. Either may be followed by ,colours=Q
    ,size=K ,maximal or ,dominating.

    \b
    Examples:
      linefree board bingo:5x5,free
      linefree board run3:4x4 --to pace --out board.hgr
      linefree board collinear3:6x6 --to lp
    """
    if (out and not to) or (to and as_json):
        raise click.UsageError("--out needs --to, and --to does not go with --json")
    with limited(as_json, {"time_limit": time_limit}):
        subject = api.load_board(name, format)
    if as_json:
        say_json(board_json(subject))
    elif not to:
        say(board_rows(subject))
    else:
        converted = api.write_board(subject, to)
        if out:
            write_file(out, converted)
        else:
            write(converted)
        for row in text.reading_rows(subject):  # standard output holds the file alone
            complain(row)
