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
from dataclasses import dataclass
from typing import IO, Any, Generic, ParamSpec, TypeVar, cast

from .budget import Budget, show_bytes
from .errors import InternalError, Undecided

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_POLL = 0.05
_idle: dict["Worker", list["_Child"]] = defaultdict(list)
_busy: set["_Child"] = set()


@dataclass(frozen=True)
class Worker:
    """A kind of child process. `libraries` are imported when one starts."""

    name: str
    libraries: tuple[str, ...] = ()

    def call(
        self,
        budget: Budget,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """The result of a module's function, run in a child.

        An argument that is a `Listener` stays in this process, and hears the child's calls to it.
        """
        budget.check()
        try:
            child = _idle[self].pop()
        except IndexError:
            child = _Child(self)
        if child.process.poll() is not None:
            child.close()
            child = _Child(self)
        _busy.add(child)
        try:
            listener = next((one for one in arguments if isinstance(one, Listener)), None)
            kind, value = child.ask((function, arguments, keywords), budget, listener)
        except BaseException:
            child.close()
            raise
        finally:
            _busy.discard(child)
        _idle[self].append(child)
        if kind == "undecided":
            raise Undecided(value)
        if kind == "failed":
            raise InternalError(f"{self.name} failed: {value}")
        return cast(Result, value)


class Listener(Generic[Arguments]):
    """A callback that a child can call. One call of a worker takes at most one."""

    def __init__(self, hear: Callable[Arguments, None]) -> None:
        self._hear = hear

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        self._hear(*arguments, **keywords)

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        return _Reporter, ()


class _Reporter:
    """What a `Listener` becomes in the child."""

    replies: IO[bytes]

    def __call__(self, *note: object) -> None:
        _send(self.replies, ("note", note))


@atexit.register
def close_all() -> None:
    children = [*_busy, *(child for waiting in _idle.values() for child in waiting)]
    _idle.clear()
    for child in children:
        child.close()


class _Child:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as c; c.serve()", *worker.libraries],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        reading = (self.process.stdout, self.replies, lambda: self.replies.put(("ended", None)))
        threading.Thread(target=_read, args=reading, daemon=True).start()

    def ask(
        self, request: object, budget: Budget, listener: Callable[..., None] | None
    ) -> tuple[str, Any]:
        import psutil

        with suppress(OSError):  # a dead child is reported below
            _send(self.process.stdin, request)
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
                raise Undecided(f"the process of {self.worker.name} died with status {status}")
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


def serve() -> None:
    """The child's main loop."""
    replies = _Reporter.replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a solver prints must not reach the parent's pipe
    for library in sys.argv[1:]:
        importlib.import_module(library)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    reading = (sys.stdin.buffer, requests, lambda: os._exit(0))
    threading.Thread(target=_read, args=reading, daemon=True).start()
    while True:
        function, arguments, keywords = requests.get()
        try:
            reply = "done", function(*arguments, **keywords)
        except (Undecided, MemoryError) as error:
            reply = "undecided", str(error) or "memory ran out"
        except Exception as error:
            reply = "failed", f"{type(error).__name__}: {error}"
        _send(replies, reply)
