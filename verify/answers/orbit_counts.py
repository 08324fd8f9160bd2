"""`count --up-to-symmetry`."""

from dataclasses import replace

from ...solvers.boards.board import Board, Fixed
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from .counting import COUNTERS, Method, Table, Top, Total
from .orbits import Burnside


def count_orbits(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Table | Total | Top:
    if method.certify or method.formal:
        raise BadInput(
            "counts up to symmetry have no certificate and no verified program; "
            "confirm the plain table instead"
        )
    burnside = Burnside(board, budget, fixed)
    found = replace(COUNTERS[question](board, budget, fixed, method), symmetries=burnside.group)
    if isinstance(found, Table):
        return burnside.table(found)
    if isinstance(found, Total):
        return replace(found, total=burnside.total(found.total))
    return replace(found, optima=burnside.optima(found.maximum, found.optima))
