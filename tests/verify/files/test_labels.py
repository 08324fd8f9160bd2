"""Labels survive `board --to`, and fix cells on the command line."""

import pytest

from linefree.verify import api
from linefree.verify.files.board_formats import WRITTEN_FORMATS, parse_board

ODD = ["Pump A", 'say "hi"\n1 2 0', 7, "é"]


@pytest.mark.parametrize("format", WRITTEN_FORMATS)
@pytest.mark.parametrize("labels", [ODD, [30, 10, 20, 0]])
def test_every_format_keeps_them(format, labels):
    board = api.Board(4, [[0, 1], [1, 2]], labels=labels)
    if format == "dlx":
        board = board.changed(quotas=[(range(4), 1, 2)])
    text = api.write_board(board, format)
    if format in ("opb", "lp", "wcnf"):  # these are not read back
        assert sum("linefree-label" in row for row in text.splitlines()) == 4
        assert 'hi"\n' not in text
    else:
        again = parse_board(text, f"b.{format}")
        assert again.labels == board.labels and (format == "dlx" or again == board)


def test_a_lost_label_is_noticed():
    text = api.write_board(api.Board(4, [[0, 1]], labels=ODD), "pace")
    with pytest.raises(api.BadInput, match="must name the cells 1 to 4"):
        parse_board(text.partition("\n")[2], "b")


@pytest.fixture
def marked(cli, tmp_path):
    (tmp_path / "names.csv").write_text('source,target\nPump A,"b,c"\n"b,c",x\nx,1-2\n')
    (tmp_path / "tens.edges").write_text("10 20\n20 30\n")
    (tmp_path / "path.col").write_text("p edge 3 2\ne 1 2\ne 2 3\n")

    def cells(board, text):
        ran = cli("count", board, "--marked", text, "--json")
        return ran.json["marked"] if ran.status == 0 else ran.err

    return cells


@pytest.mark.parametrize(
    ("board", "text", "cells"),
    [
        ("names.csv", "Pump A", [0]),
        ("names.csv", "Pump A, x", [0, 2]),
        ("names.csv", "b,c", [1]),
        ("names.csv", "1-2", [3]),
        ("names.csv", "0,2", [0, 2]),
        ("tens.edges", "10,30", [0, 2]),
        ("tens.edges", "1", [1]),
        ("path.col", "0", [0]),
        ("path.col", "3", [2]),
        ("path.col", "label:1", [0]),
        ("path.col", "cell:1", [1]),
        ("tiling:2x2,shape=XX,turns", "0+2", [1]),
        ("run2:1x2,colours=2", "1=2", [3]),
    ],
)
def test_the_command_line_takes_them(board, text, cells, marked):
    assert marked(board, text) == cells


@pytest.mark.parametrize(
    ("board", "text", "cause"),
    [
        ("path.col", "1", "write label:1 or cell:1"),
        ("names.csv", "Pump B", "no cell is called 'Pump B'"),
        ("tiling:8x8,shape=XX,turns", "0,63", "each cell is a place of a tile"),
        ("tiling:2x2,shape=X+XX", "0", "each cell is a place of a tile"),
        ("run2:2x2,colours=4", "3", "a square or a vertex with one colour"),
    ],
)
def test_a_number_in_doubt_is_refused(board, text, cause, marked):
    assert cause in marked(board, text)


def test_python_takes_them_too():
    board = api.Board.from_sets([["a", "b"], ["b", "c"]])
    assert api.count(board, marked=["b"]).total == api.count(board, marked=[1]).total == 1
