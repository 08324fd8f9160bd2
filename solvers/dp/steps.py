"""How a state changes at each cell of a tree.

A *demand* (rest, mark, slack) says that at most `slack` more of the places `rest` take `mark`,
which is 1 for marked and 0 for unmarked. A line is (line, 1, length − 1), and a quota is a demand
for each of its bounds. A demand is *born* when one of its cells takes its mark, so a state is a
bitset over only those demands that the swept cells have made tighter than they were.

A state is *closed*: it has one bit for each distinct demand, and if a single cell would meet a
demand, as with a line, it also sets the bits of its supersets. So equal futures have equal states.
"""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from .trees import Tree

Demand = tuple[Cells, int, int]
Outcome = Demand | bool
"""What is left of a demand; or True if it is met, and False if it is broken."""
Numbered = tuple[list[Demand], dict[int, int]]
"""The demand of each bit, and the bits that each source sets."""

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
    through: int
    """How many bits hold the cell."""
    fatal: tuple[int, int]
    """For each mark, the bits that forbid it."""
    allowed: tuple[bool, bool]
    """For each mark, whether the cell may take it in any state."""
    moves: list[Move]
    """One for each branch. A cell with no branch has one, to the state of no bits."""


def build_steps(board: Board, tree: Tree, budget: Budget) -> Iterator[Step]:
    """The step at each place. No line may be empty or hold another, nor a quota be impossible."""
    return steps_of(tree, _births(board, tree), _after, _closed, budget)


def steps_of(
    tree: Tree,
    births: Iterable[list[tuple[int, Outcome]]],
    after: Callable[[Demand, int], Outcome],
    numbered: Callable[[dict[int, Demand]], Numbered],
    budget: Budget,
) -> Iterator[Step]:
    """For any kind of demand that starts with its places. `births` are by place, with a mark."""
    waiting: dict[int, list[Demand]] = {0: []}
    for here, born_here in enumerate(births):
        budget.check()
        before, branches = waiting.pop(here), tree.branches[here]
        through = bisect_left(before, ((here + 1,),))
        marked, unmarked, bars_leaving, bars_marking = [], [], 0, 0
        for bit, demand in enumerate(before[:through]):
            marked.append(after(demand, 1))
            unmarked.append(after(demand, 0))
            bars_marking |= (not marked[-1]) << bit
            bars_leaving |= (not unmarked[-1]) << bit
        moved = [*marked, *before[through:], *unmarked]
        first_born = len(moved)
        moved += [outcome for _, outcome in born_here]
        shares: list[dict[int, Demand]] = [{} for _ in branches]
        for source, left in enumerate(moved):
            if isinstance(left, tuple):
                shares[bisect(branches, left[0][0]) - 1][source] = left
        moves = []
        for branch, share in zip(branches, shares, strict=True):
            waiting[branch], images = numbered(share)
            unmarked_images, born = {}, [0, 0]
            for source in [source for source in share if source >= len(before)]:
                if source < first_born:
                    unmarked_images[source - len(before)] = images.pop(source)
                else:
                    born[born_here[source - first_born][0]] |= images.pop(source)
            moves.append(Move(images, unmarked_images, (born[0], born[1]), len(waiting[branch])))
        allowed = (0, False) not in born_here, (1, False) not in born_here
        moves = moves or [Move({}, {}, (0, 0), 0)]
        yield Step(before, through, (bars_leaving, bars_marking), allowed, moves)


def _births(board: Board, tree: Tree) -> Iterator[list[tuple[int, Outcome]]]:
    """A demand may be born at each of its places from which it still binds."""
    assert board.size is None, "a sweep knows a size only as a quota"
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
        yield [(mark, _after((rest[at:], mark, slack), mark)) for (rest, mark, slack), at in own]


def _after(demand: Demand, taken: int) -> Outcome:
    """Once its first place has taken a mark."""
    rest, mark, slack = demand
    slack -= mark == taken
    return (rest[1:], mark, slack) if 0 <= slack < len(rest) - 1 else slack >= 0


def distinct(moved: dict[int, Demand]) -> Numbered:
    """A bit for each distinct demand, which implies no other."""
    after: list[Demand] = []
    images = {}
    for source in sorted(moved, key=moved.__getitem__):  # hashing long demands would be slower
        if not after or after[-1] != moved[source]:
            after.append(moved[source])
        images[source] = 1 << len(after) - 1
    return after, images


def _closed(moved: dict[int, Demand]) -> Numbered:
    after, images = distinct(moved)
    if len(after) < 2:
        return after, images
    holding: tuple[dict[int, int], ...] = defaultdict(int), defaultdict(int)
    closing = []
    for bit, (rest, mark, slack) in enumerate(after):
        if slack + 1 == len(rest) <= _LONGEST_CLOSED[mark]:
            own, only = holding[mark], 1 << bit
            closing.append((bit, rest, own))
            for place in rest:
                own[place] |= only
    implied = [0] * (len(after) + 1)  # by the length of a bit
    for bit, rest, own in closing:
        supersets = -1
        for place in rest:
            supersets &= own[place]
        implied[bit + 1] = supersets
    return after, {source: implied[bit.bit_length()] or bit for source, bit in images.items()}
