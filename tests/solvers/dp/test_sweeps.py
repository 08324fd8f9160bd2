"""Every question, by path and by tree, in plain Python and compiled."""

import math
import random
from math import comb

import numpy as np
import pytest
from support import (
    answer_to,
    brute_counts,
    minimal,
    path_and_tree,
    random_board,
    random_ruled_board,
)

from linefree.solvers.boards import symmetry
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import cubes, plain
from linefree.solvers.dp.compiled import layers, sweep, values
from linefree.solvers.dp.estimate import estimate
from linefree.solvers.dp.planning.plan import cubed_plan, one_mark_plan, whole_plan
from linefree.solvers.dp.questions import Question
from linefree.solvers.dp.trees import Tree, elimination_tree
from linefree.solvers.runtime.budget import Budget

pytestmark = pytest.mark.parametrize("question", Question)


def weights_for(board, question, weights=None):
    return [0] * board.cells if question is Question.TOTAL else weights or board.weights


def in_plain(board, tree, question, weights=None):
    weights = weights_for(board, question, weights)
    diagram = plain.plain_diagram(
        board, estimate(board, tree, Budget()), weights, math.inf, Budget()
    )
    return diagram.answer(question)


def compiled(board, tree, question, weights=None, core=0, symmetries=(), jobs=1):
    weights = weights_for(board, question, weights)
    plan = whole_plan(question, tree, estimate(board, tree, Budget()).bits)
    if core:
        plan = cubed_plan(board, plan, core, symmetries, plan.bits)
    return cubes.sweep_plan(board, plan, weights, Budget(jobs=jobs))


def sparse_board(seed, cells):
    """Lines among nearby cells of a random tree, so that both a path and a tree are narrow."""
    rng, parents = random.Random(seed), [0]
    parents += [rng.randrange(max(0, cell - 6), cell) for cell in range(1, cells)]
    lines = []
    for cell in range(1, cells):
        above = [parents[cell], parents[parents[cell]], parents[parents[parents[cell]]]]
        lines += [{cell, *rng.sample(above, rng.randint(1, 2))} for _ in range(2)]
    return minimal(Board(cells, lines))


def sweepable_boards():
    yield from (random_board(seed, 11) for seed in range(150))
    for board in (random_ruled_board(seed, 11) for seed in range(300)):
        if all(quota.min <= len(quota.cells) for quota in board.quotas):
            yield board.changed(size=None)


def test_all_ways_equal_brute_force(question):
    forked = 0
    for seed, board in enumerate(map(minimal, sweepable_boards())):
        expected = answer_to(question, brute_counts(board))
        for tree in path_and_tree(board, seed):
            forked += not tree.is_path
            assert in_plain(board, tree, question) == expected
            assert compiled(board, tree, question) == expected
            assert compiled(board, tree, question, core=min(2, tree.stem)) == expected
    assert forked > 50


@pytest.mark.parametrize("seed", range(3))
def test_all_ways_agree_on_counts_of_many_words(question, seed):
    board = sparse_board(seed, 260)
    weights = random.Random(seed).choices([1, 2, 3], k=board.cells)
    path, tree = Tree.path(range(board.cells)), elimination_tree(board, math.inf, Budget())
    answers = [
        way(board, t, question, weights) for way in (in_plain, compiled) for t in (path, tree)
    ]
    assert not tree.is_path and answers == answers[:1] * 4
    assert question is Question.TOP or max(answers[0].values()) > 2**128


def test_counts_past_the_unrolled_widths(question):
    """Of the 2,400 cells in threes, none is marked whole: each has 1 + 3x + 3x²."""
    board = Board(2400, [range(first, first + 3) for first in range(0, 2400, 3)])
    if question is Question.TABLE:
        board = Board(990, [(cell, cell + 1, cell + 2) for cell in range(0, 990, 3)])
    path, triples = Tree.path(range(board.cells)), board.cells // 3
    counts = compiled(board, path, question)
    assert counts == in_plain(board, path, question)
    assert (
        sum(counts.values()) == (3 if question is Question.TOP else 7) ** triples > 2 ** (64 * 12)
    )


