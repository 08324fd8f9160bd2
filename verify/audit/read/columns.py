"""What each slot of a table's rows is: the size, a row number, a parameter or the value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....solvers.runtime.errors import BadInput
from ..claimed import Parameters
from .numbers import Number, whole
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
    """A table for each slot that could hold the values."""
    headings = _headings(stretch, lines)
    columns: list[Table] = []
    for at, slot in enumerate(stretch.slots):
        name, place = headings[at] if headings else (name_before(slot[0]), at + 1)
        columns.append(Table(slot, (), name, place))
    sizes = _size_column(columns, board) if len(columns) > 1 else None
    others = [column for column in columns if column is not sizes]
    readings = []
    for column in others:
        # A slot with no name may be something other than the value only if it precedes it.
        is_early = column is not others[-1]
        numbers = {whole(number) for number in column.values}
        is_constant = len(numbers) == 1 and numbers <= board.numbers
        is_unnamed = (
            is_early and not (headings and column.name) and may_be_parameter(column.values[0])
        )
        is_parameter = is_constant and (names_parameter(column.name) or is_unnamed)
        if not is_parameter and not (is_early and sizes and _numbers_rows(column, sizes)):
            readings.append(column)
    # In `F(3) = 76`, the word before the size names the value.
    spare = sizes.name if sizes and not headings and not is_size_name(sizes.name) else ""
    keys = sizes.values if sizes else ()
    return [one._replace(sizes=keys, name=one.name or spare) for one in readings or others[-1:]]


def _headings(stretch: Stretch, lines: Sequence[str]) -> list[tuple[str, int]]:
    """Each slot's heading and place, if the rows have a line each and the line above fits them."""
    line = stretch.slots[0][0].line
    row = lines[line - 1]
    above = next((lines[at] for at in reversed(range(line - 1)) if re.search(r"\w", lines[at])), "")
    if "".join(stretch.shape).count("\n") != 1 or re.search("[=:]", row + above):
        return []
    if re.search(_FIELD_END, row):
        fields, names = re.split(_FIELD_END, row), re.split(_FIELD_END, above)
    else:
        fields, names = row.split(), re.split(r"\s{2,}", above.strip())
        names = names if len(names) == len(fields) else above.split()
        if len(names) > len(fields) > 1 and is_size_name(names[0]) and not re.search(r"\d", above):
            cause = f"the heading {above.strip()!r:.60} names more columns than there are"
            raise BadInput(
                f"{cause}; if none is empty, give --pattern '{{k}} {{count}}'", line=line
            )
        if len(names) + 1 == len(fields) > 2:
            names.insert(0, "")  # a data frame's index has no heading
    places = [at for at, field in enumerate(fields) if re.fullmatch(r"\W*(?:\d\S*|NA)\W*", field)]
    if len(places) != len(stretch.slots) or len(names) < len(fields):
        return []
    return [(names[at].strip(" \"'\\"), at + 1) for at in places]


def _size_column(columns: Sequence[Table], board: Parameters) -> Table | None:
    """The one that is named for sizes, or else runs through them, or else the first that may."""

    def fitness(column: Table) -> tuple[bool, ...]:
        sizes = {size for size in map(whole, column.values) if size is not None}
        is_varied = len(sizes) >= min(2, len(column.values))
        fits = is_varied and (board.cells is None or max(sizes) <= 2 * board.cells + 1)
        runs = is_varied and max(sizes) - min(sizes) + 1 == len(sizes) == len(column.values)
        is_named = is_varied and is_size_name(column.name)
        return is_named and fits, runs and 0 in sizes, runs and fits, fits, is_named or runs

    best = max(columns, key=fitness)
    return best if any(fitness(best)) else None


def _numbers_rows(column: Table, sizes: Table) -> bool:
    is_counted = counts_up(column.values, 0) or counts_up(column.values, 1)
    is_copy = list(map(whole, column.values)) == list(map(whole, sizes.values))
    return is_copy or (is_counted and column.place < sizes.place)


def may_be_parameter(number: Number) -> bool:
    """As in `got: 4` or a row `got 4`, a number may be given a name. Then the name decides."""
    lead = number.before[-80:]
    is_whole_row = re.search(r"\n\W*\w+[ \t,;]*\Z", lead) and re.match(r"\W*\n", number.after)
    is_named = is_whole_row or re.search(r"[=:>][\s\"'(\[{]*\Z", lead)
    has_unit = number.after.startswith((" cells", " lines"))
    return not is_named or has_unit or names_parameter(name_before(number))


def names_parameter(name: str) -> bool:
    """`rows`, `n_rows` and `numRows` do."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return bool(words and re.fullmatch(_PARAMETER_NAME, words[-1].lower()))
