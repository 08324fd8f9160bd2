"""The options that commands share, and the limits that every command runs under."""

from __future__ import annotations

import _thread
import os
import re
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ...solvers.runtime import limits as input_limits
from ...solvers.runtime.budget import require_time_limit
from ...solvers.runtime.errors import Undecided
from ..files.board_formats import FORMATS
from ..output.progress import ProgressDisplay
from ..output.terminal import complain, say_json
from ..verdicts import Verdict

if TYPE_CHECKING:
    from ..api.limits import Limits

Function = TypeVar("Function", bound=Callable[..., Any])
_GRACE = 3.0  # for an engine to notice the limit and say how far it got

owns_process = threading.Event()
"""Set if the command is the whole process, which a time limit may then end as a last resort."""

FILE = click.Path(readable=False)  # completes in shells; our readers give the errors
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
board_format = click.option(
    "--format", type=click.Choice(FORMATS), help="A board file's format, if its content is unclear."
)
time_limit = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Give up, as undecided, after this long."
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler.")
seed = click.option("--seed", type=int, default=0, metavar="S", help="The same seed repeats a run.")
full = click.option("--full", is_flag=True, help="Add the claims that take minutes.")
junit = click.option("--junit", type=FILE, metavar="FILE", help="Also write JUnit XML.")


def long_running(function: Function) -> Function:
    memory = click.option(
        "--memory", metavar="SIZE", help="Such as 2G. Default: 60% of what is free."
    )
    jobs = click.option(
        "--jobs", type=int, metavar="N", help="Threads. Default: one for each core."
    )
    return time_limit(memory(jobs(as_json(function))))


def numbers(name: str, target: str, metavar: str, help: str) -> Callable[[Function], Function]:
    """An option that takes `3,9` or `10-14`, any number of times."""

    def parse(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[int]:
        found: list[int] = []
        for word in filter(None, re.split(r"[,\s]+", ",".join(texts))):
            match = re.fullmatch(r"(-?\d{1,18})(?:-(\d{1,18}))?", word, re.ASCII)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not 0 < len(span) <= 2 * input_limits.CELLS - len(found):
                raise click.BadParameter(f"{word!r:.40} is no number or range; write 3,9 or 10-14")
            found += span
        return found

    return click.option(name, target, multiple=True, callback=parse, metavar=metavar, help=help)


@contextmanager
def limited(
    as_json: bool,
    time_limit: float | None = None,
    memory: str | None = None,
    jobs: int | None = None,
) -> Iterator[Limits]:
    """The limits for an API call, with a progress display, and `undecided` said in JSON too."""
    require_time_limit(time_limit)
    try:
        with closing(ProgressDisplay()) as display, _watchdog(time_limit, as_json):
            yield {"time_limit": time_limit, "memory": memory, "jobs": jobs, "progress": display}
    except (Undecided, MemoryError) as error:
        reason = error if isinstance(error, Undecided) else Undecided("memory ran out")
        if as_json:
            say_json({"verdict": Verdict.UNDECIDED, "reason": str(reason), **vars(reason)})
        raise reason from None


@contextmanager
def _watchdog(seconds: float | None, as_json: bool) -> Iterator[None]:
    """Holds the time limit where nothing looks at a clock: in the checker, a compiler, a read."""
    reason = f"the time limit of {seconds or 0:g} s was reached"
    ended, fired = threading.Event(), threading.Event()

    def watch(limit: float) -> None:
        if ended.wait(min(limit + min(_GRACE, 1 + limit / 2), threading.TIMEOUT_MAX)):
            return
        fired.set()
        ignored = signal.getsignal(signal.SIGINT) == signal.SIG_IGN  # as in a background job
        _thread.interrupt_main(signal.SIGTERM if ignored else signal.SIGINT)
        if owns_process.is_set() and not ended.wait(_GRACE):
            from ...solvers.runtime.child import close_all

            try:
                close_all()
                complain(f"undecided: {reason}")
                if as_json:
                    say_json({"verdict": Verdict.UNDECIDED, "reason": reason})
            finally:
                os._exit(3)

    if seconds is not None:
        threading.Thread(target=watch, args=(seconds,), daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        if fired.is_set():
            raise Undecided(reason) from None
        raise
    finally:
        ended.set()
