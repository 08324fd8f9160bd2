"""The suite passes, and fails when a fault is planted in any engine."""

from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from linefree.solvers.boards.board import Board
from linefree.solvers.chance import odds
from linefree.solvers.dp import frontier, rows, sieve
from linefree.solvers.runtime import child
from linefree.verify import api
from linefree.verify.suite import claim, counts


def test_verify_passes_and_names_its_methods(cli, tmp_path):
    ran = cli("verify", "--json", "--junit", "j.xml")
    claims = {one["id"]: one for one in ran.json["claims"]}
    assert (ran.status, ran.json["verdict"]) == (0, "verified")
    assert all(one["methods"] and one["evidence"] for one in claims.values())
    for top in ("5x5-top", "8x8-top"):
        assert {"PySAT", "CP-SAT", "exact cover", "DP"} <= set(claims[top]["methods"])
    assert "published 7.1e-6; true" in claims["erratum-survival"]["detail"]
    assert len(ElementTree.parse(tmp_path / "j.xml").findall("testsuite/testcase")) == len(claims)


@pytest.mark.slow
def test_the_full_suite():
    assert api.verify(full=True, memory="8G").verdict == "verified"


def fails(cli, claim):
    ran = cli("verify", "--only", claim)
    return ran.status == 1 and ran.out.splitlines()[-1].endswith(f"refuted: {claim}")


def disagrees(cli, claim):
    ran = cli("verify", "--only", claim)
    return ran.status == 4 and "verified" not in ran.out


def without_a_line(board):
    return Board(board.cells, board.lines[1:])


@pytest.mark.parametrize("engine", ["PySAT", "CP-SAT", "exact cover", "the DP"])
@pytest.mark.parametrize("fault", ["a dropped line", "a lost solution", "a repeated solution"])
def test_a_fault_in_a_solver(engine, fault, monkeypatch, cli):
    def faulty(worker, budget, function, errand, *arguments, call=child.Worker.call):
        if (worker.name, function.__name__) != (engine, "smallest_blockers"):
            return call(worker, budget, function, errand, *arguments)
        if fault == "a dropped line":
            board = Board(25, set(errand.board.lines) - {(0, 6, 12, 18, 24)})
            return call(worker, budget, function, replace(errand, board=board))
        found = call(worker, budget, function, errand)
        return found[:-1] if fault == "a lost solution" else [*found, found[0]]

    monkeypatch.setattr(child.Worker, "call", faulty)
    assert disagrees(cli, "5x5-top")


def changed(function, changes):
    return lambda *a, **k: [n + changes.get(size, 0) for size, n in enumerate(function(*a, **k))]


def spoil_the_dp(monkeypatch, changes, answer=frontier.answer):
    def wrong(*arguments, **options):
        counts = answer(*arguments, **options)
        return counts | {k: counts.get(k, 0) + change for k, change in changes.items()}

    monkeypatch.setattr(frontier, "answer", wrong)


@pytest.mark.parametrize(
    ("claim", "changes", "is_caught"),
    [
        ("5x5-top", {20: 1}, fails),
        ("8x8-top", {53: 1}, fails),
        ("5x5-counts", {7: -1}, disagrees),
        ("8x8-near-top", {51: -1}, fails),
        ("8x8-table", {29: 1, 30: -1}, disagrees),
        ("race-win", {20: 1}, disagrees),
    ],
)
def test_a_dp_count_off_by_one(claim, changes, is_caught, monkeypatch, cli):
    spoil_the_dp(monkeypatch, changes)
    assert is_caught(cli, claim)


def test_a_dp_that_drops_a_line(monkeypatch, cli):
    monkeypatch.setattr(
        frontier,
        "answer",
        lambda b, *a, count=frontier.answer, **k: count(without_a_line(b), *a, **k),
    )
    assert disagrees(cli, "8x8-total")


def test_faults_in_the_smaller_engines(monkeypatch, cli):
    monkeypatch.setattr(counts, "small_sizes", changed(sieve.small_sizes, {9: 1}))
    monkeypatch.setattr(rows, "transfer", lambda *a, **k: rows.Transfer([], [236, 21861], 236))
    monkeypatch.setattr(
        odds, "smaller_wins", lambda *a, wins=odds.smaller_wins: wins(*a) + Fraction(1, 10**60)
    )
    assert fails(cli, "5x5-counts") and fails(cli, "rows-legal") and fails(cli, "race-win")


def test_a_limit_is_no_pass(cli):
    ran = cli("verify", "--only", "8x8-*", "--memory", "10M", "--json")
    assert (ran.status, ran.json["verdict"]) == (3, "undecided")


def test_choosing_claims(cli):
    assert [one.id for one in api.verify(only=["free-?x?"]).claims] == ["free-3x3", "free-5x5"]
    assert (
        cli("verify", "--only", "lines,nothing").status == cli("verify", "--only", "").status == 2
    )
    assert "rows-clamped" in cli("verify", "--list").out


def test_published_figures_are_held_to_their_digits():
    assert claim.prints_as(Fraction("0.12345"), "0.123") and not claim.prints_as(
        Fraction("0.1236"), "0.123"
    )
    assert not claim.prints_as(Fraction(1, 10**9), "0") and not claim.prints_as(
        Fraction("6.51e-6"), "7.1e-6"
    )
    with pytest.raises(claim.Refuted):
        claim.require_sampled("it", Fraction("0.7263"), Fraction(1, 5), "0.7241", 3_000_000)


@pytest.mark.parametrize("limit", [("--memory", "bogus"), ("--time-limit", 0)])
def test_no_green_report_outlives_a_bad_limit(limit, cli, tmp_path):
    words = ("verify", "--only", "lines", "--junit", "suite.xml")
    assert cli(*words).status == 0 and cli(*words, *limit).status == 2
    assert 'errors="1"' in (tmp_path / "suite.xml").read_text()


def test_no_green_report_outlives_a_disagreement(monkeypatch, cli, tmp_path):
    report = tmp_path / "suite.xml"
    words = ("verify", "--only", "5x5-counts", "--junit", report)
    assert cli(*words).status == 0 and 'errors="0"' in report.read_text()
    spoil_the_dp(monkeypatch, {7: -1})
    assert cli(*words).status == 4 and 'errors="1"' in report.read_text()
