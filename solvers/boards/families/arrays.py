"""`array:RxC,digits=Q,avoid=010`: a cell for each digit of each square, which weighs that digit."""

from collections.abc import Iterator
from math import prod

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board, Overlay
from ..geometry import Geometry
from .lattice import Tally, shifted, starts
from .maps import Region
from .shapes import Drawing, drawings, turned
from .spec import WRAPS, Spec, number_of

_DIGITS = "0123456789"
_USUAL_DIGITS = 2


def build(spec: Spec) -> Board:
    spec.allow("turns", digits=None, avoid=None, wrap=WRAPS)
    digits = number_of(spec.options, "digits", least=1) if spec.has("digits") else _USUAL_DIGITS
    if digits > len(_DIGITS):
        raise BadInput(f"an array may have up to {len(_DIGITS)} digits, not {digits}")
    region = Region(Geometry.box(spec.sides, wrap=spec.wrapped_axes), spec.map)
    squares = range(len(region.geometry.places))
    limits.require_size(len(squares) * digits)
    written = [f"digits={digits}"] if digits != _USUAL_DIGITS else []
    name = spec.name(*written, *spec.written("avoid", "turns", "wrap"))
    ground = Board(len(squares), name=name, geometry=region.geometry)
    covers = tuple((square,) for square in squares for _ in range(digits))
    return Board(
        len(covers),
        _lines(spec, digits, region),
        name,
        labels=[f"{square}={digit}" for square in squares for digit in range(digits)],
        quotas=[(range(square * digits, (square + 1) * digits), 1, 1) for square in squares],
        weights=[*range(digits)] * len(squares),
        overlay=Overlay(ground, covers, "array", digits),
    )


def _lines(spec: Spec, digits: int, region: Region) -> Iterator[list[int]]:
    """Where a shape wraps onto itself with two digits for one square, it can never appear."""
    shapes, tally = _shapes(spec, digits), Tally()
    for shape in shapes:
        tally.add(prod(map(len, starts(spec.sides, shape, spec.wrapped_axes))), len(shape))
    for shape in shapes:
        for places in shifted(spec.sides, list(shape), spec.wrapped_axes):
            squares = [one for one in map(region.cell_of, places) if one is not None]
            cells = set(zip(squares, map(int, shape.values()), strict=False))
            if len(squares) == len(places) and len(cells) == len(set(squares)):
                yield [square * digits + digit for square, digit in cells]


def _shapes(spec: Spec, digits: int) -> list[Drawing]:
    if not spec.has("avoid"):
        return []
    shapes = drawings(spec.options["avoid"], _DIGITS[:digits], len(spec.sides), "avoid=00+0/0")
    if not spec.has("turns"):
        return shapes
    return [
        dict(zip(one, shape.values(), strict=True)) for shape in shapes for one in turned(shape)
    ]
