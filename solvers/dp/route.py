"""The DP as a route to the maximum: its top, and then a walk to the sets that reach it."""

from collections.abc import Iterator
from itertools import chain, islice, product, repeat

from ..boards.board import NOTHING_FIXED, Cells
from ..boards.search import Errand, News, Postponed
from ..runtime.errors import Undecided
from . import frontier
from .questions import SIZES, Largest, Question

_PLANNING_SHARE = 0.4  # of its patience; a plan that takes longer is seldom a quick one


def smallest_blockers(errand: Errand) -> list[Cells] | Postponed:
    board, budget = errand.board.with_size_as_quota(), errand.budget
    if board.size is not None:
        raise Undecided("it cannot walk to the sets of one given weight")
    pieces = frontier.split(board, NOTHING_FIXED, board.weights, budget)
    if pieces is None:
        return []
    planning = budget.part(_PLANNING_SHARE * errand.patience)
    try:
        plans = {
            piece: piece.plan(Question.TOP, planning, patience=errand.patience)
            for piece in dict.fromkeys(pieces)
        }
    except Undecided:
        if planning.seconds_left > 0 or budget.seconds_left <= 0:
            raise
        return Postponed(2 * errand.patience)
    if (seconds := sum(plan.seconds for plan in plans.values())) > errand.patience:
        return Postponed(seconds)
    tops = {
        piece: frontier.swept(piece, plan, Question.TOP, budget) for piece, plan in plans.items()
    }
    top = Largest(0, 1)
    for piece in pieces:
        top *= Largest.of(tops[piece])
    if not top.count:
        return []
    errand.tell(News(least=board.full_size - top.size, optima=top.count))
    wanted = top.count if top.count <= errand.most else 1
    found = {
        piece: frontier.diagram_of(piece, plan, budget).walk(SIZES, _best, wanted)
        for piece, plan in plans.items()
    }
    each = ([[piece.cells[c] for c in cells] for cells in found[piece]] for piece in pieces)
    sets = (chain.from_iterable(parts) for parts in islice(product(*each), wanted))
    return sorted(map(board.complement, sets))


def _best(unmarked: int, marked: int) -> Iterator[tuple[int, ...]]:
    return repeat((0, 1) if unmarked == marked else (int(marked > unmarked),))
