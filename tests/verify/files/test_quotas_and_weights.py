"""Quotas and weights, as files and Python give them."""

import hashlib
import json

import igraph
import networkx as nx
import numpy as np
import pytest
from support import brute_counts, ruled_boards

from linefree.verify import api
from linefree.verify.api import BadInput, Board
from linefree.verify.files.board_formats import parse_board
from linefree.verify.proofs.certificate import fingerprint

WEIGHTED = Board(3, [[0, 1], [1, 2]], weights=[3, 0, 1])
KNUTH = "| his first example\nA B C D E | F G\nC E F\nA D G\nB C F\n\nA D\n// more\nB G\nD E G\n"


def graphml(scope):
    return (
        f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><key id="w" for="{scope}" '
        'attr.name="weight" attr.type="int"><default>3</default></key><graph><node id="a"/>'
        '<node id="b"><data key="w">0</data></node><node id="c"><data key="w">1</data></node>'
        '<edge source="a" target="b"/><edge source="b" target="c"/></graph></graphml>'
    )


def hif(*nodes):
    pairs = [(0, 0), (0, 1), (1, 1), (1, 2)]
    incidences = [{"edge": edge, "node": node, "weight": 0.5} for edge, node in pairs]
    return json.dumps({"nodes": nodes, "incidences": incidences})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.json", '{"cells": 3, "lines": [[0, 1], [1, 2]], "weights": [3.0, 0, 1]}'),
        ("b.col", "p edge 3 2\nn 1 3\ne 1 2\ne 2 3 7.5\nn 2 0\n"),
        ("b.graph", "3 2 10\n3 2\n0 1 3\n1 2\n"),
        ("b.graph", "3 2 011\n3 2 9\n0 1 9 3 8\n1 2 8\n"),
        ("b.hgr", "2 3 10\n1 2\n2 3\n3\n0\n1\n"),
        ("b.hgr", "2 3 11\n9 1 2\n8 2 3\n3\n0\n1\n"),
        ("b.graphml", graphml("node")),
        ("b.graphml", graphml("all").replace("<default", "<!-- mine --><default")),
        ("b.rail", "2 3\n3 1 1\n0 2 1 2\n1 1 2\n"),
        ("b.scp", "2 3\n3 0\n1\n2 1 2\n2 2 3\n"),
        ("b.hif", hif({"node": 0, "weight": 3}, {"node": 1, "attrs": {"weight": 0}})),
    ],
)
def test_weights_on_cells_are_read_and_those_on_edges_play_no_part(name, text):
    assert parse_board(text, name) == WEIGHTED


def test_the_weights_of_graphs():
    path = nx.path_graph(3)
    nx.set_node_attributes(path, {0: np.float64(3), 1: np.int8(0)}, "weight")
    other = igraph.Graph([(0, 1), (1, 2)], vertex_attrs={"weight": [3, 0, None]})
    assert api.load_board(path) == api.load_board(other) == WEIGHTED


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \t\n"])
def test_a_dlx_file(ending, tmp_path):
    (tmp_path / "k.dlx").write_bytes(KNUTH.replace("\n", ending).encode("utf-8-sig"))
    options = [row.split() for row in ("C E F", "A D G", "B C F", "A D", "B G", "D E G")]
    board = api.load_board(tmp_path / "k.dlx")
    assert board == Board.from_exact_cover(options, secondary=["F", "G"])
    assert api.extremal(board).labelled_sets == [("C E F", "A D", "B G")]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("a b\na\n", 0),
        ("a\n", 0),
        ("a\na\na\n", 2),
        ("p edge x\np edge x\n", 1),
        ("c #1\nc\n#1\nc #1\n", 2),
        ("a | b\na\nb\n", 2),
    ],
)
def test_odd_dlx_files_have_their_plain_meaning(text, total):
    assert api.count(parse_board(text, "b.dlx")).total == total


def test_an_exact_cover_from_a_mapping_keeps_its_keys():
    board = Board.from_exact_cover({"A": [1, 4], "B": [2, 3], "C": [1, 2]})
    assert api.extremal(board).labelled_sets == [("A", "B")]


@pytest.mark.parametrize("format", ["json", "hif", "hmetis", "col", "pace", "dlx"])
def test_what_is_written_reads_back_or_is_refused(format):
    covers = map(api.load_board, ["tiling:2x3,shape=XX,turns", "run2:1x3,colours=2", "run2:1x3"])
    written = 0
    for board in [*ruled_boards(80, 6), *covers]:
        try:
            text = api.write_board(board, format)
        except BadInput as error:
            assert format in str(error).lower() or "no graph" in str(error)
        else:
            again, written = parse_board(text, f"b.{format}"), written + 1
            assert again == board or (
                format == "dlx" and brute_counts(again) == brute_counts(board)
            )
    assert written


def test_every_difference_changes_the_fingerprint_and_nothing_else_does():
    boards = set(ruled_boards(200))
    assert len(set(map(fingerprint, boards))) == len(boards)
    idle = Board(2, [[0, 1]], quotas=[([0, 1], 0, 2)], weights=[1, 1])
    assert idle.is_plain and fingerprint(idle) == hashlib.sha256(b"[2,[[0,1]]]").hexdigest()


