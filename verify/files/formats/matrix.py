"""An exact cover as a 0/1 matrix: a row for each option, and a column for each item."""

import re
from collections.abc import Sequence

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .. import columns
from ..numerals import is_numeral
from ..rows import Row
from .source import Source

_BIT = re.compile(r"([01])(?:[.,]0*)?(?:[eE]\+0+)?")


def read(source: Source) -> Board:
    sheet, options = source.sheet(may_be_spaced=True), source.options
    if options.columns:
        headings, rows = columns.chosen(sheet, options)
    else:
        headings, rows = _without_headings(_without_margin(sheet.rows), options.headings)
    if not rows:
        raise BadInput("holds no matrix")
    limits.require_size(len(rows))
    _require_full_rows(rows, None if options.columns else headings)
    labels = None
    if len(rows[0].words) > 1 and not any(is_numeral(row.words[0]) for row in rows):
        labels = [row.words[0] for row in rows]
        rows = [Row(row.line, row.words[1:]) for row in rows]
    entries = list(map(_bits, rows))
    quotas = (
        ([cell for cell, bit in enumerate(column) if bit], 1, 1)
        for column in zip(*entries, strict=True)
    )
    reading = "read as the matrix of an exact cover, with an option to a row"
    return Board(len(rows), name=source.name, labels=labels, quotas=quotas, reading=reading)


def _without_margin(rows: list[Row]) -> list[Row]:
    """Only at the left, since an empty column elsewhere may be an item that nothing covers."""
    while rows and not any(row.words[0] for row in rows):
        rows = [Row(row.line, row.words[1:]) for row in rows]
    return rows


def _without_headings(rows: list[Row], has_headings: bool | None) -> tuple[Row | None, list[Row]]:
    """A first row that holds no number can only be headings."""
    if all(len(row.words) == 1 and re.fullmatch("[01]+", row.words[0]) for row in rows):
        rows = [Row(row.line, list(row.words[0])) for row in rows]  # digits with no delimiter
    if rows and has_headings is None:
        has_headings = not any(map(is_numeral, rows[0].words))
    return (rows[0], columns.below(rows[0], rows)) if rows and has_headings else (None, rows)


def _require_full_rows(rows: Sequence[Row], headings: Row | None) -> None:
    first = headings or rows[0]
    for row in rows:
        if len(row.words) != len(first.words):
            raise row.fail(
                f"this row ends after {len(row.words)} fields, and that on line {first.line} after "
                f"{len(first.words)}; write each 0 and each 1"
            )


def _bits(row: Row) -> list[int]:
    bits = []
    for word in row.words:
        match = _BIT.fullmatch(word)
        if not match:
            raise row.fail(
                f"{word!r:.40} is neither 0 nor 1. If some columns are no items, name the others, "
                "as in FILE,columns=NAME+NAME; if this row is headings, give FILE,headings"
            )
        bits.append(int(match[1]))
    return bits
