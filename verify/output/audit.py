"""An audit in words, for the terminal, JUnit and pytest alike.

Every row starts with a word of ours, so that no file's name can pose as a CI runner's command.
"""

import shlex

from ..audit.results import Audit, Diagnosis, Finding, ProgramAudit, TableAudit
from ..text import draw_board, size_of


def describe(result: Audit | ProgramAudit) -> list[str]:
    if isinstance(result, ProgramAudit):
        return _program(result)
    rows = [row for table in result.tables for row in describe_table(table)]
    return [*rows, f"{result.verdict}: {basis(result)}"]


def basis(audit: Audit) -> str:
    return f"judged against {audit.board.name}; evidence: {audit.evidence} ({audit.source})"


def describe_table(table: TableAudit) -> list[str]:
    return [
        f"table {table.name}: {table.verdict}: {table.summary}",
        f"  read as {table.reading}",
        *_faults(table.findings, table.diagnoses),
    ]


def _program(result: ProgramAudit) -> list[str]:
    rows = []
    if failure := result.counterexample:
        rows += [f"board {failure.board.name} ({size_of(failure.board)}):"]
        rows += [f"  {row}" for row in draw_board(failure.board)]
        rows += [f"command: {shlex.join(failure.command)}"]
        rows += _faults(failure.findings, failure.diagnoses)
    return [*rows, f"{result.verdict}: {result.summary}; evidence: {result.evidence}"]


def _faults(findings: tuple[Finding, ...], diagnoses: tuple[Diagnosis, ...]) -> list[str]:
    rows = [f"  line {f.line}: {f.text}" if f.line else f"  {f.text}" for f in findings]
    return rows + [f"  cause ({diagnosis.id}): {diagnosis.text}" for diagnosis in diagnoses]
