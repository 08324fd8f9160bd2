"""Symmetries: permutations of the cells that keep the lines, the quotas and the weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from ..runtime.budget import Budget
from ..runtime.errors import Undecided
from . import automorphisms, turns
from .board import NOTHING_FIXED, Board, Cells, Fixed
from .turns import Permutation as Permutation

Member = tuple[int, ...]
"""A set of cells, or a permutation."""

_SEARCH_SECONDS = 2.0
"""How long `generators` may search, for a caller who has no better idea of what they are worth."""

_SQUARE_TURNS = 8


def generators(board: Board, budget: Budget, worth: float = _SEARCH_SECONDS) -> list[Permutation]:
    """Generators of some group of symmetries, for speed: perhaps not all, and perhaps none.

    A grid gives its own. Otherwise the lines are searched, if the search should take less
    than the seconds that symmetries are `worth`.
    """
    geometry = board.ground.geometry and board.ground.geometry.cropped()
    if geometry and geometry.sides:
        few = turns.turn_count(geometry.sides) <= _SQUARE_TURNS
        moves = set(turns.all_turns(geometry) if few else turns.basic_turns(geometry))
        moves.update(turns.shifts(geometry))
        own = set(lifted(moves, board)) - {identity(board.cells)}
        return list(symmetries_among(sorted(own), board, budget))
    if automorphisms.least_seconds(board) > min(worth, _SEARCH_SECONDS, budget.seconds_left):
        return []
    try:
        return automorphisms.search(board, budget.part(_SEARCH_SECONDS), NOTHING_FIXED)
    except Undecided:
        budget.check()
        return []


def lifted(moves: Iterable[Permutation], board: Board) -> Iterator[Permutation]:
    """Moves of the ground as moves of the cells, if they take tiles to tiles. Colours stay."""
    if board.overlay is None:
        yield from moves
        return
    covers = board.overlay.covers
    over: dict[Cells, list[int]] = defaultdict(list)
    for cell, cover in enumerate(covers):
        over[cover].append(cell)
    for move in moves:
        targets = [over.get(image(move, cover), []) for cover in over]
        if list(map(len, targets)) == list(map(len, over.values())):
            target = dict(zip(chain(*over.values()), chain(*targets), strict=True))
            yield tuple(target[cell] for cell in range(board.cells))


def symmetries_among(
    moves: Iterable[Permutation], board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED
) -> Iterator[Permutation]:
    """The moves that keep the board, the marked cells and the unmarked ones."""
    lines, quotas = set(board.lines), set(board.quotas)
    for move in moves:
        budget.check()
        if (
            all(image(move, cells) == cells for cells in (fixed.marked, fixed.unmarked))
            and compose(board.weights, move) == board.weights
            and all(image(move, line) in lines for line in board.lines)
            and all(one._replace(cells=image(move, one.cells)) in quotas for one in board.quotas)
        ):
            yield move


def identity(cells: int) -> Permutation:
    return tuple(range(cells))


def compose(outer: Permutation, inner: Permutation) -> Permutation:
    return tuple(map(outer.__getitem__, inner))


def elements(
    cells: int, group: Sequence[Permutation], most: int, budget: Budget | None = None
) -> list[Permutation] | None:
    """Every element of the group that the permutations generate; None if there are over `most`."""
    found = [identity(cells)]
    seen = set(found)
    for member in found:
        if budget:
            budget.check()
        fresh = {compose(g, member) for g in group} - seen
        seen |= fresh
        found += sorted(fresh)
        if len(found) > most:
            return None
    return found


def image(permutation: Permutation, cells: Iterable[int]) -> Cells:
    return tuple(sorted(map(permutation.__getitem__, cells)))


def closures(
    firsts: Iterable[Member], images: Callable[[Member], set[Member]]
) -> Iterator[list[Member]]:
    """All that `images` leads to from each first member, unless an earlier one led to it."""
    seen: set[Member] = set()
    for first in firsts:
        if first not in seen:
            seen.add(first)
            members = [first]
            for member in members:
                fresh = images(member) - seen
                seen |= fresh
                members += sorted(fresh)
            yield members


def orbits(sets: Iterable[Cells], group: Sequence[Permutation]) -> list[list[Cells]]:
    """The orbits of sets of cells under the group that the permutations generate."""
    return list(closures(sets, lambda cells: {image(g, cells) for g in group}))


def cell_orbits(cells: int, group: Sequence[Permutation]) -> list[Cells]:
    singles = orbits([(cell,) for cell in range(cells)], group)
    return [tuple(sorted(cell for (cell,) in orbit)) for orbit in singles]
