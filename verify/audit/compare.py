"""One table against the true values: every wrong size, and the verdict."""

from collections.abc import Sequence
from fractions import Fraction

from ..text import decimal
from ..verdicts import Verdict
from .claimed import Claimed, Entry, spans
from .meaning import Meaning, Value
from .results import Finding, TableAudit


def compare(claimed: Claimed, expected: Sequence[Value | None], meaning: Meaning) -> TableAudit:
    """`expected` has None where the true value is unknown. Beyond the board, it is 0."""
    known = {k: true for k in claimed.entries if (true := value_at(expected, k)) is not None}
    pairs: list[tuple[int | None, Entry, Value]] = [
        (k, claimed.entries[k], true) for k, true in sorted(known.items())
    ]
    whole = [true for true in expected if true is not None]
    if claimed.total and len(whole) == len(expected):
        pairs.append((None, claimed.total, sum(whole)))
    findings = tuple(
        finding(k, entry, meaning.reduced(true), meaning)
        for k, entry, true in pairs
        if not meaning.is_close(entry, true)
    )
    settled = tuple(k for k in sorted(known) if 0 <= k < len(expected))

    def result(verdict: Verdict, summary: str, line: int | None = None) -> TableAudit:
        return TableAudit(
            claimed.name, verdict, summary, claimed.reading, findings, (), settled, line
        )

    if findings:
        return result(Verdict.REFUTED, wrong_summary(findings, len(claimed.entries)))
    if len(whole) < len(expected):
        return result(
            Verdict.UNDECIDED,
            f"sizes {spans(settled)} are right" if settled else "no size was settled",
        )
    if claimed.entries and not settled:
        return result(Verdict.UNDECIDED, f"no entry is for a size from 0 to {len(expected) - 1}")
    inexact = [(k, entry, true) for k, entry, true in pairs if not meaning.is_exact(entry, true)]
    if meaning.kind == "probabilities":
        return result(
            Verdict.VERIFIED,
            f"the probabilities at k = {spans(settled)} are right to their printed digits; "
            "only they were checked, not the counts",
        )
    if inexact and not meaning.rounded:
        k, entry, _ = max(inexact, key=lambda one: one[1].slack)
        return result(
            Verdict.UNDECIDED,
            f"{len(inexact)} of the values are right only to their printed digits: "
            f"{label(k, meaning)} is written {entry.text}, which has lost "
            f"{len(str(int(2 * entry.slack))) - 1} digits. "
            "Save the column as text, or give --rounded",
            entry.line,
        )
    missing = [
        k for k, true in enumerate(whole) if meaning.reduced(true) and k not in claimed.entries
    ]
    if claimed.entries and missing and not meaning.partial:
        summary = (
            f"the given sizes are right, but the table lacks k = {spans(missing)}, where the "
            "count is not 0; "
            "give --partial if that is meant"
        )
        return result(
            Verdict.UNDECIDED, summary, max(entry.line for entry in claimed.entries.values())
        )
    how = f" modulo {meaning.modulus}" * bool(meaning.modulus) + " to the printed digits" * bool(
        inexact
    )
    if not claimed.entries:
        return result(
            Verdict.VERIFIED, f"the total is right{how}; only it was checked, not the counts"
        )
    if missing:
        return result(
            Verdict.VERIFIED, f"sizes {spans(settled)} are right{how}; only they were checked"
        )
    what = {"blockers": "every count of blockers", "orbits": "every count up to symmetry"}
    return result(
        Verdict.VERIFIED,
        f"{what.get(meaning.kind or '', 'every F(k)')} is right{how}"
        + ", and so is the total" * bool(claimed.total),
    )


def value_at(expected: Sequence[Value | None], k: int) -> Value | None:
    return expected[k] if 0 <= k < len(expected) else 0


def wrong_summary(findings: Sequence[Finding], sizes: int) -> str:
    wrong = {finding.k for finding in findings if finding.k is not None}
    parts = [f"wrong at {len(wrong)} of {sizes} sizes (k = {spans(wrong)})"] * bool(wrong)
    return "; ".join(parts + ["the total is wrong"] * any(f.k is None for f in findings))


def label(k: int | None, meaning: Meaning) -> str:
    names = {
        "probabilities": f"Pr[X > {k}]",
        "blockers": f"blockers({k})",
        "orbits": f"orbits({k})",
    }
    return "the total" if k is None else names.get(meaning.kind or "", f"F({k})")


def written(entry: Entry) -> str:
    return entry.text if entry.slack else str(entry.value)


def finding(k: int | None, entry: Entry, true: Value, meaning: Meaning) -> Finding:
    shown = str(true)
    if isinstance(true, Fraction) and entry.slack and true.denominator > 1:
        digits = max(3, len(str(int(abs(entry.value) / entry.slack))) + 1)
        shown = decimal(true, digits)
    text = f"{label(k, meaning)} is given as {written(entry)}, but is {shown}"
    return Finding(k, written(entry), true, entry.line, text)
