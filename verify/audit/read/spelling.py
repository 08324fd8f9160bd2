"""Undoing what terminals, typesetters and spreadsheets do to numbers. Lines keep their places."""

import csv
import io
import re
import unicodedata
from collections import defaultdict

from ...options import Auditing
from .numbers import COMMA, PASSED, SPACE, TOKEN

_SIGNS = str.maketrans("−–‐‑’│┃║┆⋅“”", '----\'||||·""', "\u200b\u2060\ufeff`$")
_DRESS = (
    (r"\x1b\[[\d;]*[mK]", ""),  # colours
    (r"(?<![\w*])\*\*([^*\n]{1,200})\*\*(?!\w)", r"\1"),  # bold type
    (r"(?<![⁻⁰¹²³⁴-⁹])(?=[⁻⁰¹²³⁴-⁹])", "^"),
    (r"\{,\}", COMMA),
    (r"(?<=\d)\\,(?=\d{3})", SPACE),
    (r"\\(?:num|text\w{0,2}|math\w\w)\{([^{}\n]*)\}", r"\1"),
    (r"\\[dt]?frac\{([^{}\n]*)\}\{([^{}\n]*)\}", r"\1/\2"),
    (r"\\(?:cdot|times)\b", "·"),
    (r"\\(?:hline|[a-z]+rule|(?:begin|end)(?:\{[^}\n]*\})+)|(?<!\\)\\(?=[{}%])", ""),
)
_THIN_SPACES = "\u00a0\u2007\u2009\u200a\u202f"
_CELL = re.compile(rf"[-+]?\.?\d[\d.,_' {COMMA}{SPACE}]*(?:[eE][-+]?\d+|/\d+)?%?")
_DECIMAL_COMMA = re.compile(r"(?<=[=: \t])(\d+),(?=\d+\b(?!,\d))")
_JOINED = str.maketrans(", ", COMMA + SPACE)


def spelled_plainly(text: str, options: Auditing) -> str:
    for pattern, plain in _DRESS:
        text = re.sub(pattern, plain, text)
    text = _with_groups(text, _THIN_SPACES, SPACE)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if options.get("p") is not None or options.get("activity") is not None:  # there is no list
        return re.sub(r"(?<=\d),(?=\d)", COMMA, text)
    return _DECIMAL_COMMA.sub(rf"\1{COMMA}", text) if options.get("decimal") == "," else text


def with_digit_groups(text: str, options: Auditing) -> str:
    alone = r"\s*[1-9]\d{0,2}(?: \d{3})" + ("+" if options.get("total") else "{2,}") + r"\s*"
    if re.fullmatch(alone, text) and not options.get("layout"):
        return re.sub(r"(?<=\d) (?=\d)", SPACE, text)
    if re.match(r"[^\d,]*,\D*\n\d+(?:,\d+)+\s|\s*(?:\d+,\d{3}\s+){2}", text):
        return text  # `12,162` is a row of CSV here
    return _with_groups(_with_groups(text, ",", COMMA), " ", SPACE)


def _with_groups(text: str, marks: str, joint: str) -> str:
    """`3,536` is one number if all runs of digits in like places are grouped in threes too."""
    places = defaultdict(list)
    for run in re.finditer(rf"(?<![\w.{COMMA}{SPACE}])\d+(?:[{marks}]\d+)+", text):
        before = text[max(0, run.start() - 2) : run.start()]
        places[re.findall(r'(?:[;|"\t(\[{]|[=:] ?)?\Z', before)[0]].append(run)
    characters = list(text)
    for lead, runs in places.items():
        may_be_list = lead in ("(", "[", "{") or (marks == " " and lead not in ("= ", ": ", '"'))
        if not may_be_list and all(re.fullmatch(r"[1-9]\d{0,2}(?:\D\d{3})+", r[0]) for r in runs):
            for run in runs:
                characters[run.start() : run.end()] = re.sub(r"\D", joint, run[0])
    return "".join(characters)


def with_plain_cells(text: str) -> str:
    """Only numbers stay in the rows of a delimited table, since notes differ from row to row."""
    readings = {delimiter: _records(text, delimiter) for delimiter in "\t;|," if delimiter in text}
    data = {key: [c for _, c in records if _is_data(c)] for key, records in readings.items()}
    delimiter = max(data, key=lambda key: len(data[key]), default=None)
    if delimiter is None or not data[delimiter]:
        return text
    rows = (enumerate(cells) for cells in data[delimiter])
    notes = {at for row in rows for at, cell in row if _is_note(cell)}
    lines = text.split("\n")
    for span, cells in readings[delimiter]:
        if _is_data(cells):
            name = next(at for at, cell in enumerate(cells) if cell)  # it may name the row
            cells += [""] * (max(notes, default=0) + 1 - len(cells))
            for at in notes - {name}:
                cells[at] = cells[at] if _CELL.fullmatch(cells[at]) else PASSED
            row = delimiter.join(c.translate(_JOINED) if _CELL.fullmatch(c) else c for c in cells)
            lines[span] = [row] + [""] * (len(lines[span]) - 1)
        elif not any(cells):
            lines[span] = [""] * len(lines[span])
    return "\n".join(lines)


def _records(text: str, delimiter: str) -> list[tuple[slice, list[str]]]:
    """Each record's lines and cells. A spreadsheet writes a long number as `="123"`."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    records, start = [], 0
    try:
        for cells in reader:
            plain = [cell.strip().removeprefix("=").strip("\"'") for cell in cells]
            records.append((slice(start, reader.line_num), plain))
            start = reader.line_num
    except csv.Error:
        return []
    return records


def _is_data(cells: list[str]) -> bool:
    """Two or more numbers, and no other cell that could hold one."""
    numeric = [cell for cell in cells if TOKEN.search(cell) or set(cell) & set("[]{}")]
    return len(numeric) > 1 and all(map(_CELL.fullmatch, numeric))


def _is_note(cell: str) -> bool:
    return (PASSED in cell or any(map(str.isalpha, cell))) and not _CELL.fullmatch(cell)
