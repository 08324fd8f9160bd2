"""`export`: fresh certificates, and the checker, in a folder."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...solvers.blockers import sat
from ...solvers.blockers.workers import GLOP, PYSAT
from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Plain
from ...solvers.boards.families import parse_spec
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget, warn
from ...solvers.runtime.clients import Client
from ...solvers.runtime.errors import InternalError, Undecided
from ..checker import check
from ..files.writing import require_writable
from ..options import Part
from ..proofs.at_least import prove_at_least
from ..proofs.bound import prove_bound
from ..proofs.certificate import Certificate, provable
from ..proofs.count import prove_count
from ..proofs.folder import save
from ..proofs.maximum import best_upper_bound, prove_maximum, prove_no_larger, proved_most
from ..proofs.packing import largest_packing, prove_packing
from ..proofs.sums import Sum, prove_sum
from ..results import Result
from .extremal import Unsettled, find_extremal

SUITE_EXTREMAL = ("run5:5x5", "run5:8x8")
SUITE_TABLES = (
    *SUITE_EXTREMAL,
    "bingo:3x3,free",
    "bingo:5x5,free",
    "run5:8x8,diagonals=main",
    "bingo:8x8",
)
SHIPPED_TABLES = (*SUITE_TABLES, "run5:6x6", "run5:7x7", "run5:9x9")

_MOST_WITNESSES = 5_000  # with more largest sets than this, one stands for all
_LRAT_SECONDS = 15.0  # for an LRAT proof of an upper bound, which other kinds can replace
_RESERVE_SHARE, _RESERVE_SECONDS = 0.25, 10.0  # of a time limit, to save what can be saved


@dataclass(frozen=True)
class Export(Result):
    files: tuple[Path, ...]
    claims: tuple[str, ...]
    missing: tuple[str, ...]
    """Why a certificate that was wanted could not be made."""

    @property
    def shortfalls(self) -> list[str]:
        return [f"no certificate for {reason}" for reason in self.missing]


class Asked(NamedTuple):
    only: Part | None
    deductive: bool
    """Whether a sum-check will not do."""


class _Job(NamedTuple):
    subject: str
    prove: Callable[[Budget], Iterator[Certificate]]
    """It yields certificates one by one, so that a limit does not lose the earlier ones."""


def export_board(
    board: Board, asked: Asked, folder: Path, budget: Budget, cluster: Client | None
) -> Export:
    if asked.only == Part.EXTREMAL:
        board.plain("the proof of a list of sets, unlike --only maximum,")
    return _export(_jobs([board], [board], asked, cluster), folder, budget)


def export_suite(
    shipped: bool, asked: Asked, folder: Path, budget: Budget, cluster: Client | None
) -> Export:
    """The certificates that the suite rests on, or with `shipped` all that come with linefree."""
    tops = [provable(parse_spec(spec)) for spec in SUITE_EXTREMAL]
    tables = [provable(parse_spec(spec)) for spec in (SHIPPED_TABLES if shipped else SUITE_TABLES)]
    jobs = _jobs(tops, tables, asked, cluster)
    if asked.only is None:
        jobs += [_Job(f"the linear bound of {top.name}", partial(_root_bound, top)) for top in tops]
    return _export(jobs, folder, budget)


def _jobs(
    tops: Sequence[Board], tables: Sequence[Board], asked: Asked, cluster: Client | None
) -> list[_Job]:
    """By default, as much as the board allows: a table or else a total, and sets or else a size."""
    jobs, (only, deductive) = [], asked
    for board in tables if only or not deductive else ():
        has_table = board.full_size <= check.MOST_SIZES
        part = only or (Part.TABLE if has_table else Part.TOTAL)
        if part in (Part.TABLE, Part.TOTAL):
            claim = Sum.answering(board, NOTHING_FIXED, Question(part))
            prove = partial(_zero, board) if deductive else partial(_sum, claim, cluster)
            jobs.append(_Job(f"the {part} of {board.name}", prove))
    for board in tops:
        part = only or (Part.EXTREMAL if board.is_plain else Part.MAXIMUM)
        if part == Part.EXTREMAL:
            prove = partial(_extremal, provable(board), deductive)
            jobs.append(_Job(f"the extremal sets of {board.name}", prove))
        if part == Part.MAXIMUM:
            jobs.append(_Job(f"the maximum of {board.name}", partial(_maximum, board, deductive)))
    return jobs


def _export(jobs: list[_Job], folder: Path, budget: Budget) -> Export:
    """Prove afresh. Whatever is out of reach is left out, with the reason."""
    require_writable(folder)
    made: dict[str, Certificate] = {}  # by name, as two jobs may prove the same
    missing = []
    for job in jobs:
        budget.progress(f"proving {job.subject}", 0, 0)
        try:
            for certificate in job.prove(budget if job is jobs[-1] else _with_reserve(budget)):
                made.setdefault(certificate.name, certificate)
        except Undecided as reason:
            missing.append(f"{job.subject}: {reason}")
            if job is not jobs[-1]:
                warn(f"going on without {missing[-1]}")
    if not made:
        raise Undecided("; ".join(missing))
    claims = (f"on {one.claim.board.name}, {one.claim.statement}" for one in made.values())
    return Export(save(made.values(), folder), tuple(claims), tuple(missing))


def _with_reserve(budget: Budget) -> Budget:
    """A part that ends a little before the budget does."""
    left = budget.seconds_left
    return budget.part(left - min(_RESERVE_SHARE * left, _RESERVE_SECONDS))


def _sum(claim: Sum, cluster: Client | None, budget: Budget) -> Iterator[Certificate]:
    yield prove_sum(claim, budget, cluster)


def _zero(board: Board, budget: Budget) -> Iterator[Certificate]:
    """The only count that has a deductive proof."""
    if _smallest_blocker(board, budget) is not None:
        raise Undecided(
            "a count above 0 has only a probabilistic proof; leave out --require proved"
        )
    yield prove_no_larger(board, None, budget, deductive=True)


def _root_bound(board: Plain, budget: Budget) -> Iterator[Certificate]:
    yield prove_bound(board, None, budget)


def _maximum(board: Board, deductive: bool, budget: Budget) -> Iterator[Certificate]:
    """A largest set, and a proof that there is no larger."""
    GLOP.start()
    attempt = _with_reserve(budget)
    blocker = None
    try:
        blocker = _smallest_blocker(board, attempt)
        yield from prove_maximum(board, blocker, attempt, deductive=deductive)
    except Undecided as reason:
        shown = yield from _best_bounds(board, blocker, reason, budget)
        if len(shown) > 1:
            raise _shortfall(reason, shown) from None


def _extremal(board: Plain, deductive: bool, budget: Budget) -> Iterator[Certificate]:
    """That the maximum is reached, by which sets if they are few, and that one more is not."""
    attempt = _with_reserve(budget)
    blocker = None
    try:
        blocker = _smallest_blocker(board, attempt)
        if blocker is None:
            yield prove_count(board, 0, NOTHING_FIXED, [], attempt)
        else:
            yield _largest_sets(board, len(blocker), attempt)
        if blocker:
            yield from _upper_bounds(board, blocker, deductive, attempt)
    except Undecided as reason:
        shown = yield from _best_bounds(board, blocker, reason, budget)
        raise _shortfall(reason, shown) from None


def _smallest_blocker(board: Board, budget: Budget) -> Cells | None:
    """None if no set is valid."""
    found = find_extremal(board, budget, enumerate_all=False, grace=0)
    return found.blockers[0] if found.blockers else None


def _largest_sets(board: Plain, blocker_size: int, budget: Budget) -> Certificate:
    """All of them, if a certificate has room for that, and else one."""
    maximum = board.cells - blocker_size
    budget.progress(f"listing the sets of {maximum} cells, which is the maximum", 0, 0)
    most = min(_MOST_WITNESSES, check.MOST_WITNESSING // (1 + board.cells + len(board.lines)))
    blockers = PYSAT.call(budget, sat.blockers, board, blocker_size, NOTHING_FIXED, most)
    if len(blockers) <= most and maximum * blocker_size <= check.MOST_COUNTER:
        return prove_count(board, maximum, NOTHING_FIXED, blockers, budget)
    return prove_at_least(board, blockers[:1])


def _upper_bounds(
    board: Plain, blocker: Cells, deductive: bool, budget: Budget
) -> Iterator[Certificate]:
    """A packing, which people can check, and LRAT, which outside tools can; or else any proof."""
    above = board.cells - len(blocker) + 1
    packing = largest_packing(board, budget)
    is_packed = len(packing) == len(blocker)
    if is_packed:
        yield prove_packing(board, above, packing)
    with suppress(Undecided):
        yield prove_count(board, above, NOTHING_FIXED, [], budget.part(_LRAT_SECONDS))
        return
    if not is_packed:
        yield prove_no_larger(board, blocker, budget, deductive=deductive)


def _best_bounds(
    board: Board, blocker: Cells | None, reason: Undecided, budget: Budget
) -> Generator[Certificate, None, range]:
    """The best witness and upper bound at hand. It returns the sizes that they leave open."""
    if isinstance(reason, Unsettled):
        blocker = reason.blocker
    if blocker is None:
        raise reason
    witness = board.complement(blocker)
    yield prove_at_least(board, [blocker])
    upper_bound = best_upper_bound(board, witness, budget)
    yield upper_bound
    if proved_most(upper_bound) < board.size_of(witness):
        raise InternalError(f"the checker accepts a witness and a bound below it, on {board.name}")
    return range(board.size_of(witness), proved_most(upper_bound) + 1)


def _shortfall(reason: Undecided, shown: range) -> Undecided:
    where = f"is {shown[0]}" if len(shown) == 1 else f"lies from {shown[0]} to {shown[-1]}"
    cause = reason.cause if isinstance(reason, Unsettled) else reason
    return Undecided(f"{cause}; the certificates that are written show that the maximum {where}")
