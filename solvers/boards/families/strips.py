"""A strip is a spec with one long side, whose rules are the same in every row along that side."""

import re
from dataclasses import dataclass, replace
from math import prod

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board
from . import build
from .spec import Spec, number_of

_FAMILIES = ("run", "pattern", "tiling", "array")
_OBSTACLES = {
    "scaled": "its shapes grow with the board",
    "once": "it counts each shape over the whole board",
    "size": "it counts the marks over the whole board",
    "blocker": "it counts the marks over the whole board",
    "free": "its centre is unlike its other rows",
}
# How many times as far as a shape the rules reach, with each of these options.
_WIDENING = {"matchings": 2, "maximal": 2, "dominating": 3}


def why_no_strip(spec: Spec) -> str | None:
    if spec.family not in _FAMILIES:
        return f"only {', '.join(_FAMILIES)} boards have the same rules in every row"
    if spec.map:
        return "it has a map"
    if spec.options.get("diagonals") == "main":
        return "only a square has main diagonals"
    return next((f"with {key}, {why}" for key, why in _OBSTACLES.items() if spec.has(key)), None)


@dataclass(frozen=True)
class Strip:
    """A *row* is all the squares at one place along the long side, whichever side that is."""

    spec: Spec
    axis: int

    @classmethod
    def of(cls, spec: Spec, axis: int | None = None) -> "Strip":
        """By default it lies along the longest side."""
        if why := why_no_strip(spec):
            raise BadInput(f"{spec!s:.80} is no strip, since {why}")
        if max(spec.sides) > limits.STRIP_LENGTH:
            raise BadInput(f"{spec!s:.80} is longer than {limits.STRIP_LENGTH:.0e}, the limit")
        return cls(spec, spec.sides.index(max(spec.sides)) if axis is None else axis)

    @staticmethod
    def is_long(spec: Spec, times: int = 2) -> bool:
        """Whether one side is so many times as long as any other."""
        *others, longest = sorted(spec.sides)
        return bool(others) and longest >= times * others[-1]

    @property
    def name(self) -> str:
        return str(self.spec)

    @property
    def template(self) -> str:
        """Its spec in the usual spelling, with `{n}` for its length."""
        name = self.short_board().name
        sides = ["{n}" if at == self.axis else str(one) for at, one in enumerate(self.spec.sides)]
        return re.sub(r"(?<=:)[\dx]+", "x".join(sides), name, count=1)

    @property
    def length(self) -> int:
        return self.spec.sides[self.axis]

    def with_length(self, length: int) -> "Strip":
        sides = (length if at == self.axis else side for at, side in enumerate(self.spec.sides))
        return replace(self, spec=replace(self.spec, sides=tuple(sides)))

    def board(self) -> Board:
        return build(self.spec)

    def short_board(self) -> Board:
        """One that is quick to build, and long enough to have all the strip's rules."""
        return self.with_length(self.margin + 1).board()

    @property
    def margin(self) -> int:
        """No line or quota that touches a row so far from both ends is shaped by an end."""
        widening = prod(times for key, times in _WIDENING.items() if self.spec.has(key))
        if self.spec.family == "tiling":
            widening *= 2  # a square's quota has the tiles that reach it from either side
        if self.axis in self.spec.wrapped_axes:
            widening *= 2  # the first rows' lines wait in the last rows, where a row's own may end
        return widening * (self._longest_shape - 1) + 1

    @property
    def _longest_shape(self) -> int:
        """No shape spans more rows."""
        spec = self.spec
        if spec.has("ominoes"):
            return min(number_of(spec.options, "ominoes", least=1), limits.OMINO)
        shapes = (spec.options.get("shape") or spec.options.get("avoid", "")).split("+")
        extents = [spec.length or 1]
        for layers in (shape.split("|") for shape in shapes):
            rows = [layer.split("/") for layer in layers]
            sides = len(layers), max(map(len, rows)), max(len(row) for own in rows for row in own)
            is_turned = spec.has("turns") or len(spec.sides) > 3
            extents += sides if is_turned else [sides[self.axis - len(spec.sides)]]
        return max(extents)


def rows_of(board: Board, axis: int) -> list[list[int]]:
    """The cells of a strip's board by the first row that they touch, in an order that repeats."""
    geometry = board.ground.geometry
    assert geometry is not None and geometry.sides is not None
    covers = board.overlay.covers if board.overlay else [(cell,) for cell in range(board.cells)]
    along = [(place[axis], *place) for place in geometry.places]
    keys = [sorted(along[square] for square in squares) for squares in covers]
    rows: list[list[int]] = [[] for _ in range(geometry.sides[axis])]
    for cell in sorted(range(board.cells), key=keys.__getitem__):
        rows[int(keys[cell][0][0])].append(cell)
    return rows
