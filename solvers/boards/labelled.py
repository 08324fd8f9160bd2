"""Python's own forms of a board, as lines of numbered cells and a label for each cell."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from ..runtime import limits
from ..runtime.errors import BadInput
from .rules import Quota, amount_of, listed


class Labelled(NamedTuple):
    labels: Sequence[Hashable]
    lines: list[set[int]]


def numbered(labels: Sequence[Hashable], lines: Iterable[Iterable[Hashable]]) -> Labelled:
    """Each label becomes its position in `labels`."""
    cell = {label: number for number, label in enumerate(labels)}
    if len(cell) < len(labels):
        twice = next(label for number, label in enumerate(labels) if cell[label] != number)
        raise BadInput(f"the label {twice!r:.40} is given to two cells")
    try:
        return Labelled(labels, [{cell[label] for label in line} for line in lines])
    except KeyError as error:
        raise BadInput(f"a line holds {error.args[0]!r:.40}, which is not a cell") from None


def in_order(labels: Iterable[Any]) -> list[Hashable]:
    """Distinct labels: ascending if all are integers, and otherwise as they first appear."""
    distinct = list(dict.fromkeys(labels))
    return sorted(distinct) if all(isinstance(one, Integral) for one in distinct) else distinct


def of_sets(lines: Iterable[Iterable[Hashable]], cells: Iterable[Hashable] | None) -> Labelled:
    if isinstance(lines, Mapping):
        raise BadInput("the lines are a mapping; if its values are the lines, pass `.values()`")
    sets: list[set[Hashable]] = []
    incidences = 0
    try:
        for line in lines:
            if isinstance(line, str | bytes):
                raise BadInput(
                    f"lines[{len(sets)}] is the string {line!r:.40}; give a collection of labels, "
                    "such as its words by `.split()`, or its letters by `set()`"
                )
            sets.append(set(line))
            incidences += len(sets[-1])
            limits.require_size(0, len(sets), incidences)
        return numbered(_sorted(set().union(*sets)) if cells is None else list(cells), sets)
    except TypeError as error:
        raise BadInput(f"each line must be a collection of hashable labels: {error}") from None


def _sorted(labels: Collection[Any]) -> list[Hashable]:
    """An order that is the same in every run, which a set's own order is not."""
    by_text = sorted(labels, key=repr)
    try:
        return sorted(by_text)
    except TypeError:
        return by_text


def of_exact_cover(
    options: Iterable[Iterable[Hashable]], secondary: Iterable[Hashable]
) -> tuple[int, list[Quota]]:
    """The number of options, and a quota for each item."""
    given = listed(options, "options", "options")
    limits.require_size(len(given))
    holders: dict[Hashable, list[int]] = defaultdict(list)
    try:
        optional = set(_items(secondary, "secondary"))
        for cell, option in enumerate(given):
            for item in _items(option, f"options[{cell}]"):
                if holders[item][-1:] == [cell]:
                    raise BadInput(f"options[{cell}] names the item {item!r:.40} twice")
                holders[item].append(cell)
    except TypeError as error:
        raise BadInput(f"each option must be a collection of hashable items: {error}") from None
    quotas = [Quota(tuple(own), int(item not in optional), 1) for item, own in holders.items()]
    return len(given), quotas


def _items(given: Iterable[Hashable], what: str) -> Sequence[Hashable]:
    if isinstance(given, str | bytes):
        raise BadInput(
            f"{what} is the string {given!r:.40}; give a collection of items, "
            "such as its words by `.split()`, or its letters by `list()`"
        )
    return listed(given, what, "items")


def of_incidence(matrix: Any) -> Labelled:
    """From nested lists, a NumPy array, a SciPy sparse matrix or a pandas frame."""
    import numpy as np

    try:
        table = matrix.tocsr() if hasattr(matrix, "tocsr") else np.asarray(matrix)
    except ValueError:
        raise BadInput("the rows of an incidence matrix must have one length") from None
    if table.ndim != 2:
        raise BadInput("an incidence matrix has a row for each line and a column for each cell")
    count, cells = table.shape
    limits.require_size(cells, count)
    lines, incidences = [], 0
    for number in range(count):
        row = table[number] if isinstance(table, np.ndarray) else table[[number]].toarray()[0]
        ones = row == 1
        if stray := row[~ones & (row != 0)].tolist():
            raise BadInput(f"row {number} of the matrix holds {stray[0]!r:.40}; entries are 0 or 1")
        lines.append(set(np.flatnonzero(ones).tolist()))
        incidences += len(lines[-1])
        limits.require_size(cells, count, incidences)
    return Labelled(list(getattr(matrix, "columns", range(cells))), lines)


def graph_library(graph: object) -> str | None:
    """The library whose graph this is, found without importing any."""
    for kind in type(graph).__mro__:
        library = kind.__module__.partition(".")[0]
        if kind.__name__ == "Graph" and library in ("networkx", "igraph"):
            return library
    return None


def of_graph(graph: Any) -> tuple[Labelled, list[int]]:
    """Vertices are cells and edges are lines, with the weight of each cell. A loop is a line."""
    is_networkx = graph_library(graph) == "networkx"
    if graph.is_directed():
        undirected = "to_undirected()" if is_networkx else "as_undirected()"
        raise BadInput(f"the graph is directed, and lines are not; pass graph.{undirected}")
    if is_networkx:
        limits.require_size(len(graph), graph.number_of_edges())
        own = numbered(in_order(graph.nodes), graph.edges())
        default = graph.graph.get("node_default", {}).get("weight")  # as GraphML gives it
        weights = [graph.nodes[label].get("weight", default) for label in own.labels]
        attributes = {name for _, data in graph.nodes(data=True) for name in data}
    else:
        limits.require_size(graph.vcount(), graph.ecount())
        attributes = graph.vs.attributes()
        labels = graph.vs["name"] if "name" in attributes else range(graph.vcount())
        own = Labelled(labels, [set(edge) for edge in graph.get_edgelist()])
        weights = graph.vs["weight"] if "weight" in attributes else [None] * len(labels)
    require_no_other_weight(attributes)
    return own, [
        1 if weight is None else amount_of(weight, f"the weight of the vertex {label!r:.40}")
        for label, weight in zip(own.labels, weights, strict=True)
    ]


def require_no_other_weight(attributes: Iterable[object]) -> None:
    """Of the names of the vertices' attributes."""
    if slips := [name for name in attributes if str(name) in ("Weight", "WEIGHT", "weights")]:
        raise BadInput(f"the vertices have {slips[0]!r}; call it 'weight', or else remove it")
