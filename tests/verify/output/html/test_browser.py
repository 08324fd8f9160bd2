"""The pages in Chromium and Firefox, opened from a file on a phone's screen."""

import re
import shutil
from itertools import pairwise
from math import comb

import pytest

from linefree.verify import api

pytestmark = pytest.mark.browser

PHONE = {"width": 390, "height": 720}
WIN = "168595011352371735292698028937805844025867/253277040108360538108423570771821588537600"
MARKUP = '</title><script>alert(1)</script><img src=x onerror=alert(1)> & "{{ 7 * 7 }}"'
DEPOTS = ("Leeds", "York", "Hull", "Bath")
JARGON = (
    "published", "checker", "F_5", "blocker", "minimal", "permutation", "disjoint", "Pr[", "E[",
    "C(", "e-6", "seeded", "band", "legal", "states", "residual", "bins", "sampling error",
    "run5:8x8", "bingo:8x8", "free centre", "DP", "PySAT", "CP-SAT", "exact cover", "witnesses",
    "LRAT", "LP bound", "Berge", "packing", "sum-check", "inclusion-exclusion", "hypergeometric",
    "closed form", "binomials", "agreed", "proved", "certified", "computed",
)  # fmt: skip


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH"
    return path


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    """The system's own browser, with its background traffic turned off."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if request.param == "chromium":
            quiet = ("background-networking", "component-update", "sync", "quic")
            browser = playwright.chromium.launch(
                executable_path=program("chromium", "google-chrome"),
                args=[f"--disable-{feature}" for feature in quiet],
            )
        else:
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=program("firefox-esr", "firefox"),
                firefox_user_prefs={"network.dns.disabled": True},
            )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def page(browser):
    """A page that fails the run on any request, dialog or console message."""
    noise = []
    page = browser.new_page(viewport=PHONE)
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda message: noise.append(message))
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or noise.append(sent))
    yield page
    page.close()
    assert not noise


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    boards = {
        "puzzle": None,
        "long": api.Board(200, [[0, 1]]),
        "markup": api.Board(3, [[0, 1]], name=MARKUP, labels=[MARKUP, "b", "c"]),
        "tree": api.Board(1000, [[(cell - 1) // 2, cell] for cell in range(1, 1000)]),
        "late": api.Board(200, [range(100)]),
        "strip": "run3:1x90",
        "four": "run4:5x5",
        "colours": "run2:2x2,colours=4",
        "tiling": "tiling:6x6,shape=XX,turns",
        "none": "tiling:3x3,shape=XX,turns",
        "gaps": "tiling:2x2,shape=XX,turns,gaps",
        "map": "tiling:#..#/..../..../#..#,shape=XX,turns",
        "cover": api.Board(4, [[0, 1, 2], [1, 3]], labels=DEPOTS, weights=[4000, 9000, 5000, 1000]),
    }
    for name, board in boards.items():
        assert api.report(board, out=folder / f"{name}.html", seed=3) == "verified"
    return {name: (folder / f"{name}.html").as_uri() for name in boards}


@pytest.fixture
def puzzle(page, pages):
    page.goto(pages["puzzle"])
    return page


def boxes(page, selector):
    return page.eval_on_selector_all(
        selector, "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )


def on_screen(page, selector):
    found = boxes(page, selector)
    return bool(found) and all(
        0 <= box["left"] < box["right"] <= PHONE["width"]
        and -1 < box["top"] < box["bottom"] <= PHONE["height"]
        for box in found
    )


def copied(page, selector):
    select = "one => { getSelection().selectAllChildren(one); return getSelection().toString(); }"
    return page.eval_on_selector(selector, select)


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def game(page):
    return page.text_content(".cards"), page.text_content("#status")


def test_the_first_screen_says_the_game_the_winner_and_how_that_is_known(puzzle):
    assert on_screen(puzzle, ".lead, .headline, #known, #source")
    assert "five in a row" in puzzle.inner_text(".lead")
    assert "66.5655%" in puzzle.inner_text(".headline")
    assert "separate program checked" in puzzle.inner_text("#known")
    assert re.search("Fiddler.* every one holds.* 2 are errata", puzzle.inner_text("#source"))
    assert fits_across(puzzle)
    assert puzzle.locator(".family svg").count() == 48


@pytest.mark.parametrize("name", ["puzzle", "tree"])
def test_linefree_is_explained_where_it_first_appears(name, page, pages):
    page.goto(pages[name])
    assert page.inner_text("body").partition("linefree")[2].startswith(", a program that counts")


def test_the_exact_chance_is_told_apart_from_its_random_check(puzzle):
    assert re.search("is exact.* check is a random test.* wrong count", puzzle.inner_text("#known"))
    assert "probabilistic" not in puzzle.inner_text("body")


def test_each_term_is_explained_once_under_the_first_claim_that_uses_it(puzzle):
    claims = puzzle.eval_on_selector_all(
        ".claims tbody",
        """all => all.map(claim => ({
            says: claim.rows[0].innerText.replace(claim.querySelector("code").innerText, ""),
            explains: [...claim.querySelectorAll("dt")].map(term => term.innerText),
        }))""",
    )
    for term in JARGON:
        if using := [claim for claim in claims if term in claim["says"]]:
            assert term in " ".join(using[0]["explains"])
    explained = [term for claim in claims for term in claim["explains"]]
    assert len(set(explained)) == len(explained) > 20


def test_a_boards_first_screen_says_and_shows_what_a_line_is(page, pages):
    page.goto(pages["four"])
    assert "four in a row, across, down or diagonally" in page.inner_text(".lead")
    assert on_screen(page, ".lead, main > figure svg")


def test_the_fraction_is_copied_with_its_slash(puzzle):
    assert copied(puzzle, ".fraction") == WIN


def test_the_charts_by_keyboard_and_without_hovering(puzzle):
    assert "you: 37.2" in puzzle.text_content("#plot-draws") and puzzle.is_hidden("#plot-marks")
    puzzle.focus("[value=draws]")
    puzzle.keyboard.press("ArrowRight")
    assert puzzle.is_hidden("#plot-draws")
    puzzle.keyboard.press("Tab")
    puzzle.keyboard.press("Enter")
    first_row = puzzle.locator("#plot-marks tbody tr").first
    assert first_row.is_visible()
    assert first_row.inner_text().split() == ["5", "0.0002259", "0.00001259"]


def test_play_draws_until_it_is_paused(puzzle):
    puzzle.click("#play")
    puzzle.wait_for_selector(".card .marked")
    puzzle.click("#play")
    paused = game(puzzle)
    puzzle.wait_for_timeout(700)
    assert game(puzzle) == paused and puzzle.inner_text("#play") == "Play"


def test_a_finished_game_stays_until_a_new_one(puzzle):
    puzzle.click("#finish")
    ending = game(puzzle)
    assert ending[1] == "Draw 31 is number 43. The opponent wins."
    assert puzzle.locator(".card .marked").count() == ending[0].count(", marked") == 31
    assert ending[0].count("in the winning line") == 5
    assert puzzle.locator(".card .current.winning").count() == 1
    assert not puzzle.locator(".idle.marked").count()
    for button in ("#step", "#play", "#finish"):
        puzzle.click(button)
        assert game(puzzle) == ending
    puzzle.click("#deal")
    assert not puzzle.locator(".card .marked").count()


def test_the_seed_shown_is_the_game_played(puzzle, pages, browser):
    puzzle.fill("#seed", "41")
    puzzle.click("#deal")
    puzzle.click("#deal")
    following = game(puzzle)
    puzzle.fill("#seed", "42")
    puzzle.click("#deal")
    assert game(puzzle) == following and puzzle.input_value("#seed") == "42"
    if browser.browser_type.name == "chromium":
        puzzle.goto(pages["markup"])
        puzzle.go_back()
    else:  # Playwright loses Firefox's page on Back, but a reload restores forms there too
        puzzle.reload()
    assert f"Game {puzzle.input_value('#seed')} is dealt" in puzzle.inner_text("#status")


def test_a_bad_seed_is_refused(puzzle):
    for seed in ("-1", "1.5", "1e3", "abc", str(2**32)):
        puzzle.fill("#seed", seed)
        puzzle.click("#deal")
        puzzle.click("#step")
        assert "The seed must be a whole number" in puzzle.inner_text("#status")
        assert not puzzle.locator(".card .marked").count()


@pytest.mark.parametrize("nothing", ["", "  "])
def test_a_new_game_needs_no_seed(nothing, puzzle):
    puzzle.click("#finish")
    puzzle.fill("#seed", nothing)
    puzzle.click("#deal")
    assert puzzle.input_value("#seed") == "4" and "Game 4 is dealt" in puzzle.inner_text("#status")
    puzzle.click("#step")
    assert puzzle.locator(".card .marked").count() == 1


def test_the_game_fits_a_phone_and_never_jumps(puzzle):
    puzzle.eval_on_selector("#game", "game => game.scrollIntoView()")
    assert on_screen(puzzle, "#game button, #seed, #status, .card")
    tops = puzzle.evaluate("""() => Array.from({ length: 64 }, () => {
        document.getElementById("step").click();
        return document.querySelector(".cards").offsetTop;
    })""")
    assert len(set(tops)) == 1


def test_marks_differ_in_shape_and_show_in_every_scheme(puzzle, browser):
    def look(selector):
        style = "one => (s => [s.borderTopLeftRadius, s.backgroundColor])(getComputedStyle(one))"
        return puzzle.eval_on_selector(selector, style)

    puzzle.click("#finish")
    assert look(".card .marked")[0] != look(".card .cell:not(.marked)")[0]
    if browser.browser_type.name == "chromium":  # Playwright cannot emulate these in Firefox
        papers = set()
        for scheme in ("light", "dark"):
            for forced in ("none", "active"):
                puzzle.emulate_media(color_scheme=scheme, forced_colors=forced)
                papers.add(paper := look("body")[1])
                assert look(".card .marked:not(.winning)")[1] not in (paper, "rgba(0, 0, 0, 0)")
        assert len(papers) > 1


def test_long_counts_are_whole_on_a_phone(page, pages):
    page.goto(pages["long"])
    assert max(map(len, page.locator(".count").all_inner_texts())) == 59
    assert fits_across(page)
    assert page.eval_on_selector_all(
        ".count", "all => all.every(c => c.scrollWidth <= c.clientWidth)"
    )


def test_a_long_count_is_shown_in_groups_and_copied_whole(page, pages):
    page.goto(pages["long"])
    cell, count = "tr:nth-child(101) .count", comb(200, 100) - comb(198, 98)
    assert copied(page, cell).strip() == str(count)
    assert copied(page, ".total") == str(3 * 2**198)
    assert page.locator(f"{cell} .digits span").all_inner_texts() == f"{count:,}".split(",")
    groups = boxes(page, f"{cell} .digits span")
    assert len({group["top"] for group in groups}) > 1
    assert max(group["height"] for group in groups) < 1.5 * groups[0]["height"]
    for one, following in pairwise(groups):
        assert following["top"] > one["top"] or following["left"] >= one["right"] - 0.1
    comma = "one => getComputedStyle(one, '::after').content"
    assert page.eval_on_selector(f"{cell} .digits span", comma) == '","'


@pytest.mark.parametrize("name", ["tree", "four"])
def test_a_chance_is_a_plain_decimal_unless_it_is_tiny(name, page, pages):
    page.goto(pages[name])
    notation = r"[01]|1\.000|0\.0{0,5}\d{4}|\d\.\d{3} × 10⁻[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
    chances = set(page.locator("td.chance").all_text_contents())
    assert "1" in chances and all(re.fullmatch(notation, chance) for chance in chances)


@pytest.mark.parametrize(
    ("name", "answer", "pictures"),
    [
        ("tiling", "There are 6,728 tilings.", 6),
        ("none", "There is no tiling.", 0),
        ("gaps", "There are 7 partial tilings.", 8),
        ("map", "There are 8 tilings.", 6),
        ("colours", "There are 24 colourings.", 6),
        ("cover", "The cheapest cover is {Leeds, Bath}, for 5,000.", 0),
    ],
)
def test_the_answer_is_on_a_phones_first_screen(name, answer, pictures, page, pages):
    page.goto(pages[name])
    assert page.inner_text(".headline") == answer and on_screen(page, ".headline")
    assert page.locator(".boards svg").count() == pictures and fits_across(page)
    assert "quota" not in page.inner_text("main").partition("Evidence")[0]


def test_play_brings_the_boards_into_view(puzzle):
    puzzle.eval_on_selector("#play", "play => play.scrollIntoView({ block: 'end' })")
    assert not on_screen(puzzle, ".card")
    puzzle.click("#play")
    assert on_screen(puzzle, "#play, .card")


@pytest.mark.parametrize("name", ["tree", "late"])
def test_a_curve_fills_its_axis(name, page, pages):
    page.goto(pages[name])
    (axis,), bars = boxes(page, ".plot line:first-child"), boxes(page, ".plot rect")
    seen = [bar for bar in bars if bar["height"] >= 1]
    assert seen[-1]["right"] - seen[0]["left"] > 0.75 * axis["width"]
    assert axis["left"] <= bars[0]["left"] and bars[-1]["right"] <= axis["right"]


def test_a_wide_drawing_scrolls_and_keeps_its_cells_readable(page, pages):
    page.goto(pages["strip"])
    drawings = boxes(page, "figure svg")
    assert drawings and all(drawing["width"] / 90 >= 14 for drawing in drawings)
    assert fits_across(page)
    page.eval_on_selector_all(
        "figure svg", "all => all.forEach(one => one.parentNode.scrollBy(9999, 0))"
    )
    assert all(drawing["right"] <= PHONE["width"] for drawing in boxes(page, "figure svg"))


def test_the_number_of_a_colour_is_black_on_its_paint(page, pages):
    page.goto(pages["colours"])
    fill = page.eval_on_selector(".boards text", "one => getComputedStyle(one).fill")
    assert fill == "rgb(0, 0, 0)"


def test_markup_in_a_name_shows_as_text(page, pages):
    page.goto(pages["markup"])
    assert page.inner_text("h1") == MARKUP
    assert "independent set is {b, c}" in page.inner_text("main")
    assert f"{{{MARKUP}, c}}" in page.inner_text("main")
