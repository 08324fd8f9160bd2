"""Reading a table in whatever form it comes.

One reader takes the file. What it leaves is either passed over, and said to be, or looks like more
data, and is an error: no file may pass on a part of its content.
"""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from ..files.reading import PathLike, decode, read_bytes, require_short_numbers
from .binary import read_npy, read_xlsx
from .brackets import read_brackets
from .claimed import BARE_LIST, LAYOUTS, Claimed, Draft, Field, Hints
from .delimited import read_delimited
from .grids import names_size, size_of
from .logs import read_log, states_count, take_totals
from .polynomials import lower_exponents, read_polynomial

TableLike = PathLike | bytes | int | Iterable[object]

_PROMPT = re.compile(
    r"^(?:Out ?\[\d+\](?://\w+)?[=:]|%\d+ =|(?:Map|\w*Array)\(\d+\)(?= [\[{])|- (?=\d++$))"
    r"|\x1b\[[\d;]*m",
    re.MULTILINE,
)
_COMMENT = re.compile(r"\s*(?:#|//|%|```|>>> |In ?\[\d+\]|\? |c(?: |$)|dtype:|Name: )")
_ABBREVIATED = re.compile(r"^\.\.++(?: ++\.\.++)++ *$|^ ++\.\.\.? *$", re.MULTILINE)  # by pandas
_DATA = re.compile(
    r"""
    [\s|"']*[-+]?\d[\d.]*+(?:[eE][-+]?\d+)?                         # nothing but numbers
        (?:[\s,;|"']++[-+]?\d[\d.]*+(?:[eE][-+]?\d+)?)*+[\s,;|"']*$
    | \s*[Ff](?:_\{?\d++\}?\ *=|[(\[][-\d.]++[)\]]\ *=?)\ *\d[\d,\ ]*+$  # F_7 = 5, F(5..7) 0
    | \s*[-+]\ *\d*+\ ?\*?\ ?[a-z](?:\^|\*\*)\d                     # one more term
    | .*?(?:
        \d"?,\ ?"?\d++"?,\ ?"?\d++"?,\ ?"?\d++,\                    # a list, anywhere
        | \d,\d++,\d++,(?!\d{3}\b)\d++,\d
        | \b1(?:\ \d++){2}\ (?!\d{3}\b)\d++\ \d
        | [\[{][01][,:\ ]\ ?\d++[,\ ]\ ?\d
        | \w\ ?(?:\^|\*\*)\d++\ ?\+\ ?\d                            # a polynomial
    )
    """,
    re.VERBOSE,
)


def load_table(table: TableLike, hints: Hints) -> Claimed:
    """A path or `-`; a program's output, as bytes or text with a line break; or Python values."""
    if isinstance(table, str) and "\n" in table and not os.path.exists(table):  # noqa: PTH110
        table = table.encode(errors="replace")
    if isinstance(table, str | os.PathLike):
        return read_table(read_bytes(table), os.fspath(table), hints)
    if isinstance(table, bytes):
        return read_table(table, "(output)", hints)
    if hasattr(table, "columns") and hasattr(table, "to_csv"):  # a data frame
        return read_table(table.to_csv().encode(), "(data frame)", hints)
    if hasattr(table, "as_poly"):  # SymPy
        return read_table(str(table).encode(), "(polynomial)", hints)
    draft = Draft("(values)", hints, "Python values")
    if isinstance(table, Iterable):
        items = table.items() if hasattr(table, "items") else table
        _read_values(draft, list(islice(items, limits.TABLE_FIELDS + 1)))
    else:
        draft.values.append((None, Field(str(table), 0)))
    if len(draft.values) > limits.TABLE_FIELDS:
        raise draft.fail(0, f"there are more values than the limit of {limits.TABLE_FIELDS:,}")
    return draft.finish()


def _read_values(draft: Draft, items: list[Any]) -> None:
    if not all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        draft.add_list(Field(str(value), 0) for value in items)
        return
    for key, value in items:
        if (k := size_of(str(key))) is None:
            raise draft.fail(0, f"{key!r:.60} is not a size")
        draft.values.append((k, Field(str(value), 0)))


