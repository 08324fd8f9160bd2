"""The boards that a program is tried on, and the smaller boards that a failure shrinks to.

A program must pass the low rungs. On the high ones it must not be wrong, but may show its limits.
"""

import random
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, groupby, product
from math import isqrt

from ....solvers.boards.board import Board, Cells, Grid
from ....solvers.boards.families import grid_board, parse_spec
from ....solvers.runtime.errors import BadInput
from ..results import extent

USUAL_TOP = 36  # run5:6x6 is the smallest square with a count above 2^32
_HIGHEST_TOP = 144
_EVERY_SHAPE = 6  # the low rungs have every shape up to this side
_RUNS = (2, 3, 4, 5)
_THIN_WIDTHS = (1, 2, 3)
_THIN_LENGTHS = (9, 17, 33, 65)  # each just past the bits of a machine word
_HIGH_SQUARES = (7, 8, 9)  # the counts of run5:8x8 pass 2^53, and those of 9x9 pass 2^64
_EXHAUSTIVE = 4  # cells
_GENERAL_TOP = 40
_SPARSE_CELLS = (16, 20, 30, 40, 72)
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
)


def holds(outer: Board, inner: Board) -> bool:
    """Whether a program that cannot do `inner` should be spared `outer`."""
    a, b = outer.grid, inner.grid
    if a and b:
        return a.rows >= b.rows and a.cols >= b.cols and (a.run or 0) >= (b.run or 0)
    return outer.cells >= inner.cells


@dataclass(frozen=True)
class GridLadder:
    """For programs that take sides, and perhaps a run length. All else is as in `rules`."""

    rules: Grid
    placeholders: Collection[str]
    own: Board | None
    """The board that the user named."""

    def low_rungs(self, top: int | None) -> Iterator[Board]:
        """Every shape up to 6 by 6, then the nearly square ones. No side is needlessly long."""
        top = top or _HIGHEST_TOP
        sides = range(1, isqrt(top) + 2)
        shapes = (
            (rows, cols)
            for rows, cols in product(sides, sides)
            if max(rows, cols) <= _EVERY_SHAPE or abs(rows - cols) <= 1
        )
        return self._boards(shapes, self._runs, top)

    def high_rungs(self) -> Iterator[Board]:
        """Every shape inside the named board; without one, long thin boards."""
        if self.own:
            return self._inside(self.rules)
        if self._is_square:
            return self._boards(zip(_HIGH_SQUARES, _HIGH_SQUARES, strict=True), self._runs)
        # Lines of the family `any` are too many on a long board.
        lengths = _THIN_LENGTHS[:2] if self.rules.family == "any" else _THIN_LENGTHS
        shapes = [*product(_THIN_WIDTHS, lengths), *product(lengths, _THIN_WIDTHS)]
        return self._boards(shapes, self._runs)

    def is_promised(self, board: Board) -> bool:
        """Whether the user has said that the program can do this board."""
        return self.own is not None and holds(self.own, board)

    def require_askable(self, board: Board) -> None:
        grid, rules = board.grid, self.rules
        run = grid.run if grid and "run" in self.placeholders else rules.run
        if not grid or grid != replace(rules, rows=grid.rows, cols=grid.cols, run=run):
            raise BadInput(f"the command cannot be asked for {board.name}: its rules are {rules}")
        if self._is_square and grid.rows != grid.cols:
            raise BadInput(f"the command needs both {{rows}} and {{cols}} for {board.name}")

    def below(self, failed: Board, *, is_low: bool) -> Iterator[Board]:
        """The smaller boards to try, the smallest first. Below a low rung, that is all of them."""
        if failed.grid and not is_low:
            boards = self._inside(failed.grid)
        else:
            sides = range(1, failed.cells + 2)
            shapes = ((rows, cols) for rows in sides for cols in range(1, len(sides) // rows + 1))
            boards = self._boards(shapes, self._runs, failed.cells)
        return (board for board in boards if extent(board) < extent(failed))

    def has_all_below(self, failed: Board, *, is_low: bool) -> bool:
        return is_low

    @property
    def _is_square(self) -> bool:
        return not {"rows", "cols"} <= set(self.placeholders)

    @property
    def _runs(self) -> list[int | None]:
        if "run" in self.placeholders and self.rules.run:
            return [*sorted({*_RUNS, self.rules.run})]
        return [self.rules.run]

    def _inside(self, grid: Grid) -> Iterator[Board]:
        return self._boards(product(range(1, grid.rows + 1), range(1, grid.cols + 1)), [grid.run])

    def _boards(
        self, shapes: Iterable[tuple[int, int]], runs: list[int | None], top: int | None = None
    ) -> Iterator[Board]:
        def places(grid: Grid) -> int:
            return grid.rows * grid.cols

        grids = [
            replace(self.rules, rows=rows, cols=cols, run=run)
            for (rows, cols), run in product(shapes, runs)
            if rows == cols or not self._is_square
            if top is None or rows * cols - self.rules.free <= top
        ]
        for _, alike in groupby(sorted(grids, key=places), places):
            boards = []
            for grid in alike:
                with suppress(BadInput):  # such as an even side with a free centre
                    boards.append(grid_board(grid))
            # A board with no cell, or one that is lost at the start, is no fair test.
            yield from sorted((b for b in boards if b.cells and () not in b.lines), key=extent)


@dataclass(frozen=True)
class GeneralLadder:
    """For programs that take any board. No board here has an empty line, or no cells."""

    own: Board | None

    def low_rungs(self, top: int | None) -> Iterator[Board]:
        return (board for board in self._rungs() if board.cells <= (top or _GENERAL_TOP))

    def high_rungs(self) -> Iterator[Board]:
        return (board for board in self._rungs() if not self.own or board.cells <= self.own.cells)

    def is_promised(self, board: Board) -> bool:
        return board == self.own

    def require_askable(self, board: Board) -> None:
        """A board file can hold any board."""

    def below(self, failed: Board, *, is_low: bool) -> Iterator[Board]:
        """Every tiny board, the smallest first; then the failed one with one thing less."""
        for cells in range(1, min(failed.cells, _EXHAUSTIVE) + 1):
            yield from (board for board in _all_boards(cells) if extent(board) < extent(failed))
        for cell in range(failed.cells if failed.cells > 1 else 0):
            for kept in ([line for line in failed.lines if cell not in line], failed.lines):
                lines = [[c - (c > cell) for c in line if c != cell] for line in kept]
                yield Board(failed.cells - 1, filter(None, lines))
        for line in failed.lines:
            yield Board(failed.cells, set(failed.lines) - {line})

    def has_all_below(self, failed: Board, *, is_low: bool) -> bool:
        return failed.cells <= _EXHAUSTIVE

    def _rungs(self) -> list[Board]:
        rng = random.Random(0)
        boards = [board for cells in (1, 2) for board in _all_boards(cells)]
        boards += [
            _random_board(cells, rng.randint(1, 2 * cells), cells, rng)
            for cells in range(3, 13)
            for _ in range(3)
        ]
        boards += map(parse_spec, _SMALL_GRIDS)
        # Few short lines keep these easy for any method, while their counts pass 2^32 and 2^64.
        boards += [_random_board(cells, 6, 8, rng) for cells in _SPARSE_CELLS]
        boards += [parse_spec("run5:6x6"), *filter(None, [self.own])]
        return sorted(dict.fromkeys(boards), key=extent)


Ladder = GridLadder | GeneralLadder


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
