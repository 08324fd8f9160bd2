"""The two things that can be audited as a program: a command, and a Python function."""

import ctypes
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

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput
from ...files.board_formats import write_board
from ...files.writing import writing
from ..read.claimed import Claimed, ReadOptions
from ..read.tables import TableLike, load_table, read_table
from ..results import Failure
from .runner import marked_environment, run_program

ProgramLike = str | Sequence[str | os.PathLike[str]] | Callable[[Board], TableLike]

_PLACEHOLDER = re.compile(r"\{(rows|cols|run|board)\}")
_WAIT_SECONDS = 0.05


class Failed(Exception):
    """The program gave no output to read."""

    def __init__(self, kind: Failure, text: str) -> None:
        super().__init__(text)
        self.kind = kind


def _timed_out(seconds: float) -> Failed:
    return Failed(Failure.TIMEOUT, f"the program ran into the time-out of {seconds:.3g} s")


@dataclass(frozen=True)
class Command:
    template: Sequence[str]
    environment: dict[str, str]
    board_file: Path

    @property
    def placeholders(self) -> set[str]:
        return {name for word in self.template for name in _PLACEHOLDER.findall(word)}

    def words(self, board: Board) -> tuple[str, ...]:
        values: dict[str, object] = {"board": self.board_file}
        if board.grid:
            values |= {"rows": board.grid.rows, "cols": board.grid.cols, "run": board.grid.run}
        return tuple(_PLACEHOLDER.sub(lambda name: str(values[name[1]]), w) for w in self.template)

    def run(self, board: Board, seconds: float, budget: Budget) -> bytes:
        if "board" in self.placeholders:
            with writing(self.board_file):
                self.board_file.write_text(write_board(board, "json"), encoding="utf-8")
        run = run_program(self.words(board), self.environment, seconds, budget)
        if run.stopped == Failure.TIMEOUT:
            raise _timed_out(seconds)
        if run.stopped:
            most = limits.PROGRAM_OUTPUT_BYTES >> 20
            raise Failed(run.stopped, f"the program printed a flood of output, over {most} MiB")
        if run.status:
            how = f"exit status {run.status}" if run.status > 0 else f"signal {-run.status}"
            last = run.errors.decode(errors="replace").strip().rpartition("\n")[2]
            said = f": {last:.300}" if last else ""
            raise Failed(Failure.CRASH, f"the program crashed with {how}{said}")
        return run.output


@dataclass(frozen=True)
class Function:
    function: Callable[[Board], TableLike]
    placeholders: set[str]
    """What varies from board to board, as if it were a command."""

    def words(self, board: Board) -> tuple[str, ...]:
        return (getattr(self.function, "__name__", "function"), board.name)

    def run(self, board: Board, seconds: float, budget: Budget) -> TableLike:
        """It runs in a thread, so that a board which is too hard for it can be given up."""
        tables: list[TableLike] = []
        errors: list[BaseException] = []

        def call() -> None:
            try:
                table = self.function(board)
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


Subject = Command | Function


def read_output(output: TableLike, options: ReadOptions) -> Claimed:
    """Text that a program gives is its output, and never the name of a file."""
    if isinstance(output, str):
        output = output.encode(errors="replace")
    if isinstance(output, bytes):
        return read_table(output, "its output", options)
    return load_table(output, options)


@contextmanager
def subject_of(program: ProgramLike, named: Board | None) -> Iterator[Subject]:
    if callable(program):
        yield Function(program, {"rows", "cols"} if named and named.grid else {"board"})
        return
    words = command_words(program)
    with marked_environment() as environment, tempfile.TemporaryDirectory() as folder:
        yield Command(words, environment, Path(folder, "board.json"))


def command_words(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    try:
        if isinstance(command, str):
            return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        return [os.fspath(word) for word in command]
    except ValueError as error:
        raise BadInput(f"the command cannot be split into words: {error}") from None
    except TypeError:
        raise BadInput("a program is a command, a list of its words, or a function") from None
