"""`chance` and `sample`."""

from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file, write_file
from ..options import Chancing, Sampling
from ..output.counts import remarks
from ..output.extremal import sample_rows
from ..output.figures import FIGURES, heat_panel
from ..output.layout import panel_of
from ..output.terminal import complain
from ..output.weighing import BY_CELL_FORMATS, by_cell_document, weighed_rows
from .options import FILE, board_format, finish, flags, limited


@click.command()
@click.argument("board", type=FILE)
@click.option(
    "--p", required=True, metavar="P", help="One chance for all cells, or a file of them."
)
@click.option(
    "--to", type=click.Choice(BY_CELL_FORMATS), help="Print --by-cell as a table or a heat map."
)
@board_format
@flags(Chancing)
def chance(
    board: str, p: str, to: str | None, format: str | None, as_json: bool, **options: Any
) -> int:
    """Find the exact chance that a line is complete, if cells are marked independently.

    P is a number such as 0.01, 1e-6 or 1/3, or a file with a cell and its number on each row. If
    the lines are a system's cut sets, `complete` is its chance of failure.

    \b
    Examples:
      linefree chance 6x6 --p 1/2 --certify
      linefree chance bingo:5x5,free --p 20% --by-cell
    """
    require_format(to, as_json, options)
    with limited(as_json, options):
        subject = api.load_board(board, format)
        if to == "svg":
            heat_panel(subject)
        found = api.chance(subject, p, **options)
    return finish_weighed(found, to, as_json)


def require_format(to: str | None, as_json: bool, options: dict[str, Any]) -> None:
    if to and (as_json or to not in BY_CELL_FORMATS or not options.get("by_cell")):
        raise click.UsageError("--to prints --by-cell as csv or svg, and does not go with --json")


def finish_weighed(
    found: api.Chance | api.Shares | api.WeightedTotal, to: str | None, as_json: bool
) -> int:
    if not to or isinstance(found, api.WeightedTotal):
        return finish(found, as_json, weighed_rows)
    status = finish(found, as_json, lambda _: by_cell_document(found, to).splitlines())
    for remark in remarks(found):
        complain(remark)
    return status


@click.command()
@click.argument("board", type=FILE)
@click.option("--to", type=click.Choice(list(FIGURES)), help="Draw the sets as a figure.")
@click.option("--out", type=FILE, metavar="FILE", help="Write the figure here.")
@board_format
@flags(Sampling)
def sample(
    board: str, to: str | None, out: str | None, format: str | None, as_json: bool, **options: Any
) -> int:
    """Draw valid sets at random, exactly uniformly or in proportion to --activity.

    \b
    Examples:
      linefree sample 6x6,size=20 --n 3 --seed 7
      linefree sample tiling:8x8,shape=XX,turns --to svg
    """
    if out and not to:
        raise click.UsageError("--out is a figure's file, so it needs --to")
    if to and as_json and not out:
        raise click.UsageError("--to and --json would both print; give the figure --out FILE")
    with limited(as_json, options):
        subject = api.load_board(board, format)
        if to:
            panel_of(subject)  # a board that has no figure is refused before any long sweep
        if out:
            require_writable_file(out)
        found = api.sample(subject, **options)
    figure = FIGURES[to](subject, found.blockers) if to else ""
    if out:
        write_file(out, figure)
        complain(f"wrote the figure to {out}, as {to}")
    is_printed = to and not out
    return finish(found, as_json, (lambda _: figure.splitlines()) if is_printed else sample_rows)
