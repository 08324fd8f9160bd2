"""A table that a program wrote, as lines of text, whatever saved it. No pickle is ever run."""

import io
import json
import re
from collections.abc import Iterable
from itertools import islice
from math import prod

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from . import workbooks
from .reading import decode, require_shallow, require_short_numbers

_FIELD = re.compile(r"(?<![\w.])(?!\d{3}\b)\d+")  # digits that are surely no later digit group


def lines_of(data: bytes, name: str, sheet: str | None) -> tuple[list[str], str]:
    """The lines, and words for where they came from if that is not plain."""
    if workbooks.is_workbook(data):
        title, cells = workbooks.read(data, sheet, holding=r"\d", option="--sheet ")
        return _lines(cells), f"the sheet {title!r:.40}: "
    if sheet is not None:
        raise BadInput("is no workbook, so --sheet does not apply")
    if data.startswith(b"\x93NUMPY"):
        with workbooks.library_errors(".npy"):
            return _array(data)
    text = text_within_limits(data, name)
    return _data_frame(text) or text.split("\n"), ""


def text_within_limits(data: bytes, name: str) -> str:
    text = decode(data, name)
    if text.count("\n") > limits.TABLE_LINES:
        raise BadInput(f"has more lines than the limit of {limits.TABLE_LINES:,}")
    if text.count(",") > limits.TABLE_COMMAS:
        raise BadInput(f"has more commas than the limit of {limits.TABLE_COMMAS:,}")
    require_short_numbers(text, name)
    limits.require_fields(sum(1 for _ in islice(_FIELD.finditer(text), limits.TABLE_FIELDS + 1)))
    require_shallow(text.replace("\x1b[", ""), name)  # a colour opens no bracket
    return text


def _lines(rows: Iterable[Iterable[object]]) -> list[str]:
    return ["\t".join(" ".join(str(cell).split()) for cell in row) for row in rows]


def _data_frame(text: str) -> list[str] | None:
    """pandas writes JSON column by column, and each column maps the same row numbers."""
    try:
        columns = json.loads(text, object_pairs_hook=tuple, parse_float=str)
        indices = {tuple(index for index, _ in column) for _, column in columns}
    except (ValueError, TypeError):
        return None
    if len(indices) != 1 or not all(str(index).isdecimal() for index in min(indices)):
        return None
    if not all(isinstance(part, tuple) for part in (columns, *(c for _, c in columns))):
        return None
    values = ([name, *(value for _, value in column)] for name, column in columns)
    return _lines(zip(["", *min(indices)], *values, strict=True))


def _array(data: bytes) -> tuple[list[str], str]:
    from numpy.lib import format as npy

    stream = io.BytesIO(data)
    is_old = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0
    shape, _, kind = read_header(stream)
    if kind.hasobject:
        raise BadInput("holds pickled objects, which are never loaded; save them as text")
    if kind.kind not in "iufUS" or len(shape) > 2 or kind.itemsize * prod(shape) > len(data):
        raise BadInput("is not a whole array of numbers in one or two dimensions")
    limits.require_fields(prod(max(1, side) for side in shape))
    stream.seek(0)
    array = npy.read_array(stream, allow_pickle=False)
    if stream.read(1):
        raise BadInput("holds more than one array; keep one")
    rows = array.astype(str).reshape(shape if len(shape) == 2 and min(shape) > 1 else (-1, 1))
    return _lines(rows.tolist()), f"a NumPy array of {kind.name}: "
