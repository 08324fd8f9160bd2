"""What an audit finds."""

from dataclasses import dataclass
from fractions import Fraction

from ...solvers.boards.board import Board
from ..verdicts import Evidence, Verdict, worst
from .ladder import largest


@dataclass(frozen=True)
class Finding:
    """A wrong entry. `k` is None for the total, and `expected` is None if only a rule is broken."""

    k: int | None
    claimed: str
    expected: int | Fraction | None
    line: int | None
    text: str


@dataclass(frozen=True)
class Diagnosis:
    """A cause that reproduces every entry of a wrong table."""

    id: str
    text: str


@dataclass(frozen=True)
class TableAudit:
    name: str
    verdict: Verdict
    summary: str
    reading: str
    """How the file was read, and what of it was passed over."""
    findings: tuple[Finding, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    settled: tuple[int, ...] = ()
    """The sizes whose entries were compared with a true value."""
    line: int | None = None
    """Where the reason for an undecided verdict stands."""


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
class Counterexample:
    """`kind` is `wrong`, `crash`, `flood`, `unreadable` or `inexact`, or `timeout` if undecided."""

    board: Board
    kind: str
    text: str
    command: tuple[str, ...]
    findings: tuple[Finding, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()


@dataclass(frozen=True)
class ProgramAudit:
    verdict: Verdict
    summary: str
    passed: tuple[Board, ...]
    counterexample: Counterexample | None = None
    evidence: Evidence = Evidence.COMPUTED

    @property
    def largest_passed(self) -> Board | None:
        return largest(self.passed)
