"""The one reader of rows and fields. Boards, files of numbers and audited tables all use it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...solvers.boards.rules import SCALING
from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput

DELIMITERS = "\t;,"
SPACES = " "
"""As a delimiter, this stands for any run of white space."""
NO_DELIMITER = "\x1f"
"""With this, each row is one field."""
SPREADSHEET_ERROR = r"#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"

_MOST_DIGITS = 30
_WHOLE_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{_MOST_DIGITS}}}")
_COMMENT = re.compile(rf'\s*(?:(?!{SPREADSHEET_ERROR})#|%|"[#%] )')
_REMARK = re.compile(r"\s[#%](?:\s|$)")
_NAMED_DELIMITER = re.compile(r'"?sep=(.)"?[\s,;]*')
_MARKDOWN_RULE = re.compile(r"\s*\|[-|: ]*-[-|: ]*")


class Row(NamedTuple):
    """The fields of one row, and the number of the file's line on which it starts."""

    line: int
    words: list[str]

    def fail(self, cause: str) -> BadInput:
        return BadInput(cause, line=self.line)

    def field(self, column: int) -> str:
        """A short row has empty fields at its end."""
        return self.words[column] if column < len(self.words) else ""

    def numbers(self, words: Sequence[str] | None = None) -> list[int]:
        words = self.words if words is None else words
        joined = "".join(words)
        if not (joined.isascii() and joined.isdecimal() and max(map(len, words)) <= _MOST_DIGITS):
            for word in words:
                if not _WHOLE_NUMBER.fullmatch(word):
                    cause = f"{word!r:.40} is not a whole number of at most {_MOST_DIGITS} digits"
                    has_decimals = re.fullmatch(r"\d*[.,]\d+", word)
                    raise self.fail(f"{cause}. {SCALING}" if has_decimals else cause)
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


class Sheet(NamedTuple):
    """The rows of a file that are not empty, each without the empty fields at its end."""

    rows: list[Row]
    comments: list[Row]
    """They are split like the other rows, and keep their marks."""
    spaced: Sequence[str] = ()
    """The file's lines, if only spaces part their fields."""


def split(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Iterator[Row]:
    """Every row, the empty ones too. Fields may be quoted as in CSV, and may then span lines."""
    if delimiter == SPACES:
        lines = (" ".join(line.split()) for line in lines)
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for fields in reader:
            yield Row(start, [field.strip() for field in fields])
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"the row cannot be split into fields: {error}", line=start) from None


def has_several_fields(fields: Sequence[str]) -> bool:
    return len(fields) > 1


def delimiter_of(
    lines: Sequence[str],
    marks: str = DELIMITERS,
    fits: Callable[[list[str]], bool] = has_several_fields,
) -> str | None:
    """The mark under which the most lines fit, or of those the first. None if no line fits."""

    def fitting(mark: str) -> int:
        candidates = (line.strip() for line in lines)
        holding = (line for line in candidates if mark in line)
        return sum(fits(_fields_of(line, mark)) for line in holding)

    counts = {mark: fitting(mark) for mark in marks}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def _fields_of(line: str, delimiter: str) -> list[str]:
    """Of one line that is read alone, where a stray quote cannot swallow the next ones."""
    if '"' not in line:
        parts = line.split(None if delimiter == SPACES else delimiter)
        return [part.strip() for part in parts]
    return next(split([line[: csv.field_size_limit() - 1]], delimiter)).words


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def sheet_of_text(text: str, find_delimiter: Callable[[list[str]], str]) -> Sheet:
    """Excel's first row `sep=;` names the delimiter, and so do the bars of a Markdown table.

    Otherwise `find_delimiter` says which it is, given the lines that are not empty.
    """
    lines = text.replace("\ufeff", "").split("\n")
    filled = [line for line in lines if line.strip()]
    if filled and (named := _NAMED_DELIMITER.fullmatch(filled[0])):
        delimiter, lines[lines.index(filled[0])] = named[1], ""
    elif any(map(_MARKDOWN_RULE.fullmatch, filled[:20])):
        delimiter = "|"
        lines = [
            "" if _MARKDOWN_RULE.fullmatch(one) else one.strip().removeprefix("|") for one in lines
        ]
    else:
        delimiter = find_delimiter(filled)
    comments = []
    for at, line in enumerate(lines):
        if is_comment(line):
            comments.append(Row(at + 1, _fields_of(line, delimiter)))
            lines[at] = ""
        elif delimiter == SPACES and '"' not in line:
            lines[at] = _REMARK.split(line, maxsplit=1)[0]
    sheet = _trimmed(split(lines, delimiter, strict=True), comments)
    return sheet._replace(spaced=lines) if delimiter == SPACES else sheet


def sheet_of_cells(cells: Iterable[Iterable[str]]) -> Sheet:
    """From a workbook, where a comment is a lone cell with a space after its #."""
    rows: list[Row] = []
    comments: list[Row] = []
    for line, fields in enumerate(cells, 1):
        row = Row(line, [field.strip() for field in fields])
        is_remark = row.field(0).startswith("# ") and not any(row.words[1:])
        (comments if is_remark else rows).append(row)
    return _trimmed(rows, comments)


def _trimmed(rows: Iterable[Row], comments: list[Row]) -> Sheet:
    """Without the empty rows, and the empty fields at a row's end."""
    kept = []
    for row in rows:
        if any(row.words):
            kept.append(row)
            limits.require_size(0, len(kept) - 1)  # one row may be headings
    for row in (*kept, *comments):
        while row.words and not row.words[-1]:
            row.words.pop()
    return Sheet(kept, comments)


def without_empty_columns(rows: list[Row]) -> list[Row]:
    filled = sorted({column for row in rows for column, word in enumerate(row.words) if word})
    if filled == list(range(len(filled))):
        return rows
    return [Row(line, [words[at] for at in filled if at < len(words)]) for line, words in rows]
