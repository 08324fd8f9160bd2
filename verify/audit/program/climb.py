"""`audit --command`: climb a ladder of boards with a user's program, and give the verdict."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ....solvers.boards.board import Board, Grid
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...text import plural
from ...verdicts import Evidence, Verdict
from ..meaning import Meaning
from ..read.claimed import ReadOptions
from ..results import Counterexample, Failure, ProgramAudit, Unreached, extent, largest
from .ladder import USUAL_TOP, GeneralLadder, GridLadder, Ladder, holds
from .subjects import ProgramLike, subject_of
from .trials import Trials

_USUAL_RULES = Grid("run", 5, 1, 1, "all")
_SHRINK_SECONDS = 120.0
# Shares of the time-out: for one high rung inside a named board, one outside, and all of them.
_PROMISED_SHARE, _UNPROMISED_SHARE, _HIGH_SHARE = 1 / 3, 1 / 20, 2
_LEAST_SECONDS = 1.0
_UNREACHED_SHOWN = 4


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


def audit_program(
    program: ProgramLike,
    reach: Reach,
    options: ReadOptions,
    meaning: Meaning,
    require: Evidence,
    budget: Budget,
) -> ProgramAudit:
    model = reach.named or next(iter(reach.insisted), None)
    with subject_of(program, model) as subject:
        ladder = _ladder(subject.placeholders, model, reach.named)
        for board in reach.insisted:
            ladder.require_askable(board)
        return _Climb(Trials(subject, options, meaning, require), ladder, reach, budget).audit()


def _ladder(placeholders: Collection[str], model: Board | None, named: Board | None) -> Ladder:
    if set(placeholders) == {"board"}:
        return GeneralLadder(named)
    if "rows" not in placeholders and "cols" not in placeholders:
        raise BadInput("the command must hold {rows} and {cols}, or {board}, to be told its board")
    rules = model.grid if model else _USUAL_RULES
    if rules is None or ("run" in placeholders and rules.run is None):
        raise BadInput(
            "{rows} and {cols} need a spec of the family run, any or bingo as --board, "
            "and {run} one with a run length; for other boards, use {board}"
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
            if failure := self._climb_low():
                return self._failed(failure, is_low=True)
            for board in sorted(self.reach.insisted, key=extent):
                if not self.trials.has_tried(board) and (failure := self._try(board)):
                    return self._failed(failure, is_low=False)
        except Undecided as limit:
            return self._undecided(str(limit))
        if failure := self._climb_high():
            return self._failed(failure, is_low=False)
        if not self.trials.passed:
            raise BadInput("no board of these rules is small enough; raise --max-cells")
        if not any(board.lines for board in self.trials.passed):
            return self._undecided("no board that was tried has a line, so raise --max-cells")
        return self._verified()

    def _try(self, board: Board) -> Counterexample | None:
        goal = self.reach.top or max(board.cells, USUAL_TOP)
        self.budget.progress("running the program", min(board.cells, goal), goal)
        return self.trials.attempt(board, self.reach.timeout, self.budget)

    def _climb_low(self) -> Counterexample | None:
        """Without a top, these rungs end once they have reached 36 cells and a count above 2^32."""
        for board in self.ladder.low_rungs(self.reach.top):
            reached = self.trials.passed[-1].cells if self.trials.passed else 0
            is_high_enough = board.cells > reached >= USUAL_TOP and self.trials.past_32_bits
            if is_high_enough and not self.reach.top:
                break
            if failure := self._try(board):
                return failure
        return None

    def _climb_high(self) -> Counterexample | None:
        """Here a program that is slow, or declines a board that nobody promised, has a limit."""
        named, top = self.reach.named, self.reach.top
        budget = self.budget.part(_HIGH_SHARE * self.reach.timeout)
        for board in self.ladder.high_rungs():
            if top and board.cells > top:
                break
            if self.trials.has_tried(board) or any(holds(board, u.board) for u in self.unreached):
                continue
            budget.progress(
                "running the program on larger boards", board.cells, (named or board).cells
            )
            try:
                failure = self.trials.attempt(board, self._patience(board), budget)
            except Undecided as limit:
                self.unreached.append(Unreached(board, str(limit)))
                if budget.seconds_left <= 0:
                    break
                continue
            if failure and not self._is_limit(failure):
                return failure
            if failure:
                self.unreached.append(Unreached(board, failure.text))
        return None

    def _patience(self, board: Board) -> float:
        timeout, named = self.reach.timeout, self.reach.named
        if named and board.cells == named.cells:
            return timeout
        share = _PROMISED_SHARE if named else _UNPROMISED_SHARE
        return min(timeout, max(_LEAST_SECONDS, share * timeout))

    def _is_limit(self, failure: Counterexample) -> bool:
        gives_up = (
            failure.kind in (Failure.CRASH, Failure.FLOOD) or failure.board in self.trials.declined
        )
        return failure.kind == Failure.TIMEOUT or (
            gives_up and not self.ladder.is_promised(failure.board)
        )

    def _failed(self, failure: Counterexample, *, is_low: bool) -> ProgramAudit:
        if failure.kind in (Failure.TIMEOUT, Failure.INEXACT):
            return self._undecided(f"on {failure.board.name}, {failure.text}", failure)
        shrinking = self.budget.part(_SHRINK_SECONDS)
        failure, how = self.trials.shrink(
            failure, self.ladder, self.reach.timeout, shrinking, is_low=is_low
        )
        summary = f"on {failure.board.name}, {how}, {failure.text}"
        return self._result(Verdict.REFUTED, summary, self.trials.explained(failure, self.budget))

    def _undecided(self, reason: str, failure: Counterexample | None = None) -> ProgramAudit:
        board = largest(self.trials.passed)
        reach = f"the largest board passed is {board.name}" if board else "no board was passed"
        return self._result(Verdict.UNDECIDED, f"{reason}; {reach}", failure)

    def _verified(self) -> ProgramAudit:
        trials, top = self.trials, largest(self.trials.passed)
        assert top and trials.last
        counts = f"counts up to {trials.highest}"
        if bits := next((bits for bits in (32, 53, 64) if trials.highest < 2**bits), None):
            counts += f", which is below 2^{bits}"
        how = f"{trials.last.summary} (read as {trials.last.reading})"
        if reasons := dict.fromkeys(one.reason for one in trials.last.ignored):
            how += f"; set aside: {', '.join(reasons)}"
        parts = [
            *self._not_reached(),
            f"right on {plural(len(trials.passed), 'board')}, with {counts}",
            f"the largest board passed is {top.name}",
            f"on the last, {how}",
        ]
        return self._result(Verdict.VERIFIED, "; ".join(parts))

    def _not_reached(self) -> list[str]:
        named, parts = self.reach.named, []
        if named and named not in self.trials.passed:
            parts.append(f"{named.name} itself was not reached")
        if self.unreached:
            names = ", ".join(one.board.name for one in self.unreached[:_UNREACHED_SHOWN])
            more = len(self.unreached) - _UNREACHED_SHOWN
            names += f" and {more} more" if more > 0 else ""
            parts.append(f"not reached: {names}, and the boards beyond")
        return parts

    def _result(
        self, verdict: Verdict, summary: str, failure: Counterexample | None = None
    ) -> ProgramAudit:
        passed, unreached = tuple(self.trials.passed), tuple(self.unreached)
        return ProgramAudit(verdict, summary, passed, failure, self.trials.require, unreached)
