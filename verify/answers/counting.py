"""`count`: a table, a total or a top, computed afresh, with how it is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import NOTHING_FIXED, Board, Fixed
from ...solvers.dp import frontier
from ...solvers.dp.questions import Largest, Question
from ...solvers.runtime.budget import Budget, warn
from ...solvers.runtime.errors import InternalError, Undecided
from ..options import Method
from ..results import Answer, Displayed
from ..verdicts import Evidence
from .engines import ENGINES, client_of
from .loose import without_fixed
from .planning import plan_count

if TYPE_CHECKING:
    from distributed import Client

    from ...solvers.dp.prover.proof_plan import Split
    from ..proofs.certificate import Certificate


@dataclass(frozen=True)
class Table(Answer, Displayed):
    """F(k) for k = 0..cells."""

    ALSO = ("total",)
    counts: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class Total(Answer):
    """The number of line-free sets of all sizes."""

    total: int


@dataclass(frozen=True)
class Top(Answer):
    """The largest line-free size, which is None if no set is line-free, and how many reach it."""

    maximum: int | None
    optima: int


@dataclass(frozen=True)
class Counted:
    """Counts by size that answer a question, and how they are known."""

    counts: list[int]
    evidence: Evidence = Evidence.COMPUTED
    note: str = ""
    certificate: Certificate | None = None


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
    }
    if question is Question.TABLE:
        return Table(board, tuple(found.counts), **known)
    if question is Question.TOTAL:
        return Total(board, sum(found.counts), **known)
    top = Largest.of(found.counts)
    return Top(board, top.size if top.count else None, top.count, **known)


def wanted_by(method: Method) -> Evidence:
    if method.get("formal"):
        return Evidence.FORMAL
    return Evidence.CERTIFIED if method.get("certify") else Evidence.COMPUTED


def count(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Counted:
    """What is to be confirmed is counted as a whole table, for only tables have proofs."""

    def counted(asked: Question) -> list[int]:
        return ENGINES[method.get("engine", "frontier")](board, fixed, asked, method, budget)

    if method.get("formal"):
        from ..formal import require_lean

        require_lean()
        return _formal(board, fixed, counted(Question.TABLE), budget)
    if not method.get("certify"):
        return Counted(counted(question))
    from ..proofs.table import plan_table

    loose = without_fixed(board, fixed)
    try:
        splits = plan_table(loose, budget)
    except Undecided as reason:
        budget.check()
        warn(f"no certificate will be made: {reason}")
        return Counted(counted(question), note=f"not certified: {reason}")
    counts = counted(Question.TABLE)
    try:
        certificate = certify(
            loose, _of_loose_cells(counts, fixed), budget, client_of(method), splits
        )
    except Undecided as reason:
        return Counted(counts, note=f"not certified: {reason}")
    return Counted(counts, Evidence.CERTIFIED, certificate=certificate)


def certify(
    board: Board,
    counts: Sequence[int],
    budget: Budget,
    cluster: Client | None = None,
    splits: Iterator[Split] | None = None,
) -> Certificate:
    """A fresh certificate of the table that an engine has counted."""
    from ..proofs.table import prove_table

    certificate = prove_table(board, budget, cluster, splits)
    require_same_table(board, counts, certificate.claim.counts, "the certificate")
    return certificate


def _formal(board: Board, fixed: Fixed, counts: list[int], budget: Budget) -> Counted:
    from ..formal import formal_counts, planned_order

    try:
        proved = formal_counts(board, planned_order(board, budget), budget, fixed)
    except Undecided as reason:
        return Counted(counts, note=f"not confirmed by the verified program: {reason}")
    require_same_table(board, counts, proved, "the verified program")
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


def _of_loose_cells(counts: list[int], fixed: Fixed) -> list[int]:
    """The table with only the cells that are not fixed counted in a size."""
    loose = counts[len(fixed.marked) : len(counts) - len(fixed.unmarked)]
    if [*[0] * len(fixed.marked), *loose, *[0] * len(fixed.unmarked)] != counts:
        raise InternalError("the DP counts sets of a size that the fixed cells rule out")
    return loose


def planned_seconds(board: Board, budget: Budget, question: Question = Question.TABLE) -> float:
    """About how long a count would take."""
    return sum(piece.seconds for piece in plan_count(board, NOTHING_FIXED, question, budget))
