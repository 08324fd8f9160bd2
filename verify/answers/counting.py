"""`count`: a table, a total or a top, computed afresh, with how it is known."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed, Plain
from ...solvers.dp.questions import Counts, Question, dense, sparse
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.clients import Client
from ...solvers.runtime.errors import InternalError, Undecided
from ..files.reading import PathLike
from ..options import Method
from ..results import Answer, Displayed, Json, Known
from ..verdicts import Evidence, weakest
from .engines import ENGINES

if TYPE_CHECKING:
    from ..proofs.certificate import Certificate

Found = TypeVar("Found", bound=Answer)
Provable = TypeVar("Provable", bound=Known)


@dataclass(frozen=True)
class Table(Answer, Displayed):
    """F(k) for each size k, from 0 to that of all cells."""

    ALSO = ("total",)
    counts: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class Total(Answer, Displayed):
    """The number of valid sets of all sizes, or its residue."""

    total: int
    modulus: int | None = None

    def json(self) -> Json:
        return {key: one for key, one in super().json().items() if key != "modulus" or one}

    def modulo(self, modulus: int | None) -> Total:
        return replace(self, total=self.total % modulus, modulus=modulus) if modulus else self


@dataclass(frozen=True)
class Top(Answer, Displayed):
    """The largest valid size, which is None if no set is valid, and how many reach it."""

    maximum: int | None
    optima: int


def row_of(board: Board, counts: Counts) -> tuple[int, ...]:
    return tuple(dense(counts, range(board.full_size + 1)))


def count_table(board: Board, budget: Budget, *, formal: bool = False) -> Table:
    return cast(Table, answer(board, NOTHING_FIXED, Question.TABLE, {"formal": formal}, budget))


def count_total(board: Board, budget: Budget, *, certify: bool) -> Total:
    return cast(Total, answer(board, NOTHING_FIXED, Question.TOTAL, {"certify": certify}, budget))


def answer(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget, prefix: str = ""
) -> Table | Total | Top:
    """`prefix` starts the names of any files that are kept."""
    if formal := method.get("formal"):
        from ..formal import require_lean

        board.plain("the verified program")
        require_lean()
    engine = ENGINES[method.get("engine", "frontier")]
    counted = engine(board, fixed, Question.TABLE if formal else question, method, budget)
    counts = question.of_table(counted)
    found: Table | Total | Top
    if question is Question.TABLE:
        found = Table(board, row_of(board, counts), **computed(fixed))
    elif question is Question.TOTAL:
        found = Total(board, sum(counts.values()), **computed(fixed))
    else:
        found = Top(board, max(counts, default=None), sum(counts.values()), **computed(fixed))
    if formal:
        return _formally(found, row_of(board, counted), budget)
    if not method.get("certify"):
        return found
    proof = partial(certify, board, fixed, question, counts, budget, method.get("cluster"))
    if not counts and board.has_quotas:
        from ..proofs.maximum import prove_no_larger

        proof = partial(prove_no_larger, board, None, budget, fixed)
    return with_proof(found, lambda: [proof()], method.get("out"), prefix)


def computed(fixed: Fixed) -> dict[str, Any]:
    """What every fresh answer says of itself."""
    return {"evidence": Evidence.COMPUTED, "marked": fixed.marked, "unmarked": fixed.unmarked}


def with_proof(
    found: Provable, prove: Callable[[], list[Certificate]], out: PathLike | None, prefix: str = ""
) -> Provable:
    """The answer is found first, so that it stands, with a note, if its proof is not reached."""
    from ..proofs.folder import save

    found = replace(found, wanted=Evidence.CERTIFIED)
    try:
        certificates = [one.prefixed(prefix) for one in prove()]
    except Undecided as reason:
        return replace(found, note=f"not certified: {reason}")
    evidence = weakest(Evidence(one.claim.evidence) for one in certificates)
    files = () if out is None else save(certificates, Path(out))
    return replace(found, evidence=evidence, files=files)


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


def _formally(found: Found, table: Sequence[int], budget: Budget) -> Found:
    from ..formal import formal_counts

    found = replace(found, wanted=Evidence.FORMAL)
    try:
        proved = formal_counts(Plain(found.board), budget, found.fixed)
    except Undecided as reason:
        return replace(found, note=f"not confirmed by the verified program: {reason}")
    require_same_table(found.board, table, proved, "the verified program")
    return replace(found, evidence=Evidence.FORMAL)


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
    from .planning import plan_count

    return sum(piece.seconds for piece in plan_count(board, NOTHING_FIXED, question, budget))
