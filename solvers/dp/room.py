"""Keeping a sweep within its memory."""

from collections.abc import Sequence

from ..boards.board import Board
from ..runtime.budget import Budget, show_bytes
from ..runtime.errors import Undecided
from .questions import Value

_ALWAYS_FITS = 8 << 20  # bytes for which it is not worth asking how much memory is free
_PLANNING_BYTES = 120  # for each cell of each line, in the copies that planning makes
_LIVE_LAYERS = 4  # the branches' values, both products, and their sums


class Full(Exception):
    """The arrays of a sweep outgrew their share of memory."""


class Overflow(Exception):
    """A sweep ran out of memory at this place of its tree."""

    def __init__(self, place: int) -> None:
        super().__init__(place)
        self.place = place


def fits(needed: float, budget: Budget) -> bool:
    return needed <= _ALWAYS_FITS or needed <= budget.memory


def require_room_to_plan(board: Board, budget: Budget) -> None:
    needed = _PLANNING_BYTES * sum(map(len, board.scopes))
    if not fits(needed, budget):
        raise Undecided(
            f"{show_bytes(budget.memory)} of memory does not hold the plan for so many lines; "
            f"that alone needs about {show_bytes(needed)}"
        )


def require_room_for_values(states: int, below: Sequence[Sequence[Value]], budget: Budget) -> None:
    """For a layer's packed tables, given those of each branch below it."""
    longest = sum(int(max(values, default=0).bit_length()) for values in below)
    needed = _LIVE_LAYERS * states * longest // 8
    if not fits(needed, budget):
        raise too_large(2 * needed, budget)


def too_large(needed: float, budget: Budget) -> Undecided:
    return Undecided(
        f"the sweep does not fit in {show_bytes(budget.memory)} of memory; "
        f"it should fit in about {show_bytes(needed)}"
    )
