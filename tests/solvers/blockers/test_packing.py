"""The one finder of packings."""

from itertools import chain

import pytest
from support import boards, shuffled

from linefree.solvers.blockers import cpsat
from linefree.solvers.blockers.packing import packings
from linefree.solvers.boards.board import NOTHING_FIXED
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.errors import InternalError
from linefree.verify.suite import brute


def test_packings_are_disjoint_and_on_small_boards_the_largest():
    for board in boards(150, 10):
        if board.lines and all(board.lines):
            found = packings(board.lines)
            for packing in [*found, *packings(board.lines, effort=0)]:
                assert set(packing) <= set(board.lines)
                assert len(set(chain(*packing))) == sum(map(len, packing))
            assert len(set(map(len, found))) == 1
            assert not any(brute.packings(board, len(found[0]) + 1))


@pytest.mark.parametrize("seed", range(5))
def test_the_two_pinwheels_are_found_in_any_numbering(seed):
    assert list(map(len, packings(shuffled(parse_spec("8x8"), seed).lines))) == [12, 12]


def test_no_lines():
    assert packings([()]) == [[]]


def test_cp_sat_does_not_trust_the_finder(monkeypatch):
    monkeypatch.setattr(cpsat, "packings", lambda lines: [list(lines)])
    with pytest.raises(InternalError, match="overlap"):
        cpsat.blockers(parse_spec("run2:1x3"), 1, NOTHING_FIXED, 5)
