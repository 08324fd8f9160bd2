"""The text and JSON of `check`."""

from typing import Any

from ..answers.check import Check, CheckedClaim
from ..checker.check import quoted
from ..text import plural
from ..verdicts import Verdict


def check_text(result: Check) -> list[str]:
    rows = [row for claim in result.claims for row in _claim_text(claim)]
    accepted = sum(claim.verdict == Verdict.VERIFIED for claim in result.claims)
    checked = plural(len(result.claims), "certificate")
    return [*rows, f"{result.verdict}: {accepted} of {checked} accepted"]


def _claim_text(claim: CheckedClaim) -> list[str]:
    if claim.verdict != Verdict.VERIFIED:
        word = "REJECTED" if claim.verdict == Verdict.REFUTED else "UNDECIDED"
        return [f"{word} {quoted(claim.path)}: {claim.statement}"]
    heading = f"{claim.evidence} {quoted(claim.path)}: on {claim.board}, {claim.sentence}"
    return [heading, *(f"  F({k}) = {count}" for k, count in enumerate(claim.counts))]


def check_json(result: Check) -> dict[str, Any]:
    return {"verdict": result.verdict, "claims": list(map(_claim_json, result.claims))}


def _claim_json(claim: CheckedClaim) -> dict[str, Any]:
    return {
        "path": str(claim.path),
        "verdict": claim.verdict,
        "statement": claim.statement,
        "board": claim.board,
        "evidence": claim.evidence,
        "counts": list(map(str, claim.counts)),
        "marked": claim.marked,
        "unmarked": claim.unmarked,
    }
