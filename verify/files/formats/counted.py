"""The formats whose header is bare numbers: hMETIS, METIS, Steiner covering and OR-Library scp.

One file may fit several, so each reader raises `Misfit` until the layout is plainly its own.
"""

from collections.abc import Iterator

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .rows import Misfit, Row, Source


def is_header(row: Row) -> bool:
    return 2 <= len(row.words) <= 4 and all(word.isdecimal() for word in row.words)


def read_hmetis(source: Source) -> Board:
    count, cells = _counts(source.header, "hMETIS")
    _refuse_weights(source.header, "hMETIS")
    return _line_to_a_row(source, cells, count, "hMETIS")


def read_steiner(source: Source) -> Board:
    cells, count = _counts(source.header, "Steiner covering")
    _require_two_counts(source.header)
    return _line_to_a_row(source, cells, count, "a Steiner covering")


def read_metis(source: Source) -> Board:
    header = source.header
    cells, count = _counts(header, "METIS")
    _refuse_weights(header, "METIS")
    try:
        header.require_size(cells, count)
        rows = _adjacency_rows(source, cells)
        neighbours = [row.cells(row.numbers(), cells) for row in rows]
    except BadInput as error:
        raise Misfit(error.cause, line=error.line) from None
    arcs = [(cell, other) for cell, others in enumerate(neighbours) for other in sorted(others)]
    one_way = [(a, b) for a, b in arcs if a == b or a not in neighbours[b]]
    if one_way:
        cell, other = one_way[0]
        cause = "lists itself" if cell == other else f"lists {other + 1}, which does not list it"
        fail = rows[cell].misfit if 2 * len(one_way) > len(arcs) else rows[cell].fail
        raise fail(f"cell {cell + 1} {cause}")
    if len(arcs) != 2 * count:
        fail = header.fail if arcs else header.misfit
        raise fail(f"the header promises {count} edges, but the file holds {len(arcs) // 2}")
    return source.board(cells, (arc for arc in arcs if arc[0] < arc[1]), "a METIS graph")


def read_scp(source: Source) -> Board:
    header = source.header
    count, cells = _counts(header, "scp")
    _require_two_counts(header)
    header.require_size(0, count)
    if cells > limits.CELLS:
        raise header.misfit(f"the board has {cells:,} cells; the limit is {limits.CELLS:,}")
    numbers = ((row, number) for row in source.body() for number in row.numbers())
    costs = _take(numbers, cells, header)
    lines = []
    for _ in range(count):
        [(_, length)] = _take(numbers, 1, header)
        lines.append([number - 1 for _, number in _take(numbers, length, header)])
        if stray := [cell + 1 for cell in lines[-1] if not 0 <= cell < cells]:
            raise header.misfit(f"there is no cell {stray[0]}: the header gives 1 to {cells}")
    if extra := next(numbers, None):
        raise extra[0].misfit(f"the header promises {count} lines, but more numbers follow")
    for row, cost in costs:
        if cost != costs[0][1]:
            raise row.fail("the cells' costs differ: they are weights, which are not supported")
    return source.board(cells, map(set, lines), "an OR-Library set covering")


def _counts(header: Row, format: str) -> tuple[int, int]:
    if header.words[0].lower() == "p":
        raise header.fail(f"this is no {format} header")
    numbers = header.numbers([word for word in header.words if not word.isalpha()])
    if len(numbers) < 2 or min(numbers) < 0:
        raise header.fail("the header must give two counts")
    return numbers[0], numbers[1]


def _require_two_counts(header: Row) -> None:
    if len(header.words) > 2:
        raise header.misfit("the header must give two counts")


def _refuse_weights(header: Row, format: str) -> None:
    flags = header.numbers([word for word in header.words if not word.isalpha()])[2:]
    if flags and flags[0] and set(str(flags[0])) <= set("01"):
        raise header.fail(f"fmt {flags[0]} gives {format} weights, which are not supported")
    if flags not in ([], [0]):
        raise header.misfit("the header must give two counts")


def _line_to_a_row(source: Source, cells: int, count: int, format: str) -> Board:
    header = source.header
    if max(cells, count) > limits.LINES:  # too large, whichever count is which
        header.require_size(cells, count)
    if (found := source.body_length) != count:
        raise header.misfit(f"the header promises {count} lines, but the file holds {found}")
    header.require_size(cells, count)
    return source.board(cells, (row.cells(row.numbers(), cells) for row in source.body()), format)


def _adjacency_rows(source: Source, cells: int) -> list[Row]:
    """A row for each cell. An empty one is an isolated cell, unless it follows the last cell."""
    if source.body_length > cells:
        raise source.header.misfit(f"the header promises {cells} cells, but more rows follow")
    written = {row.line: row for row in source.body()}
    texts = source.text.removesuffix("\n").split("\n")
    rows = [
        written.get(line, Row(line, []))
        for line, text in enumerate(texts, 1)
        if line in written or (line > source.header.line and not text.strip())
    ]
    if any(row.words for row in rows[cells:]):
        raise source.header.misfit(
            f"the header promises {cells} cells, but more rows follow (an empty row is a cell)"
        )
    # Editors drop empty rows at the end. Any other loss leaves some cell's neighbour unanswered.
    return rows[:cells] + [Row(len(texts), [])] * (cells - len(rows))


def _take(numbers: Iterator[tuple[Row, int]], count: int, header: Row) -> list[tuple[Row, int]]:
    taken = [one for _, one in zip(range(count), numbers, strict=False)]
    if len(taken) != count:
        raise header.misfit("the file ends before all the costs and lines that its header promises")
    return taken
