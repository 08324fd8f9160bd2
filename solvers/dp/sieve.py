"""Counting by inclusion–exclusion over the lines. It shares nothing with the sweeps.

F(k) = Σ over sets S of lines of (−1)^|S| · C(n − u, k − u), where u is the size of S's union.
Unions of more than k cells add nothing, so small sizes are in reach on any board.
"""

from collections import Counter
from math import comb

from ..boards.board import Plain
from ..runtime.budget import Budget
from ..runtime.errors import Undecided

_UNION_BYTES = 200


def small_sizes(board: Plain, up_to: int, budget: Budget) -> list[int]:
    """F(0) to F(up_to)."""
    signs = {0: 1}  # each union of lines, with the signed number of ways to make it
    for line in board.lines:
        budget.check()
        if len(signs) * (_UNION_BYTES + board.cells // 4) > budget.memory // 2:
            raise Undecided("the unions of lines do not fit in memory")
        mask = sum(1 << cell for cell in line)
        grown = [(u | mask, sign) for u, sign in signs.items() if (u | mask).bit_count() <= up_to]
        for union, sign in grown:
            signs[union] = signs.get(union, 0) - sign
            if not signs[union]:
                del signs[union]
    by_size: Counter[int] = Counter()
    for union, sign in signs.items():
        by_size[union.bit_count()] += sign
    return [
        sum(sign * comb(board.cells - u, k - u) for u, sign in by_size.items() if u <= k)
        for k in range(min(up_to, board.cells) + 1)
    ]
