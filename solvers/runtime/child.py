"""Running a function in a child process, which a time or memory limit can always stop.

CaDiCaL and igraph cannot be interrupted and hold the GIL, so threads will not do. Children are
started afresh, never forked, and are kept for the next call. A child ends when its parent does.
"""

from __future__ import annotations

import atexit
import io
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar, cast

from . import memory, serve
from .budget import Budget, Portable, out_of_memory
from .errors import InternalError, Undecided

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_POLL = 0.02  # seconds
_children: set[_Child] = set()
_claiming = threading.Lock()


@dataclass(frozen=True)
class Worker:
    """A kind of child process. `libraries` are imported when one starts."""

    name: str
    libraries: tuple[str, ...] = ()

    def start(self) -> None:
        """Begin a child now, unless one is idle, so that it loads while this process works."""
        self._claim().idle = True

    def call(
        self,
        budget: Budget,
        function: Callable[Arguments, Result],
        /,
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """The result of a module's function, run in a child that is killed when `budget` ends.

        An argument that is a `Listener` stays in this process, and hears the child's calls to it.
        One that is a `Budget` arrives with its time, memory, jobs and progress. `BadInput` and
        `Undecided` come back as those classes, and any other exception as `InternalError`.
        """
        budget.check()
        request = _Request(function, arguments, keywords)
        child = self._claim()
        try:
            reply = child.ask(request, budget)
        except BaseException:
            child.close()
            raise
        child.idle = True
        if isinstance(reply, serve.Raised):
            raise reply.error
        if isinstance(reply, serve.Failed):
            raise InternalError(f"{self.name} failed: {reply.cause}")
        return cast(Result, reply.value)

    def _claim(self) -> _Child:
        with _claiming:
            for child in _children.copy():
                if child.worker == self and child.idle:
                    if child.process.poll() is None:
                        child.idle = False
                        return child
                    child.close()
        return _Child(self)


class Listener(Generic[Arguments]):
    """A callback that a child can call."""

    def __init__(self, hear: Callable[Arguments, None]) -> None:
        self._hear = hear

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        self._hear(*arguments, **keywords)


@atexit.register
def close_all() -> None:
    for child in _children.copy():
        child.close()


def _disown() -> None:
    """A forked copy of this process must not talk to its parent's children."""
    _children.clear()
    memory.helpers.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)


class _Request(pickle.Pickler):
    """A call, pickled with a number in the place of each listener."""

    def __init__(self, *call: object) -> None:
        self.pickled = io.BytesIO()
        self.listeners: list[Listener[...]] = []
        super().__init__(self.pickled)
        self.dump(call)

    def persistent_id(self, obj: object) -> int | None:
        if not isinstance(obj, Listener):
            return None
        self.listeners.append(obj)
        return len(self.listeners) - 1

    def reducer_override(self, obj: object) -> Any:
        if not isinstance(obj, Budget):
            return NotImplemented
        return Portable.budget, (obj.portable(), obj.memory, obj.jobs, Listener(obj.progress))


class _Child:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.idle = self._evicted = False
        lifeline, held_end = os.pipe()  # it carries nothing, and closes when this process dies
        self._lifeline = os.fdopen(held_end, "wb", buffering=0)
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                f"import {serve.__name__} as s; s.serve()",
                *worker.libraries,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=lifeline,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # its idle threads would spin
            start_new_session=True,  # out of reach of the terminal's Ctrl-C
        )
        os.close(lifeline)
        self.pid = self.process.pid
        _children.add(self)
        memory.helpers.add(self)
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[serve.Reply | None] = queue.SimpleQueue()
        for relay in (self._write, self._read):
            threading.Thread(target=relay, daemon=True).start()

    def ask(
        self, request: _Request, budget: Budget
    ) -> serve.Returned | serve.Raised | serve.Failed:
        self._requests.put(request.pickled.getvalue())
        while True:
            budget.check()
            try:
                reply = self._replies.get(timeout=_POLL)
            except queue.Empty:
                budget.check_memory()
                continue
            match reply:
                case serve.Called(number, arguments, keywords):
                    request.listeners[number](*arguments, **keywords)
                    budget.check_memory()
                case None if self._evicted:
                    raise Undecided(out_of_memory(budget.asked_memory or budget.memory))
                case None:
                    status = self.process.wait()
                    raise Undecided(f"the process of {self.worker.name} died with status {status}")
                case _:
                    return reply

    def evict(self) -> None:
        self._evicted = True
        self.close()

    def close(self) -> None:
        _children.discard(self)
        memory.helpers.discard(self)
        self.process.kill()
        self.process.wait()
        self._requests.put(None)
        self._lifeline.close()

    def _write(self) -> None:
        """On a thread of its own, as a long request blocks until the child has loaded."""
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as stream:  # `ask` reports a dead child
            for request in iter(self._requests.get, None):
                serve.send(stream, request)

    def _read(self) -> None:
        assert self.process.stdout
        try:
            for reply in serve.receive(self.process.stdout):
                if isinstance(reply, serve.Started):
                    self.pid = reply.pid
                else:
                    self._replies.put(reply)
        except Exception as error:
            self._replies.put(serve.Failed(f"its answer cannot be read: {error}"))
            self.close()
        self._replies.put(None)
