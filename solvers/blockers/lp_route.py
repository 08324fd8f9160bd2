"""The linear relaxation as a route. It gives a bound, which may meet another route's blocker."""

from ..boards.board import Cells
from ..boards.search import Errand, News
from ..runtime.errors import Undecided


def least_blocker(errand: Errand) -> list[Cells]:
    from .bounds import root_bound

    most = root_bound(errand.board.plain("this route", Undecided))
    errand.tell(News(least=errand.board.cells - most))
    raise Undecided(f"it only rules out blockers of fewer than {errand.board.cells - most} cells")
