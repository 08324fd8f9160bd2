"""From the numbers that were chosen to an exact claim."""

from collections.abc import Sequence

from ....solvers.runtime.errors import BadInput
from ...files.numerals import numerals
from ...options import Auditing
from ..claimed import Claimed, Entry
from .columns import Column
from .numbers import Number, whole


def claim_of(
    name: str, column: Column | None, totals: Sequence[Number], options: Auditing
) -> Claimed:
    keyed = [*_by_size(column or Column([])), *((None, total) for total in totals)]
    exact = numerals([(number.text, number.line) for _, number in keyed], options.get("decimal"))
    entries: dict[int | None, Entry] = {}
    for (k, number), (value, slack) in zip(keyed, exact, strict=True):
        entry = Entry(value, slack, number.text, number.line)
        first = entries.setdefault(k, entry)
        may_repeat = k is None or options.get("pattern", ())
        if first is not entry and not (may_repeat and first.value == entry.value):
            what = "the total" if k is None else f"k = {k}"
            cause = f"{what} is given as {entry.text:.60} here and as {first.text:.60}"
            raise BadInput(f"{cause} on line {first.line}; keep one", line=entry.line)
    sized = {k: entry for k, entry in entries.items() if k is not None}
    if column is None:
        return Claimed(name, sized, entries[None], "a total")
    values = [entry.value for entry in sized.values()]
    are_chances = any(0 < value < 1 for value in values) and max(values) < 2
    reading = "sizes and values" if column.sizes else "a list"
    if column.name:
        reading += f", under {column.name!r:.40}"
    return Claimed(name, sized, entries.get(None), reading, are_chances, is_list=not column.sizes)


def _by_size(column: Column) -> list[tuple[int | None, Number]]:
    """A list's sizes count from 0."""
    if not column.sizes:
        return list(enumerate(column.values))
    for size in column.sizes:
        if whole(size) is None:
            raise BadInput(f"{size.text!r:.60} is not a size; try --pattern", line=size.line)
    return list(zip(map(whole, column.sizes), column.values, strict=True))
