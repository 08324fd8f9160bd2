"""An answer comes first, in the words of the question, wherever it is shown."""

import html
import json

import pytest

from linefree.verify import api

PETERSEN = "IheA@GUAo"
DEPOTS = {
    "cells": 4,
    "labels": ["Leeds", "York", "Hull", "Bath"],
    "lines": [[0, 1], [1, 2], [1, 3], [0, 2, 3]],
    "weights": [4000, 9000, 3000, 1000],
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    (tmp_path / "petersen.g6").write_text(PETERSEN)
    (tmp_path / "depots.json").write_text(json.dumps(DEPOTS))
    (tmp_path / "pieces.dlx").write_text("a b\na\nb\na b\n")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("board", "sentence"),
    [
        ("tiling:6x6,shape=XX,turns", "There are 6,728 tilings."),
        ("tiling:3x3,shape=XX,turns", "There is no tiling."),
        ("tiling:1x2,shape=XX", "There is 1 tiling."),
        ("tiling:2x2,shape=XX,turns,gaps", "There are 7 partial tilings."),
        ("tiling:2x2,shape=XX,turns,gaps,size=1", "There are 4 partial tilings with 1 tile."),
        ("petersen.g6", "There are 76 independent sets."),
        ("petersen.g6,maximal", "There are 15 maximal independent sets."),
        ("petersen.g6,colours=2", "There is no colouring."),
        ("petersen.g6,matchings,size=5", "There are 6 matchings with 5 edges."),
        ("petersen.g6,dominating,blocker=3", "There are 10 dominating sets with 3 vertices."),
        ("array:1x3,avoid=11", "There are 5 arrays."),
        ("pieces.dlx", "There are 2 exact covers."),
        ("depots.json", "There are 8 covers."),
    ],
)
def test_a_count_is_worded_alike_everywhere(board, sentence, cli, tmp_path):
    for flags in ([], ["--total"]):
        printed = cli("count", board, *flags).out
        assert printed.startswith(f"# {sentence}\n")
        (tmp_path / "counts.txt").write_text(printed)
        assert cli("audit", "counts.txt", "--board", board, *flags).status == 0
    assert sentence in api.count(board)._repr_html_()
    assert api.report(board, out="page.html") and sentence in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("board", "sentence"),
    [
        ("depots.json", "The cheapest cover is {Leeds, Hull, Bath}, for 8,000."),
        ("run2:3x3,dominating", "The smallest dominating set has 1 cell."),
        ("run2:2x2", "A largest line-free set has 1 cell. There are 4 of them."),
        ("tiling:2x3,shape=XX,turns", "There are 3 tilings."),
        ("tiling:1x3,shape=X+XX", "The largest tiling has 3 tiles."),
        ("array:1x3,avoid=11", "The largest array has the digit sum 2."),
        ("petersen.g6,colours=2", "There is no colouring."),
    ],
)
def test_the_best_set_is_worded_alike_everywhere(board, sentence, cli, tmp_path):
    assert cli("extremal", board).out.splitlines()[0] == sentence
    assert sentence in html.unescape(api.extremal(board)._repr_html_())
    assert api.report(board, out="page.html") and sentence in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        (
            "count petersen.g6 --marked 0",
            "# With these fixed cells, there are 18 independent sets.",
        ),
        (
            "count tiling:2x3,shape=XX,turns --up-to-symmetry",
            "# There are 2 tilings, up to symmetry.",
        ),
        ("extremal petersen.g6,colours=3 --no-enumerate", "There is at least one colouring."),
        (
            "extremal run2:1x3 --marked 1",
            "With these fixed cells, the largest line-free set has 1 cell.",
        ),
        ("count tiling:2x300,shape=XX,turns --total", "# There are about 3.596 x 10^62 tilings."),
        ("count tiling:2x3,shape=XX,turns --total --modulus 2", "total 1"),
        (
            "sample petersen.g6,dominating --n 2",
            "2 dominating sets, drawn uniformly with the seed 0",
        ),
    ],
)
def test_a_sentence_states_its_conditions(words, sentence, cli):
    assert cli(*words.split()).out.splitlines()[0] == sentence


