import json

import pytest
from support import F5, linefree

from linefree.verify import api


def test_count_prints_what_audit_reads(cli, tmp_path):
    for words in ((), ("--json",)):
        (tmp_path / "table").write_text(cli("count", "5x5", *words).out)
        assert (
            "every F(k) is right, and so is the total"
            in cli("audit", "table", "--board", "5x5").out
        )


def test_fixed_cells_and_engines(cli):
    words = (
        "count",
        "run3:4x4",
        "--marked",
        "3,9",
        "--unmarked",
        4,
        "--unmarked",
        "14-15",
        "--json",
    )
    expected = api.count("run3:4x4", marked=[3, 9], unmarked=[4, 14, 15]).counts
    assert (
        cli(*words).json["counts"]
        == cli(*words, "--engine", "rows").json["counts"]
        == list(map(str, expected))
    )


def test_a_plan_counts_nothing(cli):
    found = cli("count", "12x12", "--plan", "--json").json
    assert sorted(found["order"]) == list(range(144)) and "counts" not in found
    assert "estimated:" in cli("count", "8x8", "--plan").out


def test_extremal_draws_grids_and_uses_a_files_names(cli, tmp_path):
    assert ". X X    X X .\nX . X    X . X\nX X .    . X X\n" in cli("extremal", "run3:3x3").out
    (tmp_path / "b.hgr").write_text("p hs 3 2\n1 2\n2 3\n")
    assert "vertex cover is {2}" in cli("extremal", "b.hgr").out
    assert cli("extremal", "b.hgr", "--json").json["blockers"] == [[1]]


def test_board_describes_and_converts(cli, tmp_path):
    assert "3 * 4\n" in cli("board", "bingo:3x3,free").out
    cli("board", "5x5", "--to", "hmetis", "--out", "b.hgr")
    (tmp_path / "b.json").write_text(cli("board", "b.hgr", "--json").out)
    assert cli("count", "b.json", "--json").json["counts"] == list(map(str, F5))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Usage"),
        ("counts", "No such command"),
        ("count", "Missing argument"),
        ("count 8", "no board spec"),
        ("count absent.json", "no such board file"),
        ("count .", "cannot be read"),
        ("count 5x5 --marked 25", "25 is not a cell"),
        ("count 5x5 --marked 1 --unmarked 1", "both"),
        ("count 5x5 --marked a", "no number"),
        ("count 5x5 --marked 0-999999999999999999", "no number"),
        ("count 5x5 --jobs 0", "jobs"),
        ("count 5x5 --memory much", "no amount"),
        ("count 5x5 --time-limit nan", "time limit"),
        ("check . --time-limit 0", "time limit"),
        ("count bingo:3x3 --engine rows", "run boards"),
        ("count 5x5 --cluster nowhere://", "no Dask scheduler"),
        ("extremal 5x5 --grace -1", "grace"),
        ("audit --board 5x5", "either tables"),
        ("audit -", "which board"),
        ("audit - --board 5x5 --timeout 3", "needs --command"),
        ("audit x --board 5x5", "x: cannot"),
        ("audit x --board 5x5 --modulus 1", "from 2"),
        ("export 5x5 --shipped --out x", "does not go with a board"),
        ("report 5x5 --out .", "is a folder"),
        ("board 5x5 --to col", "no graph"),
        ("board 5x5 --out x", "needs --to"),
        ("crosscheck 5x5 --samples 0", "samples"),
    ],
)
def test_bad_usage_is_2(words, cause, cli):
    ran = cli(*words.split())
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_a_bug_is_4(cli, monkeypatch):
    monkeypatch.setattr(api, "count", lambda *a, **k: 1 / 0)
    ran = cli("count", "5x5")
    assert ran.status == 4 and "internal error: ZeroDivisionError" in ran.err


def test_a_limit_is_said_in_json_too(cli):
    ran = cli("count", "10x10", "--time-limit", 0.2, "--json")
    assert ran.status == 3 and ran.json == {
        "verdict": "undecided",
        "reason": "the time limit of 0.2 s was reached",
    }


def test_standard_input_and_no_colour_in_pipes():
    ran = linefree("audit", "-", "--board", "5x5", input=json.dumps(F5))
    assert ran.returncode == 0 and "\x1b" not in ran.stdout + linefree("verify", "--list").stdout


def test_a_bug_is_4_with_its_traceback_too(cli, monkeypatch):
    monkeypatch.setattr(api, "count", lambda *a, **k: 1 / 0)
    monkeypatch.setenv("LINEFREE_TRACEBACK", "1")
    ran = cli("count", "5x5")
    assert ran.status == 4 and "Traceback" in ran.err


def test_with_no_home_folder_there_is_no_cache(cli, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setattr("platformdirs.user_cache_path", homeless)
    assert cli("audit", "--total", 16, "--board", "run3:2x2").status == 0


def test_a_chance_of_any_length_has_a_repr():
    found = api.chance(api.Board(500, [range(500)]), "1/12345678901", by_cell=True)
    assert "free=<Fraction of about 1.0000000>" in repr(found) and "Importance(cell=0" in repr(
        found
    )
