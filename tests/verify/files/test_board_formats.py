import bz2
import gzip
import json
import lzma
import random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, boards

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime import limits
from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api
from linefree.verify.files.board_formats import FORMATS, WRITTEN_FORMATS, parse_board
from linefree.verify.output.boards import board_json

PATH = Board(4, [[0, 1], [1, 2]])
HIF = [{"edge": e, "node": n} for e, n in (("x", "a"), ("x", "b"), (7, "b"), (7, "c"))]
HEADERLESS = ("hmetis", "metis", "steiner", "scp")
SQUARE = "4 4\n2 4\n1 3\n2 4\n1 3\n"
SAMPLES = {
    "json": '{"cells": 4,\n "lines": [[1, 0], [1, 2], [0, 1]]}\n',
    "pace": "c a comment\np hs 4 3\n  2 1\n\t2 3\n1 2\n",
    "pace, the other header": "p 4 2 hs\n1 2\n2 3\n",
    "hmetis": "% lines come first\n2 4\n1 2\n2 3\n",
    "col": "c graph\np edge 4 2\ne 1 2\ne 3 2\n",
    "col, both ways": "p col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    "cnf": "p cnf 4 2\n-1\n-2 0 -2\n\n-3 0\n",
    "cnf, blocking, from SATLIB": "p cnf 4  2 \n 1 2 0\n2 3 0\n%\n0\n\n",
    "cnf, all shown, weights of 1": "c t pwmc\np cnf 4 2\nc p show 1 2 0\nc p show 4 3 0\n"
    "c p weight -1 1.0 0\n-1 -2 0\n-2 -3 0\n",
    "pace graph": "p td 4 2\nc between\n1 2\n3 2\n",
    "metis": "% neighbours\n4 2 000\n2\n1 3\n2\n\n",
    "steiner": "4 2\n1 2\n2 3\n",
    "scp": " 2 4 \n 1 1 1\n 1 2 1\n 2\n 2 2 3\n",
    "graph6": "Cg\n",
    "sparse6": ">>sparse6<<:Cd\n",
    "hif, asc": json.dumps(
        {"network-type": "asc", "nodes": [{"node": n, "weight": 1} for n in "abcd"]}
        | {"incidences": HIF}
    ),
    "hif": json.dumps({"nodes": [{"node": n} for n in "abcd"], "incidences": HIF}),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("ascii", "\r")],
)
def test_formats_are_found_from_the_content(name, encoding, newline, tmp_path):
    (tmp_path / "b.txt").write_text(SAMPLES[name], encoding, newline=newline)
    board = api.load_board(tmp_path / "b.txt", name if name in HEADERLESS else None)
    assert board == PATH
    assert name.split(",")[0].replace("col", "dimacs").replace("scp", "or-library") in (
        board.reading.lower()
    )


@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_packed_files(packer, tmp_path, monkeypatch):
    file = tmp_path / "c4.graph.gz"
    file.write_bytes(packed := packer.compress(SQUARE.encode() + b"%" * 999))
    assert "a METIS graph" in api.load_board(file).reading
    monkeypatch.setattr(limits, "FILE_BYTES", 500)
    with pytest.raises(BadInput, match="unpacks to more than"):
        api.load_board(file)
    file.write_bytes(packed[:20])
    with pytest.raises(BadInput, match="cannot be unpacked"):
        api.load_board(file)


def test_the_extension_decides_and_otherwise_a_doubt_is_a_question():
    square = Board(4, [[0, 1], [1, 2], [2, 3], [0, 3]])
    assert parse_board(SQUARE, "c4.graph") == parse_board(SQUARE, "c4.hgr", "metis") == square
    assert parse_board(SQUARE, "c4.hgr") == Board(4, [[0, 2], [1, 3]])
    assert parse_board(SQUARE, "c4.edges").lines == ((0, 2), (1, 3), (3,))
    with pytest.raises(BadInput, match=r"--format hmetis .*--format metis .*--format edges"):
        parse_board(SQUARE, "c4")


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("out.teams", "KONECT bipartite"),
        ("tags.csv", 7),
        ("genes.tsv", "may be headings"),
        ("joined.csv", 8),
        ("words.csv", 24),
        ("sized.edgelist", "Matrix Market"),
        ("first-edge.txt", "--format hmetis .*--format edges"),
        ("path.tgf", "TGF"),
        ("bom-and-latin1.csv", 4),
        ("loop.s6", 1),
        ("unit.graph", 7),
        ("ones.txt", "has 3 fields"),
        ("ones.txt,headings=no,columns=1+2", 13),
        ("lonely.gml", 10),
        ("one-percent.mtx", "Matrix Market"),
    ],
)
def test_files_that_are_easily_misread(name, total):
    if isinstance(total, int):
        assert api.count(DATA / "boards" / name).total == total
    else:
        with pytest.raises(BadInput, match=total):
            api.load_board(DATA / "boards" / name)


