"""Flags that would settle a doubt. Each is tried on the text before it is offered."""

import re
import shlex
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ....solvers.runtime.errors import BadInput
from ...files.numerals import is_numeral
from .columns import Column
from .numbers import PASSED, RESTORED, SCALE, Number, whole
from .patterns import WHOLE_NUMBER

_MOST_TOTALS = 3  # that are offered
_MOST_TRIED = 6  # numbers
_MOST_FLAGS = 10
_LONGEST_ROW = 200  # characters, of one that a flag spells out
_WITHOUT_PATTERN = ("column", "layout")

Flags = Mapping[str, Any]
"""Options, by their names in Python. None takes an option away."""


@dataclass(frozen=True)
class Reading:
    column: Column | None
    totals: list[Number]
    strays: list[Number]
    """The other numbers that were not passed over."""


@dataclass(frozen=True)
class Hints:
    rows: Sequence[str]
    """As the user's file has them, which is what `--ignore` sees."""
    plain_rows: Sequence[str]
    """As `--pattern` sees them."""
    options: Mapping[str, Any]
    reader: Callable[[Flags], Reading]
    """Reads the text afresh, with these options changed."""

    def for_strays(self, reading: Reading, strays: Collection[Number]) -> str:
        """The flags under which these are no strays, and nothing of the answer is lost."""
        lines = {stray.line for stray in strays}
        for flags in (self._ignoring(reading, strays), self._describing(reading)):
            again = self._tried(flags) if flags else None
            is_whole = again and _answer(again) >= _answer(reading)
            is_settled = again and lines.isdisjoint(stray.line for stray in again.strays)
            if again and is_whole and is_settled and not self._cuts_a_value_short(again, lines):
                return self._written(flags)
        return "--pattern, with a text that matches the answer alone"

    def _cuts_a_value_short(self, reading: Reading, lines: Collection[int]) -> bool:
        """One of these lines has a value with a scale, or with more numbers than the other rows."""
        values = reading.column.values if reading.column else []
        rows = {number.line: self.plain_rows[number.line - 1] for number in values}
        usual = {len(_numbers_in(row)) for line, row in rows.items() if line not in lines}
        in_doubt = {number.line for number in (*values, *reading.totals)}.intersection(lines)
        return any(
            re.search(SCALE, row := self.plain_rows[line - 1])
            or (line in rows and usual and len(_numbers_in(row)) > max(usual))
            for line in in_doubt
        )

    def for_one_number(self, *, is_whole: bool) -> str:
        """For each number that may be the answer, the flags that make it so."""
        offers: dict[str, str] = {}
        for line, number in self._candidates(is_whole)[:_MOST_TRIED]:
            text = number[0].translate(RESTORED)
            for flags in self._naming(line, number):
                again = self._tried(flags)
                if again and not again.strays and _answer(again) == {(None, text)}:
                    offers.setdefault(text, f"if it is {text:.40}, give {self._written(flags)}")
                    break
        return "; ".join(list(offers.values())[:_MOST_TOTALS]) or "name it with --pattern"

    def allows(self, flags: Flags) -> bool:
        """Whether the text has one reading under these flags."""
        return self._tried(flags) is not None

    def _tried(self, flags: Flags) -> Reading | None:
        try:
            return self.reader(flags)
        except BadInput:
            return None

    def _written(self, flags: Flags) -> str:
        words = [
            f"--{name} {shlex.quote(value)}"
            for name in ("pattern", "ignore")
            for value in flags.get(name, ())
            if value not in self.options.get(name, ())
        ]
        dropped = [f"--{name}" for name in flags if flags[name] is None and self.options.get(name)]
        return " ".join(words) + (f" in place of {' and '.join(dropped)}" if dropped else "")

    def _ignoring(self, reading: Reading, strays: Collection[Number]) -> Flags:
        """None are given if that would drop a row which looks like one of the answer's."""
        lines = {total.line for total in reading.totals}
        if reading.column:
            lines.update(range(reading.column.values[0].line, reading.column.values[-1].line + 1))
        flags = self._ignoring_lines(sorted({stray.line for stray in strays}))
        of_answer = {_shape(self.rows[line - 1]) for line in lines}
        return flags if of_answer.isdisjoint(flags.get("ignore", ())) else {}

    def _ignoring_lines(self, lines: Sequence[int]) -> Flags:
        shapes = dict.fromkeys(_shape(self.rows[line - 1]) for line in lines)
        if not 0 < len(shapes) <= _MOST_FLAGS:
            return {}
        return {"ignore": (*self.options.get("ignore", ()), *shapes)}

    def _describing(self, reading: Reading) -> Flags:
        """Patterns for the table and for the total, where they have anything to go by."""
        patterns = []
        if reading.column:
            patterns.append(_pattern_of_column(reading.column))
        for total in reading.totals[:1]:
            row = self.plain_rows[total.line - 1]
            numbers = [one for one in _numbers_in(row) if one[0].translate(RESTORED) == total.text]
            patterns.append(_pattern_of_row(row, numbers[-1]) if numbers else "")
        return _with_patterns(patterns) if all(patterns) else {}

    def _candidates(self, is_whole: bool) -> list[tuple[int, re.Match[str]]]:
        """Each row's last comes first: of the rows that start with it, and then from the end up.

        A number in round brackets, such as `(mod 7)`, is a remark on the one before it. If a row
        ends in `None` or the like, that may be the answer, and no number is offered in its place.
        """
        lasts, others = [], []
        for line, row in enumerate(self.plain_rows, 1):
            is_long = len(row) > _LONGEST_ROW + len(max(row.split(), key=len, default=""))
            if is_long or row.lstrip().startswith("# "):
                continue
            every = _numbers_in(row)
            if every and not re.search(r"\d", every[-1][0]) and not row[every[-1].end() :].strip():
                return []
            numbers = [one for one in every if _may_be_answer(one, is_whole)]
            numbers = [one for one in numbers if not _is_remark(row, one)] or numbers
            lasts += [(line, one) for one in numbers[-1:]]
            others += [(line, one) for one in numbers[:-1]]
        return [*sorted(lasts, key=lambda one: (bool(_lead(one[1])), -one[0])), *others]

    def _naming(self, line: int, number: re.Match[str]) -> Iterator[Flags]:
        """A pattern of the whole row. If that matches other rows too, they are ignored."""
        pattern = _with_patterns([_pattern_of_row(self.plain_rows[line - 1], number)])
        yield pattern
        others = [
            at for at, row in enumerate(self.plain_rows, 1) if at != line and _numbers_in(row)
        ]
        if ignoring := self._ignoring_lines(others):
            yield ignoring
            yield {**pattern, **ignoring}


