"""`tiling:RxC,shape=XX`: a cell for each place of a shape, and a quota for each square."""

from collections.abc import Iterable

from ...runtime import limits
from ...runtime.errors import BadInput, TooLarge
from ..board import Board, Cells, Overlay, Quota
from ..geometry import Geometry
from .lattice import Axes, Point, Shape, copies, overlaps_itself
from .maps import Region
from .shapes import drawn, polyominoes, turns
from .spec import WRAPS, Spec, number_of

_Tile = frozenset[Shape]
"""One shape, in all the ways that it may lie."""


def build(spec: Spec) -> Board:
    spec.allow("turns", "once", "gaps", shape=None, ominoes=None, wrap=WRAPS)
    sides, wrap = spec.sides, spec.wrapped_axes
    region = Region(Geometry.box(sides, wrap=wrap), spec.map)
    geometry = region.geometry
    written, tiles = _tiles(spec)
    if not spec.has("once"):
        tiles = [frozenset().union(*tiles)]
    elif len(set(tiles)) < len(tiles):
        raise BadInput("with once, the shapes must differ, but two of these are the same")
    places: list[tuple[Cells, int]] = []
    for number, tile in enumerate(tiles):
        places += [(squares, number) for squares in _places(tile, region, sides, wrap)]
        _require_few(len(places))
    places.sort()
    over: list[list[int]] = [[] for _ in geometry.places]
    of_tile: list[list[int]] = [[] for _ in tiles]
    for cell, (squares, number) in enumerate(places):
        of_tile[number].append(cell)
        for square in squares:
            over[square].append(cell)
    quotas = [Quota(tuple(cells), 0 if spec.has("gaps") else 1, 1) for cells in over]
    if spec.has("once"):
        quotas += [Quota(tuple(cells), 1, 1) for cells in of_tile]
    name = spec.name(written, *spec.written("turns", "wrap", "once", "gaps"))
    covers = tuple(squares for squares, _ in places)
    ground = Board(len(over), name=name, geometry=geometry)
    return Board(
        len(places),
        name=name,
        labels=["+".join(map(str, squares)) for squares in covers],
        quotas=quotas,
        overlay=Overlay(ground, covers, has_gaps=spec.has("gaps")),
    )


def _tiles(spec: Spec) -> tuple[str, list[_Tile]]:
    """The option that gives them, in its usual spelling, and the tiles."""
    if spec.has("shape") == spec.has("ominoes"):
        raise BadInput(
            "a tiling needs either a shape, such as shape=XX, or ominoes, such as ominoes=5"
        )
    if spec.has("shape"):
        drawing = spec.options["shape"]
        shapes = drawn(drawing, len(spec.sides))
        tiles = [frozenset(turns(shape) if spec.has("turns") else [shape]) for shape in shapes]
        return f"shape={drawing}", tiles
    squares = number_of(spec.options, "ominoes", least=1)
    if squares > limits.OMINO:
        raise BadInput(f"ominoes may have up to {limits.OMINO} squares, not {squares}")
    if len(spec.sides) > 3:
        raise BadInput("ominoes need a grid with two or three sides")
    tiles, left = [], polyominoes(squares)
    for shape in sorted(left, key=sorted):
        if shape in left:
            left -= set(turns(shape))
            lying = frozenset((0, *point)[-len(spec.sides) :] for point in shape)
            tiles.append(frozenset(turns(lying)))
    return f"ominoes={squares}", tiles


def _places(tile: Iterable[Shape], region: Region, sides: Point, wrap: Axes) -> set[Cells]:
    """The sets of squares that it can cover. Where a short side wraps, it may not lie on itself."""
    places: set[Cells] = set()
    for shape in tile:
        if not overlaps_itself(sides, shape, wrap):
            places.update(region.inside(copies(sides, [shape], wrap)))
            _require_few(len(places))
    return places


def _require_few(places: int) -> None:
    if places > limits.CELLS:
        raise TooLarge(
            f"the shapes have more than {limits.CELLS:,} places, the limit for a board's cells"
        )
