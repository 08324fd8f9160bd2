"""The maps that an audit chooses for a grid."""

from collections.abc import Collection, Iterator
from itertools import count, product
from random import Random

from ....solvers.boards.families import Spec, build
from ....solvers.boards.families.maps import MISSING, SQUARE
from ....solvers.boards.families.modifiers import MODIFIERS

TRIED_WHOLE = 4
"""On a grid of up to so many squares, every map is tried."""

_SPARSE, _DENSE = 0.1, 0.4  # the chance that a square is missing

Map = tuple[str, ...]


def all_maps(spec: Spec) -> Iterator[Map]:
    """Those with the fewest missing squares come first."""
    rows, cols = spec.sides
    every = ("".join(marks) for marks in product(SQUARE + MISSING, repeat=rows * cols))
    return (_rows(marks, cols) for marks in sorted(every, key=lambda one: one.count(MISSING)))


def some_maps(spec: Spec, random: Random) -> Iterator[Map]:
    """Without end: each kind in turn. For a tiling, some are sure to have one."""
    rows, cols = spec.sides
    kinds = [(_scattered, _SPARSE), (_scattered, _DENSE), (_scattered, 0.0)]
    kinds += [(_with_a_bare_line, _SPARSE)]
    if spec.family == "tiling":
        kinds += [(_without_tiles, _SPARSE), (_without_tiles, _DENSE), (_without_tiles, _SPARSE)]
    for turn in count(random.randrange(len(kinds))):
        choose, share = kinds[turn % len(kinds)]
        missing = choose(spec, share, random)
        marks = "".join(MISSING if at in missing else SQUARE for at in range(rows * cols))
        yield _rows(marks, cols)


def with_a_square_back(rows: Map) -> Iterator[Map]:
    marks, cols = "".join(rows), len(rows[0])
    missing = (at for at, mark in enumerate(marks) if mark == MISSING)
    return (_rows(marks[:at] + SQUARE + marks[at + 1 :], cols) for at in missing)


def _rows(marks: str, cols: int) -> Map:
    return tuple(marks[start : start + cols] for start in range(0, len(marks), cols))


def _scattered(spec: Spec, share: float, random: Random) -> Collection[int]:
    return {at for at in range(spec.sides[0] * spec.sides[1]) if random.random() < share}


def _with_a_bare_line(spec: Spec, share: float, random: Random) -> Collection[int]:
    """A whole row, or a whole column, is missing too."""
    rows, cols = spec.sides
    row, col = divmod(random.randrange(rows * cols), cols)
    lines = range(row * cols, (row + 1) * cols), range(col, rows * cols, cols)
    return {*random.choice(lines), *_scattered(spec, share, random)}


def _without_tiles(spec: Spec, share: float, random: Random) -> Collection[int]:
    """Tiles are laid at random, and some are taken up. The squares left bare are the missing ones.

    So the map has a tiling, where squares that are missing at random would mostly leave none.
    """
    board = build(spec.with_options(**dict.fromkeys(MODIFIERS)))
    assert board.overlay is not None
    tiles = sorted(board.overlay.covers, key=lambda squares: (squares[0], random.random()))
    covered: set[int] = set()
    kept: set[int] = set()
    for squares in tiles:
        if covered.isdisjoint(squares):
            covered.update(squares)
            kept.update(squares if random.random() >= share else ())
    return set(range(board.ground.cells)) - kept
