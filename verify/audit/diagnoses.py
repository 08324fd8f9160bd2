"""Naming the cause of a wrong table. A cause is given only if it reproduces every entry.

A flag is named only after the table has been seen to pass with it.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, gcd

from ...solvers.boards.board import Board, Grid, Plain
from ...solvers.boards.families import DIAGONALS, is_flat_spec, parse_spec
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import count_table
from ..answers.orbits import Burnside
from ..answers.reference import shipped
from ..options import Holds
from ..verdicts import Verdict
from .claimed import Claimed, Entry
from .compare import compare, value_at
from .meaning import Meaning, Value
from .results import Diagnosis

_WIDTHS = (64, 32, 128, 16, 8)
_USUAL_MODULI = (10**9 + 7, 10**9 + 9, 998_244_353, 2**31 - 1, 2**61 - 1)
_LAST_DIGITS = range(20, 3, -1)  # with fewer, a wrong number fits by chance
_SPREADSHEET_DIGITS = 15
_SEARCH_SECONDS, _BLIND_SECONDS = 20.0, 6.0
_TELLING_SIZES = 6  # so many entries rule most neighbours out before they are counted
_TELLING_DIGITS = 4  # with fewer digits beyond 0s and 1s, some other board fits by chance


@dataclass(frozen=True)
class Case:
    """A wrong table, with F and with what the table should hold."""

    board: Board
    claimed: Claimed
    meaning: Meaning
    counts: Sequence[int]
    """Empty if only the total was counted."""
    expected: Sequence[Value]

    def pairs(self, expected: Sequence[Value]) -> list[tuple[Entry, Value]]:
        """Each entry with its value in a table. A total counts only where it stands alone."""
        if self.claimed.total and not self.claimed.entries:
            return [(self.claimed.total, sum(expected))]
        return [(entry, value_at(expected, k) or 0) for k, entry in self.claimed.entries.items()]

    def fits(self, expected: Sequence[Value]) -> bool:
        return all(self.meaning.is_close(entry, true) for entry, true in self.pairs(expected))

    def comes_from(self, damage: Callable[[int], Value]) -> bool:
        pairs = self.pairs(self.expected)
        try:
            return all(self.meaning.is_close(entry, damage(int(true))) for entry, true in pairs)
        except OverflowError:
            return False

    def may_fit(self, other: Plain) -> bool:
        """Up to the shortest line's size, F(k) is C(n, k) less the lines of that size."""
        if self.meaning.kind == Holds.ORBITS:
            return True
        cells = other.cells
        short = min(map(len, other.lines), default=cells)
        counts = [comb(cells, k) for k in range(short + 1)] + [0] * (cells - short)
        counts[short] -= sum(len(line) == short for line in other.lines)
        expected = self.meaning.of_counts(counts)
        is_reversed = self.meaning.kind == Holds.BLOCKERS
        sizes = (cells - k if is_reversed else k for k in range(short + 1))
        entries = self.claimed.entries
        return all(self.meaning.is_close(entries[k], expected[k]) for k in sizes if k in entries)

    def way_out(self, flag: str, meaning: Meaning, expected: Sequence[Value]) -> str:
        """The words that name a flag, with any others that it needs, if the table then passes."""
        for is_partial, is_rounded in product((False, True), repeat=2):
            lenient = replace(
                meaning,
                partial=meaning.partial or is_partial,
                rounded=meaning.rounded or is_rounded,
            )
            if compare(self.claimed, expected, lenient).verdict == Verdict.VERIFIED:
                flags = [flag, "--partial" if is_partial else "", "--rounded" if is_rounded else ""]
                return f"; the table passes with {' '.join(filter(None, flags))}"
        return ""


def diagnose(case: Case, budget: Budget | None) -> tuple[Diagnosis, ...]:
    """Without a budget, the causes that need more counting are not tried."""
    if case.fits(case.expected):  # only a stated total is wrong
        return ()
    found = [*_misplaced(case), *filter(None, [_complement(case)])] if case.counts else []
    found += _damages(case)
    for search in (_symmetry, _other_board) if case.counts else (_other_board,):
        if budget and not found:
            with suppress(Undecided):
                found += filter(None, [search(case, budget.part(_SEARCH_SECONDS))])
    return tuple(found)


