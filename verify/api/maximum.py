"""`extremal`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ..answers.extremal import GRACE, Extremal, find_extremal
from ..files.boards import BoardLike, load_board

if TYPE_CHECKING:
    pass


from .limits import Limits


def extremal(
    board: BoardLike, *, enumerate: bool = True, grace: float = GRACE, **limits: Unpack[Limits]
) -> Extremal:
    """The largest line-free size and the sets that reach it, by three independent routes.

    Once one route has settled the board, the others get `grace` seconds. If none does, `Unsettled`
    holds the bounds that were reached.
    """
    budget = Budget(**limits)
    return find_extremal(load_board(board), budget, enumerate_all=enumerate, grace=grace)
