"""`export`, `check` and `crosscheck`."""

from typing import Any

import click

from ...solvers.boards.board import Board
from .. import api
from ..options import Checking, Crosschecking, Exporting
from ..output.proofs import check_rows, crosscheck_rows, export_rows
from .flags import FILE, board_format, flags, verbose
from .replies import Reply, replying


@click.command()
@click.argument("board", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="DIR", help="The folder to fill.")
@verbose("a board's whole fingerprint")
@board_format
@flags(Exporting)
@replying
def export(out: str, verbose: bool, board: Board | None = None, **options: Any) -> Reply:
    """Write certificates, and the checker that accepts them.

    With no board, they are those of asymmetric bingo. No file of yours in the folder is changed. If
    a certificate is out of reach, what could be proved is written, and the exit status is 3.

    \b
    Examples:
      linefree export run4:5x5 --out proofs
      linefree export any3:6x6 --only maximum --out largest
    """
    made = api.export(board, out=out, **options)
    return Reply(made, lambda: export_rows(made, board, verbose))


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@click.option("--lines", is_flag=True, help="Also print each board's rules, by name.")
@verbose("a board's whole fingerprint")
@board_format
@flags(Checking)
@replying
def check(paths: tuple[str, ...], lines: bool, verbose: bool, **options: Any) -> Reply:
    """Check certificates, and print their claims.

    A PATH is a certificate, or a folder that holds some.

    \b
    Example:
      linefree check proofs --board run4:5x5
    """
    found = api.check(*paths, **options)
    boards = [one for one in options.get("board", ()) if isinstance(one, Board)]
    return Reply(found, lambda: check_rows(found, boards, lines, verbose))


@click.command()
@click.argument("board", type=FILE)
@board_format
@flags(Crosschecking)
@replying
def crosscheck(board: Board, **options: Any) -> Reply:
    """Test the DP against PySAT and CP-SAT on samples.

    A size with few sets is listed whole, and one with few that hold a line by its complement. At
    any other, seeded cells are fixed until few sets remain; --json lists them.

    \b
    Example:
      linefree crosscheck run4:5x5 --seed 1
    """
    found = api.crosscheck(board, **options)
    return Reply(found, lambda: crosscheck_rows(found))
