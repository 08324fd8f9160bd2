"""`count`: a table, computed afresh, with how it is known."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ...solvers.runtime.budget import RUNTIME_BYTES, Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..verdicts import Evidence
from .displayed import Displayed

if TYPE_CHECKING:
    from distributed import Client

ENGINES = ("frontier", "rows")
_SECONDS_PER_STATE = 25e-9  # for each estimated state; estimates run about three times high


@dataclass(frozen=True)
class Table(Displayed):
    """F(k) for k = 0..cells, among the sets that agree with the fixed cells."""

    board: Board
    counts: tuple[int, ...]
    evidence: Evidence
    marked: Cells = ()
    unmarked: Cells = ()
    note: str = ""
    """Where the table came from, or why its evidence is not stronger."""

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class PiecePlan:
    """How one connected piece would be swept. The figures are estimates."""

    order: Cells
    core: Cells
    cubes: int
    states: int
    seconds: float
    memory: int


def count_table(
    board: Board,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    engine: str = "frontier",
    certify: bool = False,
    checkpoint: Path | None = None,
    cluster: Client | str | None = None,
) -> Table:
    if engine not in ENGINES:
        raise BadInput(f"unknown engine {engine!r:.40}; there are {' and '.join(ENGINES)}")
    if engine == "rows" and (checkpoint or cluster):
        raise BadInput("the rows engine takes no checkpoint and no cluster")
    with connected(cluster) as client:
        if engine == "rows":
            from ...solvers.dp.rows import transfer

            counts = transfer(board, budget, fixed).counts
        else:
            from ...solvers.dp.frontier import count_sets
            from ..files.checkpoint import Checkpoint

            ledgers = Checkpoint(checkpoint, board, fixed).ledger if checkpoint else None
            counts = count_sets(board, budget, fixed, ledgers=ledgers, cluster=client)
        evidence, note = Evidence.COMPUTED, ""
        if certify:
            try:
                _confirm(board, fixed, counts, budget, client)
                evidence = Evidence.CERTIFIED
            except Undecided as reason:
                note = f"not certified: {reason}"
    return Table(board, tuple(counts), evidence, fixed.marked, fixed.unmarked, note)


def _confirm(
    board: Board, fixed: Fixed, counts: list[int], budget: Budget, client: Client | None
) -> None:
    """Fixed cells are stated as lines' remains here, apart from the engine's own handling."""
    from ..proofs.certify import prove_table

    if fixed:
        number = {cell: i for i, cell in enumerate(board.complement(fixed.marked + fixed.unmarked))}
        alive = filter(set(fixed.unmarked).isdisjoint, board.lines)
        board = Board(len(number), ([number[c] for c in line if c in number] for line in alive))
    certified = prove_table(board, budget, client).claim.counts
    if [*[0] * len(fixed.marked), *certified, *[0] * len(fixed.unmarked)] != counts:
        raise InternalError(f"the engine counted {counts}, but the checker accepts {certified}")


def plan_count(board: Board, fixed: Fixed, budget: Budget) -> list[PiecePlan]:
    from ...solvers.dp.cubes import peak_bytes
    from ...solvers.dp.frontier import split

    plans = []
    for piece in split(board, fixed, [1] * board.cells, budget) or ():
        if piece.board.lines:
            plan = piece.plan(budget)
            order = tuple(piece.cells[cell] for cell in plan.order)
            threads = min(budget.jobs, len(plan.cubes))
            # Long boards have long polynomials of large numbers.
            seconds = plan.states * _SECONDS_PER_STATE * (1 + (len(order) / 110) ** 2) / threads
            memory = RUNTIME_BYTES + int(threads * peak_bytes(plan))
            plans.append(
                PiecePlan(
                    order, order[: plan.core], len(plan.cubes), int(plan.states), seconds, memory
                )
            )
    return plans


@contextmanager
def connected(cluster: Client | str | None) -> Iterator[Client | None]:
    """A client for a scheduler's address; a client or None stays as it is."""
    if not isinstance(cluster, str):
        yield cluster
        return
    try:
        import distributed
    except ImportError:
        raise BadInput("a cluster needs Dask: install linefree with its `cluster` extra") from None
    try:
        client = distributed.Client(cluster, timeout=10, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"no Dask scheduler answers at {cluster!r:.80}: {error}") from None
    with client:
        yield client
