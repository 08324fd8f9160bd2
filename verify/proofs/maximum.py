"""Proving a maximum: a witness, and an upper bound by whichever proof comes first."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import NamedTuple

from ...solvers.blockers.packing import greedy_packing
from ...solvers.boards.board import NOTHING_FIXED, Cells, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.child import Worker
from ...solvers.runtime.errors import InternalError, Undecided
from ...solvers.runtime.tasks import race_on_threads
from ..verdicts import Evidence, weakest
from .at_least import prove_at_least
from .bound import prove_bound
from .certificate import Certificate
from .count import prove_count
from .packing import largest_packing, prove_packing
from .table import prove_table

_SUM_CHECK = Worker("the sum-check prover")  # in a child, so that it stops at once if it loses


@dataclass(frozen=True)
class ProvedMaximum:
    """Checked certificates. There is no witness if an empty line leaves no line-free set."""

    witness: Certificate | None
    upper_bound: Certificate

    @property
    def certificates(self) -> list[Certificate]:
        return [self.witness, self.upper_bound] if self.witness else [self.upper_bound]

    @property
    def evidence(self) -> Evidence:
        return weakest(Evidence(one.claim.evidence) for one in self.certificates)


def prove_maximum(board: Plain, blocker: Cells | None, budget: Budget) -> ProvedMaximum:
    """That `blocker` is a smallest one; with None, that the board has none.

    It raises `Undecided` if no proof is found, and `InternalError` if the claim proves false.
    """
    witness = None if blocker is None else prove_at_least(board, [blocker])
    return ProvedMaximum(witness, prove_no_larger(board, blocker, budget))


def prove_no_larger(board: Plain, blocker: Cells | None, budget: Budget) -> Certificate:
    """That no line-free set is larger than the blocker's complement."""
    if blocker is None:
        most, certificate = -1, prove_bound(board, -1, budget)
    else:
        witness = board.complement(blocker)
        most, certificate = len(witness), _race(board, witness, budget)
    if proved_most(certificate) != most:
        raise InternalError(
            f"the solvers give {most} as the maximum of {board.name}, "
            f"but a proof shows that it is {proved_most(certificate)}"
        )
    return certificate


def best_upper_bound(board: Plain, witness: Cells, budget: Budget) -> Certificate:
    """The lowest bound that can be proved before the budget ends. There is always some packing."""
    packing = greedy_packing(board.lines)
    best = prove_packing(board, board.cells - len(packing) + 1, packing)
    with suppress(Undecided):
        if proved_most(best) > len(witness):
            best = min(best, prove_bound(board, None, budget), key=proved_most)
        while proved_most(best) > len(witness):
            lower = prove_bound(board, proved_most(best) - 1, budget, witness)
            if proved_most(lower) >= proved_most(best):  # so that is the maximum
                break
            best = lower
    return best


def proved_most(upper_bound: Certificate) -> int:
    """The size above which the certificate shows that there is no line-free set."""
    claim = upper_bound.claim
    if claim.counts:
        return max((k for k, count in enumerate(claim.counts) if count), default=-1)
    return claim.size - 1


def _by_linear_bounds(board: Plain, witness: Cells, budget: Budget) -> Certificate:
    return prove_bound(board, len(witness), budget, witness)


def _by_packing_or_lrat(board: Plain, witness: Cells, budget: Budget) -> Certificate:
    packing = largest_packing(board, budget)
    if len(packing) == board.cells - len(witness):
        return prove_packing(board, len(witness) + 1, packing)
    return prove_count(board, len(witness) + 1, NOTHING_FIXED, [], budget)


def _by_sum_check(board: Plain, witness: Cells, budget: Budget) -> Certificate:
    return _SUM_CHECK.call(budget, prove_table, board, budget)


class _Prover(NamedTuple):
    prove: Callable[[Plain, Cells, Budget], Certificate]
    delay: float
    """Seconds before it starts, unless another prover gives up first."""


# Linear bounds mostly succeed within a second or not at all. The table has the weakest evidence.
_PROVERS = (
    _Prover(_by_linear_bounds, delay=0),
    _Prover(_by_packing_or_lrat, delay=1.0),
    _Prover(_by_sum_check, delay=1.5),
)


def _race(board: Plain, witness: Cells, budget: Budget) -> Certificate:
    began, waiting = time.monotonic(), list(_PROVERS)
    reasons: list[str] = []

    def starting(running: Collection[_Prover]) -> Iterator[_Prover]:
        while waiting and (reasons or waiting[0].delay <= time.monotonic() - began):
            yield waiting.pop(0)

    def attempt(prover: _Prover, part: Budget) -> Certificate | Undecided:
        try:
            return prover.prove(board, witness, part)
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
