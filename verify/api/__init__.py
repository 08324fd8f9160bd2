"""The public API: one function for each command. Names outside `__all__` may change.

A board is a spec such as `"run4:6x7"`, the path of a board file, or a `Board`. Every function
raises `BadInput` for the caller's mistake, `Undecided` at a limit, and `InternalError` if engines
disagree. A claim that turns out false is no exception: it is a result whose verdict is `refuted`.
"""

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..answers.check import Check
from ..answers.counting import Table, Top, Total
from ..answers.crosscheck import Crosscheck
from ..answers.displayed import Displayed
from ..answers.export import Export
from ..answers.extremal import Extremal, Unsettled
from ..answers.game import Odds, Race
from ..answers.planning import PiecePlan
from ..answers.sequence import Term
from ..audit.results import Audit, ProgramAudit
from ..files.board_formats import write_board
from ..files.boards import load_board
from ..suite.results import Suite
from .audits import audit, audit_command
from .certificates import check, export
from .counts import count, crosscheck, plan
from .games import odds, race
from .maximum import cpsat_model, extremal, pysat_formula
from .pages import report
from .sequences import sequence
from .suite import verify

__all__ = [
    "Audit",
    "BadInput",
    "Board",
    "Check",
    "Crosscheck",
    "Export",
    "Extremal",
    "InternalError",
    "Odds",
    "PiecePlan",
    "ProgramAudit",
    "Race",
    "Suite",
    "Table",
    "Term",
    "Top",
    "Total",
    "Undecided",
    "Unsettled",
    "audit",
    "audit_command",
    "check",
    "count",
    "cpsat_model",
    "crosscheck",
    "export",
    "extremal",
    "load_board",
    "odds",
    "plan",
    "pysat_formula",
    "race",
    "report",
    "sequence",
    "verify",
    "write_board",
]


def _notebook_html(result: Displayed) -> str:
    from ..output.html.page import notebook_html

    return notebook_html(result)


Displayed._draw = _notebook_html
