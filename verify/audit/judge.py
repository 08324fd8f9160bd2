"""Judging cases. A file, a term of a sequence and a program's output differ only in how they come.

There is one source of the truth, one comparison, and one test of the evidence that is required.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...solvers.boards.board import Board
from ...solvers.boards.families.strips import Strip
from ...solvers.chance.odds import survival
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, TooLarge, Undecided
from ..answers.strips import StripTotals
from ..files.cell_numbers import CellNumbers
from ..options import Auditing, Holds, Of
from ..text import decimal
from ..verdicts import Evidence, Verdict, weakest
from . import decimals
from .cases.case import Case, with_values
from .claimed import Claimed
from .compare import compare, value_at
from .diagnoses import Answer, diagnose
from .meaning import Meaning, Value, sharpened
from .results import TableAudit
from .truth import Oracle, Truth

_CASE_SECONDS = 120.0  # for the truth of one case of many, where no time limit is given
_ONLY_CASE_SECONDS = 180.0  # planned for the only one, which is then left to finish
_PLAN_OVERSTATES_BY = 10
_OF_ALL_SETS = (None, Holds.COUNTS, Holds.BLOCKERS)  # under which the total is the same
_BY_AUTOMATON = "by the automaton of a strip"
_WRITTEN_DIGITS = 20  # of a fraction


@dataclass(frozen=True)
class Outcome:
    case: Case
    claimed: Claimed
    truth: Truth
    audit: TableAudit
    answer: Answer | None = None
    """For counts, what a cause must give."""


class Referee:
    """It knows what is asked, and remembers what it has found of each case."""

    def __init__(self, options: Auditing, budget: Budget, *, is_thorough: bool = False) -> None:
        self.numbers = options["activity"] if options["p"] is None else options["p"]
        self.meaning = Meaning.asked(options)
        self.require = Evidence(options["require"])
        if self.require == Evidence.FORMAL:
            from ..formal import require_lean

            require_lean()
        self._oracle = Oracle(self.meaning, self.require, is_thorough)
        self.last_question = self.meaning.quantity or Of.TABLE
        self._budget, self._decimal = budget, options["decimal"]
        self._truths: dict[object, Truth] = {}
        self.prefers_boards = is_thorough or self.require != Evidence.COMPUTED
        """Whether a strip is built if it can be, as causes and certificates need."""
        self._strips = StripTotals(self.meaning.modulus)
        self._too_hard: list[Case] = []
        self._used: set[Evidence] = set()

    @property
    def evidence(self) -> Evidence | None:
        """The weakest of any truth that an answer was held against."""
        return weakest(self._used) if self._used else None

    def truth(self, case: Case, of: Of, budget: Budget | None = None) -> Truth:
        """Undecided if it is out of reach. Then so is that of any case which holds this one.

        A `budget` is for a side question, whose failure says nothing of other cases.
        """
        numbers = self.numbers_of(case)
        key: tuple[object, ...] = case.source, of, numbers if isinstance(numbers, str) else None
        key += (self.prefers_boards,) if case.long_strip else ()
        if key in self._truths:
            return self._truths[key]
        self.require_in_reach(case)
        part, patience = self._limits(budget or self._budget)
        try:
            if strip := self._strip_of(case, of, part):
                total = self._strips.total(strip, part)
                self._truths[key] = Truth(strip, Evidence.COMPUTED, _BY_AUTOMATON, total)
            elif numbers is None:
                self._truths[key] = self._oracle.truth(case.board, of, part, patience)
            else:
                self._truths[key] = self._oracle.with_numbers(case.board, numbers, part)
        except (Undecided, TooLarge) as reason:
            if self._oracle.is_thorough:
                raise
            self._too_hard += [case] if budget is None else []
            raise Undecided(str(reason)) from None
        return self._truths[key]

    def _strip_of(self, case: Case, of: Of, budget: Budget) -> Strip | None:
        """If its automaton is to give the truth."""
        if of is not Of.TOTAL or self.numbers is not None or self.meaning.kind not in _OF_ALL_SETS:
            return None
        strip = None if self.prefers_boards else case.long_strip
        if strip and self._strips.is_quick(strip, budget):
            return strip
        return case.board_or_strip if isinstance(case.board_or_strip, Strip) else None

    def numbers_of(self, case: Case) -> CellNumbers | None:
        """The chances or activities, which may be a template too."""
        if isinstance(self.numbers, str) and case.values:
            return with_values(self.numbers, case.values)
        return self.numbers

    def require_in_reach(self, case: Case) -> None:
        if harder := next((other for other in self._too_hard if case.holds(other)), None):
            raise Undecided(f"it lies beyond {harder.title}")

    def _limits(self, budget: Budget) -> tuple[Budget, float]:
        """The budget of one truth, and the planned seconds past which it is not begun."""
        if self._oracle.is_thorough:
            seconds = budget.seconds_left if budget.time_limit < math.inf else _ONLY_CASE_SECONDS
            return budget, _PLAN_OVERSTATES_BY * max(1, seconds)
        part = budget.part(_CASE_SECONDS if budget.time_limit == math.inf else math.inf, quiet=True)
        return part, _PLAN_OVERSTATES_BY * max(1, part.seconds_left)

    def question(self, claimed: Claimed) -> Of:
        """With no --of, an answer may be a table or a total."""
        if self.meaning.quantity == Of.TABLE and not claimed.entries:
            raise BadInput("holds a total, but --of table asks for a table", claimed.name)
        self.last_question = self.meaning.quantity or (Of.TABLE if claimed.entries else Of.TOTAL)
        return self.last_question

    def judge(self, case: Case, claimed: Claimed, budget: Budget | None = None) -> Outcome:
        truth = self.truth(case, self.question(claimed), budget)
        answer = None
        if self.numbers is None:
            audit, answer = judged_counts(claimed, truth, self.meaning, self._budget)
        else:
            assert isinstance(truth.value, Fraction) and isinstance(truth.board, Board)
            audit = decimals.judge(claimed, truth.value, truth.board, self.meaning, self._decimal)
        try:
            if budget is None:
                self.require_evidence(truth)
        except Undecided as reason:
            if audit.verdict == Verdict.VERIFIED:  # what is wrong is wrong by any evidence
                summary = f"{audit.summary}, but {reason}"
                audit = replace(audit, verdict=Verdict.UNDECIDED, summary=summary)
        return Outcome(case, claimed, truth, audit, answer)

    def require_evidence(self, truth: Truth) -> None:
        """It also notes that this truth is used."""
        self._used.add(truth.evidence)
        if truth.evidence.strength < self.require.strength:
            why = f" ({truth.note})" if truth.note else ""
            raise Undecided(
                f"the truth is only {truth.evidence}{why}, and {self.require} is required"
            )

    def answer(self, truth: Truth) -> str:
        """As a right program might print it: one number, or a row for each size that has sets."""
        meaning = self.meaning
        if not truth.counts or isinstance(truth.board, Strip):
            if truth.value is None:
                raise NoMaximum(f"{truth.board.name} has no valid set, so it has no maximum")
            return f"{_written(meaning.reduced(truth.value))}\n"
        meaning = replace(meaning, chances=meaning.kind == Holds.PROBABILITIES)
        expected = meaning.expected(truth.board, truth.counts, self._budget)
        if self.last_question != Of.TABLE:
            return f"{_written(meaning.reduced(sum(expected)))}\n"
        rows = ((k, meaning.reduced(value)) for k, value in enumerate(expected) if value)
        return "".join(f"{k} {_written(value)}\n" for k, value in rows)

    def expected_on(self, board: Board, like: Answer, budget: Budget) -> Sequence[Value]:
        """What a right answer of the same kind would be on another board."""
        oracle = Oracle(self.meaning, Evidence.COMPUTED, is_thorough=False)
        truth = oracle.truth(board, self.question(like.claimed), budget, budget.seconds_left)
        if truth.counts:
            return like.meaning.expected(board, truth.counts, budget)
        return [-1 if truth.value is None else truth.value]


def judged_counts(
    claimed: Claimed, truth: Truth, meaning: Meaning, budget: Budget
) -> tuple[TableAudit, Answer | None]:
    board = truth.board
    if isinstance(board, Strip):
        claimed.require_no_stray_but({truth.value})
        audit = compare(claimed, [None], meaning.of(claimed), truth.value)
        return replace(audit, ignored=claimed.ignored), None
    if meaning.kind is None and truth.counts:
        _require_no_doubt_of_kind(claimed, board, truth.counts)
    meaning = meaning.of(claimed)
    claimed = sharpened(claimed) if meaning.chances else claimed
    expected: Sequence[Value]
    if truth.counts:
        expected = meaning.expected(board, truth.counts, budget)
        total: Value = sum(truth.counts if meaning.chances else expected)
        audit = compare(claimed, expected, meaning, total)
    elif truth.value is None:
        raise NoMaximum(f"{truth.board.name} has no valid set, so it has no maximum")
    else:
        expected, total = [truth.value], truth.value
        audit = compare(claimed, [None], meaning, total)
    own_sum = sum(entry.value for entry in claimed.entries.values())
    # No verdict is given while a number beside the table is neither its sum nor the true total.
    true_total = meaning.reduced(total)
    claimed.require_no_stray_but({true_total, own_sum} if audit.findings else {true_total})
    answer = Answer(board, claimed, meaning, truth.counts, expected)
    if _may_be_other_rows(claimed, audit) and not diagnose(answer, budget):
        cause = (
            "the total is right, but the rows from here on are not its table. They may be an "
            "answer; if they are not, name the total with a flag like --pattern 'total: {total}'"
        )
        raise BadInput(cause, claimed.name, min(entry.line for entry in claimed.entries.values()))
    return replace(audit, ignored=claimed.ignored), answer


def _may_be_other_rows(claimed: Claimed, audit: TableAudit) -> bool:
    """Beside a right total, they are mostly wrong, and have another sum."""
    if not claimed.total or any(finding.k is None for finding in audit.findings):
        return False
    own_sum = sum(entry.value for entry in claimed.entries.values())
    return 2 * len(audit.findings) > len(claimed.entries) and own_sum != claimed.total.value


def _written(value: Value) -> str:
    return str(value) if value.denominator == 1 else decimal(Fraction(value), _WRITTEN_DIGITS)


class NoMaximum(BadInput):
    """A maximum is asked of a board on which no set is valid."""


def _require_no_doubt_of_kind(claimed: Claimed, board: Board, counts: Sequence[int]) -> None:
    """Decimals that are all 0.0 or 1.0 may be wrong counts, or else right probabilities."""
    entries = claimed.entries
    are_decimal_bits = all(entry.slack and entry.value in (0, 1) for entry in entries.values())
    if not board.is_plain or not are_decimal_bits:
        return

    def fits(expected: Sequence[Value]) -> bool:
        return all(entry.value == value_at(expected, k) for k, entry in entries.items())

    if not fits(counts) and fits(survival(counts)):
        cause = f"these may be probabilities; give --as {Holds.PROBABILITIES} or --as counts"
        raise BadInput(cause, claimed.name, min(entry.line for entry in entries.values()))
