"""Holding a command's limits where nothing looks at a budget: in the checker, a compiler, a read.

The watchdog first gives the engines a moment to stop by themselves, as they can say how far they
got. Then it interrupts the main thread. If even that fails, it ends the process.
"""

import _thread
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from ...solvers.runtime.budget import out_of_memory, out_of_time
from ...solvers.runtime.errors import Undecided
from ...solvers.runtime.memory import resident, whole_process
from ..output.terminal import Status, complain, say_json
from ..verdicts import Verdict

_GRACE = 3.0  # seconds
_POLL = 0.05  # seconds
_MEMORY_GRACE = 1.1  # times the limit


@contextmanager
def watchdog(seconds: float | None, memory: int | None, as_json: bool) -> Iterator[None]:
    ended = threading.Event()
    reason: str | None = None

    def watch() -> None:
        nonlocal reason
        reason = _wait_for_limit(ended, seconds or math.inf, memory)
        if reason is None:
            return
        interrupt()
        if whole_process.is_set() and not ended.wait(_GRACE):
            try:
                complain(f"undecided: {reason}")
                if as_json:
                    say_json({"verdict": Verdict.UNDECIDED, "reason": reason})
            finally:
                end_now(Status.UNDECIDED)

    if seconds or memory:
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except Undecided:
        raise
    except (Exception, KeyboardInterrupt):  # compiled libraries turn an interrupt into an error
        if reason:
            raise Undecided(reason) from None
        raise
    finally:
        ended.set()


def _wait_for_limit(ended: threading.Event, seconds: float, memory: int | None) -> str | None:
    """Which limit was passed, or None if the command ended first."""
    deadline = time.monotonic() + seconds + min(_GRACE, 1 + seconds / 2)
    while not ended.wait(_POLL):
        if time.monotonic() > deadline:
            return out_of_time(seconds)
        if memory and whole_process.is_set() and resident() > memory * _MEMORY_GRACE:
            return out_of_memory(memory)
    return None


def interrupt() -> None:
    """Raise `KeyboardInterrupt` in the main thread. A real signal also ends a blocked read."""
    number = signal.SIGTERM if whole_process.is_set() else signal.SIGINT
    if sys.platform == "win32":
        _thread.interrupt_main(number)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, number)


def end_now(status: Status) -> NoReturn:
    """End the process and its children, without waiting for any thread."""
    try:
        from ...solvers.runtime.process import close_all

        close_all()
    finally:
        os._exit(status)
