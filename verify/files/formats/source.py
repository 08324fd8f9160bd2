"""A board file, as the readers of formats get it."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .. import rows, workbooks
from ..columns import delimiter_of_headings
from ..file_options import NO_OPTIONS, FileOptions
from ..reading import decode
from ..rows import Row, Sheet

_ROW = re.compile(r"^[^\S\n]*(?![cC#]|%.*\S)(\S.*)", re.MULTILINE)
_REMARK = re.compile(r"\s[#%]")
_LABEL = re.compile(r'^[c%|] linefree-label (\d{1,9}) (-?\d{1,30}|".*")[^\S\n]*$', re.MULTILINE)


@dataclass(frozen=True)
class Source:
    content: bytes | str
    name: str
    options: FileOptions = NO_OPTIONS
    format: str | None = None
    """The one that the user named."""

    def with_text(self, text: str) -> "Source":
        return replace(self, content=text)

    @property
    def is_workbook(self) -> bool:
        return isinstance(self.content, bytes) and workbooks.is_workbook(self.content)

    @property
    def extension(self) -> str:
        return PurePath(re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())).suffix

    @cached_property
    def text(self) -> str:
        if self.is_workbook:
            raise BadInput("is a workbook, which only the formats sets, edges and matrix may be")
        return self.content if isinstance(self.content, str) else decode(self.content, self.name)

    def sheet(self, *, by_first_row: bool = False, may_be_spaced: bool = False) -> Sheet:
        """Its rows and fields, for the formats that a spreadsheet may hold.

        With no other delimiter, spaces part the fields. But in a CSV, or with `split=`, a space
        may be inside a name, unless the format says that it `may_be_spaced`.
        """
        if isinstance(self.content, bytes) and self.is_workbook:
            return rows.sheet_of_cells(workbooks.read(self.content, self.options.sheet).cells)
        if self.options.sheet is not None:
            raise BadInput("is no workbook, so it has no sheets")
        require_few_entries(max(map(self.text.count, "\n" + rows.DELIMITERS)) // 4)
        has_spaced_names = self.extension in (".csv", ".tsv") or self.options.split
        fallback = rows.NO_DELIMITER if has_spaced_names and not may_be_spaced else rows.SPACES

        def delimiter(lines: list[str]) -> str:
            named = self.options.columns and delimiter_of_headings(lines, self.options)
            content = [line for line in lines if not rows.is_comment(line)]
            marks = rows.DELIMITERS
            if not self.options.columns:
                marks = marks.replace(self.options.split, "")
            if by_first_row:
                content = [without_remark(line) for line in content[:1]]
            return named or rows.delimiter_of(content, marks) or fallback

        return rows.sheet_of_text(unicodedata.normalize("NFC", self.text), delimiter)

    # What follows is for the formats that are rows of numbers under a header.

    @cached_property
    def first_row(self) -> Row | None:
        return next(self._rows(), None)

    @property
    def header(self) -> Row:
        if self.first_row is None:
            raise BadInput("holds no board")
        return self.first_row

    def body(self) -> Iterator[Row]:
        """The rows after the header. They are made as they are read, to keep memory low."""
        require_few_entries(sum(map(self.text.count, " \t\n")) // 4)
        return islice(self._rows(), 1, None)

    @cached_property
    def body_length(self) -> int:
        return sum(1 for _ in self.body())

    def board(
        self,
        cells: int,
        lines: Iterable[Iterable[int]],
        format: str,
        weights: Sequence[int] | None = None,
    ) -> Board:
        """The board of a file that numbers its cells from 1."""
        labels, reading = self.labels(cells) or range(1, cells + 1), f"read as {format}"
        return Board(cells, lines, self.name, labels=labels, weights=weights, reading=reading)

    def labels(self, cells: int) -> list[int | str]:
        """Those that `board --to` kept in comments, if it did."""
        found = _LABEL.findall(self.text)
        if found and [int(cell) for cell, _ in found] != list(range(1, cells + 1)):
            raise BadInput(
                f"the linefree-label comments must name the cells 1 to {cells}, in that order; "
                "mend them, or delete them all"
            )
        try:
            return [json.loads(label) for _, label in found]
        except ValueError as error:
            raise BadInput(f"a linefree-label comment is not valid JSON: {error}") from None

    def _rows(self) -> Iterator[Row]:
        """A comment starts with c, # or %, and a remark after a row's words with # or %."""
        text, line, last = self.text, 1, 0
        for match in _ROW.finditer(text):
            line, last = line + text.count("\n", last, match.start()), match.start()
            words = without_remark(match[1]).split()
            if words != ["%"]:
                yield Row(line, words)
            elif re.compile(r"\s*0\s*\Z").match(text, match.end()):  # how SATLIB's files end
                return


def without_remark(row: str) -> str:
    return _REMARK.split(row, maxsplit=1)[0] if "#" in row or "%" in row else row


def require_few_entries(at_least: int) -> None:
    """A quick lower bound on a file's entries spares parsing one that is far past the limit."""
    if at_least > limits.INCIDENCES:
        raise BadInput(f"has more entries than the limit of {limits.INCIDENCES:,}")
