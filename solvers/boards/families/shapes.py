"""Flat shapes: drawn, turned, or all those of one size."""

import re
from collections.abc import Iterable, Iterator

from ...runtime.errors import BadInput
from .lattice import Point, Shape

_SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def drawn(drawing: str) -> Shape:
    if "X" not in drawing or not re.fullmatch(r"[X./]+", drawing):
        raise BadInput(
            "this board needs a shape that is drawn with at least one X, such as shape=XX/X. "
            "(X is a cell, a dot is a gap, / starts a row, and + joins shapes)"
        )
    rows = enumerate(drawing.split("/"))
    return _in_corner([(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "X"])


def _in_corner(points: Iterable[Point]) -> Shape:
    top, left = map(min, zip(*points, strict=True))
    return frozenset((r - top, c - left) for r, c in points)


def turns(shape: Shape) -> Iterator[Shape]:
    """The shape's four quarter turns, each with its reflection."""
    for _ in range(4):
        shape = _in_corner([(c, -r) for r, c in shape])
        yield shape
        yield _in_corner([(c, r) for r, c in shape])


def polyominoes(squares: int) -> set[Shape]:
    """The connected shapes of so many squares, each in every way that it can be turned."""
    shapes: set[Shape] = {frozenset([(0, 0)])}
    for _ in range(squares - 1):
        shapes = {
            _in_corner(shape | {beside})
            for shape in shapes
            for beside in {(r + down, c + right) for r, c in shape for down, right in _SIDEWAYS}
            if beside not in shape
        }
    return shapes
