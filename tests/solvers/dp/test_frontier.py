import random
from itertools import combinations
from math import comb

import pytest
from support import F8, NINE, TABLES, boards, brute_counts, free_sets, random_fixed, shuffled

from linefree.solvers.boards import symmetry
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import cubes, plan
from linefree.solvers.dp.burnside import orbit_counts
from linefree.solvers.dp.frontier import count_sets
from linefree.solvers.dp.orders import Orders
from linefree.solvers.dp.pieces import minimal_lines
from linefree.solvers.runtime.budget import RUNTIME_BYTES, Budget
from linefree.solvers.runtime.errors import Undecided


def test_equals_brute_force():
    for seed, board in enumerate(boards(300, 11)):
        assert count_sets(board, Budget()) == brute_counts(board)
        fixed = random_fixed(board, seed)
        assert count_sets(board, Budget(), fixed) == brute_counts(board, fixed)


@pytest.mark.parametrize("spec", TABLES)
def test_equals_the_separate_counter(spec):
    assert count_sets(parse_spec(spec), Budget()) == TABLES[spec]


def test_9x9_within_a_gigabyte():
    counts = count_sets(parse_spec("9x9"), Budget(memory="1G"))
    assert {"total": sum(counts), "65": counts[65], "66": counts[66]} == NINE


def test_shuffled_cells_get_a_core_and_as_good_a_plan():
    grid, loose = parse_spec("8x8"), shuffled(parse_spec("8x8"))
    planned, found = (
        plan.make_plan(board, [tuple(range(64))], Budget()) for board in (grid, loose)
    )
    assert found.core and found.states < 2 * planned.states
    assert count_sets(loose, Budget()) == F8


def test_states_of_many_words():
    rng = random.Random(1)
    board = Board(14, rng.sample(list(combinations(range(14), 6)), 900))
    assert count_sets(board, Budget()) == brute_counts(board)


def test_counts_of_many_words():
    assert count_sets(parse_spec("run2:1x400"), Budget()) == [comb(401 - k, k) for k in range(401)]


def test_a_tree_is_swept_branch_by_branch():
    without, within = 1, 1
    for _ in range(8):
        without, within = (without + within) ** 2, without**2
    tree = shuffled(Board(511, [(cell, (cell - 1) // 2) for cell in range(1, 511)]))
    assert sum(count_sets(tree, Budget(60))) == without + within


def test_equal_pieces_are_multiplied():
    board = Board(300, [[2 * i, 2 * i + 1] for i in range(150)])
    assert count_sets(board, Budget()) == [comb(150, k) * 2**k for k in range(301)]


@pytest.mark.parametrize("spec", ["run3:3x3", "run3:4x4", "run3:3x4,wrap", "any3:4x4", "run2:3x5"])
def test_every_core_gives_the_same_table(spec):
    board = parse_spec(spec)
    board = Board(board.cells, minimal_lines(board.lines, Budget()))
    group, expected = symmetry.generators(board), brute_counts(board)
    cores = [(orbit, group) for orbit in symmetry.cell_orbits(board.cells, group)]
    for core, symmetries in [*cores, (board.lines[0], [])]:
        if len(core) < board.cells:
            scored = Orders(board).score(core + board.complement(core), len(core))
            chosen = plan._plan(board, scored, len(core), symmetries)
            assert cubes.sweep_plan(board, chosen, [1] * board.cells, Budget()) == expected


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
    with pytest.raises(Undecided, match="small boards fit in"):
        count_sets(parse_spec("5x5"), Budget(memory="10M"))
    with pytest.raises(Undecided, match="time limit"):
        count_sets(parse_spec("10x10"), Budget(0.5))


def test_orbits_equal_brute_force():
    board = parse_spec("run3:3x4")
    group = symmetry.grid_symmetries(board)
    expected = [len(symmetry.orbits(free_sets(board, k), group)) for k in range(13)]
    assert orbit_counts(board, brute_counts(board), group, Budget()) == expected