def read_table(data: bytes, name: str, hints: Hints) -> Claimed:
    if hints.layout not in (None, *LAYOUTS) or hints.decimal not in (None, ".", ","):
        raise BadInput(f"the layout is one of {', '.join(LAYOUTS)}, and the decimal mark . or ,")
    draft = Draft(name, hints)
    if data.startswith(b"PK\x03\x04"):
        read_xlsx(draft, data)
    elif data.startswith(b"\x93NUMPY"):
        read_npy(draft, data)
    else:
        _read_text(draft, decode(data, name))
    claimed = draft.finish()
    lone = list(claimed.entries) == [0] and BARE_LIST in draft.notes
    if lone and not claimed.total and claimed.entries[0].value > 1:
        cause = "there is one number only; if it is the total, give --total"
        raise draft.fail(claimed.entries[0].line, cause)
    return claimed


def _read_text(draft: Draft, text: str) -> None:
    if text.count("\n") > limits.TABLE_LINES:
        raise BadInput(f"{draft.name}: has more lines than the limit of {limits.TABLE_LINES:,}")
    if text.count(",") > limits.TABLE_COMMAS:
        raise BadInput(f"{draft.name}: has more commas than the limit of {limits.TABLE_COMMAS:,}")
    text = _unbroken(_PROMPT.sub("", text))
    require_short_numbers(text, draft.name)
    if dots := _ABBREVIATED.search(text):
        raise draft.fail(
            text[: dots.start()].count("\n") + 1, "the table is abbreviated; print it whole"
        )
    text = lower_exponents(text)
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    totals = Draft(draft.name, draft.hints)
    for number in take_totals(totals, lines):
        del lines[number]
    for number, line in list(lines.items()):
        if _COMMENT.match(line) and not _is_commented_header(line):
            draft.skipped.add(number)
            del lines[number]
    rest = "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
    used = _read_vector(draft, lines) or read_brackets(draft, rest)
    used = used or read_polynomial(draft, lines) or read_log(draft, lines)
    if used:
        draft.skipped |= lines.keys() - used
    else:
        read_delimited(
            draft,
            {n: line.lstrip("#% ") if _COMMENT.match(line) else line for n, line in lines.items()},
        )
    for number in sorted(draft.skipped & lines.keys()):
        if _DATA.match(lines[number]) or states_count(lines[number]):
            raise draft.fail(
                number,
                f"this looks like data, but is no part of what was read ({draft.form}); "
                "remove it, or start it with #",
            )
        if number > min((value.line for _, value in draft.values[:1]), default=0) and re.search(
            r"\d", lines[number]
        ):
            draft.example = draft.example or lines[number].strip()
    draft.form = draft.form if draft.values else "a total"
    draft.values += totals.values
    draft.notes += totals.notes


def _unbroken(text: str) -> str:
    """Mathematica breaks long output with a backslash, even inside a number. Lines keep count."""

    def join(broken: re.Match[str]) -> str:
        return re.sub(r"\\\n[ >]*", "", broken[0]) + "\n" * broken[0].count("\n")

    return re.sub(r"^(?:[^\n]*+(?<=[^\\]\\)\n)++[^\n]*+", join, text, flags=re.MULTILINE)


def _is_commented_header(line: str) -> bool:
    """As `numpy.savetxt` and gnuplot write one: `# k count`."""
    words = re.split(r"[\s,;]+", line.lstrip("#% ").strip())
    return line[0] in "#%" and 2 <= len(words) <= 6 and names_size(words[0]) and "=" not in line


def _read_vector(draft: Draft, lines: Mapping[int, str]) -> set[int] | None:
    """R starts each line with the place of its first value: `[1] 1 64 2016`."""
    fields: list[Field] = []
    used = set()
    for number, line in lines.items():
        if match := re.fullmatch(r" *\[(\d{1,9})\] +([\d\"][-+\d.e\" ]*)", line):
            if int(match[1]) != len(fields) + 1:
                return None
            fields += [Field(text, number) for text in match[2].split()]
            used.add(number)
    if used:
        draft.form = "an R vector"
        draft.add_list(fields)
    return used
