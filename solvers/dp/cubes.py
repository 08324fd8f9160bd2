"""Sweeping a plan's cubes in batches, each within its share of memory."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from typing import Protocol

import numpy as np

from ..boards.board import Board, Cells
from ..runtime.budget import RUNTIME_BYTES, Budget, warn_if_long
from ..runtime.clients import Client
from ..runtime.errors import InternalError
from ..runtime.native import Array
from ..runtime.tasks import run_tasks
from .compiled.arena import Arena
from .compiled.layers import Repeat
from .compiled.states import Allowed
from .compiled.sweep import Batch, Course, repeat_of, sweep, transitions_of
from .estimate import LONGEST_MEMORY, MOST_BITS
from .planning.plan import Plan
from .questions import Counts, Question
from .room import Overflow, too_large

_MOST_PINS = 10  # each pin doubles the passes over a cube


class Ledger(Protocol):
    """Where the plan and its finished ranges of cubes are kept between runs."""

    def stored_plan(self, board: Board, question: Question) -> Plan | None: ...

    def begin(self, board: Board, plan: Plan) -> Iterable[tuple[range, Counts]]:
        """Keep the plan, and give the ranges that are finished already, with their counts."""

    def record(self, cubes: range, counts: Counts) -> None: ...


def sweep_plan(
    board: Board,
    plan: Plan,
    weights: Sequence[int],
    budget: Budget,
    ledger: Ledger | None = None,
    cluster: Client | None = None,
) -> Counts:
    """The counts by size that the plan's question asks for, where cell c weighs weights[c]."""
    counts: Counts = {}
    times = np.zeros(len(plan.cubes), np.int64)
    for cubes, part in ledger.begin(board, plan) if ledger else ():
        if not times[cubes.start : cubes.stop].any():
            times[cubes.start : cubes.stop] += 1
            counts = plan.question.add(counts, part)
    batch = min(plan.batch, math.ceil(len(plan.cubes) / (2 * budget.jobs)))
    ranges = list(_batches(times == 0, batch))
    budget.progress("counting", int(times.sum()), len(times))
    warn_if_long("count", plan.seconds * float(np.mean(times == 0)) / budget.jobs)
    threads = 1
    if cluster is None and ranges:
        if (needed := plan.peak_bytes / plan.batch) > budget.room << _MOST_PINS:
            raise too_large(needed + RUNTIME_BYTES, budget)
        # Fewer batches at once, with room for whole cubes, beat many that must take passes.
        fitting = int(budget.room * plan.batch // plan.peak_bytes)
        at_once = max(1, min(budget.jobs, len(ranges), fitting))
        threads, budget = budget.jobs // at_once, budget.part(jobs=at_once)
    shape = replace(plan, cubes=plan.cubes[:0], copies=plan.copies[:0])
    job = Job(board, shape, tuple(weights[cell] for cell in plan.tree.order), threads)
    tasks = [Batch(plan.cubes[r.start : r.stop], plan.copies[r.start : r.stop]) for r in ranges]
    with closing(run_tasks(job, tasks, budget, cluster)) as results:
        for index, part in results:
            times[ranges[index].start : ranges[index].stop] += 1
            counts = plan.question.add(counts, part)
            if ledger:
                ledger.record(ranges[index], part)
            budget.progress("counting", int(times.sum()), len(times))
    if (times != 1).any():
        raise InternalError("a cube was not counted exactly once")
    return counts


def _batches(wanted: Array, batch: int) -> Iterator[range]:
    edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).tolist()
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        yield from (range(at, min(at + batch, stop)) for at in range(start, stop, batch))


@dataclass
class Job:
    """Sweeps batches. If one overflows, no layers are kept for replay, and then it is halved.

    If a single cube overflows, more cells are *pinned*: it is swept once for each way to fix them.
    """

    board: Board
    plan: Plan
    weights: Cells
    threads: int
    """For each batch."""
    _most_cubes: float = field(default=math.inf, init=False)
    _course: Course | None = field(default=None, init=False)
    _own: threading.local = field(default_factory=threading.local, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    def __reduce__(self) -> tuple[type[Job], tuple[Board, Plan, Cells, int]]:
        return Job, (self.board, replace(self.plan, transitions=None), self.weights, self.threads)

    def __call__(self, batch: Batch, budget: Budget) -> Counts:
        course = self._prepared(budget)
        if not hasattr(self._own, "arena"):
            tables = sum(one.rule.images.nbytes for step in course.transitions for one in step)
            self._own.arena = Arena((budget.room - tables) // budget.jobs)
        own = budget.part(jobs=self.threads)
        counts: Counts = {}
        start = 0
        pinned: list[int] = []
        while start < len(batch.cubes):
            stop = int(min(len(batch.cubes), start + self._most_cubes))
            part = Batch(batch.cubes[start:stop], batch.copies[start:stop])
            try:
                counts = course.question.add(counts, self._passes(course, part, pinned, own))
                start = stop
            except Overflow as overflow:
                self._own.arena = Arena(self._own.arena.limit)
                if course.repeat.replayed:
                    course = self._course = replace(course, repeat=Repeat())
                elif stop - start > 1:
                    self._most_cubes = (stop - start + 1) // 2
                else:
                    pinned += self._more_pins(overflow.place, pinned, budget)
        return counts

    def _prepared(self, budget: Budget) -> Course:
        with self._lock:
            if self._course is None:
                plan = self.plan
                transitions = plan.transitions or list(
                    transitions_of(self.board, plan.tree, budget)
                )
                repeat = repeat_of(self.board, plan.tree, transitions)
                self._course = Course(
                    plan.tree, plan.core, self.weights, plan.question, transitions, repeat
                )
            return self._course

    def _passes(self, course: Course, batch: Batch, pinned: list[int], budget: Budget) -> Counts:
        parts = (
            sweep(course, batch, dict(zip(pinned, choice, strict=True)), self._own.arena, budget)
            for choice in product((Allowed.UNMARKED, Allowed.MARKED), repeat=len(pinned))
        )
        return reduce(course.question.add, parts)

    def _more_pins(self, full: int, pinned: list[int], budget: Budget) -> list[int]:
        """Places to fix as well: swept before the place that was `full`, and remembered longest."""
        tree, bits = self.plan.tree, self.plan.bits
        end = full + tree.reach[full]
        growth = min(MOST_BITS, float(bits[full:end].max() - bits[full]))
        memory = dict.fromkeys(set(range(self.plan.core, full)) - set(pinned), 0.0)
        for line in tree.placed(self.board):
            swept = [place for place in line if place < full]
            if full <= line[-1] < end:
                for place in memory.keys() & swept:
                    memory[place] += (line[-1] + 1 - full) / 2 ** min(len(swept), LONGEST_MEMORY)
        wanted = 1 + int(growth)
        if len(pinned) + wanted > _MOST_PINS or not any(memory.values()):
            needed = budget.room * 2 ** (growth + 1 + len(pinned) / 2)
            raise too_large(needed + RUNTIME_BYTES, budget)
        return sorted(memory, key=lambda place: -memory[place])[:wanted]
