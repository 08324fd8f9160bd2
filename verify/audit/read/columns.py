"""What each slot of a table's rows is: the size, a row number, a parameter or the value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....solvers.runtime.errors import BadInput
from ...wording import COST_COLUMN, DOMINATING_COLUMN
from ..claimed import Parameters
from .naming import is_parameter_name, is_size_name, may_be_parameter, name_before
from .numbers import PASSED, Number, counts_up, numbers_of, whole
from .stretches import Stretch

_FIELD_END = r"[\t;|,&]"
_LEADS_TO = re.compile(r"\W*[=>]\W*")  # from a size to its value, as in `F(4) = 1` or `4 -> 1`


class Column(NamedTuple):
    """Values, with the sizes that they are for."""

    values: Sequence[Number]
    sizes: Sequence[Number] = ()
    """Empty for a list."""
    name: str = ""
    place: int = 1
    """The place of the values in their rows, from 1."""


class _Heading(NamedTuple):
    name: str
    place: int


def answers_in(stretch: Stretch, lines: Sequence[str], board: Parameters) -> list[Column]:
    """The columns that may be the answer, each with the sizes. Empty ones are among them."""
    headings, empty = _headings(stretch, lines)
    inline = [_Heading(name_before(slot[0]), at) for at, slot in enumerate(stretch.slots, 1)]
    columns = [
        Column(slot, (), *heading)
        for slot, heading in zip(stretch.slots, headings or inline, strict=True)
    ]
    sizes = _size_column(columns, board) if len(columns) > 1 else None
    *earlier, last = [column for column in columns if column is not sizes]
    answers = [one for one in earlier if not _is_aside(one, sizes, board, bool(headings))]
    if not answers or not _is_parameter(last, board, needs_name=True):
        answers.append(last)
    if sizes:
        # In `F(3) = 76`, the word before the size names the value.
        spare_name = "" if headings or is_size_name(sizes.name) else sizes.name
        answers = [one._replace(sizes=sizes.values, name=one.name or spare_name) for one in answers]
    line = stretch.slots[0][0].line
    return answers + [Column([Number("", line)], (), *heading) for heading in empty]


def _is_aside(column: Column, sizes: Column | None, board: Parameters, is_headed: bool) -> bool:
    """Whether a column before the last is a parameter, a row number or a copy of the sizes."""
    is_unnamed = not (is_headed and column.name) and may_be_parameter(column.values[0])
    if _is_parameter(column, board, needs_name=not is_unnamed):
        return True
    if sizes is None:
        return False
    if column.name in (DOMINATING_COLUMN, COST_COLUMN):  # as `count` prints them
        pairs = zip(map(whole, column.values), map(whole, sizes.values), strict=True)
        return all(k is not None and own == (board.full_size or 0) - k for own, k in pairs)
    is_copy = list(map(whole, column.values)) == list(map(whole, sizes.values))
    is_counted = counts_up(column.values, 0) or counts_up(column.values, 1)
    is_row_number = column.place < sizes.place and (is_counted or is_copy)
    return is_row_number or (is_copy and is_unnamed)


def _is_parameter(column: Column, board: Parameters, *, needs_name: bool) -> bool:
    """Whether it has one of the board's numbers in every row."""
    numbers = set(map(whole, column.values))
    is_constant = len(numbers) == 1 and numbers <= board.numbers
    return is_constant and (not needs_name or is_parameter_name(column.name))


