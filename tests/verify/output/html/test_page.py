import json
import shutil

import pytest

from linefree.verify import api
from linefree.verify.suite import report
from linefree.verify.suite.run import select

MARKUP = '</title><script>alert(1)</script><img src=x onerror=alert(1)> & "{{ 7 * 7 }}"'


@pytest.fixture
def marked_up(tmp_path):
    (tmp_path / "b.json").write_text(json.dumps({"name": MARKUP, "cells": 3, "lines": [[0, 1]]}))
    assert api.report(tmp_path / "b.json", out=tmp_path / "b.html") == "verified"
    return tmp_path / "b.html"


def test_a_name_is_escaped(marked_up):
    assert "<script" not in marked_up.read_text() and "&lt;script&gt;" in marked_up.read_text()


@pytest.mark.parametrize("spec", ["run3:4x4", "run5:2x2", "run1:1x1,free", "bingo:3x3,free"])
def test_a_boards_page(spec, cli, tmp_path):
    assert cli("report", spec, "--out", "page.html").status == 0
    assert f"{api.count(spec).total:,} line-free sets" in (tmp_path / "page.html").read_text()


def test_a_page_says_what_is_undecided(cli, tmp_path):
    assert cli("report", "run3:16x16", "--out", "page.html", "--time-limit", 3).status == 3
    assert "The table is undecided" in (tmp_path / "page.html").read_text()


def test_unverified_claims_leave_no_figures(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "select", lambda *_: select(["race-win"], False))
    assert cli("report", "--out", "page.html", "--memory", "10M").status == 3
    assert "shows no figure" in (tmp_path / "page.html").read_text()


def test_results_draw_themselves():
    drawn = (api.extremal("run3:3x3"), api.odds("5x5"), api.race("5x5", "8x8"))
    assert all("<svg" in result._repr_html_() for result in drawn)
    assert all(
        "<table" in result._repr_html_()
        for result in (api.count("5x5"), api.verify(only=["lines"]))
    )


@pytest.fixture
def page():
    """A page with no network, which fails the test on any request, dialog or console message."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "Chromium is not on the PATH"
    quiet = ("background-networking", "component-update", "sync", "quic")
    noise = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[f"--disable-{x}" for x in quiet]
        )
        page = browser.new_page(offline=True, viewport={"width": 360, "height": 700})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: noise.append(message))
        page.on("request", lambda request: request.url.startswith("file:") or noise.append(request))
        yield page
        browser.close()
    assert not noise


@pytest.mark.browser
def test_the_puzzles_page_by_keyboard(page, tmp_path):
    assert api.report(out=tmp_path / "page.html", seed=3) == "verified"
    page.goto((tmp_path / "page.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".family svg").count() == 48

    assert "you: 37.2" in page.locator("#plot-draws").inner_text() and page.is_hidden("#plot-marks")
    page.focus("[value=draws]")
    page.keyboard.press("ArrowRight")
    assert "opponent: 26.5" in page.locator("#plot-marks").inner_text() and page.is_hidden(
        "#plot-draws"
    )

    page.clock.install()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.clock.run_for(64 * 300)
    ending = page.inner_text("#status")
    assert "win" in ending and page.locator(".winning").count() >= 5
    assert (
        page.locator(".current.winning").count() == 1 and not page.locator(".idle.marked").count()
    )
    assert f"Draw {page.locator('.card .marked').count()} " in ending
    page.click("#finish")
    assert page.inner_text("#status") == ending

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


@pytest.mark.browser
def test_markup_in_a_name_shows_as_text(page, marked_up):
    page.goto(marked_up.as_uri())
    assert page.inner_text("h1") == MARKUP
