"""Rows: stretches of text that are the same once their numbers are taken out.

This one rule reads `dp[25][3] = v`, sentences, logs, bare columns, and any language's maps.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from string import digits

from .labels import CLAIMS, Label, Role, has_own_name, label_of
from .series import MANY, Form, Pair, Series, size_slot
from .tokens import CLOSERS, OPENERS, QUOTES, Kind, Token, by_line, enclosing

Gap = tuple[str, ...]

SEPARATORS = frozenset([",", ";", "|", "&"])
_SHAPES_TRIED = 40
_WIDEST_RECORD = 8
_SAME_WORDS = {"is": "are", "was": "were", "has": "have"}


def read_lines(numbers: Sequence[Token]) -> list[Series]:
    """Two or more lines of one shape, wherever they stand. What follows a value may differ."""
    shapes = defaultdict(list)
    for line in by_line(numbers):
        if len(line) > 1 and not _continues_list(line):
            shapes[tuple(map(_lead, line))].append(line)
    # Lines whose tails differ are rows of the part that they share.
    heads: dict[tuple[Gap, ...], list[list[Token]]] = defaultdict(list)
    for shape, lines in shapes.items():
        heads[shape[:2]] += lines
    found: list[Series] = []
    for shape in sorted(shapes, key=lambda shape: -len(shapes[shape]))[:_SHAPES_TRIED]:
        lines = shapes.get(shape, [])
        if not lines or len(heads[shape[:2]]) < 2:
            continue
        columns = _series(lines, Form.ROWS)
        starts = [line[:2] for line in heads[shape[:2]]]
        if not columns and (len(starts) >= MANY or not _is_plain(starts[0])):
            columns = _series(starts, Form.ROWS, sure=True)
        if columns:
            found += _with_kin(columns, shape, shapes)
    return found


def read_lone_lines(numbers: Sequence[Token]) -> list[Series]:
    """Rows that are the only ones of their shape: `F(20) = 48`, `{0: 1}`."""
    lines = [line for line in by_line(numbers) if 1 < len(line) <= _WIDEST_RECORD]
    return [series for line in lines[:_SHAPES_TRIED] for series in _series([line], Form.ROWS)]


def read_records_in_lines(numbers: Sequence[Token]) -> list[Series]:
    """Rows that share brackets or lines: `{0: 1, 1: 9}`, `[(0,1),(1,9)]`, `F(0) = 1; F(1) = 9`."""
    return [
        series
        for records in _repeats(numbers)
        if enclosing(records[0][0], records[-1][-1])
        or any(a[0].line == b[0].line for a, b in pairwise(records))
        for series in _series(records, Form.PAIRS)
    ]


def read_records(numbers: Sequence[Token]) -> list[Series]:
    """Rows that take several lines each, as in indented JSON, YAML or XML."""
    return [one for records in _repeats(numbers) for one in _series(records, Form.PAIRS, sure=True)]


def gap(left: Token, right: Token) -> Gap | None:
    """What stands between two numbers, spaces and quotes apart; None if a number does."""
    between: list[str] = []
    for token in left.after():
        if token is right:
            return tuple(between)
        if token.kind is Kind.NUMBER:
            break
        if token.text not in QUOTES:
            between.append(_stem(token))
    return None


def _stem(token: Token) -> str:
    if token.kind is Kind.WORD:
        word = token.text.casefold().rstrip(digits)
        return _SAME_WORDS.get(word, word.removesuffix("s") or word)
    return token.text if token.kind is Kind.MARK else token.kind


def _lead(number: Token) -> Gap:
    """The marks before a number on its line, and the word before those."""
    lead = []
    for token in islice(number.before(), _WIDEST_RECORD):
        if token.line != number.line or token.kind not in (Kind.WORD, Kind.MARK):
            break
        if token.text not in QUOTES:
            lead.append(_stem(token))
        if token.kind is Kind.WORD:
            break
    return tuple(lead)


def _is_plain(line: Sequence[Token]) -> bool:
    """Whether nothing but separators part the numbers."""
    return all(SEPARATORS.issuperset(_lead(number)) for number in line[1:])


def _continues_list(line: Sequence[Token]) -> bool:
    opener = line[0].inside
    if not opener or not opener.closer or opener.closer.line == opener.line:
        return False
    return _is_plain(line)


def _series(rows: Sequence[Sequence[Token]], form: Form, *, sure: bool = False) -> list[Series]:
    """One series for each slot beside the sizes. With `sure`, the sizes must show themselves."""
    slots = list(zip(*rows, strict=True))
    model = rows[min(len(rows) - 1, 2)]  # the first rows may speak in the singular
    labels = [label_of(number) for number in model]
    is_pair = len(slots) == 2 and labels[0].role not in CLAIMS and not sure
    if len(rows) == 1:
        if _is_plain(model):
            return []
        is_pair = is_pair and _lead(model[1]) in ((":",), ("=>",), ("->",), ("=",), ("=", "]"))
    elif _is_plain(model) and form is Form.ROWS:
        is_pair = is_pair and len({row[0].text for row in rows}) == len(rows)
    key = size_slot(slots, labels, or_first=is_pair)
    is_wide = len(slots) > max(2, len(rows)) and _is_plain(model)  # perhaps lists, and no rows
    if key is None or (is_wide and key > 0):
        return []
    if _is_plain(model):  # a word before such a row is about all of it
        labels = [labels[0] if labels[0].role is not Role.SIZE else Label()] * len(labels)
    elif len(rows) > 1 and form is Form.PAIRS and len(slots) == 2:
        opener = enclosing(rows[0][0], rows[-1][-1])  # the name of a map stands before it
        if opener and not has_own_name(model[1 - key]):
            labels[1 - key] = label_of(opener)
    return [
        Series(form, labels[at], list(map(Pair, slots[key], slot)), labels[key], at + 1)
        for at, slot in enumerate(slots)
        if at != key
    ]


def _with_kin(
    columns: list[Series], shape: tuple[Gap, ...], shapes: dict[tuple[Gap, ...], list[list[Token]]]
) -> Iterator[Series]:
    """Each column, with every line that has the same shape up to it. Those lines are used up."""
    key = next(at for at in range(len(shape)) if all(one.column != at + 1 for one in columns))
    widths = [max(key + 1, one.column) for one in columns]
    likely = (w for w, one in zip(widths, columns, strict=True) if not one.is_other)
    least = next(likely, widths[-1])
    kin = {other: shapes.pop(other) for other in list(shapes) if other[:least] == shape[:least]}
    for width, series in zip(widths, columns, strict=True):
        lines = (line for other in kin if other[:width] == shape[:width] for line in kin[other])
        pairs = [Pair(line[key], line[series.column - 1]) for line in lines]
        yield replace(series, pairs=sorted(pairs, key=lambda pair: pair.value.line))


def _repeats(numbers: Sequence[Token]) -> Iterator[list[Sequence[Token]]]:
    """Each stretch in which the gaps between numbers repeat, cut into records of two or more."""
    gaps = [gap(left, right) for left, right in pairwise(numbers)]
    start = 0
    while start < len(gaps):
        count, width = _stretch(gaps, start)
        if not count or (count < MANY * width and _is_chance(gaps, start, width)):
            start += 1
            continue
        spare = count % width
        if spare and _weight(gaps[start + spare - 1]) > _weight(gaps[start + width - 1]):
            start += spare  # the stretch began in the middle of a record
        firsts = range(start, start + count - spare, width)
        yield [numbers[first : first + width] for first in firsts]
        start += count - spare


def _stretch(gaps: Sequence[Gap | None], start: int) -> tuple[int, int]:
    """How many numbers from here on repeat, and how many of them make a record."""
    best = 0, 0
    if len(set(gaps[start : start + _WIDEST_RECORD])) < 2:
        return best
    for width in range(2, _WIDEST_RECORD + 1):
        cycle = gaps[start : start + width]
        if None in cycle or len(set(cycle)) < 2:
            continue
        end = start + width
        while end < len(gaps) and gaps[end] == gaps[end - width]:
            end += 1
        count = end + 1 - start
        if count >= 2 * width and count > best[0]:
            best = count, width
    return best


def _is_chance(gaps: Sequence[Gap | None], start: int, width: int) -> bool:
    """Whether two records are only the end of one thing and the start of the next."""
    end = start + 2 * width - 1
    around = {*gaps[max(0, start - 1) : start], *gaps[end : end + 1]}
    inner = gaps[start : start + width - 1]
    is_cut = not around.isdisjoint(inner) or (width > 2 and len(set(inner)) < len(inner))
    return is_cut or _stretch(gaps, start + width)[0] >= MANY * width


def _weight(between: Gap | None) -> tuple[bool, bool]:
    """How much a gap looks like the end of a record."""
    marks = set(between or ())
    return bool(marks & OPENERS and marks & CLOSERS), bool(marks & SEPARATORS)
