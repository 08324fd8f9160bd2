"""`runK:AxBxC`: K cells in a row, in three or more dimensions."""

from ...runtime.errors import BadInput
from ..board import Board
from ..geometry import Geometry
from .lattice import copies, directions
from .spec import Spec


def build(spec: Spec) -> Board:
    spec.allow("wrap", diagonals=("all", "none"))
    run, wrap = spec.line_length(), spec.has("wrap")
    geometry = Geometry.box(spec.sides, wrap=wrap)
    if wrap and run > min(spec.sides):
        raise BadInput(f"with wrap, every side must be at least {run}, or a run would meet itself")
    options = []
    steps = directions([1 if 1 < run <= side else 0 for side in spec.sides])
    if spec.options.get("diagonals") == "none":
        steps = (step for step in steps if sum(map(abs, step)) == 1)
        options.append("diagonals=none")
    if wrap:
        options.append("wrap")
    cells = len(geometry.places)
    shapes = (frozenset(tuple(i * x for x in step) for i in range(run)) for step in steps)
    lines = ([cell] for cell in range(cells)) if run == 1 else copies(spec.sides, shapes, wrap=wrap)
    return Board(cells, lines, spec.name(*options), geometry=geometry)
