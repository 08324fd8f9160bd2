"""Reading a text to its last digit: each number is in the table, passed over, or a stray."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ....solvers.runtime.errors import BadInput
from ...files.numerals import numeral
from ...options import Auditing
from ..claimed import Parameters, Reason, Stray
from . import patterns
from .choice import SECOND_TABLE, chosen, is_named_total, stretches_of
from .columns import Table, may_be_parameter, names_parameter, readings_of
from .dialects import rewritten
from .numbers import Number, goes_on, numbers_of, whole
from .passing import COMMENT, Passing
from .spelling import spelled_plainly, with_digit_groups, with_plain_cells
from .stretches import name_before

_COUNTER_ANSWER = r"(?m)^(?:c s (?:exact|approx) \w+ \w+|s mc) (?=\d)"


class TextReader:
    def __init__(self, lines: list[str], options: Auditing, board: Parameters) -> None:
        self.options, self.board, self.passing = options, board, Passing(lines, options)
        self.text = spelled_plainly(self.passing.unignored(), options)
        self.strays: list[Stray] = []

    def read(self) -> tuple[Table | None, list[Number]]:
        """The table, and the numbers that are stated to be its total."""
        if other := re.search(r"(?m)^(?:c s type|s) (pmc|wmc|pwmc)\b", self.text):
            cause = f"the model counter ran in mode {other[1]}, and counted no sets; use mode mc"
            raise BadInput(cause, line=self.text.count("\n", 0, other.start()) + 1)
        answers = [f"{lead}{{total}}" for lead in set(re.findall(_COUNTER_ANSWER, self.text))]
        if not (given := list(self.options.get("pattern", ())) or answers):
            return self._by_structure()
        table, totals = self._matches(given)
        values = list(table.values) if table else []
        for kind, found in (("{count}", values), ("{total}", totals)):
            if not found and (idle := [pattern for pattern in given if kind in pattern]):
                raise BadInput(f"nothing matches --pattern {idle[0]!r:.80}")
        matched = {number.line for number in values + totals}
        for number, line in enumerate(self.text.split("\n"), 1):
            if number not in matched and re.search(r"\d", line):
                self.passing.note(number, Reason.UNMATCHED)
        return (None, values + totals) if self.options.get("total") else (table, totals)

    def _matches(self, given: Sequence[str]) -> tuple[Table | None, list[Number]]:
        text = with_digit_groups(self.text, self.options)
        given = [spelled_plainly(pattern, self.options) for pattern in given]
        table, totals = patterns.matches(text, given)
        return (table, totals) if table or totals else patterns.matches(rewritten(text), given)

    def _by_structure(self) -> tuple[Table | None, list[Number]]:
        text = self.passing.without(self.text, COMMENT, Reason.COMMENT, "")
        text = rewritten(with_digit_groups(text, self.options))
        text = with_plain_cells(self.passing.without_asides(text, self.board))
        numbers, lines = numbers_of(text), text.split("\n")
        if not numbers:
            raise BadInput("holds no table of counts")
        found = [] if self.options.get("total") else stretches_of(numbers, self.options, self.board)
        tables = [
            table
            for stretch in sorted(found, key=lambda one: one.slots[0][0].start)
            for table in readings_of(stretch, lines, self.board)
        ]
        table = chosen(tables, self.options.get("column")) if tables else None
        for number in (n for other in tables if other is not table for n in other.values):
            self.passing.note(number.line, Reason.NOT_CHOSEN)
        # Rows with no name may be more rows of the chosen column, so they are never passed over.
        rivals = {n for one in tables if one is not table and not one.name for n in one.sizes}
        rivals -= set(table.sizes if table else ())
        used = {n for one in found for n in one.numbers} - rivals
        others = [number for number in numbers if number not in used]
        totals, strays = self._sorted(others, table.values if table else numbers[-1:], bool(table))
        if not table and not totals:
            return None, self._lone_total(strays)
        self.strays = self._advised(strays, table, totals) if strays else []
        return table, totals

    def _sorted(
        self, others: list[Number], answer: Sequence[Number], has_table: bool
    ) -> tuple[list[Number], list[Number]]:
        """The stated totals, and the strays. A parameter must stand before the answer."""
        totals, strays = [], []
        for number in others:
            is_length = whole(number) == len(answer) > 1 and number.after[:1] in ")]-"
            is_known = is_length or whole(number) in self.board.numbers
            # Beside a lone total, `4 tilings` is an answer even if the board has 4 cells.
            is_counted = re.match(r" *(?:\(|(?!cells|lines|by\b|x\b)[^\W\d])", number.after)
            is_known &= has_table or not is_counted or names_parameter(name_before(number))
            if re.fullmatch(r"\D*[)\]}:=]", number.text):
                cause = f"{SECOND_TABLE}, and it is empty. Name the answer with --pattern"
                raise BadInput(cause, line=number.line)
            if is_named_total(number) and not goes_on(number) and self.board.full_size is not None:
                totals.append(number)
            elif is_known and number.start < answer[0].start and may_be_parameter(number):
                self.passing.note(number.line, Reason.PARAMETER)
            else:
                strays.append(number)
        return totals, strays

    def _lone_total(self, numbers: list[Number]) -> list[Number]:
        if len({number.text for number in numbers}) != 1 or goes_on(numbers[0]):
            plain = [number for number in numbers if numeral(number.text)][-4:]
            flags = " or ".join(dict.fromkeys(map(_total_flag, plain))) or "--pattern"
            raise BadInput(f"holds no table, and no plain total; name the total with {flags}")
        is_named = "total" in self.passing.shown(numbers[0].line).lower()
        if not is_named and not self.options.get("total"):
            cause = "holds no table, but one number; if that is the total, give --total"
            raise BadInput(cause, line=numbers[0].line)
        return numbers

    def _advised(
        self, numbers: list[Number], table: Table | None, totals: list[Number]
    ) -> list[Stray]:
        """`--ignore` is advised only where it would drop no row that looks like the answer's."""
        lines = {total.line for total in totals}
        flags = list(map(_total_flag, totals[:1]))
        if table:
            lines.update(range(table.values[0].line, table.values[-1].line + 1))
            flags.insert(0, self._table_flag(table))
        answer_shapes = {_shape(self.passing.shown(line)) for line in lines}
        strays = []
        for number in numbers:
            shape = _shape(row := self.passing.shown(number.line))
            is_like = shape in answer_shapes or self.options.get("total")
            flag = " ".join(flags) if is_like else f"--ignore {shlex.quote(shape)}"
            exact = None if goes_on(number) else numeral(number.text)
            value = exact.value if exact else None
            strays.append(Stray(number.text, value, number.line, row, flag))
        return strays

    def _table_flag(self, table: Table) -> str:
        """A pattern is advised only if it has been seen to give this table."""
        pattern = patterns.describing(table)
        has_ends = table.sizes or re.search(r"[(\[{]\W*\{count", pattern)
        with suppress(BadInput):
            if has_ends and (found := self._matches([pattern])[0]) and _rows(found) >= _rows(table):
                return f"--pattern {shlex.quote(pattern)}"
        return "--pattern, with a text that matches the answer alone"


def _total_flag(number: Number) -> str:
    return f"--pattern {shlex.quote(patterns.lead_of(number) + '{total}')}"


def _rows(table: Table) -> set[tuple[object, str]]:
    keys = map(whole, table.sizes) if table.sizes else range(len(table.values))
    return set(zip(keys, (value.text for value in table.values), strict=True))


@lru_cache(100)
def _shape(row: str) -> str:
    """A regular expression for the rows that differ from this one only in their numbers."""
    words = (re.split(r"-?\d(?:[\d.,]*\d)?", word) for word in row.split())
    source = r"\s+".join(r"[-\d.,]+".join(map(re.escape, parts)) for parts in words)
    return rf"^\s*{source}" + (r"\s*$" if len(row) < 190 else "")