def _damages(case: Case) -> Iterator[Diagnosis]:
    """The causes that spoil each number by itself."""
    if case.meaning.modulus:
        yield from _unreduced(case, case.meaning.modulus)
    elif not case.meaning.chances:
        yield from filter(
            None, (_overflow(case) or _modulus(case), _float(case), _spreadsheet(case))
        )


def _misplaced(case: Case) -> Iterator[Diagnosis]:
    expected = list(case.expected)
    if not any(entry.value for entry in case.claimed.entries.values()):
        return
    top = max((k for k, true in enumerate(expected) if true), default=0)
    if case.fits(expected[::-1]):
        text = "the table is indexed by the size of the complement"
        if case.meaning.kind in (Holds.COUNTS, Holds.BLOCKERS):
            other = Holds.COUNTS if case.meaning.kind == Holds.BLOCKERS else Holds.BLOCKERS
            text += case.way_out(f"--as {other}", replace(case.meaning, kind=other), expected[::-1])
        yield Diagnosis("reversed", text)
    elif len(case.claimed.entries) > 2 and case.fits(expected[top::-1]):
        yield Diagnosis("reversed", f"the entry for k belongs to the size {top} - k")
    if case.fits([0, *expected]):
        header = ", or the first 0 is a header" if case.claimed.is_list else ""
        yield Diagnosis("shifted", f"k is one too high: the entry for k belongs to k - 1{header}")
    elif case.fits(expected[1:]):
        yield Diagnosis("shifted", "k is one too low: the entry for k belongs to k + 1")


def _complement(case: Case) -> Diagnosis | None:
    meaning = case.meaning
    if not case.board.is_plain:
        return None
    if meaning.kind == Holds.WITH_LINE:
        kind = Holds.PROBABILITIES if meaning.chances else Holds.COUNTS
        text = "the table is about the sets that hold no line"
    elif meaning.kind in (Holds.COUNTS, Holds.PROBABILITIES):
        kind, text = Holds.WITH_LINE, "the table is about the sets that do hold a line"
    else:
        return None
    other = replace(meaning, kind=kind).of(case.claimed)
    expected = other.of_counts(case.counts)
    if not any(entry.value for entry, _ in case.pairs(expected)) or not case.fits(expected):
        return None
    return Diagnosis("complement", text + case.way_out(f"--as {kind}", other, expected))


def _unreduced(case: Case, modulus: int) -> Iterator[Diagnosis]:
    if not any((entry.value - true) % modulus for entry, true in case.pairs(case.expected)):
        text = f"the values are congruent to the true ones, but lie outside 0 to {modulus - 1}"
        yield Diagnosis("unreduced", f"{text}; reduce them once more at the end")


def _overflow(case: Case) -> Diagnosis | None:
    def wrapped(bits: int, lowest: int, true: int) -> int:
        return (true - lowest) % (1 << bits) + lowest

    for bits in _WIDTHS:
        for kind, lowest in (("unsigned", 0), ("signed", -(1 << bits - 1))):
            if case.comes_from(partial(wrapped, bits, lowest)):
                text = f"the counts wrapped round in {kind} {bits}-bit integers, so use wider ones"
                return Diagnosis("overflow", text)
    return None


def _modulus(case: Case) -> Diagnosis | None:
    differences = {int(true - entry.value) for entry, true in case.pairs(case.expected)} - {0}
    moduli = [*_USUAL_MODULI, *(10**digits for digits in _LAST_DIGITS)]
    # One wrong entry is its true value modulo something, whatever the cause.
    if len(differences) > 1 and gcd(*differences) > 1:
        moduli.append(gcd(*differences))
    for modulus in moduli:
        if case.comes_from(modulus.__rmod__):
            text = f"the counts are reduced modulo {modulus}"
            meant = replace(case.meaning, modulus=modulus)
            way_out = case.way_out(f"--modulus {modulus}", meant, case.expected)
            return Diagnosis("modulus", text + way_out)
    return None


def _float(case: Case) -> Diagnosis | None:
    def printed(style: str) -> Callable[[int], Value]:
        return lambda true: Fraction(format(float(true), style))

    if any(case.comes_from(printed(style)) for style in (".0f", "", ".17g", ".16g")):
        return Diagnosis(
            "float", "the counts went through a double, which holds 53 bits; keep them as integers"
        )
    if case.comes_from(lambda true: int(struct.unpack("<f", struct.pack("<f", float(true)))[0])):
        return Diagnosis(
            "float",
            "the counts went through a 32-bit float, which holds 24 bits; keep them as integers",
        )
    return None


