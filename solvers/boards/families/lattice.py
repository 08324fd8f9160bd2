"""What the families on a full grid share: directions, and the copies of a shape."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

from ...runtime import limits

Point = tuple[int, ...]
Shape = frozenset[Point]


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


def starts(sides: Sequence[int], shape: Iterable[Point]) -> list[range]:
    """For each axis, how far the shape can be shifted and still lie inside the grid."""
    axes = zip(*shape, strict=True)
    return [range(-min(axis), side - max(axis)) for side, axis in zip(sides, axes, strict=True)]


def wrapped(sides: Sequence[int], shape: Iterable[Point], origin: Point) -> Shape:
    """The shape on a torus, as seen from `origin`. Points that fall together count once."""
    return frozenset(
        tuple((x - o) % side for x, o, side in zip(point, origin, sides, strict=True))
        for point in shape
    )


def copies(sides: Sequence[int], shapes: Iterable[Shape], *, wrap: bool) -> Iterator[list[int]]:
    """Every shift of each shape, as a line. Too many are refused before any is built."""
    tally, kept = Tally(), []
    seen: set[Shape] = set()
    for given in shapes:
        shape = wrapped(sides, given, min(given)) if wrap else given
        if shape not in seen:
            tally.add(prod(sides if wrap else map(len, starts(sides, shape))), len(shape))
            kept.append(shape)
            seen.update([wrapped(sides, shape, point) for point in shape] if wrap else [shape])
    shifts = _on_torus if wrap else _inside
    return (line for shape in kept for line in shifts(sides, shape))


def _inside(sides: Sequence[int], shape: Shape) -> Iterator[list[int]]:
    offsets = [cell_at(sides, point) for point in shape]
    for start in product(*starts(sides, shape)):
        first = cell_at(sides, start)
        yield [first + offset for offset in offsets]


def _on_torus(sides: Sequence[int], shape: Shape) -> Iterator[list[int]]:
    for origin in product(*map(range, sides)):
        yield [cell_at(sides, point) for point in wrapped(sides, shape, origin)]
