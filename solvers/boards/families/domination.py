"""`,dominating`: each cell with its neighbours is a line, so blockers are dominating sets."""

from collections.abc import Collection, Iterable

from ...runtime.errors import BadInput
from ..board import Board

OPTION = "dominating"


def neighbourhoods(cells: int, edges: Iterable[Collection[int]]) -> list[set[int]]:
    """Each vertex of a graph, with its neighbours."""
    around = [{cell} for cell in range(cells)]
    for edge in edges:
        for cell in edge:
            around[cell].update(edge)
    return around


def dominating(graph: Board, *, loops: bool) -> Board:
    """`loops` lets a line of one cell stand for an edge from that cell to itself."""
    if other := {len(line) for line in graph.lines} - ({1, 2} if loops else {2}):
        raise BadInput(
            f"{OPTION} needs a board whose lines are pairs, and this has a line of {max(other)}"
        )
    return Board(
        graph.cells,
        neighbourhoods(graph.cells, graph.lines),
        f"{graph.name},{OPTION}",
        labels=graph.labelled(range(graph.cells)),
        geometry=graph.geometry,
        reading=graph.reading,
    )
