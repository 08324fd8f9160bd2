"""Proving a maximum: a witness, and an upper bound by whichever proof comes first."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from ...solvers.blockers.packing import packings
from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.child import Worker
from ...solvers.runtime.errors import InternalError, Undecided
from ...solvers.runtime.tasks import race_on_threads
from .at_least import prove_at_least
from .bound import prove_bound
from .certificate import Certificate, provable
from .count import prove_count
from .none import prove_none
from .packing import largest_packing, prove_packing
from .sums import Sum, prove_sum

_SUM_CHECK = Worker("the sum-check prover")  # in a child, so that it stops at once if it loses


class _Subject(NamedTuple):
    board: Board
    fixed: Fixed
    witness: Cells
    most: int
    """The witness's size, or −1 if there is none."""


def prove_maximum(
    board: Board,
    blocker: Cells | None,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    deductive: bool = False,
) -> list[Certificate]:
    """A witness and a bound: `blocker` is a smallest one. With None, the board has none.

    It raises `Undecided` if no proof is found, and `InternalError` if the claim proves false.
    """
    witness = [] if blocker is None else [prove_at_least(board, [blocker], fixed)]
    return [*witness, prove_no_larger(board, blocker, budget, fixed, deductive=deductive)]


def prove_no_larger(
    board: Board,
    blocker: Cells | None,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    deductive: bool = False,
) -> Certificate:
    """That no valid set is larger than the blocker's complement.

    Unless the proof must be `deductive`, it may be one of the whole table.
    """
    witness = () if blocker is None else board.complement(blocker)
    most = -1 if blocker is None else board.size_of(witness)
    subject = _Subject(board, fixed, witness, most)
    certificate = _race(subject, _provers(subject, deductive), budget)
    if proved_most(certificate) != most:
        raise InternalError(
            f"the solvers give {most} as the maximum of {board.name}, "
            f"but a proof shows that it is {proved_most(certificate)}"
        )
    return certificate


def best_upper_bound(board: Board, witness: Cells, budget: Budget) -> Certificate:
    """The lowest bound that can be proved before the budget ends. Lines always have a packing."""
    reached = board.size_of(witness)
    if board.is_plain:
        (packing,) = packings(board.lines, effort=0)
        best = prove_packing(Plain(board), board.cells - len(packing) + 1, packing)
    else:
        best = prove_bound(board, None, budget)
    with suppress(Undecided):
        if board.is_plain and proved_most(best) > reached:
            best = min(best, prove_bound(board, None, budget), key=proved_most)
        while (gap := proved_most(best) - reached) > 0:
            step = (gap + 1) // 2 if board.is_weighted else 1
            lower = prove_bound(board, proved_most(best) - step, budget, witness)
            if proved_most(lower) >= proved_most(best):  # so that is the maximum
                break
            best = lower
    return best


def proved_most(upper_bound: Certificate) -> int:
    """The size above which the certificate shows that there is no valid set."""
    claim = upper_bound.claim
    if claim.counts:
        return max((k for k, count in enumerate(claim.counts) if count), default=-1)
    return claim.size - 1


def _by_linear_bounds(subject: _Subject, budget: Budget) -> Certificate:
    return prove_bound(subject.board, subject.most, budget, subject.witness, subject.fixed)


def _by_packing_or_lrat(subject: _Subject, budget: Budget) -> Certificate:
    """With lines alone, a larger set would hold one that has just one cell more."""
    board, fixed, above = provable(subject.board), subject.fixed, subject.most + 1
    if above < len(fixed.marked):
        raise Undecided("LRAT would rule out only one size")
    if not fixed and len(packing := largest_packing(board, budget)) > board.cells - above:
        return prove_packing(board, above, packing)
    return prove_count(board, above, fixed, [], budget)


def _by_refuting_the_rules(subject: _Subject, budget: Budget) -> Certificate:
    return prove_none(subject.board, subject.fixed, budget)


def _by_sum_check(subject: _Subject, budget: Budget) -> Certificate:
    return _SUM_CHECK.call(budget, prove_sum, Sum(subject.board, subject.fixed), budget)


class _Prover(NamedTuple):
    prove: Callable[[_Subject, Budget], Certificate]
    delay: float
    """Seconds before it starts, unless the others have given up."""


def _provers(subject: _Subject, deductive: bool) -> list[_Prover]:
    """Linear bounds mostly succeed within a second or not at all.

    The table has the weakest evidence. That no set is valid is worth a longer wait for more.
    """
    provers = [_Prover(_by_linear_bounds, delay=0)]
    if subject.board.is_plain:
        provers.append(_Prover(_by_packing_or_lrat, delay=1.0))
    elif subject.most < 0:
        provers.append(_Prover(_by_refuting_the_rules, delay=0.5))
    delay = 20.0 if subject.most < 0 else 1.5
    return provers if deductive else [*provers, _Prover(_by_sum_check, delay)]


def _race(subject: _Subject, waiting: list[_Prover], budget: Budget) -> Certificate:
    began = time.monotonic()
    reasons: list[str] = []

    def starting(running: Collection[_Prover]) -> Iterator[_Prover]:
        if waiting and (not running or waiting[0].delay <= time.monotonic() - began):
            yield waiting.pop(0)

    def attempt(prover: _Prover, part: Budget) -> Certificate | Undecided:
        try:
            return prover.prove(subject, part)
        except Undecided as reason:
            return reason

    with closing(race_on_threads(starting, attempt, budget)) as rounds:
        for ended in rounds:
            budget.progress("proving the maximum", 0, 0)
            for _, outcome in ended:
                if not isinstance(outcome, Undecided):
                    return outcome
                reasons.append(str(outcome))
    raise Undecided("; ".join(dict.fromkeys(reasons)))