@pytest.mark.parametrize(
    ("write", "name"), [(nx.write_gml, "b.gml"), (nx.write_graphml, "b"), (nx.write_pajek, "b.net")]
)
def test_the_formats_of_networkx_keep_lonely_vertices(write, name, tmp_path):
    graph = nx.Graph(["ab", "bc"])
    graph.add_node("d")
    write(graph, tmp_path / name)
    board = api.load_board(tmp_path / name)
    assert (board, board.labels) == (PATH, tuple("abcd"))
    write(graph.to_directed(), tmp_path / name)
    with pytest.raises(BadInput, match=r"directed|'vertices 4 arcs'"):
        api.load_board(tmp_path / name)


def test_fixed_cells_are_never_mistaken_for_a_graphs_labels():
    graph = nx.path_graph([1, 2, 3])
    with pytest.raises(BadInput, match="numbered"):
        api.count(graph, marked=[1])
    board = api.load_board(graph)
    assert api.count(board, marked=board.numbered([1])).total == 2


def test_domination_is_never_dropped(tmp_path):
    path = Board(3, [[0, 1], [0, 1, 2], [1, 2]])
    assert parse_board("p ds 3 2\n1 2\n2 3\n", "b", "pace") == path
    (tmp_path / "b.gr").write_text("p td 3 2\n1 2\n2 3\n")
    board = api.load_board(f"{tmp_path}/b.gr,dominating")
    assert (board, board.labelled([1])) == (path, (2,))


def test_what_networkx_writes(tmp_path):
    for seed, cells in enumerate([0, 1, 2, 3, 4, 4, 8, 8, 16, 28, 36, 60, 63, 70] * 3):
        graph = nx.gnp_random_graph(cells, random.Random(seed).random() / 2, seed)
        for write in (nx.write_graph6, nx.write_sparse6):
            for name, header in (("b", True), ("b", False), ("b.g6", False)):
                write(graph, tmp_path / name, header=header)
                assert api.load_board(tmp_path / name) == Board(cells, graph.edges)
        graph.remove_nodes_from(list(nx.isolates(graph)))
        for data, delimiter in ((True, " "), (False, ","), (True, "\t")) if graph else ():
            nx.write_edgelist(graph, tmp_path / "b.edges", data=data, delimiter=delimiter)
            assert api.load_board(tmp_path / "b.edges") == api.load_board(graph)


@pytest.mark.parametrize(
    ("name", "text", "labels"),
    [
        ("b.edges", "2 3\n3 5\n", (2, 3, 5)),
        ("b.txt", "# from 0\n0 1\n1 2\n", (0, 1, 2)),
        ("b.txt", "cat cow\ncow p\n", ("cat", "cow", "p")),
        ("b.edgelist", "p q # a remark\n\nq   c {'weight': 1}\n", ("p", "q", "c")),
        ("b.csv", "Source,Target\nRoom #1,x\nx,y\n", ("Room #1", "x", "y")),
        ("b.csv", 'sep=;\nfrom;to;\n"a;b";c;\n;;\nc;d;\n', ("a;b", "c", "d")),
        ("b.csv,columns=left+right", ",left,right\n0,7,8.0\n1,8,9.0\n", (7, 8, 9)),
        (
            "b.csv,columns=source+target",
            "Id,Target,,Source,Note\n1,b,,a,new\n2,c,,b\n",
            ("a", "b", "c"),
        ),
        ("b.csv", "é,,e\u0301é\néé,,x\n", ("é", "éé", "x")),
        ("b.edges", "0.00e+00 1.00e+00\n1.00e+00 1.20e+01\n", (0, 1, 12)),
        ("b.csv", "source,target\n0E+00,1\n1E+00,2\n", (0, 1, 2)),
        ("b.csv,columns=0+1", ",0,1\n0,1,2\n1,2,3\n", (1, 2, 3)),
        ("b.csv", "u,v\nv,w\n", ("u", "v", "w")),
        ("b.tsv", "New York\tOslo\nOslo\tRome\n", ("New York", "Oslo", "Rome")),
    ],
)
def test_edge_lists(name, text, labels, tmp_path):
    (tmp_path / name.partition(",")[0]).write_text(text, "utf-8")
    board = api.load_board(tmp_path / name)
    assert (board, board.labelled(range(3))) == (Board(3, [[0, 1], [1, 2]]), labels)


