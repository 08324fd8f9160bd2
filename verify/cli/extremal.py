"""`extremal`."""

from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file, write_file
from ..output.extremal import extremal_json, extremal_rows, standing
from ..output.figures import FIGURES, require_drawable
from ..output.terminal import Status, complain, say, say_json, write
from . import options

_SHOWN = 12


@click.command()
@click.argument("board", type=options.FILE)
@click.option("--enumerate/--no-enumerate", default=True, help="All the largest sets, or just one.")
@options.numbers("--marked", "marked", "CELLS", "Cells, from 0, that every set must hold.")
@options.numbers("--unmarked", "unmarked", "CELLS", "Cells, from 0, that no set may hold.")
@click.option("--up-to-symmetry", is_flag=True, help="Count orbits, and list one set for each.")
@click.option("--certify", is_flag=True, help="Prove the maximum too, and check the proof.")
@click.option(
    "--grace",
    type=float,
    metavar="SECONDS",
    help="Let every route go on this long once one has settled the board. "
    "Default: a short time, and only until a second one agrees.",
)
@click.option(
    "--show",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many sets to show. Default: {_SHOWN} as text, and all in a figure or in JSON.",
)
@click.option("--to", type=click.Choice(list(FIGURES)), help="Draw the sets as a figure.")
@click.option("--out", type=options.FILE, metavar="FILE", help="Where --to writes. Default: print.")
@options.board_format
@options.long_running
def extremal(
    board: str,
    enumerate: bool,
    marked: list[int],
    unmarked: list[int],
    up_to_symmetry: bool,
    certify: bool,
    grace: float | None,
    show: int | None,
    to: str | None,
    out: str | None,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Find the largest line-free sets.

    PySAT, CP-SAT, exact cover and the DP each have a model of their own, and their answers must be
    equal. The complement of a largest set is a smallest blocker, or hitting set.

    \b
    Examples:
      linefree extremal 8x8
      linefree extremal run4:6x7 --no-enumerate --certify
    """
    if out and not to:
        raise click.UsageError("--out is for a figure, so it needs --to")
    if to and as_json and not out:
        raise click.UsageError(
            "--to and --json would both print; give the figure a file with --out"
        )
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        if to:
            require_drawable(subject)
        if out:
            require_writable_file(out)
        found = api.extremal(
            subject,
            enumerate=enumerate,
            grace=grace,
            marked=marked,
            unmarked=unmarked,
            certify=certify,
            up_to_symmetry=up_to_symmetry,
            **within,
        )
    if to and out:
        write_file(out, FIGURES[to](subject, found.blockers[:show]))
        complain(f"wrote the figure to {out}, as {to}")
    if to and not out:
        write(FIGURES[to](subject, found.blockers[:show]))
        for row in standing(found):
            complain(row)
    elif as_json:
        say_json(extremal_json(found))
    else:
        say(extremal_rows(found, _SHOWN if show is None else show))
    if found.note:
        complain(f"undecided: the maximum is {found.evidence}, but {found.note}")
    return Status.UNDECIDED if found.note else Status.DONE
