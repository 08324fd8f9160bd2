"""Which of the series that a file holds is its table, and which number is its total."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from ....solvers.runtime.errors import BadInput
from .labels import CLAIMS, Label, Role, has_own_name, is_assigned, label_of, role_of_word
from .numerals import is_fractional, numeral
from .series import MANY, Form, Series, counts_up
from .tokens import Kind, Token, by_line

_FILLERS = frozenset(["", "of", "all", "the", "is", "in", "grand", "independent", "k"])
_SUREST_WORDS = frozenset(["f", "count", "counts", "linefree"])
_FIELD_TOKENS = 7  # in `], "total": "`
_CHOICES_SHOWN = 8


def merged(found: Iterable[Series]) -> list[Series]:
    """Blocks of one table, such as those side by side, become one series."""
    whole: dict[object, list[Series]] = {}
    for series in found:
        is_named_column = series.form is Form.COLUMNS and series.label.name
        in_blocks = is_named_column or series.form is Form.ACROSS
        parts = whole.setdefault((series.form, series.label.name) if in_blocks else series, [])
        if parts and series.shares_rows(parts[-1]):
            whole[series] = [series]
        else:
            parts.append(series)
    return [
        replace(
            parts[0],
            pairs=[pair for part in parts for pair in part.pairs],
            total=next((part.total for part in parts if part.total), None),
        )
        for parts in whole.values()
    ]


def choose_table(found: Sequence[Series], wanted: str | None, *, has_total: bool) -> Series | None:
    """Words and shape decide. The true values never do."""
    if wanted is not None:
        named = [one for one in found if _is_called(one.label, wanted)]
        if named:
            return max(named, key=_promise)
    likely = list(filter(_may_be_table, found))
    if has_total:  # then the file makes sense with no table, and may hold a log of progress
        likely = [
            one
            for one in likely
            if not one.is_other or (one.form is not Form.ROWS and one.starts_at_one)
        ]
    if not likely:
        return None
    best = max(likely, key=_promise)
    rivals = [one for one in found if one is best or one.shares_rows(best)]
    if best.form in (Form.LIST, Form.ACROSS):
        rivals = [one for one in likely if one.form is best.form and len(one.pairs) >= MANY] or [
            best
        ]
    numbers = [one.column or at for at, one in enumerate(rivals, 1)]
    if wanted is None:
        top = max(map(_fitness, rivals))
        tied = [one for one in rivals if _fitness(one) == top]
        if best.form is Form.LIST:
            return best  # any other list is judged with the rest of the file
        if all(one.texts == tied[0].texts for one in tied):
            return tied[0]
    elif wanted.isdecimal() and wanted in map(str, numbers):
        return rivals[numbers.index(int(wanted))]
    choices = ", ".join(
        f"{number} {one.label.name!r:.30}" if one.label.name else str(number)
        for number, one in list(zip(numbers, rivals, strict=True))[:_CHOICES_SHOWN]
    )
    cause = f"it is unclear which column holds the counts; give --column one of {choices}"
    if not any(one.label.name for one in rivals):
        cause += ", or --layout list or across"
    raise BadInput(cause, line=best.line)


def stated_totals(numbers: Sequence[Token]) -> list[Token]:
    """The numbers whose words say that they are the total, and no more than that."""
    totals = []
    for line in by_line(numbers):
        is_about_a_size = False
        for number in line:
            label = label_of(number)
            if _follows_a_list(number):
                is_about_a_size = False
            is_about_a_size |= label.role is Role.SIZE
            if is_about_a_size:
                continue
            own = (
                label.words[-2:]
                if role_of_word(label.name.casefold()) is Role.TOTAL
                else label.words
            )
            is_plain = all(word in _FILLERS or role_of_word(word) in CLAIMS for word in own[-4:])
            is_named = role_of_word(label.name.casefold()) is Role.TOTAL
            if label.role is Role.TOTAL and (is_plain or is_named):
                totals.append(number)
    return totals


def _follows_a_list(number: Token) -> bool:
    """Whether it is the next field after a list, as the total is in a JSON record."""
    lead = [token.text for token in islice(number.before(), _FIELD_TOKENS)]
    return ("]", ",") in pairwise(reversed(lead))


def lone_total(numbers: Sequence[Token], *, is_asked: bool) -> list[Token]:
    """The total of a file with no table. With `--total` it needs no word to say so."""
    labelled = [(number, label_of(number).role) for number in numbers if number.kind is Kind.NUMBER]
    tiers = (
        [[Role.TOTAL], [Role.COUNT], [Role.RESULT], [Role.UNKNOWN]] if is_asked else [[Role.TOTAL]]
    )
    for roles in tiers:
        found = [number for number, role in labelled if role in roles]
        found = [number for number in found if not is_fractional(number.text)] or found
        if len({numeral(number.text) for number in found}) > 1:
            cause = (
                "there is more than one number that may be the total; give --ignore for the rest"
            )
            raise BadInput(cause, line=found[1].line)
        if found:
            return found
    return []


def _is_called(label: Label, wanted: str) -> bool:
    def plain(name: str) -> str:
        return re.sub(r"[\s,$]", "", name).casefold()

    return plain(label.name) == plain(wanted)


def _may_be_table(series: Series) -> bool:
    """A pair such as `(5, 5)` or `row 3: 12` is no table, unless something says that it is."""
    values = [pair.value for pair in series.pairs]
    if series.form is Form.LIST and len(values) > MANY and counts_up(values, 0):
        return False
    if len(values) >= MANY or series.starts_at_one or series.form in (Form.COLUMNS, Form.ACROSS):
        return True
    is_claimed = series.label.role in CLAIMS or series.key.role is Role.SIZE
    return not series.is_other and (is_claimed or not series.label.words)


def _promise(series: Series) -> tuple[bool, bool, int, bool]:
    is_count = series.label.role is Role.COUNT
    return not series.is_other, is_count or series.starts_at_one, len(series.pairs), is_count


def _fitness(series: Series) -> tuple[bool, ...]:
    """Among the columns of the same rows, how well one would do for the counts."""
    values = [pair.value for pair in series.pairs]
    is_count = series.label.role is Role.COUNT
    follows_size = is_assigned(values[0]) and not has_own_name(values[0])  # as in `k=3: 76 of 84`
    return (
        not series.is_other,
        is_count and not _SUREST_WORDS.isdisjoint(series.label.words),
        follows_size and not is_fractional(values[-1].text),
        is_count,
        not (len(values) >= MANY and counts_up(values)),
        sum(map(is_fractional, series.texts)) * 2 < len(values),
        len(set(series.texts)) > 1,
        series.label.role is not Role.TOTAL,
    )
