"""A chance or a weighted total is one number, which is judged to its printed digits."""

import sys
from dataclasses import replace
from fractions import Fraction

from ...solvers.boards.board import Board
from ...solvers.runtime.errors import BadInput
from ..files.numerals import measures
from ..options import Holds
from ..text import decimal, plural
from ..verdicts import Verdict
from .claimed import Claimed, Entry
from .meaning import Meaning
from .results import Diagnosis, Finding, TableAudit

_LEAST_DIGITS = 3
_WITHOUT_ZEROS = Fraction(5, 10**6)  # C's %g rounds to six digits, and drops the last zeros
_DOUBLE_DIGITS = 15  # that a double is sure to hold
_AFTER_ROUNDING = Fraction(1, 10**9)  # the most that rounding may excuse, as a share of the answer
_ROUNDING = Fraction(1, 2**51)  # what doubles may lose for each cell, as a share of a sum
_SUBJECTS: dict[str | None, str] = {
    Holds.COMPLETE: "the chance `complete`",
    Holds.FREE: "the chance `free`",
    None: "the weighted total",
}


def judge(
    claimed: Claimed, true: Fraction, board: Board, meaning: Meaning, decimal_mark: str | None
) -> TableAudit:
    claimed.require_no_stray_but(())
    entry, subject = _entry(claimed, true, decimal_mark), _SUBJECTS[meaning.kind]
    rounding = _ROUNDING * (board.cells + 1)
    verdict, summary = _verdict(entry, true, rounding, is_chance=meaning.kind is not None)
    result = TableAudit(claimed.name, verdict, f"{subject} {summary}", "one number")
    result = replace(result, line=entry.line or None, ignored=claimed.ignored)
    if verdict != Verdict.REFUTED:
        return result
    shown = decimal(true, max(6, len(entry.text) + 1))
    text = f"{subject} is given as {entry.text:.60}, but is {shown}"
    finding = Finding(None, entry.text, true, entry.line, text)
    return replace(result, findings=(finding,), diagnoses=_causes(entry, true, meaning.kind))


def _entry(claimed: Claimed, true: Fraction, decimal_mark: str | None) -> Entry:
    if claimed.entries or claimed.total is None:
        raise BadInput("holds a table, but --p and --activity judge one number", claimed.name)
    entry = claimed.total
    if not decimal_mark:  # it was read as if it were a count
        try:
            ((value, slack),) = measures([(entry.text, entry.line)])
        except BadInput as error:
            raise BadInput(error.cause, claimed.name, error.line or None) from None
        entry = replace(entry, value=value, slack=slack)
    is_rounded_whole = not entry.slack and "/" not in entry.text and true.denominator > 1
    return replace(entry, slack=Fraction(1, 2)) if is_rounded_whole else entry


def _verdict(
    entry: Entry, true: Fraction, rounding: Fraction, *, is_chance: bool
) -> tuple[Verdict, str]:
    """`rounding` is the share of a sum that a program which works in doubles may lose."""
    error, digits = abs(entry.value - true), _digits(entry)
    # A chance near 1 says something only by how far it is from 1.
    telling = min(true, 1 - true) if is_chance else true
    if not error:
        return Verdict.VERIFIED, "is exactly right"
    if error <= entry.slack:
        is_long = digits >= _LEAST_DIGITS and 2 * entry.slack <= telling
        if is_long or error <= _WITHOUT_ZEROS * telling:
            return Verdict.VERIFIED, f"is right to its {plural(digits, 'printed digit')}"
        return Verdict.UNDECIDED, f"is written {entry.text:.60}, with too few digits to judge"
    lost = rounding * (1 if is_chance else true)  # a chance may have been taken from 1
    if digits < _DOUBLE_DIGITS or error > lost or not _is_double(entry):
        return Verdict.REFUTED, "is wrong"
    if digits > _DOUBLE_DIGITS and error <= max(rounding, _AFTER_ROUNDING) * telling:
        return Verdict.VERIFIED, "is right, up to the rounding of doubles"
    doubt = "is wrong in its last digits, which the rounding of doubles may explain"
    return Verdict.UNDECIDED, f"{doubt}: {entry.text:.60} for {decimal(true, digits)}; print fewer"


def _causes(entry: Entry, true: Fraction, kind: str | None) -> tuple[Diagnosis, ...]:
    if kind is None or abs(entry.value - (1 - true)) > entry.slack + _ROUNDING:
        return ()
    other = Holds.FREE if kind == Holds.COMPLETE else Holds.COMPLETE
    text = f"this is {_SUBJECTS[other]}; if that is meant, give --as {other}"
    return (Diagnosis("complement", text),)


def _digits(entry: Entry) -> int:
    """The significant ones."""
    return len(str(int(abs(entry.value) / (2 * entry.slack)))) if entry.slack else 0


def _is_double(entry: Entry) -> bool:
    if "." not in entry.text.replace(",", ".") or abs(entry.value) > sys.float_info.max:
        return False
    return abs(Fraction(float(entry.value)) - entry.value) <= entry.slack
