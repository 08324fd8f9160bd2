"""The `at-least` certificate: witnesses show that a size is reached."""

from collections.abc import Sequence

from ...solvers.boards.board import Cells, Plain
from .certificate import Certificate, checked, stem


def prove_at_least(board: Plain, blockers: Sequence[Cells]) -> Certificate:
    k = board.cells - len(blockers[0])
    claim = {
        "k": k,
        "count": str(len(blockers)),
        "witnesses": list(map(board.complement, blockers)),
    }
    return checked(board, f"{stem(board)}-k{k}-witness", "at-least", claim)