def quota(**entries):
    return json.dumps({"cells": 3, "quotas": [entries]})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("b.json", quota(cells=[0, 1], min=2, max=1), "minimum of 2, above its maximum of 1"),
        ("b.json", quota(cells=[0, 1], min=-1), "minimum of quotas.0. must be a whole number"),
        ("b.json", quota(cells=[0, 1], max=True), "maximum of quotas.0. must be a whole number"),
        ("b.json", quota(cells=[0, 1, 0], max=1), "names cell 0 twice"),
        ("b.json", quota(cells=[0, 3], max=1), "3 is not a cell"),
        ("b.json", quota(cells=[0, 1], exactly=1), "unknown key 'exactly'"),
        ("b.json", quota(min=1), "no list of cells"),
        ("b.json", '{"cells": 3, "quotas": [[[0, 1], 1, 1]]}', "a quota is like"),
        ("b.json", '{"cells": 3, "lines": [], "quota": []}', 'is the name "quotas"'),
        ("b.json", '{"cells": 2, "lines": [], "Weight": [1, 2]}', 'is the name "weights"'),
        ("b.json", '{"cells": 2, "edges": [[0, 1]]}', "no key 'edges'"),
        ("b.json", '{"cells": 2, "weights": [1, -2]}', "weights.1. must be a whole number"),
        ("b.json", '{"cells": 2, "weights": [1, 0.5]}', "weights.1. must be a whole number"),
        ("b.json", '{"cells": 2, "weights": [1, "2"]}', "weights.1. must be a whole number"),
        ("b.json", '{"cells": 2, "weights": [1]}', "2 cells, but 1 weights"),
        ("b.json", '{"cells": 2, "weights": {"0": 1, "1": 2}}', "must be a list"),
        ("b.json", '{"cells": 2, "weights": [1, 1e15]}', "add up to more than"),
        ("b.col", "p edge 2 0\nn 1 -3\n", "b.col:2: a weight is a whole number"),
        ("b.col", "p edge 2 0\nn 1 2.5\n", "b.col:2: '2.5' is not a whole number"),
        ("b.col", "p edge 2 0\nn 1 3\nn 1 4\n", "b.col:3: cell 1 has the weight 3 already"),
        ("b.col", "p edge 2 0\nn 3 1\n", "b.col:2: there is no cell 3"),
        ("b.graph", "2 0 10\n5\n\n", "promises a weight"),
        ("b.graph", "2 1 1\n2\n1\n", "b.graph:2: .*a weight after each neighbour"),
        ("b.hgr", "1 2 10\n1 2\n3 4\n5\n", "b.hgr:3: .*one cell's weight"),
        ("b.hif", hif({"node": 0, "weight": 3, "attrs": {"weight": 4}}), "a second weight"),
        ("b.dlx", "a b\na c\n", "b.dlx:2: 'c' is not among the items"),
        ("b.dlx", "a b\n\na b a\n", "b.dlx:3: .*names the item 'a' twice"),
        ("b.dlx", "a b | a\na b\n", "b.dlx:1: .*holds 'a' twice"),
        ("b.dlx", "a | b | c\na\n", "b.dlx:1: .*is no item"),
        ("b.dlx", "a | b\na b:red\n", "b.dlx:2: .*a colour"),
        ("b.dlx", "2:1|a b\na b\n", "b.dlx:1: .*multiplicity"),
        ("b.dlx", "a b # items\na b\n", "b.dlx:1: a comment needs a row"),
        ("b.json", '{"cells": 2, "lines": [], "costs": [1, 2]}', 'is the name "weights"'),
        ("b.hif", hif({"node": "1"}), "the same digits in quotes"),
        ("b.gml", "graph [ node [ id 0 Weight 3 ] ]", "call it 'weight'"),
        pytest.param("b.gml", "graph [" + " node [ id 0 ]" * 10_001, "the limit", id="many nodes"),
        ("b.dlx", "| only a comment\n", "holds no board"),
        pytest.param("b.dlx", "a\n" * 10_002, "limit is 10,000 options", id="too many options"),
    ],
)
def test_bad_files(name, text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_board(text, name)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Board(3, quotas=[[0, 1, 2]]), "not a list of cells"),
        (lambda: Board(3, quotas=[([0, 1], 1)]), r"not \(cells, min, max\)"),
        (lambda: Board(3, quotas=[{"cells": [0], "min": 1, "max": 1}]), r"not \(cells, min"),
        (lambda: Board(2, weights={0: 5, 1: 6}), "must be a list"),
        (lambda: Board(2, weights=[1, float("nan")]), "whole number"),
        (lambda: Board.from_exact_cover([[1, 2, 1]]), "names the item 1 twice"),
        (lambda: Board.from_exact_cover(["a b"]), "is the string"),
        (lambda: Board.from_exact_cover([["ab"]], secondary="ab"), "is the string"),
        (lambda: Board.from_exact_cover([[[1]]]), "hashable"),
    ],
)
def test_mistakes_in_python(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()
