"""The sum-check prover, for one board and one prime.

It sweeps raw states down the tree, and answers a cell's round once all the cells below it have
their challenges. The cells above it are still summed over {0,1}, which is just what its layer
holds: a state's *weight* is the sum, over the ways to reach it, of z^marks times the factors of
every other branch. Such a branch is summed too if its rounds are still to come, and otherwise
*bound* to its challenges.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Protocol, TypeVar

from ...boards.board import Cells
from ...runtime.budget import Budget
from ..steps import Demand, Step
from ..trees import Tree

States = TypeVar("States")
Children = TypeVar("Children")
Vector = TypeVar("Vector")

Challenge = Callable[[list[int]], int]
"""Takes the values at 0..d of a round's polynomial, and gives the round's challenge."""


class Layers(Protocol[States, Children, Vector]):
    """Layers of raw states, and vectors modulo a prime with an element for each state or *edge*.

    A state has two edges, unmarked and marked. An edge that completes a line has no child.
    """

    def start(self) -> tuple[States, Vector]:
        """The one state at the root, with weight 1."""

    def advance(self, states: States, place: int, branch: int) -> tuple[States, Children]: ...

    def spread(self, weights: Vector, children: Children, factors: Vector | None) -> Vector:
        """For each child, the sum over its edges of weight × z^mark × the edge's factor."""

    def gather(self, factors: Vector) -> Vector:
        """For each state, the sum over its edges of z^mark × the edge's factor."""

    def times(self, factors: Vector | None, values: Vector, children: Children) -> Vector:
        """Each edge's factor times the value of its child."""

    def multiply(self, one: Vector, other: Vector) -> Vector: ...

    def products(self, states: States, factors: Sequence[int]) -> Vector:
        """For each state, the product of the factors of its bits."""

    def round_sums(
        self, states: States, weights: Vector, rests: Sequence[int], through: int, new: list[int]
    ) -> list[int]:
        """For t = 0..d, Σ weight × Π (1 − rest) over a state's bits, × Π (1 − t·rest) over `new`.

        The rests of the first `through` bits are multiplied by t too. d is one more than the number
        of rests that are multiplied by t.
        """


def round_order(tree: Tree) -> Cells:
    """The cells as their rounds come: each after its branches, and those from first to last."""
    order, stack = [], [0] if tree.order else []
    while stack:
        place = stack.pop()
        order.append(tree.order[place])
        stack += tree.branches[place]
    return tuple(reversed(order))


class Prover(Generic[States, Children, Vector]):
    """It keeps one layer in `stride`, and makes the others again when their rounds are near."""

    def __init__(
        self,
        tree: Tree,
        steps: Sequence[Step],
        layers: Layers[States, Children, Vector],
        z: int,
        prime: int,
        stride: int,
        budget: Budget,
    ) -> None:
        self._tree, self._steps, self._layers = tree, steps, layers
        self._z, self._prime, self._stride, self._budget = z, prime, stride, budget
        self._point = [1] * len(steps)
        self._bound = 1  # the factors of the bound cells, and of the lines that lie among them
        self._sums: dict[int, Vector] = {}  # of branches whose rounds are still to come

    def prove(self, challenge: Challenge) -> None:
        """Answer every round, in the order of `round_order`."""
        if self._steps:
            self._prove_branch(0, *self._layers.start(), challenge)

    def _prove_branch(
        self, top: int, states: States, weights: Vector, challenge: Challenge
    ) -> None:
        for place, layer in self._upwards(self._chain(top), (states, weights)):
            if len(self._tree.branches[place]) > 1:
                self._prove_side_branches(place, *layer, challenge)
            self._answer(place, *layer, challenge)

    def _chain(self, top: int) -> range:
        """The places from `top` down to a leaf, by each first branch, which is the largest."""
        leaf = top
        while self._tree.branches[leaf]:
            leaf += 1
        return range(top, leaf + 1)

    def _upwards(
        self, chain: range, layer: tuple[States, Vector]
    ) -> Iterator[tuple[int, tuple[States, Vector]]]:
        """The states and weights at each place of a chain, from the last to the first."""
        starts, kept = chain[:: self._stride], [layer]
        for place in range(chain.start, starts[-1]):
            layer = self._below(place, *layer)
            if place + 1 in starts:
                kept.append(layer)
        for start in reversed(starts):
            stretch = [kept.pop()]
            for place in range(start, min(start + self._stride, chain.stop) - 1):
                stretch.append(self._below(place, *stretch[-1]))
            while stretch:
                yield start + len(stretch) - 1, stretch.pop()

    def _below(self, place: int, states: States, weights: Vector) -> tuple[States, Vector]:
        """The layer of the first branch."""
        factors = self._side_sums(place, states)
        after, children = self._layers.advance(states, place, 0)
        return after, self._layers.spread(weights, children, factors)

    def _side_sums(self, place: int, states: States) -> Vector | None:
        """For each edge, the product of the sums of all branches but the first."""
        self._budget.check()
        factors = None
        for number, branch in enumerate(self._tree.branches[place][1:], 1):
            after, children = self._layers.advance(states, place, number)
            if branch not in self._sums:
                self._sums[branch] = self._summed(branch, after)
            factors = self._layers.times(factors, self._sums[branch], children)
        return factors

    def _summed(self, top: int, states: States) -> Vector:
        """For each state, the sum of z^marks over the ways to finish the branch."""
        descent = []
        for place in self._chain(top):
            factors = self._side_sums(place, states)
            states, children = self._layers.advance(states, place, 0)
            descent.append((factors, children))
        _, sums = self._layers.start()
        for factors, children in reversed(descent):
            sums = self._layers.gather(self._layers.times(factors, sums, children))
        return sums

    def _prove_side_branches(
        self, place: int, states: States, weights: Vector, challenge: Challenge
    ) -> None:
        layers, branches = self._layers, self._tree.branches[place]
        advanced = [layers.advance(states, place, number) for number in range(len(branches))]
        to_come: list[Vector | None] = [None]
        for number in reversed(range(2, len(branches))):
            sums = self._sums[branches[number]]
            to_come.append(layers.times(to_come[-1], sums, advanced[number][1]))
        done = None
        for number in range(1, len(branches)):
            after, children = advanced[number - 1]
            rests = self._rests(self._steps[branches[number - 1]].demands)
            done = layers.times(done, layers.products(after, [1 - r for r in rests]), children)
            rest = to_come.pop()
            after, children = advanced[number]
            factors = done if rest is None else layers.multiply(done, rest)
            del self._sums[branches[number]]
            below = layers.spread(weights, children, factors)
            self._prove_branch(branches[number], after, below, challenge)

    def _answer(self, place: int, states: States, weights: Vector, challenge: Challenge) -> None:
        self._budget.check()
        step, z, prime = self._steps[place], self._z, self._prime
        new = self._rests(step.beginning, skipped=1)
        rests = self._rests(step.demands)
        sums = self._layers.round_sums(states, weights, rests, step.through, new)
        values = [total * (1 - t + z * t) * self._bound % prime for t, total in enumerate(sums)]
        r = self._point[place] = challenge(values)
        for factor in (1 - r + z * r, *(1 - r * rest for rest in new)):
            self._bound = self._bound * factor % prime

    def _rests(self, lines: Sequence[Demand], skipped: int = 0) -> list[int]:
        """The product of each line's challenges. A cell that has none yet counts as 1."""
        rests = []
        for places, _, _ in lines:
            rest = 1
            for place in places[skipped:]:
                rest = rest * self._point[place] % self._prime
            rests.append(rest)
        return rests
