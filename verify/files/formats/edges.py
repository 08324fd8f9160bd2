"""Edge lists: two labels to a row, as networkx, pandas and spreadsheets write them.

Any text is a label, so a heading, a comment or a slip of the hand would make a new cell in silence.
Where a row may be one of those or an edge, the file is refused.
"""

import csv
import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .rows import Row, Source, require_few_entries, without_remark

Label = int | str

_VERTEX = r"(node|vertex|id|end|cell)"
_FIRST_HEADING = re.compile(rf"(source|src|from|tail|start)(node|vertex)?(id)?|{_VERTEX}[1a]|u")
_SECOND_HEADING = re.compile(rf"(target|dst|dest|to|head|end)(node|vertex)?(id)?|{_VERTEX}[2b]|v")
_DATA_HEADING = re.compile(rf".*(weight|cost).*|{_VERTEX}[0-9c]|w")  # these cannot be passed over
_NO_WEIGHT = re.compile(r"|\{\}|1(\.0*)?|\{'weight': 1(\.0)?\}")
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{0,30})?([eE]\+[0-9]{1,2})?")
_SPREADSHEET_ERROR = r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
_MISSING = re.compile(rf"NaN|nan|NA|N/A|n/a|NULL|null|None|{_SPREADSHEET_ERROR}")
_COMMENT = re.compile(rf'\s*((?!{_SPREADSHEET_ERROR})#|%|sep=.\s*$|"[#%] )')
_STATED_SIZE = re.compile(
    r"(?i)\b(?:nodes|vertices|n)\W{1,3}(\d{1,9})|(\d{1,9}) (?:nodes|vertices)"
    r"|^\W+(\d{1,9}) (\d{1,9}) (\d{1,9})\s*$"
)
_AS_WRITTEN = "correct it, or pass --format edges to take labels as they are written"


class _Edge(NamedTuple):
    line: int
    ends: tuple[Label, Label]


def read(source: Source) -> Board:
    edges, reading = _edges(source.text)
    if not source.is_as_written:
        _refuse_slips(edges)
    labels = labelled.in_order(end for edge in edges for end in edge.ends)
    limits.require_size(len(labels))
    _require_idle_comments(source.text, edges, labels)
    lines = labelled.numbered(labels, (edge.ends for edge in edges)).lines
    return Board(len(labels), lines, source.name, labels=labels, reading=reading)


def has_its_shape(source: Source) -> bool:
    """Whether the rows are pairs, whatever doubts `read` may have of them."""
    try:
        _edges(source.text)
    except BadInput:
        return False
    return True


def require_plain_list(source: Source, board: Board) -> None:
    """With nothing to name the format, prose or another format's damaged file must not pass."""
    labels = board.labelled(range(board.cells))
    (line, first), *rest = _edges(source.text)[0]
    numbers = [label for label in labels if isinstance(label, int)]
    sizes = len({end for edge in rest for end in edge.ends}), len(rest)
    is_highest = len(numbers) == len(labels) and min(numbers) > 0 and max(numbers) in first
    may_be_counts = is_highest or first in (sizes, (max(numbers, default=0), len(rest)))
    if may_be_counts or re.match(r"\s*[cp]\s", source.text) or board.cells == 2 * len(board.lines):
        raise BadInput(
            "this row may be an edge, or else a header that does not fit the file; "
            "name the format with --format",
            line=line,
        )


def _require_idle_comments(text: str, edges: list[_Edge], labels: Sequence[Hashable]) -> None:
    """A comment must not be an edge of a label such as #tea, nor state a size that differs."""
    delimiter, known = _delimiter(text), set(map(str, labels))
    for line, row in enumerate(text.split("\n"), 1):
        if not _COMMENT.match(row):
            continue
        words = [word.strip(' "') for word in row.split(delimiter)]
        is_like_edge = len(words) == 2 and (
            words[1] in known or words[1][:1] == "#" or (delimiter and line > edges[0].line)
        )
        if is_like_edge and re.match(r"[#%][^\s#%]", words[0]):
            cause = "this may be a comment or an edge; put a space after its mark, or quote it"
            raise BadInput(cause, line=line)
        if line < edges[0].line and (stated := _STATED_SIZE.search(row)):
            size = int(median(int(number) for number in stated.groups() if number))
            if size != len(labels):
                raise BadInput(
                    f"this comment states {size} vertices, but the edges name {len(labels)}. An "
                    "edge list has no vertex without an edge; use a format such as GML or DIMACS",
                    line=line,
                )


