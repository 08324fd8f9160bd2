import re
from xml.etree import ElementTree

import pytest

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.geometry import Geometry
from linefree.solvers.runtime.errors import BadInput
from linefree.verify.output.figures import as_svg, as_tikz
from linefree.verify.output.layout import panel_of

SCATTERED = Board(3, [[0, 1]], geometry=Geometry.at([(0.5, 0), (0, 1), (2, 2)]))


def svg_marks(board, blockers):
    """For each set, the centres of its filled dots."""
    return [
        [
            (float(dot.get("cx")), float(dot.get("cy")))
            for dot in group.findall("{*}circle")
            if dot.get("fill") == "black"
        ]
        for group in ElementTree.fromstring(as_svg(board, blockers)).findall("{*}g")
    ]


def test_marks_stand_in_their_rows_and_columns():
    board, blockers = parse_spec("run3:2x3"), [(0, 1, 3, 4), (0, 1, 2, 4, 5)]
    assert svg_marks(board, blockers) == [[(50, 10), (50, 30)], [(10, 30)]]
    filled = re.findall(r"\\fill \((.*)\) circle;", as_tikz(board, blockers))
    assert filled == ["2.5,0.5", "2.5,1.5", "0.5,1.5"]


@pytest.mark.parametrize(
    ("board", "marks"),
    [
        (parse_spec("run3:3x3x3"), 25),
        (parse_spec("run2:2x2x2x2"), 14),
        (parse_spec("bingo:3x3,free"), 7),
        (SCATTERED, 1),
        (Board(5, [[0, 1], [2, 3, 4]]), 3),
    ],
)
def test_every_marked_cell_has_a_dot_of_its_own(board, marks):
    [centres] = svg_marks(board, [(0, 2)])
    assert len(set(centres)) == len(centres) == marks
    assert as_tikz(board, [(0, 2)]).count("\\fill ") == marks


def test_a_users_words_stay_text():
    hostile = "</text>&\\input{x}%\n"
    board = Board.from_sets([[hostile, "b"]], name=hostile)
    texts = [one.text for one in ElementTree.fromstring(as_svg(board, [(0,)])).iter()]
    assert "</text>&\\input{x}%\\n" in texts
    assert "\\input" not in as_tikz(board, [(0,)])


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(BadInput, match="no geometry"):
        panel_of(Board(500, []))
    with pytest.raises(BadInput, match="3 dimensions"):
        panel_of(Board(2, [], geometry=Geometry.at([(0, 0, 0), (0.5, 1, 1)])))
    with pytest.raises(BadInput, match="no line-free set"):
        as_svg(SCATTERED, [])
    with pytest.raises(BadInput, match="at most 40 sets"):
        as_tikz(parse_spec("50x50"), [()] * 41)
