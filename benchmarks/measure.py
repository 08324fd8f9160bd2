"""The time and peak memory of a whole process, and the tables that show them. It needs POSIX."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

LINEFREE = [sys.executable, "-P", "-m", "linefree"]
PEER = [sys.executable, Path(__file__).with_name("peers.py")]
_REPEATED_SECONDS = 2  # a longer run is not repeated
_GENEROUS_SECONDS = 600
_TINY = 6  # in a rehearsal, no number in a spec is larger

is_rehearsal = False
"""In a rehearsal every board is tiny and every command runs once, so the times mean nothing."""
timed_commands: dict[tuple[str, ...], None] = {}
"""The words of each command of linefree's that has been measured and has succeeded, in order."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """Of the largest process, where there are children."""
    output: str
    ending: str
    """`done`, `time-out` or `failed`."""

    @property
    def is_done(self) -> bool:
        return self.ending == "done"

    def figures(self, label: str) -> list[str]:
        """The digits after each such label at the start of a line."""
        return re.findall(rf"^ *{label}:? +(\d+)", self.output, re.MULTILINE)

    def figure(self, label: str) -> str:
        return self.figures(label)[-1]

    def __str__(self) -> str:
        if not self.is_done:
            return f"> {self.seconds:.2g}" if self.ending == "time-out" else "failed"
        return f"{self.seconds:.2f}"


class Target(NamedTuple):
    what: str
    measured: float
    most: float

    @property
    def is_met(self) -> bool:
        return self.measured <= self.most


def measure(command: list, timeout: float, repeats: int = 3) -> Run:
    """The median run."""
    runs = [_rehearsed(tuple(map(_shrunk, command))) if is_rehearsal else _once(command, timeout)]
    while len(runs) < repeats and runs[0].seconds < _REPEATED_SECONDS and not is_rehearsal:
        runs.append(_once(command, timeout))
    if runs[0].is_done and command[: len(LINEFREE)] == LINEFREE:
        timed_commands[tuple(map(str, command[len(LINEFREE) :]))] = None
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def ours(*words: object, repeats: int = 3) -> Run:
    """A command of linefree's that must succeed."""
    run = measure([*LINEFREE, *words], _GENEROUS_SECONDS, repeats)
    if not run.is_done:
        sys.exit(f"linefree {words} {run.ending}: {run.output}")
    return run


def asked(*words: object) -> dict:
    """From another process, since a child's peak memory starts from its parent's."""
    command = list(map(str, [*LINEFREE, *words, "--json"]))
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def require_same(board: str, label: str, *runs: Run) -> None:
    if len({run.figure(label) for run in runs if run.is_done}) > 1:
        sys.exit(f"the answers for {board} differ: {runs}")


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _shrunk(word: object) -> object:
    is_spec = isinstance(word, str) and re.match(r"(\w+:)?\d+x[\d{]", word)
    return (
        re.sub(r"\d[\de]*", lambda n: f"{min(_TINY, float(n[0])):.0f}", word) if is_spec else word
    )


@cache
def _rehearsed(command: tuple) -> Run:
    run = _once(command, _GENEROUS_SECONDS)
    if not run.is_done:
        sys.exit(f"{command} {run.ending}: {run.output}")
    return run


def _once(command: Sequence, timeout: float) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        alarm = threading.Timer(timeout, process.kill)
        alarm.start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        alarm.cancel()
        output.seek(0)
        ending = "failed" if process.returncode else "done"
        units_per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
        megabytes = usage.ru_maxrss / units_per_megabyte
        return Run(seconds, megabytes, output.read(), "time-out" if seconds >= timeout else ending)