@pytest.mark.parametrize(
    ("extra", "sides", "last"),
    [
        ({"grid": [2, 2]}, (2, 2), (1, 1)),
        ({"grid": "1x2x2"}, (1, 2, 2), (0, 1, 1)),
        ({"grid": {"rows": 4, "cols": 1}}, (4, 1), (3, 0)),
        ({"coordinates": [[5, 5], [5, 6], [5, 7], [4, 6]]}, (2, 3), (0, 1)),
        ({"coordinates": [1, 2, 3, 5]}, (1, 5), (0, 4)),
        ({"coordinates": [[0, 0], [0, 1], [1, 0], [0.5, 2]]}, None, (0.5, 2)),
    ],
)
def test_a_json_board_gives_its_geometry(extra, sides, last):
    document = {"cells": 4, "lines": PATH.lines, "labels": list("abcd"), **extra}
    board = parse_board(json.dumps(document), "b")
    assert (board.grid, board.geometry.sides, board.geometry.places[-1]) == (None, sides, last)
    again = parse_board(json.dumps(board_json(board)), "b")
    assert (again.geometry, again.labels) == (board.geometry, tuple("abcd"))


def test_a_named_format_takes_labels_as_written():
    assert parse_board("ann Ann\nAnn NA\n", "b", "edges").labels == ("ann", "Ann", "NA")


@pytest.mark.parametrize(
    "extra",
    [{"grid": "hexagonal"}, {"labels": ["a"]}, {"labels": [0.5, 1]}, {"marked": [0]}, {"k": 1}],
)
def test_a_key_that_cannot_be_used_is_refused(extra):
    notes = {"cells": 2, "lines": [], "comment": "mine", "_seed": 4}
    assert parse_board(json.dumps(notes), "b") == Board(2)
    with pytest.raises(BadInput, match=f"{next(iter(extra))}"):
        parse_board(json.dumps(notes | extra), "b")


