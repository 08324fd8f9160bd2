"""No command or function writes over one of its inputs."""

import os
from pathlib import Path

import pytest

from linefree.verify import api

GRAPH = "p edge 3 2\ne 1 2\ne 2 3\n"
TABLE = "0,1\n1,3\n2,1\n3,0\n"


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.col").write_text(GRAPH)
    Path("t.csv").write_text(TABLE)
    Path("link").symlink_to("g.col")
    os.link("g.col", "hard")
    yield
    assert (Path("g.col").read_text(), Path("t.csv").read_text()) == (GRAPH, TABLE)


@pytest.mark.parametrize(
    "command",
    [
        "report g.col --out g.col",
        "report g.col --out link",
        "report link --out ./g.col",
        "report g.col --out hard",
        "report g.col --out new/../g.col",
        "board g.col --to json --out g.col",
        "count g.col --checkpoint g.col",
        "audit t.csv --board g.col --junit t.csv",
        "audit t.csv --board g.col --junit g.col",
        "audit t.csv --board nonsense --junit t.csv",
    ],
)
def test_a_command_refuses(cli, command):
    ran = cli(*command.split())
    assert (ran.status, ran.out) == (2, "") and "would replace the input" in ran.err


def test_a_function_refuses():
    for board in ("g.col", api.load_board("g.col")):
        with pytest.raises(api.BadInput, match="would replace the input"):
            api.report(board, out="link")


def test_the_input_of_an_earlier_command_may_be_replaced(cli):
    for board in ("2x2", "g.col", "3x3"):
        assert cli("board", board, "--to", "json", "--out", "b.json").status == 0
        assert cli("board", "b.json").status == 0
