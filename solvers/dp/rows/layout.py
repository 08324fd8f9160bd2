"""A grid as the row DP sees it: how a state is packed, and what each row may hold."""

from math import ceil
from typing import NamedTuple

import numpy as np

from ...boards.board import Fixed, Grid
from ...runtime.errors import Undecided
from ...runtime.native import Array

DOWN, DOWN_RIGHT, DOWN_LEFT = range(3)
DIRECTIONS = 3

_MOST_COLUMNS = 20  # every subset of a row is listed
_WORD_BITS = 63  # words are signed


class Packing(NamedTuple):
    """A state is `depth` planes for each direction, and a plane has a bit for each column.

    Bit c of a direction's plane j says that the run which ends in column c is longer than j.
    """

    cols: int
    run: int
    depth: int
    planes_per_word: int
    words: int
    repeat: int
    """Multiplying a plane by this copies it into every plane of a word."""


class Row(NamedTuple):
    choices: Array
    """Each way to mark the row, as a mask of columns."""
    marks: Array
    """How many cells each choice marks."""
    recorded: Array
    """For each plane j, the columns in which a run of j + 1 cells is worth recording."""


class Layout:
    """The grid, turned so that its rows are short."""

    def __init__(self, grid: Grid, run: int, fixed: Fixed, clamp: bool) -> None:
        self.rows, self.cols = max(grid.rows, grid.cols), min(grid.rows, grid.cols)
        if self.cols > _MOST_COLUMNS:
            raise Undecided(f"the rows engine takes a shorter side of at most {_MOST_COLUMNS}")
        self._run = min(run, self.rows + 1)  # any longer line is just as impossible
        self._diagonals, self._clamp = grid.diagonals, clamp

        self._marked = [grid.places[cell] for cell in fixed.marked]
        self._unmarked = [grid.places[cell] for cell in fixed.unmarked]
        if grid.free:
            self._marked.append((grid.rows // 2, grid.cols // 2))
        if grid.cols > grid.rows:
            self._marked = [(col, row) for row, col in self._marked]
            self._unmarked = [(col, row) for row, col in self._unmarked]

        line = "1" * self._run
        self.legal_rows = [bits for bits in range(1 << self.cols) if line not in f"{bits:b}"]

        depth, planes_per_word = max(1, self._run - 1), _WORD_BITS // self.cols
        self.packing = Packing(
            cols=self.cols,
            run=self._run,
            depth=depth,
            planes_per_word=planes_per_word,
            words=ceil(DIRECTIONS * depth / planes_per_word),
            repeat=sum(1 << plane * self.cols for plane in range(planes_per_word)),
        )

    def row(self, row: int) -> Row:
        marked = sum(1 << c for r, c in self._marked if r == row)
        unmarked = sum(1 << c for r, c in self._unmarked if r == row)
        choices = [bits for bits in self.legal_rows if bits & (marked | unmarked) == marked]
        recorded = [
            sum(1 << col for col in range(self.cols) if self._records(way, length, row, col))
            for way in range(DIRECTIONS)
            for length in range(1, self.packing.depth + 1)
        ]
        marks = [bits.bit_count() for bits in choices]
        return Row(*(np.array(numbers, np.int64) for numbers in (choices, marks, recorded)))

    def _records(self, direction: int, length: int, row: int, col: int) -> bool:
        if length >= self._run or not self._has_lines(direction, row, col):
            return False
        rows_below = self.rows - 1 - row
        room = {
            DOWN: rows_below,
            DOWN_RIGHT: min(rows_below, self.cols - 1 - col),
            DOWN_LEFT: min(rows_below, col),
        }
        return not self._clamp or length + room[direction] >= self._run

    def _has_lines(self, direction: int, row: int, col: int) -> bool:
        """Whether a run in this direction, through this place, can be a line."""
        if direction == DOWN or self._diagonals == "all":
            return True
        if self._diagonals == "main":
            diagonal = row if direction == DOWN_RIGHT else self.cols - 1 - row
            return self.rows == self.cols and col == diagonal
        return self._diagonals == ("down" if direction == DOWN_RIGHT else "up")
