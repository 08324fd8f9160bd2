"""`audit --command`: climb a ladder of boards with a user's program, and give the verdict."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ....solvers.boards.board import Board
from ....solvers.boards.families import is_flat_spec, line_length, parse_spec
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...files.boards import load_board
from ...files.cell_numbers import is_one_number
from ...options import AuditingCommand
from ...text import plural
from ...verdicts import Evidence, Verdict, weakest
from ..meaning import Meaning
from ..results import Counterexample, Failure, ProgramAudit, Unreached, extent
from ..weighed import Weighed
from .ladder import USUAL_TOP, GeneralLadder, GridLadder, Ladder
from .subjects import ProgramLike, subject_of
from .trials import Trials

_USUAL_RULES = "run5:1x1"
_SHRINK_SECONDS = 120.0
_HIGH_RUNG_SHARE, _HIGH_SHARE = 1 / 20, 2  # of the time-out: for one high rung, and for all
_LEAST_SECONDS = 1.0


def audit_program(
    program: ProgramLike,
    options: AuditingCommand,
    meaning: Meaning,
    require: Evidence,
    budget: Budget,
) -> ProgramAudit:
    top, timeout = options["max_cells"], options["timeout"]
    if not timeout > 0:
        raise BadInput(f"the time-out must be above 0 seconds, not {timeout}")
    if top is not None and not 1 <= top <= limits.CELLS:
        raise BadInput(f"--max-cells must be from 1 to {limits.CELLS:,}, not {top}")
    weighed = Weighed.of(options)
    if weighed and not is_one_number(weighed.numbers):
        raise BadInput("a program is tried on many boards, so give one number for all their cells")
    named = None if options["board"] is None else load_board(options["board"])
    required = list(map(load_board, options["boards"]))
    model = named or next(iter(required), None)
    if named and named.cells <= (top or limits.CELLS):
        required.append(named)
    with subject_of(program, options["stdin"], model) as subject:
        ladder = _ladder(subject.placeholders, model, named)
        for board in required:
            ladder.require_askable(board)
        trials = Trials(subject, options, meaning, require, weighed)
        return _Climb(trials, ladder, top, timeout, budget).audit(sorted(required, key=extent))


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
    top: int | None
    timeout: float
    budget: Budget
    unreached: list[Unreached] = field(default_factory=list)

    def audit(self, required: Sequence[Board]) -> ProgramAudit:
        try:
            for board in chain(self._low_rungs(), required):
                if not self.trials.has_tried(board) and (failure := self._try(board)):
                    return self._failed(failure)
        except Undecided as limit:
            return self._result(Verdict.UNDECIDED, str(limit))
        if not self.ladder.own and (failure := self._climb_high()):
            return self._failed(failure)
        passed = self.trials.passed
        if not passed:
            raise BadInput("no board of these rules is small enough; raise --max-cells")
        if not self.trials.evidence:
            raise BadInput("the program printed no count on any board")
        if not any(board.scopes or board == self.ladder.own for board in passed):
            reason = "no board that was tried has a line, so raise --max-cells"
            return self._result(Verdict.UNDECIDED, reason)
        summary = f"right on {plural(len(passed), 'board')}, up to {max(passed, key=extent).name}"
        bits = next((bits for bits in (32, 53, 64) if self.trials.highest < 2**bits), None)
        if bits and not self.trials.weighed:
            summary += f", but only with counts below 2^{bits}"
        return self._result(Verdict.VERIFIED, summary)

    def _try(self, board: Board) -> Counterexample | None:
        goal = self.top or (self.ladder.own.cells if self.ladder.own else USUAL_TOP)
        self.budget.progress("running the program", min(board.cells, goal), goal)
        return self.trials.attempt(board, self.timeout, self.budget)

    def _low_rungs(self) -> Iterator[Board]:
        """With no top of the user's, they end once past 36 cells and a count of 2^32."""
        for board in self.ladder.low_rungs(self.top):
            reached = self.trials.passed[-1].cells if self.trials.passed else 0
            is_high_enough = board.cells > reached >= USUAL_TOP and self.trials.past_32_bits
            if is_high_enough and not self.top and not self.ladder.own:
                return
            yield board

    def _climb_high(self) -> Counterexample | None:
        """Nobody promised these boards, so only a wrong table counts against the program."""
        top, timeout = self.top, self.timeout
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
            failure = self.trials.shrink(failure, self.ladder, self.timeout, shrinking)
            failure = self.trials.explained(failure, self.budget)
        return self._result(verdict, f"on {failure.board.name}, {failure.text}", failure)

    def _result(
        self, verdict: Verdict, summary: str, failure: Counterexample | None = None
    ) -> ProgramAudit:
        trials, unreached = self.trials, tuple(self.unreached)
        evidence = weakest(trials.evidence) if trials.evidence else None
        passed = tuple(trials.passed)
        return ProgramAudit(verdict, summary, passed, failure, evidence, unreached, trials.last)
