"""The result of `crosscheck`, as text."""

from ...solvers.blockers.workers import CPSAT, PYSAT
from .. import text
from ..answers.crosscheck import Crosscheck, Sample

_SOLVERS = (PYSAT.name, CPSAT.name)


def crosscheck_rows(result: Crosscheck) -> list[str]:
    header = ("k", "method", "marked", "unmarked", "DP", *_SOLVERS, "evidence", "verdict")
    made = text.plural(len(result.samples), "sample")
    return [
        *text.reading_rows(result.board),
        *text.table_rows(header, map(_row, result.samples)),
        *(f"k = {sample.k}: {sample.note}" for sample in result.samples if sample.note),
        f"{result.verdict}: {made} of {result.board.name} with seed {result.seed}",
    ]


def _row(sample: Sample) -> list[object]:
    fixed = len(sample.marked), len(sample.unmarked)
    counts = sample.count, *(sample.counts.get(solver, "-") for solver in _SOLVERS)
    return [sample.k, sample.method, *fixed, *counts, sample.evidence, sample.verdict]
