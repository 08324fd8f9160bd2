"""The time, memory and threads that one question may use."""

from __future__ import annotations

import copy
import math
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from . import limits
from .errors import BadInput, Undecided

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""

RUNTIME_BYTES = 240 << 20  # Python, NumPy and Numba, before any table is allocated
_LEAST_ROOM = 16 << 20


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
        self.deadline = time.monotonic() + self.time_limit
        self.asked_memory = None if memory is None else parse_bytes(str(memory))
        self.jobs = jobs or _cores()
        self.progress: Progress = progress or _silent
        self._stops = [threading.Event()]

    @cached_property
    def memory(self) -> int:
        """Bytes for the whole process: as asked, or else 60% of what is free."""
        return self.asked_memory or _free_memory() * 3 // 5

    @property
    def room(self) -> int:
        """Bytes left for the engines' tables."""
        if self.memory < RUNTIME_BYTES + _LEAST_ROOM:
            raise Undecided(
                f"{show_bytes(self.memory)} of memory does not hold the compiled engines; "
                f"small boards fit in --memory {show_bytes(RUNTIME_BYTES + _LEAST_ROOM)}"
            )
        return self.memory - RUNTIME_BYTES

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def check(self) -> None:
        if self.seconds_left <= 0:
            raise Undecided(f"the time limit of {self.time_limit:g} s was reached")
        if any(stop.is_set() for stop in self._stops):
            raise Undecided("stopped")

    def part(self, seconds: float = math.inf, *, quiet: bool = False) -> Budget:
        """A budget that ends with this one, after `seconds`, or on its own `stop`."""
        part = copy.copy(self)
        part._stops = [*self._stops, threading.Event()]
        if seconds < self.seconds_left:
            part.time_limit, part.deadline = seconds, time.monotonic() + seconds
        if quiet:
            part.progress = _silent
        return part

    def share(self) -> Budget:
        """The budget of one of `jobs` threads."""
        share = self.part(quiet=True)
        share.jobs, share.memory = 1, RUNTIME_BYTES + max(self.room // self.jobs, _LEAST_ROOM)
        return share

    def stop(self) -> None:
        self._stops[-1].set()


def require_time_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise BadInput(f"the time limit must be above 0 seconds, not {seconds}")


def parse_bytes(text: str) -> int:
    """The bytes in `512M`, `1.5G`, `2GiB` or a bare number."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d{1,9})?) ?(?:([KMGT])I?)?B?", text.strip().upper())
    size = int(Fraction(match[1]) * 1024 ** " KMGT".index(match[2] or " ")) if match else 0
    if not size:
        raise BadInput(f"{text!r} is no amount of memory; write it like 512M or 2G")
    return size


def show_bytes(size: float) -> str:
    if size >= 1000 << 40:
        return "1000T or more"
    for unit, scale in (("T", 1 << 40), ("G", 1 << 30), ("M", 1 << 20), ("K", 1 << 10)):
        if size >= scale:
            return (
                f"{size / scale:.3g}{unit}" if size < 999 * scale else f"{size / scale:.4g}{unit}"
            )
    return f"{size:.0f} bytes"


def _silent(doing: str, done: int, total: int) -> None:
    """The progress callback of a caller who gave none."""


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _free_memory() -> int:
    """The least of what the machine, the container and the address-space cap leave."""
    import psutil

    free = [psutil.virtual_memory().available]
    for cap, used in (
        ("memory.max", "memory.current"),
        ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes"),
    ):
        with suppress(OSError, ValueError):
            most, now = (int(Path("/sys/fs/cgroup", name).read_text()) for name in (cap, used))
            free.append(max(most - now, most // 2))  # "used" includes file cache that can go
    if sys.platform != "win32":
        import resource

        space = resource.getrlimit(resource.RLIMIT_AS)[0]
        if space != resource.RLIM_INFINITY:
            free.append(space - psutil.Process().memory_info().vms)
    return min(free)
