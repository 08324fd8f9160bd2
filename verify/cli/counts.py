"""`count` and `chance`."""

from typing import Any

import click

from ...solvers.boards.board import Board
from ...solvers.boards.families.strips import Strip
from .. import api
from ..options import Chancing, Counting, Planning, declared
from ..output.counts import count_rows, plan_json, plan_rows, remarks, strip_rows
from ..output.tables import TABLE_FORMATS, counts_table
from .flags import FILE, board_format, flags, verbose
from .replies import Reply, Stated, replying

_BY_CELL_FORMATS = ("csv", "svg")


@click.command()
@click.argument("board", type=FILE)
@click.option("--plan", is_flag=True, help="Only say what counting would cost.")
@click.option(
    "--to",
    type=click.Choice([*TABLE_FORMATS, "svg"]),
    help="Print the table in this format; svg is a heat map of --by-cell.",
)
@verbose("a table's outer rows of zeros, or the plan's order of cells")
@board_format
@flags(Counting)
@replying
def count(board: Any, plan: bool, verbose: bool, to: str | None = None, **options: Any) -> Reply:
    """Count the valid sets of each size k.

    That count is F(k). A set is valid if it holds no whole line and meets every quota. For a tiling
    or a colouring, give --total. If --certify or --formal is out of reach, the result is still
    printed, as `computed`, and the exit status is 3.

    \b
    Examples:
      linefree count run4:6x7 --certify
      linefree count 'pattern:8x8,shape=XX/XX' --total
      linefree count tiling:8x8,shape=XX,turns --total
      linefree count tiling:4x1e18,shape=XX,turns --total --modulus 1e9+7
      linefree count 5x5 --by-cell
    """
    if plan:
        asked = {key: options[key] for key in options.keys() & declared(Planning)}
        pieces = api.plan(board, **asked)
        proof = api.plan_proof(board, **asked) if options.get("certify") else None
        stated = Stated(plan_json(board, pieces, proof))
        return Reply(stated, lambda: plan_rows(board, pieces, proof, verbose))
    if isinstance(board, Strip):
        total: Any = api.count(board.name, **options)
        return Reply(total, lambda: strip_rows(total))
    if options.keys() & {"activity", "by_cell"}:
        _require_drawable(board, to)
        return _reply_with_cells(api.count(board, **options), to)
    found = api.count(board, **options)
    table = counts_table(found, to, verbose) if to else None
    return Reply(found, lambda: count_rows(found, verbose), table, remarks(found))


@click.command()
@click.argument("board", type=FILE)
@click.option("--p", required=True, metavar="P", help="One chance for all cells, or a file.")
@click.option(
    "--to", type=click.Choice(_BY_CELL_FORMATS), help="Print --by-cell as a table or a heat map."
)
@board_format
@flags(Chancing)
@replying
def chance(board: Board, p: str, to: str | None = None, **options: Any) -> Reply:
    """Give the exact chance that some line is complete.

    Each cell is marked independently, with the chance P. That is a number such as 0.01, 1e-6 or
    1/3, or a file with a cell and its number on each row. If the lines are a system's cut sets,
    `complete` is its chance of failure, and `free` the chance that it works. --json has fractions.

    \b
    Examples:
      linefree chance 6x6 --p 1/2 --certify
      linefree chance bingo:5x5,free --p 20% --by-cell
    """
    _require_drawable(board, to)
    return _reply_with_cells(api.chance(board, p, **options), to)


def _require_drawable(board: Board, to: str | None) -> None:
    """A board that has no heat map is refused before any long sweep."""
    from ..output.drawings import heat_panel

    if to == "svg":
        heat_panel(board)


def _reply_with_cells(found: Any, to: str | None) -> Reply:
    from ..output.activities import by_cell_document, sum_rows

    document = by_cell_document(found, to) if to else None
    return Reply(found, lambda: sum_rows(found), document, remarks(found))
