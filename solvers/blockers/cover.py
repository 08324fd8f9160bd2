"""The exact-cover route.

If p lines are pairwise disjoint, a blocker of p cells meets each exactly once and has no other
cell. So the lines of one or more such packings are the items, the cells that lie in every one of
the packings are the options, and the blockers are the exact covers that meet every line. If there
is none, p cells are too few, and the route says no more.
"""

import math
from collections.abc import Iterator
from itertools import islice

from ..boards.board import Cells, Plain
from ..boards.search import Errand, News
from ..runtime.errors import Undecided
from .packing import packings

_FRUITLESS_LINES = 5_000_000  # looks at a line before a first cover, about a second's worth


def smallest_blockers(errand: Errand) -> list[Cells]:
    """The blockers that are as small as a packing is large, if there are any."""
    board = errand.board.plain("this route", Undecided)
    packed = packings(board.lines)
    errand.tell(News(least=len(packed[0])))
    if found := sorted(islice(_covers(board, packed), errand.most + 1)):
        return found
    errand.tell(News(least=len(packed[0]) + 1))
    raise Undecided(f"it only rules out blockers of fewer than {len(packed[0]) + 1} cells")


def _covers(board: Plain, packed: list[list[Cells]]) -> Iterator[Cells]:
    """Algorithm X on bitsets. Every line must be met; an item's line, once only."""
    options = (1 << board.cells) - 1
    rivals = [0] * board.cells
    for packing in packed:
        options &= sum(map(_mask, packing))
        for line in packing:
            for cell in line:
                rivals[cell] |= _mask(line)
    stack: list[tuple[int, list[int], Cells]] = [(options, list(map(_mask, board.lines)), ())]
    patience: float = _FRUITLESS_LINES
    while stack:
        options, unmet, chosen = stack.pop()
        if (patience := patience - len(unmet)) < 0:
            raise Undecided("it found no exact cover soon")
        if chosen:
            unmet = [line for line in unmet if not line >> chosen[-1] & 1]
        if not unmet:
            yield tuple(sorted(chosen))
            patience = math.inf
            continue
        choices = min((line & options for line in unmet), key=int.bit_count)
        while choices:
            cell = choices.bit_length() - 1
            choices ^= 1 << cell
            options ^= 1 << cell
            stack.append((options & ~rivals[cell], unmet, (*chosen, cell)))


def _mask(cells: Cells) -> int:
    return sum(1 << cell for cell in cells)
