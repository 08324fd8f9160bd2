"""`odds` and `race`."""

from typing import Any

import click

from .. import api
from ..answers.game import Simulation
from ..output import games
from ..output.tables import TABLE_FORMATS, odds_table
from ..output.terminal import STATUS, Status, complain, say, say_json, write
from . import options

_simulate = click.option(
    "--simulate", type=int, metavar="N", help="Also play N games, and compare them with the result."
)


@click.command()
@click.argument("board", type=options.FILE)
@click.option(
    "--balls", type=int, metavar="N", help="Count calls from N balls, of which some miss the board."
)
@click.option(
    "--to", type=click.Choice(TABLE_FORMATS), help="Print a table, with a cumulative column."
)
@_simulate
@options.seed
@options.board_format
@options.long_running
def odds(
    board: str,
    balls: int | None,
    to: str | None,
    simulate: int | None,
    seed: int,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Give the exact odds of when the first line comes.

    The board's cells are marked one by one, in random order, until a line is complete.

    \b
    Examples:
      linefree odds bingo:5x5,free --balls 75
      linefree odds bingo:3x3,free --to latex
    """
    if to and as_json:
        raise click.UsageError("give either --to or --json, not both")
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        result = api.odds(subject, balls=balls, simulate=simulate, seed=seed, **within)
    if as_json:
        say_json(games.odds_json(result))
    elif to:
        write(odds_table(result, to))
        for row in games.basis_rows(result):
            complain(row)
    else:
        say(games.odds_rows(result))
    return _status(result.simulation)


@click.command()
@click.argument("boards", metavar="BOARD BOARD", type=options.FILE, nargs=2)
@_simulate
@options.seed
@options.board_format
@options.long_running
def race(
    boards: tuple[str, str],
    simulate: int | None,
    seed: int,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Give a smaller board's exact chance to beat a larger.

    Numbers fill the larger board, and some of them fill the smaller too. All are drawn in random
    order. A shared number marks only the smaller board, and the first line wins.

    \b
    Example:
      linefree race 5x5 8x8 --simulate 200000 --seed 1
    """
    with options.limited(as_json, **limits) as within:
        one, other = (api.load_board(board, format) for board in boards)
        result = api.race(one, other, simulate=simulate, seed=seed, **within)
    if as_json:
        say_json(games.race_json(result))
    else:
        say(games.race_rows(result))
    return _status(result.simulation)


def _status(simulation: Simulation | None) -> Status:
    return Status.DONE if simulation is None else STATUS[simulation.verdict]
