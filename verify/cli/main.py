"""The `linefree` command: its subcommands, and how each kind of ending becomes an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..output.terminal import complain
from .options import owns_process

_COMMANDS = {
    "verify": "suite",
    "count": "count",
    "extremal": "extremal",
    "crosscheck": "crosscheck",
    "export": "certificates",
    "check": "certificates",
    "audit": "audits",
    "odds": "games",
    "race": "games",
    "report": "report",
    "board": "boards",
}


class _Commands(click.Group):
    """Loads a command's module only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"linefree.verify.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="linefree", message="linefree %(version)s")
def linefree() -> None:
    """Count, certify and audit F(k), the sets of k marked cells that hold no complete line.

    \b
    A board is a file, or a spec:
      8x8         five in a row, across, down or on any diagonal; the same as run5:8x8
      run4:6x7    four in a row
      any5:8x8    any five cells of a row, column or main diagonal
      bingo:5x5   whole rows, columns and main diagonals
    with the options ,diagonals=all|main|down|up|none and ,wrap and ,free.

    Exit status: 0 verified or done, 1 refuted, 2 bad input, 3 undecided, 4 internal error.

    \b
    Shell completion (for zsh, put zsh_source):
      eval "$(_LINEFREE_COMPLETE=bash_source linefree)"

    \b
    Example:
      linefree count run4:5x5
    """


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        return int(linefree.main(arguments, "linefree", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        complain(f"error: {error.format_message()}")
        complain(f"Try '{context.command_path if context else 'linefree'} --help'.")
        return 2
    except BadInput as error:
        complain(f"error: {error}")
        return 2
    except Undecided as reason:
        complain(f"undecided: {reason}")
        return 3
    except (click.Abort, KeyboardInterrupt):
        complain("interrupted: nothing was decided")
        return 130
    except Exception as error:
        if os.environ.get("LINEFREE_TRACEBACK"):
            raise
        kind = "" if isinstance(error, InternalError) else f"{type(error).__name__}: "
        complain(f"internal error: {kind}{error}")
        complain(
            "Believe nothing of this run, and please report it (LINEFREE_TRACEBACK=1 shows where)."
        )
        return 4


def main() -> None:
    sys.set_int_max_str_digits(0)  # exact odds have long fractions; readers have their own limit
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no engine uses it, and its threads spin
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    owns_process.set()
    status = run()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python would fail on it once more, with another status
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # collecting Numba's objects at exit takes longer than most counts
    sys.exit(status)
