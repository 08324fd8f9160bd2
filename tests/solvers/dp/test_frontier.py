"""The sweep from end to end, as it plans for itself."""

import random
from itertools import combinations
from math import comb

import pytest
from support import (
    F8,
    NINE,
    TABLES,
    answer_to,
    boards,
    brute_counts,
    random_fixed,
    ruled_boards,
    shuffled,
)

from linefree.solvers.boards.board import NOTHING_FIXED, Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import cubes, frontier, steps
from linefree.solvers.dp.frontier import PlainPlan, answer, count_sets, split
from linefree.solvers.dp.planning import planner
from linefree.solvers.dp.questions import Question
from linefree.solvers.runtime.budget import RUNTIME_BYTES, Budget
from linefree.solvers.runtime.errors import Undecided

SLOW_TABLES = {"any5:8x8"}


def planned(board, question=Question.TABLE):
    (piece,) = split(board, NOTHING_FIXED, [1] * board.cells, Budget())
    return piece.plan(question, Budget())


@pytest.mark.parametrize("size", [7, 40, 299, 300, 301])
def test_one_size_of_a_long_path_has_its_binomial(size):
    path = Board(600, [(cell, cell + 1) for cell in range(599)], size=size)
    assert sum(answer(path, Question.TOTAL, Budget()).values()) == comb(601 - size, size)


def test_one_weight_of_a_long_board_is_that_of_its_whole_table():
    rng = random.Random(0)
    lines = [(rng.randrange(cell), cell) for cell in range(1, 320)]
    board = Board(320, lines, weights=[rng.choice((0, 1, 1, 2, 9)) for _ in range(320)])
    table = answer(board, Question.TABLE, Budget())
    for size in (0, 3, 50, max(table)):
        assert answer(board.changed(size=size), Question.TABLE, Budget()) == {size: table[size]}


@pytest.mark.parametrize("question", Question)
def test_equals_brute_force(question):
    for seed, board in enumerate([*boards(200, 11), *ruled_boards(500, 11)]):
        for fixed in (NOTHING_FIXED, random_fixed(board, seed)):
            expected = answer_to(question, brute_counts(board, fixed))
            assert answer(board, question, Budget(), fixed) == expected


@pytest.mark.parametrize(
    "spec",
    [
        pytest.param(spec, marks=[pytest.mark.slow] if spec in SLOW_TABLES else [])
        for spec in TABLES
    ],
)
def test_equals_the_separate_counter(spec):
    assert count_sets(parse_spec(spec), Budget()) == TABLES[spec]


@pytest.mark.parametrize("question", [Question.TOTAL, Question.TOP])
def test_the_cheap_questions_with_cubes(question):
    assert answer(parse_spec("8x8"), question, Budget()) == answer_to(question, F8)


@pytest.mark.slow
def test_9x9_within_a_gigabyte():
    counts = count_sets(parse_spec("9x9"), Budget(memory="1G"))
    assert {"total": sum(counts), "65": counts[65], "66": counts[66]} == NINE


def test_shuffled_cells_get_a_core_and_as_good_a_plan():
    grid, loose = parse_spec("8x8"), shuffled(parse_spec("8x8"))
    assert planned(loose).core and planned(loose).states < 2 * planned(grid).states
    assert count_sets(loose, Budget()) == F8


def test_a_shuffled_grid_is_crossed_about_as_well_as_by_rows():
    knights = parse_spec("pattern:14x14,shape=X../..X,turns")
    by_rows, found = (planned(board, Question.TOTAL) for board in (knights, shuffled(knights)))
    assert by_rows.is_regular and found.states < 4 * by_rows.states


def test_states_of_many_words():
    rng = random.Random(1)
    board = Board(14, rng.sample(list(combinations(range(14), 6)), 900))
    assert count_sets(board, Budget()) == brute_counts(board)


def test_a_long_path():
    assert count_sets(parse_spec("run2:1x900"), Budget()) == [comb(901 - k, k) for k in range(901)]


def test_a_tree_is_swept_branch_by_branch():
    without, within = 1, 1
    for _ in range(10):
        without, within = (without + within) ** 2, without**2
    tree = shuffled(Board(2047, [(cell, (cell - 1) // 2) for cell in range(1, 2047)]))
    plan = planned(tree)
    assert isinstance(plan, PlainPlan) and not plan.tree.is_path
    assert sum(count_sets(tree, Budget(60))) == without + within


def test_stars_and_cliques_are_easy():
    star = Board(1001, [(0, leaf) for leaf in range(1, 1001)])
    clique = Board(120, combinations(range(120), 2))
    assert all(isinstance(planned(board), PlainPlan) for board in (star, clique))
    assert count_sets(star, Budget()) == [comb(1000, k) + (k == 1) for k in range(1002)]
    assert count_sets(clique, Budget()) == [1, 120] + [0] * 119


def test_equal_pieces_are_multiplied():
    board = Board(300, [[2 * i, 2 * i + 1] for i in range(150)])
    assert count_sets(board, Budget()) == [comb(150, k) * 2**k for k in range(301)]


@pytest.mark.parametrize("spec", ["run5:8x8", "run5:8x8,diagonals=main"])
def test_little_memory_gives_the_same_table(spec, monkeypatch):
    arenas = []
    monkeypatch.setattr(
        cubes, "Arena", lambda limit, made=cubes.Arena: arenas.append(limit) or made(3 << 20)
    )
    assert count_sets(parse_spec(spec), Budget(memory=RUNTIME_BYTES + (16 << 20))) == TABLES[spec]
    assert max(arenas) <= 16 << 20


def test_limits_are_undecided_and_say_what_would_do():
    with pytest.raises(Undecided, match="should fit in about"):
        count_sets(parse_spec("14x14"), Budget(memory="1G"))
    with pytest.raises(Undecided, match="does not hold the compiled engines"):
        count_sets(parse_spec("8x8"), Budget(memory="100M"))
    with pytest.raises(Undecided, match="does not hold the plan"):
        count_sets(parse_spec("any4:14x14,diagonals=all"), Budget(memory="8M"))
    with pytest.raises(Undecided, match="time limit"):
        count_sets(parse_spec("10x10"), Budget(0.5))


@pytest.mark.parametrize("question", Question)
def test_a_clique_needs_no_planner(question, monkeypatch):
    monkeypatch.setattr(frontier, "_PLAIN_STATES", 0)
    clique = Board(300, combinations(range(300), 2))
    assert isinstance(planned(clique, question), PlainPlan)
    assert answer(clique, Question.TOTAL, Budget()) == {0: 301}


def test_remainders_that_wait_to_be_closed(monkeypatch):
    monkeypatch.setattr(steps, "_LONGEST_CLOSED", (1, 1))
    for board in [*boards(100, 11), *ruled_boards(100)]:
        assert count_sets(board, Budget()) == brute_counts(board)


def test_a_long_count_gives_its_estimate(monkeypatch, caplog):
    monkeypatch.setattr(cubes.Plan, "seconds", 7_200.0)
    monkeypatch.setattr(planner, "_MOST_SECONDS", 0.1)
    assert count_sets(parse_spec("8x8"), Budget(jobs=1)) == F8
    assert "this count is estimated at about 2 hours" in caplog.text
