"""`count`, `plan` and `crosscheck`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Unpack, overload

from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers import counting
from ..answers.cluster import connected
from ..answers.counting import Method, Table, Top, Total
from ..answers.crosscheck import Crosscheck, run_crosscheck
from ..answers.engines import DEFAULT_ENGINE, Facilities
from ..answers.planning import PiecePlan, plan_count
from ..files import writing
from ..files.boards import BoardLike, load_board
from ..files.reading import PathLike
from ..proofs.folder import save
from .limits import Limits

if TYPE_CHECKING:
    from distributed import Client


class _CountOptions(Limits, total=False):
    marked: Iterable[int]
    unmarked: Iterable[int]
    engine: str
    certify: bool
    checkpoint: PathLike | None
    cluster: Client | str | None
    up_to_symmetry: bool
    formal: bool


@overload
def count(board: BoardLike, **options: Unpack[_CountOptions]) -> Table: ...
@overload
def count(board: BoardLike, *, total: Literal[True], **options: Unpack[_CountOptions]) -> Total: ...
@overload
def count(board: BoardLike, *, top: Literal[True], **options: Unpack[_CountOptions]) -> Top: ...
def count(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    engine: str = DEFAULT_ENGINE,
    certify: bool = False,
    checkpoint: PathLike | None = None,
    cluster: Client | str | None = None,
    total: bool = False,
    top: bool = False,
    up_to_symmetry: bool = False,
    formal: bool = False,
    **limits: Unpack[Limits],
) -> Table | Total | Top:
    """F(k) for every k, or only their `total`, or only the `top`. k includes the `marked` cells.

    It always counts afresh. `certify` also proves the table, and `formal` counts it again with the
    program that is verified in Lean. If that is out of reach, the evidence stays `computed` and the
    note says why. `up_to_symmetry` counts orbits. `engine` is `frontier` or `rows`, `checkpoint` is
    a folder, and `cluster` is a Dask client or a scheduler's address.
    """
    budget, board, question = Budget(**limits), load_board(board), _question(total, top)
    fixed = board.fixing(marked, unmarked)
    with connected(cluster) as client:
        facilities = Facilities(None if checkpoint is None else Path(checkpoint), client)
        method = Method(engine, facilities, certify, formal)
        if up_to_symmetry:
            from ..answers.orbits import count_orbits

            return count_orbits(board, fixed, question, method, budget)
        return counting.COUNTERS[question](board, budget, fixed, method)


def plan(
    board: BoardLike,
    *,
    marked: Iterable[int] = (),
    unmarked: Iterable[int] = (),
    total: bool = False,
    top: bool = False,
    **limits: Unpack[Limits],
) -> list[PiecePlan]:
    """How `count` would sweep each connected piece, and about what that would cost."""
    budget, board = Budget(**limits), load_board(board)
    return plan_count(board, board.fixing(marked, unmarked), _question(total, top), budget)


def _question(total: bool, top: bool) -> Question:
    if total and top:
        raise BadInput("ask for the total or for the top; the whole table gives both")
    if total:
        return Question.TOTAL
    return Question.TOP if top else Question.TABLE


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
        save(filter(None, (sample.certificate for sample in result.samples)), Path(out))
    return result
