"""An audit in words, for the terminal, JUnit and pytest alike.

Every row starts with a word of ours, so that no file's name can pose as a CI runner's command.
"""

import shlex
from collections.abc import Sequence

from ...solvers.boards.board import Board
from ..audit.claimed import Ignored
from ..audit.compare import spans
from ..audit.results import (
    BOARD_FILE,
    Audit,
    Counterexample,
    Diagnosis,
    Finding,
    ProgramAudit,
    SequenceAudit,
    TableAudit,
    WrittenCases,
)
from ..text import plural
from ..wording import contents_of, named, reading_rows
from .text_drawings import draw_board, draw_sets, is_drawable

AnyAudit = Audit | SequenceAudit | ProgramAudit

_FEW = 3
_INPUT_ROWS = 20
_LINES_DRAWN = 4
_MOST_ROWS = 8  # of a board that is drawn


def describe(result: AnyAudit) -> list[str]:
    if isinstance(result, ProgramAudit):
        return _program(result)
    rows = [row for table in result.tables for row in describe_table(table)]
    rows += (
        reading_rows(result.board)
        if isinstance(result, Audit) and isinstance(result.board, Board)
        else []
    )
    return [*rows, f"{result.verdict}: {basis(result)}"]


def basis(audit: Audit | SequenceAudit) -> str:
    if isinstance(audit, SequenceAudit):
        return f"judged against the {audit.of} of {audit.template}; evidence: {audit.evidence}"
    source = f" ({audit.source})" if audit.source else ""
    return f"judged against {audit.board.name}; evidence: {audit.evidence}{source}"


def describe_table(table: TableAudit) -> list[str]:
    return [
        f"table {table.name}: {table.verdict}: {table.summary}",
        f"  read as {table.reading}",
        *_passed_over(table.ignored),
        *map(_finding, table.findings),
        *map(_cause, table.diagnoses),
    ]


def _passed_over(ignored: Sequence[Ignored]) -> list[str]:
    rows = []
    for reason in dict.fromkeys(one.reason for one in ignored):
        alike = [one for one in ignored if one.reason == reason]
        lines = f"{'lines' if alike[1:] else 'line'} {spans(one.line for one in alike)}"
        rows.append(f"  passed over on {lines}: {reason}, in {alike[0].text!r:.60}")
    return rows


def written_rows(result: WrittenCases) -> list[str]:
    where = f" to {result.files[0].parent}" if result.files else ""
    evidence = f"; evidence: {result.evidence}" if result.evidence else ""
    return [f"wrote {plural(len(result.files) // 2, 'case')}{where}, and ran no program{evidence}"]


def _program(result: ProgramAudit) -> list[str]:
    rows = [f"program: {result.verdict}: {result.summary}"]
    if failure := result.counterexample:
        rows += _counterexample(failure)
    elif result.last:
        rows += [f"  on the last case, {result.last.summary}", *_passed_over(result.last.ignored)]
    if result.files:
        last = result.files[-2]
        kept = f"kept {plural(len(result.files) // 2, 'case')} in {last.parent}"
        rows.append(f"{kept}; the failure is {last.name}" if failure else kept)
    passed = f"it passed {plural(len(result.passed), 'case')}"
    if failure:
        passed = f"after {passed}" if result.passed else "on its first case"
    if result.evidence:
        passed += f"; evidence: {result.evidence}"
    return [*rows, f"{result.verdict}: {passed}"]


def _counterexample(failure: Counterexample) -> list[str]:
    board, is_small = failure.board, False
    rows = [f"board {board.name}"]
    if isinstance(board, Board):
        name = "" if board.name.startswith("a board of") else f" {board.name}"
        rows, picture = [f"board{name} ({contents_of(board)})"], draw_board(board, _MOST_ROWS - 1)
        is_small = len(picture) <= _MOST_ROWS and board.cells <= _MOST_ROWS**2
        if is_small and not board.overlay and failure.stdin is None:
            rows += [f"  {row}" for row in picture]
    if failure.values:
        rows.append("values: " + ", ".join(f"{key} = {one}" for key, one in failure.values.items()))
    if failure.stdin is not None:
        lines = failure.stdin.removesuffix("\n").split("\n")
        rows += ["input:", *(f"  | {line:.200}" for line in lines[:_INPUT_ROWS])]
        if lines[_INPUT_ROWS:]:
            rows.append(f"  and {plural(len(lines) - _INPUT_ROWS, 'more row')}")
    rows += _first_few(list(map(_finding, failure.findings)), "wrong value")
    for diagnosis in failure.diagnoses:
        rows += [_cause(diagnosis)]
        if isinstance(board, Board):
            rows += [f"    {row}" for row in _drawn(board, diagnosis, is_small)]
    return [*rows, f"repeat: {_repeating(failure)}"]


def _repeating(failure: Counterexample) -> str:
    """One row for a POSIX shell, or for a function its call."""
    name, *arguments = failure.command
    if failure.is_function:
        return f"{name}({repr(failure.stdin) if failure.stdin else ', '.join(arguments)})"
    command = " ".join(map(_shell_word, failure.command))
    if failure.stdin is not None:
        command = f"{_printing(failure.stdin)} | {command}"
    if failure.board_file:
        command = f"{_printing(failure.board_file)} > {BOARD_FILE} && {command}"
    return command


def _printing(text: str) -> str:
    """printf turns the escapes back into the text."""
    escaped = (
        text.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n").replace("\t", "\\t")
    )
    return f"printf {'-- ' if escaped.startswith('-') else ''}{shlex.quote(escaped)}"


def _shell_word(word: str) -> str:
    return f'"$({_printing(word)})"' if "\n" in word else shlex.quote(word)


def _first_few(rows: list[str], noun: str) -> list[str]:
    more = len(rows) - _FEW
    return [*rows[:_FEW], f"  and {plural(more, f'more {noun}')}"] if more > 0 else rows


def _drawn(board: Board, diagnosis: Diagnosis, is_small: bool) -> list[str]:
    """The lines of a cause, each as Xs on the grid, or else as its cells."""
    shown, more = diagnosis.lines[:_LINES_DRAWN], len(diagnosis.lines) - _LINES_DRAWN
    if shown and is_small and is_drawable(board):
        rows = draw_sets(board, shown)
    else:
        rows = [f"line {named(board, line)}" for line in shown]
    return [*rows, f"and {plural(more, 'more line')}"] if more > 0 else rows


def _finding(finding: Finding) -> str:
    return f"  line {finding.line}: {finding.text}" if finding.line else f"  {finding.text}"


def _cause(diagnosis: Diagnosis) -> str:
    return f"  cause ({diagnosis.id}): {diagnosis.text}"
