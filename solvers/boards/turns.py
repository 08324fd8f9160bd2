"""The symmetries that a grid suggests: turns and reflections, and on a torus shifts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from math import factorial, prod

from .geometry import Geometry, Place

Permutation = tuple[int, ...]
"""The image of each cell."""


def turn_count(sides: Sequence[int]) -> int:
    """How many turns and reflections a box has: its axes flip, and those of one length swap."""
    equal = Counter(side for side in sides if side > 1)
    return prod((1 << axes) * factorial(axes) for axes in equal.values())


def all_turns(geometry: Geometry) -> Iterator[Permutation]:
    """Every turn or reflection of the box that takes cells to cells."""
    sides = geometry.sides or ()
    equal = [_axes_of(sides, side) for side in set(sides) if side > 1]
    axes = [axis for group in equal for axis in group]
    for orders in product(*map(permutations, equal)):
        source = dict(zip(axes, (axis for order in orders for axis in order), strict=True))
        for count in range(len(axes) + 1):
            for flipped in combinations(axes, count):
                yield from _turn(geometry, source, flipped)


def basic_turns(geometry: Geometry) -> Iterator[Permutation]:
    """A few reflections that generate all the turns of a full grid."""
    sides = geometry.sides or ()
    for side in sorted(set(sides) - {1}):
        first, *others = _axes_of(sides, side)
        yield from _turn(geometry, {}, [first])
        for other in others:
            yield from _turn(geometry, {first: other, other: first}, [])


def shifts(geometry: Geometry) -> Iterator[Permutation]:
    """One step along each axis that wraps, if it takes cells to cells."""
    for axis in geometry.wrap:
        side = (geometry.sides or ())[axis]
        moved = ((*p[:axis], (p[axis] + 1) % side, *p[axis + 1 :]) for p in geometry.places)
        yield from _as_permutation(geometry, moved)


def _axes_of(sides: Sequence[int], length: int) -> list[int]:
    return [axis for axis, side in enumerate(sides) if side == length]


def _turn(geometry: Geometry, source: dict[int, int], flipped: Sequence[int]) -> list[Permutation]:
    """Each axis takes the coordinates of its `source`, and the `flipped` ones run backwards."""
    old = list(zip(*geometry.places, strict=True))
    new: list[Iterable[float]] = []
    for axis, side in enumerate(geometry.sides or ()):
        values = old[source.get(axis, axis)] if old else ()
        new.append([side - 1 - x for x in values] if axis in flipped else values)
    return _as_permutation(geometry, zip(*new, strict=True))


def _as_permutation(geometry: Geometry, moved: Iterable[Place]) -> list[Permutation]:
    """The permutation, or nothing if a cell has moved to where there is none."""
    cell = {place: number for number, place in enumerate(geometry.places)}
    try:
        return [tuple(cell[place] for place in moved)]
    except KeyError:
        return []
