import pytest
from support import boards

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided
from linefree.verify.formal import planned_order

EIGHT = parse_spec("8x8")
NESTED = Board(66, [*EIGHT.lines, [*EIGHT.lines[0], 64]])


@pytest.mark.parametrize("board", [*boards(10, most_cells=40), Board(30, [[]]), EIGHT, NESTED])
def test_it_lists_every_cell_once(board):
    assert sorted(planned_order(board, Budget(memory="1G"))) == list(range(board.cells))


def test_a_sweep_that_cannot_fit_is_not_begun():
    with pytest.raises(Undecided, match=r"would need about .*G of memory, and the limit is 2G"):
        planned_order(parse_spec("any5:8x8"), Budget(memory="2G"))
