"""The hint for the verified counter. A poor order costs time, and cannot change a count."""

from collections.abc import Iterator

from ...solvers.boards.board import Board, Cells
from ...solvers.runtime.budget import Budget, show_bytes
from ...solvers.runtime.errors import Undecided

_FEW_CELLS = 16  # up to here any order is quick, and the planner need not be loaded
_WORTH_MEASURING_BITS = 22  # 2^22 states take the verified counter a few seconds
_BEAM = 2_000
_STATE_BYTES = 48  # a state, its links and its share of the hash table, while it fits in a word
_COUNT_BYTES = 8


def planned_order(board: Board, budget: Budget) -> Cells:
    """A good order in which to sweep all the cells. Undecided if the sweep would not fit."""
    if board.cells <= _FEW_CELLS or not all(board.lines):
        return tuple(range(board.cells))
    from ...solvers.dp.prover.proof_plan import sweep_order

    favourite = sweep_order(board, budget)
    if favourite.total_bits < _WORTH_MEASURING_BITS:
        return favourite.order
    order, layers = min(_measured(board, favourite.order, budget), key=lambda one: sum(one[1]))
    needed = max(
        states * (_STATE_BYTES + _COUNT_BYTES * sizes)
        for states, sizes in zip(layers, _sizes_reached(board, order), strict=True)
    )
    if needed > budget.memory:
        raise Undecided(
            f"its sweep would need about {show_bytes(needed)} of memory, "
            f"and the limit is {show_bytes(budget.memory)}"
        )
    return order


def _measured(
    board: Board, favourite: Cells, budget: Budget
) -> Iterator[tuple[Cells, list[float]]]:
    """Some orders, each with the states of its layers.

    The planner's formula is blind to states that merge, so the plainest orders are surveyed too.
    """
    from ...solvers.dp import frontier
    from ...solvers.dp.estimate import MOST_BITS
    from ...solvers.dp.planning.orders import Orders
    from ...solvers.dp.planning.plan import whole_plan
    from ...solvers.dp.prover.proof_plan import cube_board
    from ...solvers.dp.questions import Question
    from ...solvers.dp.trees import Tree

    minimal = cube_board(board, (), (), budget)
    orders = Orders(minimal)
    for order in dict.fromkeys([favourite, *frontier.orders(board, tuple(range(board.cells)))]):
        plan = whole_plan(Question.TABLE, Tree.path(order), orders.score(order).bits)
        bits = plan.measured(minimal, _BEAM, budget).bits
        yield order, [2.0 ** min(layer, MOST_BITS) for layer in bits.tolist()]


def _sizes_reached(board: Board, order: Cells) -> Iterator[int]:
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
