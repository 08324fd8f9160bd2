"""Results to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Iterable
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


def complain(row: str) -> None:
    with suppress(OSError, AttributeError):
        sys.stderr.write(harmless(row) + "\n")
        sys.stderr.flush()
