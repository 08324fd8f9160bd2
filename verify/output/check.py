"""The text of `check`."""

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
    heading = f"{claim.evidence} {quoted(claim.path)}: on {claim.board}, {claim.statement}"
    return [heading, *claim.details]
