"""The time and peak memory of a whole process. It needs POSIX."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass

LINEFREE = [sys.executable, "-P", "-c", "from linefree.verify.cli.main import main; main()"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    ending: str
    """`done`, `time-out` or `failed`."""

    @property
    def total(self) -> int:
        return int(re.findall(r"^ *total +(\d+)$", self.output, re.MULTILINE)[-1])

    def __str__(self) -> str:
        if self.ending != "done":
            return f"> {self.seconds:.0f} s" if self.ending == "time-out" else "failed"
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(command: list, timeout: float, repeats: int = 1) -> Run:
    """The median run. One that takes over ten seconds is not repeated."""
    runs = [_once(command, timeout)]
    while len(runs) < repeats and runs[0].seconds < 10:
        runs.append(_once(command, timeout))
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def _once(command: list, timeout: float) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        alarm = threading.Timer(timeout, process.kill)
        alarm.start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        alarm.cancel()
        output.seek(0)
        ending = "time-out" if seconds >= timeout else "failed" if process.returncode else "done"
        scale = 1e6 if sys.platform == "darwin" else 1e6 / 1024
        return Run(seconds, usage.ru_maxrss / scale, output.read(), ending)
