"""The account of every number in a file that is not its table or its total.

A number is found true, or set aside for a stated reason, or it is an error that names its line. A
number that could be a claim about the table is never set aside.
"""

from ....solvers.runtime.errors import BadInput
from ..results import Ignored, Reason
from .claimed import Claimed, Rest
from .labels import CLAIMS, Role, has_own_name, names_other_thing, suffix
from .numerals import is_fractional, numeral, size_of
from .remarks import EXTREMES, Remark
from .series import MANY, Form, Series, counts_up
from .tokens import Token, by_line, enclosing
from .truth import Truth, Values, is_value


def account(claimed: Claimed, truth: Truth) -> tuple[Ignored, ...]:
    """Each line that holds a number which was set aside, with the reason."""
    rest = claimed.rest
    reasons: list[tuple[Token, Reason | None]] = []
    loose = list(rest.loose)
    in_table = set(rest.table.tokens()) if rest.table else set()
    brackets: set[Token | None] = set()  # those that hold a right part of a table
    for series in rest.series:
        if (
            truth.table
            and _agreement(series, truth.table) == len(series.pairs)
            and not _says_more(series)
        ):
            if not series.is_slight:
                brackets.add(enclosing(series.pairs[0].value, series.pairs[-1].value))
            continue  # judged, and right
        is_column = rest.table is not None and series.shares_rows(rest.table)
        if len(series.pairs) < MANY and series.form is not Form.POLYNOMIAL and not is_column:
            loose += (token for token in series.tokens() if token not in in_table)
        elif reason := _series_reason(series, rest, truth, is_column=is_column):
            reasons += ((pair.value, reason) for pair in series.pairs)
        else:
            raise _second_table(series, claimed, truth)
    strays = (token for token in loose if token.inside and token.inside in brackets)
    reasons += ((token, None) for token in strays if not has_own_name(token))
    table_lines = {token.line for token in in_table}
    for line in by_line(sorted(dict.fromkeys(loose), key=lambda token: token.line)):
        reasons += Remark(line, claimed, truth, line[0].line in table_lines).reasons()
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


def _says_more(series: Series) -> bool:
    """Whether it claims more than its one pair, as `max k=5 with 28 sets` does."""
    return len(series.pairs) == 1 and not EXTREMES.isdisjoint(series.key.words + series.label.words)


def _unsettled(cause: str, claimed: Claimed, line: int) -> BadInput:
    way_out = "correct it, start the line with #, or pass over it with --ignore REGEX"
    return BadInput(f"{cause}; {way_out}", claimed.name, line)


def _second_table(series: Series, claimed: Claimed, truth: Truth) -> BadInput:
    wrong = (
        value for k, value in series.items() if not is_value(value, truth.table.get(k or 0, 0))
    )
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
    names_its_unit = series.key.role is Role.OTHER and series.label.name != series.key.name
    if rest.table is None and series.starts_at_one and not names_its_unit:
        return None  # a right total must not hide a table that was not recognised
    is_constant = len(set(series.texts)) == 1
    if series.label.role is Role.SIZE and is_constant:
        return Reason.PARAMETER
    if series.label.role not in CLAIMS and len(values) >= MANY and counts_up(values):
        return Reason.INDEX
    is_plainly_other = series.label.role is Role.SIZE or (
        series.label.role is Role.OTHER and names_other_thing(series.label)
    )
    if is_plainly_other and not _resembles(series, truth.table, closely=True):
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
    numbers = [size for text in series.texts if (size := size_of(text)) is not None]
    lists_cells = (
        len(numbers) == len(values)
        and numbers == sorted(set(numbers))
        and numbers[-1] <= truth.cells
    )
    is_named_list = (
        series.form is Form.LIST and series.label.name and series.label.role is Role.UNKNOWN
    )
    return Reason.OTHER if is_named_list and (lists_cells or len(values) == MANY) else None


def _agreement(series: Series, table: Values) -> int:
    has_terms = series.form is Form.POLYNOMIAL
    return sum(
        k is not None and is_value(value, table.get(k, 0)) and (has_terms or not suffix(value))
        for k, value in series.items()
    )


def _resembles(series: Series, table: Values, *, closely: bool = False) -> bool:
    """Whether it starts like the table, or has many of its values in any place."""
    telling = {value for value in table.values() if value not in (0, 1)}
    items = [(k, one) for k, one in series.items() if one.text not in ("0", "1")]
    hits = sum(
        (k is not None and table.get(k) in telling and is_value(value, table[k]))
        or ((number := numeral(value.text)) is not None and number.value in telling)
        for k, value in items
    )
    if closely:
        return hits >= MANY and 2 * hits > len(items)
    start = [k for k, value in series.items() if k in (0, 1) and is_value(value, table.get(k))]
    starts_alike = len(start) == 2 and table[1] in telling and table[1] > MANY
    return starts_alike or (hits >= 2 and 2 * hits >= len(items) and len(set(series.texts)) > 2)
