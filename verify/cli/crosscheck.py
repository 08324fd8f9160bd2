"""`crosscheck`."""

from typing import Any

import click

from .. import api
from ..output.crosscheck import crosscheck_json, say_crosscheck
from ..output.terminal import STATUS, say_json
from . import options


@click.command()
@click.argument("board", type=options.FILE)
@options.seed
@options.numbers("--k", "sizes", "SIZES", "The sizes to sample, such as 20,30-34.")
@click.option("--samples", type=int, metavar="N", help="Default: 12, or one for each --k.")
@click.option("--out", type=options.FILE, metavar="DIR", help="Keep the certificates here.")
@options.board_format
@options.long_running
def crosscheck(
    board: str,
    seed: int,
    sizes: list[int],
    samples: int | None,
    out: str | None,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Test the DP against PySAT and CP-SAT on samples.

    A size with few sets is listed whole, and one with few that hold a line by its complement. At
    any other, seeded cells are fixed until few sets remain; --json lists them.

    \b
    Example:
      linefree crosscheck run4:5x5 --seed 1
    """
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        result = api.crosscheck(subject, seed=seed, sizes=sizes, samples=samples, out=out, **within)
    if as_json:
        say_json(crosscheck_json(result))
    else:
        say_crosscheck(result)
    return STATUS[result.verdict]
