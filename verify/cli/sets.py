"""`extremal` and `sample`."""

from dataclasses import replace
from typing import Any

import click

from ...solvers.boards.board import Board
from .. import api
from ..files.writing import require_writable_file
from ..options import Sampling, Searching
from ..output.extremal import extremal_rows, sample_rows, standing
from ..output.layout import panel_of
from ..output.sheets import sheet_of_answers
from ..output.svg import as_svg
from ..output.tikz import as_tikz
from .flags import FILE, board_format, flags, verbose
from .replies import Reply, replying

_SHOWN = 12
_WRITERS = {"svg": as_svg, "tikz": as_tikz}
_figure = click.option("--to", type=click.Choice(list(_WRITERS)), help="Draw the sets as a figure.")


@click.command()
@click.argument("board", type=FILE)
@click.option(
    "--show",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many sets to show. Default: {_SHOWN} as text, and all in a figure or in JSON.",
)
@_figure
@verbose("how each solver ended")
@board_format
@flags(Searching)
@replying
def extremal(
    board: Board, verbose: bool, show: int | None = None, to: str | None = None, **options: Any
) -> Reply:
    """Find the largest sets, or the cheapest covers.

    The cells that a largest line-free set leaves out are a smallest cover, or hitting set. PySAT,
    CP-SAT, exact cover and the DP search side by side, and their answers must be equal.

    \b
    Examples:
      linefree extremal 8x8
      linefree extremal run4:6x7 --no-enumerate --certify
    """
    file = _file_for_figure(board, to, options)
    found = api.extremal(board, **options)
    cut = replace(found, blockers=found.blockers[:show])
    figure = _WRITERS[to](sheet_of_answers(board, cut.blockers)) if to else None
    shown = _SHOWN if show is None else show
    return Reply(cut, lambda: extremal_rows(found, shown, verbose), figure, standing(found), file)


@click.command()
@click.argument("board", type=FILE)
@_figure
@click.option("--out", type=FILE, metavar="FILE", help="Write the figure here.")
@board_format
@flags(Sampling)
@replying
def sample(board: Board, to: str | None = None, **options: Any) -> Reply:
    """Draw valid sets at random, exactly uniformly.

    With --activity, a set's chance is in proportion to the product of its cells' numbers.

    \b
    Examples:
      linefree sample 6x6,size=20 --n 3 --seed 7
      linefree sample tiling:8x8,shape=XX,turns --to svg
    """
    file = _file_for_figure(board, to, options)
    found = api.sample(board, **options)
    figure = _WRITERS[to](sheet_of_answers(board, found.blockers)) if to else None
    return Reply(found, lambda: sample_rows(found), figure, file=file)


def _file_for_figure(board: Board, to: str | None, options: dict[str, Any]) -> str | None:
    """It is taken from the options. What cannot be drawn is refused before any long search."""
    file: str | None = options.pop("out", None) if to else None
    if to:
        panel_of(board)
    if file:
        require_writable_file(file)
    return file
