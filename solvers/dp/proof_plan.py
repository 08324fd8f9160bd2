"""Splitting a board into cubes that the prover can hold in memory, every layer at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..boards import symmetry
from ..boards.board import Board, Cells, Fixed
from ..boards.symmetry import Permutation
from ..runtime import limits
from ..runtime.budget import RUNTIME_BYTES, Budget, show_bytes
from ..runtime.errors import Undecided
from .orders import Orders, Scored, depth_first
from .pieces import remaining_lines, renumbered
from .plan import MOST_BITS, by_centrality, orbit_cubes, possible_cores
from .steps import build_steps
from .survey import survey

_STATE_BYTES = 28  # a state, its weight, and its share of the hash table
_ELEMENT_BYTES = 42  # a field element in JSON
_WORTH_SPLITTING = 2**23 * _STATE_BYTES
_BEAM = 8000
_DENSE = 64  # lines through a cell


@dataclass(frozen=True)
class Split:
    core: Cells
    symmetries: list[Permutation]
    cubes: list[tuple[Cells, int]]
    """The marked cells and orbit size of each cube, the costliest first."""
    peak_bytes: float


def cube_board(board: Board, core: Cells, marked: Cells, budget: Budget) -> Board:
    fixed = Fixed(marked, tuple(sorted(set(core) - set(marked))))
    return renumbered(board.complement(core), remaining_lines(board, fixed, budget))


def sweep_order(board: Board, budget: Budget) -> Scored:
    if not board.cells:
        return Scored((), np.zeros(0), np.zeros(0))
    orders = Orders(board)
    given = orders.score(range(board.cells))
    if given.total_bits < 14:
        return given
    found = orders.search((), np.argsort(orders.degrees, kind="stable").tolist(), budget)
    deep = orders.score(depth_first(board))
    return min(given, found, deep, key=lambda scored: scored.total_bits)


def splits(board: Board, most_core: int, most_symmetries: int, budget: Budget) -> Iterator[Split]:
    """Splits that should fit, the smallest certificate first; then Undecided, with the reason."""
    elements = 2 * board.cells + sum(map(len, board.lines))
    size = _ELEMENT_BYTES * elements * (1 + board.cells // 131)
    if size > limits.FILE_BYTES:
        raise Undecided(f"out of the prover's reach: the certificate would take {show_bytes(size)}")
    busiest = max(Counter(cell for line in board.lines for cell in line).values(), default=0)
    if busiest > _DENSE and sweep_order(board, budget).total_bits > 32:
        raise Undecided(
            f"out of the prover's reach: {busiest} lines pass through one cell, and the prover "
            "must tell apart every set of live lines"
        )
    whole = Split((), [], [((), 1)], _bytes(board, (), (), budget))
    if whole.peak_bytes <= min(_WORTH_SPLITTING, budget.room):
        yield whole
    group = symmetry.generators(board)[:most_symmetries]
    least = whole.peak_bytes
    for core in possible_cores(by_centrality(board, symmetry.cell_orbits(board.cells, group))):
        if len(core) > most_core or least > budget.room << 2 * most_core:
            break
        core = tuple(sorted(core))
        masks, weights = orbit_cubes(core, group)
        if size * len(masks) > limits.FILE_BYTES:
            break
        cubes = [
            (tuple(cell for bit, cell in enumerate(core) if mask >> bit & 1), weight)
            for mask, weight in zip(masks.tolist(), weights.tolist(), strict=True)
        ]
        cubes.sort(key=lambda cube: -len(cube[0]))
        inside = [line for line in board.lines if set(core).issuperset(line)]
        alive = (marked for marked, _ in cubes if not any(map(set(marked).issuperset, inside)))
        split = Split(core, group, cubes, _bytes(board, core, next(alive, ()), budget))
        least = min(least, split.peak_bytes)
        if split.peak_bytes <= budget.room:
            yield split
    if _WORTH_SPLITTING < whole.peak_bytes <= budget.room:
        yield whole
    raise Undecided(
        "out of the prover's reach: a cube needs about "
        f"{show_bytes(max(least, 2 * budget.room) + RUNTIME_BYTES)} of memory, "
        f"and the limit is {show_bytes(budget.memory)}"
    )


def _bytes(board: Board, core: Cells, marked: Cells, budget: Budget) -> float:
    cube = cube_board(board, core, marked, budget)
    if not cube.lines or () in cube.lines:
        return 1.0
    scored = sweep_order(cube, budget)
    bits = scored.bits
    if scored.total_bits > 26:
        steps = build_steps(cube, scored.order, budget, closed=False)
        bits = survey(steps, 0, np.zeros(1, np.int64), bits, _BEAM, budget)
    return _STATE_BYTES * float(np.exp2(np.minimum(bits, MOST_BITS)).sum())
