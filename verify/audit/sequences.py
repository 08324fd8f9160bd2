"""`audit --sequence`: a file of terms, such as an OEIS b-file, answers a case for each n."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import cast

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.sequence import filled_with
from ..options import AuditingSequence, Of
from ..text import up_to_last_set
from ..verdicts import Evidence, Verdict, worst
from .cases.case import Case
from .claimed import Claimed, Entry, Parameters
from .compare import spans
from .diagnoses import shared_causes
from .inputs import TableLike, load_table
from .judge import Outcome, Referee
from .results import Diagnosis, SequenceAudit, TableAudit

_CAUSE_SECONDS = 20.0
_USUAL_FIRST, _OTHER_FIRSTS = 1, (0, 2, 3)
_MOST_LACKING = 10_000  # values of n that are named


def audit_sequences(
    files: Sequence[TableLike], template: str, options: AuditingSequence, budget: Budget
) -> SequenceAudit:
    if not files:
        raise BadInput("no file of terms was named")
    options = {**options, "of": options["of"] or Of.TOTAL}
    # Whatever the terms are, the file is a table of them.
    reading = {**options, "of": None, "total": False, "p": None, "activity": None}
    numbers = frozenset(map(int, re.findall(r"\d{1,9}", template)))
    parameters = Parameters(template, numbers=numbers)
    claims = [load_table(file, cast(AuditingSequence, reading), parameters) for file in files]
    terms = _Terms(template, options, budget)
    judged = [terms.of_file(claimed) for claimed in claims]
    if not any(one.outcomes for one in judged) and terms.bad_board:
        raise terms.bad_board
    tables = tuple(terms.summed_up(one) for one in judged)
    missed = tuple(sorted({n for one in judged for n in one.missed}))
    evidence = terms.referee.evidence or Evidence.COMPUTED
    return SequenceAudit(template, terms.of, evidence, tables, missed)


@dataclass
class _Judged:
    """One file, read as starting at one n."""

    claimed: Claimed
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    missed: dict[int, str] = field(default_factory=dict)
    """Why each term that has no truth lacks it."""

    @property
    def is_right(self) -> bool:
        return not any(outcome.audit.findings for outcome in self.outcomes.values())


class _Terms:
    def __init__(self, template: str, options: AuditingSequence, budget: Budget) -> None:
        self.of, self.referee = Of(str(options["of"])), Referee(options, budget)
        self.bad_board: BadInput | None = None
        """Why the template gave no board for some n."""
        self._options, self._budget = options, budget
        self._case = cache(lambda n: Case(filled_with(template, n), {"n": n}))
        self._case(1)  # it refuses a template with no {n}

    def of_file(self, claimed: Claimed) -> _Judged:
        first, wanted = self._options["first"], self._options["n"]
        if claimed.total:
            raise BadInput("a sequence has terms, and no total", claimed.name, claimed.total.line)
        claimed.require_no_stray_but(())
        if not claimed.is_list:
            if first is not None:
                raise BadInput("states each n itself, so --first does not apply", claimed.name)
            return self._judged(claimed, claimed.entries)
        if first is None and wanted:
            first = wanted[0]
        judged = self._from(claimed, _USUAL_FIRST if first is None else first)
        if first is None and (not judged.is_right or _USUAL_FIRST in judged.missed):
            self._require_no_other_first(claimed)
        return judged

    def _from(self, claimed: Claimed, first: int, budget: Budget | None = None) -> _Judged:
        entries = {first + place: entry for place, entry in claimed.entries.items()}
        reading = f"{claimed.reading}, whose first term is for n = {first}"
        return self._judged(replace(claimed, reading=reading), entries, budget)

    def _require_no_other_first(self, claimed: Claimed) -> None:
        budget = self._budget.part(_CAUSE_SECONDS)
        for other in _OTHER_FIRSTS:
            judged = self._from(claimed, other, budget)
            if judged.is_right and other in judged.outcomes:
                cause = f"the list does not say its first n, and looks as if that is {other}"
                raise BadInput(f"{cause}; if so, give --first {other}", claimed.name)

    def _judged(
        self, claimed: Claimed, entries: Mapping[int, Entry], budget: Budget | None = None
    ) -> _Judged:
        """With a `budget` it is a guess, which ends at its first wrong term."""
        judged = _Judged(claimed)
        index = min(entries)
        for n in range(index, max(entries) + 1) if self.of is Of.TABLE else sorted(entries):
            self._budget.progress("judging the terms", len(judged.outcomes), len(entries))
            try:
                if self.of is Of.TABLE:
                    answer, index = self._row(claimed, entries, index, n, budget)
                else:
                    answer = Claimed(claimed.name, {}, entries[n], claimed.reading)
                if answer.entries or answer.total:
                    judged.outcomes[n] = self.referee.judge(self._case(n), answer, budget)
                else:
                    judged.missed[n] = "the file has none of its counts"
            except (Undecided, BadInput) as reason:
                judged.missed[n] = str(reason)
                if isinstance(reason, BadInput) and budget is None:
                    self.bad_board = self.bad_board or reason
                if self.of is Of.TABLE:
                    break  # the next row's place is not known
            if index > max(entries) or (budget and not judged.is_right):
                break
        return judged

    def _row(
        self,
        claimed: Claimed,
        entries: Mapping[int, Entry],
        index: int,
        n: int,
        budget: Budget | None,
    ) -> tuple[Claimed, int]:
        """With the next row's index. Tables are flattened by rows, each without its last zeros."""
        truth = self.referee.truth(case := self._case(n), Of.TABLE, budget)
        expected = self.referee.meaning.expected(case.board, truth.counts, self._budget)
        sizes = range(len(up_to_last_set([int(bool(value)) for value in expected])))
        row = {k: entries[index + k] for k in sizes if index + k in entries}
        return Claimed(claimed.name, row, None, claimed.reading), index + len(sizes)

    def summed_up(self, judged: _Judged) -> TableAudit:
        audits = {n: outcome.audit for n, outcome in judged.outcomes.items()}
        findings = tuple(
            replace(finding, n=n, text=f"for n = {n}, {finding.text}")
            for n, audit in audits.items()
            for finding in audit.findings
        )
        doubts = list(self._doubts(judged))
        verdict = worst(audit.verdict for audit in audits.values())
        if findings:
            summary = f"wrong at n = {spans(n for n in audits if audits[n].findings)}"
        else:
            verdict = Verdict.UNDECIDED if doubts else verdict
            right = [n for n, audit in audits.items() if audit]
            summary = (
                f"the terms for n = {spans(right)} are right" if right else "no term is settled"
            )
            if right and self.referee.meaning.modulus:
                summary += f" modulo {self.referee.meaning.modulus}"
        claimed, causes = judged.claimed, tuple(self._causes(judged)) if findings else ()
        return TableAudit(
            claimed.name,
            verdict,
            "; ".join([summary, *doubts]),
            claimed.reading,
            findings,
            causes,
            tuple(audits),
            ignored=claimed.ignored,
        )

    def _doubts(self, judged: _Judged) -> Iterator[str]:
        for n, outcome in judged.outcomes.items():
            if outcome.audit.verdict == Verdict.UNDECIDED:
                yield f"for n = {n}, {outcome.audit.summary}"
                break
        if missed := judged.missed:
            onwards = " and all that follows" if self.of is Of.TABLE else ""
            yield f"out of reach: n = {spans(missed)}{onwards} ({missed[min(missed)]})"
        wanted = (self._options["n"] or ())[: _MOST_LACKING + len(judged.outcomes)]
        if lacking := [n for n in wanted if n not in judged.outcomes and n not in missed]:
            yield f"the file lacks the terms for n = {spans(lacking)}"

    def _causes(self, judged: _Judged) -> Iterator[Diagnosis]:
        """One term fits a cause too easily, and the rows of a triangle have no one index."""
        if self.of is Of.TABLE or len(judged.outcomes) < 2:
            return
        answers = [one.answer for one in judged.outcomes.values() if one.answer]
        wrong = [answer for answer in answers if not answer.fits(answer.expected)]
        yield from shared_causes(wrong[0], answers) if wrong[1:] else ()
        budget = self._budget.part(_CAUSE_SECONDS)
        totals = {n: one.claimed.total for n, one in judged.outcomes.items() if one.claimed.total}
        for step, way, true_n in ((-1, "high", "n - 1"), (1, "low", "n + 1")):
            with suppress(BadInput):
                moved = self._judged(judged.claimed, {n + step: totals[n] for n in totals}, budget)
                if moved.is_right and not moved.missed:
                    yield Diagnosis("shifted", f"n is one too {way}: its term belongs to {true_n}")
