"""Running a function in a child process, which a time or memory limit can always stop.

CaDiCaL and igraph cannot be interrupted and hold the GIL, so threads will not do. Children are
started afresh, never forked, and are kept for the next call. A child ends when its parent does.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Pipe
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from . import memory, serve
from .budget import Budget
from .errors import InternalError, Undecided
from .process import POLL, Child

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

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
        `BadInput` and `Undecided` come back as those classes, and any other exception as
        `InternalError`.
        """
        budget.check()
        server = self._claim()
        try:
            outcome, value = server.ask((function, arguments, keywords), budget)
        except BaseException:
            server.close()
            raise
        server.idle = True
        if outcome == serve.RAISED:
            raise value
        if outcome == serve.FAILED:
            raise InternalError(f"{self.name} failed: {value}")
        return cast(Result, value)

    def _claim(self) -> "_Server":
        with _claiming:
            for one in memory.helpers.copy():
                if isinstance(one, _Server) and one.worker == self and one.idle:
                    if one.process.poll() is None:
                        one.idle = False
                        return one
                    one.close()
        return _Server(self)


class Listener(Generic[Arguments]):
    """A callback that a child can call, for as long as this object lives."""

    def __init__(self, hear: Callable[Arguments, None]) -> None:
        self._hear = hear
        _listeners[id(self)] = self

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        self._hear(*arguments, **keywords)

    def __reduce__(self) -> tuple[object, ...]:
        return serve.callback, (id(self),)


_listeners: WeakValueDictionary[int, Listener[...]] = WeakValueDictionary()


class _Server(Child):
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._connection, theirs = Pipe()
        if sys.platform == "win32":
            os.set_handle_inheritable(theirs.fileno(), True)
            handles = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [theirs.fileno()]})
            inherited = {"startupinfo": handles}
        else:
            inherited = {"pass_fds": [theirs.fileno()]}
        program = f"import {serve.__name__} as s; s.serve({theirs.fileno()})"
        with theirs:
            super().__init__(
                [sys.executable, "-P", "-c", program, *worker.libraries],
                stdin=subprocess.PIPE,  # it carries nothing, and closes when this process dies
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # its idle threads would spin
                **cast(dict[str, Any], inherited),
            )

    def ask(self, request: object, budget: Budget) -> tuple[str, Any]:
        try:
            self._connection.send(request)
            while True:
                self.check(budget)
                if self._connection.poll(POLL):
                    outcome, value = self._connection.recv()
                    if outcome != serve.CALLED:
                        return outcome, value
                    number, arguments, keywords = value
                    _listeners[number](*arguments, **keywords)
        except (EOFError, OSError):
            self.check(budget)
            status = self.process.wait()
            raise Undecided(
                f"the process of {self.worker.name} died with status {status}"
            ) from None
