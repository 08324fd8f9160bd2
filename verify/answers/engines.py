"""The counting engines that `count --engine` names. A new one is listed in `ENGINES`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ...solvers.boards.board import Board, Fixed
from ...solvers.dp import frontier
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Facilities:
    """What a long count may lean on."""

    checkpoint: Path | None = None
    cluster: Client | None = None


class Engine(Protocol):
    def __call__(
        self, board: Board, fixed: Fixed, question: Question, facilities: Facilities, budget: Budget
    ) -> list[int]:
        """The counts by size that the question asks for. The whole table answers any question."""


def _frontier(
    board: Board, fixed: Fixed, question: Question, facilities: Facilities, budget: Budget
) -> list[int]:
    folder, cluster = facilities.checkpoint, facilities.cluster
    if folder is None:
        return frontier.count_sets(board, budget, fixed, question=question, cluster=cluster)
    from ..files.checkpoint import Checkpoint

    checkpoint = Checkpoint(folder, board, fixed, question)
    try:
        return frontier.count_sets(
            board, budget, fixed, question=question, ledgers=checkpoint.ledger, cluster=cluster
        )
    except Undecided as reason:
        saved = f"finished batches in {folder}: {checkpoint.saved_parts()}"
        raise Undecided(f"{reason}; the same command resumes ({saved})") from None


def _rows(
    board: Board, fixed: Fixed, question: Question, facilities: Facilities, budget: Budget
) -> list[int]:
    if facilities.checkpoint or facilities.cluster:
        raise BadInput("the rows engine takes no checkpoint and no cluster")
    from ...solvers.dp.rows import transfer

    return transfer(board, budget, fixed).counts


DEFAULT_ENGINE = "frontier"
ENGINES: dict[str, Engine] = {DEFAULT_ENGINE: _frontier, "rows": _rows}


def engine_named(name: str) -> Engine:
    if name not in ENGINES:
        raise BadInput(f"unknown engine {name!r:.40}; there are {' and '.join(ENGINES)}")
    return ENGINES[name]
