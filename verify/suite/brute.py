"""Exhaustive searches, too plain to share a fault with any engine. Only small cases end."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import factorial

from ...solvers.boards.board import Cells, Plain


def minimal_blockers(board: Plain) -> list[Cells]:
    """Berge's method: add the lines one by one, and keep the sets whose every cell is needed."""
    found = {frozenset[int]()}
    for seen, line in enumerate(board.lines, 1):
        grown = {one | {cell} for one in found if one.isdisjoint(line) for cell in line}
        found = {one for one in found if not one.isdisjoint(line)}
        for one in grown:
            meetings = (one.intersection(other) for other in board.lines[:seen])
            if one == set().union(*(met for met in meetings if len(met) == 1)):
                found.add(one)
    return sorted(tuple(sorted(one)) for one in found)


def exact_blockers(
    lines: list[frozenset[int]], barred: frozenset[int] = frozenset()
) -> Iterator[Cells]:
    """The sets that meet each line exactly once, and have no barred cell."""
    if not lines:
        yield ()
        return
    for cell in min((line - barred for line in lines), key=len):
        rest = [line for line in lines if cell not in line]
        for others in exact_blockers(rest, barred.union(*(one for one in lines if cell in one))):
            yield tuple(sorted((cell, *others)))


def packings(board: Plain, size: int) -> Iterator[frozenset[Cells]]:
    """Every set of `size` disjoint lines: the first free cell starts a line, or is left out."""
    starting = [
        [(sum(1 << c for c in line), line) for line in board.lines if line[0] == cell]
        for cell in range(board.cells)
    ]
    shortest = min(map(len, board.lines))
    stack: list[tuple[int, tuple[Cells, ...]]] = [((1 << board.cells) - 1, ())]
    while stack:
        free, chosen = stack.pop()
        if len(chosen) == size:
            yield frozenset(chosen)
        elif free.bit_count() >= shortest * (size - len(chosen)):
            stack.append((free & (free - 1), chosen))
            for mask, line in starting[(free & -free).bit_length() - 1]:
                if mask & free == mask:
                    stack.append((free ^ mask, (*chosen, line)))


def mean_marks(board: Plain) -> Fraction:
    """Over every order of the cells. A line is complete when its last cell comes."""
    total = sum(
        min(max(map(turn.__getitem__, line)) for line in board.lines)
        for turn in permutations(range(1, board.cells + 1))
    )
    return Fraction(total, factorial(board.cells))
