"""`crosscheck`."""

from typing import Any

import click

from ...solvers.blockers.workers import CPSAT, PYSAT
from .. import api, text
from ..output.terminal import STATUS, say, say_json, say_table
from . import options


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
    engines = (PYSAT.name, CPSAT.name)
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
