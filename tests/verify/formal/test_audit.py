"""`audit --require formal`."""

import pytest
from support import F5

from linefree.verify import api
from linefree.verify.api import audit_sequence

pytestmark = pytest.mark.formal


def test_a_table():
    found = api.audit(F5, board="5x5", require="formal")
    assert (found.verdict, found.evidence) == ("verified", "formal")
    assert api.audit([*F5[:-1], 1], board="5x5", require="formal").verdict == "refuted"


def test_a_program():
    found = api.audit_command(
        lambda board: api.count(board).counts, board="run2:2x2", max_cells=4, require="formal"
    )
    assert (found.verdict, found.evidence) == ("verified", "formal")


def test_a_sequence():
    found = audit_sequence([2, 16, 230], template="run3:{n}x{n}", require="formal")
    assert (found.verdict, found.evidence) == ("verified", "formal")


@pytest.mark.parametrize("require", ["computed", "formal"])
def test_a_board_with_no_maximum(require):
    with pytest.raises(api.BadInput, match="no maximum"):
        audit_sequence("1 0\n", template="bingo:{n}x{n},free", of="maximum", require=require)
