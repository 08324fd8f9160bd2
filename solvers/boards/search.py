"""What a route is asked, and what it tells while it searches."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..runtime.budget import Budget
from .board import Board, Cells


class News(NamedTuple):
    """What a route has shown about the smallest blockers, whose size is their weight."""

    least: int = 0
    """None is smaller. Above the board's full size, it says that there is none at all."""
    blocker: Cells | None = None
    optima: int | None = None
    """Just so many have the size `least`."""


class Postponed(NamedTuple):
    """The route knows that it would take about this long, which is more than its patience."""

    seconds: float


@dataclass(frozen=True)
class Errand:
    board: Board
    """It has no empty line."""
    most: int
    """The list of blockers may stop once it has more than so many. With 0, one is enough."""
    patience: float
    tell: Callable[[News], None]
    budget: Budget


class Search(Protocol):
    def __call__(self, errand: Errand, /) -> list[Cells] | Postponed:
        """The smallest blockers, if any. It raises `Undecided` if it cannot settle the board."""
