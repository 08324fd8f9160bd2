"""Running the routes side by side, comparing what they find, and stopping when that is enough."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from ...solvers.boards.board import Board, Cells
from ...solvers.boards.search import Errand, News, Postponed
from ...solvers.runtime import limits
from ...solvers.runtime.budget import RUNTIME_BYTES, Budget
from ...solvers.runtime.child import Listener
from ...solvers.runtime.errors import InternalError, Undecided
from ...solvers.runtime.tasks import race_on_threads
from .routes import LOCAL, ROUTES, Route

SETTLED = "settled"
_AT_ONCE = 0.3  # seconds in which most easy boards are settled, with no kernels
_LOCAL_TURN = 2.0  # seconds after which the local search keeps no other route waiting
_ROOM_FOR_LOCAL = 2 * RUNTIME_BYTES  # with less, its kernels would crowd another route out
_PATIENCE = 10.0  # planned seconds for which a route may keep the others waiting
# A second opinion may take this long, and this share of the time that the first took.
_LEAST_GRACE, _GRACE_FACTOR = 1.5, 0.5


@dataclass
class _Attempt:
    """What one route has shown so far about the smallest blockers."""

    route: Route
    least: int = 0
    optima: int | None = None
    blockers: list[Cells] | None = None
    """Its finished list."""
    postponed: float | None = None
    """The seconds that it would take, if it has given way to the others."""
    failure: str = ""
    has_started: bool = False


class Portfolio:
    """The routes on one board that has no empty line."""

    def __init__(self, board: Board, enumerate_all: bool, budget: Budget) -> None:
        self._board, self._budget = board, budget
        offered = (*ROUTES, LOCAL) if budget.memory >= _ROOM_FOR_LOCAL else ROUTES
        routes = [route for route in offered if route.suits(board)]
        self._attempts = [_Attempt(route) for route in routes if route.lists or not enumerate_all]
        self.best = _greedy_blocker(board)
        """The smallest blocker that has been found, if any."""
        cells = board.cells if self.best is None else len(self.best)
        longest = min(limits.LISTED_SETS, limits.LISTED_CELLS // max(1, cells))
        self.most = longest if enumerate_all else 0
        """The longest list of blockers that is wanted. With 0, any one of them will do."""
        self._finder = "a greedy choice"
        self._hearing = threading.Lock()
        self._has_ended = False
        self._local_budget: Budget | None = None
        self._stop_reason = "stopped, as the board was settled"

    @property
    def least(self) -> int:
        return max(attempt.least for attempt in self._attempts)

    @property
    def best_size(self) -> int:
        """With no blocker at hand, one more than any can have."""
        return self._board.full_size + 1 if self.best is None else self._board.size_of(self.best)

    @property
    def has_too_many(self) -> bool:
        """Whether the smallest blockers are known to be more than a list may hold."""
        counted = [attempt.optima or 0 for attempt in self._attempts]
        listed = [len(attempt.blockers or ()) for attempt in self._attempts]
        return 0 < self.most < max(*counted, *listed)

    @property
    def is_settled(self) -> bool:
        if self.most and not self.has_too_many:
            return any(attempt.blockers is not None for attempt in self._attempts)
        return any(
            attempt.blockers is not None or self._meets(attempt) for attempt in self._attempts
        )

    @property
    def opinions(self) -> int:
        """How many independent routes bear the answer out."""
        return len({attempt.route.source for attempt in self._attempts if self._confirms(attempt)})

    def _confirms(self, attempt: _Attempt) -> bool:
        has_counted = attempt.blockers is not None or attempt.optima is not None
        return self.is_settled and (has_counted or (not self.most and self._meets(attempt)))

    def _meets(self, attempt: _Attempt) -> bool:
        return attempt.least >= max(1, self.best_size)

    def outcomes(self) -> dict[str, str]:
        """How each route ended: `settled`, or why not. The local search seldom can settle."""
        shown = (one for one in self._attempts if one.route != LOCAL or self._confirms(one))
        return {attempt.route.name: self._outcome(attempt) for attempt in shown}

    def _outcome(self, attempt: _Attempt) -> str:
        if self._confirms(attempt):
            return SETTLED
        if attempt.failure:
            return attempt.failure
        if attempt.postponed is not None:
            return f"not run, as it would take about {attempt.postponed:.1g} s"
        if attempt.has_started or not self.is_settled:
            return self._stop_reason
        return "not run, as the board was settled"

    def reason(self) -> str:
        """Why the board is not settled."""
        if self._budget.seconds_left <= 0:
            return self._budget.deadline.reason
        routes = defaultdict(list)
        for name, outcome in self.outcomes().items():
            routes[outcome].append(name)
        return "; ".join(f"{', '.join(names)}: {outcome}" for outcome, names in routes.items())

    def run(self, grace: float | None) -> None:
        """Once the board is settled, the other routes get `grace` seconds.

        With None they get a short time, and stop as soon as one agrees.
        """
        began, end = time.monotonic(), math.inf

        def starting(running: Collection[_Attempt]) -> list[_Attempt]:
            elapsed = time.monotonic() - began
            busy = sum(one.route != LOCAL or elapsed < _LOCAL_TURN for one in running)
            attempts = self._to_start(busy, elapsed, grace)
            for attempt in attempts:
                attempt.has_started = True
            return attempts

        with closing(race_on_threads(starting, self._search, self._budget)) as rounds:
            for _ in rounds:
                self._report_progress()
                if self.is_settled and self._local_budget:
                    self._local_budget.stop()
                if self.is_settled and end == math.inf:
                    usual = _LEAST_GRACE + _GRACE_FACTOR * (time.monotonic() - began)
                    end = time.monotonic() + (usual if grace is None else grace)
                if self._is_over(grace, end):
                    break
            self._has_ended = True
        self._require_consistent()

    def _is_over(self, grace: float | None, end: float) -> bool:
        if self._budget.seconds_left <= 0:
            self._stop_reason = self._budget.deadline.reason
            return True
        if self.has_too_many and self.is_settled:
            return True
        return time.monotonic() >= end or (grace is None and self.opinions > 1)

    def _to_start(self, running: int, elapsed: float, grace: float | None) -> list[_Attempt]:
        """The next routes, as processors are free. One that is sure to finish may jump in."""
        waiting = [attempt for attempt in self._attempts if not attempt.has_started]
        local = [attempt for attempt in waiting if attempt.route == LOCAL]
        if local and not self.is_settled and elapsed > _AT_ONCE:
            return local
        waiting = [attempt for attempt in waiting if attempt not in local]
        fresh = [attempt for attempt in waiting if attempt.postponed is None]
        if self.is_settled and grace:
            return [attempt for attempt in waiting if (attempt.postponed or 0) < grace]
        starting = fresh[: max(0, max(2, self._budget.jobs) - running)]
        if self.is_settled:
            return starting
        is_idle = not running and not starting
        postponed = [attempt for attempt in waiting if attempt.postponed is not None]
        if is_idle and local:
            return local
        return starting + [
            one for one in postponed if is_idle or (one.postponed or 0) < 2 * elapsed
        ]

    def _search(self, attempt: _Attempt, budget: Budget) -> None:
        route = attempt.route
        patience = _PATIENCE if attempt.postponed is None else math.inf
        attempt.postponed = None
        if route == LOCAL:
            budget = self._local_budget = budget.part()
        own = budget.part(jobs=max(1, budget.jobs - 1))
        tell = Listener(lambda news: self._hear(attempt, news))
        errand = Errand(self._board, self.most, patience, tell, own)
        try:
            found = route.worker.call(budget, route.search, errand)
        except Undecided as reason:
            if not self._has_ended and budget.seconds_left > 0:
                attempt.failure = str(reason)
            return
        if isinstance(found, Postponed):
            attempt.postponed, attempt.has_started = found.seconds, False
            return
        if found:
            size = self._board.size_of(found[0])
            require_blockers(route.name, self._board, found, size)
            self._hear(attempt, News(size, found[0]))
        else:
            self._hear(attempt, News(self._board.full_size + 1))
        attempt.blockers = found

    def _hear(self, attempt: _Attempt, news: News) -> None:
        name = attempt.route.name
        with self._hearing:
            size = self._board.size_of(news.blocker or ())
            if news.blocker is not None and size < self.best_size:
                require_blockers(name, self._board, [news.blocker], size)
                self.best, self._finder = news.blocker, name
        attempt.least = max(attempt.least, news.least)
        if news.optima is not None:
            attempt.optima = news.optima

    def _report_progress(self) -> None:
        """No route knows how long it has left, so only the bounds are shown."""
        low, high = self._board.full_size - self.best_size, self._board.full_size - self.least
        bounds = f"at most {high}" if self.best is None else f"from {low} to {high}"
        self._budget.progress(f"solving: the maximum is {bounds}", 0, 0)

    def _require_consistent(self) -> None:
        finder, best = self._finder, self.best
        for attempt in self._attempts:
            if best is not None and attempt.least > self.best_size:
                raise InternalError(
                    f"{attempt.route.name} says that no blocker is smaller than {attempt.least}, "
                    f"but {finder} found one of {self.best_size}: {list(best)}"
                )
            if attempt.optima is not None and attempt.least < self.least:
                raise InternalError(
                    f"{attempt.route.name} counts blockers of size {attempt.least}, but another "
                    f"route says that a blocker needs {self.least}"
                )

    def blockers(self) -> list[Cells]:
        """All the smallest blockers, on which every route that listed or counted them agrees."""
        lists = {one.route.name: one.blockers for one in self._attempts if one.blockers is not None}
        found = require_equal(lists)
        for attempt in self._attempts:
            if attempt.optima not in (None, len(found)):
                raise InternalError(
                    f"{attempt.route.name} counts {attempt.optima} largest sets, "
                    f"but {next(iter(lists))} lists {len(found)}"
                )
        if self.best is not None and self.best not in found:
            raise InternalError(f"no list has the blocker {list(self.best)} of {self._finder}")
        return found


def _greedy_blocker(board: Board) -> Cells | None:
    """Something to show at a time limit: cells are marked in order while they complete no line."""
    blocker: set[int] = set()
    for line in sorted(board.lines, key=max):
        if blocker.isdisjoint(line):
            blocker.add(line[-1])
    return tuple(sorted(blocker)) if board.is_blocker(blocker) else None


def require_blockers(route: str, board: Board, blockers: Sequence[Cells], size: int) -> None:
    if not blockers:
        raise InternalError(f"{route} lists no blocker")
    if len(set(blockers)) < len(blockers):
        raise InternalError(f"{route} lists a set twice")
    for blocker in blockers:
        is_set = len(set(blocker)) == len(blocker)
        if not is_set or board.size_of(blocker) != size or not board.is_blocker(blocker):
            raise InternalError(
                f"{route} gives {list(blocker)}, which is no blocker of size {size}"
            )


def require_equal(answers: Mapping[str, Sequence[Cells]]) -> list[Cells]:
    """The sets that every route lists. A disagreement shows both answers."""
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
