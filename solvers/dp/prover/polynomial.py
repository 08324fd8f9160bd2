"""The polynomial of a `sum` certificate, as a sweep meets it. docs/format.md defines it.

The counter's closure holds only where every cell is 0 or 1, so here states are *raw*. They have a
bit for each cell that a pair forbids, as the counter's do. Any other line or quota is a *rule*,
with a bit of its own for each count that it may have reached. Each bit stands for one factor.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...boards.board import Board, Cells
from ...runtime.budget import Budget
from ..questions import Factors
from ..steps import Demand, Outcome, Step, distinct, steps_of
from ..trees import Tree

_PAIRS = -1  # in place of a rule's number

Linear = tuple[int, int]
"""A factor's values at t = 0 and t = 1."""


class _Rule(NamedTuple):
    """From `least` to `most` of the places take `mark`."""

    places: Cells
    mark: int
    least: int
    most: int


class Round(NamedTuple):
    """All factors of a state, where the round's cell is t."""

    still: list[Factors]
    """For each bit. Those of a moving bit are 1."""
    moving: dict[int, tuple[Linear, Linear]]
    common: list[Linear]
    """Those that every state has."""
    degree: int


class Polynomial:
    """A board on a tree. A demand is (rest, a rule's number, its count so far)."""

    def __init__(self, board: Board, tree: Tree) -> None:
        self.tree = tree
        placed = tree.placed(board)
        lines, scopes = placed[: len(board.lines)], placed[len(board.lines) :]
        rules = [_Rule(line, 0, 1, len(line)) for line in lines if len(line) != 2]
        for places, quota in zip(scopes, board.quotas, strict=True):
            rules.append(_Rule(places, 1, quota.min, quota.max))
        self.rules = sorted(rules)
        self.forbids: list[list[int]] = [[] for _ in tree.order]
        """For each place, the later ends of its pairs."""
        self.first_opponent = list(range(len(tree.order)))
        """The first place that forbids each, or else that place itself."""
        for first, last in (line for line in lines if len(line) == 2):
            self.forbids[first].append(last)
            self.first_opponent[last] = min(first, self.first_opponent[last])
        self.through: list[list[int]] = [[] for _ in tree.order]
        for number, rule in enumerate(self.rules):
            for place in rule.places:
                self.through[place].append(number)

    def steps(self, budget: Budget) -> Iterator[Step]:
        """No line may be empty, nor a quota impossible."""
        births = map(self._births, range(len(self.tree.order)))
        return steps_of(self.tree, births, self._after, distinct, budget)

    def beginning(self, place: int) -> list[int]:
        return [number for number in self.through[place] if self.rules[number].places[0] == place]

    def _births(self, place: int) -> list[tuple[int, Outcome]]:
        births: list[tuple[int, Outcome]] = [(1, ((c,), _PAIRS, 0)) for c in self.forbids[place]]
        for number in self.beginning(place):
            whole = self.rules[number].places, number, 0
            births += [(mark, self._after(whole, mark)) for mark in (0, 1)]
        return births

    def _after(self, demand: Demand, taken: int) -> Outcome:
        rest, number, count = demand
        if number == _PAIRS:
            return not taken
        _, mark, least, most = self.rules[number]
        count, left = count + (mark == taken), len(rest) - 1
        if not least - left <= count <= most:
            return False
        return least <= count <= most - left or (rest[1:], number, count)


class Binding:
    """The polynomial modulo a prime, as its cells get their challenges from the leaves up."""

    def __init__(self, polynomial: Polynomial, factors: Sequence[Factors], prime: int) -> None:
        """`factors` are by place."""
        self._polynomial, self._factors, self._prime = polynomial, factors, prime
        self.settled = 1
        """The product of the factors whose cells are all bound."""
        self._parts = [[0, 0] for _ in factors]
        """A bound cell's factor is their sum, or only the first if a pair forbids the cell."""
        self._chances = [[1] for _ in polynomial.rules]
        """That just so many of a rule's bound cells take its mark, as far as that matters."""

    def of_bits(self, demands: Sequence[Demand]) -> list[Factors]:
        """For demands whose places are all bound."""
        return list(map(self._of_bit, demands))

    def round(self, place: int, demands: Sequence[Demand]) -> Round:
        polynomial, (unmarked, marked) = self._polynomial, self._factors[place]
        forbidden = set(polynomial.forbids[place])
        still, moving = [], {}
        for bit, demand in enumerate(demands):
            first, number, count = demand[0][0], demand[1], demand[2]
            if number != _PAIRS and first == place:
                moving[bit] = (1, 1), self._of_rule(number, count)
            elif first == place:
                moving[bit] = (unmarked, marked), (unmarked, 0)
            elif number == _PAIRS and first in forbidden:
                free, barred = self._of_bit(demand)
                moving[bit] = (free, barred), (barred, barred)
            still.append((1, 1) if bit in moving else self._of_bit(demand))
        degree = 1 + len(forbidden) + len(polynomial.through[place])
        return Round(still, moving, self._common(place), degree)

    def bind(self, place: int, r: int) -> None:
        polynomial, prime = self._polynomial, self._prime
        for at_0, at_1 in self._common(place):
            self.settled = self.settled * (at_0 + (at_1 - at_0) * r) % prime
        unmarked, marked = self._factors[place]
        self._parts[place] = [unmarked * (1 - r) % prime, marked * r % prime]
        for later in polynomial.forbids[place]:
            self._parts[later][1] = self._parts[later][1] * (1 - r) % prime
        for number in polynomial.through[place]:
            places, mark, least, most = polynomial.rules[number]
            hit, old = r if mark else 1 - r, self._chances[number]
            new = [(a + (b - a) * hit) % prime for a, b in zip([*old, 0], [0, *old], strict=True)]
            self._chances[number] = new[: least if most >= len(places) else most + 1]

    def _common(self, place: int) -> list[Linear]:
        """The factors that hold no cell above this one."""
        polynomial = self._polynomial
        common = [self._of_rule(number, 0) for number in polynomial.beginning(place)]
        for later in polynomial.forbids[place]:
            if polynomial.first_opponent[later] == place:
                common.append((sum(self._parts[later]), self._parts[later][0]))
        if polynomial.first_opponent[place] == place:
            common.append(self._factors[place])
        return common

    def _of_bit(self, demand: Demand) -> Factors:
        rest, number, count = demand
        if number == _PAIRS:
            return sum(self._parts[rest[0]]), self._parts[rest[0]][0]
        return 1, self._holds(number, count)

    def _of_rule(self, number: int, count: int) -> Linear:
        """Where its last cell that is not bound is t."""
        mark = self._polynomial.rules[number].mark
        return self._holds(number, count + 1 - mark), self._holds(number, count + mark)

    def _holds(self, number: int, count: int) -> int:
        """The chance that the bound cells take the rule from this count into its bounds."""
        places, _, least, most = self._polynomial.rules[number]
        chances, lacking = self._chances[number], max(0, least - count)
        if most >= len(places):
            return 1 - sum(chances[:lacking])
        return sum(chances[lacking : max(0, most - count + 1)])
