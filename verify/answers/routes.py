"""The routes to the maximum. Each has a model of its own, and runs in a process of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from ...solvers.blockers import bounds, compiled_routes, cover, cpsat, maxsat
from ...solvers.blockers.workers import BITSETS, COVER, CPSAT, GLOP, LOCAL_SEARCH, PYSAT
from ...solvers.boards.board import Board
from ...solvers.boards.search import Search
from ...solvers.dp import route as dp
from ...solvers.runtime.child import Worker


@dataclass(frozen=True)
class Route:
    name: str
    worker: Worker
    search: Search
    source: str
    """Routes with one source could share a fault, so together they are only one opinion."""
    lists: bool = True
    """False if it gives a bound and never a set."""
    suits: Callable[[Board], bool] = lambda _: True


def _is_plain(board: Board) -> bool:
    return board.is_plain


ROUTES = (
    Route("PySAT", PYSAT, maxsat.smallest_blockers, source="PySAT"),
    Route(
        "bitsets", BITSETS, compiled_routes.by_bitsets, "bitsets", suits=compiled_routes.is_dense
    ),
    Route("DP", Worker("the DP"), dp.smallest_blockers, source="DP"),
    Route("LP bound", GLOP, bounds.least_blocker, source="groups", lists=False, suits=_is_plain),
    Route("exact cover", COVER, cover.smallest_blockers, source="exact cover", suits=_is_plain),
    Route("CP-SAT", CPSAT, cpsat.smallest_blockers, source="groups"),
)
"""In the order in which they get a processor.

RC2 settles the most boards, so it keeps one processor throughout. On the other, the routes that
end soon one way or the other go first.
"""

LOCAL = Route(
    "local search",
    LOCAL_SEARCH,
    compiled_routes.by_local_search,
    source="exact cover",  # the bounds of both come from disjoint lines
    suits=lambda board: not board.has_quotas,
)
"""It waits for no processor, but starts only if the board is not settled at once."""
