"""The two things that can be audited as a program: a command, and a Python function."""

import ctypes
import inspect
import os
import re
import shlex
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....solvers.boards.board import Board
from ....solvers.boards.families import is_flat_spec, line_length
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput
from ....solvers.runtime.process import marked_environment, run
from ...files.board_formats import write_board
from ...files.writing import writing
from ...options import Auditing
from ..claimed import Claimed, Parameters
from ..inputs import TableLike, load_table
from ..results import Failure
from .ladder import sides_of

ProgramLike = str | Sequence[str | os.PathLike[str]] | Callable[..., TableLike]

_PLACEHOLDER = re.compile(r"\{(rows|cols|run|board)\}")
_WAIT_SECONDS = 0.05


class Failed(Exception):
    """The program gave no output to read."""

    def __init__(self, kind: Failure, text: str) -> None:
        super().__init__(text)
        self.kind = kind


def _sides_and_run(board: Board) -> dict[str, int | None]:
    sides = zip(("rows", "cols"), sides_of(board), strict=False)
    return {**dict(sides), "run": line_length(board.name)}


def _timed_out(seconds: float) -> Failed:
    return Failed(Failure.TIMEOUT, f"the program ran into the time-out of {seconds:.3g} s")


@dataclass(frozen=True)
class Command:
    template: Sequence[str]
    stdin: str | None
    environment: dict[str, str]
    folder: Path

    @property
    def placeholders(self) -> set[str]:
        texts = [*self.template, self.stdin or ""]
        return {name for text in texts for name in _PLACEHOLDER.findall(text)}

    def words(self, board: Board) -> tuple[str, ...]:
        """The command, with its standard input as bash would take it."""
        given = () if self.stdin is None else ("<<<", self.stdin)
        return tuple(self._filled(word, board) for word in (*self.template, *given))

    def _filled(self, text: str, board: Board) -> str:
        values = {"board": self.folder / "board.json", **_sides_and_run(board)}
        return _PLACEHOLDER.sub(lambda name: str(values[name[1]]), text)

    def run(self, board: Board, seconds: float, budget: Budget) -> bytes:
        given = self._filled(self.stdin, board).removesuffix("\n") + "\n" if self.stdin else ""
        with writing(self.folder):
            (self.folder / "input").write_bytes(os.fsencode(given))
            if "board" in self.placeholders:
                (self.folder / "board.json").write_text(write_board(board, "json"), "utf-8")
        words = [self._filled(word, board) for word in self.template]
        most = limits.PROGRAM_OUTPUT_BYTES
        with (self.folder / "input").open("rb") as stdin:
            options: dict[str, Any] = {"stdin": stdin, "env": self.environment}
            options |= {"is_ours": False, "has_children": True}
            status, output, errors = run(words, budget, seconds=seconds, most_bytes=most, **options)
        if max(len(output), len(errors)) > most:
            raise Failed(
                Failure.FLOOD, f"the program printed a flood of output, over {most >> 20} MiB"
            )
        if status is None:
            raise _timed_out(seconds)
        if status:
            how = f"exit status {status}" if status > 0 else f"signal {-status}"
            last = errors.decode(errors="replace").strip().rpartition("\n")[2]
            said = f": {last:.300}" if last else ""
            raise Failed(Failure.CRASH, f"the program crashed with {how}{said}")
        return output


@dataclass(frozen=True)
class Function:
    function: Callable[..., TableLike]
    placeholders: set[str]
    """What varies from board to board, as if it were a command."""
    takes_sides: bool
    """Whether it is called with `rows`, `cols` and perhaps `run`, and not with a board."""

    def words(self, board: Board) -> tuple[str, ...]:
        return (getattr(self.function, "__name__", "function"), board.name)

    def run(self, board: Board, seconds: float, budget: Budget) -> TableLike:
        """It runs in a thread, so that a board which is too hard for it can be given up."""
        tables: list[TableLike] = []
        errors: list[BaseException] = []

        def call() -> None:
            try:
                table = self._table_of(board)
                tables.append(list(table) if isinstance(table, Iterator) else table)
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=call, daemon=True)
        deadline = time.monotonic() + seconds
        thread.start()
        try:
            while thread.is_alive():
                budget.check()
                budget.check_memory()
                if time.monotonic() > deadline:
                    raise _timed_out(seconds)
                thread.join(_WAIT_SECONDS)
        finally:
            if thread.is_alive() and thread.ident:
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))
        if errors:
            raise Failed(Failure.CRASH, f"the program crashed with {errors[0]!r:.300}")
        return tables[0]

    def _table_of(self, board: Board) -> TableLike:
        if not self.takes_sides:
            return self.function(board)
        values = _sides_and_run(board)
        return self.function(*(values[name] for name in values if name in self.placeholders))


Subject = Command | Function


def read_output(output: TableLike, options: Auditing, board: Parameters) -> Claimed:
    """Text that a program gives is its output, and never the name of a file."""
    if isinstance(output, str):
        output = output.encode(errors="replace")
    return load_table(output, options, board)


@contextmanager
def subject_of(program: ProgramLike, stdin: str | None, model: Board | None) -> Iterator[Subject]:
    if callable(program):
        if stdin is not None:
            raise BadInput("a function has no standard input")
        if (arguments := _required_arguments(program)) > 1:
            yield Function(program, set(("rows", "cols", "run")[:arguments]), takes_sides=True)
        else:
            varying = {"rows", "cols"} if model and is_flat_spec(model) else {"board"}
            yield Function(program, varying, takes_sides=False)
        return
    words = command_words(program)
    if not words:
        raise BadInput("the command is empty")
    with writing("a temporary folder"):
        temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with temporary as folder, marked_environment() as environment:
        yield Command(words, stdin, environment, Path(folder))


def _required_arguments(function: Callable[..., object]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a compiled function may not say
        return 1
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def command_words(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    try:
        if isinstance(command, str):
            return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        return [os.fspath(word) for word in command]
    except ValueError as error:
        raise BadInput(f"the command cannot be split into words: {error}") from None
    except TypeError:
        raise BadInput("a program is a command, a list of its words, or a function") from None