def test_gml_that_networkx_would_misread():
    nodes = 'graph [ node [ id 0 weight 1E3 ] # a " in a comment\n node [ id 1 ]\n'
    assert parse_board(nodes + "edge [ source 0 target 1 ] ]", "b") == Board(
        2, [[0, 1]], weights=[1000, 1]
    )
    for lost in ("Edge [ source 0 target 1 ] ]", "] edge [ source 0 target 1 ]"):
        with pytest.raises(BadInput, match="edge"):
            parse_board(nodes + lost, "b")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("b.graph", "4 4\n2 4\n1 3\n2 4\n1\n", "b.graph:4: cell 3 lists 4, which does not"),
        ("b.graph", "4 5\n2 4\n1 3\n2 4\n1 3\n", "promises 5 edges, but the file holds 4"),
        ("b.csv", "a,b\nb,c\n#tea,c\n", "b.csv:3: .*a comment or a row"),
        ("b.edges", "#tea #jam\na b\nb c\n", "b.edges:1: .*a comment or a row"),
        ("b.edges", "# Nodes: 6\n1 2\n2 3\n", "states 6 vertices, but the edges name 3"),
        ("b.edges", "% 6 6 2\n1 2\n2 3\n", "states 6 vertices"),
        ("b.edges", "gene partner\naa bb\nbb cc\n", "may be headings"),
        ("b.csv", "a,b\nb,c\nSource,Target\n", "b.csv:3: .*headings"),
        ("b.txt", "1 red\n2 green\n#\n1 2\n", "TGF"),
        ("b.net", '*Vertices 2\n1 "a"\n*Edges\n1 2\n', "promises 2 vertices"),
        ("b.net", "*Vertices 2\n*Edges\n0 1\n", "b.net:3: there is no cell 0"),
        ("b.net", "*Vertices 1\n1 a\n2 b\n*Edges\n", "b.net:3: there is no cell 2"),
        ("b.net", "*Vertices 3\n1 2\n2 3\n3 1\n", "no row .Edges"),
        (
            "b.graphml",
            '<graphml><graph><node id="a"/><edge source="a"/></graph></graphml>',
            "no target",
        ),
        (
            "b.graphml",
            '<graphml><graph><node id="a"/><node id="a"/></graph></graphml>',
            "two cells",
        ),
        ("b.hif", '{"incidences": [{"edge": 1, "node": 1, "direction": "head"}]}', "direction"),
        (
            "b.net",
            "*Vertices 2\n1 a\n2 b\n*Edges\n*Edgeslist\n1 2\n",
            "only .Vertices N and then .Edges",
        ),
        ("b.gml", "graph [ node [", "cannot be read as GML"),
        ("b.g6", "Dh\n", "cut short"),
        ("b.g6", "Dhcc\n", "too long"),
        ("b.g6", "D c\n", "no graph6"),
        ("b.s6", ":Fa@x\n", "cut short"),
        ("b.txt", '"from" "to"\n"1" 1 2\n"2" 1 3\n', "has 3 fields"),
        ("b.csv", "0,1\nAnn,Bob\nBob,Cy\n", "may be headings or an edge"),
        ("b.txt", "5 4\n0 1\n1 2\n2 3\n3 4\n", "or else a header"),
        ("b.txt", "a: b,c\nb: a,c\nc: a,b\n", "adjacency list"),
        ("b.txt", "4 5\n0 1\n0 2\n0 3\n1 2\n2 3\n", "or else a header"),
        ("b.edges", "0: 1,2\n1: 0,2\n2: 0,1\n", "numbers beside names"),
        ("b.edges", "a: b\nb: c\nb: a\nb a:\n", "adjacency list"),
        ("b.txt", "# Nodes: 4 Edges: 2\n1 3\n2 3\n", "--format hmetis .*--format edges"),
        ("b.txt", "#run.py\n# GMT Mon Jan  5 10:00:00 2026\n# \n0 1\n1\n", "adjacency list"),
        ("b.txt", "/* Created by igraph */\ngraph {\n  0 -- 1;\n}\n", "DOT"),
        ("b.s6", ":~~~~~~~~\n", "more than 10,000 cells"),
        ("b.edges", "1 2 0.5\n", "has 3 fields"),
        ("b.edges", "1 2\n3\n", "b.edges:2: this row has one field"),
        ("b.edges", "(1, 2)\n(1, 3)\n", "half a bracket"),
        ("b.edges", "ann bob\nAnn bob\n", "b.edges:2: .*nearly the name 'ann'"),
        ("b.csv", "1,2\n2,3\n#N/A,1\n", "b.csv:3: .*missing value"),
        ("b.csv", "1,2\n2,3\n3,l\n", "b.csv:3: .*no whole number"),
        ("b.csv", "to,cost,from\nx,2,y\n", "b.csv:1: .*3 columns"),
        ("b.csv", "node1,node2,node3\nx,y,z\n", "b.csv:1: .*3 columns"),
        ("b.csv", "person,friend\nann,bob\n", "may be headings or an edge"),
        ("b.csv", "source,target\n", "holds no edges"),
        ("b.csv", 'a,"b\n', "cannot be split"),
    ],
)
def test_bad_files_with_an_extension(name, text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_board(text, name)


def test_hif_keeps_empty_lines_and_tells_1_from_a_text_1():
    document = {"edges": [{"edge": 0}], "incidences": [{"edge": 1, "node": n} for n in (1, "1")]}
    assert parse_board(json.dumps(document), "b") == Board(2, [[], [0, 1]])


@pytest.mark.parametrize("format", sorted(set(FORMATS) & set(WRITTEN_FORMATS) - {"dlx"}))
def test_what_is_written_reads_back(format):
    for board in boards(60, 5):
        fits = format in ("json", "hif", "cnf") or () not in board.lines
        if fits and (format != "col" or all(len(line) < 3 for line in board.lines)):
            text = api.write_board(board, format)
            assert parse_board(text, f"b.{format}") == parse_board(text, "b", format) == board
        else:
            with pytest.raises(BadInput):
                api.write_board(board, format)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p hs 4 3\n1 2\n", "b:1: the header promises 3 lines, but the file holds 1"),
        ("p cnf 4 1\n-1 0 -2 0\n", "promises 1 lines, but the file holds 2"),
        ("p hs 4 1\n1 5\n", "b:2: there is no cell 5"),
        ("p hs 4 1\n0 1\n", "b:2: there is no cell 0"),
        ("p hs 4 1\n1 two\n", "b:2: 'two' is not a whole number"),
        ("1 4 11\n3 1 2\n", "fits none of"),
        ("p edge 4 1\ne 1 2 9 9\n", "b:2: expected an edge"),
        ("p cnf 2 2\n1 2 0\n-1 0\n", "b:3: .*mix"),
        ("p cnf 2 1\n1 2\n", "does not end with 0"),
        ("p hs 1000000000000 1\n1\n", "b:1: .*more than 10,000 cells"),
        ('{"cells": 1000000000000, "lines": []}', "more than 10,000 cells"),
        ('{"cells": 2, "lines": [[0, 2]]}', r"lines\[0\]: 2 is not a cell"),
        ('{"cells": 2, "cells": 3, "lines": []}', "given twice"),
        ('{"cells": 2,\n"lines": [[0,]]}', "b:2: is not valid JSON"),
        ('{"incidences": [{"edge": 1}]}', "needs a string or integer"),
        ('{"a":' + "[" * 9999, "nest more than"),
        ("5 9\n1 2\n2 9\n", "or else a header.*--format edges"),
        ("3 2\n1 1\n1 1 1 1\n1 2\n1 2 1 2\n", "fits none of"),
        ("3 2\n1 1 1 2\n1 2 1 1\n", "Give --format scp if"),
        ("p cnf 2 1\nc p show 1 0\n-1 -2 0\n", "b:2: .*projection"),
        ("c ind 2 0\np cnf 2 1\n-1 -2 0\n", "b:1: .*projection"),
        ("p cnf 2 1\nc p weight 1 0.3 0\n-1 -2 0\n", "b:2: .*a weight"),
        ("p wcnf 2 1 9\n9 -1 -2 0\n", "weights"),
        ("p td 3 1\n1 2 3\n", "b:2: expected an edge"),
        ("D??\nD?_\nDhc\n", "holds 3 graphs"),
        ("&DI?AO?\n", "directed"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "Matrix Market"),
        ("graph G {\n a -- b\n}\n", "DOT"),
        ('{"cells": 2, "lines": [], "grid": [3, 3]}', "2 cells, but places for 9"),
        ('{"cells": 2, "lines": [], "coordinates": [[0, 1], [0, 1]]}', "same coordinates"),
        ('{"cells": 1, "lines": [], "coordinates": [[NaN, 1]]}', "coordinates of cell 0"),
        ("p hs\n1 2\n2 3\n", "no header or extension|may be an edge"),
        ("hello world", "may be an edge"),
        ("hello", "--format sets"),
        ("c nothing\nc here\n", "may be an edge"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_files(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_board(text, "b")


@settings(max_examples=500)
@given(
    st.sampled_from(list(SAMPLES.values())),
    st.integers(0, 60),
    st.integers(0, 5),
    st.text('0123 -\n%cpe[]{},":.²٣', max_size=4),
)
def test_damage_gives_a_board_or_a_clear_error(text, at, cut, insert):
    try:
        board = parse_board(text[:at] + insert + text[at + cut :], "b")
    except BadInput as error:
        assert str(error).startswith("b:")
    else:
        assert parse_board(api.write_board(board, "json"), "b") == board


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*"0123x,:= ", "run", "any", "bingo:", "wrap", "free", "diagonals=up", "\0"]
        ),
        max_size=7,
    )
)
def test_any_spec_gives_a_board_or_a_clear_error(pieces):
    try:
        board = api.load_board("".join(pieces))
    except BadInput as error:
        assert str(error)
    else:
        assert api.load_board(board.name) == board
