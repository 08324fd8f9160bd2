"""`count`."""

from typing import Any

import click

from ...solvers.runtime.budget import show_bytes
from .. import api, text
from ..answers.counting import ENGINES
from ..output.terminal import complain, say, say_json
from ..verdicts import Evidence
from . import options


@click.command()
@click.argument("board", type=options.FILE)
@options.numbers("--marked", "marked", "CELLS", "Cells, from 0, that are marked; k includes them.")
@options.numbers("--unmarked", "unmarked", "CELLS", "Cells that are not marked.")
@click.option("--certify", is_flag=True, help="Prove the table too, and check the proof.")
@click.option("--plan", is_flag=True, help="Only say how it would be counted, and at what cost.")
@click.option("--engine", type=click.Choice(ENGINES), default=ENGINES[0], help="Which DP counts.")
@click.option("--checkpoint", type=options.FILE, metavar="DIR", help="Save and resume work here.")
@options.cluster
@options.board_format
@options.long_running
def count(
    board: str, marked: list[int], unmarked: list[int], certify: bool, plan: bool, engine: str,
    checkpoint: str | None, cluster: str | None, format: str | None, as_json: bool, **limits: Any,
) -> int:  # fmt: skip
    """Count F(k) for every k, afresh.

    \b
    Examples:
      linefree count run4:6x7 --certify
      linefree count 8x8 --marked 3,9 --unmarked 4 --json
    """
    if plan and engine != ENGINES[0]:
        raise click.UsageError(f"--plan is for the {ENGINES[0]} engine")
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        if plan:
            pieces = api.plan(subject, marked=marked, unmarked=unmarked, **within)
        else:
            table = api.count(
                subject, marked=marked, unmarked=unmarked, engine=engine, certify=certify,
                checkpoint=checkpoint, cluster=cluster, **within,
            )  # fmt: skip
    head = {"board": subject.name, "cells": subject.cells, "lines": len(subject.lines)}
    if plan:
        _say_plan(subject, pieces, head if as_json else None)
        return 0
    if as_json:
        counts = {"counts": list(map(str, table.counts)), "total": str(table.total)}
        fixed = {"marked": table.marked, "unmarked": table.unmarked}
        say_json({**head, **counts, "evidence": table.evidence, **fixed, "note": table.note})
    else:
        say(_table_rows(table))
    if table.note:
        complain(f"undecided: the table is computed, but {table.note}")
    return 3 if certify and table.evidence != Evidence.CERTIFIED else 0


def _table_rows(table: api.Table) -> list[str]:
    """`audit` reads this back."""
    given = {"marked": table.marked, "unmarked": table.unmarked}
    return [
        f"# {table.board.name}: {text.size_of(table.board)}",
        *(f"# {state} cells: {list(cells)}" for state, cells in given.items() if cells),
        *text.columns([("k", "F(k)"), *enumerate(table.counts), ("total", table.total)]),
        f"# evidence: {table.evidence}",
    ]


def _say_plan(board: api.Board, pieces: list[api.PiecePlan], head: dict[str, Any] | None) -> None:
    states, seconds = sum(p.states for p in pieces), sum(p.seconds for p in pieces)
    memory = max((piece.memory for piece in pieces), default=0)
    if head:
        order, core = ([c for p in pieces for c in getattr(p, key)] for key in ("order", "core"))
        each = [vars(piece) | {"states": str(piece.states)} for piece in pieces]
        costs = {"states": str(states), "seconds": seconds, "memory": memory}
        say_json({**head, "order": order, "core": core, **costs, "pieces": each})
        return
    rows = [f"plan for {board.name}: {text.size_of(board)}, {text.plural(len(pieces), 'piece')}"]
    for piece in pieces:
        rows += [f"order: {' '.join(map(str, piece.order))}"]
        cells = " ".join(map(str, piece.core)) or "none"
        rows += [f"core: {cells} ({text.plural(piece.cubes, 'cube')})"]
    cost = f"{states:.2g} states, {seconds:.2g} s and {show_bytes(memory)} of memory"
    say([*rows, f"estimated: {cost}; states that merge often make it less"])
