"""Activities, chances and each cell's part, against brute force."""

import csv
import json
import math
import random
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from support import F5, boards, random_fixed, ruled_boards, valid_sets

from linefree.solvers.dp import frontier
from linefree.verify import api
from linefree.verify.answers import activities
from linefree.verify.api import Board

BOARDS = [*boards(60, 8), *ruled_boards(120, 8)]
PLANT = Board.from_sets([["power"], ["=pump <A>", "pump, B"]])


def numbers(board, seed):
    rng = random.Random(seed)
    some = [Fraction(n, d) for n, d in ((0, 1), (1, 1), (1, 2), (1, 3), (3, 7), (1, 1000), (9, 10))]
    return rng.choices(some, k=board.cells) if seed % 3 else [rng.choice(some)] * board.cells


def cases():
    for seed, board in enumerate(BOARDS):
        fixed = random_fixed(board, seed) if seed % 2 else board.fixing()
        yield board, fixed, numbers(board, seed)


def complete(board, chances):
    return 1 - sum(
        math.prod(p if cell in cells else 1 - p for cell, p in enumerate(chances))
        for cells, _ in valid_sets(board)
    )


@pytest.fixture(params=["plain", "compiled"])
def builder(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(frontier, "plain_diagram", lambda *_: None)


def test_totals_and_shares(builder):
    for board, fixed, some in cases():
        activities = [3 * one for one in some]
        sets = {s: math.prod(activities[c] for c in s) for s, _ in valid_sets(board, fixed)}
        found = api.count(board, activity=activities, total=True, **vars(fixed))
        assert found.total == sum(sets.values())
        found = api.count(board, activity=activities, by_cell=True, **vars(fixed))
        assert found.total == sum(sets.values())
        cells = range(board.cells)
        assert list(found.by_cell) == [sum(sets[s] for s in sets if c in s) for c in cells]
        found = api.count(board, by_cell=True, **vars(fixed))
        assert found.total == len(sets)
        assert list(found.by_cell) == [sum(c in s for s in sets) for c in cells]


def test_chances_and_importances(builder):
    for board, fixed, some in cases():
        given = [
            1 if c in fixed.marked else p * (c not in fixed.unmarked) for c, p in enumerate(some)
        ]
        true = complete(board, given)
        assert api.chance(board, some, **vars(fixed)).complete == true
        found = api.chance(board, some, by_cell=True, **vars(fixed))
        assert found.complete == true and len(found.by_cell) == board.cells
        for cell, one in enumerate(found.by_cell):
            low, high = (complete(board, [*given[:cell], p, *given[cell + 1 :]]) for p in (0, 1))
            assert (one.cell, one.birnbaum) == (cell, high - low)
            assert one.criticality == ((high - low) * given[cell] / true if true else None)


def test_certificates_of_chances_and_totals():
    for board, fixed, some in cases():
        expected = "computed" if board.is_weighted and board.size is not None else "certified"
        found = api.chance(board, some, certify=True, **vars(fixed))
        assert found.evidence == expected
        assert found.free == api.chance(board, some, **vars(fixed)).free
        assert api.count(board, activity=some, certify=True, **vars(fixed)).evidence == expected


def test_a_kept_certificate_gives_the_chance(cli):
    found = cli("chance", "5x5", "--p", "1/4", "--certify", "--out", "proofs", "--json").json
    (claim,) = api.check("proofs", board="5x5").claims
    assert Fraction(claim.total, 4**25) == Fraction(found["free"])
    assert claim.total == sum(count * 3 ** (25 - k) for k, count in enumerate(F5))


def test_a_wrong_sum_is_never_certified(monkeypatch):
    true = activities.sum_of_products
    monkeypatch.setattr(activities, "sum_of_products", lambda *given: true(*given) + 1)
    with pytest.raises(api.InternalError):
        api.chance("run3:3x3", [0.1] * 8 + [0.2], certify=True)


def test_a_sum_too_long_to_prove_is_still_given(cli):
    ran = cli("chance", "run2:1x200", "--p", "1e-30", "--certify")
    assert ran.status == 3 and "complete 1.990000000e-58" in ran.out and "4,000 digits" in ran.err


def test_long_values_and_little_memory():
    board, some = api.load_board("run2:17x17,diagonals=none"), [1, 2, 3] * 96 + [1]
    roomy = api.count(board, activity=some, by_cell=True)
    assert api.count(board, activity=some, by_cell=True, memory="270M") == roomy
    path = api.chance("run2:1x300", [1e-30, 1e-31] * 150, by_cell=True)
    assert path.free == api.chance("run2:1x300", [1e-30, 1e-31] * 150).free
    assert type(path.free.numerator) is int


def test_json_has_fractions_and_strings(cli):
    found = cli("count", "run2:1x3", "--by-cell", "--json").json
    assert (found["total"], found["by_cell"]) == ("5", ["2", "1", "2"])
    assert cli("count", "run2:1x3", "--total", "--activity", 2, "--json").json["total"] == "11/1"
    found = cli("chance", "run2:1x2", "--p", "0,5", "--by-cell", "--json").json
    assert (found["free"], found["complete"]) == ("3/4", "1/4")
    assert found["by_cell"][1] == {"cell": 1, "birnbaum": "1/2", "criticality": "1/1"}


def test_labels_stay_text(cli, tmp_path):
    document = {"cells": 3, "lines": PLANT.lines, "labels": PLANT.labels}
    (tmp_path / "b.json").write_text(json.dumps(document))
    words = "chance", "b.json", "--p", "0.1", "--by-cell"
    assert cli(*words).out.splitlines()[3].split()[:2] == ["power", "0.99"]
    rows = list(csv.reader(cli(*words, "--to", "csv").out.splitlines()))
    assert [row[0] for row in rows] == ["cell", "'=pump <A>", "power", "pump, B"]
    assert rows[2][3] == "99/100"
    figure = ElementTree.fromstring(cli(*words, "--to", "svg").out)
    assert "=pump <A>: 0.09" in figure.itertext()
    assert "<A>" not in api.chance(PLANT, 0.1, by_cell=True)._repr_html_()


def test_results_draw_themselves():
    assert "<svg" in api.count("run3:3x3", by_cell=True)._repr_html_()
    assert "<strong>11</strong>" in api.count("run2:1x3", activity=2)._repr_html_()
    assert "<strong>0.75</strong>" in api.chance("run2:1x2", 0.5)._repr_html_()
    assert api.sample("tiling:4x4,shape=XX,turns", n=3)._repr_html_().count("<figure") == 3


@pytest.mark.parametrize(
    "words",
    [
        "count 3x3 --by-cell --certify",
        "count 3x3 --by-cell --top",
        "count 3x3 --by-cell --plan",
        "count 3x3 --by-cell --to latex",
        "count 3x3 --to svg",
        "count 3x3 --activity 2 --to csv",
        "count 3x3 --activity 2 --up-to-symmetry",
        "count 3x3 --activity 2 --formal",
        "count tiling:2x2,shape=XX --by-cell --to svg",
        "chance 3x3 --p 0.5 --out proofs",
        "chance 3x3 --p 0.5 --by-cell --certify",
    ],
)
def test_no_flag_is_silently_dropped(words, cli):
    ran = cli(*words.split())
    assert (ran.status, ran.out) == (2, "")
