"""Answers up to symmetry, where two sets are one if a symmetry takes either to the other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.boards.symmetry import closures, image
from ...solvers.boards.symmetry_group import SymmetryGroup, symmetry_group
from ...solvers.dp.questions import Counts, Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import InternalError
from ..options import Method
from ..verdicts import Evidence
from .counting import Table, Top, Total, answer


class Burnside:
    """Turns counts of sets into counts of orbits: the mean number of sets that a symmetry fixes.

    Make it before counting, because a symmetry group that is too large is `Undecided` here. With
    fixed cells, the group is the symmetries that keep them.
    """

    def __init__(self, board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED) -> None:
        self._board, self._budget, self._fixed = board, budget, fixed
        self.group = symmetry_group(board, budget, fixed, to_list=True)
        self._moving = self.group.classes(budget)[1:]

    def counts(self, counts: Sequence[int]) -> list[int]:
        """The orbits of each size, from F(k) for every k."""
        sums = list(counts)
        for size, invariant in self._invariant_counts(Question.TABLE):
            for k, count in invariant.items():
                sums[k] += size * count
        return list(map(self._mean, sums))

    def evidence(self, of_counts: Evidence) -> Evidence:
        """One engine counts the fixed sets, so the evidence for F does not carry over."""
        return Evidence.COMPUTED if self._moving else of_counts

    def total(self, total: int) -> int:
        """The orbits of all sizes, from the number of valid sets."""
        rows = self._invariant_counts(Question.TOTAL)
        return self._mean(total + sum(size * sum(row.values()) for size, row in rows))

    def optima(self, maximum: int | None, optima: int) -> int:
        """The orbits of the largest sets, from their size and their number."""
        if maximum is None:
            return 0
        rows = self._invariant_counts(Question.TOP)
        return self._mean(optima + sum(size * row.get(maximum, 0) for size, row in rows))

    def _invariant_counts(self, question: Question) -> Iterator[tuple[int, Counts]]:
        """Each class's size, with the counts by size of the sets that a member of it fixes."""
        from ...solvers.dp.burnside import invariant_counts

        quiet = self._budget.part(quiet=True)
        for done, (member, size) in enumerate(self._moving):
            self._budget.progress("counting the symmetric sets", done, len(self._moving))
            yield size, invariant_counts(self._board, [member], quiet, self._fixed, question)

    def _mean(self, total: int) -> int:
        orbits, remainder = divmod(total, self.group.order)
        if remainder:
            raise InternalError("the sets that the symmetries fix do not average to a whole number")
        return orbits


def count_orbits(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Table | Total | Top:
    burnside = Burnside(board, budget, fixed)
    found = replace(answer(board, fixed, question, method, budget), symmetries=burnside.group)
    if isinstance(found, Table):
        return replace(found, counts=tuple(burnside.counts(found.counts)))
    if isinstance(found, Total):
        return replace(found, total=burnside.total(found.total))
    return replace(found, optima=burnside.optima(found.maximum, found.optima))


def representatives(blockers: Sequence[Cells], group: SymmetryGroup, budget: Budget) -> list[Cells]:
    """The first blocker of each orbit, from a list of all the blockers of some size.

    Only the generators are used, so the symmetry group may be of any order.
    """
    listed = set(blockers)

    def images(blocker: Cells) -> set[Cells]:
        budget.check()
        found = {image(g, blocker) for g in group.generators}
        if not found <= listed:
            raise InternalError(f"the blocker {blocker} is listed, but not its symmetric images")
        return found

    return [members[0] for members in closures(sorted(listed), images)]
