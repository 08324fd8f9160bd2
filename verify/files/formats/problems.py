"""A board as a problem for other solvers. Variable i + 1 is true when cell i is marked."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import wrap
from typing import NamedTuple

from ....solvers.blockers.encodings import Clauses
from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from .writers import label_rows, text_of

_VARIABLES = "Variable i + 1 is true when cell i is marked."
_LP_WIDTH = 200  # some readers of LP files take no row over 255 characters


class _Sum(NamedTuple):
    """A linear constraint, with the factor of each cell."""

    name: str
    factors: Mapping[int, int]
    sense: str
    bound: int


def as_cnf(board: Board) -> str:
    """Its models are the valid sets. Large quotas need more variables, which a count must hide."""
    if board.is_weighted:
        raise BadInput(f"{board.name} has weights, which the cnf format cannot hold; wcnf can")
    variables, clauses = _clauses(board)
    rows = [*label_rows(board, "c"), f"p cnf {variables} {len(clauses)}"]
    if variables > board.cells:
        rows.append(" ".join(["c p show", *map(str, range(1, board.cells + 1)), "0"]))
    return text_of([*rows, *clauses])


def as_wcnf(board: Board) -> str:
    """The MaxSAT Evaluation's format since 2022, which has no `p` row."""
    about = f"c {_VARIABLES} The largest valid size is {board.full_size} minus the least cost."
    hard = [f"h {clause}" for clause in _clauses(board)[1]]
    soft = [f"{weight} {cell} 0" for cell, weight in enumerate(board.weights, 1) if weight]
    return text_of([about, *label_rows(board, "c"), *hard, *soft])


def _clauses(board: Board) -> tuple[int, list[str]]:
    """The number of variables, and the rows."""
    more = Clauses(board.cells)
    more.require_quotas(board, range(1, board.cells + 1))
    clauses = [[-cell - 1 for cell in line] for line in board.lines] + more.rows
    return more.top, [" ".join(map(str, [*clause, 0])) for clause in clauses]


def as_opb(board: Board) -> str:
    """The pseudo-Boolean competition's format, which only minimises, and has only >= and =."""
    sums = list(_sums(board, "opb"))
    equal = sum(one.sense == "=" for one in sums)
    highest = max([board.cells, board.full_size, *(one.bound for one in sums)])
    bits = (2 * highest).bit_length()  # of any constraint's numbers together
    rows = [
        f"* #variable= {board.cells} #constraint= {len(sums)} #equal= {equal} intsize= {bits}",
        f"* {_VARIABLES} The largest valid size is minus the minimum.",
        *label_rows(board, "*"),
        f"min: {_signed(dict(enumerate(board.weights)), -1)} ;",
    ]
    for _, factors, sense, bound in sums:
        sign, sense = (-1, ">=") if sense == "<=" else (1, sense)
        rows.append(f"{_signed(factors, sign)} {sense} {sign * bound} ;")
    return text_of(rows)


def as_lp(board: Board) -> str:
    """CPLEX's LP format."""
    sums = list(_sums(board, "lp")) or [_Sum("always", {0: 1}, ">=", 0)]  # some readers need one
    rows = [f"\\ {_VARIABLES}", *label_rows(board, "\\")]
    rows += ["Maximize", f" marked: {_added(dict(enumerate(board.weights)))}", "Subject To"]
    rows += [f" {name}: {_added(factors)} {sense} {bound}" for name, factors, sense, bound in sums]
    variables = _wrapped((f"x{cell + 1}" for cell in range(board.cells)), " ")
    return text_of([*rows, "Binary", f" {variables}", "End"])


def _sums(board: Board, format: str) -> Iterator[_Sum]:
    if not board.cells:
        raise BadInput(f"{board.name} has no cells, and the {format} format needs a variable")
    if () in board.scopes:  # a sum needs a term
        yield _Sum("never", {0: 1}, ">=", 2)
        return
    for number, line in enumerate(board.lines):
        yield _Sum(f"line{number}", dict.fromkeys(line, 1), "<=", len(line) - 1)
    for number, (cells, least, most) in enumerate(board.quotas):
        ones = dict.fromkeys(cells, 1)
        if least == most:
            yield _Sum(f"quota{number}", ones, "=", least)
        if 0 < least < most:
            yield _Sum(f"min{number}", ones, ">=", least)
        if least < most < len(cells):
            yield _Sum(f"max{number}", ones, "<=", most)
    if board.size is not None:
        yield _Sum("size", dict(enumerate(board.weights)), "=", board.size)


def _signed(factors: Mapping[int, int], sign: int) -> str:
    return " ".join(f"{sign * factor:+} x{cell + 1}" for cell, factor in factors.items())


def _added(factors: Mapping[int, int]) -> str:
    terms = (f"x{c + 1}" if factor == 1 else f"{factor} x{c + 1}" for c, factor in factors.items())
    return _wrapped(terms, " + ")


def _wrapped(terms: Iterable[str], between: str) -> str:
    text = between.join(terms)
    return "\n ".join(wrap(text, _LP_WIDTH)) if len(text) > _LP_WIDTH else text
