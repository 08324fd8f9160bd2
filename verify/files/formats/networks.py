"""GML, GraphML and Pajek. Every vertex and edge in the text is on the board, or it is refused."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.boards.rules import amount_of
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ..numerals import is_numeral, numeral
from ..rows import SPACES, Row, split
from ..workbooks import library_errors
from .source import Source, require_few_entries

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_DIRECTED = "holds a directed graph, and lines have no direction"

_GML_TOKEN = re.compile(r'"[^"]*"|#.*|[][]|[^\s"[\]]+|"')
_GML_WORD = re.compile(r"[][]|[A-Za-z]\w*|[-+]?(?:\d+\.?\d*|\.\d+|INF)(?:[eE][-+]?\d+)?", re.ASCII)


def read_gml(source: Source) -> Board:
    """networkx parses it, from tokens that are spelt so that it cannot misread them."""
    import networkx

    require_few_entries(source.text.count("\n") // 4)
    _require_size(source.text, r"\bnode\s*\[", r"\bedge\s*\[")
    tokens = list(_gml_tokens(source.text))
    with library_errors("GML"):
        graph = networkx.parse_gml(" ".join(tokens), label="id")
    if graph.is_directed() or any(key.lower() == "directed" and on for key, on in _data(graph)):
        raise BadInput(_DIRECTED)
    for key, block in _data(graph):
        if isinstance(block, dict) and {"id", "source", "target"} & set(map(str.lower, block)):
            raise BadInput(f"{key!r:.40} holds a vertex or an edge; call it node or edge")
    opened = Counter(key.lower() for key, after in pairwise(tokens) if after == "[")
    if (opened["node"], opened["edge"]) != (len(graph), graph.number_of_edges()):
        raise BadInput("has a node or an edge that stands outside the graph, or inside another")
    (vertices, lines), weights = labelled.of_graph(graph)
    names = dict(graph.nodes(data="label"))
    if any(isinstance(name, list | dict) for name in names.values()):
        raise BadInput("a node has more than one label")
    labels = vertices if None in names.values() else [names[vertex] for vertex in vertices]
    reading = "read as GML"
    return Board(len(labels), lines, source.name, labels=labels, weights=weights, reading=reading)


def _gml_tokens(text: str) -> Iterator[str]:
    for match in _GML_TOKEN.finditer(text):
        token = match[0]
        is_string = len(token) > 1 and token[0] == '"'
        if is_string and not re.search(r"\b(?:node|edge)\s*\[", token):
            yield token.replace("\n", " ")
        elif _GML_WORD.fullmatch(token):
            yield re.sub(r"^([-+]?\d+)(?=[eE])", r"\1.0", token)  # networkx reads 1e+06 as 1
        elif token[0] != "#":
            line = text.count("\n", 0, match.start()) + 1
            raise BadInput(f"{token!r:.40} is no key, number or whole string of GML", line=line)


def _data(graph: Any) -> Iterator[tuple[str, Any]]:
    """What networkx took for data about the whole graph. A repeated key has a list."""
    for key, value in graph.graph.items():
        yield from ((key, one) for one in (value if isinstance(value, list) else [value]))


def _require_size(text: str, vertex: str, edge: str) -> None:
    """By counting their openings, so that a file past a limit is not parsed."""
    limits.require_size(len(re.findall(vertex, text)), len(re.findall(edge, text)))


def read_graphml(source: Source) -> Board:
    from xml.etree import ElementTree

    _require_size(source.text, r"<(?:\w+:)?node[\s/>]", r"<(?:\w+:)?edge[\s/>]")
    if "<!ENTITY" in source.text:
        raise BadInput("declares XML entities, which are never expanded")
    with library_errors("GraphML"):
        root = ElementTree.fromstring(source.text.lstrip())
    graphs = root.findall(".//{*}graph")
    if len(graphs) != 1:
        raise BadInput(f"holds {len(graphs):,} graphs, but a board is one; give each its own file")
    (graph,) = graphs
    _require_children(root, ("desc", "key", "data", "graph"))
    _require_children(graph, ("desc", "data", "node", "edge"))
    nodes, edges = graph.findall("{*}node"), graph.findall("{*}edge")
    if len(nodes + edges) != len(root.findall(".//{*}node") + root.findall(".//{*}edge")):
        raise BadInput("has a node or an edge inside another element")
    is_directed = any(edge.get("directed", "false") not in ("false", "0") for edge in edges)
    if is_directed or graph.get("edgedefault", "undirected") != "undirected":
        raise BadInput(_DIRECTED)
    ids = [_attribute(node, "id") for node in nodes]
    ends = [[_attribute(edge, "source"), _attribute(edge, "target")] for edge in edges]
    if unknown := sorted({end for edge in ends for end in edge}.difference(ids)):
        raise BadInput(f"an edge ends at {unknown[0]!r:.40}, but no <node> has that id")
    lines, weights = labelled.numbered(ids, ends).lines, _graphml_weights(root, nodes)
    reading = "read as GraphML"
    return Board(len(ids), lines, source.name, labels=ids, weights=weights, reading=reading)


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _require_children(element: "Element", tags: Sequence[str]) -> None:
    texts = [element.text, *(child.tail for child in element)]
    if stray := " ".join(filter(None, texts)).strip():
        raise BadInput(f"the text {stray!r:.40} stands loose inside <{_tag(element):.40}>")
    for child in element:
        if _tag(child) not in tags:
            raise BadInput(f"linefree reads no <{_tag(child):.40}> inside <{_tag(element):.40}>")


def _attribute(element: "Element", name: str) -> str:
    if not element.get(name):
        raise BadInput(f"a <{_tag(element)}> has no {name}: it has only {element.attrib!s:.80}")
    return element.attrib[name]


def _graphml_weights(root: "Element", nodes: Sequence["Element"]) -> list[int]:
    keys = [key for key in root.findall("{*}key") if key.get("for", "all") in ("node", "all")]
    names = {key.get("id"): key.get("attr.name", key.get("id", "")) for key in keys}
    for key in keys:
        if not {"attr.name", "yfiles.type"} & key.attrib.keys() and key.get("id") != "weight":
            raise BadInput(f"the <key> {key.get('id')!r:.40} has no attr.name, which may be weight")
    labelled.require_no_other_weight(names.values())
    weighing = [key for key in keys if names[key.get("id")] == "weight"]
    defaults = [one.text for key in weighing for one in key.findall("{*}default")]
    weights = []
    for node in nodes:
        _require_children(node, ("desc", "data", "port"))
        data = node.findall("{*}data")
        if unknown := [one.get("key") for one in data if one.get("key") not in names]:
            raise BadInput(f"no <key> for nodes has the id {unknown[0]!r:.40}")
        given = [one.text for one in data if names[one.get("key")] == "weight"] or defaults
        if len(given) > 1:
            raise BadInput(f"the node {node.get('id')!r:.40} has two weights")
        weights.append(_weight(given[0] or "", node.get("id")) if given else 1)
    return weights


def _weight(text: str, vertex: Hashable) -> int:
    exact = numeral(text.strip())
    return amount_of(exact.value if exact else text, f"the weight of the vertex {vertex!r:.40}")


def read_pajek(source: Source) -> Board:
    """It is read as rows, since networkx passes over those that it cannot parse."""
    header, vertex_rows, edge_rows = _pajek_sections(source.text)
    if len(header.words) != 2:
        raise header.fail("expected *Vertices and their number; two-mode networks are not read")
    (cells,) = header.numbers(header.words[1:])
    header.require_size(cells, len(edge_rows))
    labels: dict[int, Hashable] = {}
    weights = [1] * cells
    for row in vertex_rows:
        (cell,) = row.cells(row.numbers(row.words[:1]), cells)
        if cell in labels:
            raise row.fail(f"vertex {cell + 1} is listed twice; do the edges lack their *Edges?")
        labels[cell] = row.field(1) or cell + 1
        if "weight" in row.words[2:]:
            weights[cell] = _weight(row.field(row.words.index("weight", 2) + 1), labels[cell])
    if 0 < len(labels) < cells:
        raise header.fail(f"promises {cells} vertices, but lists {len(labels)}; list all, or none")
    lines = []
    for row in edge_rows:
        if len(row.words) < 2 or not all(map(is_numeral, row.words[2:3])):
            raise row.fail("expected an edge: two vertices' numbers, and perhaps a weight")
        lines.append(row.cells(row.numbers(row.words[:2]), cells))
    named = [labels.get(cell, cell + 1) for cell in range(cells)]
    return Board(cells, lines, source.name, labels=named, weights=weights, reading="read as Pajek")


def _pajek_sections(text: str) -> tuple[Row, list[Row], list[Row]]:
    """The row `*Vertices N`, the rows of the vertices, and those of the edges."""
    lines = ["" if line.lstrip().startswith("%") else line for line in text.split("\n")]
    limits.require_size(0, sum(map(bool, map(str.strip, lines))) - limits.CELLS - 4)
    sections: list[tuple[Row, list[Row]]] = []
    for row in split(lines, SPACES, strict=True):
        if any("\n" in word for word in row.words):
            raise row.fail("a quote is not closed")
        if row.field(0).startswith("*"):
            sections.append((row, []))
        elif row.words and not sections:
            raise row.fail("a Pajek file starts with *Vertices")
        elif row.words:
            sections[-1][1].append(row)
    if not any(row.words[0].lower() in ("*edges", "*arcs") for row, _ in sections):
        raise BadInput(
            "has no row *Edges, which must stand above the edges, even if there are none"
        )
    idle = ("*network", "*arcs")
    kept = [(row, body) for row, body in sections if body or row.words[0].lower() not in idle]
    for place, (row, _) in enumerate(kept):
        title = " ".join(row.words).lower()
        if title == "*arcs":
            raise row.fail(_DIRECTED)
        if not (title == "*edges" if place else title.startswith("*vertices")):
            raise row.fail(
                f"of Pajek, only *Vertices N and then *Edges are read, not {title!r:.60}"
            )
    if not kept:
        raise BadInput("a Pajek file starts with *Vertices")
    return *kept[0], [row for _, body in kept[1:] for row in body]
