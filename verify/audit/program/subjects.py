"""The two things that can be audited as a program: a command, and a Python function."""

import ctypes
import inspect
import os
import re
import shlex
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput
from ....solvers.runtime.process import marked_environment, run
from ...files.board_formats import write_board
from ...files.writing import writing
from ...options import AuditingCommand
from ..cases.case import OF_THE_BOARD, OF_THE_SPEC, Case, filled, names_in, require_known, unescaped
from ..inputs import TableLike
from ..results import BOARD_FILE, Failure

ProgramLike = str | Sequence[str | os.PathLike[str]] | Callable[..., TableLike]

_WAIT_SECONDS = 0.05
_SHELL_SIGNS = "|&;<>"
_NOT_RUN = (126, 127)  # a shell's statuses for a program that it cannot run, or cannot find
_NOT_FOUND = re.compile(r"(?i)no such file|no module|(?:not|n't) (?:be )?(?:f[io]u?nd|open|exist)")
_SIDES = ("rows", "cols", "run")


class Failed(Exception):
    """The program gave no output to read."""

    def __init__(self, kind: Failure, text: str) -> None:
        super().__init__(text)
        self.kind = kind


class Call(NamedTuple):
    """All that a program gets for one run. Equal calls must have equal answers."""

    words: tuple[str, ...]
    stdin: str | None = None
    board: str | None = None
    """The text of the file that `{board}` names."""
    arguments: tuple[str, ...] = ()
    """Those of the words that differ from case to case."""


def _timed_out(seconds: float) -> Failed:
    return Failed(Failure.TIMEOUT, f"the program ran into the time-out of {seconds:.3g} s")


@dataclass(frozen=True)
class Inputs:
    """How cases are written for a command."""

    words: Sequence[str]
    stdin: str | None
    batch: str | None

    @classmethod
    def of(
        cls, words: Sequence[str], options: AuditingCommand, varied: Collection[str]
    ) -> "Inputs":
        stdin, batch = (text and unescaped(text) for text in (options["stdin"], options["batch"]))
        known = list(dict.fromkeys([*varied, *OF_THE_SPEC, *OF_THE_BOARD]))
        for word in words:
            require_known(word, known, "the command")
        require_known(stdin or "", known, "--stdin")
        inputs = cls(words, stdin, batch)
        if batch is not None:
            require_known(batch, ["cases", "count"], "--batch")
            if "cases" not in names_in(batch) or (stdin is None and options["cases"] is None):
                raise BadInput("--batch must hold {cases}, and --stdin must say what each case is")
            if any(map(names_in, words)) or "board" in inputs.told:
                raise BadInput("with --batch, all of a case must be in --stdin, and not in a file")
        if not inputs.told and options["cases"] is None:
            raise BadInput(
                "the command or --stdin must hold placeholders, such as {rows} and {cols} or "
                "{board}, to tell the program its board. To judge one output, give that as a file"
            )
        return inputs

    @property
    def told(self) -> set[str]:
        return {name for text in (*self.words, self.stdin or "") for name in names_in(text)}

    def call(self, cases: Sequence[Case], board_file: str = BOARD_FILE) -> Call:
        """There is more than one case only in a batch."""

        def text(template: str, case: Case) -> str:
            return filled(
                template,
                lambda name, style: board_file if name == "board" else case.written(name, style),
            )

        first = cases[0]
        stdin = None
        if first.text is not None or self.stdin is not None:
            texts = (text(self.stdin or "", one) if one.text is None else one.text for one in cases)
            stdin = "".join(map(_ended, texts))
        if self.batch is not None:
            stdin = self._batched(stdin or "", len(cases))
        board = (
            write_board(first.board.changed(labels=None), "json") if "board" in self.told else None
        )
        words = tuple(text(word, first) for word in self.words)
        varying = (word for word, own in zip(words, self.words, strict=True) if names_in(own))
        return Call(words, stdin, board, tuple(varying))

    def _batched(self, inputs: str, count: int) -> str:
        """Each input ends its row, so a new row right after `{cases}` adds no empty one."""
        template = str(self.batch).replace("{cases}\n", "{cases}")
        return _ended(filled(template, lambda name, _: inputs if name == "cases" else str(count)))


def _ended(text: str) -> str:
    return text.removesuffix("\n") + "\n"


class Command:
    def __init__(self, inputs: Inputs, environment: dict[str, str], folder: Path) -> None:
        self.told, self.call = inputs.told, inputs.call
        self._inputs, self._environment, self._folder = inputs, environment, folder
        self._has_run = False

    def run(self, cases: Sequence[Case], seconds: float, budget: Budget) -> bytes:
        board_file, input_file = self._folder / "board.json", self._folder / "input"
        call = self._inputs.call(cases, str(board_file))
        with writing(self._folder):
            input_file.write_bytes(os.fsencode(call.stdin or ""))
            if call.board:
                board_file.write_text(call.board, "utf-8")
        most = limits.PROGRAM_OUTPUT_BYTES
        with input_file.open("rb") as stdin:
            options: dict[str, Any] = {"stdin": stdin, "env": self._environment}
            options |= {"is_ours": False, "has_children": True, "most_bytes": most}
            status, output, errors = run(call.words, budget, seconds=seconds, **options)
        if max(len(output), len(errors)) > most:
            raise Failed(
                Failure.FLOOD, f"the program printed a flood of output, over {most >> 20} MiB"
            )
        if status is None:
            raise _timed_out(seconds)
        if status:
            raise self._crash(status, errors.decode(errors="replace").strip())
        self._has_run = True
        return output

    def _crash(self, status: int, errors: str) -> Exception:
        how = f"exit status {status}" if status > 0 else f"signal {-status}"
        last = errors.rpartition("\n")[2]
        said = f": {last:.300}" if last else ""
        if not self._has_run and (status in _NOT_RUN or self._names_a_lost_word(errors)):
            return BadInput(f"the command seems to be mistyped, as it ends with {how}{said}")
        return Failed(Failure.CRASH, f"the program crashed with {how}{said}")

    def _names_a_lost_word(self, errors: str) -> bool:
        """Whether the complaint is that a script, module or class of the command is not there."""
        words = re.findall(r"[\w./\\:-]+", " ".join(self._inputs.words[1:]))
        lost = (word for word in words if re.search("[A-Za-z]", word) and not os.path.exists(word))  # noqa: PTH110
        complaints = "\n".join(filter(_NOT_FOUND.search, errors.split("\n")))
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", complaints) for word in lost)


