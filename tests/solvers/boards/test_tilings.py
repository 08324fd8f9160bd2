"""Tilings, and the options that make one board from another."""

import math
from itertools import product

import networkx as nx
import pytest
from support import brute_counts, random_board, valid_sets

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.families.modifiers import modified
from linefree.verify import api


def total(board, **options):
    return api.count(board, total=True, **options).total


def kasteleyn(rows, cols):
    """His product of cosines, to far more digits than it has."""
    import gmpy2

    with gmpy2.context(precision=2000):
        squares = [
            [4 * gmpy2.cos(gmpy2.const_pi() * j / (n + 1)) ** 2 for j in range(1, (n + 3) // 2)]
            for n in (rows, cols)
        ]
        return int(gmpy2.rint(math.prod(a + b for a, b in product(*squares))))


@pytest.mark.parametrize(
    "sides", [(1, 1), (1, 2), (3, 3), (2, 7), (7, 4), (10, 10), (18, 17), (5, 400)]
)
def test_dominoes_follow_kasteleyns_formula(sides):
    assert total("tiling:{}x{},shape=XX,turns".format(*sides)) == kasteleyn(*sides)


@pytest.mark.parametrize(
    ("spec", "expected", "source"),
    [
        ("tiling:12x12,shape=XX/X.,turns", 2033502499954, "OEIS A233807"),
        ("tiling:4x4,ominoes=4", 117, "OEIS A230031"),
        ("tiling:8x8,ominoes=4", 19077209438, "OEIS A230031"),
        ("tiling:3x20,ominoes=5,once", 8, "Golomb's two, each turned four ways"),
        ("tiling:4x15,ominoes=5,once", 1472, "Golomb's 368, each turned four ways"),
        ("tiling:4x5,ominoes=4,once", 0, "the T covers three squares of one colour"),
        ("tiling:4x4,shape=XX,turns,wrap", 272, "the perfect matchings of the 4-cube"),
        ("tiling:4x4,shape=XX,turns,gaps", 10012, "OEIS A028420"),
        ("run2:6x6,diagonals=none,colours=3", 101596896, "three times OEIS A068253"),
        ("run2:6x6,diagonals=none,maximal", 4468, "OEIS A197048"),
        ("any2:8x8,diagonals=all,size=8", 92, "OEIS A000170"),
        ("pattern:1x8,shape=XXX,scaled,colours=2", 6, "W(2, 3) is 9"),
        ("pattern:1x9,shape=XXX,scaled,colours=2", 0, "W(2, 3) is 9"),
    ],
)
def test_known_totals(spec, expected, source):
    assert total(spec) == expected


@pytest.mark.parametrize(
    ("spec", "orbits"),
    [
        ("tiling:4x4,shape=XX,turns", 9),
        ("tiling:3x20,ominoes=5,once", 2),
        ("any2:8x8,diagonals=all,size=8", 12),
    ],
)
def test_known_totals_up_to_symmetry(spec, orbits):
    assert total(spec, up_to_symmetry=True) == orbits


def test_three_kings_on_a_large_board():
    n = 30
    expected = (n - 1) * (n - 2) * (n**4 + 3 * n**3 - 20 * n**2 - 30 * n + 132) // 6
    assert total(f"run2:{n}x{n},size=3", time_limit=100) == expected


@pytest.mark.parametrize(
    ("squares", "fixed", "free"), [(1, 1, 1), (3, 6, 2), (5, 63, 12), (6, 216, 35)]
)
def test_the_polyominoes(squares, fixed, free):
    board = parse_spec(f"tiling:6x6,ominoes={squares},once")
    shapes = {tuple(square - cover[0] for square in cover) for cover in board.overlay.covers}
    assert len(shapes) == fixed and len(board.quotas) == 36 + free


def test_a_tile_on_a_small_torus_neither_repeats_nor_lies_on_itself():
    assert parse_spec("tiling:1x2,shape=XX,turns,wrap").overlay.covers == ((0, 1),)


def test_colourings_and_maximal_sets_are_as_defined():
    for seed in range(40):
        board = random_board(seed, 5)
        colourings = product(range(3), repeat=board.cells)
        proper = (
            c for c in colourings if all(len({c[i] for i in line}) > 1 for line in board.lines)
        )
        assert total(modified(board, {"colours": "3"}, loops=True)) == len(list(proper))
        graph = board.changed(lines=[line[:2] for line in board.lines])
        free = [set(cells) for cells, _ in valid_sets(graph)]
        maximal = [one for one in free if not any(one < other for other in free)]
        found = valid_sets(modified(graph, {"maximal": ""}, loops=True))
        assert [set(cells) for cells, _ in found] == maximal


def test_a_file_takes_the_same_options(tmp_path):
    path = tmp_path / "g.gml"
    graph = nx.petersen_graph()
    nx.write_gml(graph, path)
    assert total(f"{path},colours=3") == 120 and total(f"{path},size=4,maximal") == 5
    nx.set_node_attributes(graph, {0: 3, 1: 0}, "weight")
    nx.write_gml(graph, path)
    assert total(f"{path},size=4") == brute_counts(api.load_board(graph))[4]
    with pytest.raises(api.BadInput, match=r"colours takes only lines, but .* has weights"):
        total(f"{path},colours=3")
    with pytest.raises(api.BadInput, match="no option 'wrap'"):
        total(f"{path},size=3,wrap")


def test_a_name_is_the_spec_in_its_usual_spelling():
    for spec, name in {
        "Tiling:4X4,gaps,turns,shape=xx,size=3": "tiling:4x4,shape=XX,turns,gaps,size=3",
        "run2:3x3,size=2,maximal,diagonals=none": "run2:3x3,diagonals=none,maximal,size=2",
    }.items():
        assert parse_spec(spec).name == name and parse_spec(spec) == parse_spec(name)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("tiling:4x4", "either a shape"),
        ("tiling:4x4,shape=XX,ominoes=2", "either a shape"),
        ("tiling:4x4,shape=XX,scaled", "unknown option"),
        ("tiling:2x2x2x2,shape=XX", "two or three sides"),
        ("tiling:4x4,ominoes=0", "whole number from 1"),
        ("tiling:4x4,ominoes=40", "up to 9 squares"),
        ("tiling:4x4,shape=XX+X/X,turns,once", "shapes must differ"),
        ("tiling:100x100,ominoes=9", "more than 10,000 places"),
        ("tiling:4x4,shape=XX,colours=2", "takes only lines"),
        ("tiling:4x4,shape=XX,maximal", "no quotas"),
        ("run3:4x4,maximal", "pairs"),
        ("run2:4x4,colours", "whole number from 1"),
        ("run2:4x4,colours=0", "whole number from 1"),
        ("run2:4x4,colours=99999999999", "more than 10,000 cells"),
        ("run2:4x4,size=-1", "whole number from 0"),
        ("run2:4x4,size=1.5", "whole number from 0"),
        ("run2:4x4,once", "unknown option"),
    ],
)
def test_bad_specs(spec, cause):
    with pytest.raises(api.BadInput, match=cause):
        parse_spec(spec)
