"""The sum-check prover, for one board.

It sweeps raw states down the tree, and answers a cell's round once all the cells below it have
their challenges. The cells above it are still summed over {0,1}, which is just what its layer
holds: a state's *value* is the sum, over the ways to reach it, of the factors of the cells above
and of every other branch. Such a branch is summed too if its rounds are still to come, and
otherwise *bound* to its challenges.
"""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from ...boards.board import Cells
from ...runtime.budget import Budget
from ..questions import Factors
from ..rewinding import rewound
from ..steps import Step
from ..trees import Tree
from .polynomial import Binding, Polynomial, Round

States = TypeVar("States")
Children = TypeVar("Children")
Vector = TypeVar("Vector")

Challenge = Callable[[list[int]], int]
"""Takes the values at 0..d of a round's polynomial, and gives the round's challenge."""


class Layers(Protocol[States, Children, Vector]):
    """Layers of raw states, and vectors modulo a prime with an element for each state or *edge*.

    A state has two edges, unmarked and marked. An edge that breaks a rule has no child.
    """

    def start(self) -> tuple[States, Vector]:
        """The one state at the root, with the value 1."""

    def share(self, layer: tuple[States, Vector]) -> float:
        """How much of the room for keeping layers this one takes, where all of it is 1."""

    def advance(self, states: States, place: int, branch: int) -> tuple[States, Children]: ...

    def spread(
        self, values: Vector, children: Children, cell: Factors, edges: Vector | None, into: States
    ) -> Vector:
        """For each child, the sum over its edges of value × the cell's factor × the edge's."""

    def gather(self, cell: Factors, edges: Vector) -> Vector:
        """For each state, the sum over its edges of the cell's factor × the edge's."""

    def times(self, edges: Vector | None, values: Vector, children: Children) -> Vector:
        """Each edge's factor times the value of its child."""

    def multiply(self, one: Vector, other: Vector) -> Vector: ...

    def products(self, states: States, bits: Sequence[Factors]) -> Vector:
        """For each state, the product of the factors of all bits."""

    def round_sums(self, states: States, values: Vector, factors: Round) -> list[int]:
        """For t = 0..degree, the sum of value × the factors of all bits."""


def round_order(tree: Tree) -> Cells:
    """The cells as their rounds come: each after its branches, and those from first to last."""
    order, stack = [], [0] if tree.order else []
    while stack:
        place = stack.pop()
        order.append(tree.order[place])
        stack += tree.branches[place]
    return tuple(reversed(order))


class Prover(Generic[States, Children, Vector]):
    def __init__(
        self,
        polynomial: Polynomial,
        steps: Sequence[Step],
        layers: Layers[States, Children, Vector],
        factors: Sequence[Factors],
        prime: int,
        budget: Budget,
    ) -> None:
        """`factors` are by cell."""
        self._tree, self._steps, self._layers = polynomial.tree, steps, layers
        self._factors = [factors[cell] for cell in self._tree.order]
        self._binding = Binding(polynomial, self._factors, prime)
        self._prime, self._budget, self._answered = prime, budget, 0
        self._sums: dict[int, Vector] = {}  # of branches whose rounds are still to come

    def prove(self, challenge: Challenge) -> None:
        """Answer every round, in the order of `round_order`."""
        self._budget.progress("proving", 0, len(self._steps))
        if self._steps:
            self._prove_branch(0, self._layers.start(), challenge)

    def _prove_branch(self, top: int, first: tuple[States, Vector], challenge: Challenge) -> None:
        for place, layer in rewound(self._chain(top), first, self._below, self._layers.share, 1):
            if len(self._tree.branches[place]) > 1:
                self._prove_side_branches(place, *layer, challenge)
            self._answer(place, *layer, challenge)

    def _chain(self, top: int) -> range:
        """The places from `top` down to a leaf, by each first branch, which is the largest."""
        leaf = top
        while self._tree.branches[leaf]:
            leaf += 1
        return range(top, leaf + 1)

    def _below(self, place: int, layer: tuple[States, Vector]) -> tuple[States, Vector]:
        """The layer of the first branch."""
        states, values = layer
        edges = self._side_sums(place, states)
        after, children = self._layers.advance(states, place, 0)
        return after, self._layers.spread(values, children, self._factors[place], edges, after)

    def _side_sums(self, place: int, states: States) -> Vector | None:
        """For each edge, the product of the sums of all branches but the first."""
        self._budget.check()
        edges = None
        for number, branch in enumerate(self._tree.branches[place][1:], 1):
            after, children = self._layers.advance(states, place, number)
            if branch not in self._sums:
                self._sums[branch] = self._summed(branch, after)
            edges = self._layers.times(edges, self._sums[branch], children)
        return edges

    def _summed(self, top: int, states: States) -> Vector:
        """For each state, the sum over the ways to finish the branch."""
        descent = []
        for place in self._chain(top):
            edges = self._side_sums(place, states)
            states, children = self._layers.advance(states, place, 0)
            descent.append((self._factors[place], edges, children))
        _, sums = self._layers.start()
        for cell, edges, children in reversed(descent):
            sums = self._layers.gather(cell, self._layers.times(edges, sums, children))
        return sums

    def _prove_side_branches(
        self, place: int, states: States, values: Vector, challenge: Challenge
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
            bits = self._binding.of_bits(self._steps[branches[number - 1]].demands)
            done = layers.times(done, layers.products(after, bits), children)
            rest = to_come.pop()
            after, children = advanced[number]
            edges = done if rest is None else layers.multiply(done, rest)
            del self._sums[branches[number]]
            below = layers.spread(values, children, self._factors[place], edges, after)
            self._prove_branch(branches[number], (after, below), challenge)

    def _answer(self, place: int, states: States, values: Vector, challenge: Challenge) -> None:
        self._budget.progress("proving", self._answered, len(self._steps))
        factors = self._binding.round(place, self._steps[place].demands)
        answers = []
        for t, answer in enumerate(self._layers.round_sums(states, values, factors)):
            self._budget.check()
            for at_0, at_1 in factors.common:
                answer = answer * (at_0 + (at_1 - at_0) * t) % self._prime
            answers.append(answer * self._binding.settled % self._prime)
        self._binding.bind(place, challenge(answers))
        self._answered += 1
