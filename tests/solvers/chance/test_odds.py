from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from support import boards, brute_counts, random_board

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.chance import odds
from linefree.solvers.chance.simulate import play
from linefree.solvers.runtime.budget import Budget


def first_line(board, marks):
    """The draw of the first line, where a draw marks a cell or None."""
    lines = (d for d in range(len(marks) + 1) if any(map(set(marks[:d]).issuperset, board.lines)))
    return next(lines, None)


def test_calls_by_every_order():
    for board in (board for board in boards(30, 4) if board.cells <= 4):
        for balls in (board.cells, board.cells + 2):
            seen = Counter(first_line(board, order) for order in permutations(range(balls)))
            expected = tuple(Fraction(seen[draw], seen.total()) for draw in range(balls + 1))
            assert odds.draws_to_line(brute_counts(board), board.cells, balls, Budget()) == expected
            if balls == board.cells:
                assert odds.marks_to_line(brute_counts(board)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_the_race_by_every_deal(seed):
    small, large = random_board(seed, 2), Board(5, random_board(seed + 50, 5).lines)
    wins = []
    for yours in combinations(range(5), small.cells):
        for cells in permutations(yours):
            for order in permutations(range(5)):
                x = first_line(small, [cells.index(b) if b in cells else None for b in order])
                y = first_line(large, [None if b in cells else b for b in order])
                wins.append(x is not None and (y is None or x < y))
    found = odds.smaller_wins(brute_counts(small), brute_counts(large), Budget())
    assert found == Fraction(sum(wins), len(wins))


def test_a_seed_gives_the_same_games_on_any_number_of_threads():
    game = (parse_spec("5x5"), parse_spec("8x8"), 64, 100_000)
    one, two, other = (play(*game, seed, Budget(jobs=j)) for seed, j in ((1, 1), (1, 2), (2, 2)))
    assert one == two != other
    assert sum(one.first) == sum(one.second) == 100_000
