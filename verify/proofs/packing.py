"""The `packing` certificate: disjoint lines rule a size out."""

from collections.abc import Sequence

from ...solvers.boards.board import Board, Cells
from .certificate import Certificate, checked, stem


def prove_packing(board: Board, k: int, packing: Sequence[Cells]) -> Certificate:
    return checked(board, f"{stem(board)}-k{k}-packing", "packing", {"k": k, "packing": packing})
