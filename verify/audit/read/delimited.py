"""Tables with a header: CSV and its kin, Markdown, LaTeX and plain columns, down or across."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile

from ....solvers.runtime.errors import BadInput
from .labels import CLAIMS, Label, Role, heading, label_of, role_of_word, words_of
from .numerals import size_of
from .series import MANY, Form, Pair, Series, counts_up, size_slot
from .tokens import QUOTES, Kind, Token, by_line, spelled

Cell = list[Token]
Row = list[Cell]

_DELIMITERS = ("|", "&", "\t", ";", ",", "  ", " ")
_DRESS = QUOTES | {"=", ";", "#", "%"}
_HEADERS_TRIED = 20


def read_columns(tokens: Sequence[Token]) -> list[Series]:
    """The columns under the first line that heads a table."""
    lines = [line for line in by_line(tokens) if any(t.kind is not Kind.MARK for t in line)]
    starts = [
        at
        for at, (above, line) in enumerate(pairwise(lines), 1)
        if len(_numbers(line)) > 1
        and words_of(above)
        and len(_numbers(above)) < len(_numbers(line))
    ]
    for start in starts[:_HEADERS_TRIED]:
        # A data frame prints the name of its index on a line of its own.
        has_index_name = start > 1 and len(lines[start - 1]) == 1
        for delimiter in _DELIMITERS:
            header = next(_rows([lines[start - 1 - has_index_name]], delimiter))
            header = [lines[start - 1], *header] if has_index_name else header
            body_delimiter = delimiter.replace("  ", " ")
            first = next(_rows([lines[start]], body_delimiter))
            if labels := _labels(header, first, is_spaced=body_delimiter == " "):
                body = list(_rows(lines[start:], body_delimiter))
                if found := _columns(labels, body, is_spaced=body_delimiter == " "):
                    return found
    return []


def read_across(numbers: Sequence[Token]) -> list[Series]:
    """Blocks of a line of sizes, with lines of as many values under it."""
    lines = by_line(numbers)
    found = []
    at, following = 0, None
    while at < len(lines):
        sizes, at = lines[at], at + 1
        is_named = len(sizes) > 1 and _heads_sizes(sizes)
        is_counted = len(sizes) >= MANY and (counts_up(sizes, 0) or counts_up(sizes, 1))
        goes_on = following is not None and counts_up(sizes, following)
        if not (is_named or is_counted or goes_on):
            continue
        last = sizes[-1]
        trailing = islice(last.after(), 2)
        has_total = Role.TOTAL in map(
            role_of_word, words_of(t for t in trailing if t.line == last.line)
        )
        after_last = (size_of(last.text) or 0) + 1
        end = at
        while end < len(lines) and len(lines[end]) == len(sizes) + has_total:
            if counts_up(lines[end], after_last) or _row_heading(lines[end][0]).role is Role.SIZE:
                break
            end += 1
        if end == at or (end - at >= len(sizes) and not goes_on):
            continue
        for values in lines[at:end]:
            pairs = list(map(Pair, sizes, values))
            total = values[-1] if has_total else None
            found.append(Series(Form.ACROSS, _row_heading(values[0]), pairs, total=total))
        at, following = end, after_last
    return found


def _heads_sizes(numbers: Sequence[Token]) -> bool:
    """Whether a line is a name for sizes, and then nothing but rising sizes."""
    sizes = [size_of(number.text) for number in numbers]
    rising = all(a is not None and b is not None and a < b for a, b in pairwise(sizes))
    marks = {number.previous.text for number in numbers[1:] if number.previous}
    plain = all(mark in _DELIMITERS or mark in QUOTES or mark[-1].isdigit() for mark in marks)
    return rising and plain and _row_heading(numbers[0]).role is Role.SIZE


def _row_heading(first: Token) -> Label:
    lead = []
    for token in first.before():
        if token.line != first.line:
            break
        lead.append(token)
    cell = _stripped([token for token in reversed(lead) if token.text not in _DELIMITERS])
    return heading(cell, spelled(cell).rstrip(":")) if cell else label_of(first)


def _numbers(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind is Kind.NUMBER]


def _is_number(cell: Cell) -> bool:
    return len(cell) == 1 and cell[0].kind is Kind.NUMBER


def _stripped(cell: Cell) -> Cell:
    kept = [at for at, token in enumerate(cell) if token.text not in _DRESS]
    return cell[kept[0] : kept[-1] + 1] if kept else []


def _rows(lines: Sequence[Sequence[Token]], delimiter: str) -> Iterator[Row]:
    """`csv` splits the lines. It sees delimiters and quotes, and for any other token its place."""
    tokens = [token for line in lines for token in line]
    texts, place = [], 0
    for line in lines:
        text = []
        for token in line:
            indent = token.space.rpartition("\n")[2]
            if delimiter == "\t":
                text.append("," * indent.count("\t"))
            elif delimiter in indent.replace("\t", "  ") and token is not line[0]:
                text.append(",")
            if token.text == delimiter:
                text.append(",")
            else:
                text.append('"' if token.text == '"' else f"{place} ")
            place += 1
        texts.append("".join(text) + "\n")
    try:
        for fields in csv.reader(texts):
            places = (field.replace(",", " ").replace('"', " ").split() for field in fields)
            yield [_stripped([tokens[int(place)] for place in cell]) for cell in places]
    except csv.Error as error:
        raise BadInput(f"cannot be read as CSV: {error}", line=tokens[0].line) from None


def _labels(header: Row, first: Row, *, is_spaced: bool) -> list[Label]:
    """The label of each column, if the one row can be the header of the other."""
    if sum(map(_is_number, first)) < 2 or any(map(_is_number, header)):
        return []
    labels = [heading(cell, spelled(cell)) if cell else Label() for cell in header]
    is_named = any(label.role in CLAIMS or label.role is Role.SIZE for label in labels)
    unnamed = len(first) - len(labels)
    if is_spaced:
        is_plain = all(_numbers(cell) for cell in first[:2])
        fits = is_named and is_plain and all(header) and unnamed in (0, 1)
    else:
        fits = len(labels) > 1 and (unnamed == 0 or (is_named and unnamed <= 1))
    if fits and len(labels) == 1 and labels[0].role is Role.SIZE:
        return [*labels, Label()]
    return [Label()] * unnamed + labels if fits else []


def _columns(labels: list[Label], body: list[Row], *, is_spaced: bool) -> list[Series]:
    if is_spaced:  # spaces cannot show which cell of a short row is empty
        body = [row for row in body if len(row) == len(labels) or _is_total_row(row)]
    body = [row + [[]] * (len(labels) - len(row)) for row in body if not any(row[len(labels) :])]
    data = [row for row in body if sum(map(_is_number, row)) > 1]
    slots = [[row[at][0] for row in data if _is_number(row[at])] for at in range(len(labels))]
    first = next((at for at, slot in enumerate(slots) if slot), 0)
    key = size_slot(slots[first:], labels[first:], or_first=labels[first].role not in CLAIMS)
    if key is None:
        return []
    key += first
    if len(data) < 2 and (labels[key].role is not Role.SIZE or len(labels) > MANY):
        return []  # a title over a list
    # Tables may stand side by side, each with its own column of sizes.
    keys = [at for at, label in enumerate(labels) if label == labels[key] and label.name] or [key]
    totals = [row for row in body if _is_total_row(row)]
    for row in takewhile(lambda row: row is not data[-1], [] if is_spaced else body):
        if not _is_number(row[key]) and any(map(_is_number, row)) and not _is_total_row(row):
            line = next(filter(None, row))[0].line
            raise BadInput(f"{spelled(row[key])!r:.60} is not a size", line=line)
    found = []
    for at, label in enumerate(labels):
        own_key = max((one for one in keys if one < at), default=key)
        if at in keys or not slots[at]:
            continue
        pairs = [
            Pair(row[own_key][0], _value(row[at]))
            for row in body
            if _is_number(row[own_key]) and row[at] and (_numbers(row[at]) or len(row[at]) == 1)
        ]
        total = next((row[at][0] for row in totals if _is_number(row[at])), None)
        if pairs:
            found.append(Series(Form.COLUMNS, label, pairs, labels[key], at + 1, total))
    return found


def _is_total_row(row: Row) -> bool:
    cell: Cell = next(filter(None, row), [])
    return bool(cell) and heading(cell, "").role is Role.TOTAL


def _value(cell: Cell) -> Token:
    """A cell's number. Whatever else the cell holds is left for the account of the file."""
    is_number = cell[0].kind is Kind.NUMBER and not words_of(cell[1:2])
    return cell[0] if is_number else replace(cell[0], text=spelled(cell))
