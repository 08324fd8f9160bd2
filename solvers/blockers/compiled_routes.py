"""The routes that need kernels. Only the child process that runs one loads them."""

from ..boards.board import Board, Cells
from ..boards.search import Errand, Postponed

_DENSE_SHARE, _DENSE_LENGTH = 1 / 8, 16  # of the cells, and in cells, for an average line


def is_dense(board: Board) -> bool:
    least = max(_DENSE_LENGTH, _DENSE_SHARE * board.cells)
    return board.is_plain and sum(map(len, board.lines)) >= least * max(1, len(board.lines))


def by_bitsets(errand: Errand) -> list[Cells] | Postponed:
    from .bitsets import smallest_blockers

    return smallest_blockers(errand)


def by_local_search(errand: Errand) -> list[Cells]:
    from .local_search import good_blockers

    return good_blockers(errand)
