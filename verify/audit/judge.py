"""`audit TABLE`: get the best reference that the limits allow, and judge each table by it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...solvers.boards.board import Board, Plain
from ...solvers.chance.odds import survival
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import Table, count_total, planned_seconds, require_patience
from ..answers.orbits import Burnside
from ..answers.reference import reference, shipped
from ..options import Holds
from ..verdicts import Evidence, Verdict
from .bounds import Knowledge, broken_rules, learn
from .claimed import Claimed
from .compare import compare, value_at, wrong_summary
from .diagnoses import Case, diagnose
from .meaning import Meaning, Value, sharpened
from .results import Audit, TableAudit

_COUNTING_SHARE = 0.6  # of the time; the rest is kept for a partial audit
_PATIENCE = 1800.0  # planned seconds of counting, where no time limit is given
_QUICK_SECONDS = 1.0  # planned for a table, which is then worth its certificate and its causes
_DOUBT = 10  # a plan may overstate its time so many times


def requirement(require: str) -> Evidence:
    if require == Evidence.FORMAL:
        from ..formal import require_lean

        require_lean()
    return Evidence(require)


def true_table(
    board: Board, require: Evidence, budget: Budget, patience: float = math.inf
) -> Table:
    """The reference, with every effort to give it the required evidence."""
    insist, formal = require == Evidence.CERTIFIED, require == Evidence.FORMAL
    return reference(board, budget, insist=insist, formal=formal, patience=patience)


def audit_tables(
    board: Board, tables: Sequence[Claimed], meaning: Meaning, require: Evidence, budget: Budget
) -> Audit:
    if not tables:
        raise BadInput("no table was named")
    counting = budget.part(budget.seconds_left * _COUNTING_SHARE)
    has_limit = budget.time_limit < math.inf
    patience = _DOUBT * max(1, counting.seconds_left) if has_limit else _PATIENCE
    try:
        if require != Evidence.FORMAL:
            audit = _by_total(board, tables, meaning, require, counting, patience)
            if audit is not None:
                return audit
        true = true_table(board, require, counting, patience)
    except Undecided as reason:
        if not board.is_plain:  # bounds and monotonicity hold only for lines
            raise
        known = learn(Plain(board), budget)
        audits = (_judge_in_part(claimed, known, meaning.of(claimed)) for claimed in tables)
        source = f"a partial audit by {', '.join(known.methods)}, because {reason}"
        return Audit(board, Evidence.COMPUTED, source, tuple(audits))
    judged = [judge(claimed, true, meaning, budget, budget) for claimed in tables]
    evidence, source = true.evidence, true.note
    if meaning.kind == Holds.ORBITS:
        burnside = Burnside(board, budget)
        evidence, source = burnside.evidence(evidence), f"up to {burnside.group}"
    return Audit(board, evidence, source, held_to(require, evidence, judged))


def held_to(
    require: Evidence, evidence: Evidence, judged: Sequence[TableAudit]
) -> tuple[TableAudit, ...]:
    """What is right is still undecided if the evidence is weaker than required."""
    weak = f", but only by a {evidence} table, and a {require} one is required"
    return tuple(
        replace(one, verdict=Verdict.UNDECIDED, summary=one.summary + weak)
        if one.verdict == Verdict.VERIFIED and evidence.strength < require.strength
        else one
        for one in judged
    )


def _by_total(
    board: Board,
    tables: Sequence[Claimed],
    meaning: Meaning,
    require: Evidence,
    budget: Budget,
    patience: float,
) -> Audit | None:
    """Totals are judged by the sweep for the total alone, where that for the table is slow."""
    if meaning.kind not in (None, Holds.COUNTS, Holds.BLOCKERS) or any(t.entries for t in tables):
        return None
    # A quick table is worth its time for the causes of a wrong total, which need a plain board.
    if board.is_plain and (shipped(board) or planned_seconds(board, budget) < _QUICK_SECONDS):
        return None
    require_patience(board, Question.TOTAL, patience, budget)
    found = count_total(board, budget, certify=require == Evidence.CERTIFIED)
    total = found.total
    judged = []
    for claimed in tables:
        result = compare(claimed, [None], meaning.of(claimed), total)
        if result.findings:
            case = Case(board, claimed, meaning.of(claimed), (), [total])
            result = replace(result, diagnoses=diagnose(case, None if board.is_plain else budget))
        judged.append(accounted(result, claimed, meaning.reduced(total)))
    source = "; ".join(filter(None, ["only the total was counted", found.note]))
    return Audit(board, found.evidence, source, held_to(require, found.evidence, judged))


def judge(
    claimed: Claimed, true: Table, meaning: Meaning, budget: Budget, search: Budget | None
) -> TableAudit:
    """`search` is the time for diagnoses that need more counting, if any."""
    if meaning.kind is None:
        _require_no_doubt_of_kind(claimed, true)
    meaning = meaning.of(claimed)
    claimed = sharpened(claimed) if meaning.chances else claimed
    expected = meaning.expected(true.board, true.counts, budget)
    total = true.total if meaning.chances else sum(expected)
    result = compare(claimed, expected, meaning, total)
    if result.findings:
        case = Case(true.board, claimed, meaning, true.counts, expected)
        result = replace(result, diagnoses=diagnose(case, search))
    return accounted(result, claimed, meaning.reduced(total))


def _require_no_doubt_of_kind(claimed: Claimed, true: Table) -> None:
    """Decimals that are all 0.0 or 1.0 may be wrong counts, or else right probabilities."""
    entries = claimed.entries
    if not true.board.is_plain or not all(e.slack and e.value in (0, 1) for e in entries.values()):
        return

    def fits(expected: Sequence[Value]) -> bool:
        return all(entry.value == value_at(expected, k) for k, entry in entries.items())

    if not fits(true.counts) and fits(survival(true.counts)):
        cause = "these may be probabilities; give --as probabilities or --as counts"
        raise BadInput(cause, claimed.name, min(entry.line for entry in entries.values()))


def accounted(result: TableAudit, claimed: Claimed, total: Value | None) -> TableAudit:
    """No verdict is given while a number beside the table is neither its sum nor the true total."""
    own_sum = sum(entry.value for entry in claimed.entries.values())
    claimed.require_no_stray_but({total, own_sum} if result.findings else {total})
    is_other_thing = 2 * len(result.findings) > len(claimed.entries) and not result.diagnoses
    if (
        is_other_thing
        and claimed.entries
        and claimed.total
        and own_sum != claimed.total.value == total
    ):
        cause = (
            "the total is right, but the rows from here on are not its table. They may be an "
            "answer; if they are not, name the total with a flag like --pattern 'total: {total}'"
        )
        raise BadInput(cause, claimed.name, min(entry.line for entry in claimed.entries.values()))
    return replace(result, ignored=claimed.ignored)


def _judge_in_part(claimed: Claimed, known: Knowledge, meaning: Meaning) -> TableAudit:
    """This can refute a table, but never verify it."""
    claimed = sharpened(claimed) if meaning.chances else claimed
    claimed.require_no_stray_but({sum(entry.value for entry in claimed.entries.values())})
    result = replace(compare(claimed, known.expected(meaning), meaning), ignored=claimed.ignored)
    if findings := (*result.findings, *broken_rules(claimed, known, meaning)):
        summary = wrong_summary(findings, len(claimed.entries))
        return replace(result, verdict=Verdict.REFUTED, summary=summary, findings=findings)
    summary = f"{result.summary}; the rest breaks no rule, but the board is too large to count"
    return replace(result, verdict=Verdict.UNDECIDED, summary=summary)
