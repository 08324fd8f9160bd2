"""The time, memory and threads that one question may use."""

from __future__ import annotations

import math
import re
import threading
import time
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from . import limits, machine
from .errors import BadInput, Undecided
from .memory import MemoryWatch

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all (0 if unknown)."""

RUNTIME_BYTES = 240 << 20  # Python, NumPy and Numba, before any table is allocated
_LEAST_ROOM = 16 << 20
_LEAST_MEMORY = RUNTIME_BYTES + _LEAST_ROOM
_SHARE_OF_FREE_MEMORY = 0.6
_UNITS = {"T": 1 << 40, "G": 1 << 30, "M": 1 << 20, "K": 1 << 10}
_UNITS_OF_TIME = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class Deadline(NamedTuple):
    """When a budget ends, by this machine's monotonic clock, and what to say then."""

    time: float
    reason: str


class Budget:
    """Limits whose clock starts now. Long loops call `check` and stop when it raises."""

    def __init__(
        self,
        time_limit: float | None = None,
        memory: int | str | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        require_time_limit(time_limit)
        if jobs is not None and not 1 <= jobs <= limits.JOBS:
            raise BadInput(f"jobs must be from 1 to {limits.JOBS}, not {jobs}")
        self.time_limit = math.inf if time_limit is None else time_limit
        """The user's own limit. A part may end before it."""
        self.deadline = Deadline(time.monotonic() + self.time_limit, out_of_time(self.time_limit))
        self.asked_memory = None if memory is None else parse_bytes(str(memory))
        self.jobs = jobs or machine.processors()
        self.progress: Progress = progress or _silent
        self._stops = [threading.Event()]
        # The default limit is a share of what is free, so what this process holds is outside it.
        self._watch = MemoryWatch(own_process=memory is not None)

    @cached_property
    def memory(self) -> int:
        """Bytes to plan with: the whole limit, or a thread's share of it."""
        return self._whole_memory

    @cached_property
    def _whole_memory(self) -> int:
        """Bytes for the process and its children: as asked, or else 60% of what is free."""
        return self.asked_memory or int(machine.free_memory() * _SHARE_OF_FREE_MEMORY)

    @property
    def room(self) -> int:
        """Bytes left for the engines' tables."""
        if self.memory < _LEAST_MEMORY:
            cause = f"{show_bytes(self.memory)} of memory does not hold the compiled engines"
            raise Undecided(cause + _way_out(self.memory))
        return self.memory - RUNTIME_BYTES

    @property
    def seconds_left(self) -> float:
        return self.deadline.time - time.monotonic()

    def check(self) -> None:
        """Raise `Undecided` at the deadline, after `stop`, or past an asked memory limit."""
        if self.seconds_left <= 0:
            raise Undecided(self.deadline.reason)
        if any(stop.is_set() for stop in self._stops):
            raise Undecided("stopped")
        if self.asked_memory:
            self.check_memory()

    def check_memory(self) -> None:
        """Measure, but only now and then, so that a loop may call this often."""
        if self._watch.passed(self._whole_memory):
            raise Undecided(out_of_memory(self._whole_memory))

    def part(
        self, seconds: float = math.inf, *, quiet: bool = False, jobs: int = 0, memory: int = 0
    ) -> Budget:
        """A budget that ends with this one, after `seconds`, or on its own `stop`."""
        part = object.__new__(Budget)
        vars(part).update(vars(self), jobs=jobs or self.jobs)
        if memory:
            part.memory = memory
        part._stops = [*self._stops, threading.Event()]
        if seconds < self.seconds_left:
            if self.time_limit == math.inf:
                reason = f"the time limit for this step, {seconds:.3g} s, was reached"
            else:
                reason = f"this step used up its share of the time limit of {self.time_limit:g} s"
            part.deadline = Deadline(time.monotonic() + seconds, reason)
        if quiet:
            part.progress = _silent
        return part

    def share(self) -> Budget:
        """The budget of one of `jobs` threads."""
        memory = RUNTIME_BYTES + max(self.room // self.jobs, _LEAST_ROOM)
        return self.part(quiet=True, jobs=1, memory=memory)

    def stop(self) -> None:
        self._stops[-1].set()

    def __reduce__(self) -> tuple[object, ...]:
        """In another process it has the same limits, but is silent, and measures no memory."""
        rest = self.seconds_left, self.deadline.reason, self.asked_memory, self.memory
        return _revived, (self.time_limit, self.jobs, *rest)


def _revived(
    time_limit: float, jobs: int, left: float, reason: str, asked: int | None, memory: int
) -> Budget:
    budget = Budget(time_limit, None, jobs).part(memory=memory)
    budget.deadline, budget.asked_memory = Deadline(time.monotonic() + left, reason), asked
    return budget


def out_of_time(seconds: float) -> str:
    return f"the time limit of {seconds:g} s was reached"


def out_of_memory(limit: int) -> str:
    return f"the memory limit of {show_bytes(limit)} was reached{_way_out(limit)}"


def _way_out(limit: int) -> str:
    space = machine.address_space()
    if space and limit <= space:
        return f"; `ulimit -v` allows only {show_bytes(space)} of address space"
    if limit < _LEAST_MEMORY:
        return f"; small boards fit in --memory {show_bytes(_LEAST_MEMORY)}"
    return ""


def require_time_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise BadInput(f"the time limit must be above 0 seconds, not {seconds}")


def parse_bytes(text: str) -> int:
    """The bytes in `512M`, `1.5G`, `2GiB` or a bare number."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d{1,9})?) ?(?:([KMGT])I?)?B?", text.strip().upper())
    size = int(float(match[1]) * _UNITS.get(match[2], 1)) if match else 0
    if not size:
        raise BadInput(f"{text!r} is no amount of memory; write it like 512M or 2G")
    return size


def show_bytes(size: float) -> str:
    if size >= 1000 << 40:
        return "1000T or more"
    for unit, scale in _UNITS.items():
        if size >= scale:
            digits = 3 if size < 999 * scale else 4  # or 1000M would be 1e+03M
            return f"{size / scale:.{digits}g}{unit}"
    return f"{size:.0f} bytes"


def _silent(doing: str, done: int, total: int) -> None:
    """The progress callback of a caller who gave none."""


def warn_if_long(work: str, seconds: float) -> None:
    if seconds > _UNITS_OF_TIME["minutes"]:
        unit = next(unit for unit, length in _UNITS_OF_TIME.items() if seconds >= 2 * length)
        about = float(f"{seconds / _UNITS_OF_TIME[unit]:.1g}")
        warn(f"this {work} is estimated at about {about:g} {unit}; --time-limit sets a limit")


def warn(message: str) -> None:
    """Unless a program sets logging up, this goes to standard error."""
    import logging

    logging.getLogger("linefree").warning(message)
