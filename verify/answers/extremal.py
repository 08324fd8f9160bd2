"""`extremal`: race three independent routes to the largest line-free sets, and compare them."""

import math
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from ...solvers.blockers import cover, cpsat, sat
from ...solvers.blockers.workers import COVER, CPSAT, PYSAT
from ...solvers.boards.board import NOTHING_FIXED, Board, Cells
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.child import Listener, Worker
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..verdicts import Evidence
from .displayed import Displayed

_MODELS = {PYSAT: sat, CPSAT: cpsat, COVER: cover}
ROUTES = tuple(_MODELS)
GRACE = 30.0


@dataclass(frozen=True)
class Extremal(Displayed):
    """The largest line-free sets. `maximum` is None if an empty line leaves none at all."""

    board: Board
    maximum: int | None
    optima: int | None
    """How many sets reach the maximum; None if they were not enumerated."""
    blockers: tuple[Cells, ...]
    """The complement of each of those sets, or of one of them."""
    evidence: Evidence
    routes: Mapping[str, str]
    """How each route ended: `settled`, or why not."""


class Unsettled(Undecided):
    """No route finished. The maximum is from `low` to `high`, and `blocker` shows `low`."""

    def __init__(self, reason: str, low: int, high: int, blocker: Cells) -> None:
        reached = f"is {low}" if low == high else f"lies from {low} to {high}"
        super().__init__(f"{reason}; the maximum {reached}")
        self.low, self.high, self.blocker = low, high, blocker


@dataclass
class _Route:
    """What one route has shown so far about the smallest blocker."""

    engine: Worker
    best: Cells
    bound: int = 0
    blockers: list[Cells] | None = None
    outcome: str = field(default="stopped, as another route had settled the board")

    def heard(self, bound: int, blocker: Cells) -> None:
        self.bound, self.best = max(self.bound, bound), min(self.best, blocker, key=len)

    def run(self, board: Board, enumerate_all: bool, budget: Budget) -> None:
        one = self.engine.call(
            budget, _MODELS[self.engine].smallest_blocker, board, Listener(self.heard)
        )
        self.heard(len(one), one)
        found = [one]
        if enumerate_all:
            most = min(limits.LISTED_SETS, limits.LISTED_CELLS // max(1, len(one)))
            question = (board, len(one), NOTHING_FIXED, most)
            found = self.engine.call(budget, _MODELS[self.engine].blockers, *question)
            if len(found) > most:
                raise _TooMany(
                    f"more than {most:,} sets reach the maximum, which is the limit for a list "
                    "(`count` counts them, and --no-enumerate gives one)"
                )
        require_blockers(self.engine.name, board, found, len(one))
        if one not in found:
            raise InternalError(f"{self.engine.name} lost its own blocker {list(one)}")
        self.blockers, self.outcome = found, "settled"


class _TooMany(Undecided):
    """No other route could do better."""


def find_extremal(
    board: Board, budget: Budget, *, enumerate_all: bool = True, grace: float = GRACE
) -> Extremal:
    """Once one route has settled the board, the others get `grace` more seconds."""
    if not grace >= 0:
        raise BadInput(f"the grace must be 0 seconds or more, not {grace}")
    if () in board.lines:
        return Extremal(board, None, 0, (), Evidence.COMPUTED, {})
    routes = [_Route(engine, tuple(range(board.cells))) for engine in ROUTES]
    _race(routes, board, enumerate_all, grace, budget)
    best = min(routes, key=lambda route: len(route.best))
    bound = max(routes, key=lambda route: route.bound)
    require_blockers(best.engine.name, board, [best.best], len(best.best))
    if bound.bound > len(best.best):
        raise InternalError(
            f"{bound.engine.name} says that a blocker needs {bound.bound} cells, but "
            f"{best.engine.name} found one of {len(best.best)}: {list(best.best)}"
        )
    settled = {r.engine.name: r.blockers for r in routes if r.blockers is not None}
    if not settled:
        reasons = dict.fromkeys(route.outcome for route in routes if route.engine != COVER)
        low, high = board.cells - len(best.best), board.cells - bound.bound
        raise Unsettled("; ".join(reasons), low, high, best.best)
    blockers = require_equal(settled) if enumerate_all else next(iter(settled.values()))
    return Extremal(
        board,
        board.cells - len(best.best),
        len(blockers) if enumerate_all else None,
        tuple(blockers),
        Evidence.AGREED if len(settled) > 1 else Evidence.COMPUTED,
        {route.engine.name: route.outcome for route in routes},
    )


def _race(
    routes: list[_Route], board: Board, enumerate_all: bool, grace: float, budget: Budget
) -> None:
    part, end = budget.part(), math.inf
    with ThreadPoolExecutor(len(routes)) as pool:
        try:
            running = {pool.submit(r.run, board, enumerate_all, part): r for r in routes}
            while running and time.monotonic() < end:
                budget.progress("solving", len(routes) - len(running), len(routes))
                for future in wait(running, 0.05, FIRST_COMPLETED).done:
                    route = running.pop(future)
                    try:
                        future.result()
                        end = min(end, time.monotonic() + grace)
                    except _TooMany as reason:
                        for route in routes:
                            route.outcome = str(reason)
                        return
                    except Undecided as reason:
                        route.outcome = str(reason)
        finally:
            part.stop()


def require_blockers(engine: str, board: Board, blockers: Sequence[Cells], size: int) -> None:
    if len(set(blockers)) < len(blockers):
        raise InternalError(f"{engine} lists a set twice")
    for blocker in blockers:
        if len(set(blocker)) != size or not board.is_blocker(blocker):
            raise InternalError(
                f"{engine} gives {list(blocker)}, which is no blocker of {size} cells"
            )


def require_equal(answers: Mapping[str, Sequence[Cells]]) -> list[Cells]:
    """The sets that every engine lists. A disagreement shows both answers."""
    (first, expected), *others = answers.items()
    for other, found in others:
        if sorted(found) != sorted(expected):
            only_first = sorted(set(expected) - set(found))
            only_other = sorted(set(found) - set(expected))
            raise InternalError(
                f"{first} lists {len(expected)} sets and {other} lists {len(found)}; "
                f"only {first} has {only_first[:3]}, and only {other} has {only_other[:3]}"
            )
    return sorted(expected)
