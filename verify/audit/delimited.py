"""Splitting lines of text into fields: CSV and its kin, Markdown, LaTeX and plain columns."""

import csv
import re
from collections.abc import Iterator, Mapping

from ...solvers.runtime.errors import BadInput
from .claimed import Draft, Field
from .grids import Row, is_number, names_size, read_grid

_SEPARATORS = {
    "|": "a table of bars", "&": "a LaTeX table", "\t": "tab-separated values",
    ";": "semicolon-separated values", ",": "comma-separated values", " ": "plain columns",
}  # fmt: skip
_RULE = re.compile(r"[-+=:|\s─-╿]*|sep=.|\\(?:begin|end|hline|\w+rule)(?:\s*[\[{][^][{}]*[]}])*\s*")
_SWALLOWED = re.compile(r"\n\W*\d(?:.*\n|\d*[\t;,])")  # a row of data, inside a quoted field
_SAMPLE = 200


def read_delimited(draft: Draft, lines: Mapping[int, str]) -> None:
    lines = {
        n: re.sub("[│┃║]", "|", line) for n, line in lines.items() if not _RULE.fullmatch(line)
    }
    digits = [n for n, line in lines.items() if re.search(r"\d", line)]
    sample = {n: lines[n] for n in digits[:: 1 + len(digits) // _SAMPLE]}
    fits = {separator: _fit(draft, sample, separator) for separator in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    if not fits[separator][0]:
        shared = [s for s in "|\t;" if all(s in line for line in sample.values())]
        shared += [","] * all(line.rstrip().endswith(",") for line in sample.values())
        separator = shared[0] if shared else "\t"
    rows = list(_split(draft, lines, separator))
    draft.form = _SEPARATORS[separator] if any(row[1:] for row in rows) else "one value to a line"
    read_grid(draft, _regrouped(draft, rows, separator))


def _fit(draft: Draft, lines: Mapping[int, str], separator: str) -> tuple[int, int]:
    """How many lines split into two or more numbers, then how many fields are not numbers."""
    if separator in ", " and len(lines) > 1:
        fields = [Field(line.strip(), n) for n, line in lines.items()]
        whole = [field.text for field in fields if is_number(field)]
        # A lone column with digit groups or decimal commas: only some of its lines would split.
        if 2 * len(whole) > len(fields) and any(separator not in text for text in whole):
            return 0, 0
    try:
        rows = [[is_number(f) for f in row if f.text] for row in _split(draft, lines, separator)]
    except BadInput:
        return 0, 0
    return sum(sum(row) > 1 for row in rows), -sum(row.count(False) for row in rows if sum(row) > 1)


def _split(draft: Draft, lines: Mapping[int, str], separator: str) -> Iterator[Row]:
    gaps = (
        len(line.split()) - 1 if separator == " " else line.count(separator)
        for line in lines.values()
    )
    draft.require_few(sum(gaps))
    if separator in "\t;,":
        numbers, read = list(lines), 0
        reader = csv.reader(
            (line + "\n" for line in lines.values()),
            delimiter=separator,
            skipinitialspace=True,
            strict=False,
        )
        try:
            for texts in reader:
                if reader.line_num > read + 1 and any(map(_SWALLOWED.search, texts)):
                    raise draft.fail(numbers[read], "a quote is opened here and not closed")
                yield [Field(text.strip(), numbers[read]) for text in texts]
                read = reader.line_num
        except csv.Error as error:
            raise draft.fail(numbers[read], f"cannot be read as CSV: {error}") from None
        return
    for number, line in lines.items():
        if separator == " ":
            wide = re.split(r"[ \t]{2,}", line.strip())
            headed = len(wide) > 1 and not re.match(r"\s*\d", line) and names_size(wide[0])
            texts = (
                wide
                if headed and not re.search(r"\d \d", line)
                else re.split(r"[ \t]+", line.strip())
            )
        elif separator == "|":
            texts = line.strip().removeprefix("|").removesuffix("|").split("|")
        else:
            *ended, last = re.split(
                r"\\\\(?:\[\w+\])?", re.sub(r"(?<!\\)%.*|\\(?:hline|\w+rule)", "", line)
            )
            yield from ([Field(text.strip(), number) for text in row.split("&")] for row in ended)
            texts = last.split("&")
        yield [Field(text.strip(), number) for text in texts]


def _regrouped(draft: Draft, rows: list[Row], separator: str) -> list[Row]:
    """Rejoin counts whose digit groups were split, as in `5,7,624,416`: rows of uneven width."""
    data = [row for row in rows if row[1:] and row[0].text.isdigit() and row[1].text]
    widths = {sum(bool(field.text) for field in row) for row in data}
    if separator not in ", " or len(widths) < 2 or draft.hints.layout in ("list", "across"):
        return rows

    def joined(row: Row) -> Field:
        return Field(separator.join(field.text for field in row[1:] if field.text), row[0].line)

    if all(is_number(joined(row)) for row in data):
        rejoined = {row[0].line: [row[0], joined(row)] for row in data}
        return [rejoined.get(row[0].line, row) if row else row for row in rows]
    usual = max(map(len, rows[: rows.index(data[0]) + 1]))
    for row in data:
        if any(map(is_number, row[usual:])):
            cause = f"this row has {len(row)} fields where {usual} are expected; quote the numbers"
            raise draft.fail(row[0].line, f"{cause}, or give --layout list")
    return rows
