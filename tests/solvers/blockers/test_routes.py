"""PySAT, CP-SAT and exact cover against brute force, and the faults known from similar tools."""

from itertools import combinations
from math import comb

import pytest
from support import boards, brute_blockers, brute_counts, random_fixed

from linefree.solvers.blockers import cover, cpsat, sat
from linefree.solvers.boards.board import NOTHING_FIXED, Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import sieve
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided
from linefree.verify.suite import brute

MANY = 10**6
solvers = pytest.mark.parametrize("solver", [sat, cpsat])


@solvers
def test_blockers_of_every_size_even_outside_the_board(solver):
    for seed, board in enumerate(boards(25, 8)):
        for fixed in (NOTHING_FIXED, random_fixed(board, seed)):
            for size in range(-1, board.cells + 2):
                assert solver.blockers(board, size, fixed, MANY) == brute_blockers(
                    board, size, fixed
                )


@solvers
def test_non_blockers(solver):
    for board in boards(20, 7):
        for size in range(board.cells + 2):
            missing = [s for s in combinations(range(board.cells), size) if not board.is_blocker(s)]
            assert solver.non_blockers(board, size, MANY) == missing


@pytest.mark.parametrize("route", [sat, cpsat, cover])
def test_smallest_blocker_and_its_bounds(route):
    settled = 0
    for board in (board for board in boards(80) if () not in board.lines):
        least = next(size for size in range(board.cells + 1) if brute_blockers(board, size))
        heard = []
        try:
            found = route.smallest_blocker(board, lambda *bounds, heard=heard: heard.append(bounds))
            assert found in brute_blockers(board, least)
            assert route.blockers(board, least, NOTHING_FIXED, MANY) == brute_blockers(board, least)
            settled += 1
        except Undecided:
            assert route is cover
        assert all(bound <= least and board.is_blocker(best) for bound, best in heard)
    assert settled > 40


def test_exact_cover_uses_only_cells_of_every_packing():
    assert cover.blockers(parse_spec("run3:1x4"), 1, NOTHING_FIXED, MANY) == [(1,), (2,)]


def test_exact_cover_does_not_pretend_to_settle():
    with pytest.raises(Undecided, match="size 12 or less"):
        cover.smallest_blocker(parse_spec("run3:6x6"), lambda *bounds: None)


def test_cell_0_and_a_repeated_line_are_not_lost():
    board = Board(3, [[0, 1], [0, 1], [0, 2]])
    for route in (sat, cpsat, cover):
        assert route.blockers(board, 1, NOTHING_FIXED, MANY) == [(0,)]


@solvers
@pytest.mark.parametrize("board", [Board(6, []), parse_spec("run5:4x4")])
def test_no_encoding_changes_the_models_or_loses_a_cell(solver, board):
    for size in (0, 1, 2, 3, board.cells):
        assert len(solver.blockers(board, size, NOTHING_FIXED, MANY)) == comb(board.cells, size)


@solvers
def test_the_same_query_twice_and_a_capped_one(solver):
    question = (parse_spec("5x5"), 5, NOTHING_FIXED)
    assert [len(solver.blockers(*question, most)) for most in (MANY, MANY, 48, 10)] == [
        48,
        48,
        48,
        11,
    ]


def test_a_rich_enumeration_is_split_without_loss(monkeypatch):
    monkeypatch.setattr(sat, "_RICH", 5)
    board = parse_spec("run3:3x4")
    assert sat.blockers(board, 7, NOTHING_FIXED, MANY) == brute_blockers(board, 7)


def test_minimal_and_exact_blockers():
    for board in boards(25, 7):
        every = [set(b) for size in range(board.cells + 1) for b in brute_blockers(board, size)]
        minimal = sorted(tuple(sorted(b)) for b in every if not any(other < b for other in every))
        assert sat.minimal_blockers(board) == brute.minimal_blockers(board) == minimal
        exact = (b for b in every if all(len(b & set(line)) == 1 for line in board.lines))
        assert cpsat.exact_blockers(board, MANY) == sorted(tuple(sorted(b)) for b in exact)


def test_a_false_claim_gets_no_proof():
    with pytest.raises(InternalError, match="has a model"):
        sat.refute([[1, 2], [-1]])


def test_inclusion_exclusion():
    for board in boards(60):
        for up_to in (2, board.cells):
            assert sieve.small_sizes(board, up_to, Budget()) == brute_counts(board)[: up_to + 1]
