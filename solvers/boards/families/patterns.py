"""`pattern:RxC,shape=XX/X.`: every copy of a drawn shape."""

from collections.abc import Iterable, Iterator
from math import lcm

from ..board import Board
from ..geometry import Geometry
from .lattice import Axes, Point, Shape, copies, overlaps_itself, starts
from .maps import on_map
from .shapes import drawn, turns
from .spec import WRAPS, Spec


def build(spec: Spec) -> Board:
    spec.allow("turns", "scaled", shape=None, wrap=WRAPS)
    sides, wrap = spec.sides, spec.wrapped_axes
    geometry = Geometry.box(sides, wrap=wrap)
    shapes: Iterable[Shape] = set(drawn(spec.options.get("shape", ""), len(sides)))
    if spec.has("turns"):
        shapes = {turned for shape in shapes for turned in turns(shape)}
    if spec.has("scaled"):
        shapes = (larger for shape in shapes for larger in _enlargements(shape, sides, wrap))
    name = spec.name(*spec.written("shape", "turns", "scaled", "wrap"))
    board = Board(len(geometry.places), copies(sides, shapes, wrap), name, geometry=geometry)
    return on_map(board, spec.map)


def _enlargements(shape: Shape, sides: Point, wrap: Axes) -> Iterator[Shape]:
    """The shape, and its multiples that fit: with wrap, those that do not overlap themselves."""
    yield shape
    if len(shape) == 1 or overlaps_itself(sides, shape, wrap):
        return
    for scale in range(2, lcm(*sides)):
        larger = frozenset(tuple(scale * x for x in point) for point in shape)
        if not all(starts(sides, larger, wrap)):
            return
        if not overlaps_itself(sides, larger, wrap):
            yield larger
