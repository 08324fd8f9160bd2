"""Valid sets, drawn exactly in proportion to the products of their cells' factors.

A rule of size would multiply the states, so it is met by rejection: marks are made more or less
likely by one ratio until the wanted sizes are common, and sets of other sizes are thrown away. The
ratio is chosen in floating point, but it changes only the time, and never the distribution.
Where the wanted sizes stay rare, the rule is carried through the sweep after all.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from ..boards.board import Board, Cells, Fixed, Quota
from ..runtime.budget import Budget
from . import frontier
from .activities import diagrams
from .pieces import without_rules_of_size
from .questions import Factors, Question, Value
from .sized_sampling import of_one_weight

_WORD_BITS = 32
_MOST_DRAWS = 1_000  # for each set that is kept
_SPARE, _SPARE_SETS = 1.3, 5  # so that one round is nearly always enough
_MOST_STEPS = 5_000_000  # cells of all the sets in one round
_NEAR_SIZES = 100  # past twice the largest wanted size, the sizes that still help to choose a ratio
_STEEP = map(Fraction, sorted({round(1.2**k) for k in range(56)}))
_GENTLE = (1 + Fraction(1, 2**k) for k in range(1, 16))
_RATIOS = [ratio**sign for ratio in (*_STEEP, *_GENTLE) for sign in (1, -1)]
"""Those that keep the sums short come first."""


def sample(
    board: Board, factors: Sequence[Factors], fixed: Fixed, count: int, seed: int, budget: Budget
) -> list[Cells]:
    """So many independent sets, or none if every valid set counts as 0.

    The factor of an unmarked cell must not be 0.
    """
    never = {cell for cell, (_, marked) in enumerate(factors) if not marked}
    if not never.isdisjoint(fixed.marked):
        return []
    sampler = _Sampler(
        board.fixing(fixed.marked, never.union(fixed.unmarked)), Random(seed), budget
    )
    sizes = frontier.sizes_to_cut(board)
    if sizes is None:
        return sampler.drawn(board, factors, count)
    return sampler.of_sizes(board, factors, sizes, count)


@dataclass
class _Sampler:
    fixed: Fixed
    random: Random
    budget: Budget

    def drawn(self, board: Board, factors: Sequence[Factors], count: int) -> list[Cells]:
        sets = [list(self.fixed.marked) for _ in range(count)]
        pieces = diagrams(board, factors, self.fixed, self.budget, keeps_values=True)
        for cells, diagram, algebra in pieces:
            if not diagram or not (walked := diagram.walk(algebra, self._choose, count, count)):
                return []
            for whole, part in zip(sets, walked, strict=True):
                whole += (cells[cell] for cell in part)
        return [tuple(sorted(cells)) for cells in sets]

    def _choose(self, unmarked: Value, marked: Value) -> Iterator[tuple[int, ...]]:
        """A random fraction is compared with the chance of a mark. Its first word nearly always
        decides, so long values cost little."""
        while not marked:
            yield (0,) if unmarked else ()
        total = unmarked + marked
        leading, rest = divmod(marked << _WORD_BITS, total)
        leading = int(leading)
        while True:
            word = self.random.getrandbits(_WORD_BITS)
            if word == leading:
                yield (int(self.random.randrange(int(total)) < rest),)
            else:
                yield (int(word < leading),)

    def of_sizes(
        self, board: Board, factors: Sequence[Factors], sizes: range, count: int
    ) -> list[Cells]:
        free = without_rules_of_size(board)
        table = frontier.answer(_near(free, sizes), Question.TABLE, self.budget, self.fixed)
        if not (wanted := sorted(size for size in table if size in sizes)):
            return []
        # As if all cells had the mean factors, which is near enough to choose by.
        slope = sum(math.log(m) - math.log(u) for u, m in factors if m) / max(1, board.full_size)
        logs = {size: math.log(sets) + slope * size for size, sets in table.items()}
        yields = {ratio: _yield(logs, wanted, ratio) for ratio in _RATIOS}
        ratio = next(one for one in yields if 2 * yields[one] >= max(yields.values()))
        tilted = [
            (unmarked * ratio.denominator**weight, marked * ratio.numerator**weight)
            for (unmarked, marked), weight in zip(factors, board.weights, strict=True)
        ]
        found: list[Cells] = []
        tried = 0
        while len(found) < count and yields[ratio] * _MOST_DRAWS >= 1:
            draws = max(tried, _SPARE * (count + _SPARE_SETS) / yields[ratio])
            draws = math.ceil(min(draws, _MOST_STEPS / max(1, board.cells)))
            for cells in self.drawn(free, tilted, draws):
                if (size := board.size_of(cells)) in sizes:
                    chance = ratio ** (_least_favoured(wanted, ratio) - size)  # undoes the tilt
                    if self.random.randrange(chance.denominator) < chance.numerator:
                        found.append(cells)
            tried += draws
            if tried > _MOST_DRAWS * (len(found) + _SPARE_SETS):
                break
        if (rest := count - len(found)) <= 0:
            return found[:count]
        if board.is_weighted:
            return found + of_one_weight(board, factors, self.fixed, rest, self.random, self.budget)
        return found + self.drawn(board, factors, rest)


def _near(free: Board, sizes: range) -> Board:
    """Far larger sets do not sway the ratio, and leaving them out keeps a long table short."""
    most = 2 * sizes.stop + _NEAR_SIZES
    if free.is_weighted or most >= free.cells:
        return free
    return free.changed(quotas=[*free.quotas, Quota(tuple(range(free.cells)), 0, most)])


def _least_favoured(wanted: Sequence[int], ratio: Fraction) -> int:
    return wanted[0] if ratio > 1 else wanted[-1]


def _yield(logs: dict[int, float], wanted: Sequence[int], ratio: Fraction) -> float:
    """The share of the drawn sets that is kept, given the logarithm of each size's sum."""
    step = math.log(ratio)
    tilted = [log + step * size for size, log in logs.items()]
    top = max(tilted)
    kept = (logs[size] + step * _least_favoured(wanted, ratio) for size in wanted)
    return sum(math.exp(one - top) for one in kept) / sum(math.exp(one - top) for one in tilted)
