"""Reading a text to its last digit: each number is in the table, passed over, or a stray."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from ....solvers.runtime.errors import BadInput
from ...files.numerals import numeral
from ...options import Auditing, Of
from ..claimed import Claimed, Parameters, Reason, Stray
from . import patterns
from .brackets import require_no_other_item
from .choice import SECOND_TABLE, SeveralColumns, chosen, stretches_of
from .claim import claim_of
from .columns import Column, answers_in
from .dialects import rewritten
from .hints import Flags, Hints, Reading
from .naming import is_named_parameter, is_named_total, may_be_parameter
from .numbers import Number, goes_on, is_empty_list, is_only_compared, numbers_of, whole
from .passing import COMMENT, Passing
from .spelling import (
    is_of_measures,
    is_of_one_number,
    spelled_plainly,
    with_digit_groups,
    with_plain_cells,
)
from .stretches import Stretch

_COUNTER_ANSWER = re.compile(r"(?m)^(?:c s (?:exact|approx) \w+ \w+|s mc) (?=\d)")
_OTHER_COUNTER_MODE = re.compile(r"(?m)^(?:c s type|s) (pmc|wmc|pwmc)\b")


class _NoOneNumber(BadInput):
    """The answer is to be one number, and it is unclear which."""


def claim_in(lines: list[str], name: str, options: Auditing, board: Parameters) -> Claimed:
    """What the text claims. An error, or a stray, comes with flags that would settle it."""
    reader = _TextReader(lines, options, board)
    try:
        reading = reader.read()
    except _NoOneNumber as error:
        advice = reader.hints.for_one_number(is_whole=not is_of_measures(options))
        raise BadInput(f"{error.cause}; {advice}", line=error.line) from None
    except SeveralColumns as error:
        if options.get("layout") or not reader.hints.allows({"layout": "list", "column": None}):
            raise
        advice = "if all is one list over several rows, give --layout list"
        raise BadInput(f"{error.cause}; {advice}", line=error.line) from None
    strays = {_stray(number, reader.passing): number for number in reading.strays}

    def advice_for(unsettled: Collection[Stray]) -> str:
        return reader.hints.for_strays(reading, [strays[stray] for stray in unsettled])

    claimed = claim_of(name, reading.column, reading.totals, options)
    return replace(claimed, strays=list(strays), advice=advice_for, ignored=reader.passing.ignored)


def batch_answers_in(lines: list[str], options: Auditing) -> list[Number]:
    """For a batch: what the patterns match, or else every number that is not passed over."""
    reader = _TextReader(lines, options, Parameters())
    if options.get("pattern"):
        plain = [spelled_plainly(pattern, options) for pattern in options["pattern"]]
        column, totals = patterns.matches(with_digit_groups(reader.text, options), plain)
        return [*(column.values if column else ()), *totals]
    text = reader.passing.without(reader.text, COMMENT, Reason.COMMENT, "")
    numbers = numbers_of(reader.passing.without_asides(text, Parameters()))
    return [
        number._replace(text=number.text + number.after[: goes_on(number)]) for number in numbers
    ]


def _stray(number: Number, passing: Passing) -> Stray:
    exact = None if goes_on(number) else numeral(number.text)
    return Stray(number.text, exact and exact.value, number.line, passing.shown(number.line))


class _TextReader:
    def __init__(self, lines: list[str], options: Auditing, board: Parameters) -> None:
        self.options, self.board, self.passing = options, board, Passing(lines, options)
        self.text = spelled_plainly(self.passing.unignored(), options)

    @cached_property
    def hints(self) -> Hints:
        def read_with(flags: Flags) -> Reading:
            options = cast(Auditing, {**self.options, **flags})
            return _TextReader(self.passing.lines, options, self.board).read()

        plain_rows = with_digit_groups(self.text, self.options).split("\n")
        return Hints(self.passing.lines, plain_rows, self.options, read_with)

    def read(self) -> Reading:
        if mode := _OTHER_COUNTER_MODE.search(self.text):
            cause = f"the model counter ran in mode {mode[1]}, and counted no sets; use mode mc"
            raise BadInput(cause, line=self.text.count("\n", 0, mode.start()) + 1)
        of_a_counter = [f"{lead}{{total}}" for lead in set(_COUNTER_ANSWER.findall(self.text))]
        if given := list(self.options.get("pattern", ())) or of_a_counter:
            return self._by_patterns(given)
        text = self.passing.without(self.text, COMMENT, Reason.COMMENT, "")
        return self._bare_number(text) if is_of_measures(self.options) else self._by_structure(text)

    def _by_patterns(self, given: Sequence[str]) -> Reading:
        text = with_digit_groups(self.text, self.options)
        plain = [spelled_plainly(pattern, self.options) for pattern in given]
        column, totals = patterns.matches(text, plain)
        if not column and not totals:
            column, totals = patterns.matches(rewritten(text), plain)
        values = list(column.values) if column else []
        for placeholder, found in (("{count}", values), ("{total}", totals)):
            if not found and (idle := [pattern for pattern in given if placeholder in pattern]):
                raise BadInput(f"nothing matches --pattern {idle[0]!r:.80}")
        matched = {number.line for number in values + totals}
        for line, row in enumerate(self.text.split("\n"), 1):
            if line not in matched and re.search(r"\d", row):
                self.passing.note(line, Reason.UNMATCHED)
        if is_of_one_number(self.options):
            return Reading(None, values + totals, [])
        return Reading(column, totals, [])

    def _bare_number(self, text: str) -> Reading:
        """For a chance or a weighted total, where any word may be a unit or name another thing."""
        numbers = numbers_of(text)
        if not numbers:
            raise BadInput("holds no number")
        first = numbers[0]
        label = r"(?i)\s*(?:total[\s:=]*)?" if self.options.get("p") is None else r"\s*"
        if numbers[1:] or first.after.strip() or not re.fullmatch(label, first.before):
            raise _NoOneNumber(
                "holds more than a bare number, and linefree reads no label or unit. The answer "
                "must be the very quantity that is asked for, with no scale",
                line=first.line,
            )
        return Reading(None, numbers, [])

    def _by_structure(self, text: str) -> Reading:
        text = rewritten(with_digit_groups(text, self.options))
        text = with_plain_cells(self.passing.without_asides(text, self.board))
        numbers = numbers_of(text)
        if not numbers:
            raise BadInput("holds no table of counts")
        stretches = []
        if not is_of_one_number(self.options):
            stretches = stretches_of(numbers, self.options.get("layout"), self.board)
        if stretches:
            return self._with_a_table(text, numbers, stretches)
        if self.options.get("column") is not None:
            raise BadInput("holds no table, so --column does not apply")
        return self._with_no_table(numbers)

    def _with_a_table(self, text: str, numbers: list[Number], stretches: list[Stretch]) -> Reading:
        lines = text.split("\n")
        in_order = sorted(stretches, key=lambda stretch: stretch.slots[0][0].start)
        found = [
            (one, stretch) for stretch in in_order for one in answers_in(stretch, lines, self.board)
        ]
        column = chosen([one for one, _ in found], self.options.get("column"))
        used = {number for stretch in stretches for number in stretch.numbers}
        for other, stretch in found:
            if other is column:
                require_no_other_item(text, _rows_of(stretch, column))
                continue
            for number in other.values:
                self.passing.note(number.line, Reason.NOT_CHOSEN)
            if not other.name:  # these may be more rows of the chosen column, so they are strays
                used -= set(other.sizes) - set(column.sizes)
        others = [number for number in numbers if number not in used]
        return self._sorted(others, column, column.values[0])

    def _with_no_table(self, numbers: list[Number]) -> Reading:
        if is_only_compared(numbers[-1]):
            cause = f"{numbers[-1].text:.40} is only compared with, and is not given as the answer"
            raise BadInput(cause, line=numbers[-1].line)
        reading = self._sorted(numbers, None, numbers[-1])
        if reading.totals:
            return reading
        first = reading.strays[0]
        if len({number.text for number in reading.strays}) > 1 or goes_on(first):
            raise _NoOneNumber("holds no table, and it is unclear which number is the answer")
        is_named = "total" in self.passing.shown(first.line).lower()
        if not is_named and not is_of_one_number(self.options):
            cause = (
                "holds no table, but one number; if that is the total, give --total, and for the "
                "largest size give --of maximum"
            )
            raise BadInput(cause, line=first.line)
        return Reading(None, reading.strays, [])

    def _sorted(self, others: list[Number], column: Column | None, answer: Number) -> Reading:
        """Each number outside the table is a total, a parameter before the `answer`, or a stray."""
        totals, strays = [], []
        has_a_total = self.board.full_size is not None  # a sequence has none
        has_a_total &= self.options.get("of") not in (Of.MAXIMUM, Of.OPTIMA)
        for number in others:
            if is_empty_list(number):
                cause = f"{SECOND_TABLE}, and it is empty. Name the answer with --pattern"
                raise BadInput(cause, line=number.line)
            if is_named_total(number) and not goes_on(number) and has_a_total:
                totals.append(number)
            elif number.start < answer.start and self._is_parameter(number, column):
                self.passing.note(number.line, Reason.PARAMETER)
            else:
                strays.append(number)
        return Reading(column, totals, strays)

    def _is_parameter(self, number: Number, column: Column | None) -> bool:
        """Beside a lone total, any number could be the answer, so there it needs its name."""
        is_the_boards = whole(number) in self.board.numbers
        if column is None:
            return is_the_boards and is_named_parameter(number)
        # As in `array(26)` and `26-element Vector`.
        is_length = whole(number) == len(column.values) > 1 and number.after[:1] in ")]-"
        return (is_the_boards or is_length) and may_be_parameter(number)


def _rows_of(stretch: Stretch, column: Column) -> list[Sequence[Number]]:
    """Where the sizes run across, the values are a list of their own."""
    if not stretch.shape or len(stretch.slots) == 1:
        return [[value] for value in column.values]
    return list(zip(*stretch.slots, strict=True))
