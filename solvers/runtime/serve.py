"""The inside of a worker's process. Every one starts by loading this, so it imports little.

Pickles pass only between a process and its own child.
"""

import importlib
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import connection
from queue import SimpleQueue
from typing import Any

from .errors import BadInput, Undecided

CALLED, RETURNED, RAISED, FAILED = "called", "returned", "raised", "failed"

_parent: Any = None
_sending = threading.Lock()


def serve(handle: int) -> None:
    """Import the libraries named on the command line, and then answer one call after another."""
    global _parent
    _parent = getattr(connection, "PipeConnection", connection.Connection)(handle)
    _end_with_parent()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    for library in sys.argv[1:]:
        importlib.import_module(library)
    while True:
        try:
            function, arguments, keywords = pickle.loads(requests.get())
            _reply(RETURNED, function(*arguments, **keywords))
        except BadInput as error:
            _reply(RAISED, BadInput(error.cause, error.file, error.line))
        except (Undecided, MemoryError) as error:
            _reply(RAISED, Undecided(str(error) or "memory ran out"))
        except Exception as error:
            _reply(FAILED, f"{type(error).__name__}: {error}")


def callback(number: int) -> Callable[..., None]:
    """What a `Listener` of the parent is here."""
    return lambda *arguments, **keywords: _reply(CALLED, (number, arguments, keywords))


def _reply(outcome: str, value: object) -> None:
    with _sending:
        _parent.send((outcome, value))


def _listen(requests: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, OSError):
        while True:
            requests.put(_parent.recv_bytes())
    os._exit(0)


def _end_with_parent() -> None:
    """Have Linux end this process when its input closes, even if a solver then holds the GIL."""
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)
