"""The hint for the verified counter. A poor order costs time, and cannot change a count."""

from collections.abc import Iterator

from ...solvers.boards.board import Board, Cells, Plain
from ...solvers.runtime.budget import Budget, show_bytes
from ...solvers.runtime.errors import Undecided

_FEW_CELLS = 16  # up to here any order is quick, and the planner need not be loaded
_STATE_BYTES = 48  # a state, its links and its share of the hash table, while it fits in a word
_COUNT_BYTES = 8
_SECONDS_PER_STATE = 0.6e-6


def planned_order(board: Plain, budget: Budget) -> Cells:
    """A good order in which to sweep all the cells. Undecided if the sweep would not fit."""
    if board.cells <= _FEW_CELLS or not all(board.lines):
        return tuple(range(board.cells))
    from ...solvers.dp.estimate import first_estimates
    from ...solvers.dp.first_orders import orders
    from ...solvers.dp.pieces import minimal_lines
    from ...solvers.dp.planning.planner import best_plan
    from ...solvers.dp.planning.prices import Use
    from ...solvers.dp.questions import Question

    minimal = Board(board.cells, minimal_lines(board.lines, budget))
    given = orders(board, tuple(range(board.cells)))
    first = first_estimates(minimal, given, Question.TOTAL, budget)
    use = Use(lambda plan: plan.states * _SECONDS_PER_STATE, takes_forks=False)
    plan = best_plan(minimal, first, use, budget)
    order = plan.tree.order
    needed = max(
        states * (_STATE_BYTES + _COUNT_BYTES * sizes)
        for states, sizes in zip(plan.layers, _sizes_reached(board, order), strict=True)
    )
    if needed > budget.memory:
        raise Undecided(
            f"its sweep would need about {show_bytes(needed)} of memory, "
            f"and the limit is {show_bytes(budget.memory)}"
        )
    return order


def _sizes_reached(board: Plain, order: Cells) -> Iterator[int]:
    """For each place, at least how many sizes its layer has counts for, from one greedy set."""
    place = {cell: i for i, cell in enumerate(order)}
    ending: dict[int, list[Cells]] = {cell: [] for cell in order}
    for line in board.lines:
        ending[max(line, key=place.__getitem__)].append(line)
    marked: set[int] = set()
    for cell in order:
        yield len(marked) + 1
        marked.add(cell)
        if any(map(marked.issuperset, ending[cell])):
            marked.remove(cell)
