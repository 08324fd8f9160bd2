"""How a state changes at each cell of a tree.

A *demand* (rest, mark, slack) says that at most `slack` more of the places `rest` take `mark`,
which is 1 for marked and 0 for unmarked. A line is (line, 1, length − 1), and a quota is a demand
for each of its bounds. A demand is *born* when one of its cells takes its mark, so a state is a
bitset over only those demands that the swept cells have made tighter than they were.

A *closed* state has one bit for each distinct demand. If a single cell would meet a demand, as
with a line, it also sets the bits of its supersets, so that equal futures have equal states. A
*raw* state has one bit for each line; the prover needs those, as closure holds only at 0/1 points.
"""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .trees import Tree

Demand = tuple[Cells, int, int]

# For each mark. Longer demands wait to be closed, or a long one costs its length squared. Those on
# unmarked cells wait longer, since most come from exact covers, where closing merges nothing.
_LONGEST_CLOSED = (12, 64)


class Move(NamedTuple):
    """How a cell's states become those of one branch below it."""

    images: dict[int, int]
    """For each bit that goes on into the branch if the cell is marked, the bits that it sets."""
    unmarked_images: dict[int, int]
    """The same for the bits through the cell, if it is not. Other bits go on either way."""
    born: tuple[int, int]
    """For each mark, the bits that it sets in any state."""
    bits: int
    """How many bits the branch's states have."""


class Step(NamedTuple):
    """The sweep of one cell. Demands are sorted, so those through it are the lowest bits."""

    demands: list[Demand]
    """What each bit stands for before the step."""
    beginning: list[Demand]
    """The demands that may be born at the cell."""
    through: int
    """How many bits hold the cell."""
    fatal: tuple[int, int]
    """For each mark, the bits that forbid it."""
    allowed: tuple[bool, bool]
    """For each mark, whether the cell may take it in any state."""
    moves: list[Move]
    """One for each branch. A cell with no branch has one, to the state of no bits."""


def build_steps(board: Board, tree: Tree, budget: Budget, *, closed: bool = True) -> Iterator[Step]:
    """The step at each place. No line may be empty or hold another, nor a quota be impossible."""
    waiting: dict[int, list[Demand]] = {0: []}
    for here, beginning in enumerate(_beginnings(board, tree)):
        budget.check()
        before, branches = waiting.pop(here), tree.branches[here]
        through = bisect_left(before, ((here + 1,),))
        marked, unmarked, fatal = [], [], [0, 0]
        for bit, demand in enumerate(before[:through]):
            marked.append(_after(demand, 1))
            unmarked.append(_after(demand, 0))
            fatal[demand[1]] |= (demand[2] == 0) << bit
        moved = marked + before[through:] + unmarked
        first_born, allowed = len(moved), [True, True]
        for demand in beginning:
            moved.append(_after(demand, demand[1]))
            allowed[demand[1]] &= demand[2] > 0
        shares: list[dict[int, Demand]] = [{} for _ in branches]
        for source, left in enumerate(moved):
            if left:
                shares[bisect(branches, left[0][0]) - 1][source] = left
        moves = []
        for branch, share in zip(branches, shares, strict=True):
            waiting[branch], images = _closed(share) if closed else _raw(share)
            unmarked_images, born = {}, [0, 0]
            for source in [source for source in share if source >= len(before)]:
                if source < first_born:
                    unmarked_images[source - len(before)] = images.pop(source)
                else:
                    born[share[source][1]] |= images.pop(source)
            moves.append(Move(images, unmarked_images, (born[0], born[1]), len(waiting[branch])))
        moves = moves or [Move({}, {}, (0, 0), 0)]
        yield Step(
            before, beginning, through, (fatal[0], fatal[1]), (allowed[0], allowed[1]), moves
        )


def _beginnings(board: Board, tree: Tree) -> Iterator[list[Demand]]:
    """For each place, the demands that hold it, less their earlier places, if they bind."""
    placed = tree.placed(board)
    lines, scopes = placed[: len(board.lines)], placed[len(board.lines) :]
    demands = [(line, 1, len(line) - 1) for line in lines]
    for places, quota in zip(scopes, board.quotas, strict=True):
        demands += [(places, 1, quota.max), (places, 0, len(places) - quota.min)]
    starts: list[list[tuple[Demand, int]]] = [[] for _ in tree.order]
    for demand in demands:
        for start in range(len(demand[0]) - demand[2]):
            starts[demand[0][start]].append((demand, start))
    for own in starts:
        yield [(places[start:], mark, slack) for (places, mark, slack), start in own]


def _after(demand: Demand, taken: int) -> Demand | None:
    """What is left once its first place has taken a mark. None if it is met, or broken."""
    rest, mark, slack = demand
    slack -= mark == taken
    return (rest[1:], mark, slack) if 0 <= slack < len(rest) - 1 else None


def _closed(moved: dict[int, Demand]) -> tuple[list[Demand], dict[int, int]]:
    """The distinct demands, and for each old bit the bits of those that it implies."""
    if len(moved) < 2:
        return list(moved.values()), dict.fromkeys(moved, 1)
    after: list[Demand] = []
    bit_of = {}
    for source in sorted(moved, key=moved.__getitem__):  # hashing long demands would be slower
        if not after or after[-1] != moved[source]:
            after.append(moved[source])
        bit_of[source] = len(after) - 1
    implied = [1 << bit for bit in range(len(after))]
    holding: tuple[dict[int, int], ...] = defaultdict(int), defaultdict(int)
    closing = []
    for bit, (rest, mark, slack) in enumerate(after):
        if slack + 1 == len(rest) <= _LONGEST_CLOSED[mark]:
            own, only = holding[mark], implied[bit]
            closing.append((bit, rest, own))
            for place in rest:
                own[place] |= only
    for bit, rest, own in closing:
        supersets = -1
        for place in rest:
            supersets &= own[place]
        implied[bit] = supersets
    return after, {source: implied[bit] for source, bit in bit_of.items()}


def _raw(moved: dict[int, Demand]) -> tuple[list[Demand], dict[int, int]]:
    """Every demand, and for each old bit its own new one."""
    sources = sorted(moved, key=moved.__getitem__)
    return [moved[old] for old in sources], {old: 1 << new for new, old in enumerate(sources)}
