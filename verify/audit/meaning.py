"""What a table's entries are meant to be, and whether one is right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...solvers.boards import symmetry
from ...solvers.boards.board import Board
from ...solvers.chance.odds import survival
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from .claimed import Claimed, Entry

KINDS = ("counts", "blockers", "orbits", "probabilities")
_MOST_SYMMETRIES = 2_000

Value = int | Fraction


@dataclass(frozen=True)
class Meaning:
    """`kind` is one of KINDS; None lets the file say whether it holds counts or probabilities."""

    kind: str | None = None
    modulus: int | None = None
    partial: bool = False
    rounded: bool = False

    def __post_init__(self) -> None:
        if self.kind not in (None, *KINDS):
            raise BadInput(f"a table holds one of {', '.join(KINDS)}, not {self.kind!r:.40}")
        if self.modulus is not None and self.modulus < 2:
            raise BadInput(f"the modulus must be 2 or more, not {self.modulus}")
        if self.modulus and self.kind == "probabilities":
            raise BadInput("probabilities have no modulus")

    def of(self, claimed: Claimed) -> "Meaning":
        found = "probabilities" if claimed.probabilities else "counts"
        return replace(self, kind=self.kind or found)

    def expected(self, board: Board, counts: Sequence[int], budget: Budget) -> Sequence[Value]:
        """What a right table holds for k = 0..cells."""
        if self.kind == "probabilities":
            return survival(counts)
        if self.kind == "orbits":
            from ...solvers.dp.burnside import orbit_counts

            return orbit_counts(board, counts, whole_group(board), budget)
        return counts[::-1] if self.kind == "blockers" else counts

    def reduced(self, value: Value) -> Value:
        return value % self.modulus if self.modulus else value

    def is_exact(self, entry: Entry, true: Value) -> bool:
        return not self.reduced(entry.value - true)

    def is_close(self, entry: Entry, true: Value) -> bool:
        """Right to the digits that are printed."""
        if self.is_exact(entry, true) or self.modulus or not entry.slack:
            return self.is_exact(entry, true)
        if self.kind != "probabilities" and entry.slack < 1 and not (self.rounded and true > 2**53):
            return False  # every digit of a count is there
        nearby = [true]
        if (self.kind == "probabilities" or self.rounded) and 1e-300 < true < 1e300:
            # A double shows more digits than it has. Allow the last bits of one, and no more.
            double = float(true)
            nearby += [Fraction(double + steps * math.ulp(double)) for steps in range(-2, 3)]
        return any(abs(entry.value - value) <= entry.slack for value in nearby)


def whole_group(board: Board) -> list[symmetry.Permutation]:
    """What "up to symmetry" means: a grid's turns and reflections, or else all automorphisms."""
    if board.grid:
        return symmetry.grid_symmetries(board)
    group = symmetry.elements(board.cells, symmetry.generators(board), _MOST_SYMMETRIES)
    if group is None:
        raise Undecided(f"the board has more than {_MOST_SYMMETRIES:,} symmetries to go through")
    return group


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
