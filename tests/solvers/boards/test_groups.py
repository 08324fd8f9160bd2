import random
from itertools import combinations

import pytest
from support import boards

from linefree.solvers.boards import groups
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.groups import Group, find_groups, ungrouped_lines
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided


def dense_board(seed):
    rng = random.Random(seed)
    sets = (s for length in rng.sample((2, 3, 4), 2) for s in combinations(range(8), length))
    return Board(8, [cells for cells in sets if rng.random() < 0.75])


def test_every_group_is_complete_and_no_line_is_lost():
    lengths = set()
    for board in [*boards(50), *map(dense_board, range(50))]:
        found = find_groups(board, Budget())
        grouped = {line for cells, most in found for line in combinations(cells, most + 1)}
        assert all(len(cells) > most + 1 for cells, most in found)
        assert sorted([*grouped, *ungrouped_lines(board, found)]) == list(board.lines)
        lengths |= {most + 1 for _, most in found}
    assert lengths == {2, 3, 4}


@pytest.mark.parametrize("run", [2, 3, 4])
def test_the_rows_and_columns_of_any_are_found(run):
    board = parse_spec(f"any{run}:6x6,diagonals=none")
    whole = parse_spec("bingo:6x6,diagonals=none").lines
    assert sorted(find_groups(board, Budget())) == [Group(line, run - 1) for line in whole]


def test_heavy_cliques_follow_the_marking():
    triangles = [(0, 1, 2), (0, 3, 4)]
    board = Board(5, [pair for cells in triangles for pair in combinations(cells, 2)])
    neighbours = groups.neighbours_of(board)
    assert groups.heavy_cliques(neighbours, {0: 0.5, 1: 0.5}) == {Group((0, 1, 2), 1)}
    assert groups.heavy_cliques(neighbours, {0: 0.5, 3: 0.5}) == {Group((0, 3, 4), 1)}


@pytest.mark.parametrize("spec", ["any2:6x6", "any3:6x6"])
def test_the_effort_is_bounded(spec, monkeypatch):
    stopped = Budget()
    stopped.stop()
    with pytest.raises(Undecided):
        find_groups(parse_spec(spec), stopped)
    monkeypatch.setattr(groups, "_MOST_STEPS", 0)
    assert len(find_groups(parse_spec(spec), Budget())) == 1
