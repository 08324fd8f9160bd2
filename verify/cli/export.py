"""`export`."""

from typing import Any

import click

from .. import api
from ..answers.export import Part
from ..output.export import export_json, export_text
from ..output.terminal import STATUS, complain, say, say_json
from ..text import reading_rows
from ..verdicts import Verdict
from . import options


@click.command()
@click.argument("board", type=options.FILE, required=False)
@click.option("--out", type=options.FILE, required=True, metavar="DIR", help="The folder to fill.")
@click.option(
    "--only",
    type=click.Choice([part.value for part in Part]),
    help="Prove just which sets are the largest (extremal), just how large they are (maximum), "
    "or just the count of every size (table).",
)
@click.option("--shipped", is_flag=True, help="Make all the certificates that come with linefree.")
@options.cluster
@options.board_format
@options.long_running
def export(
    board: str | None,
    out: str,
    only: str | None,
    shipped: bool,
    cluster: str | None,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Prove afresh, and write certificates and the checker.

    With no board, they are those of the built-in suite. No file in the folder is ever changed. If
    a certificate is out of reach, what could be proved is written, and the exit status is 3.

    \b
    Examples:
      linefree export run4:5x5 --out proofs
      linefree export any3:6x6 --only maximum --out largest
    """
    with options.limited(as_json, **limits) as within:
        subject = None if board is None else api.load_board(board, format)
        made = api.export(subject, out=out, only=only, shipped=shipped, cluster=cluster, **within)
    if as_json:
        say_json(export_json(made))
    else:
        say([*reading_rows(subject), *export_text(made, out)])
    for reason in made.missing:
        complain(f"undecided: no certificate for {reason}")
    return STATUS[Verdict.UNDECIDED if made.missing else Verdict.VERIFIED]
