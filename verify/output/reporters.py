"""An audit for CI: JUnit cases, GitHub annotations and a GitHub step summary."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...solvers.runtime.errors import BadInput, Undecided
from ..audit.results import ProgramAudit
from ..files.writing import writing
from ..text import harmless
from ..verdicts import Verdict
from .audit import AnyAudit, basis, describe, describe_table
from .junit import UNREADABLE, Case

_SUMMARY_BYTES = 200_000  # GitHub drops a step's whole summary at 1 MiB
_SHOWN = 10  # errors that GitHub shows for a step


def cases(result: AnyAudit) -> list[Case]:
    if isinstance(result, ProgramAudit):
        return [Case("the program", result.verdict, result.summary, describe(result))]
    return [
        Case(table.name, table.verdict, table.summary, [*describe_table(table), basis(result)])
        for table in result.tables
    ]


def annotations(result: AnyAudit) -> Iterator[str]:
    """Each table's verdict and cause come before its wrong entries, since few are shown."""
    if isinstance(result, ProgramAudit):
        if result.verdict != Verdict.VERIFIED:
            yield _annotation(result.verdict, describe(result))
        return
    failed = [table for table in result.tables if table.verdict != Verdict.VERIFIED]
    for table in failed:
        line = table.line or next((finding.line for finding in table.findings), None)
        first = [finding.text for finding in table.findings[:1]]
        rows = [*first, table.summary, *(diagnosis.text for diagnosis in table.diagnoses)]
        yield _annotation(table.verdict, rows, table.name, line)
    for table in failed:
        for finding in table.findings[1:_SHOWN]:
            yield _annotation("wrong entry", [finding.text], table.name, finding.line)


def error_annotation(error: Exception) -> str:
    """For an audit that ended with no result."""
    if isinstance(error, BadInput):
        return _annotation("bad input", [str(error)], error.file, error.line)
    return _annotation(error_verdict(error), [str(error)])


def error_verdict(error: Exception) -> str:
    return Verdict.UNDECIDED if isinstance(error, Undecided) else UNREADABLE


def _annotation(
    title: str, rows: Sequence[str], file: str | None = None, line: int | None = None
) -> str:
    def escaped(text: str, special: str) -> str:
        return re.sub(f"[{special}]", lambda match: f"%{ord(match[0]):02X}", text)

    is_file = file is not None and file != "-" and os.path.isfile(file)  # noqa: PTH113 (any name)
    place = {"file": _from_workspace(file), "line": line} if file and is_file else {}
    properties = ",".join(
        key + "=" + harmless(escaped(str(value), "%\r\n:,"))
        for key, value in {**place, "title": f"linefree {title}"}.items()
        if value
    )
    return f"::error {properties}::" + escaped("\n".join(map(harmless, rows)), "%\r\n")


def _from_workspace(file: str) -> str:
    """GitHub finds a file from the repository's root, wherever the step runs."""
    root, path = Path(os.environ.get("GITHUB_WORKSPACE", "")).absolute(), Path(file).absolute()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else file


def append_summary(verdict: str, rows: Sequence[str]) -> None:
    """Users' text goes into a code fence that is longer than any run of backticks in it."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    data = "\n".join(map(harmless, rows)).encode()
    body = data[:_SUMMARY_BYTES].decode(errors="ignore")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    cut = "The rest is in the step's log.\n" if len(data) > _SUMMARY_BYTES else ""
    with writing(path), Path(path).open("a", encoding="utf-8") as summary:
        summary.write(f"\n### linefree audit: {verdict}\n\n{fence}text\n{body}\n{fence}\n{cut}")
