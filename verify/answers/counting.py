"""`count`: a table, a total or a top, computed afresh, with how it is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.dp.questions import Largest, Question
from ...solvers.runtime.budget import Budget, warn
from ...solvers.runtime.errors import InternalError, Undecided
from ..verdicts import Evidence
from .displayed import Displayed
from .engines import DEFAULT_ENGINE, Facilities, engine_named
from .loose import without_fixed
from .planning import plan_count

if TYPE_CHECKING:
    from ...solvers.boards.symmetry_group import SymmetryGroup
    from ...solvers.dp.prover.proof_plan import Split
    from ..proofs.certificate import Certificate


@dataclass(frozen=True)
class Table(Displayed):
    """F(k) for k = 0..cells, among the sets that agree with the fixed cells."""

    board: Board
    counts: tuple[int, ...]
    evidence: Evidence
    marked: Cells = ()
    unmarked: Cells = ()
    note: str = ""
    """Where the table came from, or why its evidence is not stronger."""
    symmetries: SymmetryGroup | None = field(default=None, repr=False)
    """If there are any, the counts are of their orbits."""

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class Total:
    """The number of line-free sets of all sizes. The other fields are as in `Table`."""

    board: Board
    total: int
    evidence: Evidence
    marked: Cells = ()
    unmarked: Cells = ()
    note: str = ""
    symmetries: SymmetryGroup | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Top:
    """The largest line-free size and how many sets reach it. The other fields are as in `Table`."""

    board: Board
    maximum: int | None
    """None if no set is line-free."""
    optima: int
    evidence: Evidence
    marked: Cells = ()
    unmarked: Cells = ()
    note: str = ""
    symmetries: SymmetryGroup | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Method:
    """How to count, and what is to confirm the count."""

    engine: str = DEFAULT_ENGINE
    facilities: Facilities = field(default_factory=Facilities)
    certify: bool = False
    formal: bool = False


@dataclass(frozen=True)
class Counted:
    """Counts by size that answer a question, and how they are known."""

    counts: list[int]
    evidence: Evidence = Evidence.COMPUTED
    note: str = ""
    certificate: Certificate | None = None


UNCONFIRMED = Method()


def count_table(
    board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED, method: Method = UNCONFIRMED
) -> Table:
    found = count(board, fixed, Question.TABLE, method, budget)
    return Table(
        board, tuple(found.counts), found.evidence, fixed.marked, fixed.unmarked, found.note
    )


def count_total(
    board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED, method: Method = UNCONFIRMED
) -> Total:
    found = count(board, fixed, Question.TOTAL, method, budget)
    return Total(board, sum(found.counts), found.evidence, fixed.marked, fixed.unmarked, found.note)


def count_top(
    board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED, method: Method = UNCONFIRMED
) -> Top:
    found = count(board, fixed, Question.TOP, method, budget)
    top = Largest.of(found.counts)
    maximum = top.size if top.count else None
    return Top(board, maximum, top.count, found.evidence, fixed.marked, fixed.unmarked, found.note)


COUNTERS: dict[Question, Callable[[Board, Budget, Fixed, Method], Table | Total | Top]] = {
    Question.TABLE: count_table,
    Question.TOTAL: count_total,
    Question.TOP: count_top,
}


def count(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Counted:
    """What is to be confirmed is counted as a whole table, for only tables have proofs."""
    engine = engine_named(method.engine)

    def counted(asked: Question) -> list[int]:
        return engine(board, fixed, asked, method.facilities, budget)

    if method.formal:
        from ..formal import require_lean

        require_lean()
        return _formal(board, fixed, counted(Question.TABLE), budget)
    if not method.certify:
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
        certificate = certify(loose, _of_loose_cells(counts, fixed), budget, method, splits)
    except Undecided as reason:
        return Counted(counts, note=f"not certified: {reason}")
    return Counted(counts, Evidence.CERTIFIED, certificate=certificate)


def certify(
    board: Board,
    counts: Sequence[int],
    budget: Budget,
    method: Method = UNCONFIRMED,
    splits: Iterator[Split] | None = None,
) -> Certificate:
    """A fresh certificate of the table that an engine has counted."""
    from ..proofs.table import prove_table

    certificate = prove_table(board, budget, method.facilities.cluster, splits)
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
