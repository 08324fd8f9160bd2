"""Board files: our JSON, HIF, PACE hitting set, hMETIS, DIMACS graph and DIMACS CNF."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...solvers.boards.board import Board
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .reading import parse_json

FORMATS = ("json", "hif", "pace", "hmetis", "col", "cnf")


@dataclass(frozen=True)
class _Row:
    """A line of a text file that is neither blank nor a comment."""

    where: str
    words: list[str]

    def fail(self, cause: str) -> BadInput:
        return BadInput(f"{self.where}: {cause}")

    def numbers(self, words: list[str] | None = None) -> list[int]:
        words = self.words if words is None else words
        if not re.fullmatch(r"(?:[-+]?[0-9]{1,30} )*", " ".join([*words, ""])):
            bad = next(word for word in words if not re.fullmatch(r"[-+]?[0-9]{1,30}", word))
            raise self.fail(f"{bad!r:.40} is not a whole number of at most 30 digits")
        return list(map(int, words))

    def cells(self, numbers: list[int], cells: int) -> list[int]:
        """From the file's numbering, which starts at 1, to ours."""
        for number in numbers:
            if not 1 <= number <= cells:
                raise self.fail(f"there is no cell {number}: the header gives 1 to {cells}")
        return [number - 1 for number in numbers]


