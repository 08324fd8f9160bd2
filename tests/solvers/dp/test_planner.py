"""What the planner promises of its plans. Nothing here reads a clock."""

from itertools import pairwise

import pytest
from support import shuffled

import linefree
from linefree.solvers.boards.board import NOTHING_FIXED
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp.estimate import first_estimates
from linefree.solvers.dp.frontier import split
from linefree.solvers.dp.planning.planner import best_plan
from linefree.solvers.dp.planning.prices import Use
from linefree.solvers.dp.prover.proof_plan import shape_of
from linefree.solvers.dp.questions import Question
from linefree.solvers.runtime.budget import Budget


def piece_of(board):
    (piece,) = split(board, NOTHING_FIXED, [0] * board.cells, Budget())
    return piece


def planned(board):
    return piece_of(board).compiled_plan(Question.TOTAL, Budget())


@pytest.mark.parametrize(
    ("template", "sides"),
    [
        ("run2:{n}x{n},diagonals=none,colours=3", range(10, 16)),
        ("run2:{n}x{n},diagonals=none", range(19, 25)),
        ("run3:{n}x{n}", range(9, 14)),
        ("8x{n}", range(7, 11)),
    ],
)
def test_a_smaller_board_has_the_cheaper_plan(template, sides):
    seconds = [planned(parse_spec(template.format(n=n))).seconds for n in sides]
    assert all(smaller < larger for smaller, larger in pairwise(seconds))


@pytest.mark.parametrize(
    ("template", "sides"),
    [("run2:{n}x{n},diagonals=none", range(14, 19)), ("any2:{n}x{n},diagonals=all", range(10, 13))],
)
def test_that_holds_as_the_kernels_and_then_symmetries_take_over(template, sides):
    plans = [linefree.plan(template.format(n=n), total=True, jobs=1) for n in sides]
    assert all(smaller.seconds < larger.seconds for (smaller,), (larger,) in pairwise(plans))


def test_a_proof_keeps_its_replayed_rows_against_a_path_that_is_barely_cheaper():
    board = parse_spec("pattern:16x16,shape=X../..X,turns")
    assert shape_of(board, Budget(), piece_of(board).orders).plan.is_regular


def test_colourings_are_swept_by_rows_although_the_formula_prefers_diagonals():
    assert planned(parse_spec("run2:13x13,diagonals=none,colours=3")).is_regular


@pytest.mark.parametrize(
    ("spec", "least", "most"),
    [
        ("any2:5x5,diagonals=none,colours=5", 1e5, 1e7),
        ("any2:5x5,colours=5", 1e5, 1e7),
        ("any2:4x6,diagonals=none,colours=6", 1e6, 2e8),
        ("any2:5x5,diagonals=all,colours=6", 1e5, 1e8),
        ("pattern:1x26,shape=XXX,scaled,colours=3", 1e5, 3e7),
        ("any2:12x12,diagonals=all", 1e5, 1e8),
    ],
)
def test_where_the_formula_is_blind_the_plan_is_cheap_and_really_measured(spec, least, most):
    assert least < planned(parse_spec(spec)).states < most


def test_pentominoes_place_one_tile_first_whichever_way_the_box_lies():
    plans = [planned(parse_spec(f"tiling:{box},ominoes=5,once")) for box in ("10x6", "6x10")]
    assert all(plan.core and plan.states < 3e8 for plan in plans)


def test_the_same_board_gets_the_same_plan():
    one, other = (planned(shuffled(parse_spec("run3:10x10"))) for _ in range(2))
    assert (one.tree, one.core, one.batch) == (other.tree, other.core, other.batch)


def test_a_use_that_takes_no_forks_gets_a_path():
    piece = piece_of(parse_spec("tree:300"))
    first = first_estimates(piece.board, piece.orders, Question.TOTAL, Budget())
    for takes_forks in (True, False):
        use = Use(lambda plan: plan.states * 1e-6, takes_forks=takes_forks)
        assert best_plan(piece.board, first, use, Budget()).tree.is_path != takes_forks
