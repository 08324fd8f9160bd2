"""The result of `crosscheck`, as text and as JSON."""

from typing import Any

from ...solvers.blockers.workers import CPSAT, PYSAT
from .. import text
from ..answers.crosscheck import Crosscheck, Sample
from .terminal import say, say_table

_SOLVERS = (PYSAT.name, CPSAT.name)


def say_crosscheck(result: Crosscheck) -> None:
    say(text.reading_rows(result.board))
    header = ("k", "method", "marked", "unmarked", "DP", *_SOLVERS, "evidence", "verdict")
    say_table(header, map(_row, result.samples))
    notes = [f"k = {sample.k}: {sample.note}" for sample in result.samples if sample.note]
    made = text.plural(len(result.samples), "sample")
    say([*notes, f"{result.verdict}: {made} of {result.board.name} with seed {result.seed}"])


def _row(sample: Sample) -> list[object]:
    fixed = len(sample.marked), len(sample.unmarked)
    counts = sample.count, *(sample.counts.get(solver, "-") for solver in _SOLVERS)
    return [sample.k, sample.method, *fixed, *counts, sample.evidence, sample.verdict]


def crosscheck_json(result: Crosscheck) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "board": result.board.name,
        "seed": result.seed,
        "samples": list(map(_sample_json, result.samples)),
    }


def _sample_json(sample: Sample) -> dict[str, Any]:
    return {
        "k": sample.k,
        "marked": sample.marked,
        "unmarked": sample.unmarked,
        "count": str(sample.count),
        "method": sample.method,
        "counts": {engine: str(count) for engine, count in sample.counts.items()},
        "verdict": sample.verdict,
        "evidence": sample.evidence,
        "note": sample.note,
    }
