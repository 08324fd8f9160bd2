"""Packings: sets of pairwise disjoint lines. A blocker needs a cell of its own on each of them."""

import random
from collections.abc import Iterable, Sequence

from ..boards.board import Board, Cells, Fixed

_MOST_SWAPS = 500_000  # under a second
_DOUBLE_SWAP_CHANCE = 0.01  # giving up two lines for one lets the walk leave a dead end


def greedy_packing(lines: Iterable[Cells]) -> list[Cells]:
    """Each line that still fits, the shortest first. It takes one pass."""
    packing: list[Cells] = []
    used: set[int] = set()
    for line in sorted(filter(None, lines), key=len):
        if used.isdisjoint(line):
            packing.append(line)
            used.update(line)
    return packing


def disjoint_lines(lines: Sequence[Cells]) -> list[Cells]:
    """Many pairwise disjoint lines, by a seeded walk that swaps a line in for one, seldom two."""
    lines = sorted({line for line in lines if line}, key=lambda line: (len(line), line))
    if not lines:
        return []
    most_that_fit = len(set().union(*lines)) // len(lines[0])
    rng = random.Random(0)
    owner: dict[int, Cells] = {}
    chosen: set[Cells] = set()
    best: list[Cells] = []
    for turn in range(len(lines) + min(_MOST_SWAPS, len(lines) ** 3)):
        line = lines[turn] if turn < len(lines) else rng.choice(lines)
        clashes = {owner[cell] for cell in line if cell in owner}
        if len(clashes) > 2 or (len(clashes) == 2 and rng.random() >= _DOUBLE_SWAP_CHANCE):
            continue
        for clash in clashes:
            for cell in clash:
                del owner[cell]
        chosen -= clashes
        chosen.add(line)
        owner.update(dict.fromkeys(line, line))
        if len(chosen) > len(best):
            best = list(chosen)
            if len(best) == most_that_fit:
                break
    return sorted(best)


def remaining_packing(board: Board, fixed: Fixed) -> list[Cells]:
    """A packing of what is left of the lines once the fixed cells are decided."""
    unmet = filter(set(fixed.unmarked).isdisjoint, board.lines)
    return disjoint_lines([tuple(sorted(set(line).difference(fixed.marked))) for line in unmet])


def packed_first(packing: Sequence[Cells], cells: Iterable[int]) -> Cells:
    """The cells, line by line: a counter in this order sees that each line costs one."""
    return tuple(dict.fromkeys([*(cell for line in packing for cell in line), *cells]))
