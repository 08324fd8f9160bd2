"""What the pages say. test_browser.py tries them in browsers."""

import html
import re
from fractions import Fraction

import pytest

from linefree.solvers.boards.geometry import Geometry
from linefree.verify import api
from linefree.verify.answers.counting import Table
from linefree.verify.output.drawings import answers_drawn
from linefree.verify.output.html.numbers import chance_text
from linefree.verify.output.html.page import board_page
from linefree.verify.output.html.pictures import can_draw
from linefree.verify.suite import board_report, puzzle_report
from linefree.verify.suite.run import select


def words(page):
    return words_of(page.read_text())


def words_of(source):
    """The text of a page, as a reader sees it."""
    body = re.sub(r"<(style|script).*?</\1>", "", source, flags=re.DOTALL)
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
        ("run1:1x2", "There is 1 line-free set."),
        ("run1:1x2", "The largest line-free set has 0 cells."),
        ("run1:1x1,free", "There is no line-free set."),
        ("bingo:3x3,free", "The star is the free centre"),
        ("run2:2x2x2", "There are 8 of them. A smallest blocker has 7 cells. Here they are."),
    ],
)
def test_a_boards_page_is_plain_english(spec, sentence, page_of):
    assert sentence in words(page_of(spec))


def introduction(board):
    """What a page says before any result."""
    shown = board_report.BoardFigures(api.load_board(board))
    return words_of(board_page(shown))


@pytest.mark.parametrize(
    ("spec", "sentence"),
    [
        ("8x8", "is five in a row, across, down or diagonally."),
        ("run3:1x90", "is three in a row, across."),
        ("run3:4x4,diagonals=main", "across, down or along a corner-to-corner diagonal."),
        ("run3:4x5,diagonals=main", "is three in a row, across or down."),
        ("run3:4x4,diagonals=up,wrap", "that rises to the right. The grid wraps round"),
        ("run1:2x2", "is a single cell."),
        ("run1:3x3,free", "One line is empty"),
        ("run5:2x2", "and here there is none."),
        ("run5:2x2,dominating", "holds each of the 4 cells, or else one of its neighbours."),
        ("any3:2x5", "is any three cells of one row, side by side or not."),
        ("bingo:3x4", "is a whole row or column."),
        ("bingo:5x5,free", "column or corner-to-corner diagonal. The centre is free"),
        ("bingo:3x3,diagonals=down", "diagonal that falls to the right, however short."),
        ("run3:3x3x3", "along an axis or a diagonal of the 3×3×3 grid."),
        ("run2:2x2x3,diagonals=none", "along an axis of the 2×2×3 grid."),
        ("collinear3:4x4", "is any three cells whose centres are in a straight row"),
        ("pattern:4x4,shape=XX/X.,turns", "turned or reflected in any way."),
        ("pattern:1x9,shape=XXX,scaled", "the same way round, at its own spacing or spread out"),
        ("tiling:4x4,shape=XX", "on the 4×4 grid, with no overlap, and covers every square."),
        ("tiling:4x4,ominoes=3,gaps", "may leave squares bare. A tile is any shape of 3 squares"),
        ("tiling:1x5,shape=XX+XXX,once", "Each shape is used exactly once."),
        ("run2:3x3,dominating", "neighbours if they make two in a row, across, down or"),
        ("run2:3x3,maximal", "Only those count to which nothing can be added."),
        ("run2:1x3,colours=2", "all of one colour. A line here is two in a row, across."),
        ("any2:4x4,size=3", "Only those with 3 cells count."),
    ],
)
def test_a_specs_rules_are_said_in_words(spec, sentence):
    assert sentence in introduction(spec)


@pytest.mark.parametrize(
    ("board", "sentence"),
    [
        (api.Board(3, [[0, 1], [1, 2]]), "holds no two vertices that are joined"),
        (api.Board(4, [[0, 1], [1, 2, 3]]), "sets of 2 to 3 cells. It need not be straight."),
        (api.Board(3, quotas=[([0, 1], 1, 1)]), "exactly 1 of the cells {0, 1} must be marked."),
        (api.Board(2, [[0, 1]], weights=[2, 3], size=3), "Only those with the weight 3 count."),
    ],
)
def test_any_other_board_is_described_by_what_it_has(board, sentence):
    assert sentence in introduction(board)


def test_a_name_is_believed_only_if_its_spec_built_the_board():
    board = api.load_board("run2:1x4")
    assert "in a row" in introduction(board)
    assert "in a row" not in introduction(api.Board(4, board.lines, board.name, grid=(2, 2)))
    assert "in a row" not in introduction(api.Board(4, [[0, 3]], board.name, grid=(1, 4)))


def test_a_count_that_is_too_long_to_group_is_whole():
    assert f">{3 * 2**1098}<" in api.count(api.Board(1100, [[0, 1]]))._repr_html_()


