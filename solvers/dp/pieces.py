"""Taking a board apart before a sweep."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..boards.board import Board, Cells, Fixed
from ..runtime.budget import Budget


def minimal_lines(lines: Iterable[Cells], budget: Budget) -> list[Cells]:
    """The distinct lines that contain no other: the rest forbid nothing more."""
    by_size: dict[int, list[Cells]] = defaultdict(list)
    for line in set(lines):
        by_size[len(line)].append(line)
    if 0 in by_size:
        return [()]
    kept: list[Cells] = []
    starting: dict[int, list[Cells]] = defaultdict(list)
    for size in sorted(by_size):
        fresh = by_size[size]
        if kept:
            fresh = [line for line in fresh if not _holds_any(line, starting, budget)]
        for line in fresh:
            starting[line[0]].append(line)
        kept += fresh
    return sorted(kept)


def _holds_any(line: Cells, starting: dict[int, list[Cells]], budget: Budget) -> bool:
    budget.check()
    holds = set(line).issuperset
    return any(holds(other) for cell in line for other in starting.get(cell, ()))


def remaining_lines(board: Board, fixed: Fixed, budget: Budget) -> list[Cells]:
    """What is left of the lines once cells are fixed. A line left empty stays."""
    if not fixed:
        return minimal_lines(board.lines, budget)
    marked, unmarked = set(fixed.marked), set(fixed.unmarked)
    left = (line for line in board.lines if unmarked.isdisjoint(line))
    return minimal_lines((tuple(c for c in line if c not in marked) for line in left), budget)


def renumbered(cells: Sequence[int], lines: Iterable[Cells]) -> Board:
    """The board on `cells` alone, each numbered by its place among them."""
    number = {cell: i for i, cell in enumerate(cells)}
    return Board(len(cells), ([number[cell] for cell in line] for line in lines))


def components(cells: Cells, lines: Sequence[Cells]) -> list[tuple[Cells, list[Cells]]]:
    """The cells and lines of each connected piece."""
    through: dict[int, list[Cells]] = {cell: [] for cell in cells}
    for line in lines:
        for cell in line:
            through[cell].append(line)
    pieces = []
    unseen = set(cells)
    for first in cells:
        if first in unseen:
            unseen.remove(first)
            piece, own = [first], set()
            for cell in piece:
                for line in through[cell]:
                    if line not in own:
                        own.add(line)
                        piece += unseen.intersection(line)
                        unseen.difference_update(line)
            pieces.append((tuple(sorted(piece)), sorted(own)))
    return pieces
