"""`check`: certificates, through the checker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from ...solvers.boards.board import Board, Cells, Fixed, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..checker import check
from ..proofs.certificate import as_checked, fingerprint
from ..results import Judged
from ..verdicts import Evidence, Verdict, worst
from .strips import strip_of_template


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
    chance: Fraction | None = None
    """That of a valid set, if the factors come from chances."""
    mismatch: bool = False
    """Whether it failed only by being about a board that was not asked for."""
    details: tuple[str, ...] = field(default=(), repr=False)
    """The table, the factors, the chances or the first terms, as rows of text."""


@dataclass(frozen=True)
class Check(Judged):
    claims: tuple[CheckedClaim, ...]
    conclusions: tuple[str, ...] = ()
    """What follows from several of the accepted claims together."""
    missing: tuple[str, ...] = ()
    """The boards that were asked for, and have no accepted certificate."""
    accepted: tuple[check.Claim, ...] = field(default=(), repr=False)
    """As the checker gives them."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.REFUTED if self.missing else worst(claim.verdict for claim in self.claims)


def check_certificates(
    paths: Iterable[Path], boards: Sequence[Board | str], budget: Budget, *, formal: bool = False
) -> Check:
    """With `boards`, a certificate about any other fails. A text is a strip's template.

    With `formal`, each claim that the checker accepts must also pass the verified program.
    """
    wanted = list(map(_wanted, boards))
    found = check.check_paths(paths, check.specs_among(wanted))
    outcomes = [_judged(path, outcome, wanted, budget) for path, outcome in found]
    if not outcomes:
        raise BadInput("no certificate was named")
    if formal:
        from ..formal.toolchain import built_program

        built_program(budget)  # here, so that a failure to build is not met once for each file
    claims = []
    for path, outcome in outcomes:
        if isinstance(outcome, check.Rejected):
            is_other = isinstance(outcome, check.Mismatch)
            claims.append(CheckedClaim(path, Verdict.REFUTED, str(outcome), mismatch=is_other))
        elif formal:
            claims.append(_formally(path, outcome, budget))
        else:
            claims.append(_accepted(path, outcome, Evidence(outcome.evidence)))
    judged = zip(claims, outcomes, strict=True)
    accepted = [one for claim, (_, one) in judged if claim and isinstance(one, check.Claim)]
    read = [outcome for _, outcome in outcomes if isinstance(outcome, check.Claim)]
    missing = tuple(check.without_a_claim(wanted, read))
    return Check(tuple(claims), tuple(check.conclusions(accepted)), missing, tuple(accepted))


def _wanted(board: Board | str) -> check.Wanted:
    if isinstance(board, Board):
        own = as_checked(board)
        if own.has_spec:
            return check.wanted_board(own.name)
        return check.Wanted(board.name, fingerprint(board), own)
    try:
        return check.wanted_board(strip_of_template(board).template)
    except check.NoBoard as reason:
        raise BadInput(f"{board:.80} has no certificate, since {reason}") from None


def _judged(
    path: Path, outcome: check.Outcome, wanted: Sequence[check.Wanted], budget: Budget
) -> tuple[Path, check.Claim | check.Rejected]:
    budget.check()
    outcome = check.as_wanted(outcome, wanted)
    if isinstance(outcome, check.Unreadable):
        raise BadInput(str(outcome), str(path))
    return path, outcome


def _formally(path: Path, claim: check.Claim, budget: Budget) -> CheckedClaim:
    """The verified program reads the files for itself, and must arrive at the same claim."""
    from ..formal import formal_check, planned_order

    try:
        if claim.kind in ("none", "recurrence"):
            raise Undecided(f"it knows no certificate of the kind {claim.kind}")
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
        total=0 if claim.kind in ("none", "bound") and not claim.size else claim.total,
        factors=claim.factors,
        chance=claim.chance,
        details=tuple(check.details(claim)),
    )
