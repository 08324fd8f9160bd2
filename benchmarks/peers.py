"""One peer's answer for one board: `python peers.py PEER BOARD.json`. It loads nothing of ours.

tididi takes a CNF file in place of the JSON.
"""

import json
import sys
import time
from pathlib import Path


def clauses(lines):
    return [[-cell - 1 for cell in line] for line in lines]


def ganak(cells, lines):
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(cells)
    for clause in clauses(lines):
        counter.add_clause(clause)
    return f"total {counter.count()}"


def tididi(path):
    import tididi_cnf

    return f"total {tididi_cnf.count_file(str(path), mode='mc').count}"


def d4(cells, lines):
    import py_d4

    return f"total {py_d4.Solver(clauses(lines), cells).count().getIntResult()}"


def graphillion(cells, lines):
    """With the cells in the order of their numbers."""
    from graphillion import setset

    setset.set_universe(list(range(cells)))
    return f"total {setset({}).non_supersets(setset(list(map(set, lines)))).len()}"


def rc2(cells, lines):
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF()
    formula.extend(clauses(lines))
    for cell in range(cells):
        formula.append([cell + 1], weight=1)
    with RC2(formula, adapt=True, exhaust=True, minz=True) as search:
        search.compute()
        return f"maximum {cells - search.cost}"


def evalmaxsat(cells, lines):
    from hermax.non_incremental import EvalMaxSAT

    solver = EvalMaxSAT()
    for clause in clauses(lines):
        solver.add_clause(clause)
    for cell in range(cells):
        solver.add_soft_unit(cell + 1, 1)
    if not solver.solve():
        sys.exit("not solved")
    return f"maximum {cells - solver.get_cost()}"


def cpsat(cells, lines):
    """With one worker and only the lines."""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    marks = [model.new_bool_var("") for _ in range(cells)]
    for line in lines:
        model.add_bool_or([~marks[cell] for cell in line])
    model.maximize(sum(marks))
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("not solved")
    return f"maximum {round(solver.objective_value)}"


def xcover_list(cells, lines, quotas):
    from xcover import covers

    return _timed(lambda options: sum(1 for _ in covers(options)), cells, quotas)


def xcover_memo(cells, lines, quotas):
    """By its diagram, with the memo and the leftmost item. Items come square by square."""
    from xcover import covers_zdd

    def count(options):
        items = sorted({item for option in options for item in option})
        ways = {0: 0, 1: 1}
        nodes = covers_zdd(options, items, use_memo_cache=True, choose_heuristic="leftmost")
        for node, _, without, within in nodes:
            ways[int(node)] = ways[int(without)] + ways[int(within)]
        return ways[max(ways)]

    return _timed(count, cells, quotas)


def _timed(count, cells, quotas):
    options = [[] for _ in range(cells)]
    for item, quota in enumerate(sorted(quotas, key=lambda quota: quota["cells"][-1])):
        for cell in quota["cells"]:
            options[cell].append(item)
    count([[0, 1], [2]])
    began = time.perf_counter()
    total = count(options)
    return f"total {total}\nmilliseconds {1000 * (time.perf_counter() - began):.0f}"


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    peers = ganak, tididi, d4, graphillion, rc2, evalmaxsat, cpsat, xcover_list, xcover_memo
    peer, file = {one.__name__: one for one in peers}[sys.argv[1]], Path(sys.argv[2])
    if peer is tididi:
        answer = tididi(file)
    else:
        board = json.loads(file.read_text())
        answer = peer(**{key: board[key] for key in ("cells", "lines", "quotas") if key in board})
    print(f"\n{answer}")
