"""`count`."""

from typing import Any

import click

from .. import api
from ..options import Counting, Planning, declared
from ..output.counts import count_rows, plan_json, plan_rows, remarks
from ..output.tables import TABLE_FORMATS, counts_table
from ..output.terminal import Status, complain, say, say_json
from .options import FILE, board_format, finish, flags, limited


@click.command()
@click.argument("board", type=FILE)
@click.option("--plan", is_flag=True, help="Only say how it would be counted, and at what cost.")
@click.option(
    "--to",
    type=click.Choice([*TABLE_FORMATS, "svg"]),
    help="Print the table in this format; svg is a heat map of --by-cell.",
)
@board_format
@flags(Counting)
def count(
    board: str, plan: bool, to: str | None, format: str | None, as_json: bool, **options: Any
) -> int:
    """Count F(k), the sets of each size k that hold no line and meet every quota.

    It always counts afresh. If --certify or --formal is out of reach, the result is still printed,
    as `computed`, and the exit status is 3.

    \b
    Examples:
      linefree count run4:6x7 --certify
      linefree count 'pattern:8x8,shape=XX/XX' --total
      linefree count tiling:8x8,shape=XX,turns --total
      linefree count 5x5 --by-cell
    """
    if plan and options.get("engine") == "rows":
        raise click.UsageError("--plan is for the frontier engine")
    if plan and options.keys() & {"activity", "by_cell"}:
        raise click.UsageError("--plan does not go with --activity or --by-cell")
    if options.keys() & {"activity", "by_cell"} or to == "svg":
        return _weighed(board, to, format, as_json, options)
    if to and (as_json or plan or options.keys() & {"total", "top"}):
        raise click.UsageError(
            "--to prints a whole table, so leave out --json, --plan, --total and --top"
        )
    with limited(as_json, options):
        subject = api.load_board(board, format)
        if plan:
            asked = {key: options[key] for key in options.keys() & declared(Planning)}
            pieces = api.plan(subject, **asked)
            proof = api.plan_proof(subject, **asked) if options.get("certify") else None
        else:
            found = api.count(subject, **options)
    if plan:
        if as_json:
            say_json(plan_json(subject, pieces, proof))
        else:
            say(plan_rows(subject, pieces, proof))
        return Status.DONE
    if not to:
        return finish(found, as_json, count_rows)
    table = counts_table(found, to, "orbits" if found.symmetries else "count")
    status = finish(found, as_json, lambda _: table.splitlines())
    for remark in remarks(found):
        complain(remark)
    return status


def _weighed(
    board: str, to: str | None, format: str | None, as_json: bool, options: dict[str, Any]
) -> int:
    from ..output.figures import heat_panel
    from .chance import finish_weighed, require_format

    require_format(to, as_json, options)
    with limited(as_json, options):
        subject = api.load_board(board, format)
        if to == "svg":
            heat_panel(subject)
        found = api.count(subject, **options)
    return finish_weighed(found, to, as_json)
