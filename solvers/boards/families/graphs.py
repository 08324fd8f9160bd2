"""`tree:N` and `graph:N`: seeded random graphs, for testing programs that take one.

The seed chooses the kind in turn, so that any `KINDS` seeds in a row give every kind.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from math import isqrt
from random import Random

from ...runtime import limits
from ...runtime.errors import BadInput
from ..board import Board
from .spec import NUMBER, Spec, number_of, whole_number

_PARENTS: Sequence[Callable[[int, int, Random], int]] = (
    lambda vertex, _, random: random.randrange(vertex),  # bushy
    lambda vertex, _, __: vertex - 1,  # a path
    lambda _, __, ___: 0,  # a star
    lambda vertex, _, __: (vertex - 1) // 2,  # a binary tree
    lambda vertex, _, random: random.randrange(max(0, vertex - 3), vertex),  # long, with twigs
    lambda vertex, count, random: random.randrange(min(vertex, isqrt(count))),  # a few hubs
)
"""For each kind of tree, the parent of a vertex, given how many vertices there are."""

_DENSITIES: Sequence[Callable[[int], float]] = (
    lambda count: 3 / count,
    lambda _: 0.5,
    lambda count: 1 / count,
    lambda _: 0.9,
    lambda count: 2 / count,
    lambda _: 0.25,
    lambda _: 1,
    lambda _: 0,
)
"""For each kind of graph, the share of all pairs that are edges."""

KINDS = len(_DENSITIES)
_EXTREME_WEIGHTS = 5  # one seed in so many has ties, at both ends of the range


def build(spec: Spec) -> Board:
    spec.allow(seed=None, weights=None)
    (count,) = spec.sides
    if count < 1:
        raise BadInput(f"a {spec.family} needs at least one vertex")
    limits.require_size(count)
    seed = number_of(spec.options, "seed", least=0) if spec.has("seed") else 0
    random = Random(f"{spec.family} {count} {seed}")
    edges = (_tree if spec.family == "tree" else _graph)(count, seed, random)
    options = [f"seed={seed}"] if seed else []
    weights = None
    if spec.has("weights"):
        least, most = _range_of_weights(spec.options["weights"])
        weights = [random.randint(least, most) for _ in range(count)]
        if seed % _EXTREME_WEIGHTS == _EXTREME_WEIGHTS - 1:
            weights = [random.choice((least, most, one)) for one in weights]
        options.append(f"weights={least}..{most}")
    return Board(count, edges, spec.name(*options), weights=weights)


def _tree(count: int, seed: int, random: Random) -> Iterable[tuple[int, int]]:
    """Its vertices are shuffled, so that a parent may come after its child."""
    names = random.sample(range(count), count)
    parent = _PARENTS[seed % len(_PARENTS)]
    return [(names[one], names[parent(one, count, random)]) for one in range(1, count)]


def _graph(count: int, seed: int, random: Random) -> Iterable[tuple[int, int]]:
    pairs, density = count * (count - 1) // 2, min(1, _DENSITIES[seed % len(_DENSITIES)](count))
    if pairs <= limits.LINES:
        return [pair for pair in combinations(range(count), 2) if random.random() < density]
    edges: set[tuple[int, int]] = set()
    while len(edges) < min(density * pairs, limits.LINES // 2):
        one, other = sorted(random.sample(range(count), 2))
        edges.add((one, other))
    return edges


def _range_of_weights(text: str) -> tuple[int, int]:
    match = re.fullmatch(rf"({NUMBER})\.\.({NUMBER})", text, re.ASCII)
    if not match or whole_number(match[1]) > whole_number(match[2]):
        raise BadInput(f"weights needs a range of whole numbers, such as 1..100, not {text!r:.40}")
    return whole_number(match[1]), whole_number(match[2])
