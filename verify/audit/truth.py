"""The true answer of a case. Files, sequences and programs all get theirs from here."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.boards.families.strips import Strip
from ...solvers.dp import frontier
from ...solvers.dp.questions import Counts, Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..answers import activities
from ..answers.counting import Table, planned_seconds, require_patience, row_of
from ..answers.orbits import Burnside
from ..answers.reference import reference, shipped
from ..answers.sequence import QUESTIONS, answer_of
from ..files.cell_numbers import CellNumbers, load_numbers
from ..options import Holds, Method, Of
from ..verdicts import Evidence
from .meaning import Meaning, Value

_QUICK_SECONDS = 1.0  # planned for a table, which is then worth its certificate and its causes
_SWEEP_FOR_A_MAXIMUM = 3.0  # seconds, after which the solvers take over


@dataclass(frozen=True)
class Truth:
    board: Board | Strip
    evidence: Evidence
    note: str
    """Where it came from, or why its evidence is not stronger."""
    value: Value | None = None
    """The one number that was asked for. It is None for a table, and for a maximum of no set.

    That of a strip is reduced already.
    """
    counts: tuple[int, ...] = ()
    """F(k), if the table was counted."""


@dataclass(frozen=True)
class Oracle:
    meaning: Meaning
    require: Evidence
    is_thorough: bool
    """With one board to judge, its table is worth a certificate, and a place in the cache."""

    def truth(self, board: Board, of: Of, budget: Budget, patience: float = math.inf) -> Truth:
        """A count that is planned to take over `patience` seconds is not begun."""
        kind = self.meaning.kind
        if of is Of.TABLE or (of is Of.TOTAL and self._needs_the_table(board, budget)):
            table = self._table(board, budget, patience)
            truth = Truth(board, table.evidence, table.note, None, table.counts)
        else:
            truth = self._one_number(board, of, budget, patience)
        if kind != Holds.ORBITS:
            return truth
        burnside = Burnside(board, budget)
        evidence, note = burnside.evidence(truth.evidence), f"up to {burnside.group}"
        return Truth(board, evidence, note, truth.value, truth.counts)

    def with_numbers(self, board: Board, given: CellNumbers, budget: Budget) -> Truth:
        """A chance, or else a total with activities."""
        certify, kind = self.require == Evidence.CERTIFIED, self.meaning.kind
        numbers = load_numbers(given, board, "chance" if kind else "activity")
        if kind is None:
            total = activities.weighted_total(board, NOTHING_FIXED, numbers, budget, certify)
            return Truth(board, total.evidence, total.note, total.total)
        found = activities.chance(board, NOTHING_FIXED, numbers, budget, certify)
        value: Fraction = found.free if kind == Holds.FREE else found.complete
        return Truth(board, found.evidence, found.note, value)

    def _needs_the_table(self, board: Board, budget: Budget) -> bool:
        """For a total. A table that is at hand or quick also gives the causes of a wrong one."""
        if self.meaning.kind == Holds.WITH_LINE or self.require == Evidence.FORMAL:
            return True
        if not board.is_plain:
            return False
        is_quick = self.is_thorough and planned_seconds(board, budget) < _QUICK_SECONDS
        return is_quick or shipped(board) is not None

    def _table(self, board: Board, budget: Budget, patience: float) -> Table:
        if self.is_thorough or self.require != Evidence.COMPUTED:
            insist, formal = self.require == Evidence.CERTIFIED, self.require == Evidence.FORMAL
            return reference(board, budget, insist=insist, formal=formal, patience=patience)
        if table := shipped(board):
            return table
        counts = _swept(board, Question.TABLE, budget, patience)
        return Table(board, row_of(board, counts), evidence=Evidence.COMPUTED)

    def _one_number(self, board: Board, of: Of, budget: Budget, patience: float) -> Truth:
        evidence, note, counts = self._counts(board, of, budget, patience)
        value: int | None = sum(counts.values())
        maximum = max(counts, default=None)
        if of is Of.MAXIMUM:
            is_blocker = self.meaning.kind == Holds.BLOCKERS and maximum is not None
            value = board.full_size - (maximum or 0) if is_blocker else maximum
        elif self.meaning.kind == Holds.ORBITS:
            burnside, sets = Burnside(board, budget), sum(counts.values())
            value = burnside.total(sets) if of is Of.TOTAL else burnside.optima(maximum, sets)
        if of is Of.TOTAL and self.is_thorough:
            note = "; ".join(filter(None, ["only the total was counted", note]))
        return Truth(board, evidence, note, value)

    def _counts(
        self, board: Board, of: Of, budget: Budget, patience: float
    ) -> tuple[Evidence, str, Counts]:
        """The total under any size, or the top under its own. A maximum's count may be just 1."""
        if self.require == Evidence.COMPUTED and of is not Of.MAXIMUM:
            return Evidence.COMPUTED, "", _swept(board, QUESTIONS[of], budget, patience)
        if self.require == Evidence.COMPUTED:
            with suppress(Undecided):
                part = budget.part(2 * _SWEEP_FOR_A_MAXIMUM)
                return (
                    Evidence.COMPUTED,
                    "",
                    _swept(board, Question.TOP, part, _SWEEP_FOR_A_MAXIMUM),
                )
        elif of is not Of.MAXIMUM:
            require_patience(board, QUESTIONS[of], patience, budget)
        method: Method = {
            "certify": self.require == Evidence.CERTIFIED,
            "formal": self.require == Evidence.FORMAL,
        }
        found = answer_of(board, of, method, budget)
        size = 0 if of is Of.TOTAL else getattr(found, Of.MAXIMUM)
        sets = 1 if of is Of.MAXIMUM else getattr(found, of)
        return found.evidence, found.note, {} if size is None else {size: sets}


def _swept(board: Board, question: Question, budget: Budget, patience: float) -> Counts:
    return frontier.answer(board, question, budget, often=True, patience=patience)
