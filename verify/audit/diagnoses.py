"""Naming the cause of a wrong table. A cause is given only if it reproduces every entry."""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import comb, gcd

from ...solvers.boards.board import Board, Grid
from ...solvers.boards.families import DIAGONALS, grid_board
from ...solvers.chance.odds import survival
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import count_table
from ..answers.reference import shipped
from .claimed import BARE_LIST, Claimed, Entry
from .compare import value_at
from .meaning import Meaning, Value, whole_group
from .results import Diagnosis

_WIDTHS = (64, 32, 128, 16, 8)
_USUAL_MODULI = (10**9 + 7, 10**9 + 9, 998_244_353, 2**31 - 1, 2**61 - 1, 10**9, 10**18)
_SEARCH_SECONDS, _BLIND_SECONDS = 20.0, 6.0


@dataclass(frozen=True)
class _Case:
    board: Board
    claimed: Claimed
    meaning: Meaning
    expected: Sequence[Value]

    def pairs(self, expected: Sequence[Value]) -> list[tuple[Entry, Value]]:
        """Each entry with its value in a table. A total counts only where it stands alone."""
        if self.claimed.total and not self.claimed.entries:
            return [(self.claimed.total, sum(expected))]
        return [(entry, value_at(expected, k) or 0) for k, entry in self.claimed.entries.items()]

    def fits(self, expected: Sequence[Value]) -> bool:
        return all(self.meaning.is_close(entry, true) for entry, true in self.pairs(expected))

    def comes_from(self, damage: Callable[[int], Value]) -> bool:
        try:
            return all(
                self.meaning.is_close(e, damage(int(true))) for e, true in self.pairs(self.expected)
            )
        except OverflowError:
            return False


def diagnose(
    board: Board,
    claimed: Claimed,
    expected: Sequence[Value],
    meaning: Meaning,
    budget: Budget | None,
) -> tuple[Diagnosis, ...]:
    """Without a budget, the causes that need more counting are not tried."""
    case = _Case(board, claimed, meaning, expected)
    if case.fits(expected):  # only a stated total is wrong
        return ()
    found = list(_misplaced(case))
    if meaning.kind != "probabilities" and not meaning.modulus:
        found += filter(None, (_overflow(case) or _modulus(case), _float(case), _spreadsheet(case)))
    for search in (_symmetry, _other_board):
        if budget and not found:
            with suppress(Undecided):
                found += filter(None, [search(case, budget.part(_SEARCH_SECONDS))])
    return tuple(found)


def _misplaced(case: _Case) -> Iterator[Diagnosis]:
    expected = list(case.expected)
    if not any(entry.value for entry in case.claimed.entries.values()):
        return
    top = max((k for k, true in enumerate(expected) if true), default=0)
    if case.fits(expected[::-1]):
        flag = "without" if case.meaning.kind == "blockers" else "with"
        counts = case.meaning.kind in ("counts", "blockers")
        yield Diagnosis(
            "reversed",
            "the table is indexed by the size of the complement"
            + f"; it passes {flag} --as blockers" * counts,
        )
    elif len(case.claimed.entries) > 2 and case.fits(expected[top::-1]):
        yield Diagnosis("reversed", f"the table runs from size {top} down to 0")
    if case.fits([0, *expected]):
        header = ", or the first 0 is a header" * (BARE_LIST in case.claimed.reading)
        yield Diagnosis("shifted", f"k is one too high: the entry for k belongs to k - 1{header}")
    elif case.fits(expected[1:]):
        yield Diagnosis("shifted", "k is one too low: the entry for k belongs to k + 1")


def _overflow(case: _Case) -> Diagnosis | None:
    for bits, signed in product(_WIDTHS, (False, True)):
        half = signed << bits - 1
        if case.comes_from(lambda true, bits=bits, half=half: (true + half) % 2**bits - half):  # type: ignore[misc]
            kind = "signed" if signed else "unsigned"
            return Diagnosis(
                "overflow",
                f"the counts wrapped round in {kind} {bits}-bit integers; use wider ones "
                f"(the table passes with --modulus {2**bits})",
            )
    return None


