"""`audit --command`: climb a ladder of boards with a user's program, and shrink a failure."""

import os
import re
import shlex
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from ...solvers.boards.board import Board, Grid
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import count_table
from ..answers.reference import reference
from ..files.board_formats import write_board
from ..files.writing import writing
from ..verdicts import Evidence, Verdict
from .claimed import Entry, Hints
from .judge import judge
from .ladder import USUAL_TOP, GeneralLadder, GridLadder, largest
from .meaning import Meaning
from .results import Counterexample, ProgramAudit
from .runner import Run, marked_environment, run_program
from .tables import read_table

_PLACEHOLDER = re.compile(r"\{(rows|cols|run|board)\}")
_SHRINK_SECONDS = 120.0


def audit_program(
    command: str, rules: Board | None, top: int | None, timeout: float, hints: Hints,
    meaning: Meaning, require: str, budget: Budget,
) -> ProgramAudit:  # fmt: skip
    """Without `top`, the ladder ends once it has reached 36 cells and a count above 2^32."""
    words, ladder = _parse(command, rules)
    if not timeout > 0 or not (top is None or 1 <= top <= limits.CELLS):
        raise BadInput(
            f"the time-out must be above 0, and the top from 1 to {limits.CELLS:,} cells"
        )
    with marked_environment() as environment, tempfile.TemporaryDirectory() as folder:
        trials = _Trials(words, environment, Path(folder, "board.json"), hints, meaning, require)
        failure, reason = None, ""
        try:
            for board in ladder.rungs(top):
                reached = trials.passed[-1].cells if trials.passed else 0
                if not top and board.cells > reached >= USUAL_TOP and trials.past_32_bits:
                    break
                budget.progress(
                    "running the program", board.cells, top or max(board.cells, USUAL_TOP)
                )
                if failure := trials.attempt(board, timeout, budget):
                    break
        except Undecided as limit:
            reason = str(limit)
        if failure and failure.kind not in ("timeout", "inexact"):
            failure, how = trials.shrink(failure, ladder, timeout, budget.part(_SHRINK_SECONDS))
            summary = f"on {failure.board.name}, {how}, {failure.text}"
            return trials.result(Verdict.REFUTED, summary, failure)
    return _unrefuted(trials, failure, reason)


def _unrefuted(trials: "_Trials", failure: Counterexample | None, reason: str) -> ProgramAudit:
    """The verdict where no wrong table was seen. A failure or a reason stopped the climb."""
    if failure:
        reason = f"on {failure.board.name}, {failure.text}"
    elif not (reason or trials.passed):
        raise BadInput("no board of these rules is small enough for the ladder; raise --max-cells")
    elif not (reason or any(passed.lines for passed in trials.passed)):
        reason = "no board that was tried has a line, so raise --max-cells"
    board = largest(trials.passed)
    reach = f"the largest board passed is {board.name}" if board else "no board was passed"
    if reason:
        return trials.result(Verdict.UNDECIDED, f"{reason}; {reach}", failure)
    counts = f"counts up to {trials.highest}" + ", which is below 2^32" * (trials.highest < 2**32)
    summary = f"right on {len(trials.passed)} boards, with {counts}; {reach}, where {trials.last}"
    return trials.result(Verdict.VERIFIED, summary)


def _parse(command: str, rules: Board | None) -> tuple[list[str], GridLadder | GeneralLadder]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise BadInput(f"the command cannot be split into words: {error}") from None
    named = {name for word in words for name in _PLACEHOLDER.findall(word)}
    if named == {"board"}:
        return words, GeneralLadder(rules)
    if not named & {"rows", "cols"}:
        raise BadInput("the command must hold {rows} and {cols}, or {board}, to be told its board")
    grid = rules.grid if rules else Grid("run", 5, 1, 1, "all")
    if grid is None or ("run" in named and grid.run is None):
        raise BadInput(
            "{rows} and {cols} need a grid spec as --board, and {run} one with a run length"
        )
    return words, GridLadder(grid, named)


