"""A file with one row or field deleted, repeated or spoilt gives the board it states, or exit 2.

Each format has a writer here, and a plain reader of its own that says what a file states. That
reader gives the cells' weights by name and the rules by names, or it raises.
"""

import json
import random
import re
from itertools import combinations
from xml.dom import minidom

import networkx as nx
import pytest

from linefree.verify.api import BadInput
from linefree.verify.files.board_formats import FORMATS, parse_board

SLIPS = ["", "0", "1", "2", "3", "9", "-1", "1.5", "x", "1x", "2,3", "1e1", "?", '"', "a", "#"]
NAMES = ["ant", "bee", "cat", "dog", "eel", "fox"]


def stated(weights, lines=(), quotas=()):
    lines, quotas = list(map(frozenset, lines)), list(quotas)
    assert all(line <= weights.keys() for line in lines) and min(weights.values(), default=0) >= 0
    binding = {(frozenset(own), low) for own, low, high in quotas if low or high < len(own)}
    return weights, set(lines), binding


def of_board(board, by_place):
    names = range(1, board.cells + 1) if by_place else board.labelled(range(board.cells))
    names = names if by_place else list(map(str, names))
    return stated(
        dict(zip(names, board.weights, strict=True)),
        ([names[cell] for cell in line] for line in board.lines),
        (([names[cell] for cell in own], low, high) for own, low, high in board.quotas),
    )


def ones(cells):
    return dict.fromkeys(range(1, cells + 1), 1)


def words(text, comments="c#%", blank=False):
    rows = [row.split(" #")[0].split() for row in text.splitlines() if row[:1] not in [*comments]]
    return [row for row in rows if blank or (row and row[0][0] not in comments)]


def numbers(rows):
    return [list(map(int, row)) for row in rows]


