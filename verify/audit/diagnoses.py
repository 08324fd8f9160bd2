"""Naming the cause of a wrong answer. A cause is given only if it reproduces every entry.

A flag is named only after the answer has been seen to pass with it.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, gcd
from typing import NamedTuple

from ...solvers.boards.board import Board, Grid, Plain
from ...solvers.boards.families import DIAGONALS, Spec, parse_spec, spec_of
from ...solvers.dp import frontier
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import count_table
from ..answers.orbits import Burnside
from ..answers.reference import shipped
from ..options import Holds, Of
from ..verdicts import Verdict
from .claimed import Claimed, Entry
from .compare import compare, value_at
from .meaning import Meaning, Value
from .results import Diagnosis

FLAGS = ("turns", "gaps", "once", "scaled", "wrap")
"""Those of a spec that are easily mistaken."""

_WIDTHS = (64, 32, 128, 16, 8)
_USUAL_MODULI = (10**9 + 7, 10**9 + 9, 998_244_353, 2**31 - 1, 2**61 - 1)
_LAST_DIGITS = range(20, 3, -1)  # with fewer, a wrong number fits by chance
_SPREADSHEET_DIGITS = 15
_SEARCH_SECONDS, _BLIND_SECONDS = 20.0, 6.0
_TELLING_SIZES = 6  # so many entries rule most neighbours out before they are counted
_TELLING_DIGITS = 4  # with fewer digits beyond 0s and 1s, some other board fits by chance


@dataclass(frozen=True)
class Answer:
    """What is claimed, with what it should be. For one number, `expected` may hold just that."""

    board: Board
    claimed: Claimed
    meaning: Meaning
    counts: Sequence[int]
    """F(k), which is empty if only one number was counted."""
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


class Cause(NamedTuple):
    diagnosis: Diagnosis
    gives: Callable[[Answer], bool]
    """Whether it gives an answer, which may be that of another case."""


def diagnose(wrong: Answer, budget: Budget) -> tuple[Diagnosis, ...]:
    """For a file, which has only one answer to go by."""
    if wrong.fits(wrong.expected):  # only a stated total is wrong
        return ()
    found = list(first_of_each_kind(quick_causes(wrong, budget)))
    is_of_counts = wrong.meaning.quantity not in (Of.MAXIMUM, Of.OPTIMA)
    for search in (_symmetry, _other_board) if wrong.counts else (_other_board,):
        if is_of_counts and not found:
            with suppress(Undecided):
                found += filter(None, [search(wrong, budget.part(_SEARCH_SECONDS))])
    return tuple(found)


def shared_causes(wrong: Answer, answers: Sequence[Answer]) -> tuple[Diagnosis, ...]:
    """Those that spoil each number by itself, and that give all of these answers."""
    causes = _damages(wrong, answers)
    return first_of_each_kind(cause for cause in causes if all(map(cause.gives, answers)))


def first_of_each_kind(causes: Iterable[Cause]) -> tuple[Diagnosis, ...]:
    found: dict[str, Diagnosis] = {}
    for cause in causes:
        found.setdefault(cause.diagnosis.id, cause.diagnosis)
    if "overflow" in found:  # that is a modulus too
        found.pop("modulus", None)
    return tuple(found.values())


def quick_causes(wrong: Answer, budget: Budget, others: Sequence[Answer] = ()) -> Iterator[Cause]:
    """Those that give this answer, and need no search among boards. `others` may suggest more."""
    causes = [*_misplaced(wrong), *_complement(wrong)] if wrong.counts else []
    causes += [*_damages(wrong, [wrong, *others]), *_other_numbers(wrong, budget)]
    causes += _other_end(wrong)
    return (cause for cause in causes if cause.gives(wrong))


def _moved(id: str, text: str, move: Callable[[list[Value]], Sequence[Value]]) -> Cause:
    return Cause(Diagnosis(id, text), lambda wrong: wrong.fits(move(list(wrong.expected))))


def _misplaced(wrong: Answer) -> Iterator[Cause]:
    def from_the_top(expected: list[Value]) -> list[Value]:
        return expected[max((k for k, true in enumerate(expected) if true), default=0) :: -1]

    if not any(entry.value for entry in wrong.claimed.entries.values()):
        return
    text = "the table is indexed by the size of the complement"
    if wrong.meaning.kind in (Holds.COUNTS, Holds.BLOCKERS):
        other = Holds.COUNTS if wrong.meaning.kind == Holds.BLOCKERS else Holds.BLOCKERS
        meant = replace(wrong.meaning, kind=other)
        text += wrong.way_out(f"--as {other}", meant, wrong.expected[::-1])
    yield _moved("reversed", text, lambda expected: expected[::-1])
    if len(wrong.claimed.entries) > 2:
        top = len(from_the_top(list(wrong.expected))) - 1
        yield _moved("reversed", f"the entry for k belongs to the size {top} - k", from_the_top)
    header = ", or the first 0 is a header" if wrong.claimed.is_list else ""
    text = f"k is one too high: the entry for k belongs to k - 1{header}"
    yield _moved("shifted", text, lambda expected: [0, *expected])
    text = "k is one too low: the entry for k belongs to k + 1"
    yield _moved("shifted", text, lambda expected: expected[1:])


def _complement(wrong: Answer) -> Iterator[Cause]:
    if wrong.meaning.kind == Holds.WITH_LINE:
        kind = Holds.PROBABILITIES if wrong.meaning.chances else Holds.COUNTS
        text = "the table is about the sets that hold no line"
    elif wrong.meaning.kind in (Holds.COUNTS, Holds.PROBABILITIES):
        kind, text = Holds.WITH_LINE, "the table is about the sets that do hold a line"
    else:
        return
    other = replace(wrong.meaning, kind=kind).of(wrong.claimed)

    def gives(answer: Answer) -> bool:
        return bool(answer.counts) and answer.fits(other.of_counts(answer.counts))

    if wrong.board.is_plain and any(entry.value for entry, _ in wrong.pairs(wrong.expected)):
        text += wrong.way_out(f"--as {kind}", other, other.of_counts(wrong.counts))
        yield Cause(Diagnosis("complement", text), gives)


def _other_numbers(wrong: Answer, budget: Budget) -> Iterator[Cause]:
    """A number that was judged as the total may be about the largest sets."""

    def gives(pick: Callable[[Board, int, int], int], answer: Answer) -> bool:
        with suppress(Undecided):
            part = budget.part(_BLIND_SECONDS, quiet=True)
            top = frontier.answer(answer.board, Question.TOP, part, often=True, patience=1)
            return any(answer.fits([pick(answer.board, *one)]) for one in top.items())
        return False

    is_total = wrong.meaning.quantity in (None, Of.TOTAL) and wrong.meaning.kind == Holds.COUNTS
    if wrong.claimed.entries or not is_total or wrong.board.size is not None:
        return
    picks: dict[tuple[str, str], Callable[[Board, int, int], int]] = {
        ("the largest size", "--of maximum"): lambda _, size, __: size,
        ("how many sets are largest", "--of optima"): lambda _, __, sets: sets,
        ("the size of a smallest blocker", "--of maximum --as blockers"): _least_blocker,
    }
    for (words, flags), pick in picks.items():
        text = f"the number is {words}; if that is meant, give {flags} in place of --total"
        yield Cause(Diagnosis("other-number", text), partial(gives, pick))


def _other_end(wrong: Answer) -> Iterator[Cause]:
    """The maximum and the size of a smallest blocker are each other's complement."""

    def gives(answer: Answer) -> bool:
        return answer.fits([answer.board.full_size - sum(answer.expected)])

    if wrong.meaning.quantity != Of.MAXIMUM or wrong.meaning.modulus:
        return
    if wrong.meaning.kind == Holds.BLOCKERS:
        text = "the number is the size of a largest set; if that is meant, leave out --as blockers"
    else:
        text = (
            "the number is the size of a smallest cover or dominating set; "
            "if that is meant, add --as blockers"
        )
    yield Cause(Diagnosis("other-number", text), gives)


