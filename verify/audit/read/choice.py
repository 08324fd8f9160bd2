"""Which stretch of a text is its one table. The longest is, and a second is an error."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ....solvers.runtime.errors import BadInput
from ...options import Auditing
from ..claimed import Parameters
from .columns import Table, names_parameter
from .numbers import Number, whole
from .stretches import SEPARATORS, Stretch, counts_up, name_before, possible_stretches

SECOND_TABLE = "here is a second list, column or table, which may be the answer"


def stretches_of(numbers: list[Number], options: Auditing, board: Parameters) -> list[Stretch]:
    """Those that share no number, the longest first. Of two alike, the later comes first."""
    found = [s for s in possible_stretches(numbers, options.get("layout")) if _is_sound(s, options)]
    closed = (number for number in numbers if re.match(r"\s*[\]}] *[\n,;)}]", number.after))
    found += (Stretch([[number]], ("",)) for number in closed if _is_enclosed(number))
    found.sort(key=lambda one: (*_length(one, board), one.slots[0][0].start))
    used: set[Number] = set()
    kept: dict[object, Stretch] = {}
    for stretch in reversed(found):
        if used.isdisjoint(stretch.numbers):
            used.update(stretch.numbers)
            # Rows of one shape are one table, even if other text interrupts them.
            table = kept.setdefault(stretch.shape if stretch.shape[1:] else len(kept), stretch)
            for slot, more in zip(table.slots, stretch.slots, strict=True):
                slot += more if table is not stretch else ()
    for slot in (slot for stretch in kept.values() for slot in stretch.slots):
        slot.sort(key=lambda number: number.start)
    stretches = [_as_meant(stretch, options, board) for stretch in kept.values()]
    others = [one for one in stretches[1:] if _length(one, board)[0] and _is_table(one)]
    return [*stretches[:1], *others] or [*_lone_rows(numbers, board)][-1:]


def _length(stretch: Stretch, board: Parameters) -> tuple[int, int]:
    """Its numbers and its rows. A bare row of parameters, as a program may echo, has none."""
    first = stretch.slots[0]
    is_echo = stretch.shape == ("",) and set(map(whole, first)) <= board.numbers
    return (0, 0) if is_echo and not _is_enclosed(first[0]) else (len(stretch.numbers), len(first))


def _is_sound(stretch: Stretch, options: Auditing) -> bool:
    """Two numbers as in `F(3) = 76` are no list, and a few long lists are no rows."""
    first = stretch.slots[0]
    if len(stretch.numbers) == 2:
        is_index = re.match(r"[)\]] *=", first[1].after)
        is_parted = stretch.shape[0] in SEPARATORS or re.search(r"[\w\n]", stretch.shape[0])
        return bool(is_parted) and not is_index
    is_wide = len(stretch.slots) > len(first) and set(stretch.shape[:-1]) <= set(SEPARATORS)
    has_sizes = any(counts_up(slot, 0) for slot in stretch.slots)
    return not is_wide or options.get("layout") == "down" or has_sizes


def _is_enclosed(first: Number) -> bool:
    """Whether a bracket opens before it, other than an index's."""
    return bool(re.search(r"(?:[({]|(?<![\w\]])\[)[\s\"']*\Z", first.before[-80:]))


def _as_meant(stretch: Stretch, options: Auditing, board: Parameters) -> Stretch:
    """What looks like a list may be a row such as `12 162`, or sizes and values in turn."""
    numbers = stretch.numbers
    if len(stretch.slots) > 1 or len(numbers) % 2 or options.get("layout") == "list":
        return stretch
    is_row = (
        len(numbers) == 2 and stretch.shape[0] in SEPARATORS and _is_row(numbers[0], options, board)
    )
    if is_row or (len(numbers) > 4 and counts_up(numbers[::2], 0)):
        return Stretch([numbers[::2], numbers[1::2]], (stretch.shape[0], "\n"))
    return stretch


def _is_row(first: Number, options: Auditing, board: Parameters) -> bool:
    """Whether two lone numbers are a size and its value, and not F(0) and F(1)."""
    lead = first.before[-80:]
    if options.get("layout") == "down" or re.search(
        r"(?i)\[\(\Z|(?:^|\n)\W*(?:k|size)\W.*\n\W*\Z", lead
    ):
        return True
    if _is_enclosed(first) and not lead.endswith("[["):
        return False
    if board.full_size is None or whole(first) not in board.firsts:
        return True
    if 0 in board.firsts:
        cause = "these two numbers may be a size and its count, or else F(0) and F(1)"
        raise BadInput(f"{cause}; give --layout down or --layout list", line=first.line)
    return False


def _lone_rows(numbers: Sequence[Number], board: Parameters) -> Iterator[Stretch]:
    """Where nothing repeats, a row such as `F(3) = 76` may be a table, and so may a bare 1."""
    for _, group in groupby(numbers, lambda number: number.line):
        *others, last = group
        is_total = board.full_size is not None and is_named_total(last)
        is_value = last.text == "1" or (others and re.search("[=:>]", last.before))
        if is_value and not is_total and not names_parameter(name_before(last)):
            yield Stretch([[number] for number in (*others, last)], ("",))


def is_named_total(number: Number) -> bool:
    return bool(re.search(r"(?i)(?<![^\W_])(?:total|sum)\W*\Z", number.before[-80:]))


def _is_table(stretch: Stretch) -> bool:
    """Whether a stretch beside the longest is a second table, and not just a few numbers."""
    first = stretch.slots[0]
    is_list = len(stretch.slots) == 1 and _is_enclosed(first[0])
    return len(first) > 2 or is_list or any(counts_up(slot, 0) for slot in stretch.slots)


def chosen(tables: Sequence[Table], wanted: str | int | None) -> Table:
    """The only table, or the one that `--column` names by its heading or its number."""
    if len(tables) == 1 and wanted is None:
        return tables[0]
    names = Counter(table.name.casefold() for table in tables)
    is_one_stretch = len({table.place for table in tables}) == len(tables)
    flags = []
    for at, table in enumerate(tables, 1):
        number = str(table.place if is_one_stretch else at)
        word = table.name if table.name and names[table.name.casefold()] == 1 else number
        if str(wanted).strip("$").casefold() in (word.casefold(), number):
            return table
        flags.append(f"--column {shlex.quote(word[:60])} (line {table.values[0].line})")
    cause = f"no one column is called {wanted!r:.40}" if wanted is not None else SECOND_TABLE
    advice = f"Name the answer with {' or '.join(flags[:8])}, or with --pattern"
    if not any(table.sizes or _is_enclosed(table.values[0]) for table in tables):
        advice += "; if all is one list over several rows, give --layout list"
    raise BadInput(f"{cause}. {advice}", line=tables[:2][-1].values[0].line)
