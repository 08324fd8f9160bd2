"""`audit TABLE`: get the best reference that the limits allow, and judge each table by it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ...solvers.boards.board import Board
from ...solvers.chance.odds import binomials
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import Table, count_total, planned_seconds
from ..answers.orbits import Burnside
from ..answers.reference import reference, shipped
from ..verdicts import Evidence, Verdict
from .bounds import Knowledge, broken_rules, learn
from .compare import compare, wrong_summary
from .diagnoses import Case, damages, diagnose
from .meaning import Holds, Meaning, Value, sharpened
from .read.accounts import account
from .read.claimed import Claimed
from .read.truth import Truth
from .results import Audit, TableAudit

REQUIREMENTS = (Evidence.COMPUTED, Evidence.CERTIFIED, Evidence.FORMAL)
_COUNTING_SHARE = 0.6  # of the time; the rest is kept for a partial audit
_PATIENCE = 1800.0  # planned seconds of counting, where no time limit is given
_QUICK_SECONDS = 1.0  # planned for a table, which is then worth its certificate and its causes
_DOUBT = 10  # a plan may overstate its time so many times


def requirement(require: str) -> Evidence:
    if require not in REQUIREMENTS:
        raise BadInput(f"one can require {', '.join(REQUIREMENTS)}, not {require!r:.40}")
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
        if require == Evidence.COMPUTED and (
            audit := _by_total(board, tables, meaning, counting, patience)
        ):
            return audit
        true = true_table(board, require, counting, patience)
    except Undecided as reason:
        known = learn(board, budget)
        audits = (_judge_in_part(claimed, known, meaning.of(claimed)) for claimed in tables)
        source = f"a partial audit by {', '.join(known.methods)}, because {reason}"
        return Audit(board, Evidence.COMPUTED, source, tuple(audits))
    judged = [judge(claimed, true, meaning, budget, budget) for claimed in tables]
    evidence, source = true.evidence, true.note
    if meaning.kind == Holds.ORBITS:
        burnside = Burnside(board, budget)
        evidence, source = burnside.evidence(evidence), f"up to {burnside.group}"
    if evidence.strength < require.strength:
        weak = f", but only by a {evidence} table, and a {require} one is required"
        judged = [
            replace(one, verdict=Verdict.UNDECIDED, summary=one.summary + weak)
            if one.verdict == Verdict.VERIFIED
            else one
            for one in judged
        ]
    return Audit(board, evidence, source, tuple(judged))


def _by_total(
    board: Board, tables: Sequence[Claimed], meaning: Meaning, budget: Budget, patience: float
) -> Audit | None:
    """Totals are judged by the sweep for the total alone, where that for the table is slow."""
    if meaning.kind not in (None, Holds.COUNTS, Holds.BLOCKERS) or any(t.entries for t in tables):
        return None
    if shipped(board) or planned_seconds(board, budget) < _QUICK_SECONDS:
        return None
    if (seconds := planned_seconds(board, budget, Question.TOTAL)) > patience:
        raise Undecided(
            f"counting would take about {seconds:.1g} s, so it needs a longer --time-limit"
        )
    true = count_total(board, budget)
    truth = Truth({}, meaning.reduced(true.total), board.cells, parameters(board))
    unknown = [None] * (board.cells + 1)
    judged = []
    for claimed in tables:
        result = compare(claimed, unknown, meaning.of(claimed), true.total)
        if result.findings:
            case = Case(board, claimed, meaning.of(claimed), (), [true.total])
            result = replace(result, diagnoses=tuple(damages(case)))
        try:
            judged.append(accounted(result, claimed, truth))
        except BadInput:  # a remark may need the table
            return None
    return Audit(board, true.evidence, "only the total was counted", tuple(judged))


def judge(
    claimed: Claimed, true: Table, meaning: Meaning, budget: Budget, search: Budget | None
) -> TableAudit:
    """`search` is the time for diagnoses that need more counting, if any."""
    meaning = meaning.of(claimed)
    claimed = sharpened(claimed) if meaning.chances else claimed
    expected = meaning.expected(true.board, true.counts, budget)
    result = compare(claimed, expected, meaning)
    if result.findings:
        case = Case(true.board, claimed, meaning, true.counts, expected)
        result = replace(result, diagnoses=diagnose(case, search))
    return accounted(result, claimed, _truth(true, expected, meaning, claimed))


def accounted(result: TableAudit, claimed: Claimed, truth: Truth) -> TableAudit:
    """The result, with the account of the file's other numbers. No verdict goes without one."""
    try:
        return replace(result, ignored=account(claimed, truth))
    except BadInput:
        # A table that is plainly this board's, and wrong, is refuted whatever stands beside it.
        is_recognised = result.diagnoses or len(result.findings) <= max(1, len(claimed.entries) / 2)
        if result.verdict == Verdict.REFUTED and is_recognised:
            return result
        raise


def parameters(board: Board) -> frozenset[int]:
    found = {board.cells, board.cells + 1, len(board.lines), *map(len, board.lines)}
    if board.geometry and board.geometry.sides:
        found.update(board.geometry.sides)
    if board.grid and board.grid.run:
        found.add(board.grid.run)
    return frozenset(found)


def _truth(true: Table, expected: Sequence[Value], meaning: Meaning, claimed: Claimed) -> Truth:
    board, counts = true.board, true.counts
    related: list[Sequence[Value]] = []
    if claimed.rest.series or claimed.rest.loose:
        related = [counts, counts[::-1], binomials(board.cells), list(accumulate(counts))]
        related.append(Meaning(Holds.WITH_LINE).of_counts(counts))
        for kind in (Holds.PROBABILITIES, Holds.WITH_LINE):
            chances = Meaning(kind, chances=True).of_counts(counts)
            related += [chances, [100 * chance for chance in chances]]
    total = true.total if meaning.chances else meaning.reduced(sum(expected))
    table = dict(enumerate(map(meaning.reduced, expected)))
    return Truth(
        table, total, board.cells, parameters(board), [dict(enumerate(t)) for t in related]
    )


def _judge_in_part(claimed: Claimed, known: Knowledge, meaning: Meaning) -> TableAudit:
    """This can refute a table, but never verify it."""
    claimed = sharpened(claimed) if meaning.chances else claimed
    result = compare(claimed, known.expected(meaning), meaning)
    if findings := (*result.findings, *broken_rules(claimed, known, meaning)):
        summary = wrong_summary(findings, len(claimed.entries))
        return replace(result, verdict=Verdict.REFUTED, summary=summary, findings=findings)
    summary = f"{result.summary}; the rest breaks no rule, but the board is too large to count"
    return replace(result, verdict=Verdict.UNDECIDED, summary=summary)
