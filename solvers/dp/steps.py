"""How a state changes at each cell of an order.

A line is *live* when it is begun, unfinished and all marked so far. A state is a bitset over
what remains of the begun lines. A *closed* state has one bit for each distinct remainder, and a
live remainder also sets the bits of its supersets, so that equal futures have equal states. A
*raw* state has one bit for each line; the prover needs those, as closure holds only at 0/1 points.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from ..boards.board import Board, Cells
from ..runtime.budget import Budget, show_bytes
from ..runtime.errors import Undecided
from ..runtime.native import Array, to_words


@dataclass(frozen=True)
class Step:
    """One cell's move. Remainders are sorted, so those through the cell are the lowest bits."""

    remainders: list[Cells]
    """What each bit stands for before the step, as places in the order."""
    width: int
    new_width: int
    """Words in a state before and after."""
    images: Array
    """For each bit, the bits that it sets in the next state if it survives."""
    born: Array
    """The bits that marking the cell sets, for the lines that begin here."""
    through: int
    """How many bits hold the cell: leaving it unmarked clears them."""
    masks: Array
    """Those bits, then the bits of which nothing but the cell remains."""
    markable: bool
    """False if the cell is a line by itself."""


def words(bits: int) -> int:
    return max(1, -(-bits // 64))


def build_steps(
    board: Board, order: Sequence[int], budget: Budget, *, closed: bool = True
) -> Iterator[Step]:
    """The step of each cell. No line may be empty or contain another."""
    place = {cell: i for i, cell in enumerate(order)}
    beginning: dict[int, list[Cells]] = defaultdict(list)
    for line in board.lines:
        places = tuple(sorted(place[cell] for cell in line))
        beginning[places[0]].append(places)
    before: list[Cells] = []
    size = 0
    for here in range(len(order)):
        budget.check()
        moved = [rest[1:] if rest[0] == here else rest for rest in before]
        moved += [line[1:] for line in beginning[here]]
        after = sorted(filter(None, set(moved) if closed else moved))
        width, new_width = words(len(before)), words(len(after))
        size += len(moved) * (8 * new_width + 16)
        if size > budget.room // 4:
            raise Undecided(
                f"a state would hold {len(after):,} unfinished lines, and the tables for such "
                f"states do not fit in {show_bytes(budget.memory)}"
            )
        images = _supersets(moved, after) if closed else _own_bits(moved)
        through = sum(rest[0] == here for rest in before)
        ending = before.count((here,))
        yield Step(
            remainders=before,
            width=width,
            new_width=new_width,
            images=to_words(images[: len(before)], new_width),
            born=to_words([reduce(or_, images[len(before) :], 0)], new_width),
            through=through,
            masks=to_words([(1 << through) - 1, (1 << ending) - 1], width),
            markable=(here,) not in beginning[here],
        )
        before = after


def _supersets(moved: list[Cells], after: list[Cells]) -> list[int]:
    holding: dict[int, int] = defaultdict(int)
    for bit, rest in enumerate(after):
        for place in rest:
            holding[place] |= 1 << bit
    return [reduce(and_, (holding[place] for place in rest)) if rest else 0 for rest in moved]


def _own_bits(moved: list[Cells]) -> list[int]:
    images = [0] * len(moved)
    for bit, (_, source) in enumerate(sorted((rest, i) for i, rest in enumerate(moved) if rest)):
        images[source] = 1 << bit
    return images
