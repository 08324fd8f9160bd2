"""Headings, and the columns that `columns=` names. No field is dropped that nobody left out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...solvers.runtime.errors import BadInput
from .file_options import FileOptions
from .numerals import is_numeral
from .rows import DELIMITERS, NO_DELIMITER, SPACES, Row, Sheet, delimiter_of

AS_COVERS = (
    "If each row is one cell and what it covers, such as a depot and its towns, give "
    "FILE,cell=NAME,covers=NAME+NAME, and add ,cost=NAME if it has a cost"
)

_HEADINGS_SHOWN = 12
_ROWS_ABOVE_HEADINGS = 50


class Chosen(NamedTuple):
    headings: Row | None
    rows: list[Row]
    """Each has one field for each chosen column, in the order in which they were named."""


def delimiter_of_headings(lines: Sequence[str], options: FileOptions) -> str | None:
    """The delimiter of the row that has the named headings. None if they are named by number."""
    if options.headings is False or all(map(str.isdecimal, options.columns)):
        return None

    def has_the_headings(fields: list[str]) -> bool:
        return len(fields) > 1 and _has_all(fields, options.columns)

    top = lines[:_ROWS_ABOVE_HEADINGS]
    if delimiter := delimiter_of(top, DELIMITERS + SPACES, has_the_headings):
        return delimiter
    is_one_column = any(_has_all([line.strip('" ')], options.columns) for line in top)
    return NO_DELIMITER if is_one_column else None


def chosen(sheet: Sheet, options: FileOptions) -> Chosen:
    headings = _headings(sheet, options)
    rows = sheet.rows if headings is None else below(headings, sheet.rows)
    places = [place for name in options.columns for place in _places(name, headings, rows)]
    if len(set(places)) < len(places):
        raise BadInput("one column is named twice")
    if headings and _has_all(headings.words, options.columns):
        require_headed(headings, rows)
    if sheet.spaced and headings in sheet.rows:
        _require_aligned(headings, rows, sheet.spaced)
    picked = [Row(row.line, [row.field(place) for place in places]) for row in rows]
    for row in picked:
        if not any(row.words):
            raise row.fail("this row has nothing in the named columns; fill it in, or delete it")
    return Chosen(headings, picked)


def below(headings: Row, rows: Sequence[Row]) -> list[Row]:
    """The rows under the headings. Files that were joined may repeat them.

    A row like the headings is passed over only if they cannot be the names of cells.
    """
    later = [row for row in rows if row.line > headings.line]
    data = [row for row in later if row.words != headings.words]
    repeat = next((row for row in later if row.words == headings.words), None)
    if repeat and _may_be_names(headings, data):
        raise repeat.fail(
            f"this row equals the headings on line {headings.line}, so it may be data or a repeat "
            "of them. If it is data, change the headings to other words; if not, delete it"
        )
    return data


def _may_be_names(headings: Row, data: Sequence[Row]) -> bool:
    words = set(filter(None, headings.words))
    are_numbers_or_letters = all(len(word) == 1 or is_numeral(word) for word in words)
    return are_numbers_or_letters or any(words.intersection(row.words) for row in data)


def require_headed(headings: Row, rows: Sequence[Row]) -> None:
    """A field with no heading may belong to the column before it. An index stands before all."""
    first = next(place for place, word in enumerate(headings.words) if word)
    for row in rows:
        for place in range(first, len(row.words)):
            if row.words[place] and not headings.field(place):
                raise row.fail(
                    f"{row.words[place]!r:.40}, in column {place + 1}, has no heading above it. "
                    "Give each column a heading, or leave out the row names (R: row.names=FALSE)"
                )


def _require_aligned(headings: Row, rows: Sequence[Row], lines: Sequence[str]) -> None:
    """Among spaces, an empty field or one of two words moves the later ones to other columns."""

    def is_padded(row: Row) -> bool:
        return len(re.split(r"\s{2,}", lines[row.line - 1].strip())) == len(row.words)

    for row in rows:
        is_of_words = is_padded(headings) and re.search(r"[^\W\d] [^\W\d]", lines[row.line - 1])
        if len(row.words) < len(headings.words) or (is_of_words and not is_padded(row)):
            raise row.fail(
                "only spaces part the fields, and it is unclear under which headings those of "
                "this row stand. Save the table with commas or tabs between its columns"
            )


def listed(headings: Row) -> str:
    words = [f"{word!r:.40}" for word in headings.words if word]
    return ", ".join(words[:_HEADINGS_SHOWN]) + (", ..." if words[_HEADINGS_SHOWN:] else "")


def commented_headings(sheet: Sheet) -> Row | None:
    """The comment just above the rows, if it has a field for each column."""
    first = sheet.rows[0]
    above = (row for row in sheet.comments if row.line == first.line - 1)
    return next((row for row in above if len(row.words) == len(first.words)), None)


def require_no_commented_headings(sheet: Sheet) -> None:
    """Or else `headings` would take the first row of data for them."""
    if (comment := commented_headings(sheet)) and comment.words[1:]:
        raise comment.fail(
            "this comment may be the headings. If it is, give FILE,headings=no; "
            "if the next row is, put an empty row between the two"
        )


def how_to_name(headings: Row | None) -> str:
    advice = "Name the columns that hold cells, as in FILE,columns=NAME+NAME"
    if headings:
        return f"{advice}; the headings are {listed(headings)}. {AS_COVERS}"
    return f"{advice}, or by their numbers from 1, as in FILE,headings=no,columns=N+N"


def _key(heading: str) -> str:
    """A heading is known however it is capitalised, and with or without a comment's mark."""
    return " ".join(heading.lstrip("#%").split()).casefold() or heading


