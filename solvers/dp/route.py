"""The DP as a route to the maximum: its top, and then the sets that reach it."""

from itertools import islice

from ..boards.board import Cells
from ..boards.search import Errand, News, Postponed


def smallest_blockers(errand: Errand) -> list[Cells] | Postponed:
    from .optima import TopSweep

    board, sweep = errand.board, TopSweep(errand.board, errand.budget)
    if sweep.seconds > errand.patience:
        return Postponed(sweep.seconds)
    top = sweep.top()
    errand.tell(News(least=board.cells - top.size, optima=top.count))
    wanted = top.count if top.count <= errand.most else 1
    return sorted(map(board.complement, islice(sweep.largest_sets(), wanted)))