def _headings(stretch: Stretch, lines: Sequence[str]) -> tuple[list[_Heading], list[_Heading]]:
    """Those of the slots and those over empty columns, if the line above fits the rows."""
    line = stretch.slots[0][0].line
    row = lines[line - 1]
    above = next((lines[at] for at in reversed(range(line - 1)) if re.search(r"\w", lines[at])), "")
    starts_on_one_line = all(slot[0].line == line for slot in stretch.slots)
    goes_down = starts_on_one_line and stretch.slots[0][-1].line != line
    if not goes_down or re.search(r"[=:]", row + above) or not re.search(r"[^\W\d]", above):
        return [], []
    fields, names = re.split(_FIELD_END, row), re.split(_FIELD_END, above)
    if len(fields) == 1:
        fields = row.split()
        names = _spaced_names(above, len(fields))
    numeric = [at for at, field in enumerate(fields) if numbers_of(field)]
    if len(numeric) != len(stretch.slots) or len(names) < len(fields):
        return [], []
    headings = [_Heading(name.strip(" \"'\\"), at + 1) for at, name in enumerate(names)]
    filled = {at for at, field in enumerate(fields) if re.search(rf"[\w{PASSED}]", field)}
    empty = [heading for at, heading in enumerate(headings) if heading.name and at not in filled]
    return [headings[at] for at in numeric], empty


def _spaced_names(above: str, fields: int) -> list[str]:
    """The headings over so many fields that spaces part. A sentence gives none."""
    names = re.split(r"\s{2,}", above.strip())
    if len(names) < fields or len(names) == 1:
        words = [] if re.search(r"\b\d", above) else above.split()
        is_heading = words and (len(words) <= fields or is_size_name(words[0]))
        names = words if is_heading else []
    if len(names) + 1 == fields > 2:
        names.insert(0, "")  # a data frame's index has no heading
    return names


def _size_column(columns: Sequence[Column], board: Parameters) -> Column | None:
    """The one that is named for sizes, or else runs through them, or else the first that may."""

    def fitness(column: Column) -> tuple[bool, ...]:
        sizes = {size for size in map(whole, column.values) if size is not None}
        is_varied = len(sizes) >= min(2, len(column.values))
        is_named = is_varied and is_size_name(column.name)
        if len(column.values) == 1:  # in a lone row, a 0 is as likely to be the value
            return is_named, is_varied
        fits = is_varied and (board.full_size is None or max(sizes) <= 2 * board.full_size + 1)
        has_no_gap = is_varied and max(sizes) - min(sizes) + 1 == len(sizes) == len(column.values)
        return (
            is_named and fits,
            has_no_gap and 0 in sizes,
            has_no_gap and fits,
            fits,
            is_named or has_no_gap,
        )

    best = max(columns, key=fitness)
    if not any(fitness(best)):
        return None
    is_named = is_size_name(best.name) or (board.full_size is None and best.name == "n")
    at = next(at for at, column in enumerate(columns) if column is best)
    is_last = all(_is_parameter(column, board, needs_name=True) for column in columns[at + 1 :])
    varied = [column for column in columns[:at] if len(set(map(whole, column.values))) > 1]
    # Small values can look like sizes, so one that stands where the values do needs a second look.
    if is_last and at and not is_named:
        return _sizes_of_two((varied or columns[:at])[-1], best, board)
    return best


def _sizes_of_two(first: Column, second: Column, board: Parameters) -> Column:
    """Of two neighbours, where the second looks more like the sizes."""
    start, sizes = first.values[0], [size for size in map(whole, first.values) if size is not None]
    is_key = start.lead.endswith(("{", '"', "'")) and re.fullmatch(r"\W?:\W*", start.after)
    if is_key or _LEADS_TO.fullmatch(start.after):
        return first
    are_distinct = len(set(sizes)) == len(first.values)
    if not are_distinct or (board.full_size is not None and max(sizes) > board.full_size + 1):
        return second
    is_b_file = board.full_size is None and counts_up(first.values, sizes[0])
    if is_b_file or (_rises(first) and not _rises(second)):
        return first
    raise BadInput(
        "it is unclear which column has the sizes, and which the values. Give a row's text as a "
        "--pattern, with {k} for the size and {count} for the value: '{k} {count}', or "
        "'{count} {k}'",
        line=start.line,
    )


def _rises(column: Column) -> bool:
    numbers = [whole(value) or 0 for value in column.values]
    return numbers == sorted(numbers)
