"""Tables in .xlsx workbooks and .npy arrays. No formula is evaluated, and no pickle is loaded."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .claimed import Draft, Field
from .grids import Row, is_number, read_grid


def read_xlsx(draft: Draft, data: bytes) -> None:
    import openpyxl

    with _reading(draft, "an .xlsx workbook"):
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > limits.FILE_BYTES
        ):
            raise BadInput(
                f"{draft.name}: unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB"
            )
        # A formula's last result is stored beside it, unless a library wrote the file.
        results, formulas = (
            openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=only, keep_links=False
            )
            for only in (True, False)
        )
        sheets = {
            sheet.title: _rows(draft, sheet, formulas[sheet.title]) for sheet in results.worksheets
        }
    filled = [
        title for title, rows in sheets.items() if any(is_number(f) for row in rows for f in row)
    ]
    title = draft.hints.sheet or (filled[0] if len(filled) == 1 else None)
    if title not in sheets:
        if not filled:
            return
        choices = ", ".join(f"{title!r:.40}" for title in filled[:8])
        raise draft.fail(
            1, f"it is unclear which sheet holds the counts; give --sheet one of {choices}"
        )
    draft.form = f"the sheet {title!r:.40}" + " alone" * (len(sheets) > 1)
    read_grid(draft, sheets[title])


def _rows(draft: Draft, results: Any, formulas: Any) -> list[Row]:
    rows, fields = [], 0
    results.reset_dimensions()  # a sheet may state fewer rows than it has
    formulas.reset_dimensions()
    pairs = zip(
        results.iter_rows(values_only=True), formulas.iter_rows(values_only=True), strict=True
    )
    for line, (shown, written) in enumerate(pairs, 1):
        fields += len(shown) + 1
        draft.require_few(fields)
        values = (b if a is None else a for a, b in zip(shown, written, strict=True))
        rows.append([Field(_text(value), line) for value in values])
    return rows


def _text(value: object) -> str:
    return "" if value is None else re.sub(r"^(\d+)\.0$", r"\1", str(value).strip())


def read_npy(draft: Draft, data: bytes) -> None:
    from numpy.lib import format as npy

    with _reading(draft, "a .npy array"):
        stream = io.BytesIO(data)
        read = (
            npy.read_array_header_1_0
            if npy.read_magic(stream) == (1, 0)
            else npy.read_array_header_2_0
        )
        shape, _, kind = read(stream)
        if kind.hasobject:
            raise BadInput(
                f"{draft.name}: holds pickled objects, which are never loaded; save them as text"
            )
        if kind.kind not in "iufUS" or len(shape) > 2 or kind.itemsize * prod(shape) > len(data):
            raise BadInput(
                f"{draft.name}: is not a whole array of numbers in one or two dimensions"
            )
        draft.require_few(prod(max(1, side) for side in shape))
        stream.seek(0)
        array = npy.read_array(stream, allow_pickle=False)
        if stream.read(1):
            raise BadInput(f"{draft.name}: holds more than one array; keep one")
        rows = array.astype(str).reshape(shape if len(shape) == 2 else (-1, 1)).tolist()
    draft.form = f"a NumPy array of {kind.name}"
    fields = [[Field(text, line) for text in row] for line, row in enumerate(rows, 1)]
    if len(shape) == 2 and min(shape) > 1:
        read_grid(draft, fields)
    else:
        draft.add_list(field for row in fields for field in row)


@contextmanager
def _reading(draft: Draft, what: str) -> Iterator[None]:
    """These libraries meet a damaged file with any kind of exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadInput, MemoryError):
        raise
    except Exception as error:
        raise BadInput(f"{draft.name}: cannot be read as {what}: {error!s:.100}") from None
