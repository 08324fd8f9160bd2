"""How a tile is drawn: its colour, and its outline."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...solvers.boards.board import Overlay
from ...solvers.boards.families.lattice import Point as Place
from ...solvers.boards.families.shapes import SIDEWAYS, in_corner, turns
from .layout import Panel, Point, Segment


class Tile(NamedTuple):
    squares: list[Point]
    colour: int
    outline: list[Segment]
    """It is open where the tile runs off the edge of a torus."""
    is_in_parts: bool


class Tiles:
    """The tiles of one board, which are coloured by as much as so many colours can tell apart.

    That is how each lies, or else only its shape. Dominoes also differ by the chessboard colour of
    their first square, which shows the frozen corners of an Aztec diamond.
    """

    def __init__(self, overlay: Overlay, panel: Panel, colours: int) -> None:
        assert overlay.ground.geometry is not None
        self._geometry, self._covers, self._panel = overlay.ground.geometry, overlay.covers, panel
        self._places = [self._unwrapped(squares) for squares in overlay.covers]
        lies = [tuple(sorted(in_corner(places))) for places in self._places]
        classes: Sequence[tuple[object, ...]] = lies
        self.coloured_by = "how it lies"
        if len(set(lies)) > colours:
            shape = {
                lie: min(tuple(sorted(one)) for one in turns(frozenset(lie))) for lie in set(lies)
            }
            classes, self.coloured_by = [shape[lie] for lie in lies], "its shape"
        elif all(len(lie) == 2 for lie in lies) and 2 * len(set(lies)) <= colours:
            parities = (sum(min(places)) % 2 for places in self._places)
            classes = list(zip(parities, lies, strict=True))
            self.coloured_by += ", and by whether it starts on an odd or an even square"
        number = {one: at % colours for at, one in enumerate(sorted(set(classes)))}
        self._colours = [number[one] for one in classes]

    @property
    def may_be_in_parts(self) -> bool:
        return any(map(self._is_in_parts, range(len(self._covers))))

    def drawn(self, cell: int) -> Tile:
        squares = [self._panel.cells[square] for square in self._covers[cell]]
        own, outline = set(self._places[cell]), []
        for (x, y), (*layer, row, column) in zip(squares, self._places[cell], strict=True):
            for down, right in SIDEWAYS:
                if (*layer, row + down, column + right) not in own:
                    across, along = x + right / 2, y + down / 2
                    ends = (
                        (across - down / 2, along - right / 2),
                        (across + down / 2, along + right / 2),
                    )
                    outline.append(ends)
        return Tile(squares, self._colours[cell], outline, self._is_in_parts(cell))

    def _unwrapped(self, squares: Sequence[int]) -> list[Place]:
        """Their places, moved past the edge of a torus where that makes the tile shorter."""
        places = [list(map(int, self._geometry.places[square])) for square in squares]
        for axis in self._geometry.wrap:
            assert self._geometry.sides is not None
            side, used = self._geometry.sides[axis], sorted({place[axis] for place in places})
            gaps = [(used[-1] - side, used[0]), *pairwise(used)]
            _, start = max(gaps, key=lambda gap: gap[1] - gap[0])
            for place in places:
                place[axis] += side * (place[axis] < start)
        return list(map(tuple, places))

    def _is_in_parts(self, cell: int) -> bool:
        """Whether it crosses an edge, lies in several layers, or has a gap."""
        places = self._places[cell]
        if places != [self._geometry.places[square] for square in self._covers[cell]]:
            return True
        reached, left = [places[0]], set(places[1:])
        for *layer, row, column in reached:
            beside = left & {(*layer, row + down, column + right) for down, right in SIDEWAYS}
            reached += beside
            left -= beside
        return bool(left)
