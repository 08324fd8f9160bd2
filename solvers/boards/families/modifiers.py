"""The options that make one board from another, after any spec or the name of a file."""

from collections.abc import Collection, Iterable, Mapping

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board, Overlay
from .spec import number_of

MODIFIERS = ("matchings", "dominating", "maximal", "colours", "size", "blocker")
"""In the order in which they apply, however they are written."""


def modified(board: Board, options: Mapping[str, str], *, loops: bool) -> Board:
    """`loops` lets a line of one cell stand for an edge from that cell to itself."""
    for flag in ("matchings", "dominating", "maximal"):
        if options.get(flag):
            raise BadInput(f"{flag} takes no value")
    if "matchings" in options:
        board = _matchings(board)
    if "dominating" in options:
        board = _dominating(board, loops)
    if "maximal" in options:
        board = _maximal(board, loops)
    if "colours" in options:
        if "maximal" in options:
            raise BadInput("colours does not go with maximal")
        board = _coloured(board, number_of(options, "colours", least=1))
    if "size" in options:
        size = number_of(options, "size", least=0)
        if board.dominated:
            raise BadInput(
                "the dominating sets are this board's blockers, so size= would count those that "
                "leave out so many cells. For the dominating sets of that size, give "
                f"blocker={size}"
            )
        board = _of_size(board, size, f"size={size}")
    if "blocker" in options:
        blocker = number_of(options, "blocker", least=0)
        # No set has a size above that of all cells.
        size = board.full_size - blocker if blocker <= board.full_size else board.full_size + 1
        board = _of_size(board, size, f"blocker={blocker}")
    return board


def neighbourhoods(cells: int, edges: Iterable[Collection[int]]) -> list[set[int]]:
    """Each vertex of a graph, with its neighbours."""
    around = [{cell} for cell in range(cells)]
    for edge in edges:
        for cell in edge:
            around[cell].update(edge)
    return around


def _matchings(graph: Board) -> Board:
    """A cell for each edge, and at most one of them at each vertex."""
    _require_graph(graph.plain("matchings"), "matchings", loops=False)
    limits.require_size(len(graph.lines))
    meeting: list[list[int]] = [[] for _ in range(graph.cells)]
    for cell, edge in enumerate(graph.lines):
        for vertex in edge:
            meeting[vertex].append(cell)
    names = graph.labelled(range(graph.cells))
    return Board(
        len(graph.lines),
        name=f"{graph.name},matchings",
        labels=[f"{names[one]}+{names[other]}" for one, other in graph.lines],
        quotas=[(edges, 0, 1) for edges in meeting],
        overlay=Overlay(graph, graph.lines, "matching"),
        reading=graph.reading,
    )


def _dominating(graph: Board, loops: bool) -> Board:
    """Each cell with its neighbours is a line, so blockers are dominating sets."""
    _require_graph(graph, "dominating", loops)
    lines = neighbourhoods(graph.cells, graph.lines)
    return graph.changed(lines=lines, name=f"{graph.name},dominating", dominated=graph)


def _maximal(graph: Board, loops: bool) -> Board:
    """Each cell is marked or has a marked neighbour, unless a loop keeps it out anyway.

    The cells of a quota of at most one are neighbours too, as the edges at a vertex are.
    """
    others = [quota for quota in graph.quotas if (quota.min, quota.max) != (0, 1)]
    _require_graph(graph.changed(quotas=others, size=graph.size), "maximal", loops)
    looped = {line[0] for line in graph.lines if len(line) == 1}
    limits.require_quotas(0, sum(len(quota.cells) ** 2 for quota in graph.quotas))
    around = neighbourhoods(graph.cells, graph.scopes)
    quotas = [(own, 1, None) for cell, own in enumerate(around) if cell not in looped]
    return graph.changed(
        quotas=[*graph.quotas, *quotas], name=f"{graph.name},maximal", is_maximal=True
    )


def _require_graph(board: Board, option: str, loops: bool) -> None:
    needs = f"{option} needs a board whose lines are pairs"
    if board.has_quotas or (board.overlay and option != "maximal"):
        raise BadInput(f"{needs} and which has no quotas")
    if other := {len(line) for line in board.lines} - ({1, 2} if loops else {2}):
        raise BadInput(f"{needs}, and this has a line of {max(other)}")


def _coloured(board: Board, colours: int) -> Board:
    """A cell for each colour of each cell, and each line once in every colour."""
    ground = board.plain("colours")
    if ground.overlay:
        raise BadInput(f"colours does not apply to a {ground.overlay.noun}")
    incidences = sum(map(len, ground.lines))
    limits.require_size(*(colours * n for n in (ground.cells, len(ground.lines), incidences)))
    choices = [range(cell * colours, (cell + 1) * colours) for cell in range(ground.cells)]
    names = ground.labelled(range(ground.cells))
    covers = tuple((cell,) for cell, own in enumerate(choices) for _ in own)
    return Board(
        ground.cells * colours,
        ([choices[cell][c] for cell in line] for line in ground.lines for c in range(colours)),
        f"{ground.name},colours={colours}",
        labels=[f"{name}={colour + 1}" for name in names for colour in range(colours)],
        quotas=[(own, 1, 1) for own in choices],
        overlay=Overlay(ground, covers, "colouring", colours),
        reading=ground.reading,
    )


def _of_size(board: Board, size: int, option: str) -> Board:
    if board.size not in (None, size):
        raise BadInput(f"the board has the size {board.size} already")
    return board.changed(size=size, name=f"{board.name},{option}")
