"""A covering problem, as a spreadsheet keeps it: each row names a cell, and what that cell covers.

Each thing that must be covered becomes a line, which holds the cells that cover it.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.boards.rules import SCALING
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .. import columns
from ..numerals import is_numeral, numeral
from ..rows import Row
from . import names, sets
from .source import Source

OPTIONS = ("cell", "cost", "covers")


def read(source: Source) -> Board:
    given = source.options
    given.require_only((*OPTIONS, "headings", "split", "sheet", "verbatim"), "a sheet of covers")
    if not given.cell or not given.covers:
        raise BadInput("a sheet of covers needs both cell=NAME and covers=NAME+NAME")
    own = (given.cell, given.cost) if given.cost else (given.cell,)
    options = replace(given, columns=(*own, *given.covers))
    sheet = replace(source, options=options).sheet()
    headings, rows = columns.chosen(sheet, options)
    if not rows:
        raise BadInput("holds no cells")
    if len(columns.chosen(sheet, replace(given, columns=own)).rows[0].words) > len(own):
        raise BadInput("cell= and cost= must each name one column, but a heading stands twice")
    cells = [_cell(row) for row in rows]
    covered = sets.as_names([_covered(row, len(own)) for row in rows], given.split)
    names.refuse_hidden_rows(sheet.comments, headings, [*cells, *covered], given.split)
    if not given.verbatim:
        names.refuse_slips(names.first_lines(cells))
        _refuse_doubts(covered, len(rows[0].words) - len(own), given.split)

    label_of = names.labels_of(names.first_lines(cells))
    cell_of_row = [label_of[row.words[0]] for row in cells]
    labels = labelled.in_order(cell_of_row)
    lines = labelled.numbered(labels, _lines(cell_of_row, covered)).lines
    costs = _costs(cell_of_row, rows) if given.cost else dict.fromkeys(labels, 1)
    weights = [costs[label] for label in labels]
    reading = f"read as each {given.cell:.40} and what it covers"
    return Board(len(labels), lines, source.name, labels=labels, weights=weights, reading=reading)


def _cell(row: Row) -> Row:
    if "\n" in row.words[0]:
        raise row.fail("this cell's name runs over several lines; is a quote missing?")
    if not (name := names.plain(row.words[0])):
        raise row.fail("this row names no cell; repeat the name in each row that is about it")
    return Row(row.line, [name])


def _covered(row: Row, first: int) -> Row:
    if not any(map(names.plain, row.words[first:])):
        raise row.fail(f"{row.words[0]!r:.40} covers nothing here; fill this row in, or delete it")
    return Row(row.line, row.words[first:])


def _refuse_doubts(covered: Sequence[Row], width: int, split: str) -> None:
    found = names.first_lines(covered)
    if width > 1 and (len(found) <= 2 or all(map(is_numeral, found))):
        raise covered[0].fail(
            f"{covered[0].words[0]!r:.40} and the like may be ticks or distances, in a column for "
            "each thing to cover. If so, write the names of what each row covers; if they are "
            f"names, {names.AS_WRITTEN}"
        )
    sets.refuse_repeats(covered)
    sets.refuse_joined_names(covered, found, split)
    sets.refuse_numbers_among_names(found)
    names.refuse_slips(found)


def _lines(cell_of_row: Sequence[int | str], covered: Sequence[Row]) -> list[list[int | str]]:
    label_of = names.labels_of(names.first_lines(covered))
    covering: dict[int | str, list[int | str]] = defaultdict(list)
    for cell, row in zip(cell_of_row, covered, strict=True):
        for name in row.words:
            covering[label_of[name]].append(cell)
    return list(covering.values())


def _costs(cell_of_row: Sequence[Hashable], rows: Sequence[Row]) -> dict[Hashable, int]:
    """A cell that has several rows must have the same cost in each."""
    costs: dict[Hashable, int] = {}
    for cell, row in zip(cell_of_row, rows, strict=True):
        cost = _cost(row)
        if costs.setdefault(cell, cost) != cost:
            raise row.fail(f"{cell!r:.40} costs {cost} here, but {costs[cell]} in an earlier row")
    return costs


def _cost(row: Row) -> int:
    written = names.plain(row.words[1])
    marks = "." if re.search(r"\.\d*[eE]", written) else ".,"  # 4.000E+03 has no digit group
    values = {one.value for mark in marks if (one := numeral(written, mark))}
    if len(values) != 1:
        fault = "may hold a decimal mark or a digit group" if values else "is no number"
        raise row.fail(f"the cost {written!r:.40} {fault}; write it in digits alone")
    (value,) = values
    if value < 0 or value > limits.WEIGHT or value.denominator > 1:
        hint = f". {SCALING}" if 0 < value < limits.WEIGHT else ""
        raise row.fail(
            f"the cost {written:.40} is no whole number from 0 to {limits.WEIGHT:,}{hint}"
        )
    return int(value)
