"""A number for each cell, such as its chance: one for all, a list, a mapping, or a file."""

import json
import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice, takewhile
from numbers import Number
from typing import Any, NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from . import columns, rows, workbooks
from .file_options import FileOptions, file_in, options_in, with_name
from .formats import names
from .numerals import is_numeral, measures
from .printouts import lines_of
from .reading import PathLike, decode, parse_json, read_bytes
from .rows import Row, Sheet

_One = int | float | Fraction | str
CellNumbers = _One | PathLike | Iterable[_One] | Mapping[Hashable, _One]

_OPTIONS = ("columns", "headings", "sheet")
_DELIMITERS = rows.DELIMITERS + "|" + rows.SPACES + ":="
_PLAIN_NAME = re.compile(r"[^\W\d]+|\d")  # pandas calls a lone column 0
# These are plain names by their syntax, but each changes what the numbers are worth.
_UNIT = re.compile(r"(?i)[%‰‱]|percent|permil|pct|pp[mb](?![a-z])|(?<![a-z])(?:per|fits?)(?![a-z])")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # between the words of a name such as RateFIT
_BY_COLUMNS = "FILE,columns=NAME+NUMBER"


class _Entry(NamedTuple):
    label: str
    number: str
    line: int = 0


def is_one_number(given: object) -> bool:
    """A file that is named like a number needs a path: `./0.5`."""
    return is_numeral(given) if isinstance(given, str) else isinstance(given, Number)


def load_numbers(given: CellNumbers, board: Board, noun: str) -> tuple[Fraction, ...]:
    """Each cell's number, exactly. None is below 0, and no `chance` is above 1."""
    name = None
    try:
        if is_one_number(given):
            values = _values([_Entry("", str(given).strip())], noun) * board.cells
        elif isinstance(given, str | os.PathLike):
            whole = os.fspath(given)
            name = file_in(whole) or whole
            entries = _entries_of_file(name, whole.removeprefix(name), board)
            values = _by_label(entries, board, noun)
        else:
            values = _by_label(_entries_of_python(given, board), board, noun)
    except BadInput as error:
        cause = with_name(error, name, str(given).removeprefix(name)) if name else error.cause
        raise BadInput(cause, name, error.line or None) from None
    bits = sum((one.numerator + one.denominator).bit_length() for one in values)
    if 3 * bits > 10 * limits.FRACTION_DIGITS:
        limit = f"the limit of {limits.FRACTION_DIGITS:,}"
        raise BadInput(f"the numbers of all cells together have more digits than {limit}", name)
    return values


def _values(entries: Sequence[_Entry], noun: str) -> tuple[Fraction, ...]:
    values = tuple(one.value for one in measures([(one.number, one.line) for one in entries]))
    for entry, value in zip(entries, values, strict=True):
        if value < 0 or (noun == "chance" and value > 1):
            whose = f" of cell {entry.label!r:.40}" if entry.label else ""
            fault = "below 0" if value < 0 else "above 1"
            raise BadInput(
                f"the {noun}{whose} is {entry.number:.40}, which is {fault}", line=entry.line
            )
    return values


def _labels(board: Board) -> list[str]:
    return [names.plain(str(label)) for label in board.labelled(range(board.cells))]


def _label_in(field: str, labels: Set[str]) -> str:
    """A spreadsheet may write the label 7 as 7.0."""
    label = names.plain(field)
    return label if label in labels else str(names.labels_of([label])[label])


def _by_label(entries: Sequence[_Entry], board: Board, noun: str) -> tuple[Fraction, ...]:
    labels = _labels(board)
    found: dict[str, _Entry | None] = dict.fromkeys(labels)
    if len(found) < len(labels):
        raise BadInput("two cells of the board have the same label, so it cannot name them")
    for entry in entries:
        label = _label_in(entry.label, found.keys())
        if label not in found:
            known = f"; they are called {labels[0]!r:.20} to {labels[-1]!r:.20}" if labels else ""
            advice = "Mend the name, or leave this entry out if the board does not use it"
            raise BadInput(
                f"no cell is called {entry.label!r:.40}{known}. {advice}", line=entry.line
            )
        if first := found[label]:
            where = f", here and on line {first.line}" if first.line else ""
            raise BadInput(f"cell {label!r:.40} is given twice{where}", line=entry.line)
        found[label] = entry
    if missing := [label for label, entry in found.items() if entry is None]:
        more = f", nor for {len(missing) - 1:,} more" if missing[1:] else ""
        raise BadInput(f"there is no {noun} for cell {missing[0]!r:.40}{more}")
    return _values(list(filter(None, found.values())), noun)


def _entries_of_python(given: Any, board: Board) -> list[_Entry]:
    if hasattr(given, "items"):
        return [_Entry(str(label), str(number).strip()) for label, number in given.items()]
    if not isinstance(given, Iterable) or isinstance(given, Set | bytes | str):
        raise BadInput(f"{given!r:.40} is no number, file, list, or mapping from labels")
    numbers = list(islice(given, limits.CELLS + 1))
    if len(numbers) != board.cells:
        raise BadInput(
            f"the board has {board.cells} cells, but the list has {len(numbers)} numbers"
        )
    pairs = zip(_labels(board), numbers, strict=True)
    return [_Entry(label, str(number).strip()) for label, number in pairs]


