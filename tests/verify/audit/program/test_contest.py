"""Programs as for a contest judge, each with its own input. They are model-written."""

import shlex
import sys

import pytest
from support import ROOT

AUDITS = {
    "corn": r"--stdin '{rows} {cols}\n{map:1 0}' --total --modulus 1e8 "
    "--board run2:2x3,diagonals=none",
    "artillery": r"--stdin '{rows} {cols}\n{map:PH}' --of maximum "
    "--board pattern:4x1,shape=XX+X.X,turns",
    "dominoes": "--stdin '{rows} {cols}' --batch '{cases}0 0' --total "
    "--board tiling:3x4,shape=XX,turns",
    "tree_matching": r"--stdin '{n}\n{edges}' --of maximum --board 'tree:{n},matchings' "
    "--vary n=1,2,6,9",
    "colourings": r"--stdin '{n} {lines} {q}\n{edges:0}' --total --board 'graph:{n},colours={q}' "
    "--vary n=1,4 --vary q=2..3",
    "queens": "--total --board 'any2:{n}x{n},diagonals=all,size={n}' --vary n=1..6",
}
BUGS = {
    "corn": (" and m & fertile == m", "", "| 1 1\n  | 0\n"),
    "artillery": ("(far | near)", "near", "| 3 1\n  | P\n  | P\n  | P\n"),
    "dominoes": ("    ways.cache_clear()\n", "", "as case 2 of a batch"),
    "tree_matching": ("reversed(order)", "order", "values: n = 6"),
    "colourings": ("range(s + 1)", "range(1, s + 1)", "values: n = 1, q = 2"),
    "queens": ("(falling | q) >> 1", "0", "values: n = 2"),
}


@pytest.fixture
def audit(cli, tmp_path):
    def run(name, right="", wrong=""):
        source = (ROOT / "tests" / "programs" / "contest" / f"{name}.py").read_text()
        assert right in source
        (tmp_path / "dp.py").write_text(source.replace(right, wrong))
        command = f"{shlex.quote(sys.executable)} -SI dp.py" + " {n}" * (name == "queens")
        return cli("audit", "--command", command, *shlex.split(AUDITS[name]))

    return run


@pytest.mark.parametrize("name", AUDITS)
def test_it_is_verified_as_it_is(name, audit):
    assert audit(name).status == 0


@pytest.mark.parametrize("name", BUGS)
def test_a_planted_fault_is_refuted_on_a_small_case(name, audit):
    right, wrong, shown = BUGS[name]
    ran = audit(name, right, wrong)
    assert ran.status == 1 and shown in ran.out
