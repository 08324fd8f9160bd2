"""`check`: certificates, through the checker."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...solvers.boards.board import Board, Cells
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..checker import check
from ..proofs.certificate import is_about
from ..verdicts import Evidence, Verdict, worst


@dataclass(frozen=True)
class CheckedClaim:
    path: Path
    verdict: Verdict
    statement: str
    """The claim that was accepted, or why the certificate fails."""
    board: str | None = None
    evidence: Evidence | None = None
    counts: tuple[int, ...] = ()
    marked: Cells = ()
    unmarked: Cells = ()
    """If any cells are fixed, the claim counts only the sets that agree with them."""
    sentence: str = ""
    """The accepted claim as the checker prints it, which never calls such a count F(k)."""


@dataclass(frozen=True)
class Check:
    claims: tuple[CheckedClaim, ...]

    @property
    def verdict(self) -> Verdict:
        return worst(claim.verdict for claim in self.claims)


def check_certificates(paths: Iterable[Path], board: Board | None, budget: Budget) -> Check:
    """With a `board`, a certificate about any other fails."""
    claims = []
    for path, outcome in check.check_paths(paths):
        budget.check()
        if isinstance(outcome, check.Unreadable):
            raise BadInput(str(outcome), str(path))
        if isinstance(outcome, check.Rejected):
            claims.append(CheckedClaim(path, Verdict.REFUTED, str(outcome)))
        elif board is not None and not is_about(outcome, board):
            about = f"it is about {outcome.board.name}, not {board.name}"
            claims.append(CheckedClaim(path, Verdict.REFUTED, about))
        else:
            claims.append(_accepted(path, outcome, Evidence(outcome.evidence)))
    if not claims:
        raise BadInput("no certificate was named")
    return Check(tuple(claims))


def _accepted(path: Path, claim: check.Claim, evidence: Evidence) -> CheckedClaim:
    statement = claim.statement
    if claim.marked or claim.unmarked:  # programs read this wording, so it stays as released
        statement = (
            f"with {list(claim.marked)} marked and {list(claim.unmarked)} unmarked, "
            f"F({claim.size}) = {claim.count}, by witnesses and an LRAT refutation"
        )
    return CheckedClaim(
        path,
        Verdict.VERIFIED,
        statement,
        board=claim.board.name,
        evidence=evidence,
        counts=claim.counts,
        marked=claim.marked,
        unmarked=claim.unmarked,
        sentence=claim.statement,
    )
