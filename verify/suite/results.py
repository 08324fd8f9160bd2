"""How each claim of the suite stands."""

from collections import Counter
from dataclasses import dataclass

from ..results import Displayed, Judged
from ..verdicts import Evidence, Verdict, worst


@dataclass(frozen=True)
class TestedClaim(Judged):
    id: str
    statement: str
    verdict: Verdict
    methods: tuple[str, ...]
    evidence: Evidence | None
    """None unless the claim is verified."""
    detail: str
    """What was found, or why the claim fails."""
    erratum: bool
    """The claim is that a published figure is wrong."""
    seconds: float


@dataclass(frozen=True)
class Suite(Displayed, Judged):
    claims: tuple[TestedClaim, ...]

    @property
    def verdict(self) -> Verdict:
        return worst(claim.verdict for claim in self.claims)

    @property
    def summary(self) -> str:
        tally = Counter(claim.verdict for claim in self.claims)
        parts = [f"{tally[Verdict.VERIFIED]} of {len(self.claims)} claims hold"]
        if errata := sum(c.erratum and c.verdict == Verdict.VERIFIED for c in self.claims):
            parts[0] += f", {errata} of them that a published figure is wrong"
        for verdict in (Verdict.REFUTED, Verdict.UNDECIDED):
            if ids := [claim.id for claim in self.claims if claim.verdict == verdict]:
                parts.append(f"{verdict}: {', '.join(ids)}")
        return "; ".join(parts)
