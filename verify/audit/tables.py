"""`audit FILE`: each file is one answer for one board."""

from collections.abc import Sequence
from dataclasses import replace

from ...solvers.boards.board import Board, Plain
from ...solvers.boards.families.strips import Strip
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..options import Auditing, Of
from ..verdicts import Evidence, Verdict
from .bounds import Knowledge, broken_rules, learn
from .cases.case import Case
from .claimed import Claimed, Parameters
from .compare import compare, wrong_summary
from .diagnoses import diagnose
from .inputs import TableLike, load_table
from .judge import Outcome, Referee
from .meaning import Meaning, sharpened
from .results import Audit, TableAudit

_COUNTING_SHARE = 0.6  # of the time; the rest is kept for a partial audit


def audit_tables(
    board: Board | Strip, tables: Sequence[TableLike], options: Auditing, budget: Budget
) -> Audit:
    if not tables:
        raise BadInput("no table was named")
    meaning = Meaning.asked(options)
    # Bounds and monotonicity hold only for lines, and say nothing of other numbers.
    has_bounds = isinstance(board, Board) and board.is_plain and not meaning.is_weighed
    has_bounds &= meaning.quantity in (None, Of.TOTAL, Of.TABLE)
    counting = budget.part(budget.seconds_left * _COUNTING_SHARE) if has_bounds else budget
    referee, case = (
        Referee(options, counting, is_thorough=True),
        Case(board.name if isinstance(board, Strip) else board),
    )
    claims = [load_table(table, options, Parameters.of(board)) for table in tables]
    try:
        outcomes = [referee.judge(case, claimed) for claimed in claims]
    except Undecided as reason:
        if not has_bounds or isinstance(board, Strip):
            raise
        known = learn(Plain(board), budget)
        audits = (_judged_in_part(claimed, known, meaning.of(claimed)) for claimed in claims)
        source = f"a partial audit by {', '.join(known.methods)}, because {reason}"
        return Audit(board, Evidence.COMPUTED, source, tuple(audits))
    weakest = min((one.truth for one in outcomes), key=lambda truth: truth.evidence.strength)
    audits = (_explained(outcome, budget) for outcome in outcomes)
    return Audit(board, weakest.evidence, weakest.note, tuple(audits))


def _explained(outcome: Outcome, budget: Budget) -> TableAudit:
    if outcome.answer is None or not outcome.audit.findings:
        return outcome.audit
    return replace(outcome.audit, diagnoses=diagnose(outcome.answer, budget))


def _judged_in_part(claimed: Claimed, known: Knowledge, meaning: Meaning) -> TableAudit:
    """This can refute a table, but never verify it."""
    claimed = sharpened(claimed) if meaning.chances else claimed
    claimed.require_no_stray_but({sum(entry.value for entry in claimed.entries.values())})
    result = replace(compare(claimed, known.expected(meaning), meaning), ignored=claimed.ignored)
    if findings := (*result.findings, *broken_rules(claimed, known, meaning)):
        summary = wrong_summary(findings, len(claimed.entries), meaning)
        return replace(result, verdict=Verdict.REFUTED, summary=summary, findings=findings)
    summary = f"{result.summary}; the rest breaks no rule, but the board is too large to count"
    return replace(result, verdict=Verdict.UNDECIDED, summary=summary)
