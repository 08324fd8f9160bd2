"""The `linefree` command: its subcommands, and how each kind of ending becomes an exit status."""

import gc
import io
import os
import signal
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import NoReturn

import click

from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ...solvers.runtime.memory import whole_process
from ..files.inputs import forget_inputs
from ..output.terminal import Status, complain
from .watchdog import end_now, interrupt

_COMMANDS = {
    "count": "counts",
    "extremal": "sets",
    "chance": "counts",
    "sample": "sets",
    "sequence": "sequence",
    "audit": "audits",
    "export": "proofs",
    "check": "proofs",
    "crosscheck": "proofs",
    "verify": "suite",
    "odds": "games",
    "race": "games",
    "report": "games",
    "board": "boards",
}
_INTERRUPTED = "interrupted: nothing was decided"
_MOMENT = 0.01  # seconds
_signalled = threading.Event()


class _Commands(click.Group):
    """Loads a command's module only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f".{_COMMANDS[cmd_name]}", __package__)
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, click.Context(command, ctx, name), words)
        return name, command, words


def _refuse_repeats(command: click.Command, context: click.Context, words: list[str]) -> None:
    """Of a flag that takes one value, click would keep only the last."""
    *_, given = command.make_parser(context).parse_args(list(words))
    for flag, uses in Counter(given).items():
        if uses > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
            raise click.UsageError(f"{flag.opts[-1]} is given twice, but takes one value", context)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="linefree", message="linefree %(version)s")
def linefree() -> None:
    """Count the ways to mark cells of a board so that no line is complete, prove such counts, and
    audit the programs that print them.

    \b
    A line is any given set of cells. A board is a file, or a spec with these lines:
      run4:6x7                 four in a row, across, down or diagonally (8x8 is run5:8x8)
      run4:4x4x4               the same, in three or more dimensions
      any5:8x8                 any five cells of a row, column or main diagonal
      bingo:5x5                whole rows, columns and main diagonals
      collinear3:6x6           any three points on a straight line, of any slope
      pattern:8x8,shape=XX/X.  every copy of a shape: X is a cell, . a gap, / a new row
      tiling:8x8,shape=XX      none; its sets are the tilings by that shape
      array:5x5,avoid=010+0/0  those patterns of digits; digits=Q, by default 2
      tree:20, graph:20        the edges of a random tree or graph; also seed=S, weights=A..B
    A map may stand for the sides, as in run2:..#/... or run2:seats.txt: # is a missing square.

    \b
    Options follow a spec, each after a comma. The last six may follow a file too.
      diagonals=main   which diagonals count: all, main, down, up or none
      wrap             the grid is a torus; with wrap=across or wrap=down, a cylinder
      free             its centre starts marked
      turns, scaled    a shape's turns and reflections count too; so do its enlargements
      once, gaps       a tiling uses each shape once; it may leave squares uncovered
      colours=Q        count the colourings in which no line has only one colour
      size=K           only the sets of size K
      blocker=K        only the sets that leave out K cells
      matchings        on a graph, count the sets of edges of which no two meet
      maximal          on a graph, only the sets to which no cell can be added
      dominating       on a graph, each cell with its neighbours is a line

    Exit status: 0 verified or done, 1 refuted, 2 bad input, 3 undecided, 4 internal error,
    130 interrupted.

    \b
    Example:
      linefree count run4:5x5

    \b
    Shell completion (for zsh, put zsh_source):
      eval "$(_LINEFREE_COMPLETE=bash_source linefree)"
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, say what went wrong if anything did, and give the exit status."""
    forget_inputs()
    try:
        return int(linefree.main(arguments, "linefree", standalone_mode=False) or Status.DONE)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return Status.BAD_INPUT
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        complain(f"error: {error.format_message()}")
        complain(f"Try '{context.command_path if context else 'linefree'} --help'.")
        return Status.BAD_INPUT
    except BadInput as error:
        complain(f"error: {error}")
        return Status.BAD_INPUT
    except Undecided as reason:
        complain(f"undecided: {reason}")
        return Status.UNDECIDED
    except (Exception, KeyboardInterrupt) as error:
        # Compiled libraries turn an interrupt into errors of their own.
        if isinstance(error, click.Abort | KeyboardInterrupt) or _signalled.is_set():
            complain(_INTERRUPTED)
            return Status.INTERRUPTED
        if os.environ.get("LINEFREE_TRACEBACK"):
            traceback.print_exception(error)
        kind = "" if isinstance(error, InternalError) else f"{type(error).__name__}: "
        complain(f"internal error: {kind}{error}")
        complain(
            "Believe nothing of this run, and please report it (LINEFREE_TRACEBACK=1 shows where)."
        )
        return Status.INTERNAL_ERROR


def main() -> None:
    """Run the command as the whole of this process."""
    whole_process.set()
    sys.set_int_max_str_digits(0)  # exact odds have long fractions; readers have their own limit
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no engine uses it, and its threads spin
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is not for a terminal may be a file, such as SVG, which must be UTF-8.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    sys.unraisablehook = _repeat_lost_interrupt
    try:
        _on_signal(_unwind)
        status = run()
        _on_signal(_leave)
    except KeyboardInterrupt:
        _leave()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python would fail on it once more, with another status
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # collecting Numba's objects at exit takes longer than most counts
    sys.exit(int(status))


def _on_signal(handler: Callable[[int, FrameType | None], None]) -> None:
    signal.signal(signal.SIGTERM, handler)
    for name in ("SIGINT", "SIGHUP", "SIGQUIT"):
        number = getattr(signal, name, None)  # Windows has only the first
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


def _unwind(number: int, frame: FrameType | None) -> NoReturn:
    _signalled.set()
    raise KeyboardInterrupt


def _leave(number: int = 0, frame: FrameType | None = None) -> NoReturn:
    end_now(Status.INTERRUPTED)


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a finaliser or in a library's callback."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        again = threading.Timer(_MOMENT, interrupt)
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(lost)
