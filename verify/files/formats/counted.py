"""The formats whose header is bare numbers: hMETIS, METIS, Steiner covering and OR-Library scp."""

from collections.abc import Iterator
from itertools import islice

from ....solvers.boards.board import Board
from .rows import Row, Source


def is_header(row: Row) -> bool:
    return 2 <= len(row.words) <= 4 and all(word.isdecimal() for word in row.words)


def read_hmetis(source: Source) -> Board:
    count, cells, weighs_cells, weighs_lines = _header(source.header, has_fmt=True)
    _require_rows(source, cells, count, count + cells * weighs_cells)
    weights = None
    if weighs_cells:
        weights = [_only_weight(row) for row in islice(source.body(), count, None)]
    rows = islice(source.body(), count)
    lines = (row.cells(_after_weights(row, weighs_lines), cells) for row in rows)
    return source.board(cells, lines, "hMETIS", weights)


def read_steiner(source: Source) -> Board:
    cells, count, _, _ = _header(source.header, has_fmt=False)
    _require_rows(source, cells, count, count)
    lines = (row.cells(row.numbers(), cells) for row in source.body())
    return source.board(cells, lines, "a Steiner covering")


def read_metis(source: Source) -> Board:
    header = source.header
    cells, count, weighs_cells, weighs_edges = _header(header, has_fmt=True)
    header.require_size(cells, count)
    rows, neighbours = _adjacency_rows(source, cells), []
    for row in rows:
        numbers = _after_weights(row, weighs_cells)
        if weighs_edges and len(numbers) % 2:
            raise row.fail("the header promises a weight after each neighbour")
        neighbours.append(row.cells(numbers[:: 1 + weighs_edges], cells))
    arcs = [(cell, other) for cell, others in enumerate(neighbours) for other in sorted(others)]
    for cell, other in arcs:
        if cell == other or cell not in neighbours[other]:
            cause = "itself" if cell == other else f"{other + 1}, which does not list it"
            raise rows[cell].fail(f"cell {cell + 1} lists {cause}")
    if len(arcs) != 2 * count:
        raise header.fail(f"the header promises {count} edges, but the file holds {len(arcs) // 2}")
    weights = [row.weight(row.numbers()[0]) for row in rows] if weighs_cells else None
    return source.board(cells, (arc for arc in arcs if arc[0] < arc[1]), "a METIS graph", weights)


def read_scp(source: Source) -> Board:
    header = source.header
    count, cells, _, _ = _header(header, has_fmt=False)
    header.require_size(cells, count)
    numbers = ((row, number) for row in source.body() for number in row.numbers())
    costs = _take(numbers, cells, header)
    lines = []
    for _ in range(count):
        [(row, length)] = _take(numbers, 1, header)
        lines.append(row.cells((number for _, number in _take(numbers, length, header)), cells))
    if extra := next(numbers, None):
        raise extra[0].fail(f"the header promises {count} lines, but more numbers follow")
    weights = [row.weight(cost) for row, cost in costs]
    return source.board(cells, lines, "an OR-Library set covering", weights)


def _header(header: Row, *, has_fmt: bool) -> tuple[int, int, int, int]:
    """Two counts, and the two digits of `fmt`: whether cells, and lines, have weights."""
    endings = [[], [0], [1], [10], [11], [10, 1], [11, 1]] if has_fmt else [[]]
    if not is_header(header) or header.numbers()[2:] not in endings:
        raise header.fail(
            "the header must give two counts"
            + ", and perhaps the fmt 1, 10 or 11, with one weight to a cell" * has_fmt
        )
    first, second, fmt, *_ = *header.numbers(), 0
    return first, second, *divmod(fmt, 10)


def _require_rows(source: Source, cells: int, lines: int, rows: int) -> None:
    source.header.require_size(cells, lines)
    if source.body_length != rows:
        promised = f"{lines} lines" + f" and {cells} weights" * (rows > lines)
        cause = f"the header promises {promised}, but the file holds {source.body_length} rows"
        raise source.header.fail(cause)


def _after_weights(row: Row, weights: int) -> list[int]:
    if len(row.words) < weights:
        raise row.fail("the header promises a weight at the start of this row")
    return row.numbers()[weights:]


def _only_weight(row: Row) -> int:
    if len(row.words) != 1:
        raise row.fail("after the lines, each row must hold one cell's weight")
    return row.weight(row.numbers()[0])


def _adjacency_rows(source: Source, cells: int) -> list[Row]:
    """A row for each cell. An empty one is an isolated cell, unless it follows the last cell."""
    too_many = f"the header promises {cells} cells, but more rows follow (an empty row is a cell)"
    if source.body_length > cells:
        raise source.header.fail(too_many)
    written = {row.line: row for row in source.body()}
    texts = source.text.removesuffix("\n").split("\n")
    rows = [
        written.get(line, Row(line, []))
        for line, text in enumerate(texts, 1)
        if line in written or (line > source.header.line and not text.strip())
    ]
    if any(row.words for row in rows[cells:]):
        raise source.header.fail(too_many)
    # Editors drop empty rows at the end. Any other loss leaves some cell's neighbour unanswered.
    return rows[:cells] + [Row(len(texts), [])] * (cells - len(rows))


def _take(numbers: Iterator[tuple[Row, int]], count: int, header: Row) -> list[tuple[Row, int]]:
    taken = [one for _, one in zip(range(count), numbers, strict=False)]
    if len(taken) != count:
        raise header.fail("the file ends before all the costs and lines that its header promises")
    return taken
