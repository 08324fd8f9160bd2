"""Other people's numbers. Each entry of outside.json has its credit; see tests/data/README.md."""

import json
from fractions import Fraction

import pytest
from support import DATA

from linefree.solvers.runtime.budget import Budget
from linefree.verify import api
from linefree.verify.answers.orbits import Burnside

PUBLISHED = json.loads((DATA / "outside.json").read_text())
SLOW_FROM = {
    "A000755": 7,
    "A067958": 11,
    "A075458": 8,
    "A133515": 10,
    "A141243": 12,
    "A181018": 10,
    "A181218": 10,
    "A227133": 7,
    "A378907": 10,
}


def total(board, n):
    return api.count(board, total=True).total


def maximum(board, n):
    """The sweep suits short lines on a grid, and the solvers the rest."""
    if board.grid:
        return api.count(board, top=True).maximum
    return api.extremal(board, enumerate=False, grace=0).maximum


def table(board, n):
    return list(api.count(board).counts)


def sets_of_twice_n(board, n):
    found = api.extremal(board, grace=0)
    assert found.maximum == 2 * n
    return found.optima


MEASURES = {
    "total": total,
    "maximum": maximum,
    "smallest blocker": lambda board, n: board.cells - maximum(board, n),
    "counts": table,
    "counts by blocker size": lambda board, n: table(board, n)[::-1],
    "counts up to symmetry": lambda board, n: Burnside(board, Budget()).counts(table(board, n)),
    "F(N*N - N)": lambda board, n: table(board, n)[n * n - n],
    "F(2N)": sets_of_twice_n,
    "chance that the first line comes on call N of 75": lambda board, n: round(
        api.odds(board, balls=75).distribution[n], 8
    ),
}


def cases():
    for name, entry in PUBLISHED.items():
        for n in map(int, entry["values"]):
            is_slow = name in SLOW_FROM and n >= SLOW_FROM[name]
            yield pytest.param(name, n, marks=[pytest.mark.slow] if is_slow else [])


@pytest.mark.parametrize(("name", "n"), list(cases()))
def test_published_value(name, n):
    entry = PUBLISHED[name]
    specs, value = entry["board"], entry["values"][str(n)]
    board = api.load_board(specs[str(n)] if isinstance(specs, dict) else specs.format(n=n))
    found = MEASURES[entry["is"]](board, n)
    if isinstance(value, list):  # published rows leave out the zeros at their end
        assert found == value + [0] * (len(found) - len(value))
    else:
        assert found == Fraction(value)
