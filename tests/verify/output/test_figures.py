import re
from xml.etree import ElementTree

import pytest

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.geometry import Geometry
from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api
from linefree.verify.output import svg, tikz
from linefree.verify.output.drawings import answers_drawn
from linefree.verify.output.layout import panel_of
from linefree.verify.output.sheets import sheet_of_answers

SCATTERED = Board(3, [[0, 1]], geometry=Geometry.at([(0.5, 0), (0, 1), (2, 2)]))


def as_svg(board, blockers):
    return svg.as_svg(sheet_of_answers(board, blockers))


def as_tikz(board, blockers):
    return tikz.as_tikz(sheet_of_answers(board, blockers))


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


def tiled(spec, *tiles):
    """The drawing of these tiles, each named by its squares."""
    board = parse_spec(spec)
    return answers_drawn(board, [board.complement(board.numbered(tiles))])[0]


def test_a_cover_is_filled_and_not_what_it_leaves_out():
    board = parse_spec("run2:1x3,dominating")
    assert svg_marks(board, api.extremal(board).blockers) == [[(30, 10)]]


def test_a_tile_is_coloured_by_how_it_lies():
    drawing = tiled("tiling:4x4,shape=XXX,turns,gaps", "0+1+2", "13+14+15", "3+7+11")
    colour = {patch.at: patch.colour for patch in drawing.patches}
    assert colour[0.5, 0.5] == colour[3.5, 3.5] != colour[3.5, 0.5]


def test_each_frozen_corner_of_an_aztec_diamond_has_a_colour_of_its_own():
    def row(r):
        return "".join("." if abs(r - 7.5) + abs(c - 7.5) <= 8 else "#" for c in range(16))

    board = parse_spec(f"tiling:{'/'.join(map(row, range(16)))},shape=XX,turns")
    (drawing,) = answers_drawn(board, api.sample(board).blockers)
    colour = {patch.at: patch.colour for patch in drawing.patches}
    corners = [((8, 0), (7, 1)), ((8, 15), (7, 14)), ((0, 8), (1, 7)), ((15, 8), (14, 7))]
    painted = [{colour[x + 0.5, y + 0.5] for x, y in corner} for corner in corners]
    assert list(map(len, painted)) == [1] * 4 and len(set().union(*painted)) == 4


def test_a_tile_across_the_edge_of_a_torus_is_open_there_and_numbered():
    drawing = tiled("tiling:1x4,shape=XX,wrap=across", "0+3", "1+2")
    assert {patch.at[0]: patch.text for patch in drawing.patches} == {
        0.5: "1",
        1.5: "",
        2.5: "",
        3.5: "1",
    }
    upright = {one[0] for one, other in drawing.borders if one[0] == other[0]}
    assert upright == {1, 3}


def test_the_parts_of_a_tile_in_several_layers_share_a_number():
    drawing = tiled("tiling:2x1x2,shape=XX,turns", "0+2", "1+3")
    assert [patch.text for patch in drawing.patches] == ["1", "1", "2", "2"]
