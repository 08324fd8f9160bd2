"""From a file or from Python values to a claim: one table, its total, and the strays beside it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ...files.reading import PathLike, read_bytes
from ...files.sheets import lines_of, require_few_fields
from ..claimed import Claimed, Entry, Parameters, ReadOptions
from .columns import Table
from .numbers import Number, entries_of, whole
from .text import TextReader

TableLike = PathLike | bytes | int | Iterable[object]

_PROBABILITY = re.compile(r"\bpr?\b|prob|surviv|chance", re.IGNORECASE)


def load_table(table: TableLike, options: ReadOptions, board: Parameters) -> Claimed:
    """A path or `-`; a program's output, as bytes or text with a line break; or Python values."""
    if isinstance(table, str) and "\n" in table and not os.path.exists(table):  # noqa: PTH110
        table = table.encode(errors="replace")
    name, content = "(output)" if isinstance(table, bytes) else "(values)", table
    if isinstance(table, str | os.PathLike):
        name, content = os.fspath(table), read_bytes(table)
    elif hasattr(table, "columns") and hasattr(table, "to_csv"):
        name, content = "(data frame)", table.to_csv().encode()
    elif hasattr(table, "as_poly"):  # SymPy
        name, content = "(polynomial)", str(table).encode()
    try:
        if isinstance(content, bytes):
            lines, source = lines_of(content, name, options.sheet)
            reader = TextReader(lines, options, board)
            claimed = _claim(name, *reader.read(), options)
            ignored = tuple(one for _, one in sorted(reader.passing.records.items()))
            how = source + claimed.reading
            return replace(claimed, reading=how, strays=reader.strays, ignored=ignored)
        return _claim(name, *_of_values(content, options), options)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line or None) from None


def _of_values(table: Any, options: ReadOptions) -> tuple[Table | None, Sequence[Number]]:
    def column(values: Iterable[object]) -> list[Number]:
        return [Number(str(value)) for value in values]

    if not isinstance(table, Iterable):
        return None, [Number(str(table))]
    source = table.items() if hasattr(table, "items") else table
    items = list(islice(source, limits.TABLE_FIELDS + 1))
    require_few_fields(len(items))
    if not items:
        raise BadInput("holds no table of counts")
    if options.total:
        return None, column(items)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        return Table(column(value for _, value in items), column(k for k, _ in items)), []
    return Table(column(items)), []


def _claim(
    name: str, table: Table | None, totals: Sequence[Number], options: ReadOptions
) -> Claimed:
    values, sizes, label, _ = table or Table([])
    if odd := next((size for size in sizes if whole(size) is None), None):
        raise BadInput(f"{odd.text!r:.60} is not a size", line=odd.line)
    keys = [*(map(whole, sizes) if sizes else range(len(values))), *[None] * len(totals)]
    entries: dict[int | None, Entry] = {}
    for k, entry in zip(keys, entries_of([*values, *totals], options.decimal), strict=True):
        first = entries.setdefault(k, entry)
        may_repeat = (k is None or options.pattern) and first.value == entry.value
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
