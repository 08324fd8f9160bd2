"""Edge lists: two labels to a row, as networkx, pandas and spreadsheets write them."""

import csv
import re
from collections.abc import Hashable, Iterator

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .rows import Row, Source, require_few_entries, without_remark

_END = r"(node|vertex|id|end|cell)"
_FIRST_HEADING = re.compile(rf"(source|src|from|tail|start)(node|vertex)?(id)?|{_END}[01a]|u")
_SECOND_HEADING = re.compile(rf"(target|dst|dest|to|head|end)(node|vertex)?(id)?|{_END}[12b]|v")
_INTEGER = re.compile(r"([-+]?[0-9]{1,30})(\.0*)?")
_NO_WEIGHT = re.compile(r"|\{\}|1(\.0*)?|\{'weight': 1(\.0)?\}")


def read(source: Source) -> Board:
    require_few_entries(source.text.count("\n") // 4)
    delimiter = _delimiter(source.text)
    rows = list(_rows(source.text, delimiter))
    reading = "read as an edge list"
    if rows and _has_headings(rows, delimiter):
        reading += f" with headings on row {rows[0].line}"
        start = 0 if rows[0].words[0] else 1  # pandas writes its index first, with no heading
        rows = [Row(row.line, row.words[start:]) for row in rows[1:]]
    if not rows:
        raise BadInput("holds no edges")
    edges = [_edge(row) for row in rows]
    labels, lines = labelled.numbered(labelled.in_order(end for e in edges for end in e), edges)
    return Board(len(labels), lines, source.name, labels=labels, reading=reading)


def _content(text: str) -> Iterator[tuple[int, str]]:
    for line, row in enumerate(text.split("\n"), 1):
        if row.strip(" \t,;") and not re.match(r'\s*"?(#|%|sep=.\s*$)', row):
            yield line, row


def _delimiter(text: str) -> str | None:
    """What parts the first row's labels; None for spaces. networkx's data may hold commas."""
    _, first = next(_content(text), (0, ""))
    bare = re.sub(r'"[^"]*"|\{.*', "", without_remark(first).strip())
    return next((mark for mark in ";,\t" if mark in bare), None)


def _rows(text: str, delimiter: str | None) -> Iterator[Row]:
    for count, (line, row) in enumerate(_content(text)):
        if count > 2 * limits.LINES:  # an edge may be listed in both directions
            raise BadInput(f"the board has more than {limits.LINES:,} lines, the limit")
        if delimiter is None:
            row = " ".join(without_remark(row).split())
        elif '"' not in row:  # here a label may hold a space, as "Room #1" does
            row = re.split(r"\s[#%]\s", row, maxsplit=1)[0]
        try:
            fields = csv.reader(
                [row], delimiter=delimiter or " ", skipinitialspace=True, strict=True
            )
            words = [word.strip() for word in next(fields, [])]
        except csv.Error as error:
            raise BadInput(f"the row cannot be split into labels: {error}", line=line) from None
        while words and not words[-1]:
            words.pop()
        for word in words[:2]:
            if sum(map(word.count, "([{")) != sum(map(word.count, ")]}")):
                cause = f"the label {word!r:.40} has half a bracket; write two bare labels"
                raise BadInput(cause, line=line)
        if words:
            yield Row(line, words)


def _has_headings(rows: list[Row], delimiter: str | None) -> bool:
    """Headings are words that occur nowhere else, and that are usual ones or stand over numbers."""
    first, later = rows[0], {word for row in rows[1:] for word in row.words[:2]}
    words = list(filter(None, first.words))
    if len(words) < 2 or not later.isdisjoint(words) or any(map(_is_number, words[:2])):
        return False
    if later and all(map(_is_number, later)):
        return True
    one, other = (re.sub(r"[\W_]", "", word).lower() for word in words[:2])
    are_usual = _FIRST_HEADING.fullmatch(one) and _SECOND_HEADING.fullmatch(other)
    if are_usual and any(len(word) > 1 for word in [*words, *later]):
        return True
    if later and delimiter in (",", ";"):
        raise first.fail(
            "this row may be headings or an edge, as its labels occur nowhere else. If it is an "
            f"edge, put the row source{delimiter}target above it; if not, start it with #"
        )
    return False


def _is_number(word: str) -> bool:
    return _INTEGER.fullmatch(word) is not None


def _edge(row: Row) -> list[Hashable]:
    if len(row.words) < 2 or not all(row.words[:2]):
        raise row.fail("expected an edge, which is two labels")
    if not _NO_WEIGHT.fullmatch(data := " ".join(row.words[2:])):
        raise row.fail(
            f"{data!r:.40} follows the edge's two labels, and weights and other data are not "
            "supported; keep two columns (networkx: data=False)"
        )
    numbers = map(_INTEGER.fullmatch, row.words)
    return [int(n[1]) if n else word for word, n in zip(row.words[:2], numbers, strict=False)]
