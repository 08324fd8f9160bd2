"""`count`."""

from typing import Any

import click

from .. import api
from ..answers.engines import DEFAULT_ENGINE, ENGINES
from ..output.counts import count_json, count_rows, plan_json, plan_rows, remarks
from ..output.tables import TABLE_FORMATS, counts_table
from ..output.terminal import Status, complain, say, say_json, write
from . import options


@click.command()
@click.argument("board", type=options.FILE)
@click.option("--total", is_flag=True, help="Only the number of line-free sets, which is quicker.")
@click.option("--top", is_flag=True, help="Only the largest size, and how many sets reach it.")
@options.numbers("--marked", "marked", "CELLS", "Cells, from 0, that are marked; k includes them.")
@options.numbers("--unmarked", "unmarked", "CELLS", "Cells, from 0, that are not marked.")
@click.option("--up-to-symmetry", is_flag=True, help="Count sets that are symmetric images as one.")
@click.option("--certify", is_flag=True, help="Prove the table too, and check the proof.")
@click.option("--formal", is_flag=True, help="Count again with the program verified in Lean.")
@click.option("--plan", is_flag=True, help="Only say how it would be counted, and at what cost.")
@click.option(
    "--engine",
    type=click.Choice(list(ENGINES)),
    default=DEFAULT_ENGINE,
    help="The DP that counts. `rows` is a slow second opinion for run boards.",
)
@click.option("--checkpoint", type=options.FILE, metavar="DIR", help="Save and resume work here.")
@click.option("--to", type=click.Choice(TABLE_FORMATS), help="Print the table in this format.")
@options.cluster
@options.board_format
@options.long_running
def count(
    board: str,
    total: bool,
    top: bool,
    marked: list[int],
    unmarked: list[int],
    up_to_symmetry: bool,
    certify: bool,
    formal: bool,
    plan: bool,
    engine: str,
    checkpoint: str | None,
    to: str | None,
    cluster: str | None,
    format: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Count F(k), the line-free sets of each size k.

    It always counts afresh. If --certify or --formal is out of reach, the result is still printed,
    as `computed`, and the exit status is 3.

    \b
    Examples:
      linefree count run4:6x7 --certify
      linefree count 'pattern:8x8,shape=XX/XX' --total
    """
    if plan and engine != DEFAULT_ENGINE:
        raise click.UsageError(f"--plan is for the {DEFAULT_ENGINE} engine")
    if to and (as_json or plan or total or top):
        raise click.UsageError(
            "--to prints a whole table, so leave out --json, --plan, --total and --top"
        )
    question: dict[str, Any] = {"marked": marked, "unmarked": unmarked, "total": total, "top": top}
    if plan:
        with options.limited(as_json, **limits) as within:
            subject = api.load_board(board, format)
            pieces = api.plan(subject, **question, **within)
        if as_json:
            say_json(plan_json(subject, pieces))
        else:
            say(plan_rows(subject, pieces))
        return Status.DONE
    with options.limited(as_json, **limits) as within:
        found = api.count(
            api.load_board(board, format),
            **question,
            up_to_symmetry=up_to_symmetry,
            engine=engine,
            certify=certify,
            formal=formal,
            checkpoint=checkpoint,
            cluster=cluster,
            **within,
        )
    if as_json:
        say_json(count_json(found))
    elif to:
        write(counts_table(found, to, "orbits" if up_to_symmetry else "count"))
        for remark in remarks(found):
            complain(remark)
    else:
        say(count_rows(found))
    if found.note:
        complain(f"undecided: the result is {found.evidence}, but {found.note}")
    return Status.UNDECIDED if found.note else Status.DONE
