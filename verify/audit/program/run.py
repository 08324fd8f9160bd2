"""`audit --command`: try a program on its cases, the smallest first, and give the verdict."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from ....solvers.boards.board import Board
from ....solvers.boards.families.strips import Strip
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, TooLarge, Undecided
from ...files.cell_numbers import is_one_number
from ...options import AuditingCommand
from ...text import plural
from ...verdicts import Verdict
from ..cases.case import Case, names_in, require_known
from ..cases.choice import Cases, cases_for, require_all_used
from ..cases.ranges import Variable, variables_of
from ..judge import NoMaximum, Outcome, Referee
from ..results import Counterexample, Failure, ProgramAudit, Unreached, WrittenCases
from . import pairs
from .causes import predicting_causes
from .subjects import Call, Function, Inputs, ProgramLike, subject_of
from .trials import Trial, Trials

_LOOKED_AHEAD = 60  # cases whose inputs are compared before the program runs at all
_SHRINK_SECONDS = 120.0
_SLOWER = 3  # while shrinking, a run may take so many times as long as any before
_FIRST_BATCH = 12


def audit_program(program: ProgramLike, options: AuditingCommand, budget: Budget) -> ProgramAudit:
    if not options["timeout"] > 0:
        raise BadInput(f"the time-out must be above 0 seconds, not {options['timeout']}")
    referee, variables = Referee(options, budget), variables_of(options["vary"])
    with subject_of(program, options, [variable.name for variable in variables]) as subject:
        cases = _cases(options, variables, subject.told, referee)
        cases = cases._replace(in_order=_distinct(cases.in_order, subject.call, referee))
        return _Run(Trials(subject, referee, options), cases, options, budget).audit()


def write_cases(options: AuditingCommand, budget: Budget) -> WrittenCases:
    """With no program, the cases are only written, each with its true answer."""
    referee, variables = Referee(options, budget), variables_of(options["vary"])
    inputs = Inputs.of([], options, [variable.name for variable in variables])
    cases = _cases(options, variables, inputs.told, referee).in_order
    distinct = _distinct(cases, inputs.call, referee)
    return pairs.write_all(distinct, inputs.call, referee, str(options["out"]), budget)


def _cases(
    options: AuditingCommand, variables: Sequence[Variable], told: set[str], referee: Referee
) -> Cases:
    numbers = referee.numbers
    if isinstance(numbers, str):
        require_known(numbers, [variable.name for variable in variables], "--p or --activity")
    require_all_used(variables, [options["board"], numbers], told)
    cases = cases_for(options, variables, told)
    is_varied = isinstance(numbers, str) and names_in(numbers)
    has_one_board = len({case.name for case in cases.in_order}) == 1
    if not (numbers is None or is_varied or has_one_board or is_one_number(numbers)):
        raise BadInput("a program is tried on many boards, so give one number for all their cells")
    return cases


def _distinct(
    cases: Sequence[Case], call_of: Callable[[Sequence[Case]], Call], referee: Referee
) -> list[Case]:
    """Without the early repeats. Two questions with one input are a mistake in the command."""
    first_with: dict[Call, Case] = {}
    kept = []
    for place, case in enumerate(cases):
        first = case
        if place < _LOOKED_AHEAD or case.values:
            with suppress(TooLarge):
                first = first_with.setdefault(call_of([case]), case)
        if first is case:
            kept.append(case)
        elif not _is_same_question(first, case, referee):
            differing = [name for name in case.values if case.values[name] != first.values[name]]
            advice = "".join(f"; does it lack {{{name}}}?" for name in differing[-1:])
            raise BadInput(
                f"the program gets the same input for {_described(first)} as for "
                f"{_described(case)}, so it cannot tell them apart{advice}"
            )
    return kept


def _is_same_question(one: Case, other: Case, referee: Referee) -> bool:
    with suppress(TooLarge):
        is_same_board = one.source == other.source or one.board == other.board
        return is_same_board and referee.numbers_of(one) == referee.numbers_of(other)
    return False


def _board_of(case: Case) -> Board | Strip:
    """A program may fail on a case whose board is past the limits."""
    try:
        return case.board_or_strip
    except TooLarge:
        raise Undecided(f"the program fails on {case.title}, which is too large to judge") from None


def _described(case: Case) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in case.values.items())
    return f"{case.title} ({values})" if values else f"{case.title}"


class _Run:
    def __init__(
        self, trials: Trials, cases: Cases, options: AuditingCommand, budget: Budget
    ) -> None:
        self._trials, self._cases, self._options, self._budget = trials, cases, options, budget
        self._kept = pairs.Folder(options["out"], len(cases.in_order))
        self._passed: list[Outcome] = []
        self._unreached: list[Unreached] = []
        self._with_no_maximum = 0

    def audit(self) -> ProgramAudit:
        try:
            failed = self._alone() or self._in_batches()
        except Undecided as limit:
            return self._result(Verdict.UNDECIDED, str(limit))
        if failed:
            return self._failed(failed)
        if doubt := self._doubt():
            return self._result(Verdict.UNDECIDED, doubt)
        return self._result(Verdict.VERIFIED, self._summary())

    def _alone(self) -> Trial | None:
        """An answer that is only inexact does not end the search for a wrong one."""
        cases, inexact = self._cases.in_order, None
        for done, case in enumerate(cases):
            self._budget.progress("running the program", done, len(cases))
            try:
                self._trials.referee.require_in_reach(case)
                trial = self._trials.attempt(case, self._options["timeout"], self._budget)
            except NoMaximum:
                self._with_no_maximum += 1
                continue
            except (Undecided, TooLarge) as reason:
                self._budget.check()
                self._unreached.append(Unreached(case.title, str(reason)))
                continue
            if trial.outcome:
                call = self._trials.subject.call([case])
                self._kept.write(done, case, call, self._trials.referee.answer(trial.outcome.truth))
            if trial.failure == Failure.INEXACT:
                inexact = inexact or trial
            elif trial.failure:
                return trial
            else:
                self._passed += filter(None, [trial.outcome])
        return inexact

    def _in_batches(self) -> Trial | None:
        """In a shuffled order, which finds what one case leaves behind for the next."""
        if self._options["batch"] is None or not self._passed:
            return None
        random, cases = Random(self._options["seed"]), [one.case for one in self._passed]
        seconds = self._options["timeout"] + 2 * self._trials.seconds
        for batch in (cases[:_FIRST_BATCH] * 2, cases):
            self._budget.progress("running the program on a batch", len(cases), len(cases))
            trial = self._trials.together(random.sample(batch, len(batch)), seconds, self._budget)
            if trial.failure:
                return trial
        return None

    def _doubt(self) -> str | None:
        """Why a program that was never wrong is still not verified."""
        if self._unreached:
            first = self._unreached[0]
            missed = plural(len(self._unreached), "case")
            return f"the truth of {missed} is out of reach; on {first.board}, {first.reason}"
        if not self._passed:
            return "no case has a valid set, so none has a maximum"
        if len(self._passed) > 1 and len(set(map(_what_was_compared, self._passed))) == 1:
            return "every case has the same true answer, so a constant would pass; try larger ones"
        boards = (one.truth.board for one in self._passed)
        has_rules = any(isinstance(one, Strip) or one.scopes or one.size for one in boards)
        if self._options["max_cells"] and not has_rules:
            return "no board that was tried has a line, so raise --max-cells"
        return None

    def _summary(self) -> str:
        first, last = self._passed[0].case, self._passed[-1].case
        summary = f"right on {plural(len(self._passed), 'case')}, "
        summary += f"{'up to' if last.is_larger_than(first) else 'none larger than'} {last.title}"
        meaning = self._trials.referee.meaning
        truths = (one.truth for one in self._passed)
        highest = max(max(truth.counts or [truth.value or 0]) for truth in truths)
        bits = next((bits for bits in (32, 53, 64) if highest < 2**bits), None)
        has_a_strip = any(isinstance(one.truth.board, Strip) for one in self._passed)
        if meaning.modulus and highest < meaning.modulus and not has_a_strip:
            summary += ", but no answer reached the modulus"
        elif bits and not meaning.is_weighed and not meaning.modulus:
            summary += f", but only with answers below 2^{bits}"
        if self._with_no_maximum:
            summary += f"; {self._with_no_maximum} more have no valid set, and so no maximum"
        return summary

    def _failed(self, trial: Trial) -> ProgramAudit:
        verdict = Verdict.UNDECIDED
        if trial.failure not in (Failure.TIMEOUT, Failure.INEXACT):
            verdict, trial = Verdict.REFUTED, self._shrunk(trial)
        call, case, outcome = self._trials.subject.call(trial.cases), trial.case, trial.outcome
        assert trial.failure is not None
        failure = Counterexample(
            _board_of(case), trial.failure, trial.text, call.words, values=dict(case.values)
        )
        is_function = isinstance(self._trials.subject, Function)
        failure = replace(failure, stdin=call.stdin, board_file=call.board, is_function=is_function)
        if outcome:
            larger = [other for other in self._cases.in_order if other.is_larger_than(case)]
            is_alone = len(trial.cases) == 1 and verdict == Verdict.REFUTED
            causes = (
                predicting_causes(outcome, larger, self._trials, self._budget) if is_alone else ()
            )
            failure = replace(failure, findings=outcome.audit.findings, diagnoses=causes)
        with suppress(Undecided, NoMaximum):
            self._kept.write_counterexample(trial.cases, call, self._trials.referee, self._budget)
        place = f"as case {trial.place + 1} of a batch, " if trial.cases[1:] else ""
        doubt = self._unused_by_the_truth(case) if trial.failure == Failure.WRONG else ""
        return self._result(verdict, f"{place}on {case.title}, {trial.text}{doubt}", failure)

    def _unused_by_the_truth(self, case: Case) -> str:
        """A name that only the program gets may be a seed, or may be missing from the board."""
        texts = (self._options["board"], self._trials.referee.numbers)
        used = {name for text in texts if isinstance(text, str) for name in names_in(text)}
        return "".join(
            f"; {{{name}}} is not in --board, so the true answer does not depend on it"
            for name in case.values
            if name not in used
        )

    def _shrunk(self, trial: Trial) -> Trial:
        """The smallest found that fails in the same way."""
        budget = self._budget.part(_SHRINK_SECONDS)
        seconds = min(self._options["timeout"], 1 + _SLOWER * self._trials.slowest)
        tried = {outcome.case.key for outcome in self._passed}

        def attempts() -> Iterable[Trial]:
            if trial.cases[1:]:
                for batch in _shorter(trial.cases):
                    yield self._trials.together(batch, seconds, budget)
                return
            for case in self._cases.smaller(trial.case):
                if case.key not in tried:
                    tried.add(case.key)
                    with suppress(NoMaximum):
                        yield self._trials.attempt(case, seconds, budget, is_aside=True)

        with suppress(Undecided, BadInput):  # the failure in hand stands, whatever follows
            while smaller := next(
                (one for one in attempts() if one.failure == trial.failure), None
            ):
                trial = smaller
        return trial

    def _result(
        self, verdict: Verdict, summary: str, failure: Counterexample | None = None
    ) -> ProgramAudit:
        return ProgramAudit(
            verdict,
            summary,
            tuple(outcome.truth.board for outcome in self._passed),
            failure,
            self._trials.referee.evidence,
            tuple(self._unreached),
            self._passed[-1].audit if self._passed else None,
            self._kept.files,
        )


def _what_was_compared(outcome: Outcome) -> tuple[object, ...]:
    entries, total = outcome.claimed.entries, outcome.claimed.total
    return total and total.value, frozenset(
        (k, one.value) for k, one in entries.items() if one.value
    )


def _shorter(batch: Sequence[Case]) -> Iterable[Sequence[Case]]:
    """Without a half, or else without a quarter, and so on down to one case. Two always stay."""
    length = len(batch) // 2
    while length:
        for start in range(0, len(batch), length):
            if len(rest := [*batch[:start], *batch[start + length :]]) > 1:
                yield rest
        length //= 2
