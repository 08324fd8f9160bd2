"""The formats whose header is bare numbers: hMETIS, METIS, Steiner, scp and rail."""

from collections.abc import Iterator
from itertools import islice

from ....solvers.boards.board import Board
from ..rows import Row
from .source import Source


def _is_header(row: Row) -> bool:
    return 2 <= len(row.words) <= 4 and all(word.isdecimal() for word in row.words)


def may_have_header(source: Source) -> bool:
    return source.first_row is not None and _is_header(source.first_row)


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
    return source.board(cells, _distinct_cells(source, cells), "a Steiner covering")


def _distinct_cells(source: Source, cells: int) -> Iterator[set[int]]:
    for row in source.body():
        line = row.cells(row.numbers(), cells)
        if len(line) < len(row.words):
            raise row.fail("this row names a cell twice, so it is no line of a Steiner covering")
        yield line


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


def read_rail(source: Source) -> Board:
    """For each cell in turn: its cost, how many lines it is on, and those lines."""
    header = source.header
    count, cells, _, _ = _header(header, has_fmt=False)
    header.require_size(cells, count)
    numbers = ((row, number) for row in source.body() for number in row.numbers())
    lines: list[list[int]] = [[] for _ in range(count)]
    weights = []
    for cell in range(cells):
        (row, cost), (_, length) = _take(numbers, 2, header)
        weights.append(row.weight(cost))
        for row, line in _take(numbers, length, header):
            if not 1 <= line <= count:
                raise row.fail(f"there is no row {line} to cover: the header gives 1 to {count}")
            lines[line - 1].append(cell)
    if extra := next(numbers, None):
        raise extra[0].fail(f"the header promises {cells} columns, but more numbers follow")
    return source.board(cells, lines, "an OR-Library set covering by columns", weights)


def _header(header: Row, *, has_fmt: bool) -> tuple[int, int, int, int]:
    """Two counts, and the two digits of `fmt`: whether cells, and lines, have weights."""
    endings = [[], [0], [1], [10], [11], [10, 1], [11, 1]] if has_fmt else [[]]
    if not _is_header(header) or header.numbers()[2:] not in endings:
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
        raise header.fail("the file ends before all that its header and its lengths promise")
    return taken
