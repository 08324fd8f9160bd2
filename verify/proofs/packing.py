"""The `packing` certificate: disjoint lines rule a size out."""

from collections.abc import Sequence

from ...solvers.blockers.packing import packings
from ...solvers.blockers.workers import COVER
from ...solvers.boards.board import Cells, Plain
from ...solvers.runtime.budget import Budget
from .certificate import Certificate, checked, stem


def largest_packing(board: Plain, budget: Budget) -> list[Cells]:
    return COVER.call(budget, packings, board.lines)[0]


def prove_packing(board: Plain, k: int, packing: Sequence[Cells]) -> Certificate:
    return checked(board, f"{stem(board)}-k{k}-packing", "packing", {"k": k, "packing": packing})
