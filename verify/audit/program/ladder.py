"""The boards that a program is tried on, and the smaller boards that a failure shrinks to.

With a named board, every rung fits inside it. Without one there are low rungs, which a program must
pass, and high ones, on which it must not be wrong but may show its limits.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from math import isqrt
from operator import ge

from ....solvers.boards.board import Board, Cells, Fixed
from ....solvers.boards.families import is_flat_spec, line_length, parse_spec, resized
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ...answers.loose import without_fixed
from ..results import extent

USUAL_TOP = 36  # run5:6x6 is the smallest square with a count above 2^32
_HIGHEST_TOP = 144
_EVERY_SHAPE = 6  # the low rungs have every shape up to this side
_EVERY_SIDE = 12  # inside a named board, every side up to this is tried
_MOST_LINES = 50_000  # families such as `any` have too many on a long board
_RUNS = (2, 3, 4, 5)
_THIN_WIDTHS = (1, 2, 3)
_THIN_LENGTHS = (9, 17, 33, 65)  # each just past the bits of a machine word
_HIGH_SQUARES = (7, 8, 9)  # the counts of run5:8x8 pass 2^53, and those of 9x9 pass 2^64
_EXHAUSTIVE = 4  # cells
_GENERAL_TOP = 40
_LARGEST_ALIKE = 16  # cells
_HEAVIEST = 1_000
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


def sides_of(board: Board) -> tuple[int, ...]:
    geometry = board.ground.geometry
    return geometry.sides or () if geometry else ()


@dataclass(frozen=True)
class GridLadder:
    """For programs that take sides, and perhaps a run length. All else is as in `rules`."""

    rules: Board
    placeholders: Collection[str]
    own: Board | None
    """The board that the user named."""

    def low_rungs(self, top: int | None) -> Iterator[Board]:
        """Every shape inside the named board; without one, up to 6 by 6 and then nearly square."""
        if self.own:
            return self._inside(self.own, top)
        top = top or _HIGHEST_TOP
        sides = range(1, isqrt(top) + 2)
        shapes = (
            (rows, cols)
            for rows, cols in product(sides, sides)
            if max(rows, cols) <= _EVERY_SHAPE or abs(rows - cols) <= 1
        )
        return self._boards(product(shapes, self._runs), top)

    def high_rungs(self) -> Iterator[Board]:
        """Long thin boards."""
        shapes = [*product(_THIN_WIDTHS, _THIN_LENGTHS), *product(_THIN_LENGTHS, _THIN_WIDTHS)]
        if self._is_square:
            shapes = [(side, side) for side in _HIGH_SQUARES]
        boards = self._boards(product(shapes, self._runs))
        return (board for board in boards if len(board.lines) <= _MOST_LINES)

    def holds(self, outer: Board, inner: Board) -> bool:
        """Whether a program that cannot do `inner` should be spared `outer`."""
        a, b = ((*sides_of(one), line_length(one.name) or 0) for one in (outer, inner))
        return all(map(ge, a, b))

    def require_askable(self, board: Board) -> None:
        run = line_length((board if "run" in self.placeholders else self.rules).name)
        rows, cols = sides_of(board) if is_flat_spec(board) else (0, 0)
        if board.name != resized(self.rules.name, rows, cols, run):
            raise BadInput(
                f"the command cannot be asked for {board.name}: its rules are {self.rules.name}"
            )
        if self._is_square and rows != cols:
            raise BadInput(f"the command needs both {{rows}} and {{cols}} for {board.name}")

    def below(self, failed: Board) -> Iterator[Board]:
        """The boards inside a failed one, the smallest first."""
        return (board for board in self._inside(failed, None) if extent(board) < extent(failed))

    @property
    def _is_square(self) -> bool:
        return not {"rows", "cols"} <= set(self.placeholders)

    @property
    def _runs(self) -> list[int | None]:
        run = line_length(self.rules.name)
        return [*sorted({*_RUNS, run})] if run and "run" in self.placeholders else [run]

    def _inside(self, outer: Board, top: int | None) -> Iterator[Board]:
        """Shorter runs are tried on small shapes only, and a long side is climbed in leaps."""
        own_run = line_length(outer.name)
        runs = [run for run in self._runs if run and own_run and run < own_run]
        shapes = list(product(*map(_lengths_up_to, sides_of(outer))))
        small = [(rows, cols) for rows, cols in shapes if max(rows, cols) <= _EVERY_SHAPE]
        return self._boards([*product(small, runs), *product(shapes, [own_run])], top)

    def _boards(
        self, rungs: Iterable[tuple[Sequence[int], int | None]], top: int | None = None
    ) -> Iterator[Board]:
        by_places = defaultdict(list)
        for (rows, cols), run in rungs:
            if rows == cols or not self._is_square:
                by_places[rows * cols].append(resized(self.rules.name, rows, cols, run))
        for places in sorted(by_places):
            if top and places > top + 1:  # a free centre is no cell
                return
            boards = []
            for spec in by_places[places]:
                with suppress(BadInput):  # such as an even side with a free centre
                    boards.append(parse_spec(spec))
            fair = (board for board in boards if self._is_fair(board))
            yield from sorted((b for b in fair if not top or b.cells <= top), key=extent)

    def _is_fair(self, board: Board) -> bool:
        """It must have a cell, not be lost at the start, and be no special case of its family."""
        is_usual = (board.grid is None) == (self.rules.grid is None)
        return board.ground.cells > 0 and () not in board.lines and is_usual


def _lengths_up_to(side: int) -> list[int]:
    words = (2**power + extra for power in range(side.bit_length()) for extra in (0, 1))
    return sorted(n for n in {*range(1, _EVERY_SIDE + 1), *words, side} if n <= side)


@dataclass(frozen=True)
class GeneralLadder:
    """For programs that take any board. No board here has an empty line, or no cells."""

    own: Board | None

    def low_rungs(self, top: int | None) -> Iterator[Board]:
        most = min(top or limits.CELLS, self.own.cells) if self.own else top or _GENERAL_TOP
        return (board for board in self._rungs() if board.cells <= most)

    def high_rungs(self) -> Iterator[Board]:
        return iter(self._rungs())

    def holds(self, outer: Board, inner: Board) -> bool:
        return outer.cells >= inner.cells

    def require_askable(self, board: Board) -> None:
        """A board file can hold any board."""

    def below(self, failed: Board) -> Iterator[Board]:
        return filter(_has_a_free_cell, self._smaller(failed))

    def _smaller(self, failed: Board) -> Iterator[Board]:
        """Every tiny board, the smallest first; then the failed one with one thing less."""
        is_plain = self.own is None or self.own.is_plain
        for cells in range(1, min(failed.cells, _EXHAUSTIVE) + 1) if is_plain else ():
            yield from (board for board in _all_boards(cells) if extent(board) < extent(failed))
        for cell in range(failed.cells if failed.cells > 1 else 0):
            for fixed in (Fixed(unmarked=(cell,)), Fixed(marked=(cell,))):
                rest = without_fixed(failed, fixed)
                yield _unnamed(rest, lines=filter(None, rest.lines))
        for line in failed.lines:
            yield _unnamed(failed, lines=set(failed.lines) - {line})
        for quota in failed.quotas:
            yield _unnamed(failed, quotas=set(failed.quotas) - {quota})

    def _rungs(self) -> list[Board]:
        rng = random.Random(0)
        if self.own and self.own.cells and not self.own.is_plain:
            alike = (
                _board_like(self.own, n, rng) for n in range(1, _LARGEST_ALIKE) for _ in range(3)
            )
            return sorted(filter(_has_a_free_cell, dict.fromkeys(alike)), key=extent)
        boards = [board for cells in (1, 2) for board in _all_boards(cells)]
        boards += [
            _random_board(cells, rng.randint(1, 2 * cells), cells, rng)
            for cells in range(3, 13)
            for _ in range(3)
        ]
        boards += map(parse_spec, _SMALL_GRIDS)
        # Few short lines keep these easy for any method, while their counts pass 2^32 and 2^64.
        boards += [_random_board(cells, 6, 8, rng) for cells in _SPARSE_CELLS]
        boards.append(parse_spec("run5:6x6"))
        return sorted(filter(_has_a_free_cell, dict.fromkeys(boards)), key=extent)


Ladder = GridLadder | GeneralLadder


def _unnamed(board: Board, **changes: object) -> Board:
    return board.changed(geometry=None, overlay=None, reading="", **changes)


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
