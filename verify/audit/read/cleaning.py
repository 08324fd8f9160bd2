"""Undoing what terminals, notebooks and typesetters do to text. Every line keeps its number."""

import re
from itertools import pairwise

from .tokens import GROUP_COMMA

_SPELLINGS = str.maketrans(
    "−–‐‑⁻⁰¹²³⁴⁵⁶⁷⁸⁹０１２３４５６７８９\u00a0\u2007\u2009\u200a\u202f’│┃║┆⋅“”",
    '-----01234567890123456789     \'||||·""',
    "\u200b\u2060\ufeff`$",
)
_DRESS = (
    (r"\x1b\[[\d;]*[mK]", ""),  # colours
    (r"^(?:(?:In|Out) ?\[\d+\](?://\w+)?:?=?|[%$]\d+ =|\(%[io]\d+\))|\[,\d+\]", ""),  # prompts
    (r"(?<![\w*])\*\*([^*\n]{1,200})\*\*(?!\w)", r"\1"),  # bold type
    (r"\*\*|(?<![⁻⁰¹²³⁴-⁹])(?=[⁻⁰¹²³⁴-⁹])", "^"),
    (r"\{,\}", GROUP_COMMA),
    (r"\\(?:num|text\w{0,2}|math\w\w)\{([^{}\n]*)\}", r"\1"),
    (r"\\[dt]?frac\{([^{}\n]*)\}\{([^{}\n]*)\}", r"\1/\2"),
    (r"\\\\(?:\[\w+\])?", ";"),  # the end of a row
    (r"\\(?:cdot|times)\b", "·"),
    (r"\\(?:[,;: \[\]()]|left|right|q?quad|hline|[a-z]+rule|(?:begin|end)(?:\{[^}\n]*\})+)", " "),
    (r"\\(?=[{}%])", ""),
)
_PLACED = re.compile(r" *\[(\d{1,9})\]((?: +\"?(?:-?\d[-+\d.e]*|NA|NaN|-?Inf)\"?)+) *")
_COLUMNS = re.compile(r" *Columns? (\d{1,9})(?: \w+ \d+)?:? *")


def cleaned(lines: list[str]) -> str:
    text = "\n".join(_unbroken(lines))
    for pattern, plain in _DRESS:
        text = re.sub(pattern, plain, text, flags=re.MULTILINE)
    lines = text.translate(_SPELLINGS).split("\n")
    for undo in (_join_strips, _lower_exponents, _bracket_vectors, _drop_column_numbers):
        undo(lines)
    return "\n".join(lines)


def _unbroken(lines: list[str]) -> list[str]:
    """Mathematica and bc break long output with a backslash, even inside a number."""
    whole: list[str] = []
    parts: list[str] = []
    for line in lines:
        part = line.lstrip(" >") if parts else line
        if part.endswith("\\") and not part.endswith("\\\\"):
            parts.append(part[:-1])
        else:
            whole += ["".join([*parts, part]), *[""] * len(parts)]
            parts = []
    return [*whole, "".join(parts)]


def _join_strips(lines: list[str]) -> None:
    """SymPy cuts a wide picture into strips of two lines, with an arrow at each cut."""
    for at in reversed(range(len(lines) - 4)):
        if all(line.endswith((" >", " ↪")) for line in lines[at : at + 2]):
            gap, *following = lines[at + 2 : at + 5]
            if not gap.strip() and all(line.startswith((">", "↪")) for line in following):
                joined = (
                    a[:-2] + b[2:] for a, b in zip(lines[at : at + 2], following, strict=True)
                )
                lines[at : at + 5] = *joined, "", "", ""


def _lower_exponents(lines: list[str]) -> None:
    """SymPy, Maple and Mathematica print exponents on the line above."""
    for at, (above, line) in enumerate(pairwise(lines)):
        if "+" not in line or not above.replace(" ", "").isdigit():
            continue
        powers = list(re.finditer(r"\d+", above))
        if all(line[power.start() - 1 : power.start()].isalpha() for power in powers):
            cuts = pairwise([0, *(power.start() for power in powers), len(line)])
            marks = [*(f"^{power[0]}" for power in powers), ""]
            lowered = (line[a:b] + mark for (a, b), mark in zip(cuts, marks, strict=True))
            lines[at : at + 2] = "", "".join(lowered)


def _bracket_vectors(lines: list[str]) -> None:
    """R starts each line with the place of its first value, from 1: `[1] 1 64 2016`."""
    placed = [(at, match) for at, line in enumerate(lines) if (match := _PLACED.fullmatch(line))]
    if any(int(match[1]) == 0 for _, match in placed):
        return
    values = last = 0
    for at, match in placed:
        if int(match[1]) == 1:
            lines[at], values = f"[{match[2]}]", 0
        elif int(match[1]) == values + 1:
            lines[last], lines[at] = lines[last].removesuffix("]"), f"{match[2]}]"
        else:
            continue
        values, last = values + len(match[2].split()), at


def _drop_column_numbers(lines: list[str]) -> None:
    """MATLAB and Octave head each part of a long row: `Columns 7 through 12`."""
    values = 0
    for at, line in enumerate(lines):
        match = _COLUMNS.fullmatch(line)
        if match and int(match[1]) in (1, values + 1):
            lines[at], values = "", int(match[1]) - 1
        else:
            values += len(line.split())
