"""Undoing what terminals, typesetters and spreadsheets do to numbers. Lines keep their places."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress

from ....solvers.runtime.errors import BadInput
from ...files import rows
from ...options import Auditing, Of
from .numbers import COMMA, PASSED, SPACE, TOKEN

_SIGNS = str.maketrans("−–‐‑’│┃║┆⋅“”", '----\'||||·""', "\u200b\u2060\ufeff`$")
_DRESS = (
    (r"\x1b\[[\d;]*[mK]", ""),  # a terminal's colours
    (r"(?<![\w*])\*\*([^*\n]{1,200})\*\*(?!\w)", r"\1"),  # Markdown's bold type
    (r"(?<![⁻⁰¹²³⁴-⁹])(?=[⁻⁰¹²³⁴-⁹])", "^"),  # raised digits
    # The rest are LaTeX's: digit groups, fonts, fractions, products, and the rules of tables.
    (r"\{,\}", COMMA),
    (r"(?<=\d)\\,(?=\d{3})", SPACE),
    (r"\\(?:num|text\w{0,2}|math\w\w)\{([^{}\n]*)\}", r"\1"),
    (r"\\[dt]?frac\{([^{}\n]*)\}\{([^{}\n]*)\}", r"\1/\2"),
    (r"\\(?:cdot|times)\b", "·"),
    (r"\\(?:hline|[a-z]+rule|(?:begin|end)(?:\{[^}\n]*\})+)|(?<!\\)\\(?=[{}%])", ""),
)
_THIN_SPACES = "\u00a0\u2007\u2009\u200a\u202f"
_DELIMITERS = "\t;|,"
_NUMERIC_FIELD = re.compile(rf"[-+]?\.?\d[\d.,_' {COMMA}{SPACE}]*(?:[eE][-+]?\d+|/\d+)?%?")
_DECIMAL_COMMA = re.compile(r"(?<=[=: \t])(\d+),(?=\d+\b(?!,\d))")
_GROUPED_IN_THREES = re.compile(r"[1-9]\d{0,2}(?:\D\d{3})+")
_JOINED = str.maketrans(", ", COMMA + SPACE)


def is_of_measures(options: Auditing) -> bool:
    """Whether the answer is a chance or a weighted total, and no count."""
    return options.get("p") is not None or options.get("activity") is not None


def is_of_one_number(options: Auditing) -> bool:
    is_no_table = options.get("of") not in (None, Of.TABLE)
    return bool(options.get("total")) or is_no_table or is_of_measures(options)


def spelled_plainly(text: str, options: Auditing) -> str:
    for pattern, plain in _DRESS:
        text = re.sub(pattern, plain, text)
    text = _with_groups(text, _THIN_SPACES, SPACE)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if is_of_measures(options):  # there is no list, so a comma between digits is in a number
        return re.sub(r"(?<=\d),(?=\d)", COMMA, text)
    return _DECIMAL_COMMA.sub(rf"\1{COMMA}", text) if options.get("decimal") == "," else text


def with_digit_groups(text: str, options: Auditing) -> str:
    """`12 162` alone is a row of a table, unless a total is asked for. `3 583 937` is a number."""
    groups = "+" if is_of_one_number(options) else "{2,}"
    is_one_number = re.fullmatch(rf"\s*[1-9]\d{{0,2}}(?: \d{{3}}){groups}\s*", text)
    if is_one_number and not options.get("layout"):
        return re.sub(r"(?<=\d) (?=\d)", SPACE, text)
    has_headings = re.match(r"[^\d,]*,\D*\n\d+(?:,\d+)+\s", text)
    if has_headings or re.match(r"\s*(?:\d+,\d{3}\s+){2}", text):
        return text  # `12,162` is a row of CSV here
    return _with_groups(_with_groups(text, ",", COMMA), " ", SPACE)


def _with_groups(text: str, marks: str, joint: str) -> str:
    """`3,536` is one number if all runs of digits after the same sign are grouped in threes too."""
    runs_after = defaultdict(list)
    for run in re.finditer(rf"(?<![\w.{COMMA}{SPACE}])\d+(?:[{marks}]\d+)+", text):
        before = text[max(0, run.start() - 2) : run.start()]
        sign = re.findall(r'(?:[;|"\t(\[{]|[=:] ?)?\Z', before)[0]
        runs_after[sign].append(run)
    characters = list(text)
    for sign, runs in runs_after.items():
        may_be_list = sign in ("(", "[", "{") or (marks == " " and sign not in ("= ", ": ", '"'))
        if not may_be_list and all(_GROUPED_IN_THREES.fullmatch(run[0]) for run in runs):
            for run in runs:
                characters[run.start() : run.end()] = re.sub(r"\D", joint, run[0])
    return "".join(characters)


def with_plain_cells(text: str) -> str:
    """Only numbers stay in the rows of a delimited table, since notes differ from row to row."""
    lines = text.split("\n")
    delimiter = rows.delimiter_of(lines, _DELIMITERS, lambda fields: _is_data(_unwrapped(fields)))
    records = _records(lines, delimiter) if delimiter else []
    data = [(span, fields) for span, fields in records if _is_data(fields)]
    notes = {at for _, fields in data for at, field in enumerate(fields) if _is_note(field)}
    for span, fields in data:
        lines[span.start] = str(delimiter).join(_without_notes(fields, notes))
        lines[span.start + 1 : span.stop] = [""] * (len(span) - 1)
    for span, fields in records if data else ():
        if not any(fields):
            lines[span.start : span.stop] = [""] * len(span)
    return "\n".join(lines)


def _records(lines: list[str], delimiter: str) -> list[tuple[range, list[str]]]:
    """Each row's lines and fields. There are none if the text cannot be split."""
    with suppress(BadInput):
        found = list(rows.split(lines, delimiter))
        ends = [*(row.line - 1 for row in found[1:]), len(lines)]
        return [
            (range(row.line - 1, end), _unwrapped(row.words))
            for row, end in zip(found, ends, strict=True)
        ]
    return []


def _unwrapped(fields: list[str]) -> list[str]:
    """A spreadsheet writes a long number as `="123"`."""
    return [field.removeprefix("=").strip("\"'") for field in fields]


def _is_data(fields: list[str]) -> bool:
    """Two or more numbers, and no other field that could hold one."""
    numeric = [field for field in fields if TOKEN.search(field) or set(field) & set("[]{}")]
    return len(numeric) > 1 and all(map(_NUMERIC_FIELD.fullmatch, numeric))


def _is_note(field: str) -> bool:
    has_words = PASSED in field or any(map(str.isalpha, field))
    return has_words and not _NUMERIC_FIELD.fullmatch(field)


def _without_notes(fields: list[str], notes: set[int]) -> list[str]:
    """The first field that is filled stays, since it may name the row."""
    name = next(at for at, field in enumerate(fields) if field)
    padded = fields + [""] * (max(notes, default=0) + 1 - len(fields))
    plain = []
    for at, field in enumerate(padded):
        if _NUMERIC_FIELD.fullmatch(field):
            plain.append(field.translate(_JOINED))
        else:
            plain.append(PASSED if at in notes and at != name else field)
    return plain
