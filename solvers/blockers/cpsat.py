"""The CP-SAT route. Boolean c says that cell c is in the blocker.

Groups, where the board has any, give the solver its bound. Otherwise the size is one integer sum
for each line of a packing, plus one for the rest: the plain sum leaves the solver a pigeonhole
argument. Quotas and weights are linear. Only OPTIMAL and INFEASIBLE count as answers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..boards.board import Board, Cells, Fixed, Plain
from ..boards.groups import find_groups, ungrouped_lines
from ..boards.search import Errand, News
from ..runtime.budget import Budget
from ..runtime.errors import InternalError, Undecided
from .packing import packings

if TYPE_CHECKING:  # OR-Tools takes half a second to load, so only the child process loads it
    from ortools.sat.python import cp_model


def smallest_blockers(errand: Errand) -> list[Cells]:
    from ortools.sat.python import cp_model

    board = errand.board
    groups = find_groups(board, errand.budget)
    model, bits = _cells(board)
    size = _require_blocker(model, bits, board, ungrouped_lines(board, groups), pack=not groups)
    for group in groups:
        model.add(
            cp_model.LinearExpr.sum([bits[c] for c in group.cells]) >= len(group.cells) - group.most
        )
    model.minimize(size)

    def improved(blocker: Cells) -> bool:
        errand.tell(News(blocker=blocker))
        return True

    solver = _solver()
    solver.parameters.linearization_level = 2
    # Bounds are whole numbers, but come as floats, which are a little off where they are large.
    solver.best_bound_callback = lambda bound: errand.tell(News(round(bound)))
    if (status := solver.solve(model, _listener(bits, improved))) == cp_model.INFEASIBLE:
        return []
    if status != cp_model.OPTIMAL:
        raise Undecided(f"CP-SAT ended with the status {solver.status_name(status)}")
    best = tuple(cell for cell, bit in enumerate(bits) if solver.value(bit))
    if not errand.most:
        return [best]
    errand.tell(News(board.size_of(best), best))
    model.clear_objective()  # type: ignore[no-untyped-call]
    model.add(size == board.size_of(best))
    return _enumerate(model, bits, errand.most, linear=bool(groups) or board.is_weighted)


def model_of_marks(board: Board) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """The problem of the maximum, for users. Here a true variable is a marked cell."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    marks = [model.new_bool_var(f"cell {cell}") for cell in range(board.cells)]
    groups = find_groups(board, Budget())
    for line in ungrouped_lines(board, groups):
        model.add_bool_or([~marks[cell] for cell in line])
    for group in groups:
        model.add(cp_model.LinearExpr.sum([marks[cell] for cell in group.cells]) <= group.most)
    _require_quotas(model, marks, board)
    model.maximize(cp_model.LinearExpr.weighted_sum(marks, board.weights))
    return model, marks


def blockers(board: Board, size: int, fixed: Fixed, most: int) -> list[Cells]:
    """The blockers of this size that agree with `fixed`; it stops after `most` + 1."""
    model, bits = _cells(board)
    for cell in fixed.marked:
        model.add(bits[cell] == 0)
    for cell in fixed.unmarked:
        model.add(bits[cell] == 1)
    model.add(_require_blocker(model, bits, board, board.lines, pack=not fixed) == size)
    return _enumerate(model, bits, most)


def non_blockers(board: Plain, size: int, most: int) -> list[Cells]:
    """The sets of `size` cells that miss a line."""
    from ortools.sat.python import cp_model

    model, bits = _cells(board)
    met = [model.new_bool_var("") for _ in board.lines]
    for flag, line in zip(met, board.lines, strict=True):
        # Both directions, or one set of cells would come once for each free flag.
        model.add_bool_or([~flag, *(bits[cell] for cell in line)])
        model.add_bool_and([~bits[cell] for cell in line]).only_enforce_if(~flag)
    model.add_bool_or([~flag for flag in met])
    model.add(cp_model.LinearExpr.sum(bits) == size)
    return _enumerate(model, bits, most)


def exact_blockers(board: Plain, most: int) -> list[Cells]:
    """The sets that meet every line exactly once."""
    model, bits = _cells(board)
    for line in board.lines:
        model.add_exactly_one(bits[cell] for cell in line)
    return _enumerate(model, bits, most)


def _cells(board: Board) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    return model, [model.new_bool_var("") for _ in range(board.cells)]


def _require_quotas(
    model: cp_model.CpModel, marks: Sequence[cp_model.LinearExpr], board: Board
) -> None:
    """Every quota, and the board's one size if it has one."""
    from ortools.sat.python import cp_model

    for cells, least, most in board.quotas:
        if least > len(cells):
            model.add_bool_or([])
        else:
            marked = cp_model.LinearExpr.sum([marks[cell] for cell in cells])
            model.add_linear_constraint(marked, least, most)
    if board.size is not None:
        model.add(cp_model.LinearExpr.weighted_sum(marks, board.weights) == board.size)


def _require_blocker(
    model: cp_model.CpModel,
    bits: list[cp_model.IntVar],
    board: Board,
    lines: Sequence[Cells],
    *,
    pack: bool,
) -> cp_model.LinearExpr:
    """Make the cells meet these lines, and the other cells the quotas. Gives the blocker's size."""
    from ortools.sat.python import cp_model

    for line in lines:
        model.add_bool_or([bits[cell] for cell in line])
    _require_quotas(model, [1 - bit for bit in bits], board)
    if board.is_weighted:
        return cp_model.LinearExpr.weighted_sum(bits, board.weights)
    packing = packings(lines)[0] if pack else []
    rest = sorted(set(range(len(bits))).difference(*packing))
    if len(rest) + sum(map(len, packing)) != len(bits):  # other routes use the same finder
        raise InternalError("the lines of a packing overlap")
    sums = [model.new_int_var(1, len(line), "") for line in packing]
    sums.append(model.new_int_var(0, len(rest), ""))
    for total, group in zip(sums, [*packing, rest], strict=True):
        model.add(cp_model.LinearExpr.sum([bits[cell] for cell in group]) == total)
    return cp_model.LinearExpr.sum(sums)


def _enumerate(
    model: cp_model.CpModel, bits: list[cp_model.IntVar], most: int, linear: bool = False
) -> list[Cells]:
    from ortools.sat.python import cp_model

    found: list[Cells] = []

    def keep(blocker: Cells) -> bool:
        found.append(blocker)
        return len(found) <= most

    solver = _solver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.linearization_level = int(linear)  # without groups, an LP only slows it
    status = solver.solve(model, _listener(bits, keep))
    if len(found) <= most and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Undecided(f"CP-SAT ended with the status {solver.status_name(status)}")
    return sorted(found)


def _solver() -> cp_model.CpSolver:
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # several workers repeat and lose solutions
    solver.parameters.catch_sigint_signal = False
    return solver


def _listener(
    bits: list[cp_model.IntVar], heard: Callable[[Cells], bool]
) -> cp_model.CpSolverSolutionCallback:
    """Hands each solution's blocker to `heard`, and stops the search when that returns False."""

    from ortools.sat.python import cp_model

    class Listener(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            values = list(self.response_proto.solution)  # the cells are the first variables
            if not heard(tuple(cell for cell in range(len(bits)) if values[cell])):
                self.stop_search()

    return Listener()
