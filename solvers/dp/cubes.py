"""Sweeping a plan's cubes in batches, each within its share of memory."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Protocol

import numpy as np

from ..boards.board import Board, Cells
from ..runtime.budget import RUNTIME_BYTES, Budget, show_bytes
from ..runtime.errors import InternalError, Undecided
from ..runtime.native import Array
from ..runtime.tasks import run_tasks
from .plan import MOST_BITS, Plan, measured
from .states import MARKED, UNMARKED, Arena
from .steps import Step, build_steps, words
from .sweep import Overflow, sweep

if TYPE_CHECKING:
    from distributed import Client

_MOST_PINS = 10  # each pin doubles the passes over a cube
_BEAM = 20_000


class Ledger(Protocol):
    """Where finished ranges of cubes are kept between runs."""

    def adopt(self, board: Board, fresh: Plan) -> Plan: ...

    def finished(self) -> Iterable[tuple[range, list[int]]]: ...

    def record(self, cubes: range, counts: list[int]) -> None: ...


def sweep_plan(
    board: Board,
    plan: Plan,
    sizes: Sequence[int],
    budget: Budget,
    ledger: Ledger | None = None,
    cluster: Client | None = None,
) -> list[int]:
    """The board's line-free sets by size, where cell c counts sizes[c]."""
    counts = [0] * (sum(sizes) + 1)
    plan = ledger.adopt(board, plan) if ledger else plan
    times = np.zeros(len(plan.cubes), np.int64)

    def add(cubes: range, part: list[int]) -> None:
        times[cubes.start : cubes.stop] += 1
        counts[:] = map(sum, zip(counts, part, strict=True))

    for cubes, part in ledger.finished() if ledger else ():
        if not times[cubes.start : cubes.stop].any():
            add(cubes, part)
    batch = min(plan.batch, math.ceil(len(plan.cubes) / (2 * budget.jobs)))
    ranges = list(_batches(times == 0, batch))
    budget.progress("counting", int(times.sum()), len(times))
    if cluster is None:
        _refuse_if_hopeless(board, plan, budget)
        # Fewer threads with room for a whole cube beat many that must take it in passes.
        fitting = int(budget.room * plan.batch // peak_bytes(plan))
        budget = budget.part()
        budget.jobs = max(1, min(budget.jobs, len(ranges), fitting))
    job = Job(board, plan.order, plan.core, tuple(sizes[cell] for cell in plan.order), plan.bits)
    tasks = [(plan.cubes[r.start : r.stop], plan.weights[r.start : r.stop]) for r in ranges]
    with closing(run_tasks(job, tasks, budget, cluster)) as results:
        for index, part in results:
            add(ranges[index], part)
            if ledger:
                ledger.record(ranges[index], part)
            budget.progress("counting", int(times.sum()), len(times))
    if (times != 1).any():
        raise InternalError("a cube was not counted exactly once")
    return counts


def peak_bytes(plan: Plan) -> float:
    """Roughly what one batch holds at its fullest: two layers' states and terms."""
    swept = max(1, int(plan.bits.argmax()) - plan.core)
    return float(2 ** min(plan.bits.max(), MOST_BITS)) * (120 + 6 * swept * words(swept))


def _refuse_if_hopeless(board: Board, plan: Plan, budget: Budget) -> None:
    """Refuse on a measurement, never on the formula alone."""
    if peak_bytes(plan) / plan.batch > budget.room << _MOST_PINS:
        needed = peak_bytes(measured(board, plan, _BEAM, budget)) / plan.batch
        if needed > budget.room << _MOST_PINS:
            raise _too_large(needed, budget)


def _too_large(needed: float, budget: Budget) -> Undecided:
    return Undecided(
        f"the sweep does not fit in {show_bytes(budget.memory)} of memory; "
        f"it should fit in about {show_bytes(needed + RUNTIME_BYTES)}"
    )


def _batches(wanted: Array, batch: int) -> Iterator[range]:
    edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).tolist()
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        yield from (range(at, min(at + batch, stop)) for at in range(start, stop, batch))


@dataclass
class Job:
    """Sweeps batches. One that overflows is halved; a cube that overflows has more cells fixed."""

    board: Board
    order: Cells
    core: int
    sizes: Cells
    bits: Array
    most: int = field(default=1 << 30, init=False)
    _steps: list[Step] = field(default_factory=list, init=False)
    _own: threading.local = field(default_factory=threading.local, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    def __reduce__(self) -> tuple[type[Job], tuple[Board, Cells, int, Cells, Array]]:
        return Job, (self.board, self.order, self.core, self.sizes, self.bits)

    def __call__(self, task: tuple[Array, Array], budget: Budget) -> list[int]:
        with self._lock:
            self._steps = self._steps or list(build_steps(self.board, self.order, budget))
        if not hasattr(self._own, "arena"):
            tables = sum(step.images.nbytes for step in self._steps)
            self._own.arena = Arena((budget.room - tables) // budget.jobs)
        cubes, weights = task
        parts, start = [], 0
        pinned: list[int] = []
        while start < len(cubes):
            stop = min(len(cubes), start + self.most)
            try:
                parts += self._passes(cubes[start:stop], weights[start:stop], pinned, budget)
                start = stop
            except Overflow as overflow:
                self._own.arena.clear()
                if stop - start > 1:
                    self.most = (stop - start + 1) // 2
                else:
                    pinned += self._more_pins(overflow, pinned, budget)
        return list(map(sum, zip(*parts, strict=True)))

    def _passes(
        self, cubes: Array, weights: Array, pinned: list[int], budget: Budget
    ) -> list[list[int]]:
        return [
            sweep(
                self._steps, self.sizes, self.core, cubes, weights,
                dict(zip(pinned, branches, strict=True)), self._own.arena, budget,
            )
            for branches in product((UNMARKED, MARKED), repeat=len(pinned))
        ]  # fmt: skip

    def _more_pins(self, overflow: Overflow, pinned: list[int], budget: Budget) -> list[int]:
        """Places to fix as well: swept before the overflow, and remembered longest after it."""
        growth = min(
            MOST_BITS, float(self.bits[overflow.place :].max() - self.bits[overflow.place])
        )
        place = {cell: i for i, cell in enumerate(self.order)}
        memory = dict.fromkeys(set(range(self.core, overflow.place)) - set(pinned), 0.0)
        for line in self.board.lines:
            places = [place[cell] for cell in line]
            swept = [i for i in places if i < overflow.place]
            for i in memory.keys() & swept:
                memory[i] += max(0, max(places) + 1 - overflow.place) / 2 ** min(len(swept), 60)
        wanted = 1 + int(growth)
        if len(pinned) + wanted > _MOST_PINS or not any(memory.values()):
            raise _too_large(budget.room * 2 ** (growth + 1 + len(pinned) / 2), budget)
        return sorted(memory, key=lambda i: -memory[i])[:wanted]
