"""The `none` certificate: an LRAT proof that no set is valid."""

from ...solvers.blockers.refutation import refute
from ...solvers.blockers.workers import PYSAT
from ...solvers.boards.board import Board, Fixed
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..checker import check
from ..files.formats.writers import text_of
from .certificate import Certificate, as_checked, checked, stem


def prove_none(board: Board, fixed: Fixed, budget: Budget) -> Certificate:
    if board.is_weighted and board.size is not None:
        raise Undecided("LRAT knows no size that is a sum of weights")
    name = f"{stem(board, fixed)}-none"
    try:
        clauses = list(check.rule_clauses(as_checked(board), fixed.marked, fixed.unmarked))
    except check.Unreadable as error:
        raise Undecided(f"the certificate would have {error}") from None
    drat, lrat = PYSAT.call(budget, refute, clauses)
    about = f"c linefree: a valid set of {stem(board, fixed)}"
    side = {
        f"{name}.cnf": text_of([about, *check.dimacs(clauses, board.cells)]),
        f"{name}.drat": text_of(drat),
        f"{name}.lrat": text_of(lrat),
    }
    return checked(board, name, "none", {"proof": name}, fixed, side)