def _entries_of_file(path: str, suffix: str, board: Board) -> list[_Entry]:
    """`suffix` holds the options that follow the path."""
    if file_in(path) is None:
        raise BadInput("is no number, and no file")
    options, data = FileOptions.of(options_in(suffix, _OPTIONS)), read_bytes(path)
    if path.lower().endswith(".json"):
        options.require_only((), "a JSON file")
        parse_json(text := decode(data, path), path)  # for its messages; its floats are rounded
        return _entries_of_python(json.loads(text, parse_float=str), board)
    labels = set(_labels(board))
    sheet = _sheet(data, path, options, labels)
    if not options.columns:
        return _two_columns(sheet, options.headings, labels)
    picked = columns.chosen(sheet, options).rows
    if picked and len(picked[0].words) != 2:
        raise BadInput("columns= must name the cells' column, and then that of the numbers")
    return [_Entry(row.words[0], row.words[1], row.line) for row in picked]


def _sheet(data: bytes, path: str, options: FileOptions, labels: Set[str]) -> Sheet:
    if workbooks.is_workbook(data):
        return rows.sheet_of_cells(workbooks.read(data, options.sheet, holding=r"\d").cells)
    options.require_only(("columns", "headings"), "a file that is no workbook")

    def names_a_cell(fields: list[str]) -> bool:
        return any(_label_in(field, labels) in labels for field in fields if fields[1:])

    def is_an_entry(fields: list[str]) -> bool:
        return len(fields) > 1 and is_numeral(fields[-1]) and bool(_joined(fields[:-1], labels))

    def delimiter(lines: list[str]) -> str:
        named = options.columns and columns.delimiter_of_headings(lines, options)
        found = named or rows.delimiter_of(lines, _DELIMITERS, is_an_entry)
        return found or rows.delimiter_of(lines, _DELIMITERS, names_a_cell) or ","

    sheet = rows.sheet_of_text("\n".join(lines_of(data, path, None)[0]), delimiter)
    hidden = [row for row in sheet.comments if row.words[0] in labels]  # such as the cell #tea
    return Sheet(sorted(sheet.rows + hidden), [row for row in sheet.comments if row not in hidden])


def _joined(fields: Sequence[str], labels: Set[str]) -> str | None:
    """The label that these fields make. A label may hold the delimiter, with no quotes."""
    joined = (mark.join(fields) for mark in (*_DELIMITERS, ", "))
    return next((one for one in joined if _label_in(one, labels) in labels), None)


def _two_columns(sheet: Sheet, has_headings: bool | None, labels: Set[str]) -> list[_Entry]:
    """No cell's row can be lost as a heading, since every cell must have one."""
    table = rows.without_empty_columns(sheet.rows)
    if table and len(table[0].words) == 3 and not table[0].words[0]:  # a data frame's index
        table = [Row(row.line, row.words[1:] or [""]) for row in table]

    def is_heading(row: Row) -> bool:
        first, last = row.words[0], row.words[-1]
        is_swapped = is_numeral(first) and _label_in(last, labels) in labels
        is_entry = _label_in(first, labels) in labels or (first and is_numeral(last))
        return not is_entry and not is_swapped

    above = [] if has_headings is False else list(takewhile(is_heading, table[:-1]))
    if has_headings and not above:
        above = table[:1]
    entries = [_entry(row, labels) for row in table[len(above) :]]
    if entries and not all(entry.number.endswith("%") for entry in entries):
        _require_no_scale(above, [row for row in sheet.comments if row.line < entries[0].line])
    return entries


def _entry(row: Row, labels: Set[str]) -> _Entry:
    if label := _joined(row.words[:-1], labels) if row.words[1:] else None:
        return _Entry(label, row.words[-1], row.line)
    is_swapped = _label_in(row.words[-1], labels) in labels and is_numeral(row.words[0])
    if len(row.words) == 2 and not is_swapped:
        return _Entry(row.words[0], row.words[1], row.line)
    cause = f"a row needs a cell and then a number, but this has {columns.listed(row)}"
    if len(row.words) == 3 and re.fullmatch(r"0,\d+", ",".join(row.words[1:])):
        raise row.fail(f"{cause}; put a number with a decimal comma in quotes")
    raise row.fail(
        f"{cause}. Name those two columns, as in {_BY_COLUMNS}, or by their numbers from 1, as "
        "in FILE,headings=no,columns=N+N"
    )


def _require_no_scale(above: Sequence[Row], comments: Sequence[Row]) -> None:
    """A heading or a title that is more than a plain name may give the numbers a scale."""
    for row in (*above, *comments):
        heading = row.words[-1]
        has_more = row in above and not _PLAIN_NAME.fullmatch(heading)
        text = " ".join(row.words).lstrip("%")
        if has_more or _UNIT.search(text) or _UNIT.search(_HUMP.sub(" ", text)):
            raise row.fail(
                f"{heading!r:.60} may give the numbers a scale or a unit, which linefree would not "
                "apply. If it does, write each number in full, under a plain name such as p. Only "
                f"if it does not, name the columns, as in {_BY_COLUMNS}"
            )
