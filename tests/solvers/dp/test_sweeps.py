"""Every question, by path and by tree, in plain Python and compiled."""

import math
import random
from math import comb

import numpy as np
import pytest
from support import answer_to, brute_counts, minimal, path_and_tree, random_board

from linefree.solvers.boards import symmetry
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import cubes, plain
from linefree.solvers.dp.compiled import layers, sweep, values
from linefree.solvers.dp.estimate import estimate
from linefree.solvers.dp.frontier import weights_for
from linefree.solvers.dp.planning.plan import cubed_plan, whole_plan
from linefree.solvers.dp.questions import Question
from linefree.solvers.dp.trees import Tree, elimination_tree
from linefree.solvers.runtime.budget import Budget

pytestmark = pytest.mark.parametrize("question", Question)


def padded(counts, weights):
    return counts + [0] * (sum(weights) + 1 - len(counts))


def in_plain(board, tree, question, weights=None):
    weights = weights_for(board, question, weights)
    diagram = plain.plain_diagram(
        board, estimate(board, tree, Budget()), weights, math.inf, Budget()
    )
    return padded(diagram.answer(question), weights)


def compiled(board, tree, question, weights=None, core=0, symmetries=(), jobs=1):
    weights = weights_for(board, question, weights)
    plan = whole_plan(question, tree, estimate(board, tree, Budget()).bits)
    if core:
        plan = cubed_plan(board, plan, core, symmetries, plan.bits)
    return padded(cubes.sweep_plan(board, plan, weights, Budget(jobs=jobs)), weights)


def sparse_board(seed, cells):
    """Lines among nearby cells of a random tree, so that both a path and a tree are narrow."""
    rng, parents = random.Random(seed), [0]
    parents += [rng.randrange(max(0, cell - 6), cell) for cell in range(1, cells)]
    lines = []
    for cell in range(1, cells):
        above = [parents[cell], parents[parents[cell]], parents[parents[parents[cell]]]]
        lines += [{cell, *rng.sample(above, rng.randint(1, 2))} for _ in range(2)]
    return minimal(Board(cells, lines))


def test_all_ways_equal_brute_force(question):
    forked = 0
    for seed in range(150):
        board = minimal(random_board(seed, 11))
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
    assert question is Question.TOP or max(answers[0]) > 2**128


def test_counts_past_the_unrolled_widths(question):
    """Of the 2,400 cells in threes, none is marked whole: each has 1 + 3x + 3x²."""
    board = Board(2400, [range(first, first + 3) for first in range(0, 2400, 3)])
    if question is Question.TABLE:
        board = Board(990, [(cell, cell + 1, cell + 2) for cell in range(0, 990, 3)])
    path, triples = Tree.path(range(board.cells)), board.cells // 3
    counts = compiled(board, path, question)
    assert counts == in_plain(board, path, question)
    assert sum(counts) == (3 if question is Question.TOP else 7) ** triples > 2 ** (64 * 12)


@pytest.mark.parametrize(
    "spec", ["run3:30x4", "run2:25x5,wrap", "pattern:40x4,shape=X../..X,turns"]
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


@pytest.mark.parametrize("spec", ["run3:3x3", "run3:4x4", "run3:3x4,wrap", "any3:4x4", "run2:3x5"])
def test_every_core_gives_the_same_answer(question, spec):
    board = minimal(parse_spec(spec))
    moves, expected = symmetry.generators(board, Budget()), answer_to(question, brute_counts(board))
    cores = [(orbit, moves) for orbit in symmetry.cell_orbits(board.cells, moves)]
    for core, symmetries in [*cores, (board.lines[0], [])]:
        if len(core) < board.cells:
            path = Tree.path(core + board.complement(core))
            assert compiled(board, path, question, None, len(core), symmetries) == expected


@pytest.mark.parametrize("forks", [False, True])
def test_a_cube_that_does_not_fit_is_swept_in_passes(question, forks, monkeypatch):
    board, pinned = parse_spec("run3:6x7"), []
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
    assert padded(cubes.sweep_plan(board, plan, weights, Budget()), weights) == expected
    assert max(pinned) == 3 and tree.is_path != forks