def spaced(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def pace(graph):
    return spaced([["p", "hs", 6, len(graph)], *graph])


def read_pace(text):
    header, *rows = words(text)
    cells, count = (int(word) for word in header if not word.isalpha())
    assert len(rows) == count
    return stated(ones(cells), numbers(rows))


def hmetis(graph):
    return spaced([[len(graph), 6, 10], *graph, *([cell] for cell in range(1, 7))])


def read_hmetis(text):
    (count, cells, fmt, *_), *rows = [
        row + [0] * (not at) for at, row in enumerate(numbers(words(text)))
    ]
    assert fmt == 10 and len(rows) == count + cells
    return stated({cell: one for cell, (one,) in enumerate(rows[count:], 1)}, rows[:count])


def steiner(graph):
    return spaced([[6, len(graph)], *graph])


def read_steiner(text):
    (cells, count), *rows = numbers(words(text))
    assert len(rows) == count
    return stated(ones(cells), rows)


def col(graph):
    return spaced([["p", "edge", 6, len(graph)], ["n", 2, 7], *(["e", *edge] for edge in graph)])


def read_col(text):
    header, *rows = words(text)
    cells, _ = (int(word) for word in header if not word.isalpha())
    assert all(row[0] == "e" or (row[0] == "n" and len(row) == 3) for row in rows)
    weights = {int(row[1]): int(row[2]) for row in rows if row[0] == "n"}
    return stated(ones(cells) | weights, numbers(row[1:3] for row in rows if row[0] == "e"))


def cnf(graph):
    return spaced([["p", "cnf", 6, len(graph)], *([-u, -v, 0] for u, v in graph)])


def read_cnf(text):
    header, *rows = words(text)
    cells, count = (int(word) for word in header if not word.isalpha())
    *clauses, rest = " ".join(["", *(word for row in rows for word in row), ""]).split(" 0")
    assert len(clauses) == count and not rest.strip()
    return stated(ones(cells), ([-int(word) for word in one.split()] for one in clauses))


def neighbours(graph, cell):
    return [v if u == cell else u for u, v in graph if cell in (u, v)]


def metis(graph):
    return spaced([[6, len(graph)], *(neighbours(graph, cell) for cell in range(1, 7))])


def read_metis(text):
    (cells, count, *fmt), *rows = numbers(words(text, blank=True))
    lines = {frozenset([cell, other]) for cell, row in enumerate(rows, 1) for other in row}
    assert len(lines) == count and not any(fmt)
    return stated(ones(cells), lines)


def scp(graph):
    return spaced([[len(graph), 6], range(1, 7), *([2, *edge] for edge in graph)])


def stream(text):
    header, *rows = numbers(words(text))
    return header, iter(number for row in rows for number in row)


def read_scp(text):
    (count, cells), rest = stream(text)
    weights = {cell: next(rest) for cell in range(1, cells + 1)}
    lines = [[next(rest) for _ in range(next(rest))] for _ in range(count)]
    assert not list(rest)
    return stated(weights, lines)


def rail(graph):
    columns = [[at for at, edge in enumerate(graph, 1) if cell in edge] for cell in range(1, 7)]
    return spaced([[len(graph), 6], *([cost, len(own), *own] for cost, own in enumerate(columns))])


def read_rail(text):
    (count, cells), rest = stream(text)
    weights, lines = {}, {row: [] for row in range(1, count + 1)}
    for cell in range(1, cells + 1):
        weights[cell] = next(rest)
        for row in [next(rest) for _ in range(next(rest))]:
            lines[row].append(cell)
    assert not list(rest)
    return stated(weights, lines.values())


def named(graph):
    return [[NAMES[cell - 1] for cell in edge] for edge in graph]


def dlx(graph):
    return spaced([[f"2|{NAMES[0]}", *NAMES[1:5], "|", NAMES[5]], *named(graph)])


def read_dlx(text):
    header, *options = [row.split() for row in text.splitlines() if row.strip()[:1] not in "|"]
    bar = header.index("|") if "|" in header else len(header)
    times = {word.rpartition("|")[2]: int(word[0]) if "|" in word else 1 for word in header[:bar]}
    times |= dict.fromkeys(header[bar + 1 :], 0)
    assert all(item in times for option in options for item in option)
    quotas = (
        ([cell for cell, option in enumerate(options, 1) if item in option], low, low or 1)
        for item, low in times.items()
    )
    return stated(ones(len(options)), quotas=quotas)


def matrix(graph):
    return spaced([int(cell in edge) for cell in range(1, 7)] for edge in graph)


def read_matrix(text):
    rows = numbers(words(text, "#%"))
    assert {entry for row in rows for entry in row} <= {0, 1}
    columns = zip(*rows, strict=True)
    quotas = (([at for at, bit in enumerate(column, 1) if bit], 1, 1) for column in columns)
    return stated(ones(len(rows)), quotas=quotas)


def sets(graph):
    return spaced([*named(graph), NAMES[:3], NAMES[5:]])


def read_sets(text):
    rows = words(text, "#%")
    assert not re.search(r'[,"]', text)
    return stated({name: 1 for row in rows for name in row}, rows)


def edges(graph):
    return spaced(named(graph))


def read_edges(text):
    rows = words(text, "#%")
    assert all(len(row) == 2 for row in rows)
    return stated({name: 1 for row in rows for name in row}, rows)


def pajek(graph):
    return spaced([["*Vertices", 6], *enumerate(NAMES, 1), ["*Edges"], *graph])


def read_pajek(text):
    vertices, edge_rows = text.split("*Edges", 1)
    header, *listed = words(vertices, "%")
    assert sorted(int(row[0]) for row in listed) in ([], list(ones(int(header[1]))))
    pairs = [row[:2] for row in words(edge_rows, "%") if row != ["*Edges"]]
    assert all(len(pair) == 2 for pair in pairs)
    return stated(ones(int(header[1])), numbers(pairs))


def gml(graph):
    nodes = (f"node [ id {cell} weight {cell + 1} ]" for cell in range(1, 7))
    links = (f"edge [ source {u} target {v} ]" for u, v in graph)
    return "\n".join(["graph [", *nodes, *links, "]\n"])


def read_gml(text):
    weights, lines = {}, []
    for kind, *tokens, end in (row for row in words(text, "#") if len(row) > 2):
        assert (tokens[0], end) == ("[", "]")
        keys = dict(zip(tokens[1::2], tokens[2::2], strict=True))
        if kind == "node":
            weights[keys["id"]] = float(keys.get("weight", 1))
        else:
            assert kind == "edge"
            lines.append([keys["source"], keys["target"]])
    return stated(weights, lines)


def graphml(graph):
    key = '<key id="w" for="node" attr.name="weight" />'
    nodes = (f'<node id="{name}" > <data key="w" > 3 </data> </node>' for name in NAMES)
    links = (f'<edge source="{u}" target="{v}" />' for u, v in named(graph))
    return "\n".join(["<graphml>", key, "<graph>", *nodes, *links, "</graph>", "</graphml>\n"])


def read_graphml(text):
    tree = minidom.parseString(text)
    assert not re.search(r'(?m)^(?!<).*="', text) and "attr.name" in text
    weights = {
        node.attributes["id"].value: float(node.getElementsByTagName("data")[0].firstChild.data)
        for node in tree.getElementsByTagName("node")
    }
    ends = tree.getElementsByTagName("edge")
    return stated(
        weights, ([e.attributes[end].value for end in ("source", "target")] for e in ends)
    )


def as_json(graph):
    lines = [[u - 1, v - 1] for u, v in graph]
    document = {"cells": 6, "lines": lines, "weights": list(range(6))}
    return json.dumps(document, separators=(" , ", " : ")).replace("] , [", "] ,\n[")


def read_json(text):
    document = json.loads(text)
    assert set(document) == {"cells", "lines", "weights"}
    lines = ([cell + 1 for cell in line] for line in document["lines"])
    return stated(dict(zip(ones(document["cells"]), document["weights"], strict=True)), lines)


def hif(graph):
    members = [{"edge": at, "node": name} for at, edge in enumerate(named(graph)) for name in edge]
    return json.dumps({"incidences": members}, separators=(" , ", " : ")).replace("} , ", "} ,\n")


def read_hif(text):
    members = json.loads(text)["incidences"]
    lines = ([str(m["node"]) for m in members if m["edge"] == one["edge"]] for one in members)
    return stated({str(member["node"]): 1 for member in members}, lines)


def nauty(write):
    def written(graph):
        whole = nx.empty_graph(range(1, 7))
        whole.add_edges_from(graph)
        return " ".join(write(whole, header=False).decode())

    return written


def read_nauty(text):
    (row,) = (row.encode() for row in text.split() if row[0] != "#")
    graph = (nx.from_sparse6_bytes if row[:1] == b":" else nx.from_graph6_bytes)(row)
    return stated(ones(len(graph)), ([u + 1, v + 1] for u, v in graph.edges()))


KNOWN = {
    "pace": (pace, read_pace),
    "hmetis": (hmetis, read_hmetis),
    "steiner": (steiner, read_steiner),
    "col": (col, read_col),
    "cnf": (cnf, read_cnf),
    "metis": (metis, read_metis),
    "scp": (scp, read_scp),
    "rail": (rail, read_rail),
    "dlx": (dlx, read_dlx),
    "matrix": (matrix, read_matrix),
    "sets": (sets, read_sets),
    "edges": (edges, read_edges),
    "pajek": (pajek, read_pajek),
    "gml": (gml, read_gml),
    "graphml": (graphml, read_graphml),
    "json": (as_json, read_json),
    "hif": (hif, read_hif),
    "graph6": (nauty(nx.to_graph6_bytes), read_nauty),
    "sparse6": (nauty(nx.to_sparse6_bytes), read_nauty),
}
BY_NAME = ("sets", "edges", "gml", "graphml", "hif")


def damaged(text, rng):
    rows = [row.split() for row in text.splitlines()]
    items = rows if rng.random() < 0.3 else rng.choice([row for row in rows if row])
    at, how = rng.randrange(len(items)), rng.choice(["delete", "repeat", "spoil"])
    slip = rng.choice(SLIPS)
    spoilt = [slip] if items is rows else slip
    items[at : at + 1] = {"delete": [], "repeat": [items[at]] * 2, "spoil": [spoilt]}[how]
    return spaced(rows)


@pytest.mark.parametrize("format", FORMATS)
def test_one_change(format):
    (write, read), rng, outcomes = KNOWN[format], random.Random(format), set()
    for _ in range(30):
        whole = write(rng.sample(list(combinations(range(1, 7), 2)), 8))
        changed = (damaged(whole, rng) for _ in range(25))
        for text in (whole, *changed):
            is_whole = text == whole
            text = text.replace(" ", "") if "6" in format else text
            try:
                board = parse_board(text, f"b.{format}")
            except BadInput as error:
                assert error.file == f"b.{format}" and not is_whole, (text, error)
                outcomes.add("refused")
                continue
            outcomes.add("read")
            try:
                expected = read(text)
            except Exception as error:
                pytest.fail(f"this states no board ({error!r}), but was read:\n{text}")
            assert of_board(board, format not in BY_NAME) == expected, text
    assert outcomes == {"read", "refused"}
