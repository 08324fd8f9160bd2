"""What the families on a full grid share: directions, and the copies of a shape."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from operator import add, mod

from ...runtime import limits

Point = tuple[int, ...]
Shape = frozenset[Point]
Axes = tuple[int, ...]


class Tally:
    """Counts lines before they are built, and stops as soon as they pass a limit."""

    def __init__(self) -> None:
        self.lines = self.incidences = 0

    def add(self, lines: int, length: int) -> None:
        self.lines += lines
        self.incidences += lines * length
        limits.require_size(0, self.lines, self.incidences)


def directions(reach: Sequence[int]) -> Iterator[Point]:
    """The steps that go at most reach[i] along axis i, with one of each opposite pair.

    Short steps come first: they have the most lines, so a `Tally` stops soonest.
    """
    origin = (0,) * len(reach)
    moves = [sorted(range(-most, most + 1), key=abs) for most in reach]
    return (step for step in product(*moves) if step > origin)


def cell_at(sides: Sequence[int], point: Iterable[int]) -> int:
    """The number of a place. It is linear, so it also gives what a step adds to a number."""
    cell = 0
    for side, x in zip(sides, point, strict=True):
        cell = cell * side + x
    return cell


def starts(sides: Sequence[int], shape: Iterable[Point], wrap: Axes = ()) -> list[range]:
    """For each axis, how far the shape can be shifted and still lie inside the grid."""
    return [
        range(side) if axis in wrap else range(-min(own), side - max(own))
        for axis, (side, own) in enumerate(zip(sides, zip(*shape, strict=True), strict=True))
    ]


def wrapped(sides: Sequence[int], shape: Iterable[Point], origin: Point, wrap: Axes) -> Shape:
    """The shape as seen from `origin`. Points that fall together count once."""
    return frozenset(
        tuple(
            (x - o) % side if axis in wrap else x - o
            for axis, (x, o, side) in enumerate(zip(point, origin, sides, strict=True))
        )
        for point in shape
    )


def overlaps_itself(sides: Sequence[int], shape: Shape, wrap: Axes) -> bool:
    return len(wrapped(sides, shape, min(shape), wrap)) < len(shape)


def copies(sides: Sequence[int], shapes: Iterable[Shape], wrap: Axes) -> Iterator[list[int]]:
    """Every shift of each shape, as a line. Too many are refused before any is built."""
    tally, kept = Tally(), []
    seen: set[Shape] = set()
    for given in shapes:
        shape = wrapped(sides, given, min(given), wrap)
        if shape not in seen:
            tally.add(prod(map(len, starts(sides, shape, wrap))), len(shape))
            kept.append(shape)
            seen.update([wrapped(sides, shape, one, wrap) for one in shape] if wrap else [shape])
    return (line for shape in kept for line in shifted(sides, list(shape), wrap))


def shifted(sides: Sequence[int], points: Sequence[Point], wrap: Axes) -> Iterator[list[int]]:
    """For each shift, the cell under each of the points."""
    offsets = [cell_at(sides, point) for point in points]
    for start in product(*starts(sides, points, wrap)):
        if wrap:
            yield [cell_at(sides, map(mod, map(add, point, start), sides)) for point in points]
        else:
            first = cell_at(sides, start)
            yield [first + offset for offset in offsets]
