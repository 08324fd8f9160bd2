"""One peer's total for one board: `python peers.py PEER BOARD.json`. It loads nothing of ours.

The board file also holds `orders`, the cell orders that Graphillion is handed.
"""

import json
import sys
from pathlib import Path


def ganak(cells, lines):
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(cells)
    for line in lines:
        counter.add_clause([-cell - 1 for cell in line])
    return counter.count()


def d4(cells, lines):
    import py_d4

    clauses = [[-cell - 1 for cell in line] for line in lines]
    return py_d4.Solver(clauses, cells).count().getIntResult()


def graphillion(order, lines):
    from graphillion import setset

    setset.set_universe(order)
    return setset({}).non_supersets(setset(list(map(set, lines)))).len()


if __name__ == "__main__":
    peer, _, order = sys.argv[1].partition(":")
    board = json.loads(Path(sys.argv[2]).read_text())
    counter = {"ganak": ganak, "d4": d4, "graphillion": graphillion}[peer]
    total = counter(board["orders"][order] if order else board["cells"], board["lines"])
    print(f"\ntotal {total}")
