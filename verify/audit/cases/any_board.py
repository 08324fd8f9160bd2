"""The boards for a program that takes any board. None has an empty line, or no cells."""

import random
from collections.abc import Iterator
from itertools import combinations

from ....solvers.boards.board import Board, Cells, Fixed
from ....solvers.boards.families import parse_spec
from ...answers.loose import without_fixed

_EXHAUSTIVE = 4  # cells
_LARGEST_ALIKE = 16  # cells
_HEAVIEST = 1_000
_SPARSE_CELLS = (16, 20, 30, 40, 72, 73, 74, 75)
_SMALL_GRIDS = (
    "run2:2x2",
    "run2:3x3,diagonals=none",
    "run3:3x3",
    "bingo:3x3,free",
    "run3:3x4,wrap",
    "any2:4x4,diagonals=all",
    "run3:4x4",
    "run4:4x5",
    "run5:5x5",
    "run5:6x6",
)


def boards_like(model: Board | None, rng: random.Random) -> list[Board]:
    """Small boards with only such kinds of rule as the model has, and with no more cells."""
    if model and model.cells and not model.is_plain:
        sizes = (cells for cells in range(1, _LARGEST_ALIKE) for _ in range(3))
        boards = [_board_like(model, cells, rng) for cells in sizes]
    else:
        boards = _plain_boards(rng)
    fitting = (board for board in boards if model is None or board.cells <= model.cells)
    return sorted(filter(_has_a_free_cell, dict.fromkeys(fitting)), key=_extent)


def _extent(board: Board) -> tuple[int, int]:
    return board.cells, len(board.scopes)


def _plain_boards(rng: random.Random) -> list[Board]:
    boards = [board for cells in (1, 2) for board in _all_boards(cells)]
    for cells in range(3, 13):
        boards += (_random_board(cells, rng.randint(1, 2 * cells), cells, rng) for _ in range(3))
    boards += map(parse_spec, _SMALL_GRIDS)
    # Few short lines keep these easy for any method, while their counts pass 2^32 and 2^64.
    return boards + [_random_board(cells, 6, 8, rng) for cells in _SPARSE_CELLS]


def boards_below(failed: Board) -> Iterator[Board]:
    """Every tiny board, the smallest first; then the failed one with one thing less."""
    return filter(_has_a_free_cell, _smaller(failed))


def _smaller(failed: Board) -> Iterator[Board]:
    for cells in range(1, min(failed.cells, _EXHAUSTIVE) + 1) if failed.is_plain else ():
        yield from (board for board in _all_boards(cells) if _extent(board) < _extent(failed))
    for cell in range(failed.cells if failed.cells > 1 else 0):
        for fixed in (Fixed(unmarked=(cell,)), Fixed(marked=(cell,))):
            rest = without_fixed(failed, fixed)
            yield _unnamed(rest, lines=filter(None, rest.lines))
    for line in failed.lines:
        yield _unnamed(failed, lines=set(failed.lines) - {line})
    for quota in failed.quotas:
        yield _unnamed(failed, quotas=set(failed.quotas) - {quota})


def _unnamed(board: Board, **changes: object) -> Board:
    return board.changed(
        geometry=None, overlay=None, dominated=None, is_maximal=False, reading="", **changes
    )


def _has_a_free_cell(board: Board) -> bool:
    """Otherwise the table has one row, and a printout of that is easily misread."""
    return sum(len(line) == 1 for line in board.lines) < board.cells


def _all_boards(cells: int) -> Iterator[Board]:
    """Every board of up to two lines, and every one with no line inside another."""
    lines = [line for n in range(1, cells + 1) for line in combinations(range(cells), n)]

    def nested(chosen: tuple[Cells, ...]) -> bool:
        return any(set(a) <= set(b) for a, b in combinations(chosen, 2))

    for count in range(7):
        yield from (
            Board(cells, chosen)
            for chosen in combinations(lines, count)
            if count < 3 or not nested(chosen)
        )


def _random_board(cells: int, lines: int, reach: int, rng: random.Random) -> Board:
    starts = (rng.randint(0, cells - reach) for _ in range(lines))
    lengths = (1, 2, 2, 3, 3, 3, 4, 5) if reach == cells else (4, 5, 6)
    return Board(
        cells, [rng.sample(range(at, at + reach), min(reach, rng.choice(lengths))) for at in starts]
    )


def _board_like(model: Board, cells: int, rng: random.Random) -> Board:
    """A random board with only such rules as the model has, since a program may know no others.

    One set is made to be valid, or most of these boards would count nothing.
    """
    planted = rng.sample(range(cells), (cells + 2) // 3)
    lengths = map(len, rng.choices(model.lines, k=rng.randint(1, cells)) if model.lines else ())
    drawn = (rng.sample(range(cells), length) for length in lengths if length <= cells)
    lines = [line for line in drawn if not set(planted).issuperset(line)]
    others = sorted(set(range(cells)).difference(planted))
    quotas = []
    for own, least, most in rng.choices(model.quotas, k=cells // 2 + 1) if model.quotas else ():
        if least <= len(planted):
            marked = rng.sample(planted, rng.randint(least, min(most, len(planted))))
            unmarked = rng.sample(others, min(len(others), rng.randint(1, 4)))
            quotas.append((marked + unmarked, least, most if most < len(own) else None))
    weights = [min(weight, _HEAVIEST) for weight in rng.choices(model.weights, k=cells)]
    size = None if model.size is None else sum(weights[cell] for cell in planted)
    return Board(cells, lines, quotas=quotas, weights=weights, size=size)
