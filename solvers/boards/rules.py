"""Lines, quotas and weights: from what a user gives, to the one form that a board keeps."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

from ..runtime import limits
from ..runtime.errors import BadInput

Cells = tuple[int, ...]
"""A set of cells, in ascending order."""

Item = TypeVar("Item")

SCALING = (
    "Weights with decimals must all be multiplied by one number that makes them whole, such as 100 "
    "for prices in cents. That keeps the best sets the same"
)
_MATRIX = (
    "the lines look like the rows of a 0/1 matrix, but a line lists its cells' numbers. Use "
    "Board.from_incidence for an incidence matrix; make an adjacency matrix into a networkx or "
    "igraph graph, which is taken wherever a board is"
)


class Quota(NamedTuple):
    """From `min` to `max` of the cells are marked."""

    cells: Cells
    min: int
    max: int


def lines_of(lines: Iterable[Iterable[int]], cells: int) -> tuple[Cells, ...]:
    if not isinstance(lines, Iterable):
        raise BadInput(f"the lines must be a list of lists of cells, not {lines!r:.40}")
    distinct, incidences = set(), 0
    shared = list(range(cells))  # one object for each number, however often a file repeats it
    like_matrix = cells > 2  # a row of two entries, 0 and 1, is also a line
    for number, given in enumerate(lines):
        what = f"lines[{number}]"
        entries = listed(given, what, "cells")
        like_matrix = like_matrix and len(entries) == cells and all(map(_is_bit, entries))
        if like_matrix and not all(map(is_whole, entries)):
            raise BadInput(_MATRIX)
        line = cells_of(entries, cells, what)
        distinct.add(tuple(map(shared.__getitem__, line)))
        incidences += len(line)
        if number >= limits.LINES or incidences > limits.INCIDENCES:
            limits.require_size(cells, number + 1, incidences)
    if like_matrix and distinct:
        raise BadInput(_MATRIX)
    return tuple(sorted(distinct))


def quotas_of(quotas: Iterable[Any], cells: int) -> tuple[Quota, ...]:
    """Sorted and distinct, and without those that every set meets."""
    if not isinstance(quotas, Iterable):
        raise BadInput(f"the quotas must be a list of (cells, min, max), not {quotas!r:.40}")
    distinct, incidences = set(), 0
    for number, given in enumerate(quotas):
        quota = _quota_of(given, cells, f"quotas[{number}]")
        incidences += len(quota.cells)
        limits.require_quotas(number + 1, incidences)
        if quota.min > 0 or quota.max < len(quota.cells):
            distinct.add(quota)
    return tuple(sorted(distinct))


def _quota_of(given: Any, cells: int, what: str) -> Quota:
    """A bound of None is no bound."""
    parts = listed(given, what, "cells, a minimum and a maximum")
    if len(parts) != 3 or isinstance(given, Mapping | str):
        raise BadInput(f"{what} is not (cells, min, max), but {given!r:.40}")
    named = listed(parts[0], what, "cells")
    own = cells_of(named, cells, what)
    if len(own) < len(named):
        twice = next(cell for cell in own if named.count(cell) > 1)
        raise BadInput(f"{what} names cell {twice} twice, but a cell counts once in a quota")
    least = 0 if parts[1] is None else amount_of(parts[1], f"the minimum of {what}")
    highest = max(least, len(own))
    most = highest if parts[2] is None else amount_of(parts[2], f"the maximum of {what}")
    if least > most:
        raise BadInput(f"{what} has a minimum of {least}, above its maximum of {most}")
    return Quota(own, least, min(most, highest))


def weights_of(weights: Iterable[object] | None, cells: int) -> tuple[int, ...]:
    if weights is None:
        return (1,) * cells
    if isinstance(weights, Mapping | set | frozenset | str):
        raise BadInput(f"the weights must be a list, in the cells' order, not {weights!r:.40}")
    given = listed(weights, "weights", "numbers")
    if len(given) != cells:
        raise BadInput(f"the board has {cells} cells, but {len(given)} weights")
    own = tuple(amount_of(weight, f"weights[{cell}]") for cell, weight in enumerate(given))
    if sum(own) > limits.WEIGHT:
        raise BadInput(f"the weights add up to more than {limits.WEIGHT:,}, the limit")
    return own


def amount_of(given: Any, what: str) -> int:
    """A weight, a bound or a size. Programs often write 3 as 3.0."""
    is_number = isinstance(given, Real) and not isinstance(given, bool)
    if is_number and given > limits.WEIGHT:
        raise BadInput(f"{what} is more than {limits.WEIGHT:,}, the limit")
    if not is_number or not given >= 0 or given % 1:
        hint = f". {SCALING}" if is_number and given > 0 and "weight" in what else ""
        raise BadInput(f"{what} must be a whole number from 0, not {given!r:.40}{hint}")
    return int(given)


def cells_of(given: Iterable[int], cells: int, what: str) -> Cells:
    entries = listed(given, what, "cells")
    if set(map(type, entries)) == {int} and min(entries) >= 0 and max(entries) < cells:
        return tuple(sorted(set(entries)))
    for cell in entries:
        if not is_whole(cell) or not 0 <= cell < cells:
            known = f"cells are 0 to {cells - 1}" if cells else "the board has no cells"
            if isinstance(cell, str):
                known += "; give a label's place in the list, as in Python `Board.numbered` does"
            raise BadInput(f"{what}: {cell!r:.40} is not a cell ({known})")
    return tuple(sorted(set(map(int, entries))))


def listed(given: Iterable[Item], what: str, items: str) -> tuple[Item, ...]:
    if type(given) is tuple:
        return given
    try:
        iterator = iter(given)
    except TypeError:
        raise BadInput(f"{what} is not a list of {items}, but {given!r:.40}") from None
    return tuple(iterator)


def is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _is_bit(entry: object) -> bool:
    return isinstance(entry, Hashable) and entry in (0, 1)
