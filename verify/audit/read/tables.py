"""From a file or from Python values to a claimed table.

Text is cleaned and tokenised. Each reader in turn finds series among the numbers that are left. One
series is the table, and all else is kept for `accounts`.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ...files.reading import PathLike, decode, read_bytes, require_short_numbers
from . import binary, lists, rows
from .choice import choose_table, lone_total, merged, stated_totals
from .claimed import Claimed, NoTable, ReadOptions, Rest, in_file
from .cleaning import cleaned
from .comments import without_comments
from .delimited import read_across, read_columns
from .entries import claim, require_ended
from .labels import Label
from .polynomials import read_polynomials
from .series import Form, Pair, Series
from .tokens import Kind, Token, by_line, tokenise, too_many_fields

TableLike = PathLike | bytes | int | Iterable[object]
Reader = Callable[[Sequence[Token]], list[Series]]

_READERS: dict[str | None, tuple[Reader, ...]] = {
    None: (
        read_across,
        rows.read_records_in_lines,
        rows.read_lines,
        rows.read_records,
        lists.read_lists,
        rows.read_lone_lines,
    ),
    "down": (rows.read_lines, lists.read_lists, rows.read_lone_lines),
    "across": (read_across, lists.read_lists),
    "list": (lists.read_as_one_list, lists.read_lists),
}


def load_table(table: TableLike, options: ReadOptions) -> Claimed:
    """A path or `-`; a program's output, as bytes or text with a line break; or Python values."""
    if isinstance(table, str) and "\n" in table and not os.path.exists(table):  # noqa: PTH110
        table = table.encode(errors="replace")
    if isinstance(table, str | os.PathLike):
        return read_table(read_bytes(table), os.fspath(table), options)
    if isinstance(table, bytes):
        return read_table(table, "(output)", options)
    if hasattr(table, "columns") and hasattr(table, "to_csv"):
        return read_table(table.to_csv().encode(), "(data frame)", options)
    if hasattr(table, "as_poly"):  # SymPy
        return read_table(str(table).encode(), "(polynomial)", options)
    with in_file("(values)"):
        return _read_values(table, options)


def read_table(data: bytes, name: str, options: ReadOptions) -> Claimed:
    with in_file(name):
        if data.startswith(binary.XLSX_START):
            lines, source = binary.workbook_lines(data, options.sheet)
        elif data.startswith(binary.NPY_START):
            lines, source = binary.array_lines(data)
        else:
            lines, source = _text_lines(decode(data, name), name), ""
        claimed = _read_lines(lines, name, options)
    return replace(claimed, reading=f"{source}: {claimed.reading}") if source else claimed


def _read_values(table: Any, options: ReadOptions) -> Claimed:
    def token(value: object) -> Token:
        return Token(Kind.NUMBER, str(value), 0)

    if not isinstance(table, Iterable):
        return claim("(values)", None, [token(table)], options)
    source = table.items() if hasattr(table, "items") else table
    items = list(islice(source, limits.TABLE_FIELDS + 1))
    if len(items) > limits.TABLE_FIELDS:
        raise too_many_fields()
    if not items:
        raise NoTable("holds no table of counts")
    if options.total:
        if len(items) > 1:
            raise BadInput("a total is one number, and no more")
        return claim("(values)", None, [token(items[0])], options)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        series = Series(Form.PAIRS, Label(), [Pair(token(k), token(value)) for k, value in items])
    else:
        series = Series(Form.LIST, Label(), [Pair(None, token(value)) for value in items])
    return claim("(values)", series, [], options)


def _text_lines(text: str, name: str) -> list[str]:
    if text.count("\n") > limits.TABLE_LINES:
        raise BadInput(f"has more lines than the limit of {limits.TABLE_LINES:,}")
    if text.count(",") > limits.TABLE_COMMAS:
        raise BadInput(f"has more commas than the limit of {limits.TABLE_COMMAS:,}")
    require_short_numbers(text, name)
    return text.split("\n")


def _read_lines(lines: list[str], name: str, options: ReadOptions) -> Claimed:
    kept, skipped = without_comments(lines, options.ignore)
    tokens = tokenise(cleaned(kept))
    _require_unabbreviated(tokens)
    numbers = [token for token in tokens if token.kind is Kind.NUMBER]
    if len(numbers) > limits.TABLE_FIELDS:
        raise too_many_fields()
    found = _find_series(tokens, numbers, options)
    # Two numbers that happen to stand together are still free to be a total.
    free = _left(numbers, (one for one in found if not one.is_slight))
    totals = stated_totals(free)
    rivals = [one for one in found if set(totals).isdisjoint(one.tokens())]
    table = None if options.total else choose_table(rivals, options.column, has_total=bool(totals))
    if table:
        totals += filter(None, [table.total])
        if table.form is Form.LIST:
            lists.require_whole(table)
    elif not (totals := totals or lone_total(free, is_asked=options.total)):
        table = _lone_value(numbers, found, options)
    values = (
        [pair.value for pair in table.pairs] if table and table.form is not Form.POLYNOMIAL else []
    )
    require_ended(values, totals)
    judged = {*totals, *(table.tokens() if table else ())}
    others = [one for one in rivals if not judged.issuperset(pair.value for pair in one.pairs)]
    figures = (token for token in tokens if token.kind not in (Kind.WORD, Kind.MARK))
    loose = [token for token in _left(figures, others) if token not in judged]
    rest = Rest(lines, options, table, others, loose, skipped)
    return replace(claim(name, table, totals, options), rest=rest)


def _require_unabbreviated(tokens: Sequence[Token]) -> None:
    for line in by_line(tokens):
        if all(token.text.startswith(("..", "…", "⋮")) or token.text in "|=>" for token in line):
            ends = (line[0].previous, line[-1].next)
            has_dots = any(token.text not in "|=>" for token in line)
            if has_dots and all(end and end.kind is Kind.NUMBER for end in ends):
                raise BadInput("the table is abbreviated; print it whole", line=line[0].line)


def _find_series(tokens: list[Token], numbers: list[Token], options: ReadOptions) -> list[Series]:
    found = read_polynomials(tokens)
    if options.layout in (None, "down"):
        found += read_columns(tokens)
    for reader in _READERS[options.layout]:
        found += reader(_left(numbers, found))
    return merged(lists.with_sizes(found))


def _left(tokens: Iterable[Token], found: Iterable[Series]) -> list[Token]:
    used = {token for series in found for token in series.tokens()}
    return [token for token in tokens if token not in used]


def _lone_value(numbers: list[Token], found: list[Series], options: ReadOptions) -> Series:
    """The table of a board on which only the empty set is line-free, or else an error."""
    if options.total and found:
        raise BadInput("--total expects one number, and no more", line=found[0].line)
    if len(numbers) != 1 or any(one.kind is Kind.WORD for one in islice(numbers[0].before(), 1)):
        raise NoTable("holds no table of counts; if it holds a total, give --total")
    if numbers[0].text not in ("0", "1"):
        cause = "there is one number only; if it is the total, give --total"
        raise BadInput(cause, line=numbers[0].line)
    return Series(Form.LIST, Label(), [Pair(None, numbers[0])])
