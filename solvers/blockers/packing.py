"""Packings: sets of pairwise disjoint lines. A blocker needs a cell of its own on each of them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from ..boards.board import Board, Cells, Fixed

_EFFORT = 200_000  # looks at a line, a fifth of a second's worth
_EFFORT_PER_PAIR = 30  # of lines; a small board needs less
_STEP_EFFORT = 5  # looks, for what every step does
_CELLS_PER_LOOK = 20  # going through so many cells takes as long as a look
_KEPT = 4  # packings


def packings(lines: Iterable[Cells], effort: int = _EFFORT) -> list[list[Cells]]:
    """A few packings of one size, the largest that a seeded walk finds.

    It starts from each line that still fits, the shortest first, and with no `effort` stops there.
    Each step then covers a free cell with a line, and drops the lines that are in its way. The
    lines through a cell gain worth whenever it is found free, which leads out of dead ends.
    """
    lines = sorted(dict.fromkeys(filter(None, lines)), key=len)
    walk = _Walk(lines)
    best = {frozenset(walk.chosen)}
    most_that_fit = len(walk.through) // len(lines[0]) if lines else 0
    size, effort = len(walk.chosen), min(effort, _EFFORT_PER_PAIR * len(lines) ** 2)
    while effort > 0 and walk.free and (size < most_that_fit or len(best) < _KEPT):
        effort -= walk.step()
        if len(walk.chosen) > size:
            best, size = set(), len(walk.chosen)
        if len(walk.chosen) == size and len(best) < _KEPT:
            best.add(frozenset(walk.chosen))
    return sorted(sorted(lines[number] for number in packing) for packing in best)


class _Walk:
    """A packing that changes. Lines are known by their numbers."""

    def __init__(self, lines: Sequence[Cells]) -> None:
        self._lines, self._random = lines, random.Random(0)
        self._owner: dict[int, int] = {}
        self._dropped: set[int] = set()
        self._worth = [1.0] * len(lines)
        self.chosen: set[int] = set()
        self.through: dict[int, list[int]] = defaultdict(list)
        for number, line in enumerate(lines):
            for cell in line:
                self.through[cell].append(number)
            if self._owner.keys().isdisjoint(line):
                self._take(number)
        self.free = [cell for cell in self.through if cell not in self._owner]

    def step(self) -> int:
        """Gives its effort. A line that has just been dropped may not come straight back."""
        cell = self._random.choice(self.free)
        for number in self.through[cell]:
            self._worth[number] += 1 / len(self._lines[number])
        rivals = [number for number in self.through[cell] if number not in self._dropped]
        self._dropped = set()
        if rivals:
            best = max(rivals, key=self._gain)
            self._dropped = self._clashes(best)
            for freed in chain.from_iterable(self._lines[one] for one in self._dropped):
                del self._owner[freed]
                self.free.append(freed)
            self.chosen -= self._dropped
            self._take(best)
            for taken in self._lines[best]:
                self.free.remove(taken)
        looks = sum(1 + len(self._lines[rival]) // _CELLS_PER_LOOK for rival in rivals)
        return _STEP_EFFORT + looks + len(self.free) // _CELLS_PER_LOOK

    def _clashes(self, number: int) -> set[int]:
        return {self._owner[cell] for cell in self._lines[number] if cell in self._owner}

    def _gain(self, number: int) -> float:
        return self._worth[number] - sum(map(self._worth.__getitem__, self._clashes(number)))

    def _take(self, number: int) -> None:
        self.chosen.add(number)
        self._owner.update(dict.fromkeys(self._lines[number], number))


def remaining_packing(board: Board, fixed: Fixed) -> list[Cells]:
    """A packing of what is left of the lines once the fixed cells are decided."""
    unmet = filter(set(fixed.unmarked).isdisjoint, board.lines)
    return packings(tuple(sorted(set(line).difference(fixed.marked))) for line in unmet)[0]


def packed_first(packing: Sequence[Cells], cells: Iterable[int]) -> Cells:
    """The cells, line by line: a counter in this order sees that each line costs one."""
    return tuple(dict.fromkeys([*(cell for line in packing for cell in line), *cells]))