def parse_board(text: str, name: str, format: str | None = None) -> Board:
    """The board in a file's text. Without `format`, the content decides."""
    if format is not None:
        _require_format(format)
    if format in ("json", "hif") or (format is None and text.lstrip().startswith(("{", "["))):
        _refuse_if_crowded(text.count(",") // 2, name)
        document = parse_json(text, name)
        if not isinstance(document, dict):
            raise BadInput(f'{name}: a JSON board is an object with "cells" and "lines"')
        is_hif = format == "hif" or (format is None and "incidences" in document)
        try:
            return (_hif if is_hif else _json)(document, name)
        except BadInput as error:
            raise BadInput(f"{name}: {error}") from None
    rows = _rows(text, name)
    header = next(rows, None)
    if header is None:
        raise BadInput(f"{name}: holds no board")
    format = format or _detect(header)
    cells, count = _header(header, format)
    try:
        limits.require_size(cells, count)
    except BadInput as error:
        raise header.fail(str(error)) from None
    _refuse_if_crowded(sum(map(text.count, " \t\n")) // 4, name)
    lines: list[list[int]] = []
    for line in _BODIES[format](rows, cells):
        lines.append(line)
        if len(lines) > 2 * limits.LINES:
            break
    counted = [len(lines)]
    if format == "col":  # an edge is listed once or in both directions, and counted either way
        distinct = len(set(map(frozenset, lines)))
        counted += [distinct, 2 * distinct]
    if count not in counted:
        raise header.fail(f"the header promises {count} lines, but the file holds {len(lines)}")
    labels = tuple(str(cell + 1) for cell in range(cells))
    try:
        return Board(cells, lines, name, labels=labels)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def _require_format(format: str) -> None:
    if format not in FORMATS:
        raise BadInput(f"unknown format {format!r:.40}; there are {', '.join(FORMATS)}")


def _refuse_if_crowded(items: int, name: str) -> None:
    """A quick lower bound on a file's entries spares parsing one that is far past the limit."""
    if items > limits.INCIDENCES:
        raise BadInput(f"{name}: has more entries than the limit of {limits.INCIDENCES:,}")


def _rows(text: str, name: str) -> Iterator[_Row]:
    number, last = 1, 0
    for match in re.finditer(r"^[^\S\n]*(?![cC#]|%.*\S)\S.*", text, re.MULTILINE):
        number, last = number + text.count("\n", last, match.start()), match.start()
        words = re.sub(r"(?<=\S)\s+[#%].*", "", match[0]).split()
        if words != ["%"]:
            yield _Row(f"{name}:{number}", words)
        elif re.compile(r"\s*0\s*\Z").match(text, match.end()):  # how SATLIB's files end
            return


def _detect(header: _Row) -> str:
    words = [word.lower() for word in header.words]
    if words[0] == "p":
        for word, format in (
            ("hs", "pace"),
            ("cnf", "cnf"),
            ("edge", "col"),
            ("edges", "col"),
            ("col", "col"),
        ):
            if word in words:
                return format
    elif all(word.isdecimal() for word in words) and len(words) in (2, 3):
        return "hmetis"
    raise header.fail(
        "this is no board header; expected JSON, `p hs CELLS LINES`, `p edge CELLS EDGES`, "
        "`p cnf VARIABLES CLAUSES` or `LINES CELLS` (--format settles a doubt)"
    )


def _header(header: _Row, format: str) -> tuple[int, int]:
    """The cells and lines that a header promises."""
    words = [word for word in header.words if not word.isalpha()]
    if (header.words[0].lower() == "p") == (format == "hmetis"):
        raise header.fail(f"this is no {format} header")
    numbers = header.numbers(words)
    if format == "hmetis":
        if numbers[2:] not in ([], [0]):
            raise header.fail(f"fmt {numbers[2]} gives hMETIS weights, and boards have none")
        numbers = numbers[1::-1]
    if len(numbers) != 2 or min(numbers) < 0:
        raise header.fail("the header must give two counts")
    return numbers[0], numbers[1]


def _sets(rows: Iterator[_Row], cells: int) -> Iterator[list[int]]:
    return (row.cells(row.numbers(), cells) for row in rows)


def _edges(rows: Iterator[_Row], cells: int) -> Iterator[list[int]]:
    for row in rows:
        if row.words[0].lower() != "e" or len(row.words) != 3:
            raise row.fail("expected an edge, `e U V` (weights are not supported)")
        yield row.cells(row.numbers(row.words[1:]), cells)


def _clauses(rows: Iterator[_Row], cells: int) -> Iterator[list[int]]:
    """Negative clauses forbid lines and positive ones block them: the lines are the same."""
    clause: list[int] = []
    signs = set()
    for row in rows:
        for literal in row.numbers():
            if not literal:
                yield clause
                clause = []
                continue
            signs.add(literal > 0)
            if len(signs) > 1:
                raise row.fail("a board's literals are all negative or all positive; these mix")
            clause += row.cells([abs(literal)], cells)
    if clause:
        raise row.fail("the last clause does not end with 0")


_BODIES: dict[str, Callable[[Iterator[_Row], int], Iterator[list[int]]]] = {
    "pace": _sets,
    "hmetis": _sets,
    "col": _edges,
    "cnf": _clauses,
}


def _json(document: dict[str, Any], name: str) -> Board:
    lines, title = document.get("lines"), document.get("name", name)
    if "cells" not in document or not isinstance(lines, list) or not isinstance(title, str):
        raise BadInput('a JSON board is like {"cells": 6, "lines": [[0, 1], [1, 2, 3]]}')
    limits.require_size(0, len(lines))
    for number, line in enumerate(lines):
        if not isinstance(line, list):
            raise BadInput(f"lines[{number}] is not a list of cells")
    limits.require_size(0, 0, sum(map(len, lines)))
    return Board(document["cells"], lines, title)


def _hif(document: dict[str, Any], name: str) -> Board:
    """Cells are numbered by their ids if all are integers, and otherwise as they first appear."""

    def ids(section: str, key: str) -> list[int | str]:
        entries = document.get(section, None if section == "incidences" else [])
        if not isinstance(entries, list):
            raise BadInput(f'"{section}" must be a list')
        for number, entry in enumerate(entries):
            if not isinstance(entry, dict) or type(entry.get(key)) not in (int, str):
                raise BadInput(f'{section}[{number}] needs a string or integer "{key}"')
        return [entry[key] for entry in entries]

    if document.get("network-type", "undirected") != "undirected":
        raise BadInput("only an undirected HIF hypergraph is a board")
    members = ids("incidences", "node")
    nodes = list(dict.fromkeys(ids("nodes", "node") + members))
    if all(isinstance(node, int) for node in nodes):
        nodes.sort()
    cell = {node: number for number, node in enumerate(nodes)}
    lines: dict[int | str, list[int]] = {edge: [] for edge in ids("edges", "edge")}
    for edge, node in zip(ids("incidences", "edge"), members, strict=True):
        lines.setdefault(edge, []).append(cell[node])
    labels = None if nodes == list(range(len(nodes))) else tuple(map(str, nodes))
    return Board(len(nodes), lines.values(), name, labels=labels)


def write_board(board: Board, format: str) -> str:
    """The board as a file's text, which reads back as the same board."""
    _require_format(format)
    n, lines = board.cells, board.lines
    if format == "json":
        return json.dumps({"cells": n, "lines": lines}) + "\n"
    if format == "hif":
        document = {
            "nodes": [{"node": cell} for cell in range(n)],
            "edges": [{"edge": edge} for edge in range(len(lines))],
            "incidences": [{"edge": e, "node": c} for e, line in enumerate(lines) for c in line],
        }
        return json.dumps(document) + "\n"
    if format == "cnf":
        body = [" ".join([*(str(-cell - 1) for cell in line), "0"]) for line in lines]
    elif () in lines:
        raise BadInput(f"{board.name} has an empty line, which the {format} format cannot hold")
    elif format == "col":
        if any(len(line) > 2 for line in lines):
            raise BadInput(f"{board.name} is no graph: it has a line of more than two cells")
        body = [f"e {line[0] + 1} {line[-1] + 1}" for line in lines]
    else:
        body = [" ".join(str(cell + 1) for cell in line) for line in lines]
    word = {"cnf": "cnf", "col": "edge", "pace": "hs"}.get(format)
    header = f"p {word} {n} {len(lines)}" if word else f"{len(lines)} {n}"
    return "\n".join([header, *body, ""])
