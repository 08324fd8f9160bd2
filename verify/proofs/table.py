"""The `table` certificate: a sum-check transcript for each cube."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import Cells, Plain
from ...solvers.dp import frontier
from ...solvers.dp.prover import proof_plan
from ...solvers.dp.prover.plain_field import PlainLayers
from ...solvers.dp.prover.proof_plan import Shape, Split
from ...solvers.dp.prover.sumcheck import Prover, round_order
from ...solvers.dp.room import Full
from ...solvers.dp.steps import build_steps
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.tasks import run_tasks
from ..checker import check
from .certificate import Certificate, checked, stem

if TYPE_CHECKING:
    from distributed import Client

    from ...solvers.dp.prover.compiled_field import CompiledLayers


def plan_table(board: Plain, budget: Budget) -> Iterator[Split]:
    """The splits to try. A board that is out of the prover's reach is Undecided at once."""
    splits = proof_plan.splits(board, check.MOST_CORE, check.MOST_SYMMETRIES, budget)
    return chain([next(splits)], splits)


def prove_table(
    board: Plain,
    budget: Budget,
    cluster: Client | None = None,
    splits: Iterator[Split] | None = None,
) -> Certificate:
    """A sum-check certificate of every F(k). A split that is too large gives way to the next."""
    splits = splits or plan_table(board, budget)
    cubes = None
    while cubes is None:
        split = next(splits)
        cubes = _prove_cubes(board, split, budget, cluster)
    counts = [0] * (board.cells + 1)
    for cube in cubes:
        for k, count in enumerate(cube["counts"], len(cube["marked"])):
            counts[k] += cube["weight"] * int(count)
    claim = {
        "counts": list(map(str, counts)),
        "core": split.core,
        "symmetries": split.symmetries,
        "cubes": cubes,
    }
    return checked(board, f"{stem(board)}-table", "table", claim)


def _prove_cubes(
    board: Plain, split: Split, budget: Budget, cluster: Client | None
) -> list[dict[str, Any]] | None:
    """None if a cube does not fit in memory."""
    part = budget
    if len(split.cubes) > 1:
        fitting = int(budget.room // split.peak_bytes)
        part = budget.part(jobs=max(1, min(budget.jobs, len(split.cubes), fitting)))
    shape = None if split.core else split.costliest
    work = partial(_prove_cube, board, split.core, shape, split.stride)
    cubes: dict[int, dict[str, Any]] = {}
    try:
        with closing(run_tasks(work, split.cubes, part, cluster)) as results:
            for index, cube in results:
                cubes[index] = cube
                budget.progress("proving", len(cubes), len(split.cubes))
    except Full:
        return None
    return [cubes[index] for index in sorted(cubes)]


def _prove_cube(
    board: Plain,
    core: Cells,
    shape: Shape | None,
    stride: int,
    task: tuple[Cells, int],
    budget: Budget,
) -> dict[str, Any]:
    marked, copies = task
    budget = budget.share() if core else budget
    cube = proof_plan.cube_board(board, core, marked, budget)
    counts = frontier.count_sets(cube, budget, often=bool(core))
    shape = shape or proof_plan.shape_of(cube, budget)
    order, primes = round_order(shape.tree), check.primes_for(cube.cells)
    transcripts = [
        _Transcript([p, cube.cells, cube.lines, core, marked, order, counts], p) for p in primes
    ]
    if () in cube.lines:  # the polynomial is 0
        for transcript in transcripts:
            transcript.rounds = [["0", "0"]] * cube.cells
    else:
        _fill(transcripts, cube, shape, stride, budget)
    return {
        "marked": marked,
        "weight": copies,
        "order": order,
        "counts": list(map(str, counts)),
        "transcripts": [transcript.rounds for transcript in transcripts],
    }


class _Transcript:
    """The rounds for one prime. Each challenge is a hash of all that came before it."""

    def __init__(self, statement: list[object], prime: int) -> None:
        self.prime = prime
        self.rounds: list[list[str]] = []
        self._digest = check.absorb(b"", [check.FORMAT, check.VERSION, *statement])
        self.z = int.from_bytes(self._digest) % prime

    def challenge(self, values: list[int]) -> int:
        self.rounds.append(list(map(str, values)))
        self._digest = check.absorb(self._digest, values)
        return int.from_bytes(self._digest) % self.prime


def _fill(
    transcripts: list[_Transcript], cube: Plain, shape: Shape, stride: int, budget: Budget
) -> None:
    steps = list(build_steps(cube, shape.tree, budget, closed=False))
    layers: PlainLayers | CompiledLayers
    if shape.is_plain:
        layers = PlainLayers(steps)
    else:
        from ...solvers.dp.prover.compiled_field import CompiledLayers

        layers = CompiledLayers(steps, budget)
    for done, transcript in enumerate(transcripts):
        budget.progress("proving", done, len(transcripts))
        layers.use(transcript.z, transcript.prime)
        prover: Prover[Any, Any, Any] = Prover(
            shape.tree, steps, layers, transcript.z, transcript.prime, stride, budget
        )
        prover.prove(transcript.challenge)
