"""Running a user's program once: no shell, bounded time and output, and nothing left behind."""

import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import cast

import psutil

from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput
from ..results import Failure

_MARK = "LINEFREE_AUDIT"
_POLL_SECONDS = 0.002


@dataclass(frozen=True)
class Run:
    stopped: Failure | None
    """Why the program was stopped, if it did not end by itself."""
    status: int
    output: bytes
    errors: bytes


@contextmanager
def marked_environment() -> Iterator[dict[str, str]]:
    """An environment by which processes that left their group are found, and killed, at the end."""
    mark = secrets.token_hex(16)
    try:
        yield {**os.environ, _MARK: mark}
    finally:
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(_MARK) == mark:
                    process.kill()


def run_program(
    words: Sequence[str], stdin: Path, environment: dict[str, str], seconds: float, budget: Budget
) -> Run:
    started = time.monotonic()
    try:
        with stdin.open("rb") as given:
            process = subprocess.Popen(
                words,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        raise BadInput(
            f"cannot run {words[0]!r:.80}: {getattr(error, 'strerror', error)}"
        ) from None
    output, errors = bytearray(), bytearray()
    readers = [
        threading.Thread(target=_drain, args=(cast(BufferedReader, stream), into), daemon=True)
        for stream, into in ((process.stdout, output), (process.stderr, errors))
    ]
    stopped = None

    def flooded() -> bool:
        return max(len(output), len(errors)) > limits.PROGRAM_OUTPUT_BYTES

    try:
        for reader in readers:
            reader.start()
        while process.poll() is None and not flooded():
            budget.check()
            budget.check_memory()  # a board too wide for the program may make it grow without end
            if time.monotonic() - started > seconds:
                stopped = Failure.TIMEOUT
                break
            time.sleep(_POLL_SECONDS)
    finally:
        _kill_family(process)
    for reader in readers:
        reader.join(1)  # an escaped process may hold the pipe open
    stopped = Failure.FLOOD if flooded() else stopped
    return Run(stopped, process.returncode, bytes(output), bytes(errors))


def _drain(stream: BufferedReader, into: bytearray) -> None:
    with stream, suppress(OSError):
        while len(into) <= limits.PROGRAM_OUTPUT_BYTES and (chunk := stream.read1()):
            into += chunk


def _kill_family(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for descendant in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
