"""Maps in place of sides, random graphs, and the boards that are made from a graph."""

import random
from itertools import combinations

import networkx as nx
import pytest
from support import brute_counts, valid_sets

from linefree.solvers.boards.families import parse_spec
from linefree.verify import api

SPECS = [
    "run2:{}",
    "run3:{},wrap",
    "any2:{},diagonals=all",
    "collinear3:{}",
    "pattern:{},shape=X.X+XX/X.,turns",
]


def random_map(seed, rows=3, cols=4):
    rng = random.Random(seed)
    return ["".join(rng.choices(".#", (3, 1), k=cols)) for _ in range(rows)]


def aztec_diamond(order):
    middles = [at - order + 0.5 for at in range(2 * order)]
    return ["".join(".#"[abs(r) + abs(c) > order] for c in middles) for r in middles]


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize("seed", range(5))
def test_a_missing_square_is_one_that_is_never_marked(spec, seed):
    rows = random_map(seed)
    whole = parse_spec(spec.format("3x4"))
    missing = [at for at, mark in enumerate("".join(rows)) if mark == "#"]
    expected = brute_counts(whole, whole.fixing([], missing))[: 13 - len(missing)]
    assert list(api.count(spec.format("/".join(rows))).counts) == expected


@pytest.mark.parametrize("seed", range(8))
def test_tilings_of_a_map_are_the_perfect_matchings_of_its_squares(seed):
    rows = random_map(seed)
    squares = [(r, c) for r in range(3) for c in range(4) if rows[r][c] == "."]
    edges = nx.grid_2d_graph(3, 4).subgraph(squares).edges
    halves = combinations(edges, len(squares) // 2)
    expected = sum(len({end for edge in one for end in edge}) == len(squares) for one in halves)
    assert api.count(f"tiling:{'/'.join(rows)},shape=XX,turns").total == expected


@pytest.mark.parametrize("rows", ["#.#/.../#.#", "..#/...", "#../..#", "###/#../#..", ".#./..."])
def test_a_map_has_only_its_own_symmetries(rows):
    def in_corner(points):
        top, left = (min(point[axis] for point in points) for axis in (0, 1))
        return [(r - top, c - left) for r, c in points]

    board = parse_spec(f"run2:{rows},diagonals=none")
    squares = in_corner(board.geometry.places)
    flipped = [[(a * r, b * c) for r, c in squares] for a in (1, -1) for b in (1, -1)]
    images = map(in_corner, flipped + [[(c, r) for r, c in one] for one in flipped])
    images = [image for image in images if set(image) == set(squares)]
    orbits = {
        min(tuple(sorted(image[cell] for cell in cells)) for image in images)
        for cells, _ in valid_sets(board)
    }
    assert api.count(board, up_to_symmetry=True).total == len(orbits)


def test_a_map_goes_through_every_command(cli, tmp_path):
    (tmp_path / "aztec.txt").write_text("\r\n".join(aztec_diamond(8)), "utf-8-sig")
    large = "tiling:aztec.txt,shape=XX,turns"
    assert cli("count", large, "--total", "--json").json["total"] == str(2**36)
    small = f"tiling:{'/'.join(aztec_diamond(2))},shape=XX,turns"
    assert cli("count", small, "--certify", "--json").json["evidence"] == "certified"
    for spec in (small, "run2:..#/#.."):
        for words in ("board", "sample", "extremal", "sample --to svg"):
            command, *flags = words.split()
            assert cli(command, spec, *flags).status == 0
        assert cli("report", spec, "--out", "page.html").status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [("..#\n..\n", "map.txt:2: row 2 of the map has 2 marks"), ("..\n.x\n", "map.txt:2: .* 'x'")],
)
def test_bad_maps(text, cause, tmp_path):
    (tmp_path / "map.txt").write_text(text)
    with pytest.raises(api.BadInput, match=cause):
        api.load_board(f"run2:{tmp_path / 'map.txt'}")


def test_seeds_give_paths_stars_and_bushy_trees():
    trees = [nx.Graph(parse_spec(f"tree:30,seed={seed}").lines) for seed in range(6)]
    assert all(nx.is_tree(tree) and len(tree) == 30 for tree in trees)
    widest = {max(degree for _, degree in tree.degree) for tree in trees}
    assert {2, 3, 29} < widest


def test_seeds_give_sparse_and_dense_graphs_with_weights():
    graphs = [parse_spec(f"graph:30,seed={seed},weights=5..9") for seed in range(6)]
    assert min(len(one.lines) for one in graphs) < 30 < 350 < max(len(one.lines) for one in graphs)
    assert set(graphs[0].weights) == {5, 6, 7, 8, 9}
    assert graphs[0] == parse_spec("graph:30,weights=5..9")


@pytest.mark.parametrize("seed", range(6))
def test_matchings(seed):
    edges = parse_spec(f"graph:5,seed={seed}").lines
    graph = nx.Graph(edges)
    subsets = [set(one) for k in range(3) for one in combinations(edges, k)]
    spec = f"graph:5,seed={seed},matchings"
    assert api.count(spec).total == sum(nx.is_matching(graph, one) for one in subsets)
    maximal = sum(nx.is_maximal_matching(graph, one) for one in subsets)
    assert api.count(f"{spec},maximal").total == maximal


def test_dominating_sets_of_a_size_are_blockers():
    spec = "run2:4x4,diagonals=none,dominating"
    assert api.count(f"{spec},blocker=4").total == 2
    with pytest.raises(api.BadInput, match="give blocker=4"):
        api.count(f"{spec},size=4")
