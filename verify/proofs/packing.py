"""The `packing` certificate: disjoint lines rule a size out."""

from collections.abc import Sequence

from ...solvers.blockers import cover
from ...solvers.blockers.packing import disjoint_lines
from ...solvers.blockers.workers import COVER
from ...solvers.boards.board import Cells, Plain
from ...solvers.runtime.budget import Budget
from .certificate import Certificate, checked, stem


def largest_packing(board: Plain, budget: Budget) -> list[Cells]:
    """The better of what a search and a random walk find."""
    searched = COVER.call(budget, cover.packings, board)[0]
    walked = COVER.call(budget, disjoint_lines, board.lines)
    return max(searched, walked, key=len)


def prove_packing(board: Plain, k: int, packing: Sequence[Cells]) -> Certificate:
    return checked(board, f"{stem(board)}-k{k}-packing", "packing", {"k": k, "packing": packing})
