"""GML, GraphML and Pajek, which networkx parses."""

import re
import warnings
from typing import Any

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from .rows import Source, require_few_entries


def read_gml(source: Source) -> Board:
    limits.require_size(len(re.findall(r"\bnode\s*\[", source.text)))
    graph = _parsed("parse_gml", source.text, "GML", label="id")
    labels = dict(graph.nodes(data="label"))
    return _board(graph, source, "GML", labels if None not in labels.values() else {})


def read_graphml(source: Source) -> Board:
    if (graphs := len(re.findall(r"<(?:\w+:)?graph[\s>]", source.text))) > 1:
        raise BadInput(f"holds {graphs:,} graphs, but a board is one; give each its own file")
    limits.require_size(len(re.findall(r"<(?:\w+:)?node\s", source.text)))
    for key in re.findall(r"<key\b([^>]*)(?<!/)>\s*(?:<desc>.*?</desc>\s*)?<default", source.text):
        if re.search(r"name=.weight\W", key) and not re.search(r"for=.(node|edge)", key):
            raise BadInput('the default weight must be given for="node"')
    return _board(_parsed("parse_graphml", source.text, "GraphML"), source, "GraphML", {})


def read_pajek(source: Source) -> Board:
    """networkx misreads other sections in silence, and merges vertices that have one label."""
    text = re.sub(r"(?im)^\s*(%.*|\*arcs\s*(?=\*|\Z))", "", source.text)
    text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    sections = " ".join(re.findall(r"(?im)^\*(?!network)(.*)", text))
    stated = re.fullmatch(r"(?i)vertices\s+(\d{1,9})( edges)?", sections)
    if not stated:
        raise BadInput(f"of Pajek, only *Vertices N and *Edges are read, not {sections!r:.60}")
    graph = _parsed("parse_pajek", text, "Pajek").to_undirected()
    if len(graph) != int(stated[1]):
        raise BadInput(f"promises {stated[1]} vertices, but has {len(graph)} distinct labels")
    return _board(graph, source, "Pajek", {})


def _parsed(parser: str, text: str, format: str, **options: str) -> Any:
    import networkx

    require_few_entries(text.count("\n") // 4)
    try:
        with warnings.catch_warnings(action="ignore"):
            return getattr(networkx, parser)(text, **options)
    except MemoryError:
        raise
    except Exception as error:  # its parsers meet a damaged file with any kind of exception
        raise BadInput(f"cannot be read as {format}: {error!s:.200}") from None


def _board(graph: Any, source: Source, format: str, names: dict[object, str]) -> Board:
    if graph.is_directed():
        raise BadInput("holds a directed graph, and lines have no direction")
    (vertices, lines), weights = labelled.of_graph(graph)
    labels = [names.get(vertex, vertex) for vertex in vertices]
    reading = f"read as {format}"
    return Board(len(labels), lines, source.name, labels=labels, weights=weights, reading=reading)
