"""The one way to run a child process: with no shell, within a budget, leaving nothing behind."""

import atexit
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

from . import memory
from .budget import Budget, out_of_memory
from .errors import BadInput, Undecided

POLL = 0.02  # seconds
_MARK = "LINEFREE_FAMILY"
_LAST_WORDS = 1.0  # seconds for which an escaped process may hold the pipes open

Words = Sequence[str | os.PathLike[str]]


class Child:
    """A process, with all that it starts. It is out of reach of the terminal's Ctrl-C.

    Looking for its descendants is slow, so they are measured and sought only with `has_children`.
    """

    def __init__(
        self, words: Words, *, is_ours: bool = True, has_children: bool = False, **options: Any
    ) -> None:
        try:
            self.process = subprocess.Popen(words, start_new_session=True, **options)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BadInput(f"cannot run {os.fspath(words[0])!r:.80}: {cause}") from None
        self.idle = self._evicted = False
        self._has_children = has_children or sys.platform == "win32"  # there Python has a launcher
        _running.add(self)
        if is_ours:
            memory.helpers.add(self)

    def resident(self) -> int:
        pids = [one.pid for one in self._descendants()] if self._has_children else []
        return sum(map(memory.resident, [self.process.pid, *pids]))

    def check(self, budget: Budget) -> None:
        budget.check()
        budget.check_memory()
        if self._evicted:
            raise Undecided(out_of_memory(budget.asked_memory or budget.memory))

    def evict(self) -> None:
        self._evicted = True
        self.close()

    def close(self) -> None:
        memory.helpers.discard(self)
        try:
            _running.remove(self)
        except KeyError:  # its number may be another process's by now
            return
        _kill(self._descendants() if self._has_children else [])
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def _descendants(self) -> list[Any]:
        import psutil

        with suppress(psutil.Error):
            if self.process.poll() is None:
                return psutil.Process(self.process.pid).children(recursive=True)
        return []


_running: set[Child] = set()


@atexit.register
def close_all() -> None:
    for child in _running.copy():
        child.close()


if sys.platform != "win32":  # a forked copy of this process must leave its parent's children alone
    os.register_at_fork(after_in_child=_running.clear)
    os.register_at_fork(after_in_child=memory.helpers.clear)


class Finished(NamedTuple):
    status: int | None
    """None if it was stopped, for its time or for its output."""
    output: bytes
    errors: bytes


def run(
    words: Words,
    budget: Budget,
    *,
    seconds: float = math.inf,
    most_bytes: float = math.inf,
    meanwhile: Callable[[], None] | None = None,
    **options: Any,
) -> Finished:
    """Run a program to its end. `options` are those of `Child` and of `subprocess.Popen`."""
    budget.check()
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    deadline = time.monotonic() + seconds
    with closing(Child(words, **options)) as child:
        while True:
            try:
                output, errors = child.process.communicate(timeout=POLL)
                deadline = 0
            except subprocess.TimeoutExpired as so_far:
                output, errors = so_far.output, so_far.stderr
            child.check(budget)
            finished = Finished(child.process.poll(), output or b"", errors or b"")
            if max(len(finished.output), len(finished.errors)) > most_bytes:
                return finished._replace(status=None)
            if time.monotonic() > deadline:
                return finished
            if finished.status is not None:
                child.close()
                deadline = min(deadline, time.monotonic() + _LAST_WORDS)
            elif meanwhile:
                meanwhile()


@contextmanager
def marked_environment() -> Iterator[dict[str, str]]:
    """An environment by which processes that left their group are found, and killed, at the end."""
    import psutil

    mark = os.urandom(16).hex()
    try:
        yield {**os.environ, _MARK: mark}
    finally:
        everyone = psutil.process_iter(["environ"])
        _kill([one for one in everyone if (one.info["environ"] or {}).get(_MARK) == mark])


def _kill(processes: Sequence[Any]) -> None:
    for process in processes:
        with suppress(Exception):  # it may have ended, or not be ours to end
            process.kill()
