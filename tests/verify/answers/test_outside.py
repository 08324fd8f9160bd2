"""Other people's numbers; tests/data/README.md gives the credit."""

import json
from fractions import Fraction
from itertools import combinations, product

import pytest
from support import DATA

from linefree.verify import api

PUBLISHED = json.loads((DATA / "outside.json").read_text())
SLOW = {("A181018", 9), ("A181018", 10), ("A181218", 10), ("A000755", 7), ("A378907", 10)}


def progressions(n):
    return api.Board(n, [(a, a + d, a + 2 * d) for d in range(1, n) for a in range(n - 2 * d)])


def card_game_set(n):
    points = list(product(range(3), repeat=n))
    triples = combinations(range(len(points)), 3)
    return api.Board(
        3**n, [t for t in triples if all(sum(points[p][i] for p in t) % 3 == 0 for i in range(n))]
    )


def no_three_in_line(n):
    def collinear(triple):
        (a, b), (c, d), (e, f) = (divmod(cell, n) for cell in triple)
        return (c - a) * (f - b) == (d - b) * (e - a)

    return api.Board(n * n, filter(collinear, combinations(range(n * n), 3)))


BUILDERS = {"A051013": progressions, "A090245": card_game_set, "A000755": no_three_in_line}


def cases():
    for name, entry in PUBLISHED.items():
        for n in map(int, entry["values"]):
            yield pytest.param(name, n, marks=[pytest.mark.slow] * ((name, n) in SLOW))


@pytest.mark.parametrize(("name", "n"), list(cases()))
def test_published_value(name, n):
    entry = PUBLISHED[name]
    value, kind = entry["values"][str(n)], entry["is"]
    board = BUILDERS[name](n) if name in BUILDERS else entry["board"].replace("NxN", f"{n}x{n}")
    if name == "Wizard of Odds":
        chance = api.odds("bingo:5x5,free", balls=75).distribution[n]
        assert round(chance, 8) == Fraction(value)
    elif kind == "maximum":
        assert api.extremal(board, enumerate=False, grace=0).maximum == value
    elif kind == "total":
        assert api.count(board).total == value
    elif kind == "F(N*N - N)":
        assert api.count(board).counts[n * n - n] == value
    elif kind == "F(2N)":
        found = api.extremal(board, grace=0)
        assert (found.maximum, found.optima) == (2 * n, value)
    elif kind == "counts up to symmetry":
        assert api.audit(value, board=board, holds="orbits").verdict == "verified"
        assert n == 1 or [cause.id for cause in api.audit(value, board=board).diagnoses] == [
            "symmetry"
        ]
    else:
        counts = list(api.count(board).counts)[:: -1 if kind == "counts by blocker size" else 1]
        assert counts[: len(value)] == value and not any(counts[len(value) :])
