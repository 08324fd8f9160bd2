"""`count`, `plan` and `crosscheck`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ..answers import counting
from ..answers import export as exporting
from ..answers.counting import PiecePlan, Table
from ..answers.crosscheck import Crosscheck, run_crosscheck
from ..files import writing
from ..files.boards import BoardLike, load_board
from ..files.reading import PathLike

if TYPE_CHECKING:
    from distributed import Client


from .limits import Limits


def count(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    engine: str = "frontier",
    certify: bool = False,
    checkpoint: PathLike | None = None,
    cluster: Client | str | None = None,
    **limits: Unpack[Limits],
) -> Table:
    """F(k) for every k, always computed afresh. k includes the `marked` cells.

    With `certify` the table is proved and checked too; if that is out of reach, its evidence stays
    `computed` and its note says why. `cluster` is a Dask client or a scheduler's address.
    """
    budget, board = Budget(**limits), load_board(board)
    folder = None if checkpoint is None else Path(checkpoint)
    fixed = board.fixing(marked, unmarked)
    return counting.count_table(
        board, budget, fixed, engine=engine, certify=certify, checkpoint=folder, cluster=cluster
    )


def plan(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    **limits: Unpack[Limits],
) -> list[PiecePlan]:
    """How `count` would sweep each connected piece, and about what that would cost."""
    budget, board = Budget(**limits), load_board(board)
    return counting.plan_count(board, board.fixing(marked, unmarked), budget)


def crosscheck(
    board: BoardLike,
    *,
    seed: int = 0,
    sizes: Sequence[int] = (),
    samples: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Crosscheck:
    """The DP against PySAT and CP-SAT on seeded samples. `out` keeps their certificates."""
    budget, board = Budget(**limits), load_board(board)
    if out is not None:
        writing.require_writable(Path(out))
    result = run_crosscheck(board, seed, sizes, samples, budget)
    if out is not None:
        exporting.save(filter(None, (sample.certificate for sample in result.samples)), Path(out))
    return result
