"""How `check --formal` weighs the verified program's reply, which is imitated here."""

from dataclasses import replace

import pytest
from forgeries import FORGED, HONEST, THREE, write

from linefree.solvers.boards.board import Board, Fixed
from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api, formal
from linefree.verify.checker import check
from linefree.verify.formal import toolchain

PACKING = formal.FormalClaim(THREE, "run3:3x3", "packing", Fixed(), 7, 0, (), "F(7) = 0")


@pytest.fixture
def reply(monkeypatch):
    def set_reply(outcome):
        def formal_check(path, order, budget):
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        monkeypatch.setattr(formal, "formal_check", formal_check)

    monkeypatch.setattr(toolchain, "built_program", lambda budget: None)
    return set_reply


@pytest.mark.parametrize(
    ("outcome", "status", "said"),
    [
        (PACKING, 0, "formal '"),
        (Undecided("out of time"), 3, "UNDECIDED '"),
        (check.Unreadable("too deep"), 3, "UNDECIDED '"),
        (check.Rejected("no"), 4, ""),
        (replace(PACKING, k=8), 4, ""),
        (replace(PACKING, count=1), 4, ""),
        (replace(PACKING, kind="at-least"), 4, ""),
        (replace(PACKING, fixed=Fixed((0,))), 4, ""),
        (replace(PACKING, board=Board(9, [])), 4, ""),
    ],
)
def test_only_the_same_claim_is_formal(outcome, status, said, reply, cli, tmp_path):
    reply(outcome)
    ran = cli("check", write(HONEST["packing"](), tmp_path), "--formal")
    assert ran.status == status and ran.out.startswith(said)
    assert ("verified:" in ran.out) == (status == 0)


def test_another_table_is_an_internal_error(reply, tmp_path):
    path = write(HONEST["table"](), tmp_path)
    board = check.check_file(path).board
    other = replace(PACKING, board=Board(5, board.lines), kind="table", counts=(1, 5, 7, 3, 0, 1))
    reply(other)
    with pytest.raises(api.InternalError):
        api.check(path, formal=True)


def test_what_the_checker_rejects_stays_refuted(reply, tmp_path):
    reply(PACKING)
    path = write(FORGED["an extra key"][1](), tmp_path)
    assert api.check(path, formal=True).verdict == "refuted"
