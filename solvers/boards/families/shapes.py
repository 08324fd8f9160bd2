"""Shapes: drawn, turned, or all those of one size."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product
from math import prod

from ...runtime.errors import BadInput
from .lattice import Point, Shape

Drawing = dict[Point, str]
"""The mark at each point of a shape."""

SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_SIGNS = "a dot is a gap, / starts a row, | starts a layer, and + joins shapes"


def drawings(text: str, marks: str, dimensions: int, example: str) -> list[Drawing]:
    """Of a text such as `XX/X.+XXX`. A flat shape in a box lies in one layer."""
    if dimensions > 3:
        raise BadInput("shapes need a grid with two or three sides")
    if dimensions == 2 and "|" in text:
        raise BadInput("| starts a layer, which needs a box with three sides")
    found = []
    for part in text.split("+"):
        if not part.strip("./|") or not re.fullmatch(rf"[{marks}./|]+", part):
            raise BadInput(
                f"this board needs a shape that is drawn with {' or '.join(marks)}, such as "
                f"{example} ({_SIGNS})"
            )
        found.append(
            {
                (depth, r, c)[-dimensions:]: mark
                for depth, layer in enumerate(part.split("|"))
                for r, row in enumerate(layer.split("/"))
                for c, mark in enumerate(row)
                if mark != "."
            }
        )
    return found


def drawn(text: str, dimensions: int) -> list[Shape]:
    return list(map(in_corner, drawings(text, "X", dimensions, "shape=XX/X.")))


def in_corner(points: Iterable[Point]) -> Shape:
    corner = list(map(min, zip(*points, strict=True)))
    return frozenset(tuple(x - low for x, low in zip(one, corner, strict=True)) for one in points)


def turned(points: Iterable[Point]) -> Iterator[list[Point]]:
    """The points, in their order, under each turn.

    A flat shape may be turned over, which makes 8 ways. A solid has its 24 rotations.
    """
    points = list(points)
    axes = range(len(points[0]))
    for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
        swaps = sum(one > other for one, other in combinations(order, 2))
        if len(axes) == 2 or prod(signs) == (-1) ** swaps:
            yield [tuple(signs[axis] * point[order[axis]] for axis in axes) for point in points]


def turns(shape: Shape) -> Iterator[Shape]:
    return map(in_corner, turned(shape))


def polyominoes(squares: int) -> set[Shape]:
    """The connected shapes of so many squares, each in every way that it can be turned."""
    shapes: set[Shape] = {frozenset([(0, 0)])}
    for _ in range(squares - 1):
        shapes = {
            in_corner(shape | {beside})
            for shape in shapes
            for beside in {(r + down, c + right) for r, c in shape for down, right in SIDEWAYS}
            if beside not in shape
        }
    return shapes
