"""The text of `export`, `check` and `crosscheck`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...solvers.boards.board import Board
from .. import text, wording
from ..checker.check import listings, quoted
from ..verdicts import Verdict

if TYPE_CHECKING:
    from ..answers.check import Check
    from ..answers.crosscheck import Crosscheck, Sample
    from ..answers.export import Export

_HASH_DIGITS = 40  # two boards with the same ones take 2^80 tries to find


def _brief(claim: str, verbose: bool) -> str:
    pattern = rf"(?<=the board )([0-9a-f]{{{_HASH_DIGITS}}})[0-9a-f]+"
    return claim if verbose else re.sub(pattern, r"\1...", claim)


def export_rows(made: Export, board: Board | None, verbose: bool) -> list[str]:
    (checker,) = (path for path in made.files if path.suffix == ".py")
    files = text.plural(len(made.files), "file")
    return [
        *(_brief(claim, verbose) for claim in made.claims),
        *wording.reading_rows(board),
        f"wrote {files} to {checker.parent}; the checker is {checker.name}",
    ]


def check_rows(result: Check, boards: Sequence[Board], lines: bool, verbose: bool) -> list[str]:
    rows = []
    for claim in result.claims:
        word, statement = str(claim.evidence), f"on {claim.board}, {claim.statement}"
        if not claim:
            word = "REJECTED" if claim.verdict == Verdict.REFUTED else "UNDECIDED"
            word, statement = "MISMATCH" if claim.mismatch else word, claim.statement
        rows += [f"{word} {quoted(claim.path)}: {_brief(statement, verbose)}", *claim.details]
    rows += [f"MISMATCH: no accepted certificate is about {name}" for name in result.missing]
    rows += listings(result.accepted) if lines else ()
    rows += [_brief(conclusion, verbose) for conclusion in result.conclusions]
    accepted, checked = sum(map(bool, result.claims)), len(result.claims)
    tally = f"{accepted} of {text.plural(checked, 'certificate')} accepted"
    is_false = any(one.verdict == Verdict.REFUTED and not one.mismatch for one in result.claims)
    word = "mismatch" if result.verdict == Verdict.REFUTED and not is_false else result.verdict
    return [*rows, *wording.reading_rows(*boards), f"{word}: {tally}"]


def crosscheck_rows(result: Crosscheck) -> list[str]:
    engines = ("DP", "PySAT", "CP-SAT")
    table: list[list[object]] = [
        ["k", "method", "marked", "unmarked", *engines, "evidence", "verdict"]
    ]
    for sample in result.samples:
        counts = [{"DP": sample.count, **sample.counts}.get(engine, "-") for engine in engines]
        fixed = len(sample.marked), len(sample.unmarked)
        table.append([sample.k, sample.method, *fixed, *counts, sample.evidence, sample.verdict])
    made = text.plural(len(result.samples), "sample")
    return [
        *text.columns(table, str.ljust),
        *_notes(result.samples),
        *wording.reading_rows(result.board),
        f"{result.verdict}: {made} of {result.board.name} with seed {result.seed}",
    ]


def _notes(samples: Sequence[Sample]) -> list[str]:
    """Each different note once, with the sizes that it is about."""
    rows = []
    for note in dict.fromkeys(sample.note for sample in samples if sample.note):
        sizes = sorted({sample.k for sample in samples if sample.note == note})
        rows.append(f"k = {', '.join(map(str, sizes))}: {note}")
    return rows
