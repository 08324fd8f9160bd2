from itertools import combinations, permutations
from math import factorial

import pytest
from support import boards, random_fixed, shuffled

from linefree.solvers.boards import automorphisms, symmetry
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.geometry import Geometry
from linefree.solvers.boards.symmetry_group import symmetry_group
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided


@pytest.fixture
def no_child(monkeypatch):
    monkeypatch.setattr(automorphisms, "_SEARCH", None)


def keeps(move, sets):
    return {symmetry.image(move, cells) for cells in sets} == set(sets)


def test_the_group_of_a_bare_board_is_all_its_automorphisms():
    for seed, board in enumerate(boards(40, 6)):
        fixed = random_fixed(board, seed) if seed % 2 else board.fixing()
        expected = [
            move
            for move in permutations(range(board.cells))
            if keeps(move, board.lines)
            and keeps(move, [fixed.marked])
            and keeps(move, [fixed.unmarked])
        ]
        group = symmetry_group(board, Budget(), fixed)
        assert sorted(group.elements(Budget())) == expected
        assert sum(one.size for one in group.classes(Budget())) == len(expected)


@pytest.mark.parametrize(
    ("spec", "order", "classes"),
    [
        ("run2:1x1", 1, 1),
        ("run2:1x5", 2, 2),
        ("run3:4x5", 4, 4),
        ("bingo:5x5,free", 8, 5),
        ("run3:5x5,wrap", 8, 5),
        ("run3:4x4,diagonals=down", 4, 4),
        ("pattern:4x4,shape=XX/X.", 2, 2),
        ("run3:3x3x3", 48, 10),
        ("run2:2x3x3", 16, 10),
        ("run3:3x3x3x3", 384, 20),
    ],
)
def test_the_group_of_a_grid_is_its_turns(spec, order, classes, no_child):
    board = parse_spec(spec)
    group = symmetry_group(board, Budget())
    assert (group.order, len(group.classes(Budget()))) == (order, classes)
    assert "turns and reflections" in group.name
    assert all(keeps(move, board.lines) for move in group.elements(Budget()))
    assert all(keeps(move, board.lines) for move in symmetry.generators(board, Budget()))


def test_a_turn_must_take_cells_to_cells(no_child):
    corner = Board(3, [], geometry=Geometry.at([(5, 5), (5, 6), (6, 5)]))
    assert symmetry_group(corner, Budget()).elements(Budget()) == [(0, 1, 2), (0, 2, 1)]


def test_a_torus_gives_its_shifts_without_a_search(no_child):
    board = parse_spec("run3:5x5,wrap")
    assert len(symmetry.elements(25, symmetry.generators(board, Budget()), 1000)) == 200


def test_no_search_starts_where_it_cannot_pay(no_child):
    lopsided = Board(7, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (2, 6)])
    assert symmetry.generators(lopsided, Budget()) == []
    assert symmetry_group(lopsided, Budget()).order == 1
    assert symmetry.generators(shuffled(parse_spec("8x8")), Budget(), 0.01) == []


def test_a_long_search_is_given_up_but_the_callers_limit_is_reported(monkeypatch):
    board = Board(3000, [])
    monkeypatch.setattr(automorphisms, "least_seconds", lambda board: 0)
    assert symmetry.generators(board, Budget(), 0.05) == []
    with pytest.raises(Undecided, match=r"0\.05 s"):
        symmetry.generators(board, Budget(0.05), 100)


def test_a_huge_group_has_an_order_but_no_list():
    group = symmetry_group(Board(30, combinations(range(30), 2)), Budget())
    assert group.order == factorial(30)
    with pytest.raises(Undecided, match="too many"):
        group.classes(Budget())


def test_the_least_count_divides_the_order():
    for seed, board in enumerate(boards(40, 6)):
        fixed = random_fixed(board, seed) if seed % 2 else board.fixing()
        order = automorphisms.count(board, Budget(), fixed)
        assert order % automorphisms.least_count(board, fixed) == 0


@pytest.mark.parametrize("to_list", [False, True])
@pytest.mark.parametrize("lines", [[(0, leaf) for leaf in range(1, 10_000)], [range(10_000)], []])
def test_a_vast_group_is_refused_without_a_search(lines, to_list, no_child):
    with pytest.raises(Undecided, match="automorphisms"):
        symmetry_group(Board(10_000, lines), Budget(), to_list=to_list)
