"""The prover's layers in plain Python: for easy boards, and to test the kernels against."""

from collections import defaultdict
from collections.abc import Sequence

from .. import plain
from ..diagram import NO_CHILD
from ..steps import Step

Numbers = list[int]


class PlainLayers:
    """States, children and vectors are all lists of integers. See `sumcheck.Layers`."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps, self._z, self._prime = steps, 0, 1
        self._advanced: dict[tuple[int, int], tuple[Numbers, Numbers]] = {}

    def use(self, z: int, prime: int) -> None:
        self._z, self._prime = z, prime

    def start(self) -> tuple[Numbers, Numbers]:
        return [0], [1]

    def advance(self, states: Numbers, place: int, branch: int) -> tuple[Numbers, Numbers]:
        if (place, branch) not in self._advanced:
            step = self._steps[place]
            self._advanced[place, branch] = plain.advance(states, step, step.moves[branch])
        return self._advanced[place, branch]

    def spread(self, weights: Numbers, children: Numbers, factors: Numbers | None) -> Numbers:
        sums = [0] * (max(children) + 1)
        for edge, child in enumerate(children):
            if child != NO_CHILD:
                weight = weights[edge // 2] * (factors[edge] if factors else 1)
                sums[child] += weight * self._z if edge % 2 else weight
        return [total % self._prime for total in sums]

    def gather(self, factors: Numbers) -> Numbers:
        pairs = zip(factors[0::2], factors[1::2], strict=True)
        return [(unmarked + self._z * marked) % self._prime for unmarked, marked in pairs]

    def times(self, factors: Numbers | None, values: Numbers, children: Numbers) -> Numbers:
        picked = [0 if child == NO_CHILD else values[child] for child in children]
        return self.multiply(factors, picked) if factors else picked

    def multiply(self, one: Numbers, other: Numbers) -> Numbers:
        return [a * b % self._prime for a, b in zip(one, other, strict=True)]

    def products(self, states: Numbers, factors: Sequence[int]) -> Numbers:
        products = []
        for state in states:
            product = 1
            while state:
                bit = state.bit_length() - 1
                product, state = product * factors[bit] % self._prime, state ^ 1 << bit
            products.append(product)
        return products

    def round_sums(
        self, states: Numbers, weights: Numbers, rests: Sequence[int], through: int, new: Numbers
    ) -> Numbers:
        elsewhere = self.products([s >> through for s in states], [1 - r for r in rests[through:]])
        by_pattern: dict[int, int] = defaultdict(int)
        for state, weight, factor in zip(states, weights, elsewhere, strict=True):
            by_pattern[state & (1 << through) - 1] += weight * factor
        born = (1 << len(new)) - 1 << through
        patterns, moving = [pattern | born for pattern in by_pattern], [*rests[:through], *new]
        sums = []
        for t in range(len(moving) + 2):
            products = self.products(patterns, [1 - t * rest for rest in moving])
            sums.append(sum(map(int.__mul__, by_pattern.values(), products)) % self._prime)
        return sums
