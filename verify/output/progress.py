"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

from __future__ import annotations

import sys
import threading
import time
from datetime import timedelta
from typing import TYPE_CHECKING

from .terminal import complain

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_QUIET = 1.0  # seconds before a bar appears
_LOG_EVERY = 30.0  # seconds between the lines of a log
_LONGEST_SILENCE = 60.0  # seconds after which the last report is shown again


class ProgressDisplay:
    """Shows nothing at first, so that a quick command stays quiet and loads no more.

    A total of 0 means that the number of steps is not known.
    """

    def __init__(self) -> None:
        self._terminal = bool(sys.stderr and sys.stderr.isatty())
        self._next = time.monotonic() + (_QUIET if self._terminal else _LOG_EVERY)
        self._phase = ("", 0)
        self._start = (0.0, 0)
        self._bar: tuple[Progress, TaskID] | None = None
        self._lock = threading.Lock()
        self._last, self._closed = ("working", 0, 0), threading.Event()
        threading.Thread(target=self._break_silences, daemon=True).start()

    def _break_silences(self) -> None:
        while not self._closed.wait(_LONGEST_SILENCE):
            self(*self._last)

    def __call__(self, doing: str, done: int, total: int) -> None:
        with self._lock:
            now, self._last = time.monotonic(), (doing, done, total)
            if (doing, total) != self._phase or done < self._start[1]:
                self._phase, self._start = (doing, total), (now, done)
            if now < self._next:
                return
            began, before = self._start
            eta = ""
            if before < done <= total:
                left = (now - began) * (total - done) / (done - before)
                eta = f"about {timedelta(seconds=round(left))} left"
            if self._terminal:
                self._draw(doing, done, total, eta)
            else:
                reached = f"{doing}: {done:,} of {total:,}" if total else doing
                complain(f"{reached}, {eta}" if eta else reached)
                self._next = now + _LOG_EVERY

    def _draw(self, doing: str, done: int, total: int, eta: str) -> None:
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            bar = progress.Progress(
                progress.SpinnerColumn(),
                "{task.description}",
                progress.BarColumn(),
                "{task.fields[steps]}",
                "{task.fields[eta]}",
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar = bar, bar.add_task(doing, steps="", eta="")
            bar.start()
        bar, task = self._bar
        steps = f"{done:,} of {total:,}" if total else ""
        bar.update(task, description=doing, completed=done, total=total or 1, steps=steps, eta=eta)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._next = float("inf")
            if self._bar:
                self._bar[0].stop()
