"""The verified counter, as compiled and as called from Python."""

import random
import subprocess
from math import comb

import psutil
import pytest
from support import F8, TABLES, boards, brute_counts, random_fixed

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided
from linefree.verify.formal import formal_counts
from linefree.verify.formal.toolchain import built_program

pytestmark = pytest.mark.formal

HARD = parse_spec("9x9")  # row by row, it outgrows any limit of these tests


def counted(board):
    return list(formal_counts(board, Budget()))


def running():
    return [child for child in psutil.Process().children() if "linefree-formal" in child.exe()]


@pytest.mark.parametrize(("seed", "board"), list(enumerate(boards(30))))
def test_it_agrees_with_brute_force_in_any_order(seed, board):
    order = random.Random(seed).sample(range(board.cells), board.cells)
    assert list(formal_counts(board, Budget(), order=order)) == brute_counts(board)
    fixed = random_fixed(board, seed)
    assert list(formal_counts(board, Budget(), fixed, order)) == brute_counts(board, fixed)


@pytest.mark.parametrize("spec", ["run5:5x5", "run5:7x7"])
def test_known_tables(spec):
    assert counted(parse_spec(spec)) == TABLES[spec]


def test_the_large_board_of_the_puzzle_in_under_two_gigabytes():
    board = parse_spec("8x8")
    budget = Budget(memory="2G")
    assert list(formal_counts(board, budget)) == F8


def test_states_wider_than_a_machine_word():
    complete = Board(150, [[a, b] for a in range(150) for b in range(a)])
    assert counted(complete) == [1, 150] + [0] * 149


def test_counts_larger_than_a_machine_word():
    path = Board(300, [[cell, cell + 1] for cell in range(299)])
    assert counted(path) == [comb(301 - k, k) for k in range(301)]


@pytest.mark.parametrize("order", [[], [0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 2, 2]])
def test_a_false_order_gives_no_table(order):
    with pytest.raises(InternalError, match="every cell once"):
        formal_counts(Board(3, [[0, 1]]), Budget(), order=order)


@pytest.mark.parametrize("limit", [{"time_limit": 1}, {"memory": "300M"}], ids=["time", "memory"])
def test_limits_stop_it(limit):
    built_program(Budget())
    with pytest.raises(Undecided, match=r"limit of (1 s|300M) was reached"):
        formal_counts(HARD, Budget(**{"time_limit": 120} | limit), order=range(HARD.cells))
    assert not running()


def test_it_ends_when_its_caller_is_gone(tmp_path):
    request = tmp_path / "request.json"
    lines = [list(line) for line in HARD.lines]
    request.write_text(f'{{"board":{{"cells":81,"lines":{lines}}},"marked":[],"unmarked":[]}}')
    command = [built_program(Budget()), "--tied", "count", request]
    ended = subprocess.run(command, input=b"", capture_output=True, timeout=20)
    assert (ended.returncode, ended.stdout) == (3, b"")
