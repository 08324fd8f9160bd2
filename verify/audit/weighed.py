"""`audit --p` and `--activity`: one number, judged to its printed digits."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers import weighing
from ..files.cell_numbers import CellNumbers, load_numbers
from ..files.numerals import measures
from ..options import Auditing, Holds
from ..results import Known
from ..text import decimal, plural
from ..verdicts import Evidence, Verdict
from .claimed import Claimed, Entry, Parameters
from .inputs import TableLike, load_table
from .judge import held_to
from .results import Audit, Diagnosis, Finding, TableAudit

_LEAST_DIGITS = 3
_WITHOUT_ZEROS = Fraction(5, 10**6)  # C's %g rounds to six digits, and drops the last zeros
_DOUBLE_DIGITS = 15  # that a double is sure to hold
_AFTER_ROUNDING = Fraction(1, 10**9)  # the most that rounding may excuse, as a share of the answer
_ROUNDING = Fraction(1, 2**51)  # what doubles may lose for each cell, as a share of a sum
_SUBJECTS = {
    Holds.COMPLETE: "the chance `complete`",
    Holds.FREE: "the chance `free`",
    None: "the weighted total",
}


@dataclass(frozen=True)
class Weighed:
    """What the one number is meant to be."""

    numbers: CellNumbers
    which: Holds | None
    """The chance `complete` or `free`, or else the total with activities."""
    reading: Auditing

    @classmethod
    def of(cls, options: Auditing) -> Weighed | None:
        """None if the audit is one of counts."""
        p, activity, holds = options["p"], options["activity"], options["holds"]
        if (numbers := activity if p is None else p) is None:
            return None
        which = None if p is None else Holds(holds or Holds.COMPLETE)
        return cls(numbers, which, {**options, "total": True})

    def audit(
        self, board: Board, tables: Sequence[TableLike], require: Evidence, budget: Budget
    ) -> Audit:
        if not tables:
            raise BadInput("no number was named")
        claims = [load_table(table, self.reading, Parameters.of(board)) for table in tables]
        true, known = self.truth(board, require, budget)
        judged = [self.judge(claimed, true, board) for claimed in claims]
        return Audit(board, known.evidence, known.note, held_to(require, known.evidence, judged))

    def truth(self, board: Board, require: Evidence, budget: Budget) -> tuple[Fraction, Known]:
        certify = require == Evidence.CERTIFIED
        numbers = load_numbers(self.numbers, board, "chance" if self.which else "activity")
        if self.which is None:
            total = weighing.weighted_total(board, NOTHING_FIXED, numbers, budget, certify)
            return total.total, total
        found = weighing.chance(board, NOTHING_FIXED, numbers, budget, certify)
        return found.free if self.which == Holds.FREE else found.complete, found

    def judge(self, claimed: Claimed, true: Fraction, board: Board) -> TableAudit:
        claimed.require_no_stray_but(())
        entry, subject = self._entry(claimed, true), _SUBJECTS[self.which]
        verdict, summary = self._verdict(entry, true, _ROUNDING * (board.cells + 1))
        result = TableAudit(claimed.name, verdict, f"{subject} {summary}", "one number")
        result = replace(result, line=entry.line or None, ignored=claimed.ignored)
        if verdict != Verdict.REFUTED:
            return result
        shown = decimal(true, max(6, len(entry.text) + 1))
        text = f"{subject} is given as {entry.text:.60}, but is {shown}"
        finding = Finding(None, entry.text, true, entry.line, text)
        return replace(result, findings=(finding,), diagnoses=self._causes(entry, true))

    def _verdict(self, entry: Entry, true: Fraction, rounding: Fraction) -> tuple[Verdict, str]:
        """`rounding` is the share of a sum that a program which works in doubles may lose."""
        error, digits = abs(entry.value - true), _digits(entry)
        # A chance near 1 says something only by how far it is from 1.
        telling = min(true, 1 - true) if self.which else true
        if not error:
            return Verdict.VERIFIED, "is exactly right"
        if error <= entry.slack:
            is_long = digits >= _LEAST_DIGITS and 2 * entry.slack <= telling
            if is_long or error <= _WITHOUT_ZEROS * telling:
                return Verdict.VERIFIED, f"is right to its {plural(digits, 'printed digit')}"
            return Verdict.UNDECIDED, f"is written {entry.text:.60}, with too few digits to judge"
        lost = rounding * (1 if self.which else true)  # a chance may have been taken from 1
        if digits < _DOUBLE_DIGITS or error > lost or not _is_double(entry):
            return Verdict.REFUTED, "is wrong"
        if digits > _DOUBLE_DIGITS and error <= max(rounding, _AFTER_ROUNDING) * telling:
            return Verdict.VERIFIED, "is right, up to the rounding of doubles"
        doubt = "is wrong in its last digits, which the rounding of doubles may explain"
        return Verdict.UNDECIDED, f"{doubt}; it is {decimal(true, digits)}"

    def _entry(self, claimed: Claimed, true: Fraction) -> Entry:
        if claimed.entries or claimed.total is None:
            raise BadInput("holds a table, but --p and --activity judge one number", claimed.name)
        entry = claimed.total
        if not self.reading["decimal"]:  # it was read as if it were a count
            try:
                ((value, slack),) = measures([(entry.text, entry.line)])
            except BadInput as error:
                raise BadInput(error.cause, claimed.name, error.line or None) from None
            entry = replace(entry, value=value, slack=slack)
        is_rounded_whole = not entry.slack and "/" not in entry.text and true.denominator > 1
        return replace(entry, slack=Fraction(1, 2)) if is_rounded_whole else entry

    def _causes(self, entry: Entry, true: Fraction) -> tuple[Diagnosis, ...]:
        if self.which is None or abs(entry.value - (1 - true)) > entry.slack + _ROUNDING:
            return ()
        other = Holds.FREE if self.which == Holds.COMPLETE else Holds.COMPLETE
        text = f"this is {_SUBJECTS[other]}; if that is meant, give --as {other}"
        return (Diagnosis("complement", text),)


def _digits(entry: Entry) -> int:
    """The significant ones."""
    return len(str(int(abs(entry.value) / (2 * entry.slack)))) if entry.slack else 0


def _is_double(entry: Entry) -> bool:
    if "." not in entry.text.replace(",", ".") or abs(entry.value) > sys.float_info.max:
        return False
    return abs(Fraction(float(entry.value)) - entry.value) <= entry.slack
