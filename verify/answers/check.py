"""`check`: certificates, through the checker."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from ..checker import check
from ..proofs.certificate import is_about
from ..verdicts import Evidence, Verdict


@dataclass(frozen=True)
class CheckedClaim:
    path: Path
    verdict: Verdict
    statement: str
    """The claim that was accepted, or why the certificate fails."""
    board: str | None = None
    evidence: Evidence | None = None
    counts: tuple[int, ...] = ()


@dataclass(frozen=True)
class Check:
    claims: tuple[CheckedClaim, ...]

    @property
    def verdict(self) -> Verdict:
        return (
            Verdict.VERIFIED
            if {c.verdict for c in self.claims} == {Verdict.VERIFIED}
            else Verdict.REFUTED
        )


def check_certificates(paths: Iterable[Path], board: Board | None) -> Check:
    claims = []
    for path, outcome in check.check_paths(paths):
        if isinstance(outcome, check.Unreadable):
            raise BadInput(f"{path}: {outcome}")
        if isinstance(outcome, check.Rejected):
            claims.append(CheckedClaim(path, Verdict.REFUTED, str(outcome)))
        elif board and not is_about(outcome, board):
            about = f"it is about {outcome.board.name}, not {board.name}"
            claims.append(CheckedClaim(path, Verdict.REFUTED, about))
        else:
            facts = (
                outcome.statement,
                outcome.board.name,
                Evidence(outcome.evidence),
                outcome.counts,
            )
            claims.append(CheckedClaim(path, Verdict.VERIFIED, *facts))
    if not claims:
        raise BadInput("no certificate was named")
    return Check(tuple(claims))
