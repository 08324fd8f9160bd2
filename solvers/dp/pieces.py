"""Taking a board apart before a sweep."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..boards.board import Board, Cells, Fixed, Quota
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


def remaining_quotas(board: Board, fixed: Fixed) -> list[Quota] | None:
    """The quotas that still bind once cells are fixed; None if one can no longer be met."""
    marked, decided = set(fixed.marked), {*fixed.marked, *fixed.unmarked}
    left = []
    for cells, least, most in board.quotas:
        rest, met = tuple(c for c in cells if c not in decided), len(marked.intersection(cells))
        if not least - len(rest) <= met <= most:
            return None
        if met < least or most < met + len(rest):
            left.append(Quota(rest, max(0, least - met), min(most - met, len(rest))))
    return left


def valid_sizes(board: Board) -> range | None:
    """What the *rules of size* allow: a board's one size, or its quotas over all cells."""
    bounds = [(one.min, one.max) for one in board.quotas if _bounds_the_size(one, board)]
    if board.size is not None:
        bounds.append((board.size, board.size))
    if not bounds:
        return None
    return range(max(least for least, _ in bounds), min(most for _, most in bounds) + 1)


def without_rules_of_size(board: Board) -> Board:
    if valid_sizes(board) is None:
        return board
    others = [one for one in board.quotas if not _bounds_the_size(one, board)]
    return board.changed(quotas=others, size=None, name=board.name)


def _bounds_the_size(quota: Quota, board: Board) -> bool:
    return len(quota.cells) == board.cells and not board.is_weighted


def renumbered(cells: Sequence[int], lines: Iterable[Cells], quotas: Iterable[Quota] = ()) -> Board:
    """The board on `cells` alone, each numbered by its place among them."""
    number = {cell: i for i, cell in enumerate(cells)}.__getitem__
    return Board(
        len(cells),
        (map(number, line) for line in lines),
        quotas=((map(number, own), least, most) for own, least, most in quotas),
    )


def components(
    cells: Cells, lines: Sequence[Cells], quotas: Sequence[Quota]
) -> Iterator[tuple[Cells, list[Cells], list[Quota]]]:
    """The cells, lines and quotas of each connected piece."""
    scopes = [*lines, *(quota.cells for quota in quotas)]
    through: dict[int, list[int]] = {cell: [] for cell in cells}
    for number, scope in enumerate(scopes):
        for cell in scope:
            through[cell].append(number)
    unseen = set(cells)
    for first in cells:
        if first in unseen:
            unseen.remove(first)
            piece, own = [first], set()
            for cell in piece:
                for number in through[cell]:
                    if number not in own:
                        own.add(number)
                        piece += unseen.intersection(scopes[number])
                        unseen.difference_update(scopes[number])
            own_lines = [lines[number] for number in sorted(own) if number < len(lines)]
            own_quotas = [quotas[number - len(lines)] for number in own if number >= len(lines)]
            yield tuple(sorted(piece)), own_lines, own_quotas
