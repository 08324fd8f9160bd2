"""Cells by their names, for the formats in which any text is one.

A slip of the hand, a stray number or a comment would make or lose a cell in silence. So where a
field may be something other than a name, the file is refused.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ..columns import how_to_name
from ..numerals import is_numeral
from ..rows import SPREADSHEET_ERROR, Row

AS_WRITTEN = "give FILE,verbatim"

_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{0,30})?([eE]\+[0-9]{1,2})?")
_MISSING = re.compile(rf"NaN|nan|NA|(?i:n/a|null|none|and|or)|\W+|{SPREADSHEET_ERROR}")
_NEGATED = re.compile(r"(?i)(?:[-−/\\!~¬^]\s*|not\s+)(.+)|not\s*\((.+)\)")

FirstLines = Mapping[str, int]
"""Each name, with the line on which it first stands."""


def plain(name: str) -> str:
    """One spelling for what looks the same."""
    return name if name.isalnum() and name.isascii() else _normalised(name)


def _normalised(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\u200b", "").split())


def first_lines(rows: Sequence[Row]) -> FirstLines:
    """It refuses rows that are past a board's limits, before any slow test of them."""
    found: dict[str, int] = {}
    for row in rows:
        for name in row.words:
            found.setdefault(name, row.line)
    limits.require_size(len(found), len(rows), sum(len(row.words) for row in rows))
    return found


def board_of(rows: Sequence[Row], name: str, reading: str) -> Board:
    """Each row is a line."""
    label_of = labels_of(first_lines(rows))
    labels = labelled.in_order(label_of.values())
    lines = labelled.numbered(labels, (map(label_of.__getitem__, row.words) for row in rows)).lines
    return Board(len(labels), lines, name, labels=labels, reading=reading)


def labels_of(names: Iterable[str]) -> dict[str, int | str]:
    """8 and 8.0 are one label, as pandas writes both. Where 0 and 00 occur, all stay as text."""
    labels: dict[str, int | str] = {name: name for name in names}
    numbers = {name: Decimal(name) for name in labels if _NUMBER.fullmatch(name)}
    wholes = {name: int(number) for name, number in numbers.items() if number == int(number)}
    spellings = [number for name, number in wholes.items() if name.isdecimal()]
    return labels | wholes if len(set(spellings)) == len(spellings) else labels


def is_on_its_own(row: Row, rows: Sequence[Row]) -> bool:
    """Whether no other row has any of its fields, as is so for headings and titles."""
    own = set(filter(None, row.words))
    return all(own.isdisjoint(other.words) for other in rows if other.words != row.words)


def refuse_hidden_rows(
    comments: Sequence[Row], headings: Row | None, rows: Sequence[Row], split: str = ""
) -> None:
    """A row that starts with a name such as #tea must not be lost as a comment."""
    names = first_lines(rows)
    shortest = min(len(row.words) for row in rows)
    for comment in (row for row in comments if row != headings):
        others = comment.words[1:]
        if split:
            others += [plain(part) for word in others for part in word.split(split)]
        has_names = any(word in names or word.startswith("#") for word in others)
        is_among_rows = comment.line > (headings or rows[0]).line and len(comment.words) >= shortest
        if re.match(r"[#%](?:[^\s#%]| \d+$)", comment.words[0]) and (has_names or is_among_rows):
            raise comment.fail(
                "this may be a comment or a row of names. Start a comment with ## and a space; or "
                "rename the row's first field"
            )


def refuse_negations(names: FirstLines) -> None:
    """Where most names start with a sign, as paths do, it negates only a name that occurs too."""
    signed = {name: _NEGATED.fullmatch(name) for name in names if not is_numeral(name)}
    are_few = 2 * sum(map(bool, signed.values())) <= len(names)
    for name, line in names.items():
        match = _NEGATED.fullmatch(name)
        other = match and next(filter(None, match.groups()))
        if other and (other in names or (are_few and name in signed and other[0].isalpha())):
            raise BadInput(
                f"{name!r:.40} seems to mean 'not {other:.40}', but a line can hold only marked "
                "cells. If it is a cell of its own, give it another name",
                line=line,
            )


def column_of_numbers(rows: Sequence[Row]) -> int | None:
    """The place of a column that has only numbers, if another column has none."""
    distinct = {word for row in rows for word in row.words if word}
    numbers = set(filter(is_numeral, distinct))
    if len(numbers) in (0, len(distinct)):
        return None
    filled = Counter(c for row in rows for c, word in enumerate(row.words) if word)
    numeric = Counter(c for row in rows for c, word in enumerate(row.words) if word in numbers)
    if all(numeric[column] for column in filled):
        return None
    return next((column for column in numeric if numeric[column] == filled[column]), None)


def refuse_columns_of_numbers(rows: Sequence[Row], headings: Row | None) -> None:
    """Beside names, a column of numbers may be an index, an order or a chance."""
    if (column := column_of_numbers(rows)) is not None:
        row = next(row for row in rows if row.field(column))
        raise row.fail(
            f"column {column + 1} holds numbers beside names, so it may be data and not "
            f"cells. {how_to_name(headings)}"
        )


def refuse_slips(names: FirstLines) -> None:
    labels = labels_of(names)
    wholes = sum(isinstance(label, int) for label in labels.values())
    are_mostly_whole = 2 * wholes > len(names)
    spelling: dict[str, str] = {}
    for name, line in names.items():
        if isinstance(labels[name], int):
            continue
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        cause = None
        if "\x1b" in name:
            cause = "holds a terminal's colour code"
        elif sum(map(name.count, "([{")) != sum(map(name.count, ")]}")):
            cause = "has half a bracket"
        elif name.endswith(":") or ": " in name:
            cause = "has a colon, as in an adjacency list or after the name of a set"
        elif " # " in name:
            cause = "seems to end in a remark, which needs a row of its own"
        elif _MISSING.fullmatch(name):
            cause = "looks like a missing value, or a sign between names"
        elif are_mostly_whole:
            cause = "is no whole number, as most names here are"
        elif name.endswith("'") and name[:-1] in names:
            cause = f"may mean 'not {name[:-1]:.40}'"
        elif len(key) > 1 and spelling.setdefault(key, name) != name:
            cause = f"is nearly the name {spelling[key]!r:.40}"
        if cause:
            raise BadInput(
                f"the name {name!r:.40} {cause}. Correct it; or if it is a cell's, {AS_WRITTEN}",
                line=line,
            )
