import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import boards

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api
from linefree.verify.files.board_formats import FORMATS, parse_board

PATH = Board(4, [[0, 1], [1, 2]])
HIF = [{"edge": e, "node": n} for e, n in (("x", "a"), ("x", "b"), (7, "b"), (7, "c"))]
SAMPLES = {
    "json": '{"cells": 4,\n "lines": [[1, 0], [1, 2], [0, 1]]}\n',
    "pace": "c a comment\np hs 4 3\n  2 1\n\t2 3\n1 2\n",
    "pace, the other header": "p 4 2 hs\n1 2\n2 3\n",
    "hmetis": "% lines come first\n2 4\n1 2\n2 3\n",
    "col": "c graph\np edge 4 2\ne 1 2\ne 3 2\n",
    "col, both ways": "p col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    "cnf": "p cnf 4 2\n-1\n-2 0 -2\n\n-3 0\n",
    "cnf, blocking, from SATLIB": "p cnf 4  2 \n 1 2 0\n2 3 0\n%\n0\n\n",
    "hif": json.dumps({"nodes": [{"node": n} for n in "abcd"], "incidences": HIF}),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("ascii", "\r")],
)
def test_formats_are_found_from_the_content(name, encoding, newline, tmp_path):
    (tmp_path / "b.txt").write_text(SAMPLES[name], encoding, newline=newline)
    assert api.load_board(tmp_path / "b.txt") == PATH


def test_hif_keeps_empty_lines_and_tells_1_from_a_text_1():
    document = {"edges": [{"edge": 0}], "incidences": [{"edge": 1, "node": n} for n in (1, "1")]}
    assert parse_board(json.dumps(document), "b") == Board(2, [[], [0, 1]])


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_written_reads_back(format):
    for board in boards(60, 5):
        fits = format in ("json", "hif", "cnf") or () not in board.lines
        if fits and (format != "col" or all(len(line) < 3 for line in board.lines)):
            text = api.write_board(board, format)
            assert parse_board(text, "b") == parse_board(text, "b", format) == board
        else:
            with pytest.raises(BadInput):
                api.write_board(board, format)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p hs 4 3\n1 2\n", "b:1: the header promises 3 lines, but the file holds 1"),
        ("p cnf 4 1\n-1 0 -2 0\n", "promises 1 lines, but the file holds 2"),
        ("p hs 4 1\n1 5\n", "b:2: there is no cell 5"),
        ("p hs 4 1\n0 1\n", "b:2: there is no cell 0"),
        ("p hs 4 1\n1 two\n", "b:2: 'two' is not a whole number"),
        ("1 4 11\n3 1 2\n", "hMETIS weights"),
        ("p edge 4 1\ne 1 2 9\n", "b:2: expected an edge"),
        ("p cnf 2 2\n1 2 0\n-1 0\n", "b:3: .*mix"),
        ("p cnf 2 1\n1 2\n", "does not end with 0"),
        ("p hs 1000000000000 1\n1\n", "b:1: .*the limit is 10,000"),
        ('{"cells": 1000000000000, "lines": []}', "the limit is 10,000"),
        ('{"cells": 2, "lines": [[0, 2]]}', r"lines\[0\]: 2 is not a cell"),
        ('{"cells": 2, "cells": 3, "lines": []}', "given twice"),
        ('{"cells": 2,\n"lines": [[0,]]}', "b:2: is not valid JSON"),
        ('{"incidences": [{"edge": 1}]}', "needs a string or integer"),
        ("[" * 9999, "nest more than"),
        ("hello", "no board header"),
        ("c nothing\n", "holds no board"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_files(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_board(text, "b")


@settings(max_examples=500)
@given(
    st.sampled_from(list(SAMPLES.values())),
    st.integers(0, 60),
    st.integers(0, 5),
    st.text('0123 -\n%cpe[]{},":.²٣', max_size=4),
)
def test_damage_gives_a_board_or_a_clear_error(text, at, cut, insert):
    try:
        board = parse_board(text[:at] + insert + text[at + cut :], "b")
    except BadInput as error:
        assert str(error).startswith("b:")
    else:
        assert parse_board(api.write_board(board, "cnf"), "b") == board


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*"0123x,:= ", "run", "any", "bingo:", "wrap", "free", "diagonals=up", "\0"]
        ),
        max_size=7,
    )
)
def test_any_spec_gives_a_board_or_a_clear_error(pieces):
    try:
        board = api.load_board("".join(pieces))
    except BadInput as error:
        assert str(error)
    else:
        assert api.load_board(board.name) == board