def _spreadsheet(case: Case) -> Diagnosis | None:
    def last_place(true: int) -> int:
        return int(10 ** max(0, len(str(true)) - _SPREADSHEET_DIGITS))

    def cut(true: int) -> int:
        return true - true % last_place(true)

    def rounded(true: int) -> int:
        return cut(true + last_place(true) // 2)

    def through_double(true: int) -> Fraction:
        return Fraction(f"{float(true):.{_SPREADSHEET_DIGITS}g}")

    if case.comes_from(cut) or case.comes_from(rounded) or case.comes_from(through_double):
        text = "digits after the 15th became zeros, as in a spreadsheet; save the column as text"
        return Diagnosis("spreadsheet", text)
    return None


def _symmetry(case: Case, budget: Budget) -> Diagnosis | None:
    if case.meaning.kind != Holds.COUNTS:
        return None
    is_exact = not case.meaning.modulus
    pairs = case.pairs(case.expected)
    if is_exact and any(entry.value - entry.slack > true for entry, true in pairs):
        return None
    burnside = Burnside(case.board, budget)
    order = burnside.group.order
    if is_exact and any(order * (entry.value + entry.slack) < true for entry, true in pairs):
        return None
    orbits = burnside.counts(case.counts)
    if not case.fits(orbits):
        return None
    way_out = case.way_out("--as orbits", replace(case.meaning, kind=Holds.ORBITS), orbits)
    return Diagnosis("symmetry", f"sets are counted up to {burnside.group}{way_out}")


def _other_board(case: Case, budget: Budget) -> Diagnosis | None:
    telling = (entry.text for entry, _ in case.pairs(case.expected) if entry.value not in (0, 1))
    if sum(map(len, telling)) < _TELLING_DIGITS:
        return None
    entries = case.claimed.entries
    if case.meaning.kind not in (Holds.COUNTS, Holds.BLOCKERS) or len(entries) < _TELLING_SIZES:
        budget = budget.part(_BLIND_SECONDS)
    states_cells = case.meaning.kind == Holds.COUNTS and not case.meaning.modulus and 1 in entries
    grids = _neighbours(case.board.grid) if case.board.grid else []
    cells = entries[1].value if states_cells else 0
    specs = [str(grid) for grid in grids if cells in (0, grid.rows * grid.cols - grid.free)]
    for spec in specs if grids else _with_a_flag_turned(case.board):
        budget.check()
        with suppress(BadInput, Undecided):
            other = parse_spec(spec)
            if other == case.board or (other.is_plain and not case.may_fit(Plain(other))):
                continue
            part = budget.part(budget.seconds_left / 2, quiet=True)
            counts = (shipped(other) or count_table(other, part)).counts
            if case.fits(case.meaning.expected(other, counts, part)):
                return Diagnosis(
                    "other-board", f"the table is right for another board, {other.name}"
                )
    return None


def _with_a_flag_turned(board: Board) -> Iterator[str]:
    """The specs that differ from its own in one option, which may not suit the family."""
    words = board.name.split(",")
    for flag in ("turns", "gaps", "once", "scaled", "wrap") if is_flat_spec(board) else ():
        yield ",".join(
            [word for word in words if word != flag] if flag in words else [*words, flag]
        )


def _neighbours(grid: Grid) -> list[Grid]:
    """The grids one change away, then those two away."""

    def changed(grid: Grid) -> Iterator[Grid]:
        run = grid.run or min(grid.rows, grid.cols)
        yield from (replace(grid, diagonals=diagonals) for diagonals in DIAGONALS)
        yield from (replace(grid, run=run + step) for step in (1, -1, 2, -2) if grid.run)
        yield replace(grid, free=not grid.free)
        for rows, cols in ((-1, -1), (1, 1), (-1, 0), (0, -1), (1, 0), (0, 1)):
            yield replace(grid, rows=grid.rows + rows, cols=grid.cols + cols)
        yield replace(grid, family="bingo", run=None, diagonals="main")
        yield replace(grid, family="run", run=run, diagonals="all")
        yield replace(grid, wrap=not grid.wrap)
        yield replace(grid, family="any", run=run, diagonals="main")

    near = list(changed(grid))
    return list(dict.fromkeys([*near, *(far for one in near for far in changed(one))]))
