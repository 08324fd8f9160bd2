"""From the numbers that were chosen to an exact claim."""

import re
from collections.abc import Sequence

from ....solvers.runtime.errors import BadInput
from ...files.numerals import numerals
from ...options import Auditing
from ..claimed import Claimed, Entry
from .columns import Table
from .numbers import Number, whole

_PROBABILITY = re.compile(r"\bpr?\b|prob|surviv|chance", re.IGNORECASE)


def claim_of(
    name: str, table: Table | None, totals: Sequence[Number], options: Auditing
) -> Claimed:
    values, sizes, label, _ = table or Table([])
    if odd := next((size for size in sizes if whole(size) is None), None):
        raise BadInput(f"{odd.text!r:.60} is not a size; try --pattern", line=odd.line)
    keys = [*(map(whole, sizes) if sizes else range(len(values))), *[None] * len(totals)]
    entries: dict[int | None, Entry] = {}
    numbers = [*values, *totals]
    exact = numerals([(number.text, number.line) for number in numbers], options.get("decimal"))
    for k, number, (value, slack) in zip(keys, numbers, exact, strict=True):
        entry = Entry(value, slack, number.text, number.line, number.after)
        first = entries.setdefault(k, entry)
        may_repeat = (k is None or options.get("pattern", ())) and first.value == entry.value
        if first is not entry and not may_repeat:
            what = "the total" if k is None else f"k = {k}"
            cause = f"{what} is given as {entry.text:.60} here and as {first.text:.60}"
            raise BadInput(f"{cause} on line {first.line}; keep one", line=entry.line)
    sized = {k: entry for k, entry in entries.items() if k is not None}
    if table is None:
        return Claimed(name, sized, entries[None], "a total")
    has_chances = any(0 < entry.value < 1 for entry in sized.values()) or _PROBABILITY.search(label)
    chances = bool(has_chances) and all(entry.value < 2 for entry in sized.values())
    how = "sizes and values" if sizes else "a list"
    how += f", under {label!r:.40}" if label else ""
    return Claimed(name, sized, entries.get(None), how, chances, is_list=not sizes)
