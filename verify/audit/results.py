"""What an audit finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path

from ...solvers.boards.board import Board, Cells
from ...solvers.boards.families.strips import Strip
from ..files.formats.writers import as_document
from ..results import Json, Judged, Result, json_of
from ..verdicts import Evidence, Verdict, worst
from .claimed import Ignored

BOARD_FILE = "counterexample.json"
"""What the command of a failure calls the file of `{board}`."""


class Failure(StrEnum):
    """How a program failed on a board."""

    WRONG = "wrong"
    CRASH = "crash"
    FLOOD = "flood"
    INEXACT = "inexact"
    TIMEOUT = "timeout"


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
class TableAudit(Judged):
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

    def json(self) -> Json:
        document = super().json()
        for part in (*document["findings"], *document["diagnoses"]):
            part["file"] = self.name
        return document


class _OfTables(Judged):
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

    def json(self) -> Json:
        document = super().json()
        for key in ("findings", "diagnoses"):
            document[key] = [part for table in document["tables"] for part in table[key]]
        return document


@dataclass(frozen=True)
class Audit(_OfTables):
    board: Board | Strip
    evidence: Evidence
    """How the true values are known."""
    source: str
    tables: tuple[TableAudit, ...]


@dataclass(frozen=True)
class SequenceAudit(_OfTables):
    template: str
    of: str
    evidence: Evidence
    tables: tuple[TableAudit, ...]
    out_of_reach: tuple[int, ...] = ()
    """The values of n whose terms could not be computed."""

    def json(self) -> Json:
        return super().json() | {"sequence": self.template}


@dataclass(frozen=True)
class Counterexample(Result):
    board: Board | Strip
    kind: Failure
    text: str
    command: tuple[str, ...]
    findings: tuple[Finding, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    values: Mapping[str, object] = field(default_factory=dict)
    """Those of the names that were varied."""
    stdin: str | None = None
    board_file: str | None = field(default=None, repr=False)
    """The text of the file that `{board}` named."""
    is_function: bool = field(default=False, repr=False)

    def json(self) -> Json:
        document = super().json()
        document |= as_document(self.board) if isinstance(self.board, Board) else {}
        document["values"] = {name: str(value) for name, value in self.values.items()}
        for first in map(json_of, self.findings[:1]):
            document |= {key: first[key] for key in ("k", "claimed", "expected")}
        return document


@dataclass(frozen=True)
class Unreached:
    """A case whose true answer is out of reach."""

    board: str
    reason: str


@dataclass(frozen=True)
class WrittenCases(Result):
    """Cases that were written with their true answers, for which no program was run."""

    files: tuple[Path, ...]
    evidence: Evidence | None
    missing: tuple[str, ...]
    """Why each case that is not among them has no answer."""

    @property
    def shortfalls(self) -> list[str]:
        if not self.files:
            return ["no case has an answer", *self.missing[:1]]
        return [
            f"{len(self.missing)} cases have no answer, such as {one}" for one in self.missing[:1]
        ]

    def __bool__(self) -> bool:
        return not self.shortfalls


@dataclass(frozen=True)
class ProgramAudit(Judged):
    verdict: Verdict
    summary: str
    passed: tuple[Board | Strip, ...]
    """A long strip is not built, and has only its `name`."""
    counterexample: Counterexample | None = None
    evidence: Evidence | None = None
    """The weakest for any table that the program was held against; None if there was none."""
    unreached: tuple[Unreached, ...] = ()
    last: TableAudit | None = field(default=None, repr=False)
    """What was judged on the last board passed."""
    files: tuple[Path, ...] = ()
    """Those that `out` kept."""

    @property
    def largest_passed(self) -> Board | Strip | None:
        return self.passed[-1] if self.passed else None

    def json(self) -> Json:
        document, failure = json_of(self, "largest_passed"), self.counterexample
        causes = list(map(json_of, failure.diagnoses)) if failure else []
        return document | {
            "tried": document["passed"],
            "boards": len(self.passed),
            "diagnoses": causes,
        }
