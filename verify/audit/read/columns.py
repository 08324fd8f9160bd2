"""What each slot of a table's rows is: the size, a row number, a parameter or the value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..claimed import Parameters
from .numbers import PASSED, Number, numbers_of, whole
from .stretches import Stretch, counts_up, is_size_name, name_before

_PARAMETER_NAME = "[nmkrcwh]|rows|cols|columns|width|height|side|size|board|cells|lines|run|length"
_FIELD_END = r"[\t;|,&]"


class Table(NamedTuple):
    values: Sequence[Number]
    sizes: Sequence[Number] = ()
    """Empty for a list."""
    name: str = ""
    place: int = 1
    """The place of the values in their rows, from 1."""


def readings_of(stretch: Stretch, lines: Sequence[str], board: Parameters) -> list[Table]:
    """A table for each slot that could be the value. One with no name must precede it not to be."""
    headings, empty = _headings(stretch, lines)
    named = headings or [(name_before(slot[0]), at) for at, slot in enumerate(stretch.slots, 1)]
    columns = [Table(slot, (), *one) for slot, one in zip(stretch.slots, named, strict=True)]
    sizes = _size_column(columns, board) if len(columns) > 1 else None
    others = [column for column in columns if column is not sizes]
    readings = []
    for column in others:
        is_early = column is not others[-1]
        is_bare = is_early and not (headings and column.name) and may_be_parameter(column.values[0])
        numbers = list(map(whole, column.values))
        is_constant = len(set(numbers)) == 1 and numbers[0] in board.numbers
        is_counted = counts_up(column.values, 0) or counts_up(column.values, 1)
        is_copy = sizes and numbers == list(map(whole, sizes.values))
        is_index = sizes and is_early and column.place < sizes.place and (is_counted or is_copy)
        is_parameter = is_constant and (is_bare or names_parameter(column.name))
        if not (is_parameter or is_index or (is_copy and is_bare)):
            readings.append(column)
    # In `F(3) = 76`, the word before the size names the value.
    spare = sizes.name if sizes and not headings and not is_size_name(sizes.name) else ""
    keys = sizes.values if sizes else ()
    found = [one._replace(sizes=keys, name=one.name or spare) for one in readings or others[-1:]]
    return found + empty


def _headings(stretch: Stretch, lines: Sequence[str]) -> tuple[list[tuple[str, int]], list[Table]]:
    """Each slot's heading and place, if the line above fits the rows; and the empty columns."""
    line = stretch.slots[0][0].line
    row = lines[line - 1]
    above = next((lines[at] for at in reversed(range(line - 1)) if re.search(r"\w", lines[at])), "")
    is_one_row = {slot[0].line for slot in stretch.slots} == {line} != {stretch.slots[0][-1].line}
    if not is_one_row or re.search(r"[=:]", row + above) or not re.search(r"[^\W\d]", above):
        return [], []
    fields, names = re.split(_FIELD_END, row), re.split(_FIELD_END, above)
    if len(fields) == 1:
        fields, names = row.split(), re.split(r"\s{2,}", above.strip())
        words = [] if re.search(r"\b\d", above) else above.split()
        if len(names) < len(fields) or len(names) == 1:
            is_heading = words and (len(words) <= len(fields) or is_size_name(words[0]))
            names = words if is_heading else []
        if len(names) + 1 == len(fields) > 2:
            names.insert(0, "")  # a data frame's index has no heading
    places = [at for at, field in enumerate(fields) if numbers_of(field)]
    if len(places) != len(stretch.slots) or len(names) < len(fields):
        return [], []
    names = [name.strip(" \"'\\") for name in names]
    filled = {at for at, field in enumerate(fields) if re.search(rf"[\w{PASSED}]", field)}
    empty = [(name, at + 1) for at, name in enumerate(names) if name and at not in filled]
    empty_columns = [Table([Number("", line)], (), *heading) for heading in empty]
    return [(names[at], at + 1) for at in places], empty_columns


def _size_column(columns: Sequence[Table], board: Parameters) -> Table | None:
    """The one that is named for sizes, or else runs through them, or else the first that may."""

    def fitness(column: Table) -> tuple[bool, ...]:
        sizes = {size for size in map(whole, column.values) if size is not None}
        is_varied = len(sizes) >= min(2, len(column.values))
        fits = is_varied and (board.full_size is None or max(sizes) <= 2 * board.full_size + 1)
        runs = is_varied and max(sizes) - min(sizes) + 1 == len(sizes) == len(column.values)
        is_named = is_varied and is_size_name(column.name)
        if len(column.values) == 1:  # in a lone row, a 0 is as likely to be the value
            return is_named, is_varied
        return is_named and fits, runs and 0 in sizes, runs and fits, fits, is_named or runs

    best = max(columns, key=fitness)
    return best if any(fitness(best)) else None


def may_be_parameter(number: Number) -> bool:
    """As in `got: 4` or a row `got 4`, a number may be given a name. Then the name decides."""
    lead = number.before[-80:]
    is_whole_row = re.search(r"\n\W*\w+[ \t,;]*\Z", lead) and re.match(r"\W*\n", number.after)
    is_named = is_whole_row or re.search(r"[=:>][\s\"'(\[{]*\Z|(?i:total|sum\b).*\Z", lead)
    has_unit = number.after.startswith((" cells", " lines"))
    return not is_named or has_unit or names_parameter(name_before(number))


def names_parameter(name: str) -> bool:
    """`rows`, `n_rows` and `numRows` do."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return bool(words and re.fullmatch(_PARAMETER_NAME, words[-1].lower()))
