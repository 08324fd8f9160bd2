"""Brute force, seeded boards and the expected figures."""

import json
import math
import random
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

from linefree.solvers.boards.board import NOTHING_FIXED, Board
from linefree.solvers.dp.trees import Tree, elimination_tree
from linefree.solvers.runtime.budget import Budget

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
LINEFREE = [sys.executable, "-P", "-m", "linefree"]

_reference = json.loads((DATA / "reference.json").read_text())
NINE = {key: int(value) for key, value in _reference.pop("run5:9x9 (in part)").items()}
TABLES = {spec: list(map(int, counts)) for spec, counts in _reference.items()}
F5, F8 = TABLES["run5:5x5"], TABLES["run5:8x8"]

DEGENERATE = {
    "no cells": Board(0, []),
    "no cells and an empty line": Board(0, [[]]),
    "no lines": Board(6, []),
    "the last cell on no line": Board(4, [[0, 1], [1, 2]]),
    "a one-cell line": Board(3, [[0], [1, 2]]),
    "only one-cell lines": Board(2, [[0], [1]]),
    "repeated and nested lines": Board(5, [[0, 1], [1, 0], [0, 1, 2], [2, 3, 4]]),
    "an empty line": Board(3, [[], [0, 1]]),
}


def random_board(seed, most_cells=10):
    rng = random.Random(seed)
    cells = rng.randint(1, most_cells)
    lengths = [
        min(cells, rng.choice((1, 2, 2, 3, 3, 3, 4, 5))) for _ in range(rng.randint(0, 2 * cells))
    ]
    return Board(cells, [rng.sample(range(cells), length) for length in lengths])


def random_fixed(board, seed):
    rng = random.Random(seed)
    cells = rng.sample(range(board.cells), rng.randint(0, min(4, board.cells)))
    cut = rng.randint(0, len(cells))
    return board.fixing(cells[:cut], cells[cut:])


def boards(count, most_cells=10):
    return [*DEGENERATE.values(), *(random_board(seed, most_cells) for seed in range(count))]


def shuffled(board, seed=0):
    """The same board with its cells renamed, and no geometry."""
    names = random.Random(seed).sample(range(board.cells), board.cells)
    return Board(board.cells, [[names[cell] for cell in line] for line in board.lines])


def free_sets(board, k, fixed=NOTHING_FIXED):
    return [
        cells
        for cells in combinations(range(board.cells), k)
        if not any(map(set(cells).issuperset, board.lines))
        and set(cells).issuperset(fixed.marked)
        and set(cells).isdisjoint(fixed.unmarked)
    ]


def brute_counts(board, fixed=NOTHING_FIXED):
    return [len(free_sets(board, k, fixed)) for k in range(board.cells + 1)]


def answer_to(question, counts):
    """A whole table, cut down to what a question asks for."""
    if question == "total":
        return [sum(counts)]
    if question == "top":
        top = max((k for k, count in enumerate(counts) if count), default=None)
        return [count if k == top else 0 for k, count in enumerate(counts)]
    return counts


def minimal(board):
    """Without the lines that contain another."""
    sets = list(map(set, board.lines))
    return Board(board.cells, [line for line in sets if not any(other < line for other in sets)])


def path_and_tree(board, seed):
    order = random.Random(seed).sample(range(board.cells), board.cells)
    return Tree.path(order), elimination_tree(board, math.inf, Budget())


def brute_blockers(board, size, fixed=NOTHING_FIXED):
    if not 0 <= size <= board.cells:
        return []
    return sorted(map(board.complement, free_sets(board, board.cells - size, fixed)))


def csv_text(counts):
    return "k,count\n" + "".join(f"{k},{count}\n" for k, count in enumerate(counts))


def linefree(*words, **options):
    """The command, as a process of its own."""
    options = {"capture_output": True, "text": True, "timeout": 300} | options
    return subprocess.run([*LINEFREE, *map(str, words)], **options)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return value
