"""What a table's entries are meant to be, and whether one is right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...solvers.boards.board import Board
from ...solvers.chance.odds import binomials, survival
from ...solvers.runtime.budget import Budget
from ..answers.orbits import Burnside
from ..options import Auditing, Holds, Of
from .claimed import Claimed, Entry

_EXACT_IN_DOUBLES = 2**53
_LARGEST_DOUBLE = 1e300

Value = int | Fraction


@dataclass(frozen=True)
class Meaning:
    kind: str | None = None
    """One of `Holds`. None lets the file say whether it holds counts or probabilities."""
    modulus: int | None = None
    partial: bool = False
    rounded: bool = False
    chances: bool = False
    """Whether the values are probabilities. `of` finds that out."""
    quantity: Of | None = None
    """What the answer is. None lets it be a table, or a total that says so."""
    is_weighed: bool = False
    """Whether it is a chance, whose `kind` says which, or else a total with activities."""

    @classmethod
    def asked(cls, options: Auditing) -> "Meaning":
        is_weighed = options["p"] is not None or options["activity"] is not None
        of = Of.TOTAL if options["total"] or is_weighed else options["of"]
        kind = options["holds"] or (None if options["p"] is None else Holds.COMPLETE)
        return cls(
            kind,
            options["modulus"],
            options["partial"],
            options["rounded"],
            quantity=None if of is None else Of(of),
            is_weighed=is_weighed,
        )

    @property
    def noun(self) -> str:
        """For the one number."""
        if self.quantity == Of.MAXIMUM:
            return (
                "the size of a smallest blocker" if self.kind == Holds.BLOCKERS else "the maximum"
            )
        return "the number of largest sets" if self.quantity == Of.OPTIMA else "the total"

    def of(self, claimed: Claimed) -> "Meaning":
        kind = self.kind or (Holds.PROBABILITIES if claimed.probabilities else Holds.COUNTS)
        chances = kind == Holds.PROBABILITIES or (kind == Holds.WITH_LINE and claimed.probabilities)
        return replace(self, kind=kind, chances=chances)

    def expected(self, board: Board, counts: Sequence[int], budget: Budget) -> Sequence[Value]:
        """What a right table holds for each size."""
        if self.chances or self.kind == Holds.WITH_LINE:
            board.plain(f"an audit of {'probabilities' if self.chances else self.kind}")
        if self.kind == Holds.ORBITS:
            return Burnside(board, budget).counts(counts)
        return self.of_counts(counts)

    def of_counts(self, counts: Sequence[int]) -> Sequence[Value]:
        """The same, for every kind that follows from F alone."""
        if self.kind == Holds.WITH_LINE:
            subsets = binomials(len(counts) - 1)
            counts = [every - free for every, free in zip(subsets, counts, strict=True)]
        if self.chances:
            return survival(counts)
        return counts[::-1] if self.kind == Holds.BLOCKERS else counts

    def reduced(self, value: Value) -> Value:
        return value % self.modulus if self.modulus else value

    def is_exact(self, entry: Entry, true: Value) -> bool:
        """A residue lies from 0 to M − 1, so a value that is only congruent is wrong."""
        return entry.value == self.reduced(true)

    def is_close(self, entry: Entry, true: Value) -> bool:
        """Right to the digits that are printed."""
        if self.is_exact(entry, true) or self.modulus or not entry.slack:
            return self.is_exact(entry, true)
        may_be_double = self.rounded and true > _EXACT_IN_DOUBLES
        if not self.chances and entry.slack < 1 and not may_be_double:
            return False  # every digit of a count is there
        nearby = [true]
        if (self.chances or self.rounded) and 1 / _LARGEST_DOUBLE < true < _LARGEST_DOUBLE:
            # A double shows more digits than it has. Allow the last bits of one, and no more.
            double = float(true)
            nearby += [Fraction(double + steps * math.ulp(double)) for steps in range(-2, 3)]
        return any(abs(entry.value - value) <= entry.slack for value in nearby)


def sharpened(claimed: Claimed) -> Claimed:
    """A probability printed as 0 or 1 has as many places as its neighbours show, not fewer."""
    fixed = [e for e in claimed.entries.values() if 0 < e.value < 1 and "e" not in e.text.lower()]
    fixed = [entry for entry in fixed if "^" not in entry.text]
    slack = {
        0: min((e.slack for e in fixed), default=Fraction()),
        1: min(
            (e.slack for e in claimed.entries.values() if 1 <= 10 * e.value < 10),
            default=Fraction(),
        ),
    }

    def sharp(entry: Entry) -> Entry:
        if entry.value not in slack:
            return entry
        shown = slack[int(entry.value)]
        own = entry.slack if entry.slack < Fraction(1, 20) else None
        return replace(entry, slack=min(own, shown or own) if own else shown)

    return replace(claimed, entries={k: sharp(entry) for k, entry in claimed.entries.items()})