def _edges(text: str) -> tuple[list[_Edge], str]:
    """The edges, and how they were read."""
    require_few_entries(text.count("\n") // 4)
    delimiter = _delimiter(text)
    rows = list(_rows(unicodedata.normalize("NFC", text).replace("\ufeff", ""), delimiter))
    filled = sorted({column for row in rows for column, word in enumerate(row.words) if word})
    if filled != list(range(len(filled))):
        rows = _with_columns(rows, filled)
    reading = "read as an edge list"
    if rows and (columns := _headed_columns(rows, delimiter)):
        for row in rows:
            if any(row.words[len(rows[0].words) :]):
                raise row.fail(
                    "this row has more fields than the headings; give each column a heading, or "
                    "leave out the row names (R: row.names=FALSE)"
                )
        one, other = (rows[0].words[column] for column in columns[:2])
        reading += f" from the columns {one!r:.40} and {other!r:.40}"
        rows = _with_columns([row for row in rows if row.words != rows[0].words], columns)
    if not rows:
        raise BadInput("holds no edges")
    edges = list(map(_edge, rows))
    labels = _labels({end for edge in edges for end in edge.ends})
    return [_Edge(line, (labels[one], labels[other])) for line, (one, other) in edges], reading


def _content(text: str) -> Iterator[tuple[int, str]]:
    for line, row in enumerate(text.split("\n"), 1):
        if row.strip(" \t,;") and not _COMMENT.match(row):
            yield line, row


def _delimiter(text: str) -> str | None:
    """What parts the first row's labels; None for spaces. networkx's data may hold commas."""
    _, first = next(_content(text), (0, ""))
    bare = re.sub(r'"[^"]*"|\{.*', "", without_remark(first).strip())
    return next((mark for mark in "\t;," if mark in bare), None)


def _rows(text: str, delimiter: str | None) -> Iterator[Row]:
    for count, (line, row) in enumerate(_content(text)):
        limits.require_size(0, count)
        if delimiter is None:
            row = " ".join(without_remark(row).split())
        elif '"' not in row:  # here a label may hold a space, as "Room #1" does
            row = re.split(r"\s[#%]\s", row, maxsplit=1)[0]
        fields = csv.reader([row], delimiter=delimiter or " ", skipinitialspace=True, strict=True)
        try:
            words = [word.strip() for word in next(fields, [])]
        except csv.Error as error:
            raise BadInput(f"the row cannot be split into labels: {error}", line=line) from None
        if any(words):
            yield Row(line, words)


def _with_columns(rows: list[Row], columns: list[int]) -> list[Row]:
    return [
        Row(row.line, [row.words[column] if column < len(row.words) else "" for column in columns])
        for row in rows
    ]


def _headed_columns(rows: list[Row], delimiter: str | None) -> list[int] | None:
    """If the first row is headings, the columns to read: the two ends, and then any weights.

    Headings are words that occur nowhere else, and that are usual ones or stand over numbers.
    """
    first = rows[0]
    later = {word for row in rows if row.words != first.words for word in row.words if word}
    headed = [column for column, word in enumerate(first.words) if word]
    words = [first.words[column] for column in headed]
    if first.words == ["", "0", "1"]:  # pandas' index, and its names for two columns
        return [1, 2]
    has_numbers = any(map(_NUMBER.fullmatch, later))
    if len(words) < 2 or any(
        w in later or (has_numbers and _NUMBER.fullmatch(w)) for w in words[:2]
    ):
        return None
    plain = [re.sub(r"[\W_]", "", word).lower() for word in first.words]
    ones, others, data = (
        [column for column in headed if heading.fullmatch(plain[column])]
        for heading in (_FIRST_HEADING, _SECOND_HEADING, _DATA_HEADING)
    )
    if len(ones) == len(others) == 1 and any(len(word) > 1 for word in [*words, *later]):
        return ones + others + [column for column in data if column not in ones + others]
    if later and all(map(_NUMBER.fullmatch, later)):
        # pandas writes its index first, with no heading.
        return list(range(headed[0], max(len(row.words) for row in rows)))
    if later and (delimiter in (",", ";") or max(map(len, words)) > 1 or words[0].isdecimal()):
        raise first.fail(
            "this row may be headings or an edge, as its labels occur nowhere else. If it is an "
            f"edge, put the row source{delimiter or ' '}target above it; if not, start it with #"
        )
    return None


def _edge(row: Row) -> _Edge:
    if len(row.words) < 2 or not all(row.words[:2]):
        raise row.fail("expected an edge, which is two labels; start any other row with #")
    if not _NO_WEIGHT.fullmatch(data := " ".join(row.words[2:]).strip()):
        raise row.fail(
            f"{data!r:.40} is a third field, and weights and other data are not supported. Keep "
            "only each edge's two ends, with no index, arrow or matrix (networkx: data=False)"
        )
    one, other = (word.lower() for word in row.words[:2])
    if (one, other) in (("source", "target"), ("from", "to"), ("src", "dst")):
        raise row.fail("this row looks like headings, in the middle of the edges; delete it")
    return _Edge(row.line, (row.words[0], row.words[1]))


def _labels(words: set[Label]) -> dict[Label, Label]:
    """8 and 8.0 are one label, as pandas writes both. Where 0 and 00 occur, all stay as text."""
    numbers = {word: Decimal(word) for word in words if _NUMBER.fullmatch(str(word))}
    wholes = {word: int(number) for word, number in numbers.items() if number == int(number)}
    spellings = [number for word, number in wholes.items() if str(word).isdecimal()]
    are_distinct = len(set(spellings)) == len(spellings)
    return {word: wholes.get(word, word) if are_distinct else word for word in words}


def _refuse_slips(edges: list[_Edge]) -> None:
    first_on = {end: edge.line for edge in reversed(edges) for end in edge.ends}
    words = sorted((line, label) for label, line in first_on.items() if isinstance(label, str))
    are_mostly_numbers = 2 * len(words) < len(first_on)
    texts = set(map(str, first_on))
    spelling: dict[str, str] = {}
    for line, word in words:
        key = unicodedata.normalize("NFKC", word).casefold().rstrip(".")
        cause = None
        if sum(map(word.count, "([{")) != sum(map(word.count, ")]}")):
            cause = "has half a bracket"
        elif word.endswith(":") or (": " in word and word.partition(": ")[0] in texts):
            cause = "has a colon, as in an adjacency list, which linefree does not read"
        elif _MISSING.fullmatch(word):
            cause = "looks like a missing value"
        elif are_mostly_numbers:
            cause = "is no whole number, as most labels here are"
        elif len(key) > 1 and spelling.setdefault(key, word) != word:
            cause = f"is nearly the label {spelling[key]!r:.40}"
        if cause:
            raise BadInput(f"the label {word!r:.40} {cause}; {_AS_WRITTEN}", line=line)
