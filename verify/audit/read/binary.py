"""Workbooks and .npy arrays, as lines of text. No formula is run, and no pickle is loaded."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .numerals import numeral
from .tokens import UNCALCULATED, too_many_fields

XLSX_START, NPY_START = b"PK\x03\x04", b"\x93NUMPY"


def workbook_lines(data: bytes, wanted: str | None) -> tuple[list[str], str]:
    """A line for each row of the sheet that holds the counts, and what to call that sheet."""
    import openpyxl

    with _reading("an .xlsx workbook"):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise BadInput(f"unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB")
        results, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        sheets = {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in results.worksheets}
    filled = [
        title
        for title, rows in sheets.items()
        if any(numeral(cell) or cell == UNCALCULATED for row in rows for cell in row)
    ]
    if not filled:
        return [], "a workbook"
    title = wanted or (filled[0] if len(filled) == 1 else None)
    if title not in sheets:
        choices = ", ".join(f"{title!r:.40}" for title in filled[:8])
        cause = f"it is unclear which sheet holds the counts; give --sheet one of {choices}"
        raise BadInput(cause, line=1)
    return _lines(sheets[title]), f"the sheet {title!r:.40}"


def array_lines(data: bytes) -> tuple[list[str], str]:
    """A line for each row of an array, and what to call the array."""
    from numpy.lib import format as npy

    with _reading("a .npy array"):
        stream = io.BytesIO(data)
        is_old = npy.read_magic(stream) == (1, 0)
        shape, _, kind = (npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0)(
            stream
        )
        if kind.hasobject:
            raise BadInput("holds pickled objects, which are never loaded; save them as text")
        if kind.kind not in "iufUS" or len(shape) > 2 or kind.itemsize * prod(shape) > len(data):
            raise BadInput("is not a whole array of numbers in one or two dimensions")
        if prod(max(1, side) for side in shape) > limits.TABLE_FIELDS:
            raise too_many_fields()
        stream.seek(0)
        array = npy.read_array(stream, allow_pickle=False)
        if stream.read(1):
            raise BadInput("holds more than one array; keep one")
        is_table = len(shape) == 2 and min(shape) > 1
        rows = array.astype(str).reshape(shape if is_table else (-1, 1)).tolist()
    return _lines(rows), f"a NumPy array of {kind.name}"


def _lines(rows: Iterable[list[str]]) -> list[str]:
    return [" | ".join(" ".join(cell.replace("|", " ").split()) for cell in row) for row in rows]


def _rows(results: Any, formulas: Any) -> list[list[str]]:
    rows, fields = [], 0
    results.reset_dimensions()  # a sheet may state fewer rows than it has
    formulas.reset_dimensions()
    both = (sheet.iter_rows(values_only=True) for sheet in (results, formulas))
    for shown, written in zip(*both, strict=True):
        fields += len(shown) + 1
        if fields > limits.TABLE_FIELDS:
            raise too_many_fields()
        rows.append(list(zip(shown, written, strict=True)))
    # A library that writes a formula stores no result beside it, or 0.
    is_calculated = any(shown for row in rows for shown, written in row if shown != written)

    def text(shown: object, written: object) -> str:
        if shown != written and not is_calculated:
            return UNCALCULATED
        return "" if shown is None else str(shown).removesuffix(".0")

    width = max(map(len, rows), default=0)
    return [[text(*cell) for cell in row] + [""] * (width - len(row)) for row in rows]


@contextmanager
def _reading(what: str) -> Iterator[None]:
    """These libraries meet a damaged file with any kind of exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadInput, MemoryError):
        raise
    except Exception as error:
        raise BadInput(f"cannot be read as {what}: {error!s:.100}") from None