@pytest.mark.parametrize(
    ("chance", "written"),
    [
        (1, "1"),
        (0, "0"),
        ("1/8", "0.1250"),
        ("2259/10000000", "0.0002259"),
        ("1/4000000", "2.500 × 10⁻⁷"),
    ],
)
def test_a_chance_has_a_power_of_ten_only_if_it_is_tiny(chance, written):
    assert chance_text(Fraction(chance)) == written


def test_a_cover_shows_its_cost_and_the_weights(page_of):
    text = words(
        page_of(api.Board(5, [[0, 1], [1, 2], [2, 3, 4], [0, 4]], weights=[4, 9, 3, 1, 6]))
    )
    assert "The cheapest cover is {0, 2}, for 7." in text
    assert "cellcostin the cover 04yes 19 23yes 31 46" in text


def test_a_cover_needs_no_table_of_its_costs(page_of):
    text = words(page_of(api.Board(3, [[0, 1, 2]], weights=[10**9, 5 * 10**8, 10**9])))
    assert "The cheapest cover is {1}, for 500,000,000." in text and "There are 7 covers." in text


@pytest.mark.parametrize(
    "board",
    [
        "tiling:6x6,shape=XX,turns",
        "run2:4x4,diagonals=none,colours=3",
        "tiling:4x4,shape=XX,turns,gaps",
        api.Board(26, [[2 * i, 2 * i + 1] for i in range(13)]),
    ],
)
def test_a_seed_gives_the_same_bytes_and_another_gives_other_pictures(board, tmp_path):
    def page(seed):
        assert api.report(board, out=tmp_path / "page.html", seed=seed) == "verified"
        return (tmp_path / "page.html").read_bytes()

    assert page(0) == page(0) != page(1)


def test_a_board_that_is_too_hard_to_sample_shows_what_a_search_finds(page_of, monkeypatch):
    monkeypatch.setattr(board_report, "_EASY_COUNT", -1)
    text = words(page_of("tiling:2x3,shape=XX,turns"))
    assert "There are 3 tilings." in text and "A search found these." in text


def test_sets_that_are_not_shown_are_counted_and_can_be_had(page_of):
    text = words(page_of(api.Board(26, [[2 * i, 2 * i + 1] for i in range(13)])))
    assert "There are 8,192 of them." in text and "Here are 6 of them." in text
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
    drawing = answers_drawn(board, [(1,)])[0]
    assert can_draw(board) and len(set(drawing.panel.cells)) == board.cells
    assert all(0 < x < drawing.panel.width for x, _ in drawing.panel.cells)
    assert all(0 < y < drawing.panel.height for _, y in drawing.panel.cells)
    assert set(drawing.panel.cells) - set(drawing.filled) == {drawing.panel.cells[1]}


def test_a_table_that_disagrees_with_the_search_makes_no_page(cli, tmp_path, monkeypatch):
    wrong = Table(api.load_board("run2:1x2"), (1, 1, 0), evidence="computed")
    monkeypatch.setattr(board_report, "reference", lambda *_, **__: wrong)
    assert cli("report", "run2:1x2", "--out", "page.html").status == 4
    assert not (tmp_path / "page.html").exists()


def test_a_page_says_what_is_undecided_and_names_the_users_limit(cli, tmp_path):
    assert cli("report", "run3:16x16", "--out", "page.html", "--time-limit", 3).status == 3
    text = words(tmp_path / "page.html")
    assert "The count is undecided" in text
    assert set(re.findall(r"time limit of (\S+) s", text)) == {"3"}


def test_unverified_claims_leave_no_figures(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(puzzle_report, "select", lambda *_: select(["race-win"], False))
    assert cli("report", "--out", "page.html", "--memory", "10M").status == 3
    text = words(tmp_path / "page.html")
    assert "shows no figure" in text and "and verified 0." in text and "You win" not in text


def test_a_drawn_result_states_its_conditions():
    for ask in (api.count, api.extremal):
        assert "The cells {4} are fixed as marked" in ask("run3:3x3", marked=[4])._repr_html_()
        orbits = ask("run3:3x3", up_to_symmetry=True)._repr_html_()
        assert "symmetry group of order 8" in orbits and "F(k)" not in orbits


def test_results_draw_themselves():
    drawn = (api.extremal("run3:3x3"), api.odds("5x5"), api.race("5x5", "8x8"))
    assert all("<svg" in result._repr_html_() for result in drawn)
    assert (
        "There are 3 tilings." in api.count("tiling:2x3,shape=XX,turns", total=True)._repr_html_()
    )
    assert "has 6 cells" in api.count("run3:3x3", top=True)._repr_html_()
    assert all(
        "<table" in result._repr_html_()
        for result in (api.count("5x5"), api.verify(only=["lines"]))
    )
