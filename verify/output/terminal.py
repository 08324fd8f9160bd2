"""Results to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction
from typing import Any

from ...solvers.runtime.errors import BadInput
from ..text import harmless
from ..verdicts import Verdict


class Status(IntEnum):
    """The exit statuses."""

    DONE = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_ERROR = 4
    INTERRUPTED = 130


STATUS = {
    Verdict.VERIFIED: Status.DONE,
    Verdict.REFUTED: Status.REFUTED,
    Verdict.UNDECIDED: Status.UNDECIDED,
}
_ENDLESS_WIDTH = 10_000  # columns, so that no row wraps in a pipe
_COLOURS: dict[str, str] = {
    Verdict.VERIFIED: "green",
    Verdict.REFUTED: "bold red",
    Verdict.UNDECIDED: "yellow",
}


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except (OSError, AttributeError) as error:
        cause = getattr(error, "strerror", "it is closed")
        raise BadInput(f"the result cannot be written to standard output: {cause}") from None


def say(rows: Iterable[str]) -> None:
    write("".join(harmless(row).rstrip() + "\n" for row in rows))


def ratio(value: Fraction) -> str:
    """`n/d`, even where d is 1."""
    return f"{value.numerator}/{value.denominator}"


def say_json(document: dict[str, Any]) -> None:
    """Counts of sets must be strings already. Fractions become `"n/d"`."""

    def encode(value: object) -> str:
        return ratio(value) if isinstance(value, Fraction) else str(value)

    # A CI runner would obey a `##[command]` in a user's text.
    write(json.dumps(document, default=encode).replace("##", "#\\u0023") + "\n")


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In a terminal, text wraps and verdicts have colour. In a pipe, each row is one plain line."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name in header:
        table.add_column(name, overflow="fold", no_wrap=name in ("verdict", "evidence", "claim"))
    for row in rows:
        table.add_row(*(Text(harmless(str(x)), _COLOURS.get(str(x), "")) for x in row))
    terminal = bool(sys.stdout and sys.stdout.isatty())
    console = Console(width=None if terminal else _ENDLESS_WIDTH, force_terminal=terminal)
    with console.capture() as captured:
        console.print(table)
    write("".join(row.rstrip() + "\n" for row in captured.get().splitlines()))


def complain(row: str) -> None:
    with suppress(OSError, AttributeError):
        sys.stderr.write(harmless(row) + "\n")
        sys.stderr.flush()
