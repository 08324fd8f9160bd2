"""The routes to the maximum. Each has a model of its own, and runs in a process of its own."""

from dataclasses import dataclass

from ...solvers.blockers import cover, cpsat, lp_route, maxsat
from ...solvers.blockers.workers import COVER, CPSAT, GLOP, PYSAT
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
    is_plain: bool = False
    """True if it knows only lines, and so would refuse a board with quotas or weights."""


ROUTES = (
    Route("PySAT", PYSAT, maxsat.smallest_blockers, source="PySAT"),
    Route("DP", Worker("the DP"), dp.smallest_blockers, source="DP"),
    Route("LP bound", GLOP, lp_route.least_blocker, source="groups", lists=False, is_plain=True),
    Route("exact cover", COVER, cover.smallest_blockers, source="exact cover", is_plain=True),
    Route("CP-SAT", CPSAT, cpsat.smallest_blockers, source="groups"),
)
"""In the order in which they get a processor.

RC2 settles the most boards, so it keeps one processor throughout. On the other, the routes that
end soon one way or the other go first.
"""
