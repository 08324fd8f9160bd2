"""Holding this process and its solvers' child processes, together, to one memory limit."""

import threading
import time
from typing import Protocol

_SECONDS_BETWEEN_LOOKS = 0.02

whole_process = threading.Event()
"""Set when linefree is the whole process, as on the command line, and not a program's library."""


class Helper(Protocol):
    """A child process whose memory counts."""

    idle: bool

    def resident(self) -> int: ...

    def evict(self) -> None:
        """End it, for want of memory."""


helpers: set[Helper] = set()
_evicting = threading.Lock()


class MemoryWatch:
    """Memory that a calling program held before the watch began is not ours, and does not count."""

    def __init__(self, *, own_process: bool) -> None:
        self._own_process = own_process
        self._foreign = resident() if own_process and not whole_process.is_set() else 0
        self._next_look = 0.0

    def passed(self, limit: int) -> bool:
        """Whether this process is past the limit, even after its children have made room.

        Idle children go first, and then the largest, so that a thrifty solver can still finish.
        """
        if time.monotonic() < self._next_look:
            return False
        own = resident() - self._foreign if self._own_process else 0
        with _evicting:
            sizes = {helper: helper.resident() for helper in helpers.copy()}
            while sizes and own + sum(sizes.values()) > limit:
                leaving = max(sizes, key=lambda helper: (helper.idle, sizes[helper]))
                leaving.evict()
                del sizes[leaving]
        if own > limit:
            return True
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return False


def resident(pid: int | None = None) -> int:
    """The bytes that a process holds, by default this one; 0 if it has ended."""
    import psutil

    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0