@pytest.mark.parametrize(
    "spec",
    [
        "run3:30x4",
        "run2:25x5,wrap",
        "pattern:40x4,shape=X../..X,turns",
        "tiling:30x6,shape=XX/X.,turns",
        "run2:30x3,diagonals=none,colours=3",
        "run2:30x4,maximal",
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_replayed_rows_and_shared_layers(question, spec, jobs, monkeypatch):
    board = parse_spec(spec)
    path, hashed = Tree.path(range(board.cells)), []
    monkeypatch.setattr(sweep, "_SHARED_LAYER", 1)
    monkeypatch.setattr(values, "_TASK_WORDS", 300)
    monkeypatch.setattr(
        layers, "advance", lambda *a, advance=layers.advance: hashed.append(1) or advance(*a)
    )
    assert compiled(board, path, question, jobs=jobs) == in_plain(board, path, question)
    assert len(hashed) < board.cells / 2


def test_a_period_of_one_step(question):
    board = parse_spec("run2:1x200")
    expected = answer_to(question, [comb(201 - k, k) for k in range(201)])
    assert compiled(board, Tree.path(range(200)), question) == expected


@pytest.mark.parametrize(
    "spec",
    [
        "run3:3x3",
        "run3:4x4",
        "run3:3x4,wrap",
        "any3:4x4",
        "run2:3x5",
        "run2:3x4,maximal",
        "run3:3x4,size=5",
    ],
)
def test_every_core_gives_the_same_answer(question, spec):
    board = minimal(parse_spec(spec)).with_size_as_quota()
    moves, expected = symmetry.generators(board, Budget()), answer_to(question, brute_counts(board))
    cores = [(orbit, moves) for orbit in symmetry.cell_orbits(board.cells, moves)]
    for core, symmetries in [*cores, (board.lines[0], [])]:
        if len(core) < board.cells:
            path = Tree.path(core + board.complement(core))
            assert compiled(board, path, question, None, len(core), symmetries) == expected


@pytest.mark.parametrize("spec", ["run3:6x7", "run2:6x7,maximal"])
@pytest.mark.parametrize("forks", [False, True])
def test_a_cube_that_does_not_fit_is_swept_in_passes(question, spec, forks, monkeypatch):
    board, pinned = parse_spec(spec), []
    tree = elimination_tree(board, math.inf, Budget()) if forks else Tree.path(range(42))
    expected = in_plain(board, tree, question)

    def cramped(course, batch, pins, arena, budget):
        pinned.append(len(pins))
        if len(pins) < 3:
            raise cubes.Overflow(tree.stem if forks else 21)
        return sweep.sweep(course, batch, pins, arena, budget)

    monkeypatch.setattr(cubes, "sweep", cramped)
    plan = whole_plan(question, tree, np.zeros(42))
    weights = weights_for(board, question)
    assert cubes.sweep_plan(board, plan, weights, Budget()) == expected
    assert max(pinned) == 3 and tree.is_path != forks


@pytest.mark.parametrize(
    "spec", ["tiling:4x4,ominoes=3,once,gaps", "tiling:5x5,ominoes=4,once,gaps"]
)
def test_one_tile_is_placed_first_up_to_symmetry(question, spec):
    board = parse_spec(spec)
    path, moves = Tree.path(range(board.cells)), symmetry.generators(board, Budget())
    tile = min((quota.cells for quota in board.quotas if quota.min), key=len)
    plan = one_mark_plan(whole_plan(question, path, np.zeros(board.cells)), tile, moves)
    found = cubes.sweep_plan(board, plan, weights_for(board, question), Budget())
    assert found == in_plain(board, path, question) != {} and len(plan.cubes) < len(tile) / 3


def test_quotas_with_states_of_many_words(question):
    """From 70 to 90 of 150 cells, and at most one of the first two."""
    board = Board(150, [[0, 1]], quotas=[(range(150), 70, 90)])
    counts = [(comb(150, k) - comb(148, k - 2)) if 70 <= k <= 90 else 0 for k in range(151)]
    for way in (in_plain, compiled):
        assert way(board, Tree.path(range(150)), question) == answer_to(question, counts)
