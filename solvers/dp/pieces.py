"""Taking a board apart before a sweep, and putting the pieces' polynomials together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..boards.board import Board, Cells, Fixed
from ..runtime.budget import Budget


def minimal_lines(lines: Iterable[Cells], budget: Budget) -> list[Cells]:
    """The distinct lines that contain no other: the rest forbid nothing more."""
    by_size: dict[int, list[Cells]] = defaultdict(list)
    for line in set(lines):
        by_size[len(line)].append(line)
    if 0 in by_size:
        return [()]
    kept: list[Cells] = []
    starting: dict[int, list[Cells]] = defaultdict(list)
    for size in sorted(by_size):
        fresh = []
        for line in by_size[size]:
            budget.check()
            holds = set(line).issuperset
            if not any(holds(other) for cell in line for other in starting.get(cell, ())):
                fresh.append(line)
        for line in fresh:
            starting[line[0]].append(line)
        kept += fresh
    return sorted(kept)


def remaining_lines(board: Board, fixed: Fixed, budget: Budget) -> list[Cells]:
    """What is left of the lines once cells are fixed. A line left empty stays."""
    marked, unmarked = set(fixed.marked), set(fixed.unmarked)
    left = (line for line in board.lines if unmarked.isdisjoint(line))
    return minimal_lines((tuple(c for c in line if c not in marked) for line in left), budget)


def renumbered(cells: Sequence[int], lines: Iterable[Cells]) -> Board:
    """The board on `cells` alone, each numbered by its place among them."""
    number = {cell: i for i, cell in enumerate(cells)}
    return Board(len(cells), ([number[cell] for cell in line] for line in lines))


def components(cells: Cells, lines: Sequence[Cells]) -> list[tuple[Cells, list[Cells]]]:
    """The cells and lines of each connected piece."""
    through: dict[int, list[Cells]] = {cell: [] for cell in cells}
    for line in lines:
        for cell in line:
            through[cell].append(line)
    pieces = []
    unseen = set(cells)
    for first in cells:
        if first in unseen:
            unseen.remove(first)
            piece, own = [first], set()
            for cell in piece:
                for line in through[cell]:
                    if line not in own:
                        own.add(line)
                        piece += unseen.intersection(line)
                        unseen.difference_update(line)
            pieces.append((tuple(sorted(piece)), sorted(own)))
    return pieces


def multiply(left: Sequence[int], right: Sequence[int], budget: Budget) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    terms = [(j, b) for j, b in enumerate(right) if b]
    for i, a in enumerate(left):
        budget.check()
        for j, b in terms if a else ():
            product[i + j] += a * b
    return product


def power(base: Sequence[int], exponent: int, budget: Budget) -> list[int]:
    """base^exponent for base[0] = 1, from the identity P·Q' = e·P'·Q for Q = P^e."""
    if exponent == 1:
        return list(base)
    result = [1]
    for k in range(1, (len(base) - 1) * exponent + 1):
        budget.check()
        terms = range(1, min(k, len(base) - 1) + 1)
        result.append(sum(((exponent + 1) * j - k) * base[j] * result[k - j] for j in terms) // k)
    return result
