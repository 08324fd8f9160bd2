"""Lists: runs of numbers with the same gap between them, whatever wraps the run or its items."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from ....solvers.runtime.errors import BadInput
from .labels import Role, has_own_name, label_of
from .numerals import size_of
from .rows import SEPARATORS, Gap, gap
from .series import MANY, Form, Pair, Series, counts_up
from .tokens import CLOSERS, OPENERS, QUOTES, Kind, Token, by_line, enclosing


def read_lists(numbers: Sequence[Token]) -> list[Series]:
    lines = {line[0].line: line for line in by_line(numbers)}
    gaps = [_joint(left, right, lines) for left, right in pairwise(numbers)]
    found = []
    start = 0
    while start < len(gaps):
        end = start
        while end < len(gaps) and gaps[end] is not None and gaps[end] == gaps[start]:
            end += 1
        run = list(numbers[start : end + 1])
        is_short = len(run) < MANY
        loses_last = is_short and end + 1 < len(gaps) and gaps[end] == gaps[end + 1] is not None
        if (
            len(run) == 1
            or loses_last
            or _starts_with_total(run)
            or (is_short and not _parts_items(gaps[start] or ()))
        ):
            start += 1
            continue
        found.append(_as_series(run))
        start = end + 1
    return found


def read_as_one_list(numbers: Sequence[Token]) -> list[Series]:
    """For `--layout list`: all lines of nothing but numbers, after a label at most."""
    run = [
        number
        for line in by_line(numbers)
        if _is_bare(line) or (len(line) > 1 and _is_bare(line, may_have_label=True))
        for number in line
    ]
    return [Series(Form.LIST, label_of(run[0]), [Pair(None, one) for one in run])] if run else []


def with_sizes(found: Sequence[Series]) -> Iterator[Series]:
    """A list of sizes gives them to the lists as long as itself: `{"k": [...], "F": [...]}`."""
    keys = {
        _places(one): one
        for one in reversed(found)
        if one.form in (Form.LIST, Form.PAIRS) and _holds_sizes(one)
    }
    for series in found:
        key = keys.get(_places(series)) if series.form in (Form.LIST, Form.PAIRS) else None
        if key and not _holds_sizes(series) and not series.shares_rows(key):
            pairs = [Pair(a.value, b.value) for a, b in zip(key.pairs, series.pairs, strict=True)]
            places = [pair.size for pair in (*key.pairs, *series.pairs) if pair.size]
            yield replace(series, form=Form.PAIRS, pairs=pairs, places=places)
        else:
            yield series


def require_whole(series: Series) -> None:
    """A list in brackets must fill them, but for named extras such as `dtype=int64`."""
    first, last = series.pairs[0].value, series.pairs[-1].value
    opener = enclosing(first, last)
    if opener is None:
        return
    if opener.closer is None:
        cause = "a bracket is opened here and not closed; is the file cut short?"
        raise BadInput(cause, line=opener.line)
    own = set(series.tokens())
    for token in last.after():
        if token is opener.closer:
            return
        if token in own or (token.kind is Kind.MARK and not token.text.startswith(("..", "…"))):
            continue
        following = (one.text for one in islice(token.after(), 2) if one.text not in QUOTES)
        if token.kind is Kind.WORD and next(following, "") in ("=", ":", "=>", "->"):
            return
        if token.kind is Kind.MARK:
            raise BadInput("the table is abbreviated; print it whole", line=token.line)
        if token.kind is not Kind.WORD or token.inside is opener:
            raise BadInput(f"{token.text!r:.60} does not fit the list before it", line=token.line)


def _places(series: Series) -> tuple[int | None, ...]:
    return tuple(size for size, _ in series.items())


def _holds_sizes(series: Series) -> bool:
    values = [pair.value for pair in series.pairs]
    is_index = series.form is Form.LIST and len(values) >= MANY and counts_up(values, 0)
    return is_index or series.label.role is Role.SIZE


def _as_series(run: list[Token]) -> Series:
    label = label_of(run[0])
    is_one_row = len(run) == 2 and run[0].line == run[1].line and _is_bare(run)
    if (
        is_one_row and not run[0].inside and size_of(run[0].text) != 1
    ):  # every list of counts starts with F(0) = 1
        return Series(Form.ROWS, label, [Pair(*run)])
    if any(one.text == "poly1d" for one in islice(run[0].before(), 3)):
        run.reverse()  # NumPy's old polynomials start at the highest power
    return Series(Form.LIST, label, [Pair(None, number) for number in run])


def _starts_with_total(run: Sequence[Token]) -> bool:
    """Whether a stated total only happens to stand above lines such as `count: 1`."""
    first, second = run[:2]
    is_own_line = first.line < second.line and has_own_name(second)
    return (
        is_own_line
        and label_of(first).role is Role.TOTAL
        and label_of(second).role is not Role.TOTAL
    )


def _parts_items(between: Gap) -> bool:
    """Whether it is enough to make a list of just two numbers."""
    marks = set(between)
    wraps = bool(marks & OPENERS and marks & CLOSERS) and "," in marks and not marks & {"=", ":"}
    is_bullet = between in (("-",), ("*",))
    return wraps or is_bullet or marks <= SEPARATORS


def _joint(left: Token, right: Token, lines: dict[int, list[Token]]) -> Gap | None:
    """A line break alone joins numbers only in brackets, or between lines of bare numbers."""
    between = gap(left, right)
    if between != () or left.line == right.line or (left.inside and left.inside.closer):
        return between
    above = lines[left.line]
    goes_on = _is_bare(above, may_have_label=len(above) >= MANY) and _is_bare(lines[right.line])
    return () if goes_on else None


def _is_bare(line: Sequence[Token], *, may_have_label: bool = False) -> bool:
    """Whether a line holds nothing but these numbers and separators."""
    outer = [line[-1].after(), *([] if may_have_label else [line[0].before()])]
    rest = [t for side in outer for t in islice(side, MANY) if t.line == line[0].line]
    inner = (gap(left, right) for left, right in pairwise(line))
    return all(token.text in SEPARATORS | QUOTES for token in rest) and all(
        between is not None and SEPARATORS.issuperset(between) for between in inner
    )
