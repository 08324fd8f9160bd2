"""Trying a program on one board at a time, and shrinking a failure to a smallest board."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...answers.counting import Table, count_table, count_total
from ...answers.orbits import Burnside
from ...answers.reference import shipped
from ...options import Auditing, Holds
from ...verdicts import Evidence, Verdict
from ..claimed import Claimed, Entry, Parameters
from ..diagnoses import Case
from ..inputs import TableLike
from ..judge import judge, true_table
from ..meaning import Meaning
from ..results import Counterexample, Failure, TableAudit
from ..weighed import Weighed
from .causes import line_causes
from .ladder import Ladder
from .subjects import Failed, Subject, read_output

_SLOWER = 3  # while shrinking, a run may take so many times as long as any before
_CAUSE_SECONDS = 10.0
_ZERO = Entry(Fraction(), Fraction(), "0", 0)


@dataclass
class Trials:
    subject: Subject
    options: Auditing
    meaning: Meaning
    require: Evidence
    weighed: Weighed | None
    passed: list[Board] = field(default_factory=list)
    last: TableAudit | None = None
    """What was judged on the last board passed."""
    highest: int = 0
    """The largest count that was judged."""
    past_32_bits: bool = False
    slowest: float = 0.0
    evidence: set[Evidence] = field(default_factory=set)
    """How each table that the program was held against is known."""
    _prints_tables: bool = False
    _tried: set[tuple[Board, str]] = field(default_factory=set)
    _wrong: dict[Board, tuple[Claimed, Table]] = field(default_factory=dict)

    def has_tried(self, board: Board) -> bool:
        return (board, board.name) in self._tried

    def attempt(self, board: Board, seconds: float, budget: Budget) -> Counterexample | None:
        """The program runs first, so that no board is counted which it cannot do."""
        self._tried.add((board, board.name))
        words, started = self.subject.words(board), time.monotonic()
        try:
            output = self.subject.run(board, seconds, budget)
        except Failed as failure:
            return Counterexample(board, failure.kind, str(failure), words)
        self.slowest = max(self.slowest, time.monotonic() - started)
        try:
            if self.weighed:
                return self._one_number(self.weighed, board, output, budget.part(quiet=True))
            if not board.is_plain and _is_empty(output) and not self.options.get("total"):
                self._with_nothing(board, budget)
                return None
            claimed = read_output(output, self.options, Parameters.of(board))
            true = self._true_table(board, claimed, budget.part(quiet=True))
            judged = judge(self._with_zeros(claimed, board), true, self.meaning, budget, None)
        except BadInput as error:
            raise BadInput(error.cause, f"the output on {board.name}", error.line) from None
        if judged.findings:
            self._wrong[board] = self._with_zeros(claimed, board), true
        if counterexample := self._outcome(board, judged):
            return counterexample
        self.past_32_bits |= max(true.counts) >= 2**32
        self.highest = max(self.highest, *[true.counts[k] for k in judged.settled] or [true.total])
        return None

    def _one_number(
        self, weighed: Weighed, board: Board, output: TableLike, budget: Budget
    ) -> Counterexample | None:
        claimed = read_output(output, weighed.reading, Parameters.of(board))
        true, known = weighed.truth(board, self.require, budget)
        if known.shortfalls:
            raise Undecided(f"on {board.name}, {known.shortfalls[0]}")
        self.evidence.add(known.evidence)
        judged = weighed.judge(claimed, true, board)
        self.past_32_bits = True  # no size of number is waited for
        return self._outcome(board, judged)

    def _outcome(self, board: Board, judged: TableAudit) -> Counterexample | None:
        words = self.subject.words(board)
        if judged.findings:
            text = f"the program is wrong: {judged.findings[0].text}"
            return Counterexample(
                board, Failure.WRONG, text, words, judged.findings, judged.diagnoses
            )
        if judged.verdict != Verdict.VERIFIED:
            return Counterexample(board, Failure.INEXACT, judged.summary, words)
        self.last = judged
        self.passed.append(board)
        return None

    def _with_nothing(self, board: Board, budget: Budget) -> None:
        """A program that leaves out empty sizes prints nothing where no set is valid."""
        true = self._true_total(board, budget.part(quiet=True))
        if true.total:
            raise BadInput("holds no table of counts")
        if self.require == Evidence.CERTIFIED and true.evidence != self.require:
            raise Undecided(f"the total of {board.name} is only {true.evidence} ({true.note})")
        self.passed.append(board)

    def shrink(
        self, failure: Counterexample, ladder: Ladder, timeout: float, budget: Budget
    ) -> Counterexample:
        """The smallest board found that fails in the same way."""
        seconds = min(timeout, 1 + _SLOWER * self.slowest)
        slow: list[Board] = []
        with suppress(Undecided, BadInput):  # the failure in hand stands, whatever follows
            while True:
                for board in ladder.below(failure.board):
                    if self.has_tried(board) or any(ladder.holds(board, one) for one in slow):
                        continue
                    smaller = self.attempt(board, seconds, budget)
                    if smaller and smaller.kind == failure.kind:
                        failure = smaller
                        break
                    if smaller and smaller.kind == Failure.TIMEOUT:
                        slow.append(board)
                else:
                    break
        return failure

    def explained(self, failure: Counterexample, budget: Budget) -> Counterexample:
        """The failure, with any lines whose loss or gain gives the program's whole table."""
        if failure.kind != Failure.WRONG or self.weighed:
            return failure
        board, (claimed, true) = failure.board, self._wrong[failure.board]
        meaning, budget = self.meaning.of(claimed), budget.part(_CAUSE_SECONDS, quiet=True)
        with suppress(Undecided):
            expected = meaning.expected(board, true.counts, budget)
            causes = line_causes(Case(board, claimed, meaning, true.counts, expected), budget)
            return replace(failure, diagnoses=(*failure.diagnoses, *causes))
        return failure

    def _true_total(self, board: Board, budget: Budget) -> Table:
        """As a table of one row."""
        found = count_total(board, budget, certify=self.require == Evidence.CERTIFIED)
        return Table(board, (found.total,), evidence=found.evidence, note=found.note)

    def _true_table(self, board: Board, claimed: Claimed, budget: Budget) -> Table:
        is_total = not claimed.entries and self.meaning.kind != Holds.ORBITS
        if is_total and board.full_size > limits.TABLE_WEIGHT:
            true = self._true_total(board, budget)
        elif self.require == Evidence.COMPUTED:
            true = shipped(board) or count_table(board, budget)
        else:
            true = true_table(board, self.require, budget)
        evidence, why = true.evidence, true.note
        if self.meaning.kind == Holds.ORBITS:
            evidence, why = Burnside(board, budget).evidence(evidence), "counted up to symmetry"
        if evidence.strength < self.require.strength:
            raise Undecided(f"the table of {board.name} is only {evidence} ({why})")
        self.evidence.add(evidence)
        return true

    def _with_zeros(self, claimed: Claimed, board: Board) -> Claimed:
        """A program leaves out the sizes that it finds empty."""
        if self._prints_tables and not claimed.entries:
            raise BadInput("holds a total, but no table as on the smaller boards")
        self._prints_tables = bool(claimed.entries)
        if self.meaning.partial or not claimed.entries:
            return claimed
        zeros = dict.fromkeys(range(board.full_size + 1), _ZERO)
        return replace(claimed, entries=zeros | dict(claimed.entries))


def _is_empty(output: object) -> bool:
    if isinstance(output, bytes | str):
        return output.strip() in (b"", b"{}", b"[]", "", "{}", "[]")
    return isinstance(output, dict | list) and not output
