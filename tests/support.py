"""Brute force, seeded boards and the expected figures."""

import json
import math
import random
import subprocess
import sys
import time
from itertools import combinations, product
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


DEGENERATE_RULES = {
    "an item in no option": Board(2, quotas=[([], 1, 1)]),
    "no cells and a quota": Board(0, quotas=[([], 1, None)]),
    "a minimum above the cells": Board(3, quotas=[([0, 1], 3, None)]),
    "none of some": Board(4, [[2, 3]], quotas=[([0, 1], 0, 0)]),
    "all of some": Board(4, [[1, 2]], quotas=[([0, 1], 2, 2)]),
    "a quota against a line": Board(3, [[0, 1]], quotas=[([0, 1], 2, None)]),
    "two quotas on the same cells": Board(4, quotas=[([0, 1, 2], 0, 1), ([0, 1, 2], 2, 3)]),
    "a quota over all cells": Board(9, [[0, 1]], quotas=[(range(9), 7, 8)]),
    "no weight at all": Board(3, [[0, 1]], weights=[0, 0, 0]),
    "one weightless cell": Board(1, weights=[0]),
    "a weightless cell on no line": Board(3, [[0, 1]], weights=[2, 2, 0]),
    "weights and an empty line": Board(2, [[]], weights=[2, 3]),
    "a size that no set has": Board(2, weights=[2, 4], size=3),
    "a size past all weights": Board(2, weights=[2, 4], size=7),
    "the size 0": Board(3, [[0, 1]], weights=[0, 0, 4], size=0),
}


def random_ruled_board(seed, most_cells=9):
    """With quotas, weights or both. Every other one is its own mirror image."""
    rng = random.Random(seed)
    cells = rng.randint(1, most_cells)
    planted = {cell for cell in range(cells) if rng.random() < 0.4}
    lines = [rng.sample(range(cells), min(cells, rng.randint(2, 3))) for _ in range(cells // 2)]
    quotas = []
    for _ in range(rng.randint(0, 4)):
        own = rng.sample(range(cells), rng.randint(1, min(cells, rng.choice((3, 4, 9)))))
        met = len(planted.intersection(own))
        quotas.append((own, max(0, met - rng.choice((0, 0, 1))), met + rng.choice((0, 0, 1, 9))))
    weights = rng.choices((0, 1, 1, 2, 5), k=cells) if rng.random() < 0.5 or not quotas else None
    if seed % 2:
        lines += [[cells - 1 - cell for cell in line] for line in lines]
        quotas += [([cells - 1 - cell for cell in own], *bounds) for own, *bounds in quotas]
        weights = weights and [weights[min(cell, cells - 1 - cell)] for cell in range(cells)]
    size = rng.randint(0, cells) if rng.random() < 0.15 else None
    return Board(cells, lines[: rng.choice((0, 99, 99))], quotas=quotas, weights=weights, size=size)


def ruled_boards(count, most_cells=9):
    seeded = (random_ruled_board(seed, most_cells) for seed in range(count))
    return [*DEGENERATE_RULES.values(), *seeded]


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
    lines = [[names[cell] for cell in line] for line in board.lines]
    quotas = [([names[cell] for cell in own], low, high) for own, low, high in board.quotas]
    return Board(board.cells, lines, quotas=quotas)


def valid_sets(board, fixed=NOTHING_FIXED):
    """Each with its size."""
    for marks in product((1, 0), repeat=board.cells):
        cells = {cell for cell, mark in enumerate(marks) if mark}
        size = sum(board.weights[cell] for cell in cells)
        if (
            cells.issuperset(fixed.marked)
            and cells.isdisjoint(fixed.unmarked)
            and not any(map(cells.issuperset, board.lines))
            and all(low <= len(cells.intersection(own)) <= high for own, low, high in board.quotas)
            and board.size in (None, size)
        ):
            yield tuple(sorted(cells)), size


def free_sets(board, k, fixed=NOTHING_FIXED):
    if not board.is_plain:
        return [cells for cells, size in valid_sets(board, fixed) if size == k]
    return [
        cells
        for cells in combinations(range(board.cells), k)
        if not any(map(set(cells).issuperset, board.lines))
        and set(cells).issuperset(fixed.marked)
        and set(cells).isdisjoint(fixed.unmarked)
    ]


def brute_counts(board, fixed=NOTHING_FIXED):
    counts = [0] * (sum(board.weights) + 1)
    for _, size in valid_sets(board, fixed):
        counts[size] += 1
    return counts


def answer_to(question, counts):
    """A whole table, cut down to what a question asks for."""
    found = {k: count for k, count in enumerate(counts) if count}
    if question == "total" and found:
        return {0: sum(counts)}
    if question == "top" and found:
        return {max(found): found[max(found)]}
    return found


def minimal(board):
    """Without the lines that contain another."""
    sets = list(map(set, board.lines))
    lines = [line for line in sets if not any(other < line for other in sets)]
    return board.changed(lines=lines, grid=None, geometry=None)


def path_and_tree(board, seed):
    order = random.Random(seed).sample(range(board.cells), board.cells)
    return Tree.path(order), elimination_tree(board, math.inf, Budget())


def brute_blockers(board, size, fixed=NOTHING_FIXED):
    if not 0 <= size <= board.full_size:
        return []
    return sorted(map(board.complement, free_sets(board, board.full_size - size, fixed)))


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
