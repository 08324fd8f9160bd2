"""What an audit takes as a table: a file, a program's output, or Python values."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from ..files.printouts import lines_of
from ..files.reading import PathLike, read_bytes
from ..options import Auditing
from .claimed import Claimed, Parameters
from .read.claim import claim_of
from .read.columns import Column
from .read.numbers import Number
from .read.spelling import is_of_one_number
from .read.text import batch_answers_in, claim_in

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
            claimed = claim_in(lines, name, options, board)
            return replace(claimed, reading=source + claimed.reading)
        return claim_of(name, *_of_values(content, options), options)
    except BadInput as error:
        raise BadInput(error.cause, name, error.line or None) from None


def load_answers(output: TableLike, options: Auditing) -> list[Claimed]:
    """The numbers of a batch's output, in their order."""
    assert isinstance(output, bytes)
    name = "the output for a batch"
    try:
        numbers = batch_answers_in(lines_of(output, name, None)[0], options)
        return [claim_of(name, None, [number], options) for number in numbers]
    except BadInput as error:
        raise BadInput(error.cause, name, error.line or None) from None


def _of_values(table: Any, options: Auditing) -> tuple[Column | None, Sequence[Number]]:
    def column(values: Iterable[object]) -> list[Number]:
        return [Number(str(value)) for value in values]

    for name in ("pattern", "ignore", "column", "layout", "sheet"):
        if options.get(name):
            raise BadInput(f"these are Python values and no text, so {name} does not apply")
    if not isinstance(table, Iterable):
        return None, [Number(str(table))]
    source = table.items() if hasattr(table, "items") else table
    items = list(islice(source, limits.TABLE_FIELDS + 1))
    limits.require_fields(len(items))
    if not items:
        raise BadInput("holds no table of counts")
    if is_of_one_number(options):
        return None, column(items)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        return Column(column(value for _, value in items), column(k for k, _ in items)), []
    return Column(column(items)), []
