"""The account of every number in a file that is not its table or its total.

A number is found true, or set aside for a stated reason, or it is an error that names its line. A
number that could be a claim about the table is never set aside.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ....solvers.runtime.errors import BadInput
from ..results import Ignored, Reason
from .claimed import Claimed, Rest
from .labels import CLAIMS, Label, Role, has_own_name, is_assigned, label_of, role_of_word, suffix
from .numerals import is_fractional, numeral, readings, size_of
from .series import MANY, Form, Series, counts_up
from .tokens import Kind, Token, by_line

Values = Mapping[int, int | Fraction]

_FIGURES = {Kind.TIME: Reason.TIME, Kind.MEMORY: Reason.MEMORY, Kind.SHAPE: Reason.PARAMETER}
_LARGEST = frozenset(
    ["max", "maximum", "maximal", "largest", "biggest", "highest", "optimum", "optimal", "best"]
)
_SMALLEST = frozenset(["min", "minimum", "smallest", "fewest"])
_COMMONEST = frozenset(["peak", "mode", "most"])
_EXTREMES = _LARGEST | _SMALLEST | _COMMONEST
_NONE = frozenset(["no", "zero", "impossible"])
_CHANCE = frozenset(["p", "pr", "prob", "probability", "chance", "survival"])
_DOUBLE_DIGITS = 2**50  # a figure that is not whole may have gone through a double
_DISTINCTIVE = 100  # smaller numbers come near each other by chance


@dataclass(frozen=True)
class Truth:
    """What is known to be so, for the rest of a file to be held against."""

    table: Values
    """What a right table holds. It is empty if only the total is known."""
    total: int | Fraction | None = None
    cells: int = 0
    parameters: frozenset[int] = frozenset()
    related: Sequence[Values] = field(default_factory=tuple)
    """Tables that follow from it, such as its running sums."""

    @cached_property
    def maximum(self) -> int | None:
        return max((k for k, value in self.table.items() if value), default=None)


def account(claimed: Claimed, truth: Truth) -> tuple[Ignored, ...]:
    """Each line that holds a number which was set aside, with the reason."""
    rest = claimed.rest
    reasons: list[tuple[Token, Reason | None]] = []
    loose = list(rest.loose)
    in_table = set(rest.table.tokens()) if rest.table else set()
    for series in rest.series:
        says_more = len(series.pairs) == 1 and not _EXTREMES.isdisjoint(
            series.key.words + series.label.words
        )
        if truth.table and _agreement(series, truth.table) == len(series.pairs) and not says_more:
            continue  # judged, and right
        is_column = rest.table is not None and series.shares_rows(rest.table)
        if len(series.pairs) < MANY and series.form is not Form.POLYNOMIAL and not is_column:
            loose += (token for token in series.tokens() if token not in in_table)
        elif reason := _series_reason(series, rest, truth, is_column=is_column):
            reasons += ((pair.value, reason) for pair in series.pairs)
        else:
            raise _second_table(series, claimed, truth)
    table_lines = {token.line: token for token in in_table}
    for line in by_line(sorted(dict.fromkeys(loose), key=lambda token: token.line)):
        reasons += _Remark(line, claimed, truth, line[0].line in table_lines).reasons()
    ignored = {(one.line, one.reason): one for one in rest.skipped}
    for token, reason in reasons:
        if reason is None:
            cause = (
                f"{token.text!r:.60} may be a claim about the table, and is not known to be true"
            )
            raise _unsettled(cause, claimed, token.line)
        if (token.line, reason) not in ignored:
            ignored[token.line, reason] = Ignored.of(rest.lines, token.line, reason)
    listed = tuple(ignored[key] for key in sorted(ignored))
    for one in listed if rest.options.strict else ():
        if one.reason not in (Reason.COMMENT, Reason.IGNORED):
            cause = f"--strict allows no number that is not judged, and here is {one.reason}"
            raise _unsettled(cause, claimed, one.line)
    return listed


def _unsettled(cause: str, claimed: Claimed, line: int) -> BadInput:
    way_out = "correct it, start the line with #, or pass over it with --ignore REGEX"
    return BadInput(f"{cause}; {way_out}", claimed.name, line)


def _second_table(series: Series, claimed: Claimed, truth: Truth) -> BadInput:
    wrong = (value for k, value in series.items() if not _is(value, truth.table.get(k or 0, 0)))
    value = next(wrong, series.pairs[0].value)
    name = f" ({series.label.name!r:.30})" if series.label.name else ""
    cause = f"{value.text!r:.60} is in what may be a second table{name}, and is not right"
    table = claimed.rest.table
    if table and (series.shares_rows(table) or (series.label.name and table.label.name)):
        return BadInput(f"{cause}; name the one to judge with --column", claimed.name, value.line)
    return _unsettled(cause, claimed, value.line)


def _series_reason(series: Series, rest: Rest, truth: Truth, *, is_column: bool) -> Reason | None:
    values = [pair.value for pair in series.pairs]
    if rest.options.column is not None and (is_column or series.label.name):
        return Reason.NOT_CHOSEN
    if any(_agreement(series, table) == len(values) for table in truth.related):
        return Reason.TRUE
    is_constant = len(set(series.texts)) == 1
    if series.label.role is Role.SIZE and is_constant:
        return Reason.PARAMETER
    if series.label.role not in CLAIMS and len(values) >= MANY and counts_up(values):
        return Reason.INDEX
    if series.label.role in (Role.OTHER, Role.SIZE) and not _resembles(
        series, truth.table, closely=True
    ):
        return Reason.OTHER
    if any(_resembles(series, table) for table in (truth.table, *truth.related)):
        return None
    if series.is_other:
        return Reason.OTHER
    if all(size_of(text) in truth.parameters for text in series.texts):
        return None if series.label.role in CLAIMS and not is_column else Reason.PARAMETER
    if series.label.role in (Role.COUNT, Role.RESULT):
        return None
    if is_column or 2 * sum(map(is_fractional, series.texts)) > len(values):
        return Reason.OTHER
    is_short_list = series.form is Form.LIST and len(values) == MANY and series.label.words
    return Reason.OTHER if is_short_list and series.label.role is Role.UNKNOWN else None


def _is(token: Token, true: int | Fraction | None) -> bool:
    """Whether it is that value: exactly if that is whole, and else to the printed digits."""
    if true is None:
        return False
    allowance = 0 if isinstance(true, int) else abs(true) / _DOUBLE_DIGITS
    return any(
        one.value == true
        or (allowance > 0 < one.slack and abs(one.value - true) <= one.slack + allowance)
        for one in readings(token.text).values()
    )


def _agreement(series: Series, table: Values) -> int:
    return sum(k is not None and _is(value, table.get(k, 0)) for k, value in series.items())


def _resembles(series: Series, table: Values, *, closely: bool = False) -> bool:
    """Whether it starts like the table, or has many of its values in any place."""
    telling = {value for value in table.values() if value not in (0, 1)}
    items = [(k, one) for k, one in series.items() if one.text not in ("0", "1")]
    hits = sum(
        (k is not None and table.get(k) in telling and _is(value, table[k]))
        or ((number := numeral(value.text)) is not None and number.value in telling)
        for k, value in items
    )
    if closely:
        return hits >= MANY and 2 * hits > len(items)
    start = [k for k, value in series.items() if k in (0, 1) and _is(value, table.get(k))]
    starts_alike = len(start) == 2 and table[1] in telling and table[1] > MANY
    return starts_alike or (hits >= 2 and 2 * hits >= len(items) and len(set(series.texts)) > 2)


class _Remark:
    """The loose numbers of one line."""

    def __init__(self, line: list[Token], claimed: Claimed, truth: Truth, on_table: bool) -> None:
        self.line, self.claimed, self.truth, self.on_table = line, claimed, truth, on_table
        self.labels = {token: label_of(token) for token in line if token.kind is Kind.NUMBER}
        self.words = {word for label in self.labels.values() for word in label.words} - {""}
        self.values = {size_of(token.text) for token in self.labels}
        self.sizes = [
            size
            for token, label in self.labels.items()
            if label.role is Role.SIZE and (size := size_of(token.text)) is not None
        ][:MANY]

    def reasons(self) -> Iterator[tuple[Token, Reason | None]]:
        for token in self.line:
            yield token, _FIGURES.get(token.kind) or self._reason(token, self.labels[token])

    def _reason(self, number: Token, label: Label) -> Reason | None:
        truth, role = self.truth, label.role
        has_claim_word = any(role_of_word(word) in CLAIMS for word in label.words)
        if role is Role.OTHER:
            return None if has_claim_word and self._is_near_miss(number) else Reason.OTHER
        if role in CLAIMS and suffix(number) and not number.inside:
            return None
        if role is not Role.SIZE and _is(number, truth.total) and self._may_be_total(label):
            return Reason.TRUE
        is_extreme = self.words & _EXTREMES
        if is_extreme and not is_fractional(number.text):
            return (
                Reason.TRUE if self._is_extreme(number, label) else self._parameter(number, label)
            )
        if role is Role.SIZE:
            return self._size_reason(number)
        may_be_related = role not in CLAIMS and (
            number.text not in ("0", "1") or self.words & _CHANCE
        )
        tables = [truth.table, *(truth.related if may_be_related else ())]
        if truth.table and any(_is(number, one.get(k, 0)) for k in self.sizes for one in tables):
            return Reason.TRUE
        if is_fractional(number.text) and role not in (Role.COUNT, Role.TOTAL):
            return None if self.sizes and self.words & _CHANCE else Reason.FRACTION
        if "subsets" in label.words and _is(number, 2**truth.cells):
            return Reason.PARAMETER
        if reason := self._parameter(number, label):
            return reason
        is_about_size = any(k not in truth.parameters for k in self.sizes) or (
            self.sizes and not label.name
        )
        if (
            role in CLAIMS
            or is_about_size
            or self._in_row(number)
            or not self.words
            or self._runs_on(number)
        ):
            return None
        return None if self._is_near_miss(number) else Reason.OTHER

    def _in_row(self, number: Token) -> bool:
        """Whether it stands among the table's own numbers. A record may have other fields."""
        table = self.claimed.rest.table
        is_record = table is not None and table.form in (Form.LIST, Form.PAIRS)
        return self.on_table and not (is_record and has_own_name(number))

    def _may_be_total(self, label: Label) -> bool:
        return label.role is Role.TOTAL or all(k in self.truth.parameters for k in self.sizes)

    def _parameter(self, number: Token, label: Label) -> Reason | None:
        """A side of the board, say, unless it stands where a count or an answer would."""
        table = self.claimed.rest.table
        value = size_of(number.text)
        if not self.words:
            is_heading = table is not None and number.line < table.line
            numbers_columns = counts_up(list(self.labels), 0)
            is_parameter = is_heading and (numbers_columns or value in self.truth.parameters)
            return Reason.PARAMETER if is_parameter else None
        named = role_of_word(label.name.casefold()) if label.name else Role.RESULT
        is_argument = number.inside is not None and number.inside.text == "(" and not self.on_table
        is_answer = named in CLAIMS or self._is_beside_extreme(label) or self._in_row(number)
        is_in_prose = not self.sizes or (number.next is not None and number.next.kind is Kind.WORD)
        stands_free = not is_assigned(number) and label.role is Role.UNKNOWN and is_in_prose
        is_known = value in self.truth.parameters or value == len(self.claimed.entries)
        is_excused = (
            not is_answer or is_argument or (stands_free and not self._is_beside_extreme(label))
        )
        return Reason.PARAMETER if is_known and is_excused and not self._runs_on(number) else None

    def _is_beside_extreme(self, label: Label) -> bool:
        return not _EXTREMES.isdisjoint(label.words)

    def _is_extreme(self, number: Token, label: Label) -> bool:
        """Whether it is the size, or the count, of the largest or the commonest sets."""
        table, top = self.truth.table, self.truth.maximum
        if top is None:
            return False
        facts = [(top, table[top])]
        if self.words & _SMALLEST:
            facts = [(self.truth.cells - top, table[top])] + facts * bool(self.words & _LARGEST)
        if self.words & _COMMONEST or "count" in self.words:
            peak = max(table.values())
            modes = [(k, peak) for k, value in table.items() if value == peak]
            is_about_peak = self.words & _COMMONEST or any(_is(one, peak) for one in self.labels)
            facts += modes if is_about_peak else []
        counts_sets = label.role in CLAIMS and bool(
            self.words & {"sets", "count", "number", "ways"}
        )
        return any(
            _is(number, size)
            or (
                label.role is not Role.SIZE
                and _is(number, count)
                and (counts_sets or size in self.values)
            )
            for size, count in facts
        )

    def _size_reason(self, number: Token) -> Reason | None:
        """A size claims nothing by itself, unless it heads a row that could not be read."""
        size, table = size_of(number.text), self.claimed.rest.table
        if len(self.sizes) == len(self.labels):
            if self.words & _NONE and "sets" in self.words and size not in self.truth.parameters:
                top = self.truth.maximum
                is_true = (
                    size is not None
                    and top is not None
                    and size >= top + (not self.words & {"than", "above", "beyond", "over"})
                )
                return Reason.TRUE if is_true else None
            model = table.pairs[0].size if table else None
            is_like_row = model is not None and _neighbours(model) == _neighbours(number)
            if is_like_row and size not in self.claimed.entries:
                return None
        return Reason.PARAMETER if size in self.truth.parameters else Reason.INDEX

    def _runs_on(self, number: Token) -> bool:
        """Whether it starts the line after a table whose own lines start with numbers."""
        table = self.claimed.rest.table
        if (
            not table
            or not number.previous
            or len(self.words) > 2
            or number.previous.line == number.line
        ):
            return False
        return (
            number.previous is table.pairs[-1].value
            and number.previous.inside is None
            and (not table.label.words or table.form is Form.COLUMNS)
        )

    def _is_near_miss(self, number: Token) -> bool:
        """Whether it is nearly, but not quite, the total or the count of a size on its line."""
        found = numeral(number.text)
        trues = [self.truth.total, *map(self.truth.table.get, self.sizes)]
        return found is not None and any(
            true
            and true >= _DISTINCTIVE
            and found.value != true
            and _DISTINCTIVE * abs(abs(found.value) - true) <= true
            for true in trues
        )


def _neighbours(token: Token) -> tuple[str, str]:
    return (token.previous.text if token.previous else "", token.next.text if token.next else "")
