"""The prover's layers in plain Python: for easy boards, and to test the kernels against."""

from collections import defaultdict
from collections.abc import Sequence

from .. import plain
from ..diagram import NO_CHILD
from ..questions import Factors
from ..steps import Step
from .polynomial import Round

Numbers = list[int]


class PlainLayers:
    """States, children and vectors are all lists of integers. See `sumcheck.Layers`."""

    def __init__(self, steps: Sequence[Step], prime: int) -> None:
        self._steps, self._prime = steps, prime
        self._advanced: dict[tuple[int, int], tuple[Numbers, Numbers]] = {}

    def start(self) -> tuple[Numbers, Numbers]:
        return [0], [1]

    def share(self, layer: tuple[Numbers, Numbers]) -> float:
        return 0

    def advance(self, states: Numbers, place: int, branch: int) -> tuple[Numbers, Numbers]:
        if (place, branch) not in self._advanced:
            step = self._steps[place]
            self._advanced[place, branch] = plain.advance(states, step, step.moves[branch])
        return self._advanced[place, branch]

    def spread(
        self,
        values: Numbers,
        children: Numbers,
        cell: Factors,
        edges: Numbers | None,
        into: Numbers,
    ) -> Numbers:
        sums = [0] * len(into)
        for edge, child in enumerate(children):
            if child != NO_CHILD:
                sums[child] += values[edge // 2] * cell[edge % 2] * (edges[edge] if edges else 1)
        return [total % self._prime for total in sums]

    def gather(self, cell: Factors, edges: Numbers) -> Numbers:
        pairs = zip(edges[0::2], edges[1::2], strict=True)
        return [(cell[0] * left + cell[1] * marked) % self._prime for left, marked in pairs]

    def times(self, edges: Numbers | None, values: Numbers, children: Numbers) -> Numbers:
        picked = [0 if child == NO_CHILD else values[child] for child in children]
        return self.multiply(edges, picked) if edges else picked

    def multiply(self, one: Numbers, other: Numbers) -> Numbers:
        return [a * b % self._prime for a, b in zip(one, other, strict=True)]

    def products(self, states: Numbers, bits: Sequence[Factors]) -> Numbers:
        """States share their halves, so each distinct half is worked out once."""
        if len(bits) < 2 or len(states) < 2:
            return [self._product(state, bits) for state in states]
        half = len(bits) // 2
        lows, highs = [s & (1 << half) - 1 for s in states], [s >> half for s in states]
        parts = []
        for own, own_bits in ((lows, bits[:half]), (highs, bits[half:])):
            unlike = list(set(own))
            known = dict(zip(unlike, self.products(unlike, own_bits), strict=True))
            parts.append([known[part] for part in own])
        return self.multiply(*parts)

    def _product(self, state: int, bits: Sequence[Factors]) -> int:
        product = 1
        for bit, factors in enumerate(bits):
            product = product * factors[state >> bit & 1] % self._prime
        return product

    def round_sums(self, states: Numbers, values: Numbers, factors: Round) -> Numbers:
        mask, still = sum(1 << bit for bit in factors.moving), self.products(states, factors.still)
        by_pattern: dict[int, int] = defaultdict(int)
        for state, value, factor in zip(states, values, still, strict=True):
            by_pattern[state & mask] += value * factor
        sums = [0] * (factors.degree + 1)
        for pattern, value in by_pattern.items():
            own = [both[pattern >> bit & 1] for bit, both in factors.moving.items()]
            own = [linear for linear in own if linear != (1, 1)]
            for t in range(len(sums)):
                term = value
                for at_0, at_1 in own:
                    term = term * (at_0 + (at_1 - at_0) * t) % self._prime
                sums[t] += term
        return sums
