"""`extremal`."""

from typing import Any

import click

from .. import api, text
from ..answers.extremal import GRACE
from ..output.terminal import say, say_json
from . import options


@click.command()
@click.argument("board", type=options.FILE)
@click.option("--enumerate/--no-enumerate", default=True, help="All the largest sets, or just one.")
@click.option(
    "--grace", type=float, default=GRACE, show_default=True, metavar="SECONDS",
    help="How long the other routes go on once one has settled the board.",
)  # fmt: skip
@click.option(
    "--show", type=click.IntRange(0), default=12, show_default=True, metavar="N",
    help="How many sets to print; --json has all.",
)  # fmt: skip
@options.board_format
@options.long_running
def extremal(
    board: str, enumerate: bool, grace: float, show: int, format: str | None, as_json: bool,
    **limits: Any,
) -> None:  # fmt: skip
    """Find the largest line-free sets, by three solvers.

    PySAT, CP-SAT and exact cover each have a model of their own, and their sets must be equal. The
    complement of such a set is a smallest blocker, or hitting set.

    \b
    Example:
      linefree extremal 8x8
    """
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        found = api.extremal(subject, enumerate=enumerate, grace=grace, **within)
    if as_json:
        optima = None if found.optima is None else str(found.optima)
        names = {"board": subject.name, "labels": subject.labels}
        say_json({**vars(found), **names, "optima": optima})
    else:
        say(_extremal_rows(found, show))


def _extremal_rows(found: api.Extremal, show: int) -> list[str]:
    board, shown = found.board, found.blockers[:show]
    rows = [f"board {board.name}: {text.size_of(board)}"]
    if found.maximum is None:
        return [*rows, "no set is line-free: the board has an empty line"]
    reach = f", reached by {text.plural(found.optima, 'set')}" if found.optima else ""
    blocker = text.plural(board.cells - found.maximum, "cell")
    rows += [f"maximum: {found.maximum}{reach}; a smallest blocker has {blocker}"]
    if shown and text.is_drawable(board):
        rows += [
            "",
            *text.draw_blockers(board, shown),
            "",
            "X is marked, and a dot is a blocker's cell",
        ]
    rows += [f"blocker {text.named(board, one)}" for one in shown]
    if more := len(found.blockers) - len(shown):
        rows += [f"and {more:,} more (--show N, or --json)"]
    if board.labels and shown:
        rows += ["cells are named as in the file; --json numbers them from 0"]
    rows += [f"{route}: {outcome}" for route, outcome in found.routes.items()]
    return [*rows, f"evidence: {found.evidence}"]
