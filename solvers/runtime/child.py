"""Running a solver in a child process, which a time or memory limit can always stop.

CaDiCaL cannot be interrupted and holds the GIL, so threads will not do. Children are started
afresh, never forked, and are kept for the next call. A child ends when its standard input closes.
"""

import atexit
import importlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from .budget import Budget, show_bytes
from .errors import InternalError, Undecided

NAMES = {"sat": "PySAT", "cpsat": "CP-SAT", "cover": "exact cover"}
_POLL = 0.05
_idle: dict[str, list["_Child"]] = defaultdict(list)
_busy: set["_Child"] = set()


def call(
    engine: str,
    function: str,
    *arguments: object,
    budget: Budget,
    listener: Callable[..., None] | None = None,
) -> Any:
    """The result of `linefree.solvers.<engine>.<function>(*arguments)`.

    With a `listener`, the function takes one more argument, whose calls arrive at the listener.
    """
    budget.check()
    try:
        child = _idle[engine].pop()
    except IndexError:
        child = _Child()
    if child.process.poll() is not None:
        child.close()
        child = _Child()
    _busy.add(child)
    try:
        kind, value = child.ask(engine, (engine, function, arguments), budget, listener)
    except BaseException:
        child.close()
        raise
    finally:
        _busy.discard(child)
    _idle[engine].append(child)
    if kind == "undecided":
        raise Undecided(value)
    if kind == "failed":
        raise InternalError(f"{NAMES[engine]} failed: {value}")
    return value


@atexit.register
def close_all() -> None:
    children = [*_busy, *(child for waiting in _idle.values() for child in waiting)]
    _idle.clear()
    for child in children:
        child.close()


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        reading = (self.process.stdout, self.replies, lambda: self.replies.put(("ended", None)))
        threading.Thread(target=_read, args=reading, daemon=True).start()

    def ask(
        self, engine: str, request: object, budget: Budget, listener: Callable[..., None] | None
    ) -> tuple[str, Any]:
        import psutil

        with suppress(OSError):  # a dead child is reported below
            _send(self.process.stdin, (request, listener is not None))
        while True:
            budget.check()
            try:
                kind, value = self.replies.get(timeout=_POLL)
            except queue.Empty:
                with suppress(psutil.Error):
                    used = psutil.Process(self.process.pid).memory_info().rss
                    if used * len(_busy) > budget.memory:
                        limit = show_bytes(budget.memory)
                        raise Undecided(f"the memory limit of {limit} was reached") from None
                continue
            if kind == "ended":
                status = self.process.wait()
                raise Undecided(f"the process of {NAMES[engine]} died with status {status}")
            if kind != "note":
                return kind, value
            if listener:
                listener(*value)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()


def _send(stream: IO[bytes] | None, message: object) -> None:
    """Pickles pass only between this process and its own child."""
    assert stream is not None
    pickle.dump(message, stream)
    stream.flush()


def _read(stream: IO[bytes], messages: queue.SimpleQueue[Any], ended: Callable[[], None]) -> None:
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(stream))
    ended()


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a solver prints must not reach the parent's pipe
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    reading = (sys.stdin.buffer, requests, lambda: os._exit(0))
    threading.Thread(target=_read, args=reading, daemon=True).start()
    while True:
        (engine, function, arguments), listening = requests.get()
        if listening:
            arguments += (lambda *note: _send(replies, ("note", note)),)
        try:
            module = importlib.import_module(f"linefree.solvers.blockers.{engine}")
            reply = "done", getattr(module, function)(*arguments)
        except (Undecided, MemoryError) as error:
            reply = "undecided", str(error) or "memory ran out"
        except Exception as error:
            reply = "failed", f"{type(error).__name__}: {error}"
        _send(replies, reply)


if __name__ == "__main__":
    _serve()
