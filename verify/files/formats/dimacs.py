"""The formats whose header starts with `p`: PACE's, DIMACS graphs and DIMACS CNF."""

import re
from collections.abc import Iterable, Iterator

from ....solvers.boards.board import Board
from ....solvers.boards.families.modifiers import neighbourhoods
from ..rows import Row
from .source import Source

_DOMINATION = "ds"
_PACE_GRAPHS = {"td", "tw", "vc", _DOMINATION}
PROBLEMS = {
    "hs": "pace",
    **dict.fromkeys(sorted(_PACE_GRAPHS), "pace"),
    "cnf": "cnf",
    "wcnf": "cnf",
    "edge": "col",
    "edges": "col",
    "col": "col",
}
"""The format that each word of a `p` header names."""


def problem(header: Row) -> str | None:
    """The word by which a `p` header names its problem, if it is one that we know."""
    words = [word.lower() for word in header.words]
    return next((word for word in PROBLEMS if word in words), None) if words[0] == "p" else None


def read_pace(source: Source) -> Board:
    cells, count = _promised(source.header, "pace")
    if problem(source.header) in _PACE_GRAPHS:
        board = _graph(source, cells, _pace_edges(source, cells), "a PACE graph")
    else:
        lines = (row.cells(row.numbers(), cells) for row in source.body())
        board = source.board(cells, lines, "a PACE hitting set")
    _require_count(source.header, count, source.body_length)
    return board


def read_col(source: Source) -> Board:
    cells, count = _promised(source.header, "col")
    weights: dict[int, int] = {}
    edges = []
    for row in source.body():
        kind, numbers = row.words[0].lower(), row.words[1:3]
        if kind == "e" and len(row.words) in (3, 4):  # an edge's weight plays no part
            edges.append(row.cells(row.numbers(numbers), cells))
        elif kind == "n" and len(row.words) == 3:
            number, weight = row.numbers(numbers)
            (cell,) = row.cells([number], cells)
            if weights.setdefault(cell, row.weight(weight)) != weight:
                raise row.fail(f"cell {number} has the weight {weights[cell]} already")
        else:
            raise row.fail("expected an edge, `e U V`, or a cell's weight, `n CELL WEIGHT`")
    in_order = [weights.get(cell, 1) for cell in range(cells)]
    board = _graph(source, cells, edges, "a DIMACS graph", in_order)
    distinct = len(board.lines)
    if count not in (distinct, 2 * distinct):  # an edge is counted once, or in both directions
        _require_count(source.header, count, len(edges))
    return board


def read_cnf(source: Source) -> Board:
    if problem(source.header) == "wcnf":
        raise source.header.fail("WCNF gives weights to clauses, which are not supported")
    cells, count = _promised(source.header, "cnf")
    _refuse_projection(source.text, cells)
    _refuse_weights(source.text)
    board = source.board(cells, _clauses(source.body(), cells), "DIMACS CNF")
    _require_count(source.header, count, sum(row.numbers().count(0) for row in source.body()))
    return board


def _promised(header: Row, format: str) -> tuple[int, int]:
    """The cells and lines that a header promises."""
    if header.words[0].lower() != "p":
        raise header.fail(f"this is no {format} header")
    numbers = header.numbers([word for word in header.words if not word.isalpha()])
    if len(numbers) != 2 or min(numbers) < 0:
        raise header.fail("the header must give two counts")
    cells, count = numbers
    header.require_size(cells, count)
    return cells, count


def _require_count(header: Row, promised: int, found: int) -> None:
    if promised != found:
        raise header.fail(f"the header promises {promised} lines, but the file holds {found}")


def _pace_edges(source: Source, cells: int) -> Iterator[set[int]]:
    for row in source.body():
        if len(row.words) != 2:
            raise row.fail("expected an edge, `U V`")
        yield row.cells(row.numbers(), cells)


def _graph(
    source: Source,
    cells: int,
    edges: Iterable[set[int]],
    format: str,
    weights: list[int] | None = None,
) -> Board:
    graph = source.board(cells, edges, format, weights)
    if problem(source.header) != _DOMINATION:
        return graph
    return graph.changed(
        lines=neighbourhoods(cells, graph.lines),
        name=graph.name,
        reading=f"{graph.reading} to dominate: each cell with its neighbours is a line",
        dominated=graph,
    )


def _clauses(rows: Iterator[Row], cells: int) -> Iterator[set[int]]:
    """Negative clauses forbid lines and positive ones block them: the lines are the same."""
    clause: set[int] = set()
    signs = set()
    for row in rows:
        if row.words[0].lower() == "w":
            raise row.fail("this row gives a literal a weight, which is not supported")
        for literal in row.numbers():
            if not literal:
                yield clause
                clause = set()
                continue
            signs.add(literal > 0)
            if len(signs) > 1:
                raise row.fail("a board's literals are all negative or all positive; these mix")
            clause |= row.cells([abs(literal)], cells)
    if clause:
        raise row.fail("the last clause does not end with 0")


def _directives(text: str, keyword: str) -> Iterator[Row]:
    """Comments that speak to model counters: a keyword, and then a number."""
    line, last = 1, 0
    pattern = rf"^[^\S\n]*c[^\S\n]+(?:{keyword})([^\S\n]+-?\.?[0-9].*)$"
    for match in re.finditer(pattern, text, re.MULTILINE | re.IGNORECASE):
        line, last = line + text.count("\n", last, match.start()), match.start()
        yield Row(line, match[1].split())


def _refuse_projection(text: str, cells: int) -> None:
    rows = list(_directives(text, r"p[^\S\n]+show|ind"))
    shown = {word for row in rows for word in row.words}
    if rows and not shown.issuperset(map(str, range(1, cells + 1))):
        raise rows[0].fail(
            "this asks for a projection onto some of the variables, which is not supported; "
            "delete the row to count over all of them"
        )


def _refuse_weights(text: str) -> None:
    for row in _directives(text, r"p[^\S\n]+weight|w"):
        _require_ones(row, row.words[1:2])  # after the literal
    for row in _directives(text, "weights?"):
        _require_ones(row, row.words)


def _require_ones(row: Row, weights: list[str]) -> None:
    if not all(re.fullmatch(r"1(\.0*)?|1/1", weight) for weight in weights):
        raise row.fail(
            "this gives a literal a weight, which a board cannot hold. Give chances with --p; "
            "or to count each set once, delete such rows"
        )
