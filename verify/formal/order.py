"""The hint for the verified counter. A poor order costs time, and cannot change a count."""

from ...solvers.boards.board import Board
from ...solvers.runtime.budget import Budget

_FEW_CELLS = 16  # up to here any order is quick, and the planner need not be loaded


def planned_order(board: Board, budget: Budget) -> tuple[int, ...]:
    """A good order in which to sweep all the cells."""
    if board.cells <= _FEW_CELLS:
        return tuple(range(board.cells))
    from ...solvers.dp.proof_plan import sweep_order

    return sweep_order(board, budget).order
