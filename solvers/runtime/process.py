"""The one way to run a child process: with no shell, within a budget, leaving nothing behind."""

import atexit
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import IO, Any, NamedTuple

from . import memory
from .budget import Budget, out_of_memory
from .errors import BadInput, Undecided

POLL = 0.02  # seconds
_MARK = "LINEFREE_FAMILY"
_OWN_GROUP: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

Words = Sequence[str | os.PathLike[str]]


class Child:
    """A process, with all that it starts. It is out of reach of the terminal's Ctrl-C.

    Looking for its descendants is slow, so they are measured and sought only with `has_children`.
    """

    def __init__(
        self, words: Words, *, is_ours: bool = True, has_children: bool = False, **options: Any
    ) -> None:
        try:
            self.process = subprocess.Popen(words, **_OWN_GROUP, **options)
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
    """Run a program to its end. `options` are those of `Child` and of `subprocess.Popen`.

    Its output goes to files. On Windows, a pipe shows nothing until all who hold it have ended.
    """
    budget.check()
    deadline = time.monotonic() + seconds
    with _scratch() as output, _scratch() as errors:
        options = {"stdout": output, "stderr": errors, **options}

        def is_flood() -> bool:
            return max(os.fstat(file.fileno()).st_size for file in (output, errors)) > most_bytes

        with closing(Child(words, **options)) as child:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    child.process.wait(POLL)
                child.check(budget)
                status = child.process.returncode
                if status is not None or is_flood() or time.monotonic() > deadline:
                    break
                if meanwhile:
                    meanwhile()
        most = -1 if most_bytes == math.inf else int(most_bytes) + 1
        return Finished(None if is_flood() else status, _start(output, most), _start(errors, most))


def _scratch() -> IO[bytes]:
    try:
        return tempfile.TemporaryFile("a+b")
    except OSError as error:
        raise BadInput(f"a temporary file cannot be written: {error.strerror}") from None


def _start(file: IO[bytes], most: int) -> bytes:
    file.seek(0)
    return file.read(most)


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
