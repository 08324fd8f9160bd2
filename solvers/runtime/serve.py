"""The inside of a child process, and the messages that pass between it and its parent.

Every child starts by loading this, so it imports little. Pickles pass only between a process and
its own child.
"""

import importlib
import io
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from .errors import BadInput, Undecided


class Started(NamedTuple):
    pid: int
    """On Windows the parent knows only that of the virtual environment's launcher."""


class Called(NamedTuple):
    """The child has called one of the parent's callbacks."""

    callback: int
    arguments: tuple[object, ...]
    keywords: dict[str, object]


class Returned(NamedTuple):
    value: object


class Raised(NamedTuple):
    error: BadInput | Undecided


class Failed(NamedTuple):
    cause: str


Reply = Called | Returned | Raised | Failed


def send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def receive(stream: IO[bytes]) -> Iterator[Any]:
    """Each message, until the other process has gone."""
    with stream:
        while True:
            try:
                yield pickle.load(stream)
            except (EOFError, OSError, pickle.UnpicklingError):
                return


def serve() -> None:
    """Import the libraries named on the command line, and then answer one call after another."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    incoming, outgoing = _take_pipes()
    sending = threading.Lock()

    def reply(message: Started | Reply) -> None:
        with sending:
            send(outgoing, message)

    reply(Started(os.getpid()))
    for library in sys.argv[1:]:
        importlib.import_module(library)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        for request in receive(incoming):
            requests.put(request)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, arguments, keywords = _Request(requests.get(), reply).load()
            reply(Returned(function(*arguments, **keywords)))
        except BadInput as error:
            reply(Raised(BadInput(error.cause, error.file, error.line)))
        except (Undecided, MemoryError) as error:
            reply(Raised(Undecided(str(error) or "memory ran out")))
        except Exception as error:
            reply(Failed(f"{type(error).__name__}: {error}"))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the parent's pipes off the standard streams, where libraries would touch them.

    Solvers print to standard output. On Windows, a library such as NumPy hangs as it loads if
    another thread is reading standard input.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _end_when_closed(os.dup(2))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    return pipes


def _end_when_closed(lifeline: int) -> None:
    """Have Linux end this process when its parent dies, even if a solver then holds the GIL."""
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


class _Request(pickle.Unpickler):
    """A call, in which each of the parent's callbacks is a number."""

    def __init__(self, pickled: bytes, reply: Callable[[Reply], None]) -> None:
        super().__init__(io.BytesIO(pickled))
        self._reply = reply

    def persistent_load(self, pid: int) -> Callable[..., None]:
        return lambda *arguments, **keywords: self._reply(Called(pid, arguments, keywords))
