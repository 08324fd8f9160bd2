"""Finding tables. A table is a stretch of numbers in which the text between them repeats."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ....solvers.runtime.errors import BadInput
from .numbers import PASSED, Number, goes_on, whole

_LONGEST_ROW = 12
SEPARATORS = ("", ",", ";", "|", "&")


class Stretch(NamedTuple):
    slots: list[list[Number]]
    """The numbers that stand in each place of a row."""
    shape: tuple[str, ...] = ()
    """The text after each number of a row. It is empty if the slots run across."""

    @property
    def numbers(self) -> list[Number]:
        return [number for slot in self.slots for number in slot]


def possible_stretches(numbers: list[Number], layout: str | None) -> Iterator[Stretch]:
    gaps = _gaps(numbers)
    goes_on = r"[\s,;]*" if layout == "list" else r"\"?, *\n *\"?"  # a comma carries a list on
    for at in range(1, len(numbers)):
        if re.fullmatch(goes_on, numbers[at].before):
            gaps[at] = ","
        elif gaps[at] == "\n" and "\n" in gaps[at - 1] and "\n" in gaps[at + 1]:
            gaps[at] *= min(2, numbers[at].before.count("\n"))  # an empty line parts two lists
    if layout in (None, "across"):
        yield from _going_across(numbers, gaps)
    yield from _going_down(numbers, gaps)


def _gaps(numbers: Sequence[Number]) -> list[str]:
    """The text before each number and after the last, as far as it must repeat."""
    gaps, depth = [], 0
    for raw in [*(number.before for number in numbers), numbers[-1].after]:
        steps = (1 if mark in "([{" else -1 for mark in re.findall(r"[][(){}]", raw))
        depths = list(accumulate(steps, lambda level, step: max(0, level + step), initial=depth))
        gaps.append(_plain(raw, is_enclosed=min(depths) > 0))
        depth = depths[-1]
    if depth:
        raise BadInput("a bracket is never closed; is the file cut short?", line=numbers[-1].line)
    return gaps


@lru_cache(1000)
def _plain(gap: str, *, is_enclosed: bool) -> str:
    """Spaces, quotes, plurals and empty rows do not count, nor do line breaks inside brackets."""
    gap = re.sub(rf"[(\[] ?{PASSED} ?[)\]]|[\"'{PASSED}]|(?<=\w)s\b|[^\S\n]", "", gap)
    return re.sub(r"\n+", "" if is_enclosed else "\n", gap)


def _going_down(numbers: list[Number], gaps: Sequence[str]) -> Iterator[Stretch]:
    """Each stretch of two or more rows. A list has one number to a row."""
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
    unit = gaps[start + 1 : start + 1 + period]
    if any(unit == [*unit[turn:], *unit[:turn]] for turn in range(1, period)):
        return None  # a shorter row repeats
    strongest = max(map(_strength, unit))
    for first in range(start, min(start + period, stop - 2 * period) + 1):
        between = gaps[first + period]
        if _strength(between) == strongest and _begins(gaps[first], between, gaps[stop]):
            end = stop - (stop - first) % period
            end -= 0 if _ends(gaps[end], between) else period
            return range(first, end) if end - first >= 2 * period else None
    return None


@lru_cache(1000)
def _strength(gap: str) -> list[bool]:
    """Rows end at the strongest mark that repeats."""
    return [bool(re.search(mark, gap[:200])) for mark in (r"\n", r"[)\]}].*[(\[{]", r"[;\\]", ",")]


def _begins(lead: str, between: str, tail: str) -> bool:
    if "\n" in between:
        return lead.endswith(between[between.rindex("\n") :])
    lead, words, tail = (re.sub(r"[\W_]", "", gap) for gap in (lead[-80:], between[:80], tail[:80]))
    splits = range(len(words) + 1)
    return any(tail.startswith(words[:at]) and lead.endswith(words[at:]) for at in splits)


def _ends(tail: str, between: str) -> bool:
    """A last value must not go on, as in `78k` or `78?`, unless the others do."""
    if "\n" in between:
        own, usual = (gap.partition("\n")[0].rstrip(",;.\\") for gap in (tail, between))
        lacks_value = own.endswith((":", "="))
        return "\n" in tail and own == usual and not lacks_value
    if between in (",", ";") and re.match(r"[,;\s]+[\w?<][^=(\[{]*[)\]}]", tail):
        return False  # words stand for the list's last values
    own, usual = (re.split(r"[\n)\]}>,;:.|&\\<]", gap, maxsplit=1)[0] for gap in (tail, between))
    return own in ("", usual)


def _going_across(numbers: Sequence[Number], gaps: Sequence[str]) -> Iterator[Stretch]:
    """A list of sizes, and lists of as many values after it. More such blocks may follow."""
    runs: list[list[Number]] = []
    for number, gap in zip(numbers, gaps, strict=False):
        if runs and gap in SEPARATORS and not goes_on(number):
            runs[-1].append(number)
        else:
            runs.append([number])
    blocks: list[list[list[Number]]] = []
    for run in runs:
        if not blocks:
            blocks = [[run]] if len(run) > 1 and _are_sizes(run) else []
        elif len(blocks[-1]) > 1 and counts_up(run, (whole(blocks[-1][0][-1]) or 0) + 1):
            blocks.append([run])
        elif len(run) - len(blocks[-1][0]) in (0, 1):  # one more may be the total
            blocks[-1].append(run[: len(blocks[-1][0])])
    if blocks and len({len(block) for block in blocks}) == 1 and len(blocks[0]) > 1:
        slots = [[n for block in blocks for n in block[at]] for at in range(len(blocks[0]))]
        tails = dict(zip(numbers, gaps[1:], strict=True))
        last_values = (row[-1] for block in blocks for row in block[1:])
        if len(slots[0]) >= len(slots) and all(_ends(tails[last], ",") for last in last_values):
            yield Stretch(slots)


def _are_sizes(run: Sequence[Number]) -> bool:
    """A list that has a label is one of sizes only if the label says so."""
    name = name_before(run[0])
    is_labelled = name and re.search(r"[=:]\W*\Z", run[0].before[-9:])
    is_counted = counts_up(run, 0) or (counts_up(run, 1) and len(run) > 3)
    return is_size_name(name) or (is_counted and not is_labelled)


def counts_up(numbers: Sequence[Number], first: int) -> bool:
    return all(whole(number) == k for k, number in enumerate(numbers, first))


def is_size_name(name: str) -> bool:
    return name.casefold() in ("k", "size", "sizes")


def name_before(number: Number) -> str:
    """The last word before a number in its row, outside closed brackets: `F` in `F(k) = 5`."""
    lead = re.sub(r".*\n|[(\[][^()\[\]\n]*[)\]]", "", number.before[-80:])
    return str(re.findall(r"([^\W\d]*)\W*\Z", lead)[0])
