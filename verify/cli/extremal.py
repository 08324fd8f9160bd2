"""`extremal`."""

from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file, write_file
from ..options import Searching
from ..output.extremal import extremal_rows, standing
from ..output.figures import FIGURES
from ..output.layout import panel_of
from ..output.terminal import complain
from .options import FILE, board_format, finish, flags, limited

_SHOWN = 12


@click.command()
@click.argument("board", type=FILE)
@click.option(
    "--show",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many sets to show. Default: {_SHOWN} as text, and all in a figure or in JSON.",
)
@click.option("--to", type=click.Choice(list(FIGURES)), help="Draw the sets as a figure.")
@board_format
@flags(Searching)
def extremal(
    board: str,
    show: int | None,
    to: str | None,
    format: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Find the largest sets that hold no line and meet every quota.

    PySAT, CP-SAT, exact cover and the DP each have a model of their own, and their answers must be
    equal. The complement of a largest set is a smallest blocker, or hitting set.

    \b
    Examples:
      linefree extremal 8x8
      linefree extremal run4:6x7 --no-enumerate --certify
    """
    out = options.pop("out", None) if to else None
    if "out" in options and not options.get("certify"):
        raise click.UsageError("--out is a figure's file with --to, or a folder with --certify")
    if to and as_json and not out:
        raise click.UsageError("--to and --json would both print; give the figure --out FILE")
    with limited(as_json, options):
        subject = api.load_board(board, format)
        if to:
            panel_of(subject)  # a board that has no figure is refused before any long search
        if out:
            require_writable_file(out)
        found = api.extremal(subject, **options)
    figure = FIGURES[to](subject, found.blockers[:show]) if to else ""
    if figure and not out:
        for row in standing(found):
            complain(row)
        return finish(found, as_json, lambda _: figure.splitlines())
    if out:
        write_file(out, figure)
        complain(f"wrote the figure to {out}, as {to}")
    return finish(found, as_json, lambda _: extremal_rows(found, _SHOWN if show is None else show))
