"""A file of numbers as lines of text, whatever saved it. No formula or pickle is ever run."""

import io
import json
import re
import warnings
from collections.abc import Iterable
from itertools import islice
from math import prod
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .reading import decode, require_shallow, require_short_numbers

_FIELD = re.compile(r"(?<![\w.])(?!\d{3}\b)\d+")  # digits that are surely no later digit group


def lines_of(data: bytes, name: str, sheet: str | None) -> tuple[list[str], str]:
    """The lines, and words for where they came from if that is not plain."""
    if data.startswith((b"PK\x03\x04", b"\x93NUMPY")):
        try:
            with warnings.catch_warnings(action="ignore"):
                return _workbook(data, sheet) if data.startswith(b"PK") else _array(data)
        except (BadInput, MemoryError):
            raise
        except Exception as error:  # these libraries meet a damaged file with any exception
            raise BadInput(f"cannot be read as .xlsx or .npy: {error!s:.100}") from None
    text = decode(data, name)
    if text.count("\n") > limits.TABLE_LINES:
        raise BadInput(f"has more lines than the limit of {limits.TABLE_LINES:,}")
    if text.count(",") > limits.TABLE_COMMAS:
        raise BadInput(f"has more commas than the limit of {limits.TABLE_COMMAS:,}")
    require_short_numbers(text, name)
    require_few_fields(sum(1 for _ in islice(_FIELD.finditer(text), limits.TABLE_FIELDS + 1)))
    require_shallow(text.replace("\x1b[", ""), name)  # a colour opens no bracket
    return _data_frame(text) or text.split("\n"), ""


def require_few_fields(count: int) -> None:
    if count > limits.TABLE_FIELDS:
        raise BadInput(f"has more fields than the limit of {limits.TABLE_FIELDS:,}")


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


def _workbook(data: bytes, wanted: str | None) -> tuple[list[str], str]:
    import zipfile

    import openpyxl

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise BadInput(f"unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB")
    results, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    sheets = {sheet.title: _cells(sheet) for sheet in results.worksheets}
    filled = [title for title, rows in sheets.items() if any(map(str.isdigit, str(rows)))]
    title = wanted or (filled[0] if len(filled) == 1 else None)
    if title not in sheets:
        choices = ", ".join(f"{title!r:.40}" for title in (filled or list(sheets))[:8])
        advice = f"keep one, or in an audit give --sheet one of {choices}"
        raise BadInput(f"it is unclear which sheet holds the numbers; {advice}")
    stored = [
        (line, shown)
        for line, rows in enumerate(zip(sheets[title], _cells(formulas[title]), strict=True), 1)
        for shown, written in zip(*rows, strict=True)
        if shown != written
    ]
    # A library that writes a formula stores no result beside it, or 0.
    if stored and all(shown in ("", "0") for _, shown in stored):
        cause = "a formula has no stored result; open the workbook in a spreadsheet and save it"
        raise BadInput(cause, line=stored[0][0])
    return _lines(sheets[title]), f"the sheet {title!r:.40}: "


def _cells(sheet: Any) -> list[list[str]]:
    rows, fields = [], 0
    sheet.reset_dimensions()  # a sheet may state fewer rows than it has
    for row in sheet.iter_rows(values_only=True):
        fields += len(row) + 1
        require_few_fields(fields)
        rows.append(["" if cell is None else str(cell).removesuffix(".0") for cell in row])
    return rows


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
    require_few_fields(prod(max(1, side) for side in shape))
    stream.seek(0)
    array = npy.read_array(stream, allow_pickle=False)
    if stream.read(1):
        raise BadInput("holds more than one array; keep one")
    rows = array.astype(str).reshape(shape if len(shape) == 2 and min(shape) > 1 else (-1, 1))
    return _lines(rows.tolist()), f"a NumPy array of {kind.name}: "
