"""What several claims need, worked out once in each run and never kept for the next."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from ...solvers.boards.board import Board
from ...solvers.boards.families import parse_spec
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..answers.counting import Table, count_table, require_same_table
from ..answers.extremal import Extremal, find_extremal
from ..answers.game import Race, exact_race
from ..answers.portfolio import SETTLED
from ..answers.reference import shipped
from ..formal import formal_counts, require_lean
from ..proofs.certificate import provable
from ..verdicts import Evidence

T = TypeVar("T")
FIVE, EIGHT = provable(parse_spec("run5:5x5")), provable(parse_spec("run5:8x8"))


class Facts:
    """With `formal`, the verified program confirms the two tables of the race."""

    def __init__(self, budget: Budget, formal: bool = False) -> None:
        if formal:
            require_lean()
        self.budget, self.formal = budget, formal
        self._known: dict[object, Future[Any]] = {}
        self._lock = threading.Lock()

    def counted(self, board: Board) -> tuple[int, ...]:
        """The frontier DP's table."""
        return self._once(("counted", board), lambda: count_table(board, self.budget).counts)

    def table(self, board: Board) -> Table:
        """The DP's table, which must equal the shipped certificate's where there is one."""

        def compare() -> Table:
            counts = self.counted(board)
            table = shipped(board) or Table(board, counts, evidence=Evidence.COMPUTED)
            require_same_table(board, counts, table.counts, "the certificate")
            if self.formal and board in (FIVE, EIGHT):
                proved = formal_counts(provable(board), self.budget)
                require_same_table(board, counts, proved, "the verified program")
                return replace(table, evidence=Evidence.FORMAL)
            return table

        return self._once(("table", board), compare)

    def extremal(self, board: Board) -> Extremal:
        """The largest sets, on which every route must agree."""

        def find() -> Extremal:
            found = find_extremal(board, self.budget, grace=float("inf"))
            for route, outcome in found.routes.items():
                if outcome != SETTLED:
                    raise Undecided(f"{route} does not settle {board.name}: {outcome}")
            return found

        return self._once(("extremal", board), find)

    def race(self, large: Board = EIGHT) -> Race:
        """The 5×5 card against a larger board."""
        return self._once(
            ("race", large), lambda: exact_race(self.table(FIVE), self.table(large), self.budget)
        )

    def _once(self, key: object, work: Callable[[], T]) -> T:
        own: Future[T] = Future()
        with self._lock:
            future: Future[T] = self._known.setdefault(key, own)
        if future is own:
            try:
                own.set_result(work())
            except BaseException as error:
                own.set_exception(error)
        return future.result()
