"""The JSON formats: our own, and the Hypergraph Interchange Format (HIF)."""

import re
from collections.abc import Iterator
from typing import Any

from ....solvers.boards import labelled
from ....solvers.boards.board import Board
from ....solvers.boards.geometry import Geometry
from ....solvers.boards.rules import amount_of
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput
from ..reading import parse_json
from .source import Source, require_few_entries

Document = dict[str, Any]

_EXAMPLE = 'a JSON board is like {"cells": 6, "lines": [[0, 1], [1, 2, 3]]}'
_QUOTA = 'a quota is like {"cells": [0, 1, 2], "min": 1, "max": 1}'
_RULES = ("lines", "quotas", "weights", "only_size")
_OTHER_NAMES = {"cost": "weights", "costs": "weights", "size": "only_size"}
_KEYS = {*_RULES, "cells", "name", "labels", "grid", "coordinates"}
_HIF_KEYS = ("network-type", "metadata", "nodes", "edges", "incidences")


def read_json(source: Source) -> Board:
    document = _document(source)
    return (_hif if "incidences" in document else _own)(document, source.name)


def read_hif(source: Source) -> Board:
    return _hif(_document(source), source.name)


def _document(source: Source) -> Document:
    require_few_entries(source.text.count(",") // 2)
    document = parse_json(source.text, source.name)
    if not isinstance(document, dict):
        raise BadInput('a JSON board is an object with "cells" and "lines"')
    return document


def _own(document: Document, name: str) -> Board:
    lines, title = document.get("lines", []), document.get("name", name)
    if "cells" not in document:
        raise BadInput(f'"cells", the number of cells, is missing; {_EXAMPLE}')
    if not isinstance(lines, list) or not isinstance(title, str):
        raise BadInput(_EXAMPLE)
    _require_known_keys(document)
    limits.require_size(0, len(lines))
    for number, line in enumerate(lines):
        if not isinstance(line, list):
            raise BadInput(f"lines[{number}] is not a list of cells")
    limits.require_size(0, 0, sum(map(len, lines)))
    return Board(
        document["cells"],
        lines,
        title,
        labels=_labels(document),
        quotas=_quotas(document.get("quotas")),
        weights=None if document.get("weights") == [] else document.get("weights"),
        size=document.get("only_size"),
        geometry=_geometry(document),
        reading="read as JSON",
    )


def _require_known_keys(document: Document) -> None:
    """A key of the user's own may hold a note. Anything else in it may be a rule."""
    has_rules = not document.keys().isdisjoint(_RULES)
    for key in sorted(document.keys() - _KEYS):
        from difflib import get_close_matches

        if key.startswith("_") and has_rules:
            continue
        meant = _OTHER_NAMES.get(key.lower(), key.lower())
        if near := get_close_matches(meant, _RULES, 1, cutoff=0.8):
            raise BadInput(f'there is no key {key!r:.40}; is the name "{near[0]}"?')
        if not has_rules:
            raise BadInput(f"there is no key {key!r:.40}; {_EXAMPLE}")
        if not isinstance(document[key], str | None):
            raise BadInput(
                f"there is no key {key!r:.40}, and the rules are {', '.join(_RULES)}. "
                "If it is only a note of your own, start its name with _"
            )


def _quotas(given: object) -> Iterator[tuple[Any, Any, Any]]:
    if not isinstance(given, list | None):
        raise BadInput(f'"quotas" must be a list, and {_QUOTA}')
    for number, quota in enumerate(given or ()):
        if not isinstance(quota, dict) or not isinstance(quota.get("cells"), list):
            raise BadInput(f"quotas[{number}] has no list of cells; {_QUOTA}")
        if unknown := sorted(quota.keys() - {"cells", "min", "max", "name"}):
            raise BadInput(f"quotas[{number}] has the unknown key {unknown[0]!r:.40}; {_QUOTA}")
        yield quota["cells"], quota.get("min"), quota.get("max")


def _labels(document: Document) -> list[int | str] | None:
    labels = document.get("labels")
    if not labels:
        return None
    if not isinstance(labels, list) or any(type(label) not in (int, str) for label in labels):
        raise BadInput('"labels" must be a list, with a string or an integer for each cell')
    return labels


def _geometry(document: Document) -> Geometry | None:
    coordinates, grid = document.get("coordinates"), document.get("grid")
    if coordinates and grid:
        raise BadInput('give "grid" or "coordinates", and not both')
    if coordinates and isinstance(coordinates, list):
        limits.require_size(len(coordinates))
        return Geometry.at(coordinates)
    if coordinates:
        raise BadInput('"coordinates" must be a list, with a point for each cell')
    if isinstance(grid, str) and re.fullmatch(r"\d{1,30}(?:[x×]\d{1,30})+", grid, re.ASCII):
        grid = list(map(int, re.split("[x×]", grid)))
    elif isinstance(grid, dict) and "rows" in grid:
        grid = [grid["rows"], grid.get("cols", grid.get("columns"))]
    if isinstance(grid, list) and grid and all(type(side) is int for side in grid):
        return Geometry.box(grid)
    if grid:
        raise BadInput('"grid" must be a list of sides, such as [3, 4]')
    return None


def _hif(document: Document, name: str) -> Board:
    if document.get("network-type", "undirected") not in ("undirected", "asc"):
        raise BadInput("only an undirected HIF hypergraph is a board")
    if unknown := sorted(document.keys() - {*_HIF_KEYS, "$schema"}):
        raise BadInput(f"HIF has no key {unknown[0]!r:.40}; it has {', '.join(_HIF_KEYS)}")
    members = list(_ids(document, "incidences", "node"))
    if any(entry.get("direction") for entry in document["incidences"]):
        raise BadInput('an incidence has a "direction", and lines have none')
    nodes = labelled.in_order([*_ids(document, "nodes", "node"), *members])
    listed = set(_ids(document, "nodes", "node"))
    if set(map(str, listed)) & set(map(str, set(members) - listed)):
        raise BadInput("a node is named both by a number and by the same digits in quotes")
    lines: dict[int | str, list[int | str]] = {e: [] for e in _ids(document, "edges", "edge")}
    for edge, node in zip(_ids(document, "incidences", "edge"), members, strict=True):
        lines.setdefault(edge, []).append(node)
    numbered = labelled.numbered(nodes, lines.values()).lines
    given = _hif_weights(document)
    weights = [given.get(node, 1) for node in nodes]
    return Board(len(nodes), numbered, name, labels=nodes, weights=weights, reading="read as HIF")


def _hif_weights(document: Document) -> dict[object, int]:
    """Those of edges and incidences play no part."""
    weights: dict[object, int] = {}
    for number, entry in enumerate(document.get("nodes", [])):
        for holder in (entry, entry.get("attrs")):
            if not isinstance(holder, dict):
                continue
            labelled.require_no_other_weight(holder)
            if holder.get("weight") is not None:
                weight = amount_of(holder["weight"], f"the weight of nodes[{number}]")
                if weights.setdefault(entry["node"], weight) != weight:
                    raise BadInput(f"nodes[{number}] gives {entry['node']!r:.40} a second weight")
    return weights


def _ids(document: Document, section: str, key: str) -> Iterator[int | str]:
    entries = document.get(section, None if section == "incidences" else [])
    if not isinstance(entries, list):
        raise BadInput(f'"{section}" must be a list')
    for number, entry in enumerate(entries):
        if not isinstance(entry, dict) or type(entry.get(key)) not in (int, str):
            raise BadInput(f'{section}[{number}] needs a string or integer "{key}"')
        yield entry[key]
