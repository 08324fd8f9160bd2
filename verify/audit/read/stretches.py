"""Finding tables. A table is a stretch of numbers in which the text between them repeats.

A *gap* is the text between two numbers, without what need not repeat, such as spaces. Gap i stands
before number i, and one more gap follows the last number.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ....solvers.runtime.errors import BadInput
from .naming import is_size_name, name_before
from .numbers import NEARBY, PASSED, Number, counts_up, goes_on, whole

SEPARATORS = ("", ",", ";", "|", "&")
"""The gaps that part the numbers of a plain row. The empty one is white space."""

_LONGEST_ROW = 12  # numbers
_ROW_ENDS = (r"\n", r"[)\]}].*[(\[{]", r"[;\\]", ",")
"""What may end a row, from the strongest mark down."""


class Stretch(NamedTuple):
    slots: list[list[Number]]
    """For each place of a row, the numbers that stand there. A list has one slot."""
    shape: tuple[str, ...] = ()
    """The gap after each number of a row. It is empty if the slots run across."""

    @property
    def numbers(self) -> list[Number]:
        return [number for slot in self.slots for number in slot]


def possible_stretches(numbers: list[Number], layout: str | None) -> Iterator[Stretch]:
    """They may overlap."""
    gaps = _gaps(numbers)
    _join_and_part_lists(numbers, gaps, layout)
    if layout in (None, "across"):
        yield from _going_across(numbers, gaps)
    if layout != "across":
        yield from _going_down(numbers, gaps)


def _gaps(numbers: Sequence[Number]) -> list[str]:
    gaps, depth = [], 0
    for text in [*(number.before for number in numbers), numbers[-1].after]:
        steps = (1 if bracket in "([{" else -1 for bracket in re.findall(r"[][(){}]", text))
        depths = list(accumulate(steps, lambda level, step: max(0, level + step), initial=depth))
        gaps.append(_gap(text, is_enclosed=min(depths) > 0))
        depth = depths[-1]
    if depth:
        raise BadInput("a bracket is never closed; is the file cut short?", line=numbers[-1].line)
    return gaps


@lru_cache(1000)
def _gap(text: str, *, is_enclosed: bool) -> str:
    """Spaces, quotes, plurals and empty rows do not count, nor do line breaks inside brackets."""
    text = re.sub(rf"[=:][ \"']*{PASSED}", "", text)  # so that `time=4ms` lacks no value
    text = re.sub(rf"[(\[] ?{PASSED} ?[)\]]|{PASSED}", "", text)
    text = re.sub(r"[\"']|(?<=\w)s\b|[^\S\n]", "", text)
    return re.sub(r"\n+", "" if is_enclosed else "\n", text)


def _join_and_part_lists(numbers: Sequence[Number], gaps: list[str], layout: str | None) -> None:
    """A comma at the end of a row carries a list on, and an empty row parts two lists."""
    carries_on = r"[\s,;]*" if layout == "list" else r"\"?, *\n *\"?"
    for at in range(1, len(numbers)):
        is_among_rows = gaps[at] == "\n" and "\n" in gaps[at - 1] and "\n" in gaps[at + 1]
        if re.fullmatch(carries_on, numbers[at].before):
            gaps[at] = ","
        elif is_among_rows and numbers[at].before.count("\n") > 1:
            gaps[at] = "\n\n"


def _going_down(numbers: list[Number], gaps: Sequence[str]) -> Iterator[Stretch]:
    """Each stretch of two or more rows. `period` is how many numbers a row has."""
    for period in range(1, _LONGEST_ROW + 1):
        start = 0
        while start + 2 * period <= len(numbers):
            stop = start + period + 1
            while stop < len(numbers) and gaps[stop] == gaps[stop - period]:
                stop += 1
            if stop - start >= 2 * period and (rows := _whole_rows(gaps, start, stop, period)):
                slots = [numbers[rows.start + at : rows.stop : period] for at in range(period)]
                yield Stretch(slots, tuple(gaps[rows.start + 1 : rows.start + 1 + period]))
            start = max(start + 1, stop - period)


def _whole_rows(gaps: Sequence[str], start: int, stop: int, period: int) -> range | None:
    """The part of a stretch whose first and last rows begin and end as the others do."""
    repeated = gaps[start + 1 : start + 1 + period]
    if any(repeated == [*repeated[turn:], *repeated[:turn]] for turn in range(1, period)):
        return None  # a shorter row repeats
    strongest = max(map(_strength, repeated))
    for first in range(start, min(start + period, stop - 2 * period) + 1):
        between = gaps[first + period]
        if _strength(between) == strongest and _begins_as_usual(gaps[first], between, gaps[stop]):
            end = stop - (stop - first) % period
            if not _ends_as_usual(gaps[end], between):
                end -= period
            return range(first, end) if end - first >= 2 * period else None
    return None


@lru_cache(1000)
def _strength(gap: str) -> list[bool]:
    """Rows end at the strongest mark that repeats."""
    return [bool(re.search(mark, gap[:200])) for mark in _ROW_ENDS]


def _begins_as_usual(lead: str, between: str, tail: str) -> bool:
    """The gap `between` two rows is the end of one and the start of the next.

    So the `lead` before the first row must end with that start, and the `tail` begin with the rest.
    """
    if "\n" in between:
        return lead.endswith(between[between.rindex("\n") :])
    lead, words, tail = map(_letters, (lead[-NEARBY:], between[:NEARBY], tail[:NEARBY]))
    splits = range(len(words) + 1)
    return any(tail.startswith(words[:at]) and lead.endswith(words[at:]) for at in splits)


def _letters(gap: str) -> str:
    return re.sub(r"[\W_]", "", gap)


def _ends_as_usual(tail: str, between: str) -> bool:
    """A last value must not go on, as in `78k` or `78?`, unless the others do."""
    if "\n" in between:
        own, usual = (gap.partition("\n")[0].rstrip(",;.\\") for gap in (tail, between))
        lacks_value = own.endswith((":", "="))
        return "\n" in tail and own == usual and not lacks_value
    own, usual = (re.split(r"[\n)\]}>,;:.|&\\<]", gap, maxsplit=1)[0] for gap in (tail, between))
    return own in ("", usual)


def _going_across(numbers: Sequence[Number], gaps: Sequence[str]) -> Iterator[Stretch]:
    """A list of sizes, and lists of as many values after it. More such blocks may follow."""
    blocks = _blocks(_lists(numbers, gaps))
    heights = {len(block) for block in blocks}
    if len(heights) != 1 or heights == {1}:
        return
    slots = [[number for block in blocks for number in block[at]] for at in range(min(heights))]
    tails = dict(zip(numbers, gaps[1:], strict=True))
    last_values = (values[-1] for block in blocks for values in block[1:])
    is_wide = len(slots[0]) >= len(slots)
    if is_wide and all(_ends_as_usual(tails[last], ",") for last in last_values):
        yield Stretch(slots)


def _lists(numbers: Sequence[Number], gaps: Sequence[str]) -> list[list[Number]]:
    """The runs of numbers that only separators part."""
    lists: list[list[Number]] = []
    for number, gap in zip(numbers, gaps, strict=False):
        if lists and gap in SEPARATORS and not goes_on(number):
            lists[-1].append(number)
        else:
            lists.append([number])
    return lists


def _blocks(lists: Sequence[list[Number]]) -> list[list[list[Number]]]:
    """Each has a list of sizes first. A block's sizes go on from those of the one before."""
    blocks: list[list[list[Number]]] = []
    for one in lists:
        if not blocks:
            blocks = [[one]] if len(one) > 1 and _are_sizes(one) else []
            continue
        sizes, *values = blocks[-1]
        if values and counts_up(one, (whole(sizes[-1]) or 0) + 1):
            blocks.append([one])
        elif len(one) - len(sizes) in (0, 1):  # one more may be the total
            blocks[-1].append(one[: len(sizes)])
    return blocks


def _are_sizes(numbers: Sequence[Number]) -> bool:
    """A list that has a label is one of sizes only if the label says so."""
    name = name_before(numbers[0])
    is_labelled = name and re.search(r"[=:]\W*\Z", numbers[0].before[-9:])
    is_counted = counts_up(numbers, 0) or (counts_up(numbers, 1) and len(numbers) > 3)
    return is_size_name(name) or (is_counted and not is_labelled)