def _least_blocker(board: Board, maximum: int, optima: int) -> int:
    return board.full_size - maximum


def _damages(wrong: Answer, answers: Sequence[Answer]) -> Iterator[Cause]:
    """The causes that spoil each number by itself."""
    if wrong.meaning.modulus:
        yield _unreduced(wrong.meaning.modulus)
    elif not wrong.meaning.chances:
        yield from (*_overflows(), *_moduli(wrong, answers), *_floats(), *_spreadsheets())


def _damage(id: str, text: str, damage: Callable[[int], Value]) -> Cause:
    return Cause(Diagnosis(id, text), lambda wrong: wrong.comes_from(damage))


def _unreduced(modulus: int) -> Cause:
    def gives(wrong: Answer) -> bool:
        pairs = wrong.pairs(wrong.expected)
        return not any((entry.value - true) % modulus for entry, true in pairs)

    text = f"the values are congruent to the true ones, but lie outside 0 to {modulus - 1}"
    return Cause(Diagnosis("unreduced", f"{text}; reduce them once more at the end"), gives)


def _overflows() -> Iterator[Cause]:
    def wrapped(bits: int, lowest: int, true: int) -> int:
        return (true - lowest) % (1 << bits) + lowest

    for bits in _WIDTHS:
        for kind, lowest in (("unsigned", 0), ("signed", -(1 << bits - 1))):
            text = f"the counts wrapped round in {kind} {bits}-bit integers, so use wider ones"
            yield _damage("overflow", text, partial(wrapped, bits, lowest))


