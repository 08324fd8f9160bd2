"""From declared options to flags, the limits that every command runs under, and its ending."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial, wraps
from typing import Any, TypeVar

import click

from ...solvers.runtime import limits
from ...solvers.runtime.budget import parse_bytes, require_time_limit
from ...solvers.runtime.errors import Undecided
from ..files.board_formats import FORMATS
from ..files.inputs import protect, require_no_input
from ..options import Limits, Numbers, Option, Texts, declared
from ..output.progress import ProgressDisplay
from ..output.terminal import STATUS, complain, say, say_json
from ..results import Answer, Result
from ..verdicts import Verdict
from .watchdog import watchdog

Command = Callable[..., Any]
Outcome = TypeVar("Outcome", bound=Result)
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
    "--format", type=click.Choice(FORMATS), help="A board file's format, if its name does not say."
)
junit = click.option("--junit", type=FILE, metavar="FILE", help="Also write JUnit XML.")


def flags(*classes: type, negatable: bool = False) -> Callable[[Command], Command]:
    """A flag for each option, and --json. The command gets only the options that were given."""
    options = {name: one for name, one in declared(*classes).items() if one[1].help}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_given(**values: Any) -> Any:
            absent = {name for name in options if values[name] in (None, ())}
            return command(**{name: values[name] for name in values.keys() - absent})

        decorated: Command = as_json(with_given)
        for name, (kind, option) in sorted(options.items(), key=_is_limit)[::-1]:
            decorated = _flag(name, kind, option, negatable)(decorated)
        return decorated

    return decorate


def _is_limit(item: tuple[str, object]) -> bool:
    return item[0] in declared(Limits)


def _flag(name: str, kind: Any, option: Option, negatable: bool) -> Callable[[Command], Command]:
    word = option.flag or name.replace("_", "-")
    declare = partial(click.option, help=option.help, metavar=option.metavar)
    if kind is bool:
        opposite = f"/--no-{word}" if negatable or option.default else ""
        return declare(f"--{word}{opposite}", name, is_flag=True, default=None)
    if kind == Numbers:
        return declare(f"--{word}", name, multiple=True, callback=_numbers)
    form = FILE if option.metavar in ("FILE", "DIR", "BOARD") else str if kind == Texts else kind
    form = click.Choice(list(map(str, option.choices))) if option.choices else form
    return declare(f"--{word}", name, type=str if option.parse else form, multiple=kind == Texts)


def _numbers(context: click.Context, flag: click.Parameter, texts: Iterable[str]) -> list[int]:
    found: list[int] = []
    for word in filter(None, re.split(r"[,\s]+", ",".join(texts))):
        match = re.fullmatch(r"(-?\d{1,18})(?:-(\d{1,18}))?", word, re.ASCII)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not 0 < len(span) <= 2 * limits.CELLS - len(found):
            raise click.BadParameter(f"{word!r:.40} is no number or range; write 3,9 or 10-14")
        found += span
    return found


@contextmanager
def limited(as_json: bool, options: dict[str, Any]) -> Iterator[None]:
    """Holds the limits among the options, adds a progress display, and says `undecided` in JSON."""
    seconds, memory = options.get("time_limit"), options.get("memory")
    require_time_limit(seconds)
    most_bytes = None if memory is None else parse_bytes(str(memory))
    for output in filter(None, map(click.get_current_context().params.get, _OUTPUTS)):
        require_no_input(output)
    try:
        with closing(ProgressDisplay()) as display, watchdog(seconds, most_bytes, as_json):
            options["progress"] = display
            yield
    except (Undecided, MemoryError) as error:
        reason = error if isinstance(error, Undecided) else Undecided("memory ran out")
        if as_json:  # `Unsettled` has its bounds as attributes
            say_json({"verdict": Verdict.UNDECIDED, "reason": str(reason), **vars(reason)})
        raise reason from None


def finish(result: Outcome, as_json: bool, rows: Callable[[Outcome], Iterable[str]]) -> int:
    """Print the result and what it falls short of, and give the exit status."""
    if as_json:
        say_json(result.json())
    else:
        say(rows(result))
    if isinstance(result, Answer) and result.files:
        complain(f"kept the proof and the checker in {result.files[0].parent}")
    for shortfall in result.shortfalls:
        complain(f"undecided: {shortfall}")
    return STATUS[result.status]
