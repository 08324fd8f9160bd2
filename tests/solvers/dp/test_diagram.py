"""The three passes, with either builder, and with room for all layers or for almost none."""

import itertools
import math
import random

import numpy as np
import pytest
from support import brute_counts, free_sets, minimal, path_and_tree, random_board

from linefree.solvers.dp.compiled.arena import Arena
from linefree.solvers.dp.compiled.builder import CompiledBuilder
from linefree.solvers.dp.compiled.sweep import transitions_of
from linefree.solvers.dp.diagram import NO_CHILD, Diagram
from linefree.solvers.dp.estimate import estimate
from linefree.solvers.dp.plain import plain_diagram
from linefree.solvers.dp.questions import SIZES, TOTALS, Algebra, Question
from linefree.solvers.runtime.budget import Budget

pytestmark = pytest.mark.parametrize("room", ["plain", math.inf, 40, 0])


def diagrams(room):
    for seed in range(60):
        board = minimal(random_board(seed, 10))
        ones = (1,) * board.cells
        for tree in path_and_tree(board, seed):
            if room == "plain":
                guess = estimate(board, tree, Budget())
                yield board, plain_diagram(board, guess, ones, math.inf, Budget())
                continue
            transitions = list(transitions_of(board, tree, Budget()))
            builder = CompiledBuilder(transitions, {}, Arena(1 << 26), Budget())
            builder.room = room
            yield board, Diagram(tree, ones, builder, np.zeros(1, np.int64), Budget())


def all_sets(board):
    return [cells for k in range(board.cells + 1) for cells in free_sets(board, k)]


def test_a_fold_counts(room):
    for board, diagram in diagrams(room):
        counts = brute_counts(board)
        assert diagram.answer(Question.TABLE) == dict(enumerate(filter(None, counts)))
        assert diagram.fold(SIZES)[0] == len(list(filter(None, counts))) - 1


def test_a_table_that_is_cut_short_is_right_as_far_as_it_goes(room):
    for board, diagram in diagrams(room):
        counts = list(filter(None, brute_counts(board)))
        for largest in (0, 1, 3, 20):
            assert diagram.table_up_to(largest) == dict(enumerate(counts[: largest + 1]))


def test_edges_with_the_same_children_may_share_their_product(room, monkeypatch):
    monkeypatch.setattr("linefree.solvers.dp.plain._MANY_EDGES", 0)
    for board, diagram in diagrams(room):
        assert diagram.answer(Question.TABLE) == dict(enumerate(filter(None, brute_counts(board))))


def test_outside_and_inside_give_each_cells_share(room):
    for board, diagram in diagrams(room):
        shares = {}
        for (place, layer, below), reached in diagram.outside(TOTALS):
            shares[diagram.tree.order[place]] = sum(
                ways * math.prod(v[c[2 * state + 1]] for v, c in zip(below, layer, strict=True))
                for state, ways in enumerate(reached)
                if layer[0][2 * state + 1] != NO_CHILD
            )
        sets = all_sets(board)
        assert shares == {cell: sum(cell in one for one in sets) for cell in range(board.cells)}


def possible(*values):
    return itertools.repeat([mark for mark in (0, 1) if values[mark]])


def test_factors_weigh_the_fold_the_parts_and_the_walk(room):
    rng = random.Random(0)
    for board, diagram in diagrams(room):
        factors = [(rng.randrange(3), rng.randrange(4)) for _ in range(board.cells)]
        algebra, sets = Algebra.with_factors(factors, Budget()), all_sets(board)

        def weight(cells, without=None, factors=factors):
            return math.prod(two[c in cells] for c, two in enumerate(factors) if c != without)

        assert diagram.fold(algebra)[0] == sum(map(weight, sets))
        for cell, *parts in diagram.parts(algebra):
            assert parts == [sum(weight(s, cell) for s in sets if (cell in s) == m) for m in (0, 1)]
        walked = diagram.walk(algebra, possible, 2**10)
        assert sorted(walked) == sorted(filter(weight, sets))


def test_a_walk_reaches_every_set_that_it_is_led_to(room):
    for board, diagram in diagrams(room):
        assert sorted(diagram.walk(TOTALS, possible, 2**10)) == sorted(all_sets(board))
        assert len(diagram.walk(TOTALS, possible, 1)) == 1