@dataclass
class _Trials:
    words: list[str]
    environment: dict[str, str]
    board_file: Path
    hints: Hints
    meaning: Meaning
    require: str
    passed: list[Board] = field(default_factory=list)
    tried: set[tuple[Board, Grid | None]] = field(default_factory=set)
    last: str = ""
    """What was judged on the last board passed, and how the output was read."""
    highest: int = 0
    """The largest count that was judged."""
    past_32_bits: bool = False
    slowest: float = 0.0

    def result(
        self, verdict: Verdict, summary: str, failure: Counterexample | None = None
    ) -> ProgramAudit:
        return ProgramAudit(verdict, summary, tuple(self.passed), failure, Evidence(self.require))

    def attempt(self, board: Board, seconds: float, budget: Budget) -> Counterexample | None:
        self.tried.add((board, board.grid))
        certified = self.require == Evidence.CERTIFIED
        true = (
            reference(board, budget, insist=True)
            if certified
            else count_table(board, budget.part(quiet=True))
        )
        if true.evidence != self.require:
            raise Undecided(f"the table of {board.name} is {true.note}")
        with writing(self.board_file):
            self.board_file.write_text(write_board(board, "json"), encoding="utf-8")
        values = {"board": self.board_file, **(vars(board.grid) if board.grid else {})}
        words = tuple(
            _PLACEHOLDER.sub(lambda name: str(values[name[1]]), word) for word in self.words
        )
        run = run_program(words, self.environment, seconds, budget)
        if ended_badly := _bad_ending(run, seconds):
            return Counterexample(board, *ended_badly, words)
        self.slowest = max(self.slowest, run.seconds)
        try:
            claimed = read_table(run.output, "its output", self.hints)
        except BadInput as error:
            return Counterexample(
                board,
                "unreadable",
                f"the program printed no table that can be read: {error}",
                words,
            )
        if claimed.entries and not self.meaning.partial:
            # A program leaves out the sizes that it finds empty.
            zeros = dict.fromkeys(range(board.cells + 1), Entry(Fraction(), Fraction(), "0", 0))
            claimed = replace(claimed, entries={**zeros, **claimed.entries})
        judged = judge(claimed, true, self.meaning, budget, None)
        if judged.verdict == Verdict.UNDECIDED:
            return Counterexample(board, "inexact", judged.summary, words)
        if judged.findings:
            text = f"the program is wrong: {judged.findings[0].text}"
            return Counterexample(board, "wrong", text, words, judged.findings, judged.diagnoses)
        self.last = f"{judged.summary} (read as {judged.reading})"
        self.passed.append(board)
        self.past_32_bits |= max(true.counts) >= 2**32
        judged_counts = [true.counts[k] for k in judged.settled] or [true.total]
        self.highest = max(self.highest, *judged_counts)
        return None

    def shrink(
        self,
        failure: Counterexample,
        ladder: GridLadder | GeneralLadder,
        timeout: float,
        budget: Budget,
    ) -> tuple[Counterexample, str]:
        """The smallest board found that fails in the same way, and how sure that is."""
        seconds = min(timeout, 1 + 3 * self.slowest)
        slow: list[Grid] = []
        with suppress(Undecided):
            while True:
                for board in ladder.below(failure.board):
                    grid = board.grid
                    too_long = grid and any(
                        grid.rows >= s.rows and grid.cols >= s.cols for s in slow
                    )
                    if too_long or (board, grid) in self.tried:
                        continue
                    smaller = self.attempt(board, seconds, budget)
                    if smaller and smaller.kind == failure.kind:
                        failure = smaller
                        break
                    if smaller and smaller.kind == "timeout" and grid:
                        slow.append(grid)
                else:
                    if not slow and ladder.has_all_below(failure.board):
                        return failure, "a smallest board that fails"
                    return failure, "the smallest failing board found"
        return failure, "where shrinking ran out of time"


def _bad_ending(run: Run, seconds: float) -> tuple[str, str] | None:
    if run.ending == "timeout":
        return "timeout", f"the program ran into the time-out of {seconds:g} s"
    if run.ending == "flood":
        return (
            "flood",
            f"the program printed a flood of output, over {limits.PROGRAM_OUTPUT_BYTES >> 20} MiB",
        )
    if run.status:
        how = f"exit status {run.status}" if run.status > 0 else f"signal {-run.status}"
        last = run.errors[-2000:].decode(errors="replace").strip().splitlines()[-1:]
        return "crash", f"the program crashed with {how}" + "".join(
            f": {line:.300}" for line in last
        )
    return None
