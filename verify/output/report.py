"""What `report` says once it has written its page."""

from typing import Any

from ...solvers.boards.board import Board
from ..text import reading_rows
from ..verdicts import Verdict


def report_rows(verdict: Verdict, file: str, board: Board | None) -> list[str]:
    rows = [*(reading_rows(board) if board else ()), f"wrote {file}"]
    if verdict != Verdict.VERIFIED:
        rows.append(f"{verdict}: part of the page is {verdict}, and the page says which and why")
    return rows


def report_json(verdict: Verdict, file: str) -> dict[str, Any]:
    return {"verdict": verdict, "file": file}
