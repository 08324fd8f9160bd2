"""The sum-check prover, for one board and one prime.

It sweeps raw states forward, keeping every layer with one field element for each state, and then
answers the rounds in the reverse order. When a cell's round comes, the later cells have their
challenges and the earlier ones are summed over {0,1}, which is just what its layer holds.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from math import prod

import numpy as np

from ..boards.board import Board, Cells
from ..runtime.budget import Budget
from ..runtime.native import Array, from_words, to_words
from . import field
from .states import EITHER, Arena, Full, advance, chunks, project
from .steps import Step, build_steps, words

Layer = tuple[Array, Array]
"""States and their weights."""


def rounds(
    board: Board, order: Cells, z: int, prime: int, budget: Budget
) -> Generator[list[int], int, None]:
    """Yield the values at 0..d of each round's polynomial, and receive its challenge.

    The rounds take the cells of `order` last to first. No line may contain another.
    """
    if () in board.lines:  # the polynomial is 0
        for _ in order:
            yield [0, 0]
        return
    steps = list(build_steps(board, order, budget, closed=False))
    arena = Arena(budget.room)
    layers = _layers(steps, z, prime, arena, budget)
    place = {cell: i for i, cell in enumerate(order)}
    beginning = defaultdict(list)
    for line in board.lines:
        first, *others = sorted(place[cell] for cell in line)
        beginning[first].append(others)
    point = [1] * len(order)
    later = 1  # the factors of the later cells, and of the lines that lie wholly among them

    def product(places: Sequence[int]) -> int:
        result = 1
        for i in places:
            result = result * point[i] % prime
        return result

    for here in reversed(range(len(order))):
        step = steps[here]
        rests = [product(rest) for rest in step.remainders]
        new = [product(others) for others in beginning[here]]
        through, elsewhere = rests[: step.through], rests[step.through :]
        keys, weights = layers.pop()
        patterns, groups = project(keys, step.width, step.through, arena, budget)
        width = words(step.through)
        factors = [1] * step.through + [1 - rest for rest in elsewhere]
        count = len(patterns) // width
        sums = _fold(
            (keys, weights), step.width, factors, step.through, groups, count, prime, budget
        )
        together = np.zeros(count, np.int32)
        values = []
        for t in range(len(through) + len(new) + 2):
            factors = [1 - t * rest for rest in through]
            total = _fold((patterns, sums), width, factors, 0, together, 1, prime, budget)
            own = (1 - t + z * t) * prod(1 - t * rest for rest in new)
            values.append(from_words(total, 2)[0] * own * later % prime)
        r = point[here] = yield values
        later = later * (1 - r + z * r) * prod(1 - r * rest for rest in new) % prime


def _layers(steps: Sequence[Step], z: int, prime: int, arena: Arena, budget: Budget) -> list[Layer]:
    """The layer before each step. A state's weight is the sum of z^marks over the ways to it."""
    layers = [(np.zeros(1, np.int64), to_words([1], 2))]
    for step in steps[:-1]:
        keys, weights = layers[-1]
        after, children = advance(keys, step, EITHER, arena, "keys0", budget)
        count = len(after) // step.new_width
        arena.limit -= after.nbytes + 16 * count
        if arena.spare < 0:
            raise Full
        sums = np.zeros(2 * count, np.int64)
        for start, stop in chunks(len(weights) // 2, 1, budget):
            field.spread(weights, children, start, stop, to_words([z], 2), 2**127 - prime, sums)
        layers.append((after.copy(), sums))
    return layers


def _fold(
    layer: Layer, width: int, factors: list[int], ones: int, groups: Array, count: int, prime: int,
    budget: Budget,
) -> Array:  # fmt: skip
    """For each of `count` groups, Σ weight × Π factors of the set bits. The first `ones` are 1."""
    (keys, weights), offset = layer, 2**127 - prime
    table = np.empty(512 * -(-len(factors) // 8), np.int64)
    field.tabulate(to_words([factor % prime for factor in factors], 2), offset, table)
    sums = np.zeros(2 * count, np.int64)
    for start, stop in chunks(len(groups), width, budget):
        field.fold(keys, width, weights, start, stop, table, ones // 8, offset, groups, sums)
    return sums