def _moduli(wrong: Answer, answers: Sequence[Answer]) -> Iterator[Cause]:
    pairs = (pair for answer in answers for pair in answer.pairs(answer.expected))
    differences = {int(true - entry.value) for entry, true in pairs} - {0}
    moduli = [*_USUAL_MODULI, *(10**digits for digits in _LAST_DIGITS)]
    # One wrong entry is its true value modulo something, whatever the cause.
    if len(differences) > 1 and gcd(*differences) > 1:
        moduli.append(gcd(*differences))
    for modulus in filter(lambda one: wrong.comes_from(one.__rmod__), moduli):
        meant = replace(wrong.meaning, modulus=modulus)
        way_out = wrong.way_out(f"--modulus {modulus}", meant, wrong.expected)
        yield _damage(
            "modulus", f"the counts are reduced modulo {modulus}{way_out}", modulus.__rmod__
        )


def _floats() -> Iterator[Cause]:
    def printed(style: str, true: int) -> Value:
        return Fraction(format(float(true), style))

    def single(true: int) -> Value:
        return int(struct.unpack("<f", struct.pack("<f", float(true)))[0])

    text = "the counts went through a {}, which holds {} bits; keep them as integers"
    for style in (".0f", "", ".17g", ".16g"):
        yield _damage("float", text.format("double", 53), partial(printed, style))
    yield _damage("float", text.format("32-bit float", 24), single)


def _spreadsheets() -> Iterator[Cause]:
    def last_place(true: int) -> int:
        return int(10 ** max(0, len(str(true)) - _SPREADSHEET_DIGITS))

    def cut(true: int) -> int:
        return true - true % last_place(true)

    def rounded(true: int) -> int:
        return cut(true + last_place(true) // 2)

    def through_double(true: int) -> Fraction:
        return Fraction(f"{float(true):.{_SPREADSHEET_DIGITS}g}")

    text = "digits after the 15th became zeros, as in a spreadsheet; save the column as text"
    return (_damage("spreadsheet", text, damage) for damage in (cut, rounded, through_double))


def _symmetry(wrong: Answer, budget: Budget) -> Diagnosis | None:
    if wrong.meaning.kind != Holds.COUNTS:
        return None
    is_exact = not wrong.meaning.modulus
    pairs = wrong.pairs(wrong.expected)
    if is_exact and any(entry.value - entry.slack > true for entry, true in pairs):
        return None
    burnside = Burnside(wrong.board, budget)
    order = burnside.group.order
    if is_exact and any(order * (entry.value + entry.slack) < true for entry, true in pairs):
        return None
    orbits = burnside.counts(wrong.counts)
    if not wrong.fits(orbits):
        return None
    way_out = wrong.way_out("--as orbits", replace(wrong.meaning, kind=Holds.ORBITS), orbits)
    return Diagnosis("symmetry", f"sets are counted up to {burnside.group}{way_out}")


def _other_board(wrong: Answer, budget: Budget) -> Diagnosis | None:
    telling = (entry.text for entry, _ in wrong.pairs(wrong.expected) if entry.value not in (0, 1))
    if sum(map(len, telling)) < _TELLING_DIGITS:
        return None
    entries = wrong.claimed.entries
    if wrong.meaning.kind not in (Holds.COUNTS, Holds.BLOCKERS) or len(entries) < _TELLING_SIZES:
        budget = budget.part(_BLIND_SECONDS)
    states_cells = wrong.meaning.kind == Holds.COUNTS and not wrong.meaning.modulus and 1 in entries
    grids = _neighbours(wrong.board.grid) if wrong.board.grid else []
    cells = entries[1].value if states_cells else 0
    specs = [str(grid) for grid in grids if cells in (0, grid.rows * grid.cols - grid.free)]
    for spec in specs if grids else _with_a_flag_turned(wrong.board):
        budget.check()
        with suppress(BadInput, Undecided):
            other = parse_spec(spec)
            if other == wrong.board or (other.is_plain and not wrong.may_fit(Plain(other))):
                continue
            part = budget.part(budget.seconds_left / 2, quiet=True)
            counts = (shipped(other) or count_table(other, part)).counts
            if wrong.fits(wrong.meaning.expected(other, counts, part)):
                return Diagnosis(
                    "other-board", f"the table is right for another board, {other.name}"
                )
    return None


def _with_a_flag_turned(board: Board) -> list[str]:
    """The specs that differ from its own in one option, which may not suit the family."""
    spec = spec_of(board)
    return [str(flag_turned(flag, spec)) for flag in FLAGS] if spec else []


def flag_turned(flag: str, spec: Spec) -> Spec:
    return spec.with_options(**{flag: None if spec.has(flag) else ""})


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
