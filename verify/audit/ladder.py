"""The boards that a program is tried on, and the smaller boards that a failure shrinks to."""

import random
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import isqrt

from ...solvers.boards.board import Board, Cells, Grid
from ...solvers.boards.families import grid_board, parse_spec
from ...solvers.runtime.errors import BadInput

USUAL_TOP = 36  # run5:6x6 is the smallest square with a count above 2^32
_HIGHEST_TOP = 144
_EXHAUSTIVE = 4  # cells
_SMALL_GRIDS = (
    "run2:2x2", "run2:3x3,diagonals=none", "run3:3x3", "bingo:3x3,free", "run3:3x4,wrap",
    "any2:4x4,diagonals=all", "run3:4x4", "run4:4x5", "run5:5x5",
)  # fmt: skip


def size(board: Board) -> tuple[int, int]:
    return board.cells, len(board.lines)


def largest(boards: Iterable[Board]) -> Board | None:
    return max(boards, key=size, default=None)


@dataclass(frozen=True)
class GridLadder:
    """For programs that take sides, and perhaps a run length. All else is as in `rules`."""

    rules: Grid
    placeholders: Collection[str]

    def rungs(self, top: int | None) -> Iterator[Board]:
        """Every shape up to 6 by 6, then the nearly square ones. No side is needlessly long."""
        sides = range(1, isqrt(top or _HIGHEST_TOP) + 2)
        shapes = (
            (rows, cols)
            for rows, cols in product(sides, sides)
            if max(rows, cols) <= 6 or abs(rows - cols) <= 1
        )
        return self._boards(shapes, top or _HIGHEST_TOP)

    def below(self, failed: Board) -> Iterator[Board]:
        """Every smaller board that the program can be asked for, the smallest first."""
        sides = range(1, failed.cells + 2)
        shapes = ((rows, cols) for rows in sides for cols in range(1, len(sides) // rows + 1))
        return (board for board in self._boards(shapes, failed.cells) if size(board) < size(failed))

    def has_all_below(self, failed: Board) -> bool:
        return True

    def _boards(self, shapes: Iterable[tuple[int, int]], top: int) -> Iterator[Board]:
        rules = self.rules
        runs = sorted({2, 3, 4, 5, rules.run or 5}) if "run" in self.placeholders else [rules.run]
        square = not {"rows", "cols"} <= set(self.placeholders)
        by_cells: dict[int, list[Grid]] = {}
        for (rows, cols), run in product(shapes, runs):
            if rows * cols - rules.free <= top and (rows == cols or not square):
                by_cells.setdefault(rows * cols, []).append(
                    replace(rules, rows=rows, cols=cols, run=run)
                )
        for cells in sorted(by_cells):
            boards = []
            for grid in by_cells[cells]:
                with suppress(BadInput):  # such as an even side with a free centre
                    boards.append(grid_board(grid))
            # A board with no cell, or one that is lost at the start, is no fair test.
            yield from sorted((b for b in boards if b.cells and () not in b.lines), key=size)


@dataclass(frozen=True)
class GeneralLadder:
    """For programs that read a board file. No board here has an empty line, or no cells."""

    own: Board | None

    def rungs(self, top: int | None) -> Iterator[Board]:
        rng = random.Random(0)
        boards = [board for cells in (1, 2) for board in _all_boards(cells)]
        boards += [
            _random_board(cells, rng.randint(1, 2 * cells), cells, rng)
            for cells in range(3, 13)
            for _ in range(3)
        ]
        boards += map(parse_spec, _SMALL_GRIDS)
        # Few short lines keep these easy for any method, while their counts pass 2^32 and 2^64.
        boards += [_random_board(cells, 6, 8, rng) for cells in (16, 20, 30, 40, 72)]
        boards += [parse_spec("run5:6x6"), *filter(None, [self.own])]
        return iter(sorted((b for b in dict.fromkeys(boards) if b.cells <= (top or 40)), key=size))

    def below(self, failed: Board) -> Iterator[Board]:
        """Every tiny board, the smallest first; then the failed one with one thing less."""
        for cells in range(1, min(failed.cells, _EXHAUSTIVE) + 1):
            yield from (board for board in _all_boards(cells) if size(board) < size(failed))
        for cell in range(failed.cells if failed.cells > 1 else 0):
            for kept in ([line for line in failed.lines if cell not in line], failed.lines):
                lines = [[c - (c > cell) for c in line if c != cell] for line in kept]
                yield Board(failed.cells - 1, filter(None, lines))
        for line in failed.lines:
            yield Board(failed.cells, set(failed.lines) - {line})

    def has_all_below(self, failed: Board) -> bool:
        return failed.cells <= _EXHAUSTIVE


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
