"""How a state changes at each cell of a tree.

A line is *live* when it is begun, unfinished and all marked so far. A state is a bitset over
what remains of the begun lines. A *closed* state has one bit for each distinct remainder, and a
live remainder also sets the bits of its supersets, so that equal futures have equal states. A
*raw* state has one bit for each line; the prover needs those, as closure holds only at 0/1 points.
"""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .trees import Tree

_LONGEST_CLOSED = 64  # longer remainders wait to be closed, or a long line costs its length squared


class Move(NamedTuple):
    """How a cell's states become those of one branch below it."""

    images: dict[int, int]
    """For each bit whose remainder goes on into the branch, the bits that it sets there."""
    born: int
    """The bits that marking the cell sets, for the lines that begin at it."""
    bits: int
    """How many bits the branch's states have."""


class Step(NamedTuple):
    """The sweep of one cell. Remainders are sorted, so those through it are the lowest bits."""

    remainders: list[Cells]
    """What each bit stands for before the step, as places."""
    beginning: list[Cells]
    """What remains, after the cell, of the lines that begin at it."""
    through: int
    """How many bits hold the cell. Leaving it unmarked clears them."""
    ending: int
    """Of how many bits only the cell remains. It cannot be marked while one of them is set."""
    markable: bool
    """False if the cell is a line by itself."""
    moves: list[Move]
    """One for each branch. A cell with no branch has one, to the state of no bits."""


def build_steps(board: Board, tree: Tree, budget: Budget, *, closed: bool = True) -> Iterator[Step]:
    """The step at each place. No line may be empty or contain another."""
    beginning: list[list[Cells]] = [[] for _ in tree.order]
    for line in tree.placed(board):
        beginning[line[0]].append(line[1:])
    waiting: dict[int, list[Cells]] = {0: []}
    for here, branches in enumerate(tree.branches):
        budget.check()
        before = waiting.pop(here)
        through = bisect_left(before, (here + 1,))
        moved = [rest[1:] for rest in before[:through]] + before[through:] + beginning[here]
        shares: list[dict[int, Cells]] = [{} for _ in branches]
        for bit, rest in enumerate(moved):
            if rest:
                shares[bisect(branches, rest[0]) - 1][bit] = rest
        moves = []
        for branch, share in zip(branches, shares, strict=True):
            waiting[branch], images = _closed(share) if closed else _raw(share)
            born = 0
            for bit in [bit for bit in share if bit >= len(before)]:
                born |= images.pop(bit)
            moves.append(Move(images, born, len(waiting[branch])))
        yield Step(
            remainders=before,
            beginning=beginning[here],
            through=through,
            ending=bisect(before, (here,)),
            markable=() not in beginning[here],
            moves=moves or [Move({}, 0, 0)],
        )


def _closed(moved: dict[int, Cells]) -> tuple[list[Cells], dict[int, int]]:
    """The distinct remainders, and for each old bit the bits of its supersets among them."""
    after = sorted(set(moved.values()))
    holding: dict[int, int] = defaultdict(int)
    for bit, rest in enumerate(after):
        if len(rest) <= _LONGEST_CLOSED:
            for place in rest:
                holding[place] |= 1 << bit
    images = {}
    for bit, rest in moved.items():
        if len(rest) > _LONGEST_CLOSED:
            images[bit] = 1 << bisect_left(after, rest)
            continue
        supersets = -1
        for place in rest:
            supersets &= holding[place]
        images[bit] = supersets
    return after, images


def _raw(moved: dict[int, Cells]) -> tuple[list[Cells], dict[int, int]]:
    """Every remainder, and for each old bit its own new one."""
    sources = sorted(moved, key=moved.__getitem__)
    return [moved[old] for old in sources], {old: 1 << new for new, old in enumerate(sources)}
