"""The PySAT route: the library's core-guided search, RC2, on each connected piece of the board.

Variable c + 1 says that cell c is marked. Each line is a hard clause, and each cell a soft one.
Every unsatisfiable core that RC2 finds raises the least size of a blocker by one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice, product
from math import prod
from typing import TYPE_CHECKING

from ..boards.board import Board, Cells
from ..boards.search import Errand, News

if TYPE_CHECKING:  # only the child process loads PySAT
    from pysat.formula import WCNF


class _NoLongerSmallest(Exception):
    """Every smallest blocker has been listed."""


def formula(board: Board) -> WCNF:
    from pysat.formula import WCNF

    problem = WCNF()
    problem.nv = board.cells
    problem.hard = [[-cell - 1 for cell in line] for line in board.lines]
    for cell in range(board.cells):
        problem.append([cell + 1], weight=1)
    return problem


def smallest_blockers(errand: Errand) -> list[Cells]:
    least = 0
    lists: list[list[Cells]] = []

    def raised(cost: int) -> None:
        errand.tell(News(least + cost))

    for cells, piece in _pieces(errand.board):
        # Once there are enough ways to join the pieces' blockers, one of each further piece does.
        enough = -(-(errand.most + 1) // prod([len(own) for own in lists]))
        own = list(islice(_smallest(piece, raised), enough))
        lists.append([tuple(cells[cell] for cell in blocker) for blocker in own])
        least += len(own[0])
    joined = islice(product(*lists), errand.most + 1)
    return sorted(tuple(sorted(chain.from_iterable(parts))) for parts in joined)


def _smallest(board: Board, raised: Callable[[int], None]) -> Iterator[Cells]:
    from pysat.examples.rc2 import RC2

    class Search(RC2):  # type: ignore[misc]
        has_found_one = False

        def process_core(self) -> None:
            if self.has_found_one:
                raise _NoLongerSmallest
            super().process_core()
            raised(self.cost)

    search = Search(formula(board), adapt=True, exhaust=True, minz=True)
    with search, suppress(_NoLongerSmallest):
        # A search that may be interrupted lets go of the GIL, so the child can see its parent go.
        while (model := search.compute(expect_interrupt=True)) is not None:
            search.has_found_one, search.adapt = True, False
            blocker = tuple(-literal - 1 for literal in model if literal < 0)
            yield blocker
            search.add_clause([cell + 1 for cell in blocker])


def _pieces(board: Board) -> Iterator[tuple[Cells, Board]]:
    """The cells of each connected piece that has a line, and its board."""
    leader = list(range(board.cells))

    def leader_of(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for first, *others in board.lines:
        for other in others:
            leader[leader_of(other)] = leader_of(first)
    lines: dict[int, list[Cells]] = {}
    for line in board.lines:
        lines.setdefault(leader_of(line[0]), []).append(line)
    for own in lines.values():
        cells = tuple(sorted(set().union(*own)))
        if len(cells) == board.cells:
            yield cells, board
        else:
            number = {cell: i for i, cell in enumerate(cells)}
            yield cells, Board(len(cells), ([number[cell] for cell in line] for line in own))
