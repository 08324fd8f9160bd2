"""`collinearK:RxC`: any K points on one straight line, of any slope."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb, gcd

from ..board import Board
from ..geometry import Geometry
from .lattice import Point, Tally, cell_at, directions, starts
from .maps import on_map
from .spec import Spec


def build(spec: Spec) -> Board:
    spec.allow()
    length, geometry = spec.line_length(), Geometry.box(spec.sides)
    cells = len(geometry.places)
    tally, tracks = Tally(), []
    for track in [range(cells)] if length == 1 else _tracks(spec.sides, length):
        tally.add(comb(len(track), length), length)
        tracks.append(track)
    lines = (line for track in tracks for line in combinations(track, length))
    board = Board(cells, lines, spec.name(), geometry=geometry)
    return on_map(board, spec.map)


def _tracks(sides: Sequence[int], least: int) -> Iterator[range]:
    """The cells of each straight line that passes through at least `least` of them."""
    for step in directions([(side - 1) // (least - 1) for side in sides]):
        if gcd(*step) == 1:
            back = tuple(-x for x in step)
            ends = [(0,) * len(step), tuple((least - 1) * x for x in step)]
            stride = cell_at(sides, step)
            for start in product(*starts(sides, ends)):
                if _steps_inside(sides, start, back) == 0:
                    first = cell_at(sides, start)
                    last = first + _steps_inside(sides, start, step) * stride
                    yield range(first, last + 1, stride)


def _steps_inside(sides: Sequence[int], start: Point, step: Point) -> int:
    """How often the step can be taken from `start` without leaving the grid."""
    return min(
        (side - 1 - x if move > 0 else x) // abs(move)
        for side, x, move in zip(sides, start, step, strict=True)
        if move
    )
