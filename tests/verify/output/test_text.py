"""Text has the answer first, and leaves the rest to --verbose and JSON."""

import re
import shlex

import pytest

from linefree.verify import api
from linefree.verify.answers import game
from linefree.verify.checker import check

HASH = "[0-9a-f]{64}"


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("count run3:3x3 --total", "total 230"),
        ("count run3:3x3 --top", "maximum 6"),
        ("count run3:3x3 --by-cell", "total 230"),
        ("count 8x8 --plan", "estimated: "),
        ("chance run2:1x2 --p 1/2", "complete 0.25"),
        ("extremal run3:3x3", "A largest line-free set has 6 cells."),
        ("sample run3:3x3", "1 line-free set"),
        ("odds bingo:3x3,free", "mean: 3.47"),
        ("race 5x5 8x8", "run5:5x5 beats run5:8x8 with chance 0.6656"),
        ("audit --total 231 --board run3:3x3", "table --total: refuted"),
    ],
)
def test_the_answer_comes_first(words, first, cli):
    assert cli(*words.split()).out.startswith(first)


@pytest.mark.parametrize(
    ("words", "detail"),
    [
        ("count run3:3x3", r"(?m)^ *9 +0$"),
        ("count tiling:2x2,shape=XX,turns", r"(?m)^ *1 +0$"),
        ("count run3:3x3 --to latex", "9 & 0"),
        ("count 8x8 --plan", "order: "),
        ("extremal run3:3x3", "PySAT: "),
        ("verify --only lines", "by the board builder"),
        ("export tree:3 --only total --out proofs", HASH),
        ("check proofs", HASH),
    ],
)
def test_details_are_printed_only_when_asked_for(words, detail, cli, tmp_path):
    api.export("tree:3", only="total", out=tmp_path / "proofs")
    brief, whole = cli(*words.split()), cli(*words.split(), "--verbose")
    assert brief.status == whole.status == 0
    assert re.search(detail, whole.out) and not re.search(detail, brief.out)


def test_json_and_csv_keep_everything(cli):
    assert cli("count", "run3:3x3", "--json").json["counts"][6:] == ["2", "0", "0", "0"]
    assert cli("count", "run3:3x3", "--to", "csv").out.endswith("9,0\n")
    made = cli("export", "tree:3", "--only", "total", "--out", "proofs", "--json")
    assert re.search(HASH, made.json["claims"][0])


def test_a_checked_table_ends_with_one_row_of_zeros(cli):
    cli("export", "run3:3x3", "--only", "table", "--out", "proofs")
    rows = cli("check", "proofs").out.splitlines()
    assert rows[-3:-1] == ["  F(6) = 2", "  F(7) = 0, as for every larger size"]


@pytest.mark.parametrize(
    "board",
    ["run1:2x2", "run2:1x2", "run2:2x2,size=3", "run2:3x3,size=1", "tiling:2x3,shape=XX,turns"],
)
def test_the_shortest_tables_are_read_back(board, cli, tmp_path):
    (tmp_path / "counts.txt").write_text(cli("count", board).out)
    assert cli("audit", "counts.txt", "--board", board).status == 0


def test_a_simulation_that_is_refuted_is_false(monkeypatch):
    assert api.odds("run2:2x2") and api.odds("run3:3x3", simulate=1000)
    monkeypatch.setattr(game, "FALSE_ALARM", 1e9)
    assert not api.odds("run3:3x3", simulate=1000)


def test_a_maximum_is_concluded_only_from_both_halves(cli, tmp_path, capsys):
    def concluded(*paths):
        assert check.main(list(map(str, paths))) == 0
        rows = [row for row in capsys.readouterr().out.splitlines() if row.startswith("so ")]
        assert tuple(rows) == api.check(*paths).conclusions
        return rows

    def proofs(board, **fixed):
        found = api.extremal(board, enumerate=False, certify=True, out=tmp_path, **fixed)
        files = [path for path in found.files if path.name.endswith(".cert.json")]
        return sorted(files, key=lambda path: "witness" not in path.name)

    depots = api.Board(3, [[0, 1], [1, 2]], weights=[4, 5, 3])
    witness, bound = proofs(depots)
    (row,) = concluded(witness, bound)
    assert row.endswith("the maximum is 7, and a cheapest blocker has the weight 5")
    assert concluded(witness) == concluded(bound) == []
    # These have the same maximum, but on another board, or with a cell fixed.
    for _, other in (proofs(depots.changed(weights=[3, 5, 4])), proofs(depots, marked=[0])):
        assert concluded(witness, other) == []
    assert "the maximum is 7" in cli("check", witness, bound).out


def test_a_small_weighted_board_names_both_the_set_and_its_cover(cli, tmp_path):
    (tmp_path / "b.json").write_text(
        '{"cells": 3, "lines": [[0, 1], [1, 2]], "weights": [4, 9, 3]}'
    )
    assert cli("extremal", "b.json").out.splitlines()[:2] == [
        "The heaviest independent set is {1}, with the weight 9.",
        "The cheapest vertex cover is {0, 2}, for 7.",
    ]


@pytest.mark.parametrize("question", [[], ["--total"]])
def test_a_forgotten_option_of_a_tiling_is_named(question, cli, tmp_path):
    meant = "tiling:4x4,shape=XX,turns,gaps"
    (tmp_path / "counts.txt").write_text(cli("count", meant, *question).out)
    ran = cli("audit", "counts.txt", "--board", "tiling:4x4,shape=XX,turns")
    assert ran.status == 1 and f"right for another board, {meant}" in ran.out


def test_the_advice_for_a_total_among_other_numbers_works(cli, tmp_path):
    (tmp_path / "out.txt").write_text("1 dimers: 4\n2 dimers: 2\ntotal: 7\n")
    words = "audit", "out.txt", "--board", "tiling:2x2,shape=XX,turns,gaps", "--total"
    advice = cli(*words).err.partition("give ")[2]
    assert advice.count("--") == 1 and cli(*words, *shlex.split(advice)).status == 0


@pytest.mark.parametrize("words", ["board 2x2 --to json", "extremal 2x2 --to svg", "export 2x2"])
def test_an_empty_name_for_the_output_is_refused(words, cli):
    assert cli(*words.split(), "--out", "", "--json").status == 2


def test_a_long_strip_is_worded_as_a_short_one_is(cli):
    for length in (20, 4000):
        first = cli("count", f"tiling:1x{length},shape=XX", "--total").out.split("\n")[0]
        assert first == "# There is 1 tiling."


def test_a_run_of_zero_counts_takes_one_row(tmp_path):
    api.count(api.Board(2, [[0, 1]], weights=[2, 900]), certify=True, out=tmp_path)
    assert api.check(tmp_path).claims[0].details == (
        "  F(0) = 1",
        "  F(1) = 0",
        "  F(2) = 1",
        "  F(3) = 0, as for every size up to 899",
        "  F(900) = 1",
        "  F(901) = 0, as for every larger size",
    )


def test_a_template_in_place_of_a_board_points_to_sequence(cli):
    assert "linefree sequence" in cli("count", "tiling:3x{n},shape=XX,turns").err
