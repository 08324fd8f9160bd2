"""A board file as rows of words, and what the formats that number cells from 1 share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput

_MOST_DIGITS = 30
_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{_MOST_DIGITS}}}")
_ROW = re.compile(r"^[^\S\n]*(?![cC#]|%.*\S)(\S.*)", re.MULTILINE)
_REMARK = re.compile(r"\s[#%]")


class Row(NamedTuple):
    """A line of the file that is neither blank nor a comment."""

    line: int
    words: list[str]

    def fail(self, cause: str) -> BadInput:
        return BadInput(cause, line=self.line)

    def numbers(self, words: Sequence[str] | None = None) -> list[int]:
        words = self.words if words is None else words
        joined = "".join(words)
        if not (joined.isascii() and joined.isdecimal() and max(map(len, words)) <= _MOST_DIGITS):
            for word in words:
                if not _NUMBER.fullmatch(word):
                    raise self.fail(
                        f"{word!r:.40} is not a whole number of at most {_MOST_DIGITS} digits"
                    )
        return list(map(int, words))

    def cells(self, numbers: Iterable[int], cells: int) -> set[int]:
        """From the file's numbering, which starts at 1, to ours."""
        found = set()
        for number in numbers:
            if not 1 <= number <= cells:
                raise self.fail(f"there is no cell {number}: the header gives 1 to {cells}")
            found.add(number - 1)
        return found

    def weight(self, number: int) -> int:
        if not 0 <= number <= limits.WEIGHT:
            raise self.fail(f"a weight is a whole number from 0 to {limits.WEIGHT:,}, not {number}")
        return number

    def require_size(self, cells: int, lines: int = 0) -> None:
        """Refuse what this header promises, if it is past a limit."""
        try:
            limits.require_size(cells, lines)
        except BadInput as error:
            raise self.fail(error.cause) from None


class Source:
    """A board file's name and text. Rows are made as they are read, to keep memory low."""

    def __init__(self, text: str, name: str, *, is_as_written: bool = False) -> None:
        self.text, self.name = text, name
        self.is_as_written = is_as_written
        """Whether the user named the format, and so vouches for labels that look like slips."""

    @cached_property
    def first_row(self) -> Row | None:
        return next(self._rows(), None)

    @property
    def header(self) -> Row:
        if self.first_row is None:
            raise BadInput("holds no board")
        return self.first_row

    def body(self) -> Iterator[Row]:
        """The rows after the header."""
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
        labels, reading = range(1, cells + 1), f"read as {format}"
        return Board(cells, lines, self.name, labels=labels, weights=weights, reading=reading)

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
