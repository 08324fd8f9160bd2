import random
from collections import Counter
from itertools import product

import pytest

from linefree.verify import api

SOMA = "XX/X.+XXX/X..+XXX/.X.+XX./.XX+XX/X.|X./..+XX/X.|.X/..+XX/X.|../X."


def appears(rows, shape, across):
    points = [(r, c, d) for r, row in enumerate(shape.split("/")) for c, d in enumerate(row)]
    height, width = len(rows), len(rows[0])
    return any(
        all(
            0 <= r + top < height
            and (across or 0 <= c + left < width)
            and rows[r + top][(c + left) % width] == int(digit)
            for r, c, digit in points
            if digit != "."
        )
        for top, left in product(range(-2, height), range(-2, width))
    )


@pytest.mark.parametrize("seed", range(12))
def test_arrays_by_the_sum_of_their_digits(seed):
    rng = random.Random(seed)
    digits, across = rng.choice((2, 3)), seed % 2
    marks = "012"[:digits]
    shapes = [
        "".join(rng.choice(marks) if one == "d" else one for one in rng.choice(forms))
        for forms in (["dd", "d.d", "ddd"], ["d/d", "d./.d", "dd/d."])
    ]
    expected = Counter(
        sum(flat)
        for flat in product(range(digits), repeat=6)
        if not any(appears([flat[:3], flat[3:]], shape, across) for shape in shapes)
    )
    spec = f"array:2x3,digits={digits},avoid={'+'.join(shapes)}" + ",wrap=across" * across
    assert {k: n for k, n in enumerate(api.count(spec).counts) if n} == expected


def test_an_arrays_shapes_turn_with_their_digits():
    assert api.load_board("array:3x3,avoid=01,turns") == api.load_board(
        "array:3x3,avoid=01+10+0/1+1/0"
    )


@pytest.mark.parametrize(
    ("spec", "total"),
    [
        (f"tiling:3x3x3,shape={SOMA},turns,once", 11_520),
        ("tiling:2x2x2,shape=XX,turns", 9),
        ("tiling:2x2x2,shape=XX", 1),
        ("tiling:2x2x2,shape=X|X", 1),
        ("run2:1x5,wrap=across", 11),
        ("run2:5x1,wrap=down", 11),
        ("tiling:2x3,shape=XX,turns,wrap=across", 4),
    ],
)
def test_known_totals(spec, total):
    assert api.count(spec, total=True).total == total


@pytest.mark.parametrize("wrap", ["wrap=across", "wrap=down"])
def test_a_cylinders_runs_are_its_patterns(wrap):
    shapes = "XXX+X/X/X+X../.X./..X"
    board = api.load_board(f"run3:4x5,diagonals=down,{wrap}")
    assert board == api.load_board(f"pattern:4x5,shape={shapes},{wrap}")
    assert board not in map(api.load_board, ["run3:4x5,diagonals=down", "run3:4x5,wrap"])


@pytest.mark.parametrize(
    "spec",
    [
        "array:2x3,digits=3,avoid=01+2/2",
        "tiling:2x2x2,shape=XX,turns",
        "run2:2x4,wrap=across",
        "tiling:2x4,shape=XX,turns,wrap=across",
        "run2:2x3,matchings",
    ],
)
def test_they_go_through_every_command(spec, cli):
    for words in (
        "board",
        "count --certify",
        "count --up-to-symmetry",
        "count --by-cell",
        "extremal --to svg",
        "extremal --certify",
        "sample --to svg",
        "sample",
        "crosscheck --samples 1",
        "report --out page.html",
    ):
        command, *flags = words.split()
        assert cli(command, spec, *flags).status == 0, words


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("array:2x2,avoid=02", "drawn with 0 or 1"),
        ("array:2x2,digits=11", "up to 10 digits"),
        ("tiling:2x2,shape=X|X", "needs a box"),
        ("run3:4x2,wrap=across", "would meet itself"),
        ("run3:4x4,wrap=up", "unknown option"),
        ("bingo:4x4,wrap=down", "wrap is for"),
    ],
)
def test_bad_specs(spec, cause):
    with pytest.raises(api.BadInput, match=cause):
        api.load_board(spec)
