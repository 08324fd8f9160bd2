"""`runK` in three or more dimensions, or on a cylinder. `grids.py` has it on a plane or a torus."""

from ...runtime.errors import BadInput
from ..board import Board
from ..geometry import Geometry
from .lattice import Point, copies, directions
from .maps import on_map
from .spec import WRAPS, Spec


def build(spec: Spec) -> Board:
    slopes = ("down", "up") if len(spec.sides) == 2 else ()
    spec.allow(diagonals=("all", *slopes, "none"), wrap=WRAPS)
    run, wrap = spec.line_length(), spec.wrapped_axes
    geometry = Geometry.box(spec.sides, wrap=wrap)
    if any(run > spec.sides[axis] for axis in wrap):
        raise BadInput(
            f"every side that wraps must be at least {run}, or a run would meet itself; "
            "a pattern board with wrap allows that"
        )
    diagonals = spec.options.get("diagonals", "all")
    steps = directions([1 if 1 < run <= side else 0 for side in spec.sides])
    shapes = (
        frozenset(tuple(i * x for x in step) for i in range(run))
        for step in steps
        if _counts(step, diagonals)
    )
    cells = len(geometry.places)
    lines = ([cell] for cell in range(cells)) if run == 1 else copies(spec.sides, shapes, wrap)
    name = spec.name(*spec.written("diagonals" if diagonals != "all" else "", "wrap"))
    return on_map(Board(cells, lines, name, geometry=geometry), spec.map)


def _counts(step: Point, diagonals: str) -> bool:
    is_along_an_axis = sum(map(abs, step)) == 1
    return is_along_an_axis or diagonals in ("all", "down" if step[-1] > 0 else "up")
