"""`check`: certificates, through the checker."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...solvers.boards.board import Board, Cells, Fixed, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..checker import check
from ..proofs.certificate import is_about
from ..results import Judged
from ..verdicts import Evidence, Verdict, worst


@dataclass(frozen=True)
class CheckedClaim(Judged):
    path: Path
    verdict: Verdict
    statement: str
    """The claim that was accepted, or else why it was not."""
    board: str | None = None
    evidence: Evidence | None = None
    counts: tuple[int, ...] = ()
    marked: Cells = ()
    unmarked: Cells = ()
    """If any cells are fixed, the claim counts only the sets that agree with them."""
    total: int | None = None
    """Of a sum. With `factors` it is no count of sets, but the sum of their products."""
    factors: tuple[check.Factors, ...] | None = None
    details: tuple[str, ...] = field(default=(), repr=False)
    """The table, or the factors, as rows of text."""


@dataclass(frozen=True)
class Check(Judged):
    claims: tuple[CheckedClaim, ...]
    conclusions: tuple[str, ...] = ()
    """What follows from several of the accepted claims together."""

    @property
    def verdict(self) -> Verdict:
        return worst(claim.verdict for claim in self.claims)


def check_certificates(
    paths: Iterable[Path], board: Board | None, budget: Budget, *, formal: bool = False
) -> Check:
    """With a `board`, a certificate about any other fails.

    With `formal`, each claim that the checker accepts must also pass the verified program.
    """
    outcomes = [_judged(*found, board, budget) for found in check.check_paths(paths)]
    if not outcomes:
        raise BadInput("no certificate was named")
    if formal:
        from ..formal.toolchain import built_program

        built_program(budget)  # here, so that a failure to build is not met once for each file
    claims = []
    for path, outcome in outcomes:
        if isinstance(outcome, check.Rejected):
            claims.append(CheckedClaim(path, Verdict.REFUTED, str(outcome)))
        elif formal:
            claims.append(_formally(path, outcome, budget))
        else:
            claims.append(_accepted(path, outcome, Evidence(outcome.evidence)))
    judged = zip(claims, outcomes, strict=True)
    accepted = [one for claim, (_, one) in judged if claim and isinstance(one, check.Claim)]
    return Check(tuple(claims), tuple(check.conclusions(accepted)))


def _judged(
    path: Path, outcome: check.Outcome, board: Board | None, budget: Budget
) -> tuple[Path, check.Claim | check.Rejected]:
    budget.check()
    if isinstance(outcome, check.Unreadable):
        raise BadInput(str(outcome), str(path))
    if isinstance(outcome, check.Claim) and board is not None and not is_about(outcome, board):
        return path, check.Rejected(f"it is about {outcome.board.name}, not {board.name}")
    return path, outcome


def _formally(path: Path, claim: check.Claim, budget: Budget) -> CheckedClaim:
    """The verified program reads the files for itself, and must arrive at the same claim."""
    from ..formal import formal_check, planned_order

    try:
        if not claim.board.is_plain or claim.factors is not None:
            raise Undecided("it knows no quotas, weights or factors")
        board = Plain(Board(claim.board.cells, claim.board.lines))
        if claim.kind == "sum":
            return _recounted(path, claim, board, budget)
        order = planned_order(board, budget) if claim.kind == "table" else None
        second = formal_check(path, order, budget)
    except (Undecided, check.Unreadable) as reason:
        unfinished = f"the checker accepts it, but the verified program did not finish: {reason}"
        return CheckedClaim(path, Verdict.UNDECIDED, unfinished, claim.board.name)
    except check.Rejected as reason:
        raise InternalError(
            f"the checker accepts {check.quoted(path)}, "
            f"but the verified program rejects it: {reason}"
        ) from None
    same_subject = (second.board, second.kind) == (board, claim.kind)
    same_cells = second.fixed == Fixed(claim.marked, claim.unmarked)
    if claim.kind == "table":
        same_numbers = second.counts == claim.counts
    else:
        same_numbers = (second.k, second.count) == (claim.size, claim.count)
    if not (same_subject and same_cells and same_numbers):
        raise InternalError(
            f"the checker reads {check.quoted(path)} as: on {claim.board.name}, {claim.statement}; "
            f"but the verified program as: on {second.board.name}, {second.statement}"
        )
    if claim.kind == "table":  # the verified program reads no sum-check transcript
        claim = replace(claim, statement=f"{second.statement}, by counting again")
    return _accepted(path, claim, Evidence.FORMAL)


def _recounted(path: Path, claim: check.Claim, board: Plain, budget: Budget) -> CheckedClaim:
    """The verified program reads no sum-check transcript, but counts the board again."""
    from ..formal import formal_counts

    fixed = Fixed(claim.marked, claim.unmarked)
    counts = formal_counts(board, budget, fixed)
    if sum(counts) != claim.total or claim.counts not in ((), counts):
        raise InternalError(
            f"the checker accepts {check.quoted(path)}, but the verified program counts otherwise"
        )
    statement = claim.statement.replace("by sum-check", "by counting again")
    return _accepted(path, replace(claim, statement=statement), Evidence.FORMAL)


def _accepted(path: Path, claim: check.Claim, evidence: Evidence) -> CheckedClaim:
    return CheckedClaim(
        path,
        Verdict.VERIFIED,
        claim.statement,
        board=claim.board.name,
        evidence=evidence,
        counts=claim.counts,
        marked=claim.marked,
        unmarked=claim.unmarked,
        total=claim.total,
        factors=claim.factors,
        details=tuple(check.details(claim)),
    )
