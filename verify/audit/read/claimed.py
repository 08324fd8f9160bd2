"""What a file claims, and what the user says about how to read it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from ....solvers.runtime.errors import BadInput
from ..results import Ignored
from .series import Series
from .tokens import Token

LAYOUTS = ("down", "across", "list")


@dataclass(frozen=True)
class ReadOptions:
    """What the user says where a file alone leaves a doubt."""

    column: str | None = None
    layout: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    total: bool = False
    ignore: Sequence[str] = ()
    strict: bool = False

    def __post_init__(self) -> None:
        if self.layout not in (None, *LAYOUTS) or self.decimal not in (None, ".", ","):
            raise BadInput(
                f"the layout is one of {', '.join(LAYOUTS)}, and the decimal mark . or ,"
            )
        for pattern in self.ignore:
            try:
                re.compile(pattern)
            except (re.error, TypeError) as error:
                raise BadInput(
                    f"--ignore {pattern!r:.60} is no regular expression: {error}"
                ) from None


@dataclass(frozen=True)
class Entry:
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""
    text: str
    line: int


@dataclass(frozen=True)
class Rest:
    """All of a file that is not the table or its total. `accounts` must explain it."""

    lines: Sequence[str] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    table: Series | None = None
    series: Sequence[Series] = ()
    """Other columns, lists and rows."""
    loose: Sequence[Token] = ()
    """Numbers, times and the like that belong to no series."""
    skipped: Sequence[Ignored] = ()
    """Comments, and lines that `--ignore` matches."""


@dataclass(frozen=True)
class Claimed:
    name: str
    entries: Mapping[int, Entry]
    total: Entry | None
    reading: str
    """How the file was read."""
    probabilities: bool = False
    is_list: bool = False
    """Whether the file states no sizes, so that they count from 0."""
    rest: Rest = field(default_factory=Rest)


class NoTable(BadInput):
    """Nothing in the file looks like a table or a total."""


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Readers know lines but not the file, whose name is added here."""
    try:
        yield
    except BadInput as error:
        if error.file is not None:
            raise
        raise type(error)(error.cause, name, error.line or None) from None
