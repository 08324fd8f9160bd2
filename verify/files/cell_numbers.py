"""A number for each cell, such as its chance: one for all, a list, a mapping, or a file."""

import csv
import json
import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import dropwhile, islice
from numbers import Number
from typing import Any, NamedTuple

from ...solvers.boards.board import Board
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .numerals import SCALE, is_numeral, measures
from .reading import PathLike, decode, parse_json, read_bytes
from .sheets import lines_of

_One = int | float | Fraction | str
CellNumbers = _One | PathLike | Iterable[_One] | Mapping[Hashable, _One]

_DELIMITERS = "\t;,| :="


class _Row(NamedTuple):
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
            values = _values([_Row("", str(given).strip())], noun) * board.cells
        elif isinstance(given, str | os.PathLike):
            name = os.fspath(given)
            values = _by_label(_rows_of_file(name, board), board, noun)
        else:
            values = _by_label(_rows_of_python(given, board), board, noun)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line or None) from None
    bits = sum((one.numerator + one.denominator).bit_length() for one in values)
    if 3 * bits > 10 * limits.FRACTION_DIGITS:
        limit = f"the limit of {limits.FRACTION_DIGITS:,}"
        raise BadInput(f"the numbers of all cells together have more digits than {limit}", name)
    return values


def _values(rows: Sequence[_Row], noun: str) -> tuple[Fraction, ...]:
    values = tuple(one.value for one in measures([(row.number, row.line) for row in rows]))
    for row, value in zip(rows, values, strict=True):
        if value < 0 or (noun == "chance" and value > 1):
            whose = f" of cell {row.label!r:.40}" if row.label else ""
            fault = "below 0" if value < 0 else "above 1"
            raise BadInput(
                f"the {noun}{whose} is {row.number:.40}, which is {fault}", line=row.line
            )
    return values


def _names(board: Board) -> list[str]:
    return [_plain(label) for label in board.labelled(range(board.cells))]


def _plain(label: object) -> str:
    return " ".join(str(label).split())


def _by_label(rows: Sequence[_Row], board: Board, noun: str) -> tuple[Fraction, ...]:
    names = _names(board)
    found: dict[str, _Row | None] = dict.fromkeys(names)
    if len(found) < len(names):
        raise BadInput("two cells of the board have the same label, so it cannot name them")
    for row in rows:
        if row.label not in found:
            known = f"; they are called {names[0]!r:.20} to {names[-1]!r:.20}" if names else ""
            raise BadInput(f"no cell is called {row.label!r:.40}{known}", line=row.line)
        if first := found[row.label]:
            where = f", here and on line {first.line}" if first.line else ""
            raise BadInput(f"cell {row.label!r:.40} is given twice{where}", line=row.line)
        found[row.label] = row
    if missing := [name for name, row in found.items() if row is None]:
        more = f", nor for {len(missing) - 1:,} more" if missing[1:] else ""
        raise BadInput(f"there is no {noun} for cell {missing[0]!r:.40}{more}")
    return _values(list(filter(None, found.values())), noun)


def _rows_of_python(given: Any, board: Board) -> list[_Row]:
    if hasattr(given, "items"):
        return [_Row(_plain(label), str(number).strip()) for label, number in given.items()]
    if not isinstance(given, Iterable) or isinstance(given, Set | bytes | str):
        raise BadInput(f"{given!r:.40} is no number, file, list, or mapping from labels")
    numbers = list(islice(given, limits.CELLS + 1))
    if len(numbers) != board.cells:
        raise BadInput(
            f"the board has {board.cells} cells, but the list has {len(numbers)} numbers"
        )
    return [_Row(name, str(one).strip()) for name, one in zip(_names(board), numbers, strict=True)]


def _rows_of_file(name: str, board: Board) -> list[_Row]:
    if name != "-" and not os.path.exists(name):  # noqa: PTH110 (Path raises on a long name)
        raise BadInput("is no number, and no file")
    data = read_bytes(name)
    if name.lower().endswith(".json"):
        parse_json(text := decode(data, name), name)  # for its messages; its floats are rounded
        return _rows_of_python(json.loads(text, parse_float=str), board)
    names = set(_names(board))
    lines = [line.strip(" \xa0") for line in lines_of(data, name, None)[0]]
    readings = [_split(lines, delimiter, names) for delimiter in _DELIMITERS]
    # The delimiter is the one that leaves the most cells with a number beside them.
    table = max(readings, key=lambda rows: _fit(rows.values(), names))
    body = list(dropwhile(lambda item: _is_heading(item[1], names), table.items()))
    rows = []
    for line, fields in body or list(table.items())[-1:]:
        if len(fields) != 2:
            cause = f"a row needs a cell and a number, but this is {lines[line - 1]!r:.60}"
            if re.search(r",\d+,\d+\s*$", lines[line - 1]):
                cause += "; put a number with a decimal comma in quotes"
            raise BadInput(cause, line=line)
        rows.append(_Row(fields[0], fields[1], line))
    above = " ".join(lines[: rows[0].line - 1]) if rows else ""
    unit = SCALE.search(above)
    for row in rows:
        if unit and not row.number.endswith("%"):
            cause = f"{unit[0]!r} above the table may change what {row.number:.40} is worth"
            advice = "write each number as text with its %, or as a plain one with no such heading"
            raise BadInput(f"{cause}; {advice}", line=row.line)
    return rows


def _is_heading(fields: Sequence[str], names: Set[str]) -> bool:
    """No cell's row is lost this way, since every cell must have one."""
    return fields[0] not in names and not (fields[0] and is_numeral(fields[-1]))


def _fit(rows: Iterable[list[str]], names: Set[str]) -> list[int]:
    tests = [(row[0] in names, len(row) == 2 and is_numeral(row[1])) for row in rows]
    return [tests.count(wanted) for wanted in ((True, True), (True, False), (False, True))]


def _split(lines: Sequence[str], delimiter: str, names: Set[str]) -> dict[int, list[str]]:
    """The fields by line, without comments, empty rows and columns, or a data frame's index."""
    table = {}
    for number, line in enumerate(lines, 1):
        label, _, last = (part.strip() for part in line.rpartition(delimiter))
        if label in names and last:  # it may hold the delimiter, with no quotes
            fields = [label, last]
        else:
            cut = line[: csv.field_size_limit()]
            split = csv.reader([cut], delimiter=delimiter, skipinitialspace=True)
            fields = list(map(_plain, next(split, [])))
        while fields and not fields[-1]:
            fields.pop()
        if fields and (fields[0] in names or not fields[0].startswith("#")):
            table[number] = fields
    while (first := next(iter(table.values()), []))[2:] and not first[0]:
        table = {number: fields[1:] or [""] for number, fields in table.items()}
    return table
