"""What an audit takes as a table: a file, a program's output, or Python values."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from ..files.reading import PathLike, read_bytes
from ..files.sheets import lines_of, require_few_fields
from ..options import Auditing
from .claimed import Claimed, Parameters
from .read.claim import claim_of
from .read.columns import Table
from .read.numbers import Number
from .read.text import TextReader

TableLike = PathLike | bytes | int | Iterable[object]


def load_table(table: TableLike, options: Auditing, board: Parameters) -> Claimed:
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
            lines, source = lines_of(content, name, options.get("sheet"))
            reader = TextReader(lines, options, board)
            claimed = claim_of(name, *reader.read(), options)
            ignored = tuple(one for _, one in sorted(reader.passing.records.items()))
            how = source + claimed.reading
            return replace(claimed, reading=how, strays=reader.strays, ignored=ignored, rows=lines)
        return claim_of(name, *_of_values(content, options), options)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line or None) from None


def _of_values(table: Any, options: Auditing) -> tuple[Table | None, Sequence[Number]]:
    def column(values: Iterable[object]) -> list[Number]:
        return [Number(str(value)) for value in values]

    if not isinstance(table, Iterable):
        return None, [Number(str(table))]
    source = table.items() if hasattr(table, "items") else table
    items = list(islice(source, limits.TABLE_FIELDS + 1))
    require_few_fields(len(items))
    if not items:
        raise BadInput("holds no table of counts")
    if options.get("total"):
        return None, column(items)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        return Table(column(value for _, value in items), column(k for k, _ in items)), []
    return Table(column(items)), []
