"""`pattern:RxC,shape=XX/X.`: every copy of a drawn shape."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from math import lcm

from ...runtime.errors import BadInput
from ..board import Board
from ..geometry import Geometry
from .lattice import Point, Shape, copies, starts, wrapped
from .spec import Spec

_FLAGS = ("turns", "scaled", "wrap")


def build(spec: Spec) -> Board:
    spec.allow(*_FLAGS, shape=None)
    sides, wrap = spec.flat_sides(), spec.has("wrap")
    geometry = Geometry.box(sides, wrap=wrap)
    drawing = spec.options.get("shape", "").upper()
    shapes: Iterable[Shape] = {_drawn(part) for part in drawing.split("+")}
    if spec.has("turns"):
        shapes = {turned for shape in shapes for turned in _turns(shape)}
    if spec.has("scaled"):
        shapes = (larger for shape in shapes for larger in _enlargements(shape, sides, wrap))
    name = spec.name(f"shape={drawing}", *filter(spec.has, _FLAGS))
    return Board(len(geometry.places), copies(sides, shapes, wrap=wrap), name, geometry=geometry)


def _drawn(drawing: str) -> Shape:
    if "X" not in drawing or not re.fullmatch(r"[X./]+", drawing):
        raise BadInput(
            "a pattern needs a shape that is drawn with at least one X, such as shape=XX/X. "
            "(X is a cell, a dot is a gap, / starts a row, and + joins shapes)"
        )
    rows = enumerate(drawing.split("/"))
    return _in_corner([(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "X"])


def _in_corner(points: list[Point]) -> Shape:
    top, left = map(min, zip(*points, strict=True))
    return frozenset((r - top, c - left) for r, c in points)


def _turns(shape: Shape) -> Iterator[Shape]:
    """The shape's four quarter turns, each with its reflection."""
    for _ in range(4):
        shape = _in_corner([(c, -r) for r, c in shape])
        yield shape
        yield _in_corner([(c, r) for r, c in shape])


def _enlargements(shape: Shape, sides: Point, wrap: bool) -> Iterator[Shape]:
    """The shape, and its multiples that fit: on a torus, those that do not overlap themselves."""
    yield shape
    if len(shape) == 1 or (wrap and len(wrapped(sides, shape, (0, 0))) < len(shape)):
        return
    for scale in range(2, lcm(*sides)) if wrap else count(2):
        larger = frozenset((scale * r, scale * c) for r, c in shape)
        if not wrap and not all(starts(sides, larger)):
            return
        if not wrap or len(wrapped(sides, larger, (0, 0))) == len(shape):
            yield larger
