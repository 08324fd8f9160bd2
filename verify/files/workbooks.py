"""The cells of a workbook's sheet, as text. No formula is ever run."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput

_SHEETS_SHOWN = 8


class Worksheet(NamedTuple):
    title: str
    cells: list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def library_errors(kind: str) -> Iterator[None]:
    """Libraries meet a damaged file with any kind of exception, and with warnings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadInput, MemoryError):
        raise
    except Exception as error:
        raise BadInput(f"cannot be read as {kind}: {error!s:.200}") from None


def read(
    data: bytes, wanted: str | None, *, holding: str = r"\S", option: str = "FILE,sheet="
) -> Worksheet:
    """The sheet that is `wanted`, or else the only one in which some cell matches `holding`."""
    with library_errors(".xlsx"):
        results, formulas = _opened(data)
        sheets = {sheet.title: _cells(sheet) for sheet in results.worksheets}
        filled = [title for title, rows in sheets.items() if _holds(rows, holding)]
        # After a file's name, a comma would start the next option.
        by_name = {one.replace(",", ""): one for one in sheets} | {one: one for one in sheets}
        title = by_name.get(wanted) if wanted else filled[0] if len(filled) == 1 else None
        if title is None:
            shown = (filled or list(sheets))[:_SHEETS_SHOWN]
            choices = ", ".join(f"{one.replace(',', '')!r:.40}" for one in shown)
            doubt = f"no sheet is called {wanted!r:.40}" if wanted else "say which sheet to read"
            raise BadInput(f"{doubt}; give {option}NAME, with one of {choices}")
        _require_results(sheets[title], _cells(formulas[title]))
        _fill_merged(sheets[title], results[title])
    return Worksheet(title, sheets[title])


def _opened(data: bytes) -> list[Any]:
    """The workbook with the stored results of its formulas, and with the formulas themselves."""
    import zipfile

    import openpyxl

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise BadInput(f"unpacks to more than the limit of {limits.FILE_BYTES >> 20} MiB")
    return [
        openpyxl.load_workbook(io.BytesIO(data), True, data_only=only, keep_links=False)
        for only in (True, False)
    ]


def _holds(rows: list[list[str]], pattern: str) -> bool:
    return any(re.search(pattern, cell) for row in rows for cell in row)


def _require_results(results: list[list[str]], formulas: list[list[str]]) -> None:
    """A library that writes a formula stores no result beside it, or 0."""
    stored = [
        (line, shown)
        for line, rows in enumerate(zip(results, formulas, strict=True), 1)
        for shown, written in zip(*rows, strict=True)
        if shown != written
    ]
    if stored and all(shown in ("", "0") for _, shown in stored):
        cause = "a formula has no stored result; open the workbook in a spreadsheet and save it"
        raise BadInput(cause, line=stored[0][0])


def _fill_merged(rows: list[list[str]], sheet: Any) -> None:
    """A cell that is merged downwards stands in each of its rows, though only the first has it."""
    from openpyxl.utils.cell import range_boundaries

    with sheet._get_source() as source:  # a sheet that is only read does not list them
        ranges = re.findall(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read())
    fields = 0
    for written in ranges:
        column, top, _, bottom = (one or 1 for one in range_boundaries(written.decode()))
        merged = rows[top - 1 : bottom]
        fields += column * len(merged)
        limits.require_fields(fields)
        for row in merged:
            row += [""] * (column - len(row))
            row[column - 1] = merged[0][column - 1]


def _cells(sheet: Any) -> list[list[str]]:
    rows, fields = [], 0
    sheet.reset_dimensions()  # a sheet may state fewer rows than it has
    for row in sheet.iter_rows(values_only=True):
        fields += len(row) + 1
        limits.require_fields(fields)
        rows.append(list(map(_text, row)))
    return rows


def _text(cell: object) -> str:
    if cell is None:
        return ""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
