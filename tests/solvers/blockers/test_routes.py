"""PySAT, CP-SAT and exact cover against brute force, and the faults known from similar tools."""

import math
import time
from itertools import combinations
from math import comb

import pytest
from support import boards, brute_blockers, brute_counts, random_board, random_fixed, ruled_boards

from linefree.solvers.blockers import bounds, cover, cpsat, encodings, maxsat, refutation, sat
from linefree.solvers.boards.board import NOTHING_FIXED, Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.search import Errand
from linefree.solvers.dp import frontier, sieve
from linefree.solvers.dp import route as dp_route
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided
from linefree.verify.suite import brute

MANY = 10**6
solvers = pytest.mark.parametrize("solver", [sat, cpsat])


@solvers
def test_blockers_of_every_size_even_outside_the_board(solver):
    for seed, board in enumerate([*boards(25, 8), *ruled_boards(40, 7)]):
        for fixed in (NOTHING_FIXED, random_fixed(board, seed)):
            for size in range(-1, board.full_size + 2):
                assert solver.blockers(board, size, fixed, MANY) == brute_blockers(
                    board, size, fixed
                )


@solvers
def test_non_blockers(solver):
    for board in boards(20, 7):
        for size in range(board.cells + 2):
            missing = [s for s in combinations(range(board.cells), size) if not board.is_blocker(s)]
            assert solver.non_blockers(board, size, MANY) == missing


def searched(search, board, most=MANY):
    """A route's answer, and all that it told on the way."""
    told = []
    return search(Errand(board, most, math.inf, told.append, Budget())), told


def two_pieces(seed):
    one, other = random_board(seed, 5), random_board(seed + 1000, 5)
    moved = [[cell + one.cells for cell in line] for line in other.lines]
    return Board(one.cells + other.cells, [*one.lines, *moved])


@pytest.mark.parametrize("route", [maxsat, cpsat, cover, dp_route])
def test_the_smallest_blockers_and_the_news_of_them(route):
    settled = 0
    cliques = [
        parse_spec(spec) for spec in ("run2:3x4", "any2:3x3,diagonals=all", "collinear3:3x4")
    ]
    for board in [*boards(80), *map(two_pieces, range(20)), *cliques]:
        if () in board.lines:
            continue
        least = next(size for size in range(board.cells + 1) if brute_blockers(board, size))
        expected = brute_blockers(board, least)
        try:
            found, told = searched(route.smallest_blockers, board)
        except Undecided:
            assert route is cover
            continue
        settled += 1
        assert found == expected
        assert searched(route.smallest_blockers, board, 0)[0][0] in expected
        for news in told:
            assert news.least <= least and news.optima in (None, len(expected))
            assert news.blocker is None or board.is_blocker(news.blocker)
    assert settled > 40


@pytest.mark.parametrize("route", [maxsat, cpsat, dp_route])
def test_the_lightest_blockers_with_quotas_and_weights(route, monkeypatch):
    monkeypatch.setattr(maxsat, "_LOOKING_FROM", 0)
    monkeypatch.setattr(maxsat, "_PLAIN_SECONDS", 0)
    monkeypatch.setattr(encodings, "_MOST_DIRECT", 3)
    specs = ("tiling:3x4,shape=XX,turns,gaps", "run2:3x4,maximal", "run3:2x3,colours=2")
    for board in [*ruled_boards(250), *map(parse_spec, specs)]:
        if () in board.lines or (route is dp_route and board.size is not None):
            continue
        sizes = [k for k, count in enumerate(brute_counts(board)) if count]
        least = board.full_size - max(sizes, default=-1)
        expected = brute_blockers(board, least)
        found, told = searched(route.smallest_blockers, board)
        assert found == expected
        one = searched(route.smallest_blockers, board, 0)[0]
        assert bool(one) == bool(expected) and set(one) <= set(expected)
        assert not sizes or all(news.least <= least for news in told)


