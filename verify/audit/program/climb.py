"""`audit --command`: climb a ladder of boards with a user's program, and give the verdict."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ....solvers.boards.board import Board
from ....solvers.boards.families import is_flat_spec, line_length, parse_spec
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...text import plural
from ...verdicts import Evidence, Verdict, weakest
from ..claimed import ReadOptions
from ..meaning import Meaning
from ..results import Counterexample, Failure, ProgramAudit, Unreached, extent
from .ladder import USUAL_TOP, GeneralLadder, GridLadder, Ladder
from .subjects import ProgramLike, subject_of
from .trials import Trials

_USUAL_RULES = "run5:1x1"
_SHRINK_SECONDS = 120.0
_HIGH_RUNG_SHARE, _HIGH_SHARE = 1 / 20, 2  # of the time-out: for one high rung, and for all
_LEAST_SECONDS = 1.0


@dataclass(frozen=True)
class Reach:
    """How far the user wants the ladder to go."""

    named: Board | None
    """`--board`: the rules, and the program's range."""
    insisted: Sequence[Board]
    top: int | None
    timeout: float

    def __post_init__(self) -> None:
        if not self.timeout > 0:
            raise BadInput(f"the time-out must be above 0 seconds, not {self.timeout}")
        if self.top is not None and not 1 <= self.top <= limits.CELLS:
            raise BadInput(f"--max-cells must be from 1 to {limits.CELLS:,}, not {self.top}")

    @property
    def required(self) -> list[Board]:
        """The boards that the user has named, and has not put above the top."""
        is_within = self.named and self.named.cells <= (self.top or limits.CELLS)
        named = [self.named] if self.named and is_within else []
        return sorted([*named, *self.insisted], key=extent)


def audit_program(
    program: ProgramLike,
    stdin: str | None,
    reach: Reach,
    options: ReadOptions,
    meaning: Meaning,
    require: Evidence,
    budget: Budget,
) -> ProgramAudit:
    model = reach.named or next(iter(reach.insisted), None)
    with subject_of(program, stdin, model) as subject:
        ladder = _ladder(subject.placeholders, model, reach.named)
        for board in reach.required:
            ladder.require_askable(board)
        return _Climb(Trials(subject, options, meaning, require), ladder, reach, budget).audit()


def _ladder(placeholders: Collection[str], model: Board | None, named: Board | None) -> Ladder:
    if set(placeholders) == {"board"}:
        return GeneralLadder(named)
    if "rows" not in placeholders and "cols" not in placeholders:
        raise BadInput(
            "the command or --stdin must hold {rows} and {cols}, or {board}, to tell the program "
            "its board"
        )
    rules = model or parse_spec(_USUAL_RULES)
    if not is_flat_spec(rules) or ("run" in placeholders and not line_length(rules.name)):
        raise BadInput(
            "{rows} and {cols} need a spec with two sides as --board, and {run} one with a run "
            "length; for other boards, use {board}"
        )
    return GridLadder(rules, placeholders, named)


@dataclass
class _Climb:
    trials: Trials
    ladder: Ladder
    reach: Reach
    budget: Budget
    unreached: list[Unreached] = field(default_factory=list)

    def audit(self) -> ProgramAudit:
        try:
            for board in chain(self._low_rungs(), self.reach.required):
                if not self.trials.has_tried(board) and (failure := self._try(board)):
                    return self._failed(failure)
        except Undecided as limit:
            return self._result(Verdict.UNDECIDED, str(limit))
        if not self.reach.named and (failure := self._climb_high()):
            return self._failed(failure)
        passed = self.trials.passed
        if not passed:
            raise BadInput("no board of these rules is small enough; raise --max-cells")
        if not any(board.lines or board == self.reach.named for board in passed):
            reason = "no board that was tried has a line, so raise --max-cells"
            return self._result(Verdict.UNDECIDED, reason)
        summary = f"right on {plural(len(passed), 'board')}, up to {max(passed, key=extent).name}"
        if bits := next((bits for bits in (32, 53, 64) if self.trials.highest < 2**bits), None):
            summary += f", with counts below 2^{bits}"
        return self._result(Verdict.VERIFIED, summary)

    def _try(self, board: Board) -> Counterexample | None:
        goal = self.reach.top or (self.reach.named.cells if self.reach.named else USUAL_TOP)
        self.budget.progress("running the program", min(board.cells, goal), goal)
        return self.trials.attempt(board, self.reach.timeout, self.budget)

    def _low_rungs(self) -> Iterator[Board]:
        """With no top of the user's, they end once past 36 cells and a count of 2^32."""
        for board in self.ladder.low_rungs(self.reach.top):
            reached = self.trials.passed[-1].cells if self.trials.passed else 0
            is_high_enough = board.cells > reached >= USUAL_TOP and self.trials.past_32_bits
            if is_high_enough and not self.reach.top and not self.reach.named:
                return
            yield board

    def _climb_high(self) -> Counterexample | None:
        """Nobody promised these boards, so only a wrong table counts against the program."""
        top, timeout = self.reach.top, self.reach.timeout
        seconds = min(timeout, max(_LEAST_SECONDS, _HIGH_RUNG_SHARE * timeout))
        budget = self.budget.part(_HIGH_SHARE * timeout)
        for board in self.ladder.high_rungs():
            if (top and board.cells > top) or budget.seconds_left <= 0:
                break
            is_spared = any(self.ladder.holds(board, one.board) for one in self.unreached)
            if is_spared or self.trials.has_tried(board):
                continue
            budget.progress("running the program on larger boards", board.cells, 0)
            try:
                failure = self.trials.attempt(board, seconds, budget)
            except Undecided as limit:
                failure = Counterexample(board, Failure.TIMEOUT, str(limit), ())
            if failure and failure.kind in (Failure.WRONG, Failure.INEXACT):
                return failure
            if failure:
                self.unreached.append(Unreached(board, failure.text))
        return None

    def _failed(self, failure: Counterexample) -> ProgramAudit:
        verdict = Verdict.UNDECIDED
        if failure.kind not in (Failure.TIMEOUT, Failure.INEXACT):
            verdict, shrinking = Verdict.REFUTED, self.budget.part(_SHRINK_SECONDS)
            failure = self.trials.shrink(failure, self.ladder, self.reach.timeout, shrinking)
            failure = self.trials.explained(failure, self.budget)
        return self._result(verdict, f"on {failure.board.name}, {failure.text}", failure)

    def _result(
        self, verdict: Verdict, summary: str, failure: Counterexample | None = None
    ) -> ProgramAudit:
        trials, unreached = self.trials, tuple(self.unreached)
        evidence = weakest(trials.evidence) if trials.evidence else None
        passed = tuple(trials.passed)
        return ProgramAudit(verdict, summary, passed, failure, evidence, unreached, trials.last)
