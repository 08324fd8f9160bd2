"""What an audit finds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from ...solvers.boards.board import Board, Cells
from ..verdicts import Evidence, Verdict, worst

_TEXT_KEPT = 200  # characters of a line that was set aside


class Reason(StrEnum):
    """Why a number was set aside."""

    COMMENT = "a comment"
    IGNORED = "matched by --ignore"
    NOTE = "a comment in another style than #"
    TIME = "a time"
    MEMORY = "a memory size"
    PARAMETER = "a parameter of the board"
    INDEX = "an index, or a size with no count"
    TRUE = "a remark that is true of the table"
    FRACTION = "a figure that is not whole"
    OTHER = "a figure about something else"
    NOT_CHOSEN = "not chosen by --column"


class Failure(StrEnum):
    """How a program failed on a board."""

    WRONG = "wrong"
    CRASH = "crash"
    FLOOD = "flood"
    UNREADABLE = "unreadable"
    INEXACT = "inexact"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Ignored:
    """A line that holds a number which was not judged."""

    line: int
    text: str
    reason: Reason

    @classmethod
    def of(cls, lines: Sequence[str], line: int, reason: Reason) -> Ignored:
        return cls(line, lines[line - 1][: 2 * _TEXT_KEPT].strip()[:_TEXT_KEPT], reason)


@dataclass(frozen=True)
class Finding:
    """A wrong entry. `k` is None for the total, and `expected` is None if only a rule is broken."""

    k: int | None
    claimed: str
    expected: int | Fraction | None
    line: int | None
    text: str
    n: int | None = None
    """The term that it belongs to, in a sequence."""


@dataclass(frozen=True)
class Diagnosis:
    """A cause that reproduces every entry of a wrong table."""

    id: str
    text: str
    lines: tuple[Cells, ...] = ()
    """The lines that a program misses or invents."""


@dataclass(frozen=True)
class TableAudit:
    name: str
    verdict: Verdict
    summary: str
    reading: str
    """How the file was read."""
    findings: tuple[Finding, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    settled: tuple[int, ...] = ()
    """The sizes whose entries were compared with a true value; in a sequence, the values of n."""
    line: int | None = None
    """Where the reason for an undecided verdict stands."""
    ignored: tuple[Ignored, ...] = ()


@dataclass(frozen=True)
class Audit:
    board: Board
    evidence: Evidence
    """How the true values are known."""
    source: str
    tables: tuple[TableAudit, ...]

    @property
    def verdict(self) -> Verdict:
        return worst(table.verdict for table in self.tables)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for table in self.tables for finding in table.findings)

    @property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        return tuple(diagnosis for table in self.tables for diagnosis in table.diagnoses)


@dataclass(frozen=True)
class SequenceAudit:
    template: str
    of: str
    evidence: Evidence
    """How the true terms are known."""
    tables: tuple[TableAudit, ...]
    """One for each file."""
    out_of_reach: tuple[int, ...] = ()
    """The values of n whose terms could not be computed."""

    @property
    def verdict(self) -> Verdict:
        return worst(table.verdict for table in self.tables)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for table in self.tables for finding in table.findings)


@dataclass(frozen=True)
class Counterexample:
    board: Board
    kind: Failure
    text: str
    command: tuple[str, ...]
    findings: tuple[Finding, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()


@dataclass(frozen=True)
class Unreached:
    """A board at which the ladder stopped climbing one way, without refuting the program."""

    board: Board
    reason: str


@dataclass(frozen=True)
class ProgramAudit:
    verdict: Verdict
    summary: str
    passed: tuple[Board, ...]
    counterexample: Counterexample | None = None
    evidence: Evidence = Evidence.COMPUTED
    unreached: tuple[Unreached, ...] = ()

    @property
    def largest_passed(self) -> Board | None:
        return largest(self.passed)


def extent(board: Board) -> tuple[int, int]:
    return board.cells, len(board.lines)


def largest(boards: Iterable[Board]) -> Board | None:
    return max(boards, key=extent, default=None)
