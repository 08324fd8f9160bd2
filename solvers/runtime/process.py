"""Running one of Lean's programs, with all that it starts, within a budget."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from . import memory
from .budget import Budget, out_of_memory
from .errors import BadInput, Undecided

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    """Standard output and standard error together."""


@dataclass(eq=False)
class _Member:
    """One process of the family, as the budget's memory watch sees it."""

    pid: int
    idle: bool = False
    evicted: bool = False

    def evict(self) -> None:
        self.evicted = True


def run(
    command: Sequence[str | Path],
    doing: str,
    budget: Budget,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    *,
    has_children: bool = False,
) -> Finished:
    """Its standard input stays open and empty until this process ends, so that it can notice.

    Looking for children is slow, so their memory is counted only with `has_children`.
    """
    budget.check()
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C is this process's to handle
            )
        except OSError as error:
            raise BadInput(f"it cannot be run: {error.strerror}", str(command[0])) from None
        with process:
            try:
                _watch(process, doing, budget, has_children)
            finally:
                if process.poll() is None:
                    _kill_family(process.pid)
        output.seek(0)
        return Finished(process.returncode, output.read().decode(errors="replace"))


def _watch(
    process: subprocess.Popen[bytes], doing: str, budget: Budget, has_children: bool
) -> None:
    """Wait for the process to end, or for a limit."""
    while process.poll() is None:
        budget.progress(doing, 0, 1)
        family = _family(process.pid) if has_children else [process.pid]
        members = [_Member(pid) for pid in family]
        memory.helpers.update(members)
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
            budget.check()
            budget.check_memory()
        finally:
            memory.helpers.difference_update(members)
        if any(member.evicted for member in members):
            raise Undecided(out_of_memory(budget.asked_memory or budget.memory))


def _family(pid: int) -> list[int]:
    import psutil

    try:
        return [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]
    except psutil.Error:
        return [pid]


def _kill_family(pid: int) -> None:
    """Each process is frozen before its children are listed, so that it can start no more."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        try:
            process.suspend()
            for child in process.children():
                _kill_family(child.pid)
        finally:
            process.kill()
