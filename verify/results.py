"""What every result knows about itself: its status, its JSON, and how a notebook shows it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ..solvers.boards.board import Board, Cells, Fixed
from ..solvers.boards.families.strips import Strip
from .text import decimal
from .verdicts import Evidence, Verdict
from .wording import Conditions

if TYPE_CHECKING:
    from ..solvers.boards.symmetry_group import SymmetryGroup

Json = dict[str, Any]

_COUNTS = (
    "by_cell",
    "count",
    "counts",
    "expected",
    "factors",
    "modulus",
    "optima",
    "states",
    "total",
    "value",
)


def _shown(value: Any) -> str:
    if is_dataclass(value) and not isinstance(value, Board):
        shown = (
            f"{one.name}={_shown(getattr(value, one.name))}" for one in fields(value) if one.repr
        )
        return f"{type(value).__name__}({', '.join(shown)})"
    try:
        return repr(value)
    except ValueError:
        if isinstance(value, tuple):
            return f"({', '.join(map(_shown, value))},)"
        return f"<{type(value).__name__} of about {decimal(Fraction(value))}>"


class Result:
    """A frozen dataclass. Its JSON has the fields that it shows, and the properties in `ALSO`."""

    ALSO: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        """A dataclass would get a repr of its own, which fails on a number of over 4,300 digits."""
        cls.__repr__ = _shown  # type: ignore[method-assign]

    @property
    def shortfalls(self) -> Sequence[str]:
        """What was asked for, and not reached."""
        return ()

    @property
    def status(self) -> Verdict:
        return Verdict.UNDECIDED if self.shortfalls else Verdict.VERIFIED

    def json(self) -> Json:
        return json_of(self, *self.ALSO)


class Judged(Result):
    """A result with a verdict. It is true only if it is verified, so `assert` is safe on it."""

    @property
    def status(self) -> Verdict:
        return Verdict(self.verdict)  # type: ignore[attr-defined]  # a field, or a property

    def __bool__(self) -> bool:
        return bool(self.status)

    def json(self) -> Json:
        return {"verdict": self.status} | super().json()


@dataclass(frozen=True)
class Known(Result):
    """A result, with how it is known."""

    _: KW_ONLY
    evidence: Evidence
    note: str = ""
    """Where it came from, or why its evidence is not stronger."""
    wanted: Evidence = field(default=Evidence.COMPUTED, repr=False, compare=False)
    """The evidence that was asked for."""
    files: tuple[Path, ...] = field(default=(), repr=False, compare=False)
    """Where its certificates and the checker were kept."""

    @property
    def shortfalls(self) -> Sequence[str]:
        is_weak = self.evidence.strength < self.wanted.strength
        return [f"the result is {self.evidence}, but {self.note}"] if is_weak else []


@dataclass(frozen=True)
class Answer(Known):
    """About the sets of one board that agree with the fixed cells."""

    board: Board
    _: KW_ONLY
    marked: Cells = ()
    unmarked: Cells = ()
    symmetries: SymmetryGroup | None = field(default=None, repr=False)
    """If there are any, it counts their orbits."""

    @property
    def fixed(self) -> Fixed:
        return Fixed(self.marked, self.unmarked)

    @property
    def conditions(self) -> Conditions:
        return Conditions(bool(self.fixed), bool(self.symmetries))

    def json(self) -> Json:
        document = board_json(self.board) | super().json()
        if self.files:
            document["files"] = list(map(str, self.files))
        if self.symmetries:
            document |= {"group": self.symmetries.order, "symmetries": str(self.symmetries)}
        return document


class Displayed:
    """Lets a result show itself in notebooks, without knowing how it is drawn."""

    _draw: ClassVar[Callable[[Displayed], str] | None] = None
    """Gives a result's HTML. The API sets it."""

    def _repr_html_(self) -> str | None:
        return Displayed._draw(self) if Displayed._draw else None


def board_json(board: Board) -> Json:
    document = {"board": board.name, "cells": board.cells, "lines": len(board.lines)}
    if quotas := board.with_size_as_quota().quotas:
        document["quotas"] = len(quotas)
    return document | ({"reading": board.reading} if board.reading else {})


def json_of(record: Any, *properties: str) -> Json:
    """Counts become decimal strings, since other readers round large numbers."""
    shown = [
        one.name for one in sorted(fields(record), key=lambda one: bool(one.kw_only)) if one.repr
    ]
    return {name: _plain(getattr(record, name), name in _COUNTS) for name in (*shown, *properties)}


def _plain(value: object, is_count: bool) -> object:
    if isinstance(value, Board | Strip):
        return value.name
    if is_dataclass(value):
        return value.json() if isinstance(value, Result) else json_of(value)
    if isinstance(value, Mapping):
        return {key: _plain(item, is_count) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item, is_count) for item in value]
    is_text = isinstance(value, Path) or (is_count and not isinstance(value, Fraction | None))
    return str(value) if is_text else value
