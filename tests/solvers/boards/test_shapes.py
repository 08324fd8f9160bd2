"""The families beyond the flat grids, against their definitions."""

from itertools import combinations, product

import pytest

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.errors import BadInput
from linefree.verify.output.text_drawings import draw_board, draw_sets

SIDES = [(1, 1), (1, 6), (2, 2), (3, 5), (4, 4), (6, 5)]
SOLID_SIDES = [(1, 1, 1), (2, 3, 4), (3, 3, 3), (4, 1, 4), (2, 2, 3, 3)]


def points(sides):
    return list(product(*map(range, sides)))


def shifted(sides, shapes, wrap=False):
    cell = {point: number for number, point in enumerate(points(sides))}
    lines = []
    for start, shape in product(product(*(range(-side, 2 * side) for side in sides)), shapes):
        line = [tuple(map(sum, zip(start, point, strict=True))) for point in shape]
        if wrap:
            line = [tuple(x % side for x, side in zip(p, sides, strict=True)) for p in line]
        if all(point in cell for point in line):
            lines.append({cell[point] for point in line})
    return Board(len(cell), lines)


def spec(family, sides, options=""):
    board = parse_spec(f"{family}:{'x'.join(map(str, sides))}{options}")
    assert board.grid is None and board.geometry.sides == sides
    assert parse_spec(board.name) == board
    return board


@pytest.mark.parametrize("sides", SIDES)
def test_patterns(sides):
    corner = [(0, 1), (0, 2), (1, 0)]
    signs = list(product((1, -1), repeat=2))
    turns = [[(a * p[i], b * p[1 - i]) for p in corner] for a, b in signs for i in (0, 1)]
    scaled = [[(s * r, s * c) for r, c in shape] for shape in turns for s in range(1, 6)]
    for options, shapes in (("", [corner]), (",turns", turns), (",scaled,turns", scaled)):
        assert spec("pattern", sides, f",shape=.XX/X{options}") == shifted(sides, shapes)
    assert spec("pattern", sides, ",shape=.xx/x,wrap,turns") == shifted(sides, turns, wrap=True)
    assert spec("pattern", sides, ",shape=XX+../.X/.X") == parse_spec(
        f"run2:{sides[0]}x{sides[1]},diagonals=none"
    )


@pytest.mark.parametrize("n", range(3, 13))
def test_progressions_on_a_circle_have_distinct_terms(n):
    triples = ({a, (a + d) % n, (a + 2 * d) % n} for a in range(n) for d in range(n))
    expected = Board(n, [triple for triple in triples if len(triple) == 3])
    assert parse_spec(f"pattern:1x{n},shape=XXX,scaled,wrap") == expected


def test_on_the_smallest_torus_a_king_attacks_itself():
    kings = "pattern:{0}x{0},shape=XX+X./.X,turns,wrap"
    for n in range(1, 5):
        board = parse_spec(f"run2:{n}x{n},wrap")
        assert board == parse_spec(kings.format(n))
        assert (board.grid is None) == (n == 1)
    assert parse_spec("run2:1x1,wrap").lines == ((0,),)


@pytest.mark.parametrize(("sides", "run"), list(product(SOLID_SIDES, (1, 2, 3))))
def test_runs_in_more_dimensions(sides, run):
    steps = [step for step in product((-1, 0, 1), repeat=len(sides)) if step > (0,) * len(sides)]
    shapes = {step: [tuple(i * x for x in step) for i in range(run)] for step in steps}
    straight = [shape for step, shape in shapes.items() if sum(map(abs, step)) == 1]
    assert spec(f"run{run}", sides) == shifted(sides, shapes.values())
    assert spec(f"run{run}", sides, ",diagonals=none") == shifted(sides, straight)
    if run <= min(sides) and len(sides) == 3:
        assert spec(f"run{run}", sides, ",wrap") == shifted(sides, shapes.values(), wrap=True)


@pytest.mark.parametrize(("sides", "length"), list(product([*SIDES, (3, 2, 3)], (1, 2, 3, 4))))
def test_collinear_points(sides, length):
    places, axes = points(sides), list(combinations(range(len(sides)), 2))

    def straight(cells):
        a, b, *rest = [places[cell] for cell in (cells * 2 if length == 1 else cells)]
        return all(
            (b[i] - a[i]) * (c[j] - a[j]) == (b[j] - a[j]) * (c[i] - a[i])
            for c in rest
            for i, j in axes
        )

    expected = Board(len(places), filter(straight, combinations(range(len(places)), length)))
    assert spec(f"collinear{length}", sides) == expected


def test_dominating():
    assert spec("run2", (1, 4), ",dominating").lines == ((0, 1), (0, 1, 2), (1, 2, 3), (2, 3))
    knights = spec("pattern", (3, 3), ",dominating,shape=X../..X,turns")
    assert {(4,), (0, 5, 7)} < set(knights.lines)
    assert spec("run2", (1, 1), ",wrap,dominating").lines == ((0,),)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("pattern:4x4", "needs a shape"),
        ("pattern:4x4,shape=../..", "needs a shape"),
        ("pattern:4x4,shape=XX+", "needs a shape"),
        ("pattern:4x4,shape=XO", "needs a shape"),
        ("pattern:4x4,shape=XX,free", "unknown option 'free'"),
        ("pattern:2x2x2x2,shape=XX", "two or three sides"),
        ("bingo:3x3x3", "two sides"),
        ("run3:3x3x3,diagonals=up", "unknown option"),
        ("run3:3x3x2,wrap", "every side that wraps must be at least 3"),
        ("run3:3x0x3", "at least one row"),
        ("collinear0:3x3", "one cell"),
        ("collinear3:3x3,wrap", "unknown option"),
        ("run3:4x4,dominating", "pairs"),
        ("run2:3x3,free,dominating", "pairs"),
        ("run2:3x3,dominating=no", "takes no value"),
        ("run3:100x100x100", "limit"),
        ("run2:" + "x".join("2" * 13), "limit"),
        ("collinear3:100x100", "limit"),
        ("collinear50:100x100", "limit"),
        ("pattern:1x10000,shape=XXX,scaled", "limit"),
        ("pattern:99x100,shape=XX/X,scaled,wrap", "limit"),
    ],
)
def test_bad_specs(written, cause):
    with pytest.raises(BadInput, match=cause):
        parse_spec(written)


def test_solids_are_drawn_layer_by_layer():
    board = parse_spec("run2:2x2x3")
    assert draw_board(board) == [
        "layer 0     layer 1",
        " 0  1  2     6  7  8",
        " 3  4  5     9 10 11",
    ]
    assert draw_sets(board, [tuple(range(1, 11))]) == [
        "set 1",
        "layer 0    layer 1",
        ". X X      X X X",
        "X X X      X X .",
    ]
