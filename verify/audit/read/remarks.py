"""Remarks: the numbers of a line that belong to no table, list or column."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice

from ..results import Reason
from .claimed import Claimed
from .labels import (
    CLAIMS,
    Label,
    Role,
    follows_total_of_sets,
    has_own_name,
    is_assigned,
    label_of,
    names_other_thing,
    role_of_word,
    suffix,
)
from .numerals import is_fractional, numeral, size_of
from .series import MANY, Form, counts_up
from .tokens import Kind, Token
from .truth import Truth, is_value

_FIGURES = {Kind.TIME: Reason.TIME, Kind.MEMORY: Reason.MEMORY, Kind.SHAPE: Reason.PARAMETER}
_LARGEST = {
    "max",
    "maximum",
    "maximal",
    "largest",
    "biggest",
    "optimal",
    "optimum",
    "optima",
    "highest",
    "best",
    "independence",
    "top",
    "alpha",
}
_SMALLEST = {"min", "minimum", "smallest", "fewest"}
_COMMONEST = {"peak", "mode", "most"}
EXTREMES = _LARGEST | _SMALLEST | _COMMONEST
_VALUES = {"f", "count", "counts", "value", "values", "coefficient", "coefficients"}
_SETS = {"sets", "number", "ways", "optima", "solutions"}
_RANGES = {"..", "to"}
_NONE = {"no", "zero", "impossible"}
_BEYOND = {">", "than", "above", "beyond", "over"}
_CHANCE = {"p", "pr", "prob", "probability", "chance", "survival"}
_DISTINCTIVE = 100  # smaller numbers come near each other by chance
_NEARBY = 6  # tokens


class Remark:
    """Each number of a line gets a reason to be set aside, or None if it may be a false claim."""

    def __init__(self, line: list[Token], claimed: Claimed, truth: Truth, on_table: bool) -> None:
        self.line, self.claimed, self.truth, self.on_table = line, claimed, truth, on_table
        self.table = claimed.rest.table
        self.labels = {token: label_of(token) for token in line if token.kind is Kind.NUMBER}
        self.words = {word for label in self.labels.values() for word in label.words} - {""}
        self.values = {size_of(token.text) for token in self.labels}
        sizes = [token for token, label in self.labels.items() if label.role is Role.SIZE]
        self.has_only_sizes = len(sizes) == len(self.labels)
        self.sizes = [k for token in sizes[:MANY] if (k := size_of(token.text)) is not None]
        self.names_size = not truth.parameters.issuperset(self.sizes)
        self.is_beyond = bool(self.words & _BEYOND) or any(_before(k) in _BEYOND for k in sizes)
        self.numbers_columns = bool(self.labels) and counts_up(list(self.labels), 0)
        after = (token for token in islice(line[-1].after(), _NEARBY) if token.line == line[0].line)
        self.is_bare = not self.words and all(token.kind is not Kind.WORD for token in after)

    def reasons(self) -> Iterator[tuple[Token, Reason | None]]:
        for token in self.line:
            yield token, _FIGURES.get(token.kind) or self._reason(token, self.labels[token])

    def _reason(self, number: Token, label: Label) -> Reason | None:
        role = label.role
        is_unclaimed = role in (Role.OTHER, Role.UNKNOWN) and not self.names_size
        if is_unclaimed and is_assigned(number) and follows_total_of_sets(number):
            if self._is_total(number, label):
                return Reason.TRUE
            return Reason.PARAMETER if size_of(number.text) in self.truth.parameters else None
        if role is Role.OTHER:
            return self._other_reason(number, label)
        if role in CLAIMS and suffix(number) and not number.inside and not self._is_power(number):
            return None
        if role is not Role.SIZE and self._is_total(number, label):
            return Reason.TRUE
        if self.words & EXTREMES and not is_fractional(number.text):
            if self._is_extreme(number, label):
                return Reason.TRUE
            return Reason.PARAMETER if self._is_parameter(number, label) else None
        if role is Role.SIZE:
            return self._size_reason(number, label)
        if self._is_count(number, label):
            return Reason.TRUE
        if is_fractional(number.text) or "/" in number.text:
            return self._fraction_reason(number, label)
        if self._is_parameter(number, label):
            return Reason.PARAMETER
        return None if self._may_be_claim(number, label) else Reason.OTHER

    def _other_reason(self, number: Token, label: Label) -> Reason | None:
        """A word such as `row` or `done` does not excuse a total or a count that stands by it."""
        truth, roles = self.truth, set(map(role_of_word, label.words))
        is_stated = is_assigned(number) or role_of_word(_before(number).casefold()) in CLAIMS
        if names_other_thing(label) or not is_stated:
            is_in_context = roles & CLAIMS or self.sizes
            return None if is_in_context and self._is_near_miss(number) else Reason.OTHER
        if self._is_total(number, label) or self._is_count(number, label):
            return Reason.TRUE
        if size_of(number.text) in truth.parameters or is_value(number, 2**truth.cells):
            return None if role_of_word(label.name.casefold()) is Role.TOTAL else Reason.PARAMETER
        is_claim = roles & {Role.COUNT, Role.TOTAL} or self.names_size or self._is_near_miss(number)
        return None if is_claim else Reason.OTHER

    def _fraction_reason(self, number: Token, label: Label) -> Reason | None:
        """It is no count, unless it is written as `230.00`, or as `230/512` of all subsets."""
        total, subsets = self.truth.total, 2**self.truth.cells
        if label.role in CLAIMS and total is not None and number.text.endswith(f"/{subsets}"):
            is_true = any(is_value(number, Fraction(n, subsets)) for n in (total, subsets - total))
            return Reason.TRUE if is_true else None
        found = numeral(number.text)
        is_whole = found is not None and found.value.denominator == 1 and "/" not in number.text
        is_claim = (
            label.role is Role.TOTAL
            or (label.role is Role.COUNT and (self.sizes or is_whole))
            or (label.role is Role.RESULT and self._is_near_miss(number))
            or (self.sizes and self.words & _CHANCE)
        )
        return None if is_claim else Reason.FRACTION

    def _may_be_claim(self, number: Token, label: Label) -> bool:
        return (
            label.role in CLAIMS
            or self.is_bare
            or self.names_size
            or bool(self.sizes and not label.name)
            or self._is_new_term(number)
            or self._is_in_row(number)
            or self._runs_on(number)
            or self._is_near_miss(number)
        )

    def _is_new_term(self, number: Token) -> bool:
        """Whether a sequence goes on in other words, as in `n = 3 gives 230`."""
        first = self.line[0]
        is_sequence = self.truth.total is None
        names_n = first in self.labels and self.labels[first].name == "n"
        is_new = is_sequence and names_n and size_of(first.text) not in self.truth.table
        return is_new and number is not first and _before(number) not in _RANGES

    def _is_total(self, number: Token, label: Label) -> bool:
        """Whether it is the number of line-free sets, or of the others, as its words say."""
        truth = self.truth
        if truth.total is not None and {"with", "a", "line"} <= set(label.words):
            return is_value(number, 2**truth.cells - truth.total)
        is_at_one = (
            self.sizes == [1] and self.table is not None and self.table.form is Form.POLYNOMIAL
        )
        is_of_all = label.role is Role.TOTAL or is_at_one or not self.names_size
        return is_of_all and is_value(number, truth.total)

    def _is_count(self, number: Token, label: Label) -> bool:
        """Whether it is right for a size on its line."""
        truth = self.truth
        if not truth.table:
            return False
        is_telling = number.text not in ("0", "1") or bool(self.words & _CHANCE)
        tables = [truth.table, *(truth.related if is_telling and label.role not in CLAIMS else ())]
        sizes = [k + 1 for k in self.sizes] if self.is_beyond and number.text == "0" else self.sizes
        return any(is_value(number, table.get(k, 0)) for k in sizes for table in tables)

    def _is_extreme(self, number: Token, label: Label) -> bool:
        """Whether it is the size, or the count, of the largest or the commonest sets."""
        counts_sets = label.role in CLAIMS and self.words & (_SETS | _VALUES)
        for size, count in self._extremes:
            may_be_count = label.role is not Role.SIZE and (counts_sets or size in self.values)
            if is_value(number, size) or (may_be_count and is_value(number, count)):
                return True
        return False

    @cached_property
    def _extremes(self) -> list[tuple[int, int | Fraction]]:
        """Each size that the line's words may mean, with its count."""
        table, top = self.truth.table, self.truth.maximum
        if top is None:
            return []
        facts = [(top, table[top])] if self.words & _LARGEST else []
        if self.words & _SMALLEST:
            facts.append((self.truth.cells - top, table[top]))
        peak = max(table.values())
        states_peak = self.words & _VALUES and any(is_value(one, peak) for one in self.labels)
        if states_peak or self.words & _COMMONEST:
            facts += [(k, peak) for k, value in table.items() if value == peak]
        return facts

    def _size_reason(self, number: Token, label: Label) -> Reason | None:
        """A size claims nothing by itself, unless no set is to have it, or its row is unread."""
        size, top = size_of(number.text), self.truth.maximum
        is_parameter = size in self.truth.parameters
        is_no_size = not is_parameter and (size is None or 0 < self.truth.cells < size)
        if is_no_size and Role.TOTAL in map(role_of_word, label.words):  # `sum over k: 230`
            return Reason.TRUE if is_value(number, self.truth.total) else None
        if self.has_only_sizes and self.words & _NONE and "sets" in self.words and not is_parameter:
            is_true = size is not None and top is not None and size + self.is_beyond > top
            return Reason.TRUE if is_true else None
        model = self.table.pairs[0].size if self.table else None
        is_like_row = model and (_before(model), _after(model)) == (_before(number), _after(number))
        if self.has_only_sizes and is_like_row and size not in self.claimed.entries:
            return None
        return Reason.PARAMETER if is_parameter else Reason.INDEX

    def _is_parameter(self, number: Token, label: Label) -> bool:
        """A side of the board, say, unless it stands where a count or an answer would."""
        truth, value = self.truth, size_of(number.text)
        is_of_subsets = label.role is Role.UNKNOWN or "subsets" in label.words
        if self._is_power(number) or (is_of_subsets and is_value(number, 2**truth.cells)):
            return not self._is_in_row(number)
        if self.is_bare:
            is_heading = self.table is not None and number.line < self.table.line
            return is_heading and (self.numbers_columns or value in truth.parameters)
        is_length = value in (len(self.claimed.entries), truth.cells + 1)
        if (value not in truth.parameters and not is_length) or self._runs_on(number):
            return False
        if self._is_in_row(number):
            return False
        if not EXTREMES.isdisjoint(label.words):
            return value == truth.cells and "k" in label.words  # the bound of a loop
        is_argument = number.inside is not None and number.inside.text == "("
        ends_range = _before(number) in _RANGES
        counts_values = is_length and _after(number) in _VALUES
        is_in_prose = not self.sizes or _after(number).isalpha()
        stands_free = label.role is Role.UNKNOWN and is_in_prose and not is_assigned(number)
        is_named = bool(label.name) and role_of_word(label.name.casefold()) not in CLAIMS
        return is_named or is_argument or ends_range or counts_values or stands_free

    def _is_power(self, number: Token) -> bool:
        """Whether it is part of 2^cells, the number of all subsets."""
        base = number if _after(number) == "^" else next(islice(number.before(), 1, None), number)
        exponent = next(islice(base.after(), 1, None), base)
        is_power = (base.text, _after(base), exponent.text) == ("2", "^", str(self.truth.cells))
        return (
            is_power and number in (base, exponent) and self.labels[number].role is not Role.TOTAL
        )

    def _is_in_row(self, number: Token) -> bool:
        """Whether it stands among the table's own numbers. A record may have other fields."""
        is_record = self.table is not None and self.table.form in (Form.LIST, Form.PAIRS)
        is_order = number.inside is not None and _before(number.inside) == "O"  # as in `+ O(x^26)`
        return self.on_table and not is_order and not (is_record and has_own_name(number))

    def _runs_on(self, number: Token) -> bool:
        """Whether it starts a short line inside, or just after, a table of bare numbers."""
        table, last = self.table, number.previous
        if not table or not last or last.line == number.line or len(self.words) > 2:
            return False
        end = table.pairs[-1].value
        is_bare = not end.inside and (not table.label.words or table.form is Form.COLUMNS)
        return is_bare and table.line <= last.line <= end.line

    def _is_near_miss(self, number: Token) -> bool:
        """Whether it is within 1% of the total, or of the count of a size on its line."""
        found = numeral(number.text)
        known = [self.truth.total, *map(self.truth.table.get, self.sizes)]
        trues = [true for true in known if true and true >= _DISTINCTIVE]
        return found is not None and any(
            found.value != true and abs(abs(found.value) - true) <= true // _DISTINCTIVE
            for true in trues
        )


def _before(token: Token) -> str:
    return token.previous.text if token.previous else ""


def _after(token: Token) -> str:
    return token.next.text if token.next else ""
