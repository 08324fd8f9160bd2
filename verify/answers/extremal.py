"""`extremal`: the largest valid sets, from independent routes that must agree."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..files.reading import PathLike
from ..results import Answer, Displayed, Json
from ..verdicts import Evidence
from .counting import computed, with_proof
from .loose import without_fixed

if TYPE_CHECKING:
    from ...solvers.boards.symmetry_group import SymmetryGroup


@dataclass(frozen=True)
class Extremal(Answer, Displayed):
    """The largest valid sets. `maximum` is None if no set is valid.

    `evidence` is for the maximum. With symmetries, there is one blocker for each orbit.
    """

    maximum: int | None
    optima: int | None
    """How many sets reach the maximum; None if they were not enumerated."""
    blockers: tuple[Cells, ...]
    """The complement of each of those sets, or of one of them."""
    routes: Mapping[str, str]
    """How each route ended: `settled`, or why not."""
    optima_evidence: Evidence | None = None
    """For `optima` and the list. A proof of the maximum says nothing about them."""

    def json(self) -> Json:
        return super().json() | {"labels": self.board.labels}

    @property
    def labelled_blockers(self) -> list[tuple[Hashable, ...]]:
        """The blockers, with each cell called what its graph, sets or file call it."""
        return [tuple(self.board.labelled(blocker)) for blocker in self.blockers]

    @property
    def labelled_sets(self) -> list[tuple[Hashable, ...]]:
        """The largest sets, in the same way."""
        return [tuple(self.board.labelled(self.board.complement(one))) for one in self.blockers]


class Unsettled(Undecided):
    """No route finished. The maximum is from `low` to `high`, and `blocker` shows `low`.

    Those two are None if no valid set was found, and then there may be none.
    """

    def __init__(self, reason: str, low: int | None, high: int, blocker: Cells | None) -> None:
        reached = f"is {low}" if low == high else f"lies from {low} to {high}"
        if low is None:
            reached = f"is at most {high}, if any set is valid"
        super().__init__(f"{reason}; the maximum {reached}")
        self.cause, self.low, self.high, self.blocker = reason, low, high, blocker


def find_extremal(
    board: Board,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    enumerate_all: bool = True,
    grace: float | None = None,
) -> Extremal:
    """Once one route has settled the board, the others get `grace` more seconds.

    With None they get a short time, and stop as soon as one agrees.
    """
    from .portfolio import Portfolio

    if grace is not None and not grace >= 0:
        raise BadInput(f"the grace must be 0 seconds or more, not {grace}")
    loose, cells = without_fixed(board, fixed), board.complement(fixed.marked + fixed.unmarked)
    if () in loose.lines:
        return Extremal(board, None, 0, (), {}, Evidence.COMPUTED, **computed(fixed))

    def on_board(blocker: Cells) -> Cells:
        return tuple(sorted([*fixed.unmarked, *(cells[cell] for cell in blocker)]))

    portfolio = Portfolio(loose, enumerate_all, budget)
    portfolio.run(grace)
    best = None if portfolio.best is None else on_board(portfolio.best)
    reached = None if best is None else board.full_size - board.size_of(best)
    if portfolio.has_too_many or not portfolio.is_settled:
        too_many = (
            f"more than {portfolio.most:,} sets reach the maximum, which is the limit for a list "
            "(`count --top` counts them, and --no-enumerate gives one)"
        )
        high = board.full_size - board.size_of(fixed.unmarked) - portfolio.least
        reason = too_many if portfolio.has_too_many else portfolio.reason()
        raise Unsettled(reason, reached, high, best)
    blockers: tuple[Cells, ...] = () if best is None else (best,)
    if enumerate_all:
        blockers = tuple(sorted(map(on_board, portfolio.blockers())))
    is_counted = enumerate_all or best is None
    evidence = Evidence.AGREED if portfolio.opinions > 1 else Evidence.COMPUTED
    return Extremal(
        board=board,
        maximum=reached,
        optima=len(blockers) if is_counted else None,
        blockers=blockers,
        evidence=evidence,
        routes=portfolio.outcomes(),
        optima_evidence=evidence if is_counted else None,
        marked=fixed.marked,
        unmarked=fixed.unmarked,
    )


def proved(found: Extremal, out: PathLike | None, budget: Budget, prefix: str = "") -> Extremal:
    """With its maximum proved and the proof checked, or else with a note that says why not."""
    from ..proofs.maximum import prove_maximum

    blocker = found.blockers[0] if found.blockers else None
    prove = partial(prove_maximum, found.board, blocker, budget, found.fixed)
    return with_proof(found, prove, out, prefix)


def in_orbits(found: Extremal, symmetries: SymmetryGroup, budget: Budget) -> Extremal:
    """With one blocker for each orbit, from the list of them all."""
    from .orbits import representatives

    blockers = tuple(representatives(found.blockers, symmetries, budget))
    return replace(found, optima=len(blockers), blockers=blockers, symmetries=symmetries)