class Function:
    def __init__(
        self, function: Callable[..., TableLike], options: AuditingCommand, varied: Collection[str]
    ) -> None:
        if options["stdin"] is not None or options["batch"] is not None:
            raise BadInput("a function has no standard input")
        self._function, self._takes_text = function, options["cases"] is not None
        self._parameters = [] if self._takes_text else _parameters_of(function, varied)
        self.told = {name for _, name in self._parameters}
        board = options["board"]
        spec = Case(board).spec if not varied and isinstance(board, str | Board) else None
        if self.told == {"board"} and spec and len(spec.sides) == 2 and not spec.map:
            self.told |= {"rows", "cols"}  # it may count on a grid, so it gets only those

    def call(self, cases: Sequence[Case]) -> Call:
        (case,) = cases
        name = getattr(self._function, "__name__", "function")
        if self._takes_text:
            return Call((name,), case.text)
        values = {
            one: case.name if one == "board" else str(case.value(one))
            for _, one in self._parameters
        }
        words = tuple(f"{key or one}={values[one]}" for key, one in self._parameters)
        board = write_board(case.board, "json") if "board" in values else None
        return Call((name, *words), None, board, tuple(values.values()))

    def run(self, cases: Sequence[Case], seconds: float, budget: Budget) -> TableLike:
        """It runs in a thread, so that a board which is too hard for it can be given up."""
        (case,) = cases
        arguments = [case.value(name) for key, name in self._parameters if key is None]
        keywords = {key: case.value(name) for key, name in self._parameters if key}
        tables: list[TableLike] = []
        errors: list[BaseException] = []

        def call() -> None:
            try:
                table = self._function(
                    *([case.text] if self._takes_text else arguments), **keywords
                )
                tables.append(list(table) if isinstance(table, Iterator) else table)
            except BaseException as error:
                errors.append(error)

        _within_time(threading.Thread(target=call, daemon=True), seconds, budget)
        if errors:
            raise Failed(Failure.CRASH, f"the program crashed with {errors[0]!r:.300}")
        return tables[0]


def _within_time(thread: threading.Thread, seconds: float, budget: Budget) -> None:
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


def _parameters_of(
    function: Callable[..., object], varied: Collection[str]
) -> list[tuple[str | None, str]]:
    """For each parameter that it gets, its keyword or None, and the name of the value."""
    try:
        declared: Mapping[str, inspect.Parameter] = inspect.signature(function).parameters
    except ValueError:  # a compiled function may not say
        return [(None, "board")]
    known = list(dict.fromkeys([*varied, *OF_THE_SPEC, *OF_THE_BOARD]))
    plain = [
        one for one in declared.values() if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]
    required = [one for one in plain if one.default is one.empty]
    # With nothing varied, other names stand for the board, or else for the sides and the run.
    spare = [name for name in (_SIDES if required[1:] else ["board"]) if name not in declared]
    found: list[tuple[str | None, str]] = []
    for parameter in (one for one in plain if one in required or one.name in varied):
        if parameter.name not in known and (varied or not spare):
            raise BadInput(
                f"the function's parameter {parameter.name} stands for nothing. It is called by "
                f"name, with any of {', '.join(known)}"
            )
        name = parameter.name if parameter.name in known else spare.pop(0)
        found.append(
            (None if parameter.kind == parameter.POSITIONAL_ONLY else parameter.name, name)
        )
    if any(one.kind == one.VAR_KEYWORD for one in declared.values()):
        found += ((name, name) for name in varied if name not in declared)
    return found or [(None, "board")]


Subject = Command | Function


@contextmanager
def subject_of(
    program: ProgramLike, options: AuditingCommand, varied: Collection[str]
) -> Iterator[Subject]:
    if callable(program):
        yield Function(program, options, varied)
        return
    words = command_words(program)
    if not words:
        raise BadInput("the command is empty")
    inputs = Inputs.of(words, options, varied)
    with writing("a temporary folder"):
        temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with temporary as folder, marked_environment() as environment:
        yield Command(inputs, environment, Path(folder))


def command_words(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    try:
        if not isinstance(command, str):
            return [os.fspath(word) for word in command]
        command = command.replace("\\", "\\\\") if os.name == "nt" else command
        words = shlex.split(command)
    except ValueError as error:
        raise BadInput(f"the command cannot be split into words: {error}") from None
    except TypeError:
        raise BadInput("a program is a command, a list of its words, or a function") from None
    unquoted = re.sub(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|\{[^{}]*\}""", "", command)
    if sign := re.search(f"[{_SHELL_SIGNS}]+", unquoted):
        raise BadInput(
            f"the command has {sign[0]}, but it runs without a shell. Give the program's input "
            "with --stdin, or write the command as sh -c '...'"
        )
    return words
