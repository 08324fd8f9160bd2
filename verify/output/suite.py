"""The result of `verify`, as text and as JUnit cases."""

from ..suite.results import Suite
from .junit import Case

_HEADLINES = (
    ("The 5x5 card has 48 smallest blockers", "5x5-top"),
    ("Just two line-free sets of 52 cells fit on 8x8", "8x8-top"),
    ("No line-free set of 53 cells fits: F_8(53) = 0", "8x8-top"),
    ("PySAT and CP-SAT confirm samples of the DP's counts", "8x8-samples"),
)
_VERDICT_WIDTH = len("undecided")


def suite_rows(suite: Suite, verbose: bool) -> list[str]:
    """A claim that holds takes one row, unless it corrects a published figure."""
    rows = _headlines(suite)
    for claim in suite.claims:
        evidence = f" ({claim.evidence})" if claim else ""
        rows.append(f"{claim.verdict:{_VERDICT_WIDTH}} {claim.id}: {claim.statement}{evidence}")
        more = [claim.detail] if verbose or claim.erratum or not claim else []
        more += [f"by {', '.join(claim.methods)}"] if verbose and claim else []
        rows += [f"{'':{_VERDICT_WIDTH}}   {row}" for row in more if row]
    return [*rows, f"{suite.verdict}: {suite.summary}"]


def _headlines(suite: Suite) -> list[str]:
    tested = {claim.id: claim for claim in suite.claims}
    rows = [
        f"  {fact}: {tested[id].evidence or tested[id].verdict}"
        for fact, id in _HEADLINES
        if id in tested
    ]
    return ["The main facts, and how each is known:", *rows, ""] if rows else []


def suite_cases(suite: Suite) -> list[Case]:
    return [
        Case(
            name=claim.id,
            verdict=claim.verdict,
            summary=claim.detail or claim.statement,
            details=(claim.statement, claim.detail, *claim.methods),
            seconds=claim.seconds,
        )
        for claim in suite.claims
    ]
