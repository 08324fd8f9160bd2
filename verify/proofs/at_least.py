"""The `at-least` certificate: witnesses show that a size is reached."""

from collections.abc import Sequence

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells, Fixed
from .certificate import Certificate, checked, stem


def prove_at_least(
    board: Board, blockers: Sequence[Cells], fixed: Fixed = NOTHING_FIXED
) -> Certificate:
    k = board.full_size - board.size_of(blockers[0])
    claim = {
        "k": k,
        "count": str(len(blockers)),
        "witnesses": list(map(board.complement, blockers)),
    }
    return checked(board, f"{stem(board, fixed)}-k{k}-witness", "at-least", claim, fixed)