def _modulus(case: _Case) -> Diagnosis | None:
    differences = {int(true - entry.value) for entry, true in case.pairs(case.expected)} - {0}
    common = gcd(*differences)
    # One wrong entry is its true value modulo something, whatever the cause.
    for modulus in (*_USUAL_MODULI, *[common] * (len(differences) > 1 and common > 1)):
        if case.comes_from(modulus.__rmod__):
            return Diagnosis(
                "modulus",
                f"the counts are reduced modulo {modulus}; "
                f"the table passes with --modulus {modulus}",
            )
    return None


def _float(case: _Case) -> Diagnosis | None:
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


def _spreadsheet(case: _Case) -> Diagnosis | None:
    def cut(true: int) -> int:
        return int(str(true)[:15].ljust(len(str(true)), "0"))

    def rounded(true: int) -> int:
        return cut(true + 5 * 10 ** len(str(true)) // 10**16)

    if (
        case.comes_from(cut)
        or case.comes_from(rounded)
        or case.comes_from(lambda true: Fraction(f"{float(true):.15g}"))
    ):
        return Diagnosis(
            "spreadsheet",
            "digits after the 15th became zeros, as in a spreadsheet; save the column as text",
        )
    return None


def _symmetry(case: _Case, budget: Budget) -> Diagnosis | None:
    if case.meaning.kind != "counts":
        return None
    size = len(whole_group(case.board))
    pairs = case.pairs(case.expected)
    if not case.meaning.modulus and not all(
        e.value - e.slack <= true <= size * (e.value + e.slack) for e, true in pairs
    ):
        return None
    if case.fits(Meaning("orbits").expected(case.board, list(map(int, case.expected)), budget)):
        return Diagnosis(
            "symmetry",
            f"sets are counted up to the board's {size} symmetries; "
            "the table passes with --as orbits",
        )
    return None


def _other_board(case: _Case, budget: Budget) -> Diagnosis | None:
    if not case.board.grid:
        return None
    if case.meaning.kind not in ("counts", "blockers") or len(case.claimed.entries) < 6:
        budget = budget.part(_BLIND_SECONDS)  # nothing rules a neighbour out before it is counted
    for grid in _neighbours(case.board.grid):
        budget.check()
        with suppress(BadInput, Undecided):
            if not _may_fit(case, grid.rows * grid.cols - grid.free, 1, 0):
                continue
            other = grid_board(grid)
            short = min(map(len, other.lines), default=other.cells)
            if other == case.board or not _may_fit(
                case, other.cells, short + 1, sum(len(line) == short for line in other.lines)
            ):
                continue
            part = budget.part(budget.seconds_left / 2, quiet=True)
            counts = (shipped(other) or count_table(other, part)).counts
            if case.fits(case.meaning.expected(other, counts, part)):
                return Diagnosis("other-board", f"the table is right for another board, {grid}")
    return None


def _may_fit(case: _Case, cells: int, sizes: int, shortest_lines: int) -> bool:
    """Up to the shortest line's size, F(k) is C(n, k) less the lines of that size.

    With `sizes` of 1 nothing is known of the lines yet, and only F(1) <= n is tried.
    """
    kind, entries = case.meaning.kind, case.claimed.entries
    if kind == "orbits":
        return True
    if sizes == 1:
        one = entries.get(1) if kind == "counts" and not case.meaning.modulus else None
        return not one or one.value in (0, cells)
    counts = [comb(cells, k) - shortest_lines * (k == sizes - 1) for k in range(sizes)]
    known: Sequence[Value] = (
        survival(counts + [0] * (cells + 1 - sizes))[:sizes] if kind == "probabilities" else counts
    )
    places = (entries.get(cells - k if kind == "blockers" else k) for k in range(sizes))
    return all(case.meaning.is_close(e, true) for e, true in zip(places, known, strict=True) if e)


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
