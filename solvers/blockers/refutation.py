"""What a `count` certificate needs of PySAT: an order for its counter, and a refutation."""

from ..boards.board import Cells, Fixed, Plain
from ..runtime.errors import InternalError
from .cadical import CADICAL, solve
from .packing import packed_first, remaining_packing


def counting_order(board: Plain, fixed: Fixed) -> Cells:
    """An order in which a sequential counter admits short refutations."""
    first = [fixed.marked, fixed.unmarked, *remaining_packing(board, fixed)]
    return packed_first(first, range(board.cells))


def refute(clauses: list[list[int]]) -> tuple[list[str], list[str]]:
    """The rows of a DRAT and of an LRAT refutation, from a fresh solver."""
    from pysat.solvers import Solver

    from .lrat import add_hints

    if [] in clauses:
        return add_hints(clauses, [])
    with Solver(name=CADICAL, with_proof=True) as solver:
        solver.append_formula(clauses)
        if solve(solver):
            raise InternalError("the claim to be proved is false: its CNF has a model")
        return add_hints(clauses, solver.get_proof())
