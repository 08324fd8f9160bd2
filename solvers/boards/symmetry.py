"""Symmetries: permutations of the cells that map lines to lines."""

from collections.abc import Iterable, Sequence

from .board import Board, Cells

Permutation = tuple[int, ...]
"""The image of each cell."""

_MOST_INCIDENCES = 200_000  # the search cannot be interrupted, so large boards go without


def grid_symmetries(board: Board) -> list[Permutation]:
    """The whole group of the grid's turns and reflections that keep the lines."""
    if board.grid is None:
        return [tuple(range(board.cells))]
    rows, cols, places = board.grid.rows, board.grid.cols, board.grid.places
    cell = {place: number for number, place in enumerate(places)}
    group = set()
    for flip_rows, flip_cols in ((0, 0), (0, 1), (1, 0), (1, 1)):
        moved = [
            (rows - 1 - r if flip_rows else r, cols - 1 - c if flip_cols else c) for r, c in places
        ]
        group.add(tuple(cell[r, c] for r, c in moved))
        if rows == cols:
            group.add(tuple(cell[c, r] for r, c in moved))
    lines = set(board.lines)
    return sorted(g for g in group if all(image(g, line) in lines for line in lines))


def generators(board: Board) -> list[Permutation]:
    """Generators of a group of symmetries; without a flat grid, found from the lines alone."""
    if board.grid and not board.grid.wrap:
        return grid_symmetries(board)[1:]
    edges = [(cell, board.cells + i) for i, line in enumerate(board.lines) for cell in line]
    if len(edges) > _MOST_INCIDENCES:
        return []
    import igraph

    graph = igraph.Graph(board.cells + len(board.lines), edges)
    found = graph.automorphism_group(color=[0] * board.cells + [1] * len(board.lines))
    return [tuple(g[: board.cells]) for g in found]


def elements(cells: int, group: Sequence[Permutation], most: int) -> list[Permutation] | None:
    """Every element of the group that the permutations generate; None if there are over `most`."""
    found = [tuple(range(cells))]
    seen = set(found)
    for member in found:
        fresh = {tuple(g[cell] for cell in member) for g in group} - seen
        seen |= fresh
        found += sorted(fresh)
        if len(found) > most:
            return None
    return found


def image(permutation: Permutation, cells: Iterable[int]) -> Cells:
    return tuple(sorted(permutation[cell] for cell in cells))


def orbits(sets: Iterable[Cells], group: Sequence[Permutation]) -> list[list[Cells]]:
    """The orbits of sets of cells under the group that the permutations generate."""
    seen: set[Cells] = set()
    found = []
    for first in sets:
        if first not in seen:
            seen.add(first)
            orbit = [first]
            for member in orbit:
                fresh = {image(g, member) for g in group} - seen
                seen |= fresh
                orbit += sorted(fresh)
            found.append(orbit)
    return found


def cell_orbits(cells: int, group: Sequence[Permutation]) -> list[Cells]:
    singles = orbits([(cell,) for cell in range(cells)], group)
    return [tuple(sorted(cell for (cell,) in orbit)) for orbit in singles]
