"""Choosing a core: central cells that the board's symmetries map among themselves."""

from collections.abc import Iterator, Sequence

from ...boards.board import Board, Cells
from ...boards.symmetry import Permutation, image

MOST_CORE = 21  # the orbits of all 2^21 cubes take a tenth of a second to find
_MOST_ONE_MARK_CORE = 62  # a cube is the bits of one word
_CORE_GROWTH = 3  # cells by which a core must pass the last one to be worth a try
_WALK_STEPS = 3  # enough to tell the middle of a grid from its edge


def by_centrality(board: Board, orbits: Sequence[Cells]) -> list[Cells]:
    """Orbits of cells, the most central first: by the walks of a few steps that reach them."""
    reach = [1] * board.cells
    for _ in range(_WALK_STEPS):
        sums = [sum([reach[cell] for cell in line]) for line in board.scopes]
        reach = [0] * board.cells
        for line, total in zip(board.scopes, sums, strict=True):
            for cell in line:
                reach[cell] += total
    return sorted(orbits, key=lambda orbit: -reach[orbit[0]])


def possible_cores(orbits: Sequence[Cells]) -> Iterator[Cells]:
    """Ever larger unions of the first orbits."""
    core: Cells = ()
    last = 0
    for orbit in orbits[:-1]:
        core += orbit
        if last + _CORE_GROWTH <= len(core) <= MOST_CORE:
            last = len(core)
            yield core


def one_mark_core(board: Board, symmetries: Sequence[Permutation]) -> Cells:
    """The smallest quota of exactly one mark that the symmetries keep, if there is one."""
    quotas = [cells for cells, least, most in board.quotas if least == most == 1]
    for cells in sorted(quotas, key=len) if symmetries else ():
        if len(cells) <= _MOST_ONE_MARK_CORE and all(image(g, cells) == cells for g in symmetries):
            return cells
    return ()


def soonest_forgotten_first(board: Board, core: Cells, rest: Cells) -> Cells:
    """The core, so ordered that neighbouring cubes differ in cells that soon cease to matter."""
    place = {cell: i for i, cell in enumerate(rest)}
    lasts: dict[int, list[int]] = {cell: [] for cell in core}
    for line in board.scopes:
        for cell in lasts.keys() & line:
            lasts[cell].append(max(place.get(other, 0) for other in line))
    return tuple(sorted(core, key=lambda cell: sorted(lasts[cell], reverse=True)))
