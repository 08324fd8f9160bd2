import random

import pytest
from support import TABLES, brute_counts, random_fixed

from linefree.solvers.boards.families import DIAGONALS, parse_spec
from linefree.solvers.dp.frontier import count_sets
from linefree.solvers.dp.rows import transfer
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import BadInput, Undecided


def test_the_two_engines_agree_on_random_grids():
    for seed in range(150):
        rng = random.Random(seed)
        rows, cols = rng.randint(1, 6), rng.randint(1, 6)
        free = ",free" * (rows * cols % 2 and rng.random() < 0.5)
        board = parse_spec(
            f"run{rng.randint(1, 7)}:{rows}x{cols},diagonals={rng.choice(DIAGONALS)}{free}"
        )
        fixed = random_fixed(board, seed)
        counts = transfer(board, Budget(), fixed, clamp=seed % 5 > 0).counts
        assert counts == count_sets(board, Budget(), fixed), (board.name, fixed)
        assert board.cells > 10 or counts == brute_counts(board, fixed)


def test_counts_past_64_bits():
    board = parse_spec("run3:4x50")
    assert transfer(board, Budget()).counts == count_sets(board, Budget())


def test_7x7_and_the_first_published_frontiers():
    assert transfer(parse_spec("7x7"), Budget()).counts == TABLES["run5:7x7"]
    assert transfer(parse_spec("8x8"), Budget(), frontier_through=3).frontier == [
        236,
        21860,
        610830,
    ]


def test_what_it_cannot_count():
    for spec in ("bingo:3x3", "any2:3x3", "run3:3x3,wrap"):
        with pytest.raises(BadInput, match="run boards without wrap"):
            transfer(parse_spec(spec), Budget())
    with pytest.raises(Undecided, match="do not fit"):
        transfer(parse_spec("8x8"), Budget(memory="300M"))
