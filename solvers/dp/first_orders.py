"""Orders of cells that need no compiled search: by place, and quota by quota."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import or_

from ..boards.board import Board, Cells
from ..runtime.budget import Budget

_STARTS = 4
_MOST_QUOTAS = 10_000  # the search takes about their number to the power 1.5


def orders(board: Board, cells: Cells) -> list[Cells]:
    """A piece's cells as given and, if they have places, slice by slice along each axis.

    A tile comes at the first square that it covers.
    """
    given, geometry = tuple(range(len(cells))), board.ground.geometry
    if geometry is None or not cells:
        return [given]
    covers = [board.overlay.covers[cell] if board.overlay else (cell,) for cell in cells]
    found = [given]
    for axis in range(len(geometry.places[0])):
        turned = ((geometry.places[square] for square in cover) for cover in covers)
        keys = [sorted([place[axis:] + place[:axis] for place in own]) for own in turned]
        found.append(tuple(sorted(given, key=keys.__getitem__)))
    return found


def quota_by_quota(board: Board, budget: Budget) -> Iterator[Cells]:
    """If every cell is in a quota, orders that finish one quota at a time and keep few open."""
    own = [0] * board.cells
    for number, quota in enumerate(board.quotas[:_MOST_QUOTAS]):
        for cell in quota.cells:
            own[cell] |= 1 << number
    if not all(own) or len(board.quotas) > _MOST_QUOTAS:
        return
    opened = list(own)
    for line in board.lines:
        beside = reduce(or_, map(own.__getitem__, line))
        for cell in line:
            opened[cell] |= beside
    near = [reduce(or_, map(opened.__getitem__, quota.cells)) for quota in board.quotas]
    for first in sorted(range(len(near)), key=lambda number: near[number].bit_count())[:_STARTS]:
        turns = _fewest_opened(near, first, budget)
        yield tuple(dict.fromkeys(chain.from_iterable(board.quotas[q].cells for q in turns)))


def _fewest_opened(near: Sequence[int], first: int, budget: Budget) -> Iterator[int]:
    """Each time, the open quota that opens the fewest others; of those, the longest open."""
    waiting, unseen = [first], (1 << len(near)) - 1 - (1 << first)
    while waiting:
        budget.check()
        quota = min(waiting, key=lambda number: (near[number] & unseen).bit_count())
        yield quota
        waiting.remove(quota)
        fresh = near[quota] & unseen
        if not fresh and not waiting:  # on to another piece
            fresh = unseen & -unseen
        unseen ^= fresh
        while fresh:
            waiting.append((fresh & -fresh).bit_length() - 1)
            fresh &= fresh - 1