def _has_all(fields: Sequence[str], names: Sequence[str]) -> bool:
    return set(map(_key, fields)).issuperset(map(_key, names))


def _headings(sheet: Sheet, options: FileOptions) -> Row | None:
    """They may stand in a comment, or below titles, which are rows of a single field."""
    if options.headings is False:
        return None
    if not sheet.rows:
        raise BadInput("holds no rows")
    titles = 0
    while titles < len(sheet.rows) - 1 and sum(map(bool, sheet.rows[titles].words)) == 1:
        titles += 1
    top = sheet.rows[: titles + 1]
    comments = [row for row in sheet.comments if row.line < top[-1].line]
    words = [name for name in options.columns if not name.isdecimal()]
    if not words:
        if options.headings:
            require_no_commented_headings(sheet)
        if options.headings or _numbers_its_columns(top[-1]):
            return top[-1]
        raise top[-1].fail(
            "columns= gives numbers, so say whether this row is headings: "
            "give FILE,headings or FILE,headings=no"
        )
    for row in (*top, *comments):
        if _has_all(row.words, words):
            return row
    missing = next(name for name in words if not _has_all(top[-1].words, [name]))
    raise top[-1].fail(f"no column is called {missing!r:.40}; this row has {listed(top[-1])}")


def _numbers_its_columns(row: Row) -> bool:
    """As pandas does, after an index with no heading."""
    return row.words == ["", *map(str, range(len(row.words) - 1))]


def _places(name: str, headings: Row | None, rows: Sequence[Row]) -> list[int]:
    """Every column that has this heading, or else the one that has this number."""
    words = headings.words if headings else []
    if places := [place for place, word in enumerate(words) if _key(word) == _key(name)]:
        if places[-1] - places[0] >= len(places):
            raise BadInput(
                f"columns that stand apart are both called {name!r:.40}, as in two tables side by "
                "side. Put the rows under each other, or name the columns by their numbers"
            )
        return places
    width = max([len(words), *(len(row.words) for row in rows)])
    if name not in map(str, range(1, width + 1)):
        raise BadInput(f"there is no column {name!r:.40}; by number, they are 1 to {width}")
    return [int(name) - 1]
