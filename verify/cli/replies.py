"""What every command shares: it runs within its limits, and its reply is printed in one way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

import click

from ...solvers.boards.board import Board
from ...solvers.runtime.budget import parse_bytes, require_time_limit
from ...solvers.runtime.errors import Undecided
from ..files.boards import load_board_or_strip, load_boards
from ..files.fixed_cells import cells_in
from ..files.inputs import require_no_input
from ..files.writing import write_file
from ..modes import in_effect, require_taken
from ..output.progress import ProgressDisplay
from ..output.terminal import STATUS, complain, say, say_json, write
from ..results import Json, Known, Result
from ..verdicts import Verdict
from .flags import OUTPUTS, Command
from .watchdog import watchdog


class Reply(NamedTuple):
    result: Result
    rows: Callable[[], Iterable[str]]
    """The result as text."""
    document: str | None = None
    """What --to asks for. It is printed in place of the text, unless it has a `file`."""
    remarks: Sequence[str] = ()
    """What a printed document leaves out. They go to standard error."""
    file: str | None = None


@dataclass(frozen=True)
class Stated(Result):
    """For a command whose function of the API gives no result."""

    content: Json
    verdict: Verdict = Verdict.VERIFIED

    @property
    def status(self) -> Verdict:
        return self.verdict

    def json(self) -> Json:
        return self.content


def replying(command: Callable[..., Reply]) -> Command:
    """The command gets its `board` and any `other` loaded, and a display of progress.

    For a total, the board may be a `Strip`.
    """

    @wraps(command)
    def run(as_json: bool, **given: Any) -> int:
        require_mode(as_json, given)
        with limited(as_json, given):
            _load_boards(given)
            for name in given.keys() & {"marked", "unmarked"}:
                if isinstance(board := given["board"], Board):
                    given[name] = [cell for text in given[name] for cell in cells_in(text, board)]
            reply = command(**given)
        return finish(reply, as_json)

    return run


def _load_boards(given: dict[str, Any]) -> None:
    format, names = given.pop("format", None), [one for one in ("board", "other") if one in given]
    if isinstance(given.get("board"), tuple):  # of `check`, which takes a strip's template too
        templates = [one for one in given["board"] if "{n}" in one]
        others = [one for one in given["board"] if one not in templates]
        given["board"] = [*load_boards(others, format), *templates]
    elif given.get("total") and not given.get("plan"):
        given["board"] = load_board_or_strip(given["board"], format)
    else:
        given.update(zip(names, load_boards([given[one] for one in names], format), strict=True))


def require_mode(as_json: bool, given: Mapping[str, Any]) -> None:
    """The API does this too, but it never sees the flags that only shape the output."""
    command = str(click.get_current_context().command.name)
    require_taken(command, in_effect({**given, "json": as_json}))


@contextmanager
def limited(as_json: bool, options: dict[str, Any]) -> Iterator[None]:
    """Holds the limits among the options, adds a progress display, and says `undecided` in JSON."""
    seconds, memory = options.get("time_limit"), options.get("memory")
    require_time_limit(seconds)
    most_bytes = None if memory is None else parse_bytes(str(memory))
    for output in filter(None, map(click.get_current_context().params.get, OUTPUTS)):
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


def finish(reply: Reply, as_json: bool) -> int:
    """Print the result and what it falls short of, and give the exit status."""
    result, remarks = reply.result, []
    if reply.document is not None and reply.file:
        write_file(reply.file, reply.document)
        remarks.append(f"wrote {reply.file}")
    if as_json:
        say_json(result.json())
    elif reply.document is not None and not reply.file:
        write(reply.document)
        remarks += reply.remarks
    else:
        say(reply.rows())
    if isinstance(result, Known) and result.files:
        remarks.append(f"kept the proof and the checker in {result.files[0].parent}")
    for remark in (*remarks, *(f"undecided: {one}" for one in result.shortfalls)):
        complain(remark)
    return STATUS[result.status]
