"""`sample`: valid sets drawn at random, each tested against the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...solvers.boards.board import Board, Cells, Fixed
from ...solvers.boards.rules import is_whole
from ...solvers.dp import sampling
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError
from ..results import Answer, Displayed
from ..wording import kind_of
from .activities import factors_of
from .counting import computed


@dataclass(frozen=True)
class Samples(Answer, Displayed):
    """Independent draws, so a set may come more than once."""

    sets: tuple[Cells, ...]
    """The marked cells of each."""
    seed: int
    uniform: bool
    """Otherwise a set's chance is in proportion to the product of its cells' activities."""

    @property
    def blockers(self) -> tuple[Cells, ...]:
        """The cells that each set leaves out."""
        return tuple(map(self.board.complement, self.sets))

    @property
    def in_words(self) -> str:
        kind = kind_of(self.board)
        whose = " of the cells left out" if kind.is_complement else ""
        how = "uniformly" if self.uniform else f"in proportion to the activities{whose}"
        return f"{kind.many(len(self.sets))}, drawn {how}"


def draw(
    board: Board,
    fixed: Fixed,
    activities: Sequence[Fraction] | None,
    count: int,
    seed: int,
    budget: Budget,
) -> Samples:
    most = min(limits.LISTED_SETS, limits.LISTED_CELLS // max(1, board.cells))
    if not is_whole(count) or not 1 <= count <= most:
        raise BadInput(f"the number of sets must be from 1 to {most:,}, not {count!r:.40}")
    if not is_whole(seed):
        raise BadInput(f"the seed must be a whole number, not {seed!r:.40}")
    factors = [(1, 1)] * board.cells if activities is None else factors_of(activities)
    sets = sampling.sample(board, factors, fixed, int(count), int(seed), budget)
    if not sets:
        rules = " with these fixed cells" if fixed else ""
        rules += " whose activities are all above 0" if activities and 0 in activities else ""
        raise BadInput(f"{board.name} has no {kind_of(board).noun}{rules}, so none can be drawn")
    for cells in set(sets):
        budget.check()
        agrees = set(cells).issuperset(fixed.marked) and set(cells).isdisjoint(fixed.unmarked)
        if not agrees or not board.is_blocker(board.complement(cells)):
            raise InternalError(f"on {board.name} a drawn set is not valid")
    return Samples(board, tuple(sets), seed, activities is None, **computed(fixed))
