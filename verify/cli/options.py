"""The options that commands share, and the limits that every command runs under."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ...solvers.runtime import limits as input_limits
from ...solvers.runtime.budget import parse_bytes, require_time_limit
from ...solvers.runtime.errors import Undecided
from ..files.board_formats import FORMATS
from ..files.inputs import protect, require_no_input
from ..output.progress import ProgressDisplay
from ..output.undecided import say_undecided_json
from .watchdog import watchdog

if TYPE_CHECKING:
    from ..api import Limits

Function = TypeVar("Function", bound=Callable[..., Any])
_OUTPUTS = ("out", "junit", "checkpoint")


class _File(click.Path):
    """A path that shells complete. Unless it is an output, nothing may be written over it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if param and param.name not in _OUTPUTS:
            protect(value)
        return super().convert(value, param, ctx)


FILE = _File(readable=False)  # our readers give the errors
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
board_format = click.option(
    "--format", type=click.Choice(FORMATS), help="A board file's format, if its content is unclear."
)
time_limit = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Give up, as undecided, after this long."
)
memory = click.option(
    "--memory",
    metavar="SIZE",
    help="The most memory to use, such as 2G. Default: 60% of what is free.",
)
jobs = click.option(
    "--jobs", type=int, metavar="N", help="How many threads to use. Default: one for each core."
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler.")
seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="S",
    help="Seed the random choices: the same seed repeats a run.",
)
full = click.option("--full", is_flag=True, help="Add the claims that take minutes.")
junit = click.option("--junit", type=FILE, metavar="FILE", help="Also write JUnit XML.")


def long_running(function: Function) -> Function:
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
    most_bytes = None if memory is None else parse_bytes(str(memory))
    given = click.get_current_context().params
    for output in filter(None, map(given.get, _OUTPUTS)):
        require_no_input(output)
    try:
        with closing(ProgressDisplay()) as display, watchdog(time_limit, most_bytes, as_json):
            yield {"time_limit": time_limit, "memory": memory, "jobs": jobs, "progress": display}
    except (Undecided, MemoryError) as error:
        reason = error if isinstance(error, Undecided) else Undecided("memory ran out")
        if as_json:
            say_undecided_json(reason)
        raise reason from None
