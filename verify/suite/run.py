"""Choosing claims, and testing them."""

import time
from collections.abc import Sequence
from fnmatch import fnmatchcase

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ...solvers.runtime.tasks import all_results
from ..verdicts import Evidence, Verdict
from . import blockers, counts, race, variants
from .claim import Claim, Refuted
from .facts import Facts
from .results import Suite, TestedClaim

CLAIMS = (*blockers.claims, *counts.claims, *race.claims, *variants.claims)


def select(patterns: Sequence[str], full: bool) -> list[Claim]:
    """A claim that is asked for by its id runs even without `full`; a wildcard does not add one."""
    offered = [claim for claim in CLAIMS if full or not claim.full or claim.id in patterns]
    for pattern in patterns:
        if not any(fnmatchcase(claim.id, pattern) for claim in offered):
            hint = "--list shows the ids" if full else "--list shows the ids, and which need --full"
            raise BadInput(f"no claim matches {pattern!r:.60}; {hint}")
    return [c for c in offered if any(fnmatchcase(c.id, p) for p in patterns or ["*"])]


def run_claims(claims: Sequence[Claim], budget: Budget, facts: Facts) -> Suite:
    """Quick claims run side by side. A long one runs alone, with all the memory."""
    budget.progress("testing claims", 0, len(claims))

    def test(claim: Claim, part: Budget) -> TestedClaim:
        facts.budget = part.part(quiet=True)  # so that the claims stop when the run does
        return _test(claim, facts)

    batches = [[c for c in claims if not c.full], *([c] for c in claims if c.full)]
    results = (all_results(test, batch, "testing claims", budget) for batch in batches)
    tested = {result.id: result for batch in results for result in batch}
    facts.budget = budget.part(quiet=True)
    return Suite(tuple(tested[claim.id] for claim in claims))


def _test(claim: Claim, facts: Facts) -> TestedClaim:
    started = time.monotonic()
    methods: tuple[str, ...] = ()
    evidence = None
    try:
        facts.budget.check()
        shown = claim.test(facts)
        verdict, evidence, detail = Verdict.VERIFIED, shown.evidence, shown.detail
        methods = shown.methods
        if evidence == Evidence.FORMAL:
            methods = ("the verified program", *methods)
    except Refuted as error:
        verdict, detail = Verdict.REFUTED, str(error)
    except Undecided as reason:
        verdict, detail = Verdict.UNDECIDED, str(reason)
    seconds = round(time.monotonic() - started, 3)
    return TestedClaim(
        claim.id, claim.statement, verdict, methods, evidence, detail, claim.erratum, seconds
    )
