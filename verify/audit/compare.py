"""One table against the true values: every wrong size, and the verdict."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from ..options import Holds, Of
from ..text import decimal
from ..verdicts import Verdict
from .claimed import Claimed, Entry
from .meaning import Meaning, Value
from .results import Finding, TableAudit

_SPANS_SHOWN = 12
_WHOLE_TABLES: dict[str | None, str] = {
    Holds.BLOCKERS: "every count of blockers",
    Holds.ORBITS: "every count up to symmetry",
    Holds.WITH_LINE: "every count of sets with a line",
}


def compare(
    claimed: Claimed, expected: Sequence[Value | None], meaning: Meaning, total: Value | None = None
) -> TableAudit:
    """`expected` has None where the true value is unknown. Beyond the board, it is 0.

    `total` is the true total, where that is not just the sum of `expected`.
    """
    known = {k: true for k in claimed.entries if (true := value_at(expected, k)) is not None}
    pairs: list[tuple[int | None, Entry, Value]] = [
        (k, claimed.entries[k], true) for k, true in sorted(known.items())
    ]
    if total is None and None not in expected:
        total = sum(filter(None, expected))
    if claimed.total and total is not None:
        pairs.append((None, claimed.total, total))
    findings = tuple(
        finding(k, entry, meaning.reduced(true), meaning)
        for k, entry, true in pairs
        if not meaning.is_close(entry, true)
    )
    settled = tuple(k for k in sorted(known) if 0 <= k < len(expected))

    def result(verdict: Verdict, summary: str, line: int | None = None) -> TableAudit:
        reading = claimed.reading + (", whose sizes count from 0" if claimed.is_list else "")
        return TableAudit(claimed.name, verdict, summary, reading, findings, (), settled, line)

    if findings:
        return result(Verdict.REFUTED, wrong_summary(findings, len(claimed.entries), meaning))
    if total is None or (claimed.entries and None in expected):
        summary = f"sizes {spans(settled)} are right" if settled else "no size was settled"
        return result(Verdict.UNDECIDED, summary)
    if claimed.entries and not settled:
        return result(Verdict.UNDECIDED, f"no entry is for a size from 0 to {len(expected) - 1}")
    inexact = [(k, entry) for k, entry, true in pairs if not meaning.is_exact(entry, true)]
    if inexact and not meaning.rounded and not (meaning.chances and claimed.entries):
        k, entry = max(inexact, key=lambda one: one[1].slack)
        summary = (
            f"{len(inexact)} of the values are right only to their printed digits: "
            f"{label(k, meaning)} is written {entry.text}, which has lost "
            f"{len(str(int(2 * entry.slack))) - 1} digits. "
            "Print or save every digit; or if so few are meant, give --rounded"
        )
        return result(Verdict.UNDECIDED, summary, entry.line)
    missing = [
        k for k, true in enumerate(expected) if meaning.reduced(true or 0) and k not in known
    ]
    if claimed.entries and missing and not meaning.partial:
        summary = (
            f"the given sizes are right, but the table lacks k = {spans(missing)}, where the "
            "count is not 0; give --partial if that is meant"
        )
        last_line = max(entry.line for entry in claimed.entries.values())
        return result(Verdict.UNDECIDED, summary, last_line)
    if meaning.chances and claimed.entries:
        summary = f"the probabilities at k = {spans(settled)} are right to their printed digits"
        return result(Verdict.VERIFIED, f"{summary}; only they were checked, not the counts")
    right = f"right modulo {meaning.modulus}" if meaning.modulus else "right"
    if inexact:
        right += " to the printed digits"
    if not claimed.entries and meaning.quantity in (Of.MAXIMUM, Of.OPTIMA):
        summary = f"{meaning.noun} is {right}"
    elif not claimed.entries:
        summary = f"{meaning.noun} is {right}; only it was checked, not the counts by size"
    elif missing:
        summary = f"sizes {spans(settled)} are {right}; only they were checked"
    else:
        summary = f"{_WHOLE_TABLES.get(meaning.kind, 'every F(k)')} is {right}"
        if claimed.total:
            summary += ", and so is the total"
    return result(Verdict.VERIFIED, summary)


def value_at(expected: Sequence[Value | None], k: int) -> Value | None:
    return expected[k] if 0 <= k < len(expected) else 0


def wrong_summary(findings: Sequence[Finding], sizes: int, meaning: Meaning) -> str:
    wrong = {finding.k for finding in findings if finding.k is not None}
    parts = [f"wrong at {len(wrong)} of {sizes} sizes (k = {spans(wrong)})"] if wrong else []
    if any(finding.k is None for finding in findings):
        parts.append(f"{meaning.noun} is wrong")
    return "; ".join(parts)


def spans(numbers: Iterable[int]) -> str:
    """Such as `0-4, 7, 9-12`."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ([number for _, number in run] for _, run in runs)
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends]
    more = f" and {len(shown) - _SPANS_SHOWN} more" if len(shown) > _SPANS_SHOWN else ""
    return ", ".join(shown[:_SPANS_SHOWN]) + more


def label(k: int | None, meaning: Meaning) -> str:
    if k is None:
        return meaning.noun
    if meaning.chances:
        return f"Pr[X ≤ {k}]" if meaning.kind == Holds.WITH_LINE else f"Pr[X > {k}]"
    return f"F({k})" if meaning.kind in (None, Holds.COUNTS) else f"{meaning.kind}({k})"


def written(entry: Entry) -> str:
    return entry.text if entry.slack else str(entry.value)


def finding(k: int | None, entry: Entry, true: Value, meaning: Meaning) -> Finding:
    shown = str(true)
    if isinstance(true, Fraction) and entry.slack and true.denominator > 1:
        digits = max(3, len(str(int(abs(entry.value) / entry.slack))) + 1)
        shown = decimal(true, digits)
    text = f"{label(k, meaning)} is given as {written(entry)}, but is {shown}"
    return Finding(k, written(entry), true, entry.line, text)