def _answer(reading: Reading) -> set[tuple[int | None, str]]:
    """Each value with its size, and each total with None."""
    values, sizes, *_ = reading.column or Column([])
    keys = map(whole, sizes) if sizes else range(len(values))
    entries = set(zip(keys, (value.text for value in values), strict=True))
    return entries | {(None, total.text) for total in reading.totals}


def _with_patterns(patterns: Sequence[str]) -> Flags:
    return {"pattern": tuple(patterns), **dict.fromkeys(_WITHOUT_PATTERN)}


def _numbers_in(row: str) -> list[re.Match[str]]:
    return list(re.finditer(WHOLE_NUMBER, row, re.VERBOSE))


def _may_be_answer(number: re.Match[str], is_whole: bool) -> bool:
    text = number[0].translate(RESTORED)
    if re.match(rf"[kKMG]\b| {SCALE}", number.string[number.end() :]):
        return False
    return whole(Number(text)) is not None if is_whole else is_numeral(text)


def _lead(number: re.Match[str]) -> str:
    return number.string[: number.start()].strip()


def _is_remark(row: str, number: re.Match[str]) -> bool:
    return row.count("(", 0, number.start()) > row.count(")", 0, number.start())


def _pattern_of_row(row: str, total: re.Match[str]) -> str:
    """The whole row, with any number in place of each of the others."""

    def placeholder(number: re.Match[str]) -> str:
        if number.start() == total.start():
            return "{total}"
        return "{_}" if re.search(r"\d", number[0]) else number[0]

    return " ".join(re.sub(WHOLE_NUMBER, placeholder, row, flags=re.VERBOSE).split())


def _pattern_of_column(column: Column) -> str:
    """It is empty for a list with no brackets, since a pattern could not tell where that ends."""
    if not column.sizes:
        lead = _word_before(column.values[0])
        tail = re.findall(rf"[^\w\n{PASSED}]*[^\W\d]*", column.values[-1].after[:40])[0]
        return f"{lead}{{count}}{tail}" if re.search(r"[(\[{]\W*\Z", lead) else ""
    first = min(column.sizes[0], column.values[0], key=lambda number: number.start)
    names = ("{k}", "{count}") if first is column.sizes[0] else ("{count}", "{k}")
    lead = _word_before(first)
    return (lead if re.search(r"\w", lead) else "") + re.sub(r"\s+", " ", first.after).join(names)


def _word_before(number: Number) -> str:
    """The last word before a number in its row, and what follows that word."""
    return str(re.findall(rf"\w*[^\w\n{PASSED}]*\Z", number.before[-40:])[0].lstrip())


def _shape(row: str) -> str:
    """A regular expression for the rows that differ from this one only in their numbers."""
    start = row[: 2 * _LONGEST_ROW].strip()[:_LONGEST_ROW]
    words = (re.split(r"-?\d(?:[\d.,]*\d)?", word) for word in start.split())
    source = r"\s+".join(r"[-\d.,]+".join(map(re.escape, parts)) for parts in words)
    return rf"^\s*{source}" + (r"\s*$" if start == row.strip() else "")
