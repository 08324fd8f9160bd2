"""Trying a program on one case, or on a batch of them."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, TooLarge, Undecided
from ...options import AuditingCommand, Of
from ...verdicts import Verdict
from ..cases.case import Case
from ..claimed import Claimed, Entry, Parameters
from ..inputs import TableLike, load_answers, load_table
from ..judge import Outcome, Referee
from ..results import Failure
from .subjects import Failed, Subject

_ZERO = Entry(Fraction(), Fraction(), "0", 0)


@dataclass(frozen=True)
class Trial:
    """One run of the program. In a batch, it speaks of the first case that failed."""

    cases: Sequence[Case]
    place: int
    outcome: Outcome | None = None
    """None if the program gave no answer."""
    failure: Failure | None = None
    text: str = ""

    @property
    def case(self) -> Case:
        return self.cases[self.place]


class Trials:
    def __init__(self, subject: Subject, referee: Referee, options: AuditingCommand) -> None:
        self.subject, self.referee, self._options = subject, referee, options
        self.seconds = 0.0
        """For which the program has run."""
        self.slowest = 0.0
        self._prints_tables = False

    def attempt(
        self, case: Case, seconds: float, budget: Budget, *, is_aside: bool = False
    ) -> Trial:
        """The program runs first, so that no board is counted which it cannot do.

        A case that `is_aside` only explains a failure, and its truth must come within the `budget`.
        """
        try:
            output = self._run([case], seconds, budget)
        except Failed as failed:
            self._leave_out_if_no_maximum(case, budget if is_aside else None)
            return Trial([case], 0, None, failed.kind, str(failed))
        parameters = _parameters(case)
        try:
            claimed = self._claim(output, case, parameters, budget if is_aside else None)
            outcome = self.referee.judge(case, claimed, budget if is_aside else None)
        except BadInput as error:
            if error.file not in ("(output)", "(values)"):
                raise
            self._leave_out_if_no_maximum(case, budget if is_aside else None)
            raise BadInput(error.cause, f"the output on {case.title}", error.line) from None
        return _trial([case], 0, outcome)

    def _leave_out_if_no_maximum(self, case: Case, aside: Budget | None) -> None:
        """Raise `NoMaximum` if no set is valid: the program is not to blame for giving none."""
        if self.referee.meaning.quantity != Of.MAXIMUM:
            return
        with suppress(Undecided, TooLarge):
            if not case.board.is_plain or () in case.board.lines:
                truth = self.referee.truth(case, Of.MAXIMUM, aside)
                self.referee.answer(truth)  # which raises it

    def together(self, cases: Sequence[Case], seconds: float, budget: Budget) -> Trial:
        """For cases that have each passed alone."""
        try:
            output = self._run(cases, seconds, budget)
        except Failed as failed:
            return Trial(cases, len(cases) - 1, None, failed.kind, str(failed))
        answers = load_answers(_as_output(output), self._options)
        if len(answers) > len(cases):
            raise BadInput(
                f"the output for a batch of {len(cases)} cases holds {len(answers)} numbers; "
                "say which are the answers, as in --pattern 'Case #{_}: {total}'"
            )
        for place, (case, claimed) in enumerate(zip(cases, answers, strict=False)):
            trial = _trial(cases, place, self.referee.judge(case, claimed))
            if trial.failure:
                return trial
        if len(answers) < len(cases):
            text = f"the program answers only {len(answers)} of {len(cases)} cases"
            return Trial(cases, len(answers), None, Failure.WRONG, text)
        return Trial(cases, len(cases) - 1)

    def _run(self, cases: Sequence[Case], seconds: float, budget: Budget) -> TableLike:
        started = time.monotonic()
        output = self.subject.run(cases, seconds, budget)
        taken = time.monotonic() - started
        self.seconds, self.slowest = self.seconds + taken, max(self.slowest, taken)
        return output

    def _claim(
        self, output: TableLike, case: Case, parameters: Parameters, aside: Budget | None
    ) -> Claimed:
        """A program may leave out the sizes that it finds empty, and so may print nothing."""
        may_be_table = self.referee.meaning.quantity in (None, Of.TABLE)
        if may_be_table and _is_empty(output) and not case.board.is_plain:
            claimed = Claimed("(output)", {0: _ZERO}, None, "an empty table")
        else:
            claimed = load_table(_as_output(output), self._options, parameters)
        if self._prints_tables and not claimed.entries:
            raise BadInput("holds a total, but no table as on the smaller boards", claimed.name)
        self._prints_tables = bool(claimed.entries)
        if self.referee.meaning.partial or not claimed.entries:
            return claimed
        sizes = range(len(self.referee.truth(case, Of.TABLE, aside).counts))
        return replace(claimed, entries=dict.fromkeys(sizes, _ZERO) | dict(claimed.entries))


def _trial(cases: Sequence[Case], place: int, outcome: Outcome) -> Trial:
    audit = outcome.audit
    if audit.findings:
        text = f"the program is wrong: {audit.findings[0].text}"
        return Trial(cases, place, outcome, Failure.WRONG, text)
    failure = None if audit.verdict == Verdict.VERIFIED else Failure.INEXACT
    return Trial(cases, place, outcome, failure, audit.summary)


def _parameters(case: Case) -> Parameters:
    """The program may echo the values that it was given."""
    values = frozenset(value for value in case.values.values() if isinstance(value, int))
    try:
        known = Parameters.of(case.long_strip or case.board_or_strip)
    except TooLarge:
        known = Parameters(case.name, 0)
    return replace(known, numbers=known.numbers | values)


def _as_output(output: TableLike) -> TableLike:
    """Text that a program gives is its output, and never the name of a file."""
    return output.encode(errors="replace") if isinstance(output, str) else output


def _is_empty(output: object) -> bool:
    if isinstance(output, bytes | str):
        return output.strip() in (b"", b"{}", b"[]", "", "{}", "[]")
    return isinstance(output, dict | list) and not output
