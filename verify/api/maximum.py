"""`extremal`, and the problem of the maximum for users' own solvers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers.extremal import Extremal, find_extremal, in_orbits, with_proof
from ..files.boards import BoardLike, load_board
from .limits import Limits

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar
    from pysat.formula import WCNF


def extremal(
    board: BoardLike,
    *,
    enumerate: bool = True,
    grace: float | None = None,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    certify: bool = False,
    up_to_symmetry: bool = False,
    **limits: Unpack[Limits],
) -> Extremal:
    """The largest line-free size and the sets that reach it, by independent routes.

    It stops when two routes agree, or when a second opinion has taken 1.5 s and half as long as
    the first. With `grace`, every route gets so many seconds once one has settled the board. If
    none does, `Unsettled` holds the bounds that were reached. `certify` also proves the maximum;
    if that is out of reach, the note says why.
    """
    budget, board = Budget(**limits), load_board(board)
    fixed, symmetries = board.fixing(marked, unmarked), None
    if up_to_symmetry:
        from ...solvers.boards.symmetry_group import symmetry_group

        if not enumerate:
            raise BadInput("--up-to-symmetry needs every largest set, so leave out --no-enumerate")
        symmetries = symmetry_group(board, budget, fixed)
    if certify and not enumerate and grace is None:
        grace = 0  # a proof is the better second opinion
    found = find_extremal(board, budget, fixed, enumerate_all=enumerate, grace=grace)
    if symmetries:
        found = in_orbits(found, symmetries, budget)
    return with_proof(found, budget)[0] if certify else found


def cpsat_model(board: BoardLike) -> tuple[CpModel, list[IntVar]]:
    """An unsolved OR-Tools model of the maximum, and a variable for each cell: true is marked."""
    from ...solvers.blockers.cpsat import model_of_marks

    return model_of_marks(load_board(board))


def pysat_formula(board: BoardLike) -> WCNF:
    """An unsolved MaxSAT formula of the maximum. Variable c + 1 is true if cell c is marked."""
    from ...solvers.blockers.maxsat import formula

    return formula(load_board(board))
