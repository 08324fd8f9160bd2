"""Groups: large sets of cells of which only a few can be marked, found from the lines alone.

Every group found here is *complete*: any `most` + 1 of its cells are a line. Such are the cliques
of a graph, the rows of `any3`, and the points of one straight line in no-three-in-line. The effort
is bounded, so on a large, dense board some groups go unfound. A group holds whatever quotas and
weights the board has.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from math import comb
from typing import NamedTuple

from ..runtime.budget import Budget
from .board import Board, Cells

_MOST_STEPS = 2_000_000  # for the pairs, and again for the longer lines: about a second each
_LONGEST_LINE = 16  # a step copies a line, so it is cheap only while lines are short


class Group(NamedTuple):
    """No line-free set has more than `most` of these cells."""

    cells: Cells
    most: int


def find_groups(board: Board, budget: Budget) -> list[Group]:
    """Complete groups, each larger than a line, that together hold many of the lines."""
    return [*_cliques(board, budget), *_groups_of_longer_lines(board, budget)]


def ungrouped_lines(board: Board, groups: Iterable[Group]) -> list[Cells]:
    """The lines that lie in none of the complete groups. With those groups, they say it all."""
    grouped = {line for group in groups for line in combinations(group.cells, group.most + 1)}
    return [line for line in board.lines if line not in grouped]


def neighbours_of(board: Board) -> list[int]:
    """For each cell, the cells that make a line of two with it, as bits."""
    neighbours = [0] * board.cells
    for a, b in (line for line in board.lines if len(line) == 2):
        neighbours[a] |= 1 << b
        neighbours[b] |= 1 << a
    return neighbours


def heavy_cliques(neighbours: Sequence[int], marking: Mapping[int, float]) -> set[Group]:
    """A maximal clique through each partly marked cell, which takes the most marked cells first."""

    def merit(cell: int, candidates: int) -> tuple[float, int]:
        return marking.get(cell, 0), (neighbours[cell] & candidates).bit_count()

    cliques = (_grow_clique(neighbours, (cell,), merit) for cell in marking)
    return {Group(clique, 1) for clique in cliques if len(clique) > 2}


def _cliques(board: Board, budget: Budget) -> Iterator[Group]:
    """A maximal clique through each pair that no earlier one holds."""
    neighbours = neighbours_of(board)
    grouped_with = [0] * board.cells
    steps = 0

    def merit(cell: int, candidates: int) -> tuple[float, int]:
        nonlocal steps
        steps += 1
        return 0, (neighbours[cell] & candidates).bit_count()

    for a, b in (line for line in board.lines if len(line) == 2):
        if grouped_with[a] >> b & 1 or not neighbours[a] & neighbours[b]:
            continue
        budget.check()
        clique = _grow_clique(neighbours, (a, b), merit)
        bits = sum(1 << cell for cell in clique)
        for cell in clique:
            grouped_with[cell] |= bits
        yield Group(clique, 1)
        if steps > _MOST_STEPS:
            return


def _grow_clique(
    neighbours: Sequence[int], start: Cells, merit: Callable[[int, int], tuple[float, int]]
) -> Cells:
    """Add the best candidate while there is one. `merit` takes a cell and all the candidates."""
    clique = list(start)
    candidates = neighbours[start[0]]
    for cell in start:
        candidates &= neighbours[cell]
    while candidates:
        _, best = max((merit(cell, candidates), cell) for cell in _cells_in(candidates))
        clique.append(best)
        candidates &= neighbours[best]
    return tuple(sorted(clique))


def _cells_in(bits: int) -> Iterator[int]:
    while bits:
        cell = bits.bit_length() - 1
        bits ^= 1 << cell
        yield cell


def _groups_of_longer_lines(board: Board, budget: Budget) -> Iterator[Group]:
    """A group's first line starts with its lowest cells, and so does a line to each other cell.

    So a line can only grow by the last cells of the lines that differ from it in nothing else.
    """
    by_length: dict[int, list[Cells]] = defaultdict(list)
    for line in board.lines:
        if 2 < len(line) <= _LONGEST_LINE:
            by_length[len(line)].append(line)
    lines = set(board.lines)
    grouped: set[Cells] = set()
    steps = 0
    for length, same_length in sorted(by_length.items()):
        for start, same_start in groupby(same_length, key=lambda line: line[:-1]):
            ends = [line[-1] for line in same_start]
            for i, end in enumerate(ends[:-1]):
                if (*start, end) in grouped:
                    continue
                budget.check()
                cells = [*start, end]
                for cell in ends[i + 1 :]:
                    steps += 1
                    if all((*rest, cell) in lines for rest in combinations(cells, length - 1)):
                        cells.append(cell)
                if len(cells) > length:
                    steps += comb(len(cells), length)
                    grouped.update(combinations(cells, length))
                    yield Group(tuple(cells), length - 1)
                if steps > _MOST_STEPS:
                    return
