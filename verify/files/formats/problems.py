"""The problem of the maximum, for other solvers. Variable i + 1 is true when cell i is marked."""

from collections.abc import Iterable
from textwrap import wrap

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from .writers import clauses, text_of

_VARIABLES = "Variable i + 1 is true when cell i is marked."
_LP_WIDTH = 200  # some readers of LP files take no row over 255 characters


def as_wcnf(board: Board) -> str:
    """The MaxSAT Evaluation's format since 2022, which has no `p` row."""
    about = (
        f"c {_VARIABLES} The largest line-free set has {board.cells} cells minus the least cost."
    )
    hard = [f"h {clause}" for clause in clauses(board)]
    return text_of([about, *hard, *(f"1 {cell + 1} 0" for cell in range(board.cells))])


def as_opb(board: Board) -> str:
    """The pseudo-Boolean competition's format, which only minimises, and has only >= and =."""
    _require_cells(board, "opb")
    size = f"#variable= {board.cells} #constraint= {len(board.lines)}"
    bits = (2 * board.cells).bit_length()  # of any constraint's numbers together
    rows = [
        f"* {size} #equal= 0 intsize= {bits}",
        f"* {_VARIABLES} The largest line-free set has minus the minimum.",
        f"min: {_negated(range(board.cells))} ;",
    ]
    for line in board.lines:
        rows.append(f"{_negated(line)} >= {1 - len(line)} ;" if line else "+1 x1 >= 2 ;")
    return text_of(rows)


def as_lp(board: Board) -> str:
    """CPLEX's LP format."""
    _require_cells(board, "lp")
    rows = [f"\\ {_VARIABLES}", "Maximize", f" marked: {_joined(range(board.cells), ' + ')}"]
    rows.append("Subject To")
    for number, line in enumerate(board.lines):
        constraint = f"{_joined(line, ' + ')} <= {len(line) - 1}" if line else "x1 >= 2"
        rows.append(f" line{number}: {constraint}")
    if not board.lines:
        rows.append(" always: x1 >= 0")  # some readers insist on a constraint
    return text_of([*rows, "Binary", f" {_joined(range(board.cells), ' ')}", "End"])


def _require_cells(board: Board, format: str) -> None:
    if not board.cells:
        raise BadInput(f"{board.name} has no cells, and the {format} format needs a variable")


def _negated(cells: Iterable[int]) -> str:
    return " ".join(f"-1 x{cell + 1}" for cell in cells)


def _joined(cells: Iterable[int], between: str) -> str:
    terms = between.join(f"x{cell + 1}" for cell in cells)
    return "\n ".join(wrap(terms, _LP_WIDTH)) if len(terms) > _LP_WIDTH else terms
