"""The frontier DP from end to end: fix cells, split the board, plan and sweep each piece."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ..runtime.budget import Budget
from .cubes import Ledger, sweep_plan
from .pieces import components, multiply, power, remaining_lines, renumbered
from .plan import Plan, make_plan

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Piece:
    """A connected part of a board, renumbered. Equal pieces are counted once."""

    board: Board
    sizes: Cells
    """What marking each cell adds to k."""
    cells: Cells = field(compare=False)
    """Its cells' numbers on the whole board."""
    hints: list[Cells] = field(compare=False)

    def plan(self, budget: Budget) -> Plan:
        # A symmetry of the lines need not respect unequal sizes.
        return make_plan(self.board, self.hints, budget, cores=len(set(self.sizes)) == 1)


def count_sets(
    board: Board,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    sizes: Sequence[int] | None = None,
    ledgers: Callable[[int], Ledger] | None = None,
    cluster: Client | None = None,
) -> list[int]:
    """F(k) for every k, among the sets that agree with `fixed`.

    With `sizes`, cell c counts sizes[c] towards k. `ledgers` gives each piece's checkpoint.
    """
    sizes = sizes or [1] * board.cells
    pieces = split(board, fixed, sizes, budget)
    if pieces is None:
        return [0] * (sum(sizes) + 1)
    counts = [0] * sum(sizes[cell] for cell in fixed.marked) + [1]
    for number, (piece, copies) in enumerate(Counter(pieces).items()):
        if piece.board.lines:
            ledger = ledgers(number) if ledgers else None
            part = sweep_plan(piece.board, piece.plan(budget), piece.sizes, budget, ledger, cluster)
        else:
            part = [1] + [0] * (piece.sizes[0] - 1) + [1]
        counts = multiply(counts, power(part, copies, budget), budget)
    return counts + [0] * (sum(sizes) + 1 - len(counts))


def split(board: Board, fixed: Fixed, sizes: Sequence[int], budget: Budget) -> list[Piece] | None:
    """The connected pieces among the cells not fixed; None if a line is already complete."""
    lines = remaining_lines(board, fixed, budget)
    if () in lines:
        return None
    pieces = []
    for cells, own in components(board.complement(fixed.marked + fixed.unmarked), lines):
        whole = len(cells) == board.cells and len(own) == len(board.lines)
        part = board if whole else renumbered(cells, own)
        pieces.append(Piece(part, tuple(sizes[c] for c in cells), cells, hints(board, cells)))
    return pieces


def hints(board: Board, cells: Cells) -> list[Cells]:
    """Orders of a piece's cells that the formula may misjudge: as given, and column by column."""
    given = tuple(range(len(cells)))
    if board.grid is None:
        return [given]
    places = board.grid.places
    return [given, tuple(sorted(given, key=lambda i: places[cells[i]][::-1]))]
