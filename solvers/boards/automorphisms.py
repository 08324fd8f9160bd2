"""Symmetries from the lines, quotas and weights alone.

igraph's search cannot be interrupted and holds the GIL, so it runs in a child process. Most boards
with no symmetry are recognised first, and need none.
"""

import math
import random
import sys
from collections import Counter
from typing import Any

from ..runtime.budget import Budget
from ..runtime.child import Worker
from .board import Board, Fixed
from .turns import Permutation

_SEARCH = Worker("the search for symmetries", ("igraph",))
_ROUNDS = 6  # a random board's cells differ after two or three

# Measured: a child takes about 0.15 s to start, and the whole search at least this per incidence.
_START_SECONDS = 0.2
_SECONDS_PER_INCIDENCE = 3e-6


def least_seconds(board: Board) -> float:
    """What a search costs even when it goes well."""
    return _START_SECONDS + _SECONDS_PER_INCIDENCE * sum(map(len, board.scopes))


def search(board: Board, budget: Budget, fixed: Fixed) -> list[Permutation]:
    """Generators of all the symmetries that keep the marked cells and the unmarked ones."""
    colours = _refined_colours(board, budget, fixed)
    if len(set(colours)) == board.cells:
        return []
    return _SEARCH.call(budget, _generators, board, colours)


def count(board: Board, budget: Budget, fixed: Fixed) -> int:
    """The order of the group that `search` generates."""
    return _SEARCH.call(budget, _order, board, _refined_colours(board, budget, fixed))


def least_count(board: Board, fixed: Fixed) -> int:
    """A lower bound on `count`, in linear time. The search is slowest where this is largest.

    Cells may trade places if their lines and quotas are the same, or the same but for those cells.
    """
    draw = random.Random(0).getrandbits
    names = [draw(64) for _ in range(board.cells)]  # a set of cells is known by their sum
    through: list[list[int]] = [[] for _ in names]
    bounds = {quota[1:]: draw(64) for quota in board.quotas}
    kinds = [0] * len(board.lines) + [bounds[quota[1:]] for quota in board.quotas]
    for scope, kind in zip(board.scopes, kinds, strict=True):
        whole = kind + sum(map(names.__getitem__, scope))
        for cell in scope:
            through[cell].append(whole)
    free, weights = board.complement(fixed.marked + fixed.unmarked), board.weights
    same_lines = Counter((weights[c], frozenset(through[c])) for c in free)
    same_rests = Counter((weights[c], frozenset(s - names[c] for s in through[c])) for c in free)
    return max(math.prod(map(math.factorial, twins.values())) for twins in (same_lines, same_rests))


def _refined_colours(board: Board, budget: Budget, fixed: Fixed) -> list[int]:
    """Colours from 0 that no symmetry changes: each round mixes in those of a cell's lines."""
    state = dict.fromkeys(fixed.marked, 1) | dict.fromkeys(fixed.unmarked, 2)
    colours = [3 * weight + state.get(cell, 0) for cell, weight in enumerate(board.weights)]
    for _ in range(_ROUNDS):
        budget.check()
        # Sums of hashes stand for multisets. A collision only leaves two colours merged.
        hashes = [hash((colour, colour)) for colour in colours]
        around = [0] * board.cells
        for scope in board.scopes:
            mixed = hash((sum(map(hashes.__getitem__, scope)), len(scope)))
            for cell in scope:
                around[cell] += mixed
        names: dict[tuple[int, int], int] = {}
        before = len(set(colours))
        colours = [names.setdefault(pair, len(names)) for pair in zip(colours, around, strict=True)]
        if len(names) in (before, board.cells):
            break
    return colours


def _graph(board: Board, colours: list[int]) -> tuple[Any, list[int]]:
    """A pair is an edge. Any other line, or quota, is a vertex that is joined to its cells.

    Lines have a colour of their own, and so have the quotas with the same bounds.
    """
    import igraph

    cells = len(colours)
    edges = [line for line in board.lines if len(line) == 2]
    others = [line for line in board.lines if len(line) != 2]
    kinds: dict[object, int] = {}
    more = [cells] * len(others)
    more += [kinds.setdefault(quota[1:], cells + 1 + len(kinds)) for quota in board.quotas]
    others += [quota.cells for quota in board.quotas]
    edges += [(cell, cells + number) for number, own in enumerate(others) for cell in own]
    return igraph.Graph(cells + len(others), edges), colours + more


def _generators(board: Board, colours: list[int]) -> list[Permutation]:
    graph, all_colours = _graph(board, colours)
    return [tuple(g[: len(colours)]) for g in graph.automorphism_group(color=all_colours)]


def _order(board: Board, colours: list[int]) -> int:
    sys.set_int_max_str_digits(0)  # igraph passes the order as text; only the child is affected
    graph, all_colours = _graph(board, colours)
    return int(graph.count_automorphisms(color=all_colours))
