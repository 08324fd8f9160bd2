"""What the reader is told, and what it hands to the judge."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from ...solvers.boards.board import Board
from ...solvers.boards.families.strips import Strip
from ...solvers.runtime.errors import BadInput


@dataclass(frozen=True)
class Parameters:
    """All that the reader knows of the board. A sequence has no one board, so no `full_size`."""

    name: str = ""
    full_size: int | None = None
    sides: tuple[int, ...] = ()
    numbers: frozenset[int] = frozenset()
    firsts: range = range(1, 2)
    """What F(0) may be, by the kind of board alone."""

    @classmethod
    def of(cls, board: Board | Strip) -> "Parameters":
        if isinstance(board, Strip):
            return cls(board.name, 0, board.spec.sides, frozenset(board.spec.sides))
        ground = board.ground
        sides = ground.geometry.sides if ground.geometry and ground.geometry.sides else ()
        numbers = {board.cells, board.full_size + 1, ground.cells, *sides}
        if board.lines or board.is_plain:
            numbers.add(len(board.lines))
        if board.quotas:
            numbers.add(len(board.quotas))
        if board.overlay and board.overlay.colours:
            numbers.add(board.overlay.colours)
        lengths = {board.grid.run} if board.grid and board.grid.run else set(map(len, board.lines))
        if len(lengths) == 1:
            numbers |= lengths
        firsts = range(1, 2) if board.is_plain else range(2 ** board.weights.count(0) + 1)
        return cls(board.name, board.full_size, sides, frozenset(numbers), firsts)


class Reason(StrEnum):
    """Why a number was passed over."""

    COMMENT = "a comment"
    IGNORED = "matched by --ignore"
    UNMATCHED = "not matched by --pattern"
    NOT_CHOSEN = "not chosen by --column"
    TIME = "a time"
    MEMORY = "a memory size"
    PARAMETER = "a parameter of the board"


@dataclass(frozen=True)
class Ignored:
    """A line that holds a number which was not judged."""

    line: int
    text: str
    reason: Reason


@dataclass(frozen=True)
class Entry:
    value: Fraction
    slack: Fraction
    """Half a unit in the last printed place; 0 for an integer or a fraction."""
    text: str
    line: int


@dataclass(frozen=True)
class Stray:
    """A number outside the table. It may stand only if it is the true total."""

    text: str
    value: Fraction | None
    line: int
    row: str


@dataclass(frozen=True)
class Claimed:
    name: str
    entries: Mapping[int, Entry]
    total: Entry | None
    reading: str
    probabilities: bool = False
    is_list: bool = False
    """Whether the file states no sizes, so that they count from 0."""
    strays: Sequence[Stray] = ()
    advice: Callable[[Collection[Stray]], str] = field(default=str, compare=False)
    """The flags that would pass over some of the strays."""
    ignored: tuple[Ignored, ...] = ()

    def require_no_stray_but(self, totals: Collection[int | Fraction | None]) -> None:
        if unsettled := [
            one for one in self.strays if one.value is None or one.value not in totals
        ]:
            first = unsettled[0]
            doubt = f"{first.text:.40} in {first.row[:80]!r} is neither in the table nor its total"
            cause = f"{doubt}. It may be an answer; if it is not, give {self.advice(unsettled)}"
            raise BadInput(cause, self.name, first.line)
