"""`audit TABLE`: get the best reference that the limits allow, and judge each table by it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...solvers.boards.board import Board
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import Table
from ..answers.reference import reference
from ..verdicts import Evidence, Verdict
from .bounds import Knowledge, broken_rules, learn
from .claimed import Claimed
from .compare import compare, wrong_summary
from .diagnoses import diagnose
from .meaning import Meaning, sharpened
from .results import Audit, TableAudit

REQUIREMENTS = (Evidence.COMPUTED.value, Evidence.CERTIFIED.value)
_COUNTING_SHARE = 0.6  # of the time; the rest is kept for a partial audit
_PATIENCE = 1800.0  # planned seconds of counting, where no time limit is given
_DOUBT = 10  # a plan may overstate its time so many times


def audit_tables(
    board: Board, tables: Sequence[Claimed], meaning: Meaning, require: str, budget: Budget
) -> Audit:
    if require not in REQUIREMENTS:
        raise BadInput(f"one can require {' or '.join(REQUIREMENTS)}, not {require!r:.40}")
    if not tables:
        raise BadInput("no table was named")
    try:
        counting = budget.part(budget.seconds_left * _COUNTING_SHARE)
        patience = (
            _PATIENCE if budget.time_limit == math.inf else _DOUBT * max(1, counting.seconds_left)
        )
        true = reference(board, counting, insist=require == Evidence.CERTIFIED, patience=patience)
    except Undecided as reason:
        known = learn(board, budget)
        audits = (_judge_in_part(claimed, known, meaning.of(claimed)) for claimed in tables)
        source = f"a partial audit by {', '.join(known.methods)}, because {reason}"
        return Audit(board, Evidence.COMPUTED, source, tuple(audits))
    judged = [judge(claimed, true, meaning, budget, budget) for claimed in tables]
    if true.evidence != require == Evidence.CERTIFIED:
        weak = ", but only by a computed table, and a certified one is required"
        judged = [
            replace(one, verdict=Verdict.UNDECIDED, summary=one.summary + weak)
            if one.verdict == Verdict.VERIFIED
            else one
            for one in judged
        ]
    return Audit(board, true.evidence, true.note, tuple(judged))


def judge(
    claimed: Claimed, true: Table, meaning: Meaning, budget: Budget, search: Budget | None
) -> TableAudit:
    """`search` is the time for diagnoses that need more counting, if any."""
    meaning = meaning.of(claimed)
    claimed = sharpened(claimed) if meaning.kind == "probabilities" else claimed
    expected = meaning.expected(true.board, true.counts, budget)
    result = compare(claimed, expected, meaning)
    if result.findings:
        return replace(result, diagnoses=diagnose(true.board, claimed, expected, meaning, search))
    return result


def _judge_in_part(claimed: Claimed, known: Knowledge, meaning: Meaning) -> TableAudit:
    claimed = sharpened(claimed) if meaning.kind == "probabilities" else claimed
    result = compare(claimed, known.expected(meaning), meaning)
    if findings := (*result.findings, *broken_rules(claimed, known, meaning)):
        summary = wrong_summary(findings, len(claimed.entries))
        return replace(result, verdict=Verdict.REFUTED, summary=summary, findings=findings)
    summary = f"{result.summary}; the rest breaks no rule, but the board is too large to count"
    return replace(result, verdict=Verdict.UNDECIDED, summary=summary)
