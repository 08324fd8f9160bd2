"""Which stretch of a text is its one table. The longest is, and a second is an error."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ....solvers.runtime.errors import BadInput
from ..claimed import Parameters
from .columns import Column
from .naming import is_named_total, is_parameter_name, name_before
from .numbers import Number, counts_up, opens_a_list, whole
from .stretches import SEPARATORS, Stretch, possible_stretches

SECOND_TABLE = "here is a second list, column or table, which may be the answer"
_COLUMNS_OFFERED = 8


class SeveralColumns(BadInput):
    """More than one may be the answer."""


def stretches_of(numbers: list[Number], layout: str | None, board: Parameters) -> list[Stretch]:
    """The longest, and any others that are tables too."""
    found = [one for one in possible_stretches(numbers, layout) if _is_sound(one, layout)]
    found += (Stretch([[number]], ("",)) for number in numbers if _is_a_whole_list(number))
    # Of two that are as long, the later comes first, and then the one that goes down.
    found.sort(key=lambda one: (*_length(one, board), one.slots[0][0].start))
    found.reverse()
    stretches = [_as_meant(one, layout, board) for one in _merged(_disjoint(found))]
    if not stretches:
        return list(_lone_rows(numbers, board))[-1:]
    longest, *others = stretches
    return [longest, *(one for one in others if _length(one, board)[0] and _is_table(one))]


def _is_sound(stretch: Stretch, layout: str | None) -> bool:
    """Two numbers as in `F(3) = 76` are no list, and a few long lists are no rows."""
    first = stretch.slots[0]
    if len(stretch.numbers) == 2:
        is_index = re.match(r"[)\]] *=", first[1].after)
        is_parted = stretch.shape[0] in SEPARATORS or re.search(r"[\w\n]", stretch.shape[0])
        return bool(is_parted) and not is_index
    is_wide = len(stretch.slots) > len(first) and set(stretch.shape[:-1]) <= set(SEPARATORS)
    has_sizes = any(counts_up(slot, 0) for slot in stretch.slots)
    return not is_wide or layout == "down" or has_sizes


def _is_a_whole_list(number: Number) -> bool:
    """As `[1]` is."""
    return bool(re.match(r"\s*[\]}] *[\n,;)}]", number.after)) and opens_a_list(number)


def _length(stretch: Stretch, board: Parameters) -> tuple[int, int]:
    """Its numbers and its rows. A bare row of parameters, as a program may echo, has none."""
    first = stretch.slots[0]
    is_echo = stretch.shape == ("",) and set(map(whole, first)) <= board.numbers
    if is_echo and not opens_a_list(first[0]):
        return 0, 0
    return len(stretch.numbers), len(first)


def _disjoint(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """Those that share no number with one that was kept before."""
    used: set[Number] = set()
    for stretch in stretches:
        if used.isdisjoint(stretch.numbers):
            used.update(stretch.numbers)
            yield stretch


def _merged(stretches: Iterator[Stretch]) -> list[Stretch]:
    """Rows of one shape are one table, even if other text interrupts them. Lists stay apart."""
    groups: dict[object, list[Stretch]] = {}
    for at, stretch in enumerate(stretches):
        groups.setdefault(stretch.shape if len(stretch.shape) > 1 else at, []).append(stretch)
    tables = []
    for parts in groups.values():
        slots = zip(*(part.slots for part in parts), strict=True)
        joined = [sorted((n for part in slot for n in part), key=_start) for slot in slots]
        tables.append(Stretch(joined, parts[0].shape))
    return tables


def _start(number: Number) -> int:
    return number.start


def _as_meant(stretch: Stretch, layout: str | None, board: Parameters) -> Stretch:
    """What looks like a list may be a row such as `12 162`, or sizes and values in turn."""
    numbers = stretch.numbers
    if len(stretch.slots) > 1 or len(numbers) % 2 or layout == "list":
        return stretch
    is_pair = len(numbers) == 2 and stretch.shape[0] in SEPARATORS
    is_alternating = len(numbers) > 4 and counts_up(numbers[::2], 0)
    if is_alternating or (is_pair and _is_a_size(numbers[0], layout, board)):
        return Stretch([numbers[::2], numbers[1::2]], (stretch.shape[0], "\n"))
    return stretch


def _is_a_size(first: Number, layout: str | None, board: Parameters) -> bool:
    """Whether the first of two lone numbers is a size, and not F(0)."""
    is_in_a_pair = first.lead.endswith("[(")
    is_under_sizes = re.search(r"(?i)(?:^|\n)\W*(?:k|size)\W.*\n\W*\Z", first.lead)
    if layout == "down" or is_in_a_pair or is_under_sizes:
        return True
    if opens_a_list(first) and not first.lead.endswith("[["):
        return False
    if board.full_size is None or whole(first) not in board.firsts:
        return True
    if 0 in board.firsts:
        cause = "these two numbers may be a size and its count, or else F(0) and F(1)"
        raise BadInput(f"{cause}; give --layout down or --layout list", line=first.line)
    return False


def _lone_rows(numbers: Sequence[Number], board: Parameters) -> Iterator[Stretch]:
    """Where nothing repeats, a row such as `F(3) = 76` may be a table, and so may a bare 1."""
    for _, row in groupby(numbers, lambda number: number.line):
        *others, last = row
        is_total = board.full_size is not None and is_named_total(last)
        is_value = last.text == "1" or (others and re.search("[=:>]", last.before))
        if is_value and not is_total and not is_parameter_name(name_before(last)):
            yield Stretch([[number] for number in (*others, last)], ("",))


def _is_table(stretch: Stretch) -> bool:
    """Whether a stretch beside the longest is a second table, and not just a few numbers."""
    first = stretch.slots[0]
    is_list = len(stretch.slots) == 1 and opens_a_list(first[0])
    return len(first) > 2 or is_list or any(counts_up(slot, 0) for slot in stretch.slots)


def chosen(columns: Sequence[Column], wanted: str | int | None) -> Column:
    """The only column, or the one that `--column` names by its heading or its number."""
    if len(columns) == 1 and wanted is None:
        return columns[0]
    flags = []
    for column, (word, number) in zip(columns, _callings(columns), strict=True):
        if wanted is not None and str(wanted).strip("$").casefold() in (word.casefold(), number):
            return column
        flags.append(f"--column {shlex.quote(word)} (line {column.values[0].line})")
    cause = SECOND_TABLE if wanted is None else f"no one column is called {wanted!r:.40}"
    advice = f"Name the answer with {' or '.join(flags[:_COLUMNS_OFFERED])}, or with --pattern"
    raise SeveralColumns(f"{cause}. {advice}", line=columns[:2][-1].values[0].line)


def _callings(columns: Sequence[Column]) -> Iterator[tuple[str, str]]:
    """The word and the number by which each may be named. With no word of its own, they are one."""
    names = Counter(column.name.casefold() for column in columns)
    are_side_by_side = len({column.place for column in columns}) == len(columns)
    for at, column in enumerate(columns, 1):
        number = str(column.place if are_side_by_side else at)
        has_own_name = column.name and names[column.name.casefold()] == 1
        yield column.name if has_own_name else number, number
