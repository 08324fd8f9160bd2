"""`count`, `extremal` and `crosscheck`."""

from typing import Any

import click

from ...solvers.runtime.budget import show_bytes
from ...solvers.runtime.child import NAMES
from .. import api, text
from ..answers.counting import ENGINES
from ..answers.extremal import GRACE
from . import options
from .output import STATUS, complain, say, say_json, say_table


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
    return 3 if certify and table.evidence != "certified" else 0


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


@click.command()
@click.argument("board", type=options.FILE)
@click.option("--enumerate/--no-enumerate", default=True, help="All the largest sets, or just one.")
@click.option(
    "--grace", type=float, default=GRACE, show_default=True, metavar="SECONDS",
    help="How long the other routes go on once one has settled the board.",
)  # fmt: skip
@click.option(
    "--show", type=click.IntRange(0), default=12, show_default=True, metavar="N",
    help="How many sets to print; --json has all.",
)  # fmt: skip
@options.board_format
@options.long_running
def extremal(
    board: str, enumerate: bool, grace: float, show: int, format: str | None, as_json: bool,
    **limits: Any,
) -> None:  # fmt: skip
    """Find the largest line-free sets, by three solvers.

    PySAT, CP-SAT and exact cover each have a model of their own, and their sets must be equal. The
    complement of such a set is a smallest blocker, or hitting set.

    \b
    Example:
      linefree extremal 8x8
    """
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        found = api.extremal(subject, enumerate=enumerate, grace=grace, **within)
    if as_json:
        optima = None if found.optima is None else str(found.optima)
        names = {"board": subject.name, "labels": subject.labels}
        say_json({**vars(found), **names, "optima": optima})
    else:
        say(_extremal_rows(found, show))


def _extremal_rows(found: api.Extremal, show: int) -> list[str]:
    board, shown = found.board, found.blockers[:show]
    rows = [f"board {board.name}: {text.size_of(board)}"]
    if found.maximum is None:
        return [*rows, "no set is line-free: the board has an empty line"]
    reach = f", reached by {text.plural(found.optima, 'set')}" if found.optima else ""
    blocker = text.plural(board.cells - found.maximum, "cell")
    rows += [f"maximum: {found.maximum}{reach}; a smallest blocker has {blocker}"]
    if shown and text.is_drawable(board):
        rows += [
            "",
            *text.draw_blockers(board, shown),
            "",
            "X is marked, and a dot is a blocker's cell",
        ]
    rows += [f"blocker {text.named(board, one)}" for one in shown]
    if more := len(found.blockers) - len(shown):
        rows += [f"and {more:,} more (--show N, or --json)"]
    if board.labels and shown:
        rows += ["cells are named as in the file; --json numbers them from 0"]
    rows += [f"{route}: {outcome}" for route, outcome in found.routes.items()]
    return [*rows, f"evidence: {found.evidence}"]


@click.command()
@click.argument("board", type=options.FILE)
@options.seed
@options.numbers("--k", "sizes", "SIZES", "The sizes to sample, such as 20,30-34.")
@click.option("--samples", type=int, metavar="N", help="Default: 12, or one for each --k.")
@click.option("--out", type=options.FILE, metavar="DIR", help="Keep the certificates here.")
@options.board_format
@options.long_running
def crosscheck(
    board: str, seed: int, sizes: list[int], samples: int | None, out: str | None,
    format: str | None, as_json: bool, **limits: Any,
) -> int:  # fmt: skip
    """Test the DP against PySAT and CP-SAT on samples.

    A size with few sets is listed whole, and one with few that hold a line by its complement. At
    any other, seeded cells are fixed until few sets remain; --json lists them.

    \b
    Example:
      linefree crosscheck run4:5x5 --seed 1
    """
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        result = api.crosscheck(subject, seed=seed, sizes=sizes, samples=samples, out=out, **within)
    if as_json:
        listed = [
            {key: value for key, value in vars(one).items() if key != "certificate"}
            | {"count": str(one.count), "counts": {e: str(n) for e, n in one.counts.items()}}
            for one in result.samples
        ]
        say_json(
            {"verdict": result.verdict, "board": subject.name, "seed": seed, "samples": listed}
        )
        return STATUS[result.verdict]
    engines = (NAMES["sat"], NAMES["cpsat"])
    say_table(
        ("k", "method", "marked", "unmarked", "DP", *engines, "evidence", "verdict"),
        (
            (s.k, s.method, len(s.marked), len(s.unmarked), s.count,
             *(s.counts.get(engine, "-") for engine in engines), s.evidence, s.verdict)
            for s in result.samples
        ),
    )  # fmt: skip
    notes = [f"k = {sample.k}: {sample.note}" for sample in result.samples if sample.note]
    made = text.plural(len(result.samples), "sample")
    say(
        [
            *notes,
            f"{result.verdict}: {made} of {subject.name} with seed {seed}",
        ]
    )
    return STATUS[result.verdict]
