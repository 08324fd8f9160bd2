"""What `board --to opb`, `lp` and `wcnf` write has the board's maximum as its optimum."""

import re
from itertools import product

import pytest
from ortools.linear_solver.python import model_builder
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver
from support import boards, brute_counts, ruled_boards

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime.errors import BadInput
from linefree.verify.files.board_formats import write_board

BOARDS = [board for board in [*boards(20, 7), *ruled_boards(60, 7)] if board.cells]


def solve_wcnf(text, cells):
    formula = WCNF(from_string=text)
    if [] in formula.hard:
        return None
    with RC2(formula) as solver:
        model = solver.compute()
    return None if model is None else [c for c in range(cells) if -c - 1 not in model]


def solve_lp(text, cells):
    """OR-Tools reads lp_solve's dialect, into which the sections are turned word for word."""
    sections = re.fullmatch(
        r"\\.*?\nMaximize\n marked:(.*)Subject To\n(.*)Binary\n(.*)End\n", text, re.S
    )
    objective, constraints, binary = (part.replace("\n +", " +") for part in sections.groups())
    constraints = re.sub(r"(?<=\d)\n(?= [a-z]+\d*:|$)", ";", constraints)
    model = model_builder.Model()
    dialect = f"max: {objective}; {constraints} bin: {', '.join(binary.split())};"
    assert model.import_from_lp_string(dialect)
    solver = model_builder.Solver("sat")
    if solver.solve(model) == model_builder.SolveStatus.INFEASIBLE:
        return None
    return [int(x.name[1:]) - 1 for x in model.get_variables() if solver.value(x) > 0.5]


def solve_opb(text, cells):
    header, _, objective, *constraints = text.splitlines()
    assert header.startswith(f"* #variable= {cells} #constraint= {len(constraints)} #equal= ")
    assert f"#equal= {text.count(' = ')} " in header

    def value(row, bits):
        return sum(int(a) * bits[int(x) - 1] for a, x in re.findall(r"([-+]\d+) x(\d+)", row))

    def holds(row, bits):
        sense, bound = re.fullmatch(r".* (>?=) (-?\d+) ;", row).groups()
        return value(row, bits) >= int(bound) if sense == ">=" else value(row, bits) == int(bound)

    every = product((0, 1), repeat=cells)
    feasible = [bits for bits in every if all(holds(row, bits) for row in constraints)]
    assert objective.startswith("min: ")
    best = min(feasible, key=lambda bits: value(objective, bits), default=None)
    return best and [cell for cell, bit in enumerate(best) if bit]


@pytest.mark.parametrize(
    ("format", "solve"), [("wcnf", solve_wcnf), ("lp", solve_lp), ("opb", solve_opb)]
)
def test_the_optimum_is_a_largest_valid_set(format, solve):
    for board in BOARDS:
        marked = solve(write_board(board, format), board.cells)
        sizes = [k for k, count in enumerate(brute_counts(board)) if count]
        if sizes:
            assert board.size_of(marked) == max(sizes) and board.is_blocker(
                board.complement(marked)
            )
        else:
            assert marked is None


def test_long_rows_of_an_lp_file_are_wrapped():
    text = write_board(Board(200, [range(200)]), "lp")
    assert max(map(len, text.splitlines())) < 255 and len(solve_lp(text, 200)) == 199


@pytest.mark.parametrize("format", ["opb", "lp"])
def test_a_problem_needs_a_variable(format):
    with pytest.raises(BadInput, match="no cells"):
        write_board(Board(0, []), format)


def test_the_models_of_a_cnf_file_are_the_valid_sets():
    wide = Board(16, quotas=[(range(16), 7, 8), ([0, 1], 1, 1)])
    for board in [wide, *(board for board in BOARDS if not board.is_weighted)]:
        text = write_board(board, "cnf")
        assert ("c p show" in text) >= (board is wide)
        clauses, count = CNF(from_string=text).clauses, 0
        with Solver(bootstrap_with=filter(None, clauses)) as solver:
            for signs in product((1, -1), repeat=board.cells) if all(clauses) else ():
                count += solver.solve([sign * cell for cell, sign in enumerate(signs, 1)])
        assert count == sum(brute_counts(board))