@pytest.mark.parametrize("search", [cover.smallest_blockers, bounds.least_blocker])
def test_a_route_that_knows_only_lines_refuses_more(search):
    for board in (Board(2, [[0, 1]], weights=[1, 2]), Board(2, quotas=[([0, 1], 1, 1)])):
        with pytest.raises(Undecided, match="takes only lines"):
            searched(search, board)


@pytest.mark.parametrize("search", [cover.smallest_blockers, bounds.least_blocker])
def test_a_route_that_gives_up_has_told_no_falsehood(search):
    gave_up = 0
    for board in (board for board in boards(80) if () not in board.lines):
        told = []
        try:
            search(Errand(board, 0, math.inf, told.append, Budget()))
        except Undecided:
            gave_up += 1
            assert not brute_blockers(board, told[-1].least - 1)
    assert gave_up > 3


@pytest.mark.parametrize("spec", ["run3:5x6", "any3:5x5", "run2:7x7,diagonals=none,dominating"])
def test_the_compiled_dp_lists_what_the_plain_one_does(spec, monkeypatch):
    expected = searched(dp_route.smallest_blockers, parse_spec(spec))
    monkeypatch.setattr(frontier.Piece, "plan", frontier.Piece.compiled_plan)
    assert searched(dp_route.smallest_blockers, parse_spec(spec)) == expected


@pytest.mark.parametrize(
    "spec", ["run3:4x4", "run2:3x4", "run3:3x4,wrap", "any3:3x4", "run2:2x2x3", "bingo:3x3"]
)
def test_breaking_symmetries_loses_no_set(spec, monkeypatch):
    board, broken = parse_spec(spec), []
    expected = searched(dp_route.smallest_blockers, board)[0]
    monkeypatch.setattr(maxsat, "_LOOKING_FROM", 0)
    monkeypatch.setattr(maxsat, "_PLAIN_SECONDS", 0)
    monkeypatch.setattr(
        maxsat,
        "leader_clauses",
        lambda *a, clauses=maxsat.leader_clauses: broken.extend(a[1]) or clauses(*a),
    )
    assert searched(maxsat.smallest_blockers, board)[0] == expected
    assert len(broken) > 1 or spec.startswith("run2")  # where RC2 may need no core at all


def test_rc2_waits_for_a_grids_symmetries_at_its_first_conflict(monkeypatch):
    events = []

    def slowly(*given, find=maxsat.symmetries_to_break):
        time.sleep(0.05)
        events.append("symmetries")
        return find(*given)

    monkeypatch.setattr(maxsat, "symmetries_to_break", slowly)
    errand = Errand(parse_spec("run3:4x4"), MANY, math.inf, events.append, Budget())
    maxsat.smallest_blockers(errand)
    assert events[0] == "symmetries" and len(events) > 1


def test_the_dp_gives_way_where_it_would_take_long():
    errand = Errand(parse_spec("run3:18x18"), 0, 10, print, Budget())
    assert dp_route.smallest_blockers(errand).seconds > 10


def test_exact_cover_uses_only_cells_of_every_packing():
    assert searched(cover.smallest_blockers, parse_spec("run3:1x4"))[0] == [(1,), (2,)]


def test_exact_cover_does_not_pretend_to_settle():
    with pytest.raises(Undecided, match="fewer than 13 cells"):
        searched(cover.smallest_blockers, parse_spec("run3:6x6"))


def test_cell_0_and_a_repeated_line_are_not_lost():
    board = Board(3, [[0, 1], [0, 1], [0, 2]])
    for route in (maxsat, dp_route, cpsat, cover):
        assert searched(route.smallest_blockers, board)[0] == [(0,)]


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
        refutation.refute([[1, 2], [-1]])


def test_inclusion_exclusion():
    for board in boards(60):
        for up_to in (2, board.cells):
            assert sieve.small_sizes(board, up_to, Budget()) == brute_counts(board)[: up_to + 1]
