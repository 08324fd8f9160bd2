"""`pattern:RxC,shape=XX/X.`: every copy of a drawn shape."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import lcm

from ..board import Board
from ..geometry import Geometry
from .lattice import Point, Shape, copies, starts, wrapped
from .maps import on_map
from .shapes import drawn, turns
from .spec import Spec

_FLAGS = ("turns", "scaled", "wrap")


def build(spec: Spec) -> Board:
    spec.allow(*_FLAGS, shape=None)
    sides, wrap = spec.flat_sides(), spec.has("wrap")
    geometry = Geometry.box(sides, wrap=wrap)
    drawing = spec.options.get("shape", "")
    shapes: Iterable[Shape] = {drawn(part) for part in drawing.split("+")}
    if spec.has("turns"):
        shapes = {turned for shape in shapes for turned in turns(shape)}
    if spec.has("scaled"):
        shapes = (larger for shape in shapes for larger in _enlargements(shape, sides, wrap))
    name = spec.name(f"shape={drawing}", *filter(spec.has, _FLAGS))
    board = Board(len(geometry.places), copies(sides, shapes, wrap=wrap), name, geometry=geometry)
    return on_map(board, spec.map)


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
