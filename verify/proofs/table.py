"""The `table` certificate: a sum-check transcript for each cube."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import Board, Cells
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.tasks import run_tasks
from ..checker import check
from .certificate import Certificate, checked, stem

if TYPE_CHECKING:
    from distributed import Client


def prove_table(board: Board, budget: Budget, cluster: Client | None = None) -> Certificate:
    """A sum-check certificate of every F(k). A split that is too large gives way to the next."""
    from ...solvers.dp.proof_plan import splits
    from ...solvers.dp.states import Full

    attempts = splits(board, check.MOST_CORE, check.MOST_SYMMETRIES, budget)
    while True:
        split, part = next(attempts), budget.part()
        part.jobs = max(1, min(budget.jobs, len(split.cubes), int(budget.room // split.peak_bytes)))
        work = partial(_prove_cube, board, split.core)
        cubes: dict[int, dict[str, Any]] = {}
        try:
            with closing(run_tasks(work, split.cubes, part, cluster)) as results:
                for index, cube in results:
                    cubes[index] = cube
                    budget.progress("proving", len(cubes), len(split.cubes))
            break
        except Full:
            continue
    counts = [0] * (board.cells + 1)
    for cube in cubes.values():
        for k, count in enumerate(cube["counts"], len(cube["marked"])):
            counts[k] += cube["weight"] * int(count)
    claim = {
        "counts": list(map(str, counts)),
        "core": split.core,
        "symmetries": split.symmetries,
        "cubes": [cubes[index] for index in sorted(cubes)],
    }
    return checked(board, f"{stem(board)}-table", "table", claim)


def _prove_cube(
    board: Board, core: Cells, task: tuple[Cells, int], budget: Budget
) -> dict[str, Any]:
    from ...solvers.dp import frontier, proof_plan, sumcheck

    (marked, weight), budget = task, budget.share()
    cube = proof_plan.cube_board(board, core, marked, budget)
    counts = frontier.count_sets(cube, budget)
    order = proof_plan.sweep_order(cube, budget).order
    transcripts = []
    for p in check.primes_for(cube.cells):
        statement = [p, cube.cells, cube.lines, core, marked, order[::-1], counts]
        digest = check.absorb(b"", [check.FORMAT, check.VERSION, *statement])
        transcript: list[list[str]] = []
        with closing(sumcheck.rounds(cube, order, int.from_bytes(digest) % p, p, budget)) as prover:
            for _ in order:
                values = prover.send(int.from_bytes(digest) % p) if transcript else next(prover)
                digest = check.absorb(digest, values)
                transcript.append(list(map(str, values)))
        transcripts.append(transcript)
    return {
        "marked": marked,
        "weight": weight,
        "order": order[::-1],
        "counts": list(map(str, counts)),
        "transcripts": transcripts,
    }