def test_a_table_of_dominating_sets_has_their_size(cli, tmp_path):
    board = "petersen.g6,dominating"
    rows = [row.split() for row in cli("count", board).out.splitlines()]
    assert rows[1] == ["k", "dominating", "set", "size", "F(k)"] and ["7", "3", "10"] in rows
    table = cli("count", board, "--to", "csv").out
    assert table.startswith("k,dominating set size,count\n") and "\n7,3,10\n" in table
    for row, status in (("7,3,10", 0), ("7,3,11", 1), ("7,4,10", 2)):
        (tmp_path / "counts.csv").write_text(table.replace("7,3,10", row))
        assert cli("audit", "counts.csv", "--board", board).status == status


def test_a_whole_partition_function_is_whole(cli):
    board = "run2:6x6,diagonals=none"
    total = sum(count * 4**k for k, count in enumerate(api.count(board).counts))
    assert cli("count", board, "--activity", 4).out.startswith(f"total {total}\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.json", '{"cells": 2, "lines": [[0, 1]], "weights": [2.5, 1]}'),
        ("b.col", "p edge 2 1\nn 1 2.5\ne 1 2\n"),
        ("b.scp", "1 2\n2.5 1\n2 1 2\n"),
        ("b.gml", "graph [ node [ id 0 weight 2.5 ] node [ id 1 ] edge [ source 0 target 1 ] ]"),
    ],
)
def test_a_weight_with_decimals_is_told_to_be_scaled(name, text, cli, tmp_path):
    (tmp_path / name).write_text(text)
    ran = cli("extremal", name)
    assert ran.status == 2 and "must all be multiplied by one number" in ran.err


def test_a_misspelt_option_of_a_file_is_named(cli):
    ran = cli("count", "petersen.g6,matching")
    assert ran.status == 2 and "no option 'matching'" in ran.err and "matchings" in ran.err


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("tiling:2x{n},shape=XX,turns --n 1..2", "the number of tilings of"),
        ("tiling:2x{n},shape=XX,turns --n 50000 --modulus 7", "the number of tilings of"),
        ("run2:1x{n},colours=3 --n 2", "the number of colourings of"),
        ("run2:1x{n},dominating --n 2", "the number of dominating sets of"),
        ("run2:1x{n},dominating --n 2 --of maximum", "the size of the complement of the smallest"),
        ("run2:1x{n},dominating --n 2 --of optima", "the number of smallest dominating sets of"),
        ("run2:{n}x{n},maximal --n 1..2", "the number of maximal line-free sets of"),
        ("tiling:{n}x{n},shape=XX,turns,gaps --n 1..2", "the number of partial tilings of"),
    ],
)
def test_a_sequence_names_its_sets(words, title, cli):
    assert cli("sequence", *words.split()).out.startswith(f"# {title} ")


STAR = '{"cells": 4, "lines": [[0, 1], [0, 2], [0, 3]]}'
AT_MOST_ONE = '{"cells": 4, "lines": [[0, 1]], "quotas": [{"cells": [1, 2, 3], "max": 1}]}'


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("extremal star.json,maximal --unmarked 1", "smallest minimal vertex cover is {1, 2, 3}"),
        ("count one.json,maximal", "There are 3 maximal valid sets."),
        ("extremal tiling:2x2,shape=X,gaps", "The largest partial tiling has 4 tiles."),
        ("count tiling:3x3,shape=XX,turns,gaps,maximal", "There are 22 maximal partial tilings."),
        ("count run5:2x2,maximal", "There is 1 maximal line-free set."),
        ("count run2:2x2,dominating,blocker=9", "There is no dominating set with that size."),
    ],
)
def test_a_sentence_is_true_of_what_was_counted(words, sentence, cli, tmp_path):
    (tmp_path / "star.json").write_text(STAR)
    (tmp_path / "one.json").write_text(AT_MOST_ONE)
    assert sentence in cli(*words.split()).out


def test_a_tiling_of_a_sparse_map_is_drawn_as_tiles(cli):
    ran = cli("sample", "tiling:...####/#######/#######/####...,shape=XXX", "--to", "svg")
    assert ran.status == 0 and "Each outline is one tile" in ran.out
