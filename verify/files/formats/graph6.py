"""nauty's graph6 and sparse6. networkx parses them, once the size is known to be in bounds."""

import re

from ....solvers.boards.board import Board
from ....solvers.runtime.errors import BadInput
from ..rows import Row
from .source import Source

_HEADER = r"(?:>>(?:graph6|sparse6|digraph6)<<)?"
_ZERO = ord("?")  # each character from here to "~" holds six bits
_BITS = 6


def is_graph6(text: str) -> bool:
    """Whether the text starts with a whole graph in either format."""
    word = text.lstrip().partition("\n")[0].strip()
    if not re.fullmatch(r"[:&]?[?-~]+", word):
        return False
    if word[0] in ":&":
        return True
    cells, data = _size(word)
    return cells is not None and len(data) == _dense_length(cells)


def read(source: Source) -> Board:
    import networkx

    lines = source.text.split("\n")
    strings = [re.sub(f"^{_HEADER}", "", line.strip()) for line in lines]
    rows = [Row(line, [one]) for line, one in enumerate(strings, 1) if one and one[0] != "#"]
    for row in rows:
        if row.words[0].startswith("&"):
            raise row.fail("digraph6 holds a directed graph, and lines have no direction")
        if not re.fullmatch(r"[:;]?[?-~]+", row.words[0]):
            raise row.fail("this is no graph6 or sparse6 string, whose characters are ? to ~")
    if not rows:
        raise BadInput("holds no board")
    if len(rows) > 1:
        raise BadInput(f"holds {len(rows):,} graphs, but a board is one; give each its own file")
    [row], [string] = rows, rows[0].words
    if string.startswith(";"):
        raise row.fail("incremental sparse6 needs the graph before it")
    is_sparse = string.startswith(":")
    cells, data = _size(string.removeprefix(":"))
    if cells is None:
        raise row.fail("the string is cut short")
    row.require_size(cells)
    (_require_sparse if is_sparse else _require_dense)(row, cells, data)
    parse = networkx.from_sparse6_bytes if is_sparse else networkx.from_graph6_bytes
    edges = list(map(set, parse(string.encode()).edges()))
    if is_sparse and cells == 1:  # a vertex then takes no bits, but networkx reads one
        edges = [{0}] if _bits(data).startswith("0") else []
    return Board(
        cells, edges, source.name, reading=f"read as {'sparse6' if is_sparse else 'graph6'}"
    )


def _size(string: str) -> tuple[int | None, str]:
    """The number of vertices, written in one, three or six characters, and what follows it."""
    match = re.match(r"([^~])|~([^~]..)|~~(.{6})", string)
    if not match:
        return None, ""
    return int(_bits(match[match.lastindex or 0]), 2), string[match.end() :]


def _bits(characters: str) -> str:
    return "".join(f"{ord(character) - _ZERO:06b}" for character in characters)


def _dense_length(cells: int) -> int:
    return -(cells * (cells - 1) // 2 // -_BITS)


def _require_dense(row: Row, cells: int, data: str) -> None:
    if len(data) != (length := _dense_length(cells)):
        fault = "cut short" if len(data) < length else "too long"
        raise row.fail(
            f"the string is {fault}: {cells} vertices need {length} characters after their "
            f"number, and it has {len(data)}"
        )
    row.require_size(cells, sum(data.count(c) * _bits(c).count("1") for c in set(data)))


def _require_sparse(row: Row, cells: int, data: str) -> None:
    """sparse6 states no length, but a whole string ends in a whole entry, padded with ones."""
    width = 1 + max(1, (cells - 1).bit_length())
    entries, spare = divmod(_BITS * len(data), width)
    padding = _bits(data[-1])[-spare:] if spare else ""
    if cells.bit_count() == 1:
        padding = padding[1:]  # only here may it start with a zero
    if spare >= _BITS or "0" in padding:
        raise row.fail("the string is cut short")
    row.require_size(cells, entries - cells - _BITS)  # an entry is an edge, a vertex or padding
