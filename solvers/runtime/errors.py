"""The three ways that a question ends without an answer."""

from typing import Self


class BadInput(ValueError):
    """The caller's mistake: a bad board, file or option, or one past a stated limit.

    `file` and `line` say where it lies, if it lies in a file. The message starts with them.
    """

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{where}: {self.cause}"

    def within(self, subject: str) -> Self:
        """The same error, with the name of what it is about before its cause."""
        return type(self)(f"{subject}: {self.cause}", self.file, self.line)


class TooLarge(BadInput):
    """A board that is well formed, but past a limit."""


class Undecided(Exception):
    """A time, memory or size limit was reached. It is never a count and never a pass."""


class InternalError(Exception):
    """Engines disagree, or one failed. No answer of this run should be believed."""
