"""What a file claims, and the draft that every table reader fills in on the way there."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ...solvers.runtime import limits
from ...solvers.runtime.errors import BadInput
from .numerals import plain, readings

LAYOUTS = ("down", "across", "list")
BARE_LIST = "sizes count from 0"  # the note on a table that states no sizes
TOTAL = re.compile(
    r"(?:grand[ _])?(?:total|sum|summe|gesamt|somme|Σ)"
    r"(?:[ _](?:number )?(?:of )?(?:all )?(?:line.?free |independent |valid )?"
    r"(?:counts?|sets|subsets|f|f\(k\)))?:?",
    re.IGNORECASE,
)
_PROBABILITY = re.compile(r"\bpr?\s*[\[(].*>|prob|surviv|chance", re.I)


@dataclass(frozen=True)
class Hints:
    """What the user says where a file alone leaves a doubt."""

    column: str | None = None
    layout: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    total: bool = False


class Field(NamedTuple):
    text: str
    line: int


@dataclass(frozen=True)
class Entry:
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""
    text: str
    line: int


@dataclass(frozen=True)
class Claimed:
    name: str
    entries: Mapping[int, Entry]
    total: Entry | None
    probabilities: bool
    reading: str
    """How the file was read, and what of it was passed over."""


@dataclass
class Draft:
    """Values are kept as text until all are known: together they settle the decimal mark."""

    name: str
    hints: Hints
    form: str = ""
    heading: str = ""
    values: list[tuple[int | None, Field]] = field(default_factory=list)
    """Each size and its value. The size of a total is None."""
    skipped: set[int] = field(default_factory=set)
    example: str = ""
    """A line with digits that was passed over among or after the values."""
    notes: list[str] = field(default_factory=list)

    def fail(self, line: int, cause: str) -> BadInput:
        return BadInput(f"{self.name}:{line}: {cause}" if line else f"{self.name}: {cause}")

    def add_list(self, fields: Iterable[Field]) -> None:
        self.values += enumerate(fields)
        self.notes.append(BARE_LIST)

    def require_few(self, fields: int) -> None:
        if fields > limits.TABLE_FIELDS:
            raise self.fail(0, f"has more fields than the limit of {limits.TABLE_FIELDS:,}")

    def note_unjudged(self, what: str, names: Sequence[str]) -> None:
        if names:
            more = " and more" * bool(names[8:])
            self.notes.append(f"{what} {', '.join(names[:8])}{more} not judged")

    def choose(self, names: Sequence[str], likely: Sequence[int], line: int, what: str) -> int:
        """Which of several columns, keys or labels holds the counts. The values never decide."""
        if (wanted := self.hints.column) is not None:
            likely = [i for i, name in enumerate(names) if name.casefold() == wanted.casefold()]
            if not likely and re.fullmatch(r"[1-9]\d{0,5}", wanted) and int(wanted) <= len(names):
                likely = [int(wanted) - 1]
        if len(likely) != 1:
            shown = (likely or range(len(names)))[:8]
            choices = ", ".join(f"{i + 1} {names[i]!r:.30}".removesuffix(" ''") for i in shown)
            cause = f"it is unclear which {what} holds the counts; give --column one of {choices}"
            raise self.fail(line, cause + ("" if any(names) else ", or --layout list or across"))
        self.heading = names[likely[0]]
        return likely[0]

    def finish(self) -> Claimed:
        if not self.values:
            raise BadInput(f"{self.name}: holds no table of counts")
        if self.hints.total:
            if len({value.text for _, value in self.values}) > 1:
                raise self.fail(self.values[1][1].line, "--total expects one number, and no more")
            self.values, self.notes = [(None, self.values[0][1])], []
        entries: dict[int | None, Entry] = {}
        for (k, _), entry in zip(self.values, self._numbers(), strict=True):
            first = entries.setdefault(k, entry)
            if (first.value, first.slack) != (entry.value, entry.slack):
                raise self.fail(
                    entry.line,
                    f"{'the total' if k is None else f'k = {k}'} is given as {entry.text:.60} here "
                    f"and as {first.text:.60} on line {first.line}; keep one",
                )
        sizes = {k: entry for k, entry in entries.items() if k is not None}
        small = all(entry.value < 2 for entry in sizes.values())
        fractional = any(0 < entry.value < 1 for entry in sizes.values())
        chances = small and (fractional or bool(_PROBABILITY.search(self.heading)))
        parts = [self.form, *dict.fromkeys(self.notes)]
        if self.skipped:
            which = f"line{'s' * (len(self.skipped) > 1)} {spans(self.skipped)}"
            parts.append(
                f"passed over {which}" + f", with {self.example!r:.60}" * bool(self.example)
            )
        return Claimed(self.name, sizes, entries.get(None), chances, "; ".join(parts))

    def _numbers(self) -> list[Entry]:
        marks = self.hints.decimal or ".,"
        columns: dict[str, list[Entry]] = {mark: [] for mark in marks}
        for _, (text, line) in self.values:
            if not (found := readings(text)):
                cut = "..." in text or "…" in text or text.startswith("<<")
                cause = "the table is abbreviated; print it whole" if cut else "is not a number"
                raise self.fail(line, f"{text!r:.60} {cause}")
            for mark in list(columns):
                if mark in found:
                    columns[mark].append(
                        Entry(found[mark].value, found[mark].slack, plain(text), line)
                    )
                else:
                    del columns[mark]
            if not columns:
                raise self.fail(line, f"{text!r:.60} does not use the other numbers' decimal mark")
        first, *others = columns.values()
        doubts = [a for other in others for a, b in zip(first, other, strict=True) if a != b]
        if not doubts:
            return first
        # 2.016 can only be a count, and 0.997 is no digit group. That leaves the likes of 1.000.
        sensible = [
            column
            for column in columns.values()
            if all(entry.value.denominator == 1 or entry.value < 1 for entry in column)
        ]
        if len(sensible) != 1:
            cause = "may hold a decimal mark or a digit group; give --decimal . or --decimal ,"
            raise self.fail(doubts[0].line, f"{doubts[0].text!r:.60} {cause}")
        return sensible[0]


def spans(numbers: Iterable[int], most: int = 12) -> str:
    """Such as `0-4, 7, 9-12`."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ([number for _, number in run] for _, run in runs)
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")
