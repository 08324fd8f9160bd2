"""From the chosen tokens to exact entries. The values together settle the decimal mark."""

import re
from collections.abc import Sequence

from ....solvers.runtime.errors import BadInput
from .claimed import Claimed, Entry, ReadOptions
from .labels import suffix
from .numerals import readings
from .series import Form, Series
from .tokens import UNCALCULATED, Token, spelled

_PROBABILITY = re.compile(r"\bpr?\b|prob|surviv|chance", re.IGNORECASE)


def claim(
    name: str, table: Series | None, totals: Sequence[Token], options: ReadOptions
) -> Claimed:
    sized: list[tuple[int | None, Token]] = list(table.items()) if table else []
    for (k, _), (size, _) in zip(sized, table.pairs if table else (), strict=True):
        if k is None and size:
            raise BadInput(f"{size.text!r:.60} is not a size", line=size.line)
    sized += [(None, total) for total in totals]
    entries: dict[int | None, Entry] = {}
    numbers = _entries([value for _, value in sized], options.decimal)
    for (k, _), entry in zip(sized, numbers, strict=True):
        first = entries.setdefault(k, entry)
        if (first.value, first.slack) != (entry.value, entry.slack):
            what = "the total" if k is None else f"k = {k}"
            cause = f"{what} is given as {entry.text:.60} here and as {first.text:.60}"
            raise BadInput(f"{cause} on line {first.line}; keep one", line=entry.line)
    sizes = {k: entry for k, entry in entries.items() if k is not None}
    if table is None:
        return Claimed(name, sizes, entries[None], "a total")
    is_small = all(entry.value < 2 for entry in sizes.values())
    has_fractions = any(0 < entry.value < 1 for entry in sizes.values())
    chances = is_small and (has_fractions or bool(_PROBABILITY.search(table.label.name)))
    is_list = table.form is Form.LIST
    reading = str(table.form)
    if table.label.name and not is_list:
        reading += f", with the values under {table.label.name!r:.40}"
    return Claimed(name, sizes, entries.get(None), reading, chances, is_list)


def require_ended(values: Sequence[Token], totals: Sequence[Token]) -> None:
    """A value must not go on, as in `78k`, `78 million` or `78 * 2`."""
    for value in (*values, *totals):
        if tail := suffix(value):
            raise BadInput(f"{spelled([value, *tail])!r:.60} is not a number", line=value.line)


def _entries(values: Sequence[Token], decimal: str | None) -> list[Entry]:
    columns: dict[str, list[Entry]] = {mark: [] for mark in decimal or ".,"}
    for value in values:
        found = readings(value.text)
        if value.text == UNCALCULATED:
            cause = "a formula has no stored result; open the workbook in a spreadsheet and save it"
            raise BadInput(cause, line=value.line)
        if not found:
            raise BadInput(f"{value.text!r:.60} is not a number", line=value.line)
        columns = {mark: column for mark, column in columns.items() if mark in found}
        if not columns:
            cause = f"{value.text!r:.60} does not use the other numbers' decimal mark"
            raise BadInput(cause, line=value.line)
        for mark, column in columns.items():
            column.append(Entry(found[mark].value, found[mark].slack, value.text, value.line))
    first, *others = columns.values()
    doubts = [a for other in others for a, b in zip(first, other, strict=True) if a != b]
    if not doubts:
        return first
    # 2.016 can only be a count, and 0.997 is no digit group. That leaves the likes of 1.000.
    sensible = [
        column
        for column in columns.values()
        if all(entry.value.denominator == 1 or entry.value < 1 for entry in column)
    ]
    if len(sensible) != 1:
        cause = "may hold a decimal mark or a digit group; give --decimal . or --decimal ,"
        raise BadInput(f"{doubts[0].text!r:.60} {cause}", line=doubts[0].line)
    return sensible[0]
