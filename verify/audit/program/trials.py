"""Trying a program on one board at a time, and shrinking a failure to a smallest board."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ....solvers.boards.board import Board, Grid
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...answers.counting import Table, count_table
from ...answers.orbits import Burnside
from ...answers.reference import shipped
from ...verdicts import Evidence, Verdict
from ..diagnoses import Case
from ..judge import judge, true_table
from ..meaning import Holds, Meaning
from ..read.claimed import Claimed, Entry, NoTable, ReadOptions
from ..results import Counterexample, Failure, TableAudit
from .causes import line_causes
from .ladder import Ladder, holds
from .subjects import Failed, Subject, read_output

_SLOWER = 3  # while shrinking, a run may take so many times as long as any before
_CAUSE_SECONDS = 10.0
_ZERO = Entry(Fraction(), Fraction(), "0", 0)


@dataclass
class Trials:
    subject: Subject
    options: ReadOptions
    meaning: Meaning
    require: Evidence
    passed: list[Board] = field(default_factory=list)
    last: TableAudit | None = None
    """What was judged on the last board passed."""
    highest: int = 0
    """The largest count that was judged."""
    past_32_bits: bool = False
    slowest: float = 0.0
    declined: set[Board] = field(default_factory=set)
    """Boards for which the program printed no table at all."""
    _tried: set[tuple[Board, Grid | None]] = field(default_factory=set)
    _wrong: dict[Board, tuple[Claimed, Table]] = field(default_factory=dict)

    def has_tried(self, board: Board) -> bool:
        return (board, board.grid) in self._tried

    def attempt(self, board: Board, seconds: float, budget: Budget) -> Counterexample | None:
        """The program runs first, so that no board is counted which it cannot do."""
        self._tried.add((board, board.grid))
        words, started = self.subject.words(board), time.monotonic()
        try:
            output = self.subject.run(board, seconds, budget)
        except Failed as failure:
            return Counterexample(board, failure.kind, str(failure), words)
        self.slowest = max(self.slowest, time.monotonic() - started)
        true = self._true_table(board, budget.part(quiet=True))
        try:
            claimed = self._with_zeros(read_output(output, self.options), board)
            judged = judge(claimed, true, self.meaning, budget, None)
        except BadInput as error:
            if isinstance(error, NoTable):
                self.declined.add(board)
            text = f"the program printed no table that can be read: {error}"
            return Counterexample(board, Failure.UNREADABLE, text, words)
        if judged.findings:
            self._wrong[board] = claimed, true
            text = f"the program is wrong: {judged.findings[0].text}"
            return Counterexample(
                board, Failure.WRONG, text, words, judged.findings, judged.diagnoses
            )
        if judged.verdict != Verdict.VERIFIED:
            return Counterexample(board, Failure.INEXACT, judged.summary, words)
        self.last = judged
        self.passed.append(board)
        self.past_32_bits |= max(true.counts) >= 2**32
        self.highest = max(self.highest, *[true.counts[k] for k in judged.settled] or [true.total])
        return None

    def shrink(
        self,
        failure: Counterexample,
        ladder: Ladder,
        timeout: float,
        budget: Budget,
        *,
        is_low: bool,
    ) -> tuple[Counterexample, str]:
        """The smallest board found that fails in the same way, and how sure that is."""
        seconds = min(timeout, 1 + _SLOWER * self.slowest)
        slow: list[Board] = []
        with suppress(Undecided):
            while True:
                for board in ladder.below(failure.board, is_low=is_low):
                    if self.has_tried(board) or any(holds(board, one) for one in slow):
                        continue
                    smaller = self.attempt(board, seconds, budget)
                    if smaller and smaller.kind == failure.kind:
                        failure = smaller
                        break
                    if smaller and smaller.kind == Failure.TIMEOUT:
                        slow.append(board)
                else:
                    if not slow and ladder.has_all_below(failure.board, is_low=is_low):
                        return failure, "a smallest board that fails"
                    return failure, "the smallest failing board found"
        return failure, "where shrinking ran out of time"

    def explained(self, failure: Counterexample, budget: Budget) -> Counterexample:
        """The failure, with any lines whose loss or gain gives the program's whole table."""
        if failure.kind != Failure.WRONG:
            return failure
        board, (claimed, true) = failure.board, self._wrong[failure.board]
        meaning, budget = self.meaning.of(claimed), budget.part(_CAUSE_SECONDS, quiet=True)
        with suppress(Undecided):
            expected = meaning.expected(board, true.counts, budget)
            causes = line_causes(Case(board, claimed, meaning, true.counts, expected), budget)
            return replace(failure, diagnoses=(*failure.diagnoses, *causes))
        return failure

    def _true_table(self, board: Board, budget: Budget) -> Table:
        if self.require == Evidence.COMPUTED:
            return shipped(board) or count_table(board, budget)
        true = true_table(board, self.require, budget, math.inf)
        if true.evidence.strength < self.require.strength:
            raise Undecided(f"the table of {board.name} is {true.note}")
        if self.meaning.kind == Holds.ORBITS:
            evidence = Burnside(board, budget).evidence(true.evidence)
            if evidence.strength < self.require.strength:
                raise Undecided(f"the counts of {board.name} up to symmetry are only {evidence}")
        return true

    def _with_zeros(self, claimed: Claimed, board: Board) -> Claimed:
        """A program leaves out the sizes that it finds empty."""
        if self.meaning.partial or not claimed.entries:
            return claimed
        return replace(
            claimed, entries=dict.fromkeys(range(board.cells + 1), _ZERO) | dict(claimed.entries)
        )
