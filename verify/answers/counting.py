"""`count`: a table, a total or a top, computed afresh, with how it is known."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed, Plain
from ...solvers.dp import frontier
from ...solvers.dp.questions import Counts, Largest, Question, dense, sparse
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import InternalError, Undecided
from ..files.reading import PathLike
from ..options import Method
from ..results import Answer, Displayed
from ..verdicts import Evidence
from .engines import ENGINES, client_of
from .planning import plan_count

if TYPE_CHECKING:
    from distributed import Client

    from ..proofs.certificate import Certificate


@dataclass(frozen=True)
class Table(Answer, Displayed):
    """F(k) for each size k, from 0 to that of all cells."""

    ALSO = ("total",)
    counts: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class Total(Answer):
    """The number of valid sets of all sizes."""

    total: int


@dataclass(frozen=True)
class Top(Answer):
    """The largest valid size, which is None if no set is valid, and how many reach it."""

    maximum: int | None
    optima: int


@dataclass(frozen=True)
class Counted:
    """Counts by size that answer a question, and how they are known."""

    counts: Counts
    evidence: Evidence = Evidence.COMPUTED
    note: str = ""
    certificate: Certificate | None = None


def row_of(board: Board, counts: Counts) -> tuple[int, ...]:
    return tuple(dense(counts, range(board.full_size + 1)))


def count_table(board: Board, budget: Budget) -> Table:
    return Table(board, tuple(frontier.count_sets(board, budget)), evidence=Evidence.COMPUTED)


def answer(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Table | Total | Top:
    found = count(board, fixed, question, method, budget)
    known: dict[str, Any] = {
        "evidence": found.evidence,
        "note": found.note,
        "wanted": wanted_by(method),
        "marked": fixed.marked,
        "unmarked": fixed.unmarked,
        "files": kept([found.certificate] if found.certificate else [], method.get("out")),
    }
    if question is Question.TABLE:
        return Table(board, row_of(board, found.counts), **known)
    if question is Question.TOTAL:
        return Total(board, sum(found.counts.values()), **known)
    top = Largest.of(found.counts)
    return Top(board, top.size if top.count else None, top.count, **known)


def kept(certificates: Sequence[Certificate], out: PathLike | None) -> tuple[Path, ...]:
    if out is None or not certificates:
        return ()
    from ..proofs.folder import save

    return save(certificates, Path(out))


def wanted_by(method: Method) -> Evidence:
    if method.get("formal"):
        return Evidence.FORMAL
    return Evidence.CERTIFIED if method.get("certify") else Evidence.COMPUTED


def count(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Counted:
    """The answer is counted first, so that it stands even if its confirmation is not reached."""

    def counted(asked: Question) -> Counts:
        return ENGINES[method.get("engine", "frontier")](board, fixed, asked, method, budget)

    if method.get("formal"):
        from ..formal import require_lean

        plain = board.plain("the verified program")
        require_lean()
        return _formal(plain, fixed, counted(Question.TABLE), budget)
    counts = question.of_table(counted(question))
    if not method.get("certify"):
        return Counted(counts)
    try:
        certificate = certify(board, fixed, question, counts, budget, client_of(method))
    except Undecided as reason:
        return Counted(counts, note=f"not certified: {reason}")
    return Counted(counts, Evidence.CERTIFIED, certificate=certificate)


def certify(
    board: Board,
    fixed: Fixed,
    question: Question,
    counts: Counts,
    budget: Budget,
    cluster: Client | None = None,
) -> Certificate:
    """A fresh certificate of the answer that an engine has counted."""
    from ..proofs.sums import Sum, only_size, prove_sum

    claim = Sum.answering(board, fixed, question)
    is_same = question is (Question.TABLE if claim.is_table else Question.TOTAL)
    certificate = prove_sum(claim, budget, cluster, known=counts if is_same else None)
    proved = sparse(certificate.claim.counts)
    if not claim.is_table:
        proved = sparse([certificate.claim.total or 0], only_size(board) or 0)
    if question.of_table(proved) != counts:
        raise InternalError(f"on {board.name} the DP's {question} is not the certificate's")
    return certificate


def _formal(board: Plain, fixed: Fixed, counts: Counts, budget: Budget) -> Counted:
    from ..formal import formal_counts, planned_order

    try:
        proved = formal_counts(board, planned_order(board, budget), budget, fixed)
    except Undecided as reason:
        return Counted(counts, note=f"not confirmed by the verified program: {reason}")
    require_same_table(board, row_of(board, counts), proved, "the verified program")
    return Counted(counts, Evidence.FORMAL)


def require_same_table(
    board: Board, counted: Sequence[int], other: Sequence[int], source: str
) -> None:
    """The one place where an engine's table meets what is meant to confirm it."""
    for k, (ours, theirs) in enumerate(zip_longest(counted, other)):
        if ours != theirs:
            raise InternalError(
                f"on {board.name} the DP gives F({k}) = {ours}, but {source} gives {theirs}"
            )


def require_patience(board: Board, question: Question, patience: float, budget: Budget) -> None:
    """A count that is planned to take over `patience` seconds is not begun."""
    if patience < math.inf and (seconds := planned_seconds(board, budget, question)) > patience:
        raise Undecided(f"counting would take about {seconds:.1g} s; give a longer --time-limit")


def planned_seconds(board: Board, budget: Budget, question: Question = Question.TABLE) -> float:
    """About how long a count would take."""
    return sum(piece.seconds for piece in plan_count(board, NOTHING_FIXED, question, budget))
