"""The counting engines that `count --engine` names. A new one is listed in `ENGINES`."""

from collections.abc import Callable
from pathlib import Path

from ...solvers.boards.board import Board, Fixed
from ...solvers.dp import frontier
from ...solvers.dp.questions import Counts, Question, sparse
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..options import Method

Engine = Callable[[Board, Fixed, Question, Method, Budget], Counts]
"""Gives the counts by size that the question asks for. The whole table answers any question."""


def _frontier(
    board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget
) -> Counts:
    folder, cluster = method.get("checkpoint"), method.get("cluster")
    if folder is None:
        return frontier.answer(board, question, budget, fixed, cluster=cluster)
    from ..files.checkpoint import Checkpoint

    checkpoint = Checkpoint(Path(folder), board, fixed, question)
    try:
        return frontier.answer(
            board, question, budget, fixed, ledgers=checkpoint.ledger, cluster=cluster
        )
    except Undecided as reason:
        saved = f"finished batches in {folder}: {checkpoint.saved_parts()}"
        raise Undecided(f"{reason}; the same command resumes ({saved})") from None


def _rows(board: Board, fixed: Fixed, question: Question, method: Method, budget: Budget) -> Counts:
    from ...solvers.dp.rows import transfer

    return sparse(transfer(board.plain("the rows engine"), budget, fixed).counts)


ENGINES: dict[str, Engine] = {"frontier": _frontier, "rows": _rows}
