"""What the pages say. test_browser.py tries them in browsers."""

import html
import re

import pytest

from linefree.solvers.boards.geometry import Geometry
from linefree.verify import api
from linefree.verify.answers.counting import Table
from linefree.verify.output.html import figures
from linefree.verify.suite import report
from linefree.verify.suite.run import select


def words(page):
    """The text of a page, as a reader sees it."""
    body = re.sub(r"<(style|script).*?</\1>", "", page.read_text(), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


@pytest.fixture
def page_of(tmp_path):
    def write(board):
        assert api.report(board, out=tmp_path / "page.html") == "verified"
        return tmp_path / "page.html"

    return write


def test_a_name_and_labels_are_escaped(page_of):
    board = api.Board(3, [[0, 1]], name="<script>", labels=["<script>", "b", "c"])
    assert "<script" not in page_of(board).read_text()


@pytest.mark.parametrize(
    ("spec", "sentence"),
    [
        ("run5:2x2", "has no line, so it stays line-free for ever"),
        ("run1:1x2", "has 1 line-free set. "),
        ("run1:1x2", "Only one set is that large."),
        ("run1:1x1,free", "No set is line-free"),
        ("bingo:3x3,free", "The star is the free centre"),
        ("run2:2x2x2", "There are 8 sets of that size, and here they are."),
    ],
)
def test_a_boards_page_is_plain_english(spec, sentence, page_of):
    assert sentence in words(page_of(spec))


def test_a_set_is_named_by_the_shorter_of_itself_and_its_blocker():
    board = api.Board(5, [], labels="abcde")
    assert figures.set_in_words(board, (1,)) == "all cells but {b}"
    assert figures.set_in_words(board, (0, 1, 2)) == "{d, e}"


def test_sets_that_are_not_shown_are_counted_and_can_be_had(page_of):
    text = words(page_of(api.Board(26, [[2 * i, 2 * i + 1] for i in range(13)])))
    assert "There are 8,192 sets of that size. Here is one." in text
    assert "run linefree extremal --json" in text


@pytest.mark.parametrize(
    "board",
    [
        api.load_board("run2:2x3x4x2"),
        api.load_board("pattern:3x4,shape=XX/X."),
        api.Board(3, [[0, 1]], geometry=Geometry.at([(0.5, -9), (1e-3, 2), (7, 7)])),
        api.Board(3, [[0, 1]], geometry=Geometry.at([(0, 5), (2, 2), (7, 7)])),
    ],
)
def test_every_geometry_is_drawn_with_each_cell_in_a_place_of_its_own(board):
    drawing = figures.drawing(board, blocker=[1])
    assert figures.can_draw(board) and len(set(drawing.panel.cells)) == board.cells
    assert all(0 < x < drawing.panel.width for x, _ in drawing.panel.cells)
    assert all(0 < y < drawing.panel.height for _, y in drawing.panel.cells)
    assert set(drawing.panel.cells) - set(drawing.marked) == {drawing.panel.cells[1]}


def test_a_table_that_disagrees_with_the_search_makes_no_page(cli, tmp_path, monkeypatch):
    wrong = Table(api.load_board("run2:1x2"), (1, 1, 0), evidence="computed")
    monkeypatch.setattr(report, "reference", lambda *_: wrong)
    assert cli("report", "run2:1x2", "--out", "page.html").status == 4
    assert not (tmp_path / "page.html").exists()


def test_a_page_says_what_is_undecided_and_names_the_users_limit(cli, tmp_path):
    assert cli("report", "run3:16x16", "--out", "page.html", "--time-limit", 3).status == 3
    text = words(tmp_path / "page.html")
    assert "The table is undecided" in text
    assert set(re.findall(r"time limit of (\S+) s", text)) == {"3"}


def test_unverified_claims_leave_no_figures(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "select", lambda *_: select(["race-win"], False))
    assert cli("report", "--out", "page.html", "--memory", "10M").status == 3
    text = words(tmp_path / "page.html")
    assert "shows no figure" in text and "and verified 0." in text and "You win" not in text


def test_a_drawn_result_states_its_conditions():
    for ask in (api.count, api.extremal):
        assert "holds the cells {4}" in ask("run3:3x3", marked=[4])._repr_html_()
        orbits = ask("run3:3x3", up_to_symmetry=True)._repr_html_()
        assert "symmetry group of order 8" in orbits and "F(k)" not in orbits


def test_results_draw_themselves():
    drawn = (api.extremal("run3:3x3"), api.odds("5x5"), api.race("5x5", "8x8"))
    assert all("<svg" in result._repr_html_() for result in drawn)
    assert all(
        "<table" in result._repr_html_()
        for result in (api.count("5x5"), api.verify(only=["lines"]))
    )
