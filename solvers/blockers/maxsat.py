"""The PySAT route: the library's MaxSAT search, RC2, on each connected piece of the board.

Variable c + 1 says that cell c is marked. Lines and quotas are hard clauses, and each cell is a
soft one of its weight. Every conflict that RC2 finds raises the least size of a blocker. If the
search is not over soon, it goes on among the leaders of orbits, and other sets are their images.
"""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain, islice, product
from typing import TYPE_CHECKING

from ..boards.board import Board, Cells, Quota
from ..boards.search import Errand, News
from ..boards.symmetry import Permutation
from ..runtime.budget import Budget
from . import reductions
from .encodings import Clauses
from .leaders import leader_clauses, new_images, symmetries_to_break

if TYPE_CHECKING:  # only the child process loads PySAT
    from pysat.formula import WCNF

# Seconds after the first conflict. Symmetries are looked for beside the search, which later waits
# for them, since its next conflict may take very long without. A grid gives its own at once.
_LOOKING_FROM, _PLAIN_SECONDS = 0.1, 0.3


class _NoLongerSmallest(Exception):
    """Every smallest blocker has been listed."""


def formula(board: Board) -> WCNF:
    from pysat.formula import WCNF

    clauses = Clauses(board.cells)
    clauses.require_quotas(board, range(1, board.cells + 1))
    problem = WCNF()
    problem.nv = clauses.top
    problem.hard = [[-cell - 1 for cell in line] for line in board.lines] + clauses.rows
    for cell, weight in enumerate(board.weights):
        if weight:
            problem.append([cell + 1], weight=weight)
    return problem


def smallest_blockers(errand: Errand) -> list[Cells]:
    board = errand.board
    forced: Cells = ()
    if not errand.most and reductions.pays(board):
        forced, board = reductions.reduced(board)
    least, lists = board.size_of(forced), [[forced]]

    def raised(cost: int) -> None:
        errand.tell(News(least + cost))

    for cells, piece in _pieces(board):
        # Once there are enough ways to join the pieces' blockers, one of each further piece does.
        enough = -(-(errand.most + 1) // math.prod([len(own) for own in lists]))
        own = list(islice(_smallest(piece, raised, errand.budget), enough))
        if not own:
            return []
        lists.append([tuple(cells[cell] for cell in blocker) for blocker in own])
        least += piece.size_of(own[0])
    joined = islice(product(*lists), errand.most + 1)
    return sorted(tuple(sorted(set(chain.from_iterable(parts)))) for parts in joined)


def _smallest(board: Board, raised: Callable[[int], None], budget: Budget) -> Iterator[Cells]:
    from pysat.examples.rc2 import RC2

    seen: set[Cells] = set()
    problem = formula(board)
    weightless = {cell for cell, weight in enumerate(board.weights) if not weight}
    beside, finding_budget = ThreadPoolExecutor(1), budget.part()

    class Search(RC2):  # type: ignore[misc]
        finding: Future[list[Permutation]] | None = None
        broken: list[Permutation] | None = None
        first_conflict = math.inf

        def process_core(self) -> None:
            if seen:
                raise _NoLongerSmallest
            self.first_conflict = min(self.first_conflict, time.monotonic())
            elapsed = math.inf if board.ground.geometry else time.monotonic() - self.first_conflict
            if not self.finding and elapsed >= _LOOKING_FROM:
                self.finding = beside.submit(symmetries_to_break, board, finding_budget)
            is_due = self.finding and (self.finding.done() or elapsed >= _PLAIN_SECONDS)
            if self.finding and is_due and self.broken is None:
                self.broken = self.finding.result()
                for clause in leader_clauses(problem.nv, self.broken):
                    self.add_clause(clause)
            super().process_core()
            raised(self.cost)

    search = Search(problem, adapt=True, exhaust=True, minz=True)
    with search, beside, ExitStack() as at_end, suppress(_NoLongerSmallest):
        at_end.callback(finding_budget.stop)
        # A search that may be interrupted lets go of the GIL, so the child can see its parent go.
        while (model := search.compute(expect_interrupt=True)) is not None:
            search.adapt = False
            blocker = tuple(-literal - 1 for literal in model if -board.cells <= literal < 0)
            yield from new_images(blocker, search.broken or [], seen)
            # A larger blocker is no heavier if it only adds weightless cells, so it must stay.
            idle = weightless.difference(blocker)
            other = [cell + 1 for cell in blocker] + [-cell - 1 for cell in idle]
            if not other:
                return
            search.add_clause(other)


def _pieces(board: Board) -> Iterator[tuple[Cells, Board]]:
    """The cells of each connected piece that leaves a choice, and its board."""
    if board.size is not None or () in board.scopes:  # such a rule belongs to no one piece
        yield tuple(range(board.cells)), board
        return
    weightless = ((cell,) for cell, weight in enumerate(board.weights) if not weight)
    pieces = sorted(reductions.connected([*board.scopes, *weightless]))
    piece_of = {cell: cells[0] for cells in pieces for cell in cells}
    lines: dict[int, list[Cells]] = defaultdict(list)
    quotas: dict[int, list[Quota]] = defaultdict(list)
    for line in board.lines:
        lines[piece_of[line[0]]].append(line)
    for quota in board.quotas:
        quotas[piece_of[quota.cells[0]]].append(quota)
    for cells in pieces:
        if len(cells) == board.cells:
            yield cells, board
        else:
            number = {cell: i for i, cell in enumerate(cells)}.__getitem__
            own = Board(
                len(cells),
                (map(number, line) for line in lines[cells[0]]),
                quotas=((map(number, one.cells), one.min, one.max) for one in quotas[cells[0]]),
                weights=[board.weights[cell] for cell in cells],
            )
            yield cells, own
