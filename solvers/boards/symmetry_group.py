"""What "up to symmetry" means on a board: one whole group, with a name."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..runtime import limits
from ..runtime.budget import Budget
from ..runtime.errors import InternalError, Undecided
from . import automorphisms, turns
from .board import NOTHING_FIXED, Board, Fixed
from .geometry import Geometry
from .symmetry import Permutation, closures, compose, elements, identity, lifted, symmetries_among

MOST_ELEMENTS = 100_000
_MOST_ENTRIES = 10_000_000  # in all the listed elements together: about 80 MB
_MOST_TURNS = 3_840  # those of a cube in five dimensions


class ConjugacyClass(NamedTuple):
    member: Permutation
    size: int


@dataclass(frozen=True)
class SymmetryGroup:
    name: str
    """In words, such as "the grid's turns and reflections"."""
    order: int
    cells: int = field(repr=False)
    generators: tuple[Permutation, ...] = field(repr=False)

    def __str__(self) -> str:
        return f"{self.name}, a symmetry group of order {self.order}"

    def elements(self, budget: Budget) -> list[Permutation]:
        """Every element, with the identity first."""
        _require_listable(self.name, self.order, self.cells)
        found = elements(self.cells, self.generators, self.order, budget)
        if found is None or len(found) != self.order:
            raise InternalError(f"the generators do not give {self}")
        return found

    def classes(self, budget: Budget) -> list[ConjugacyClass]:
        """The conjugacy classes, the identity's first. Conjugates fix equally many sets."""
        inverses = [tuple(sorted(range(self.cells), key=g.__getitem__)) for g in self.generators]
        pairs = list(zip(self.generators, inverses, strict=True))

        def conjugates(member: Permutation) -> set[Permutation]:
            budget.check()
            return {compose(g, compose(member, inverse)) for g, inverse in pairs}

        found = closures(self.elements(budget), conjugates)
        return [ConjugacyClass(members[0], len(members)) for members in found]


def symmetry_group(
    board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED, *, to_list: bool = False
) -> SymmetryGroup:
    """The turns and reflections that keep a board on a grid; on any other board, all symmetries.

    With fixed cells, only those that take marked cells to marked, and unmarked to unmarked.
    With `to_list`, a group that is plainly too large to list is not searched for.
    """
    geometry = board.ground.geometry and board.ground.geometry.cropped()
    if geometry and geometry.sides:
        name = "the grid's turns and reflections"
        generators, order = _turns(board, geometry, budget, fixed)
        if not fixed and order < turns.turn_count(geometry.sides):
            name += " that keep the lines" if board.is_plain else " that keep the board"
    else:
        name = "the board's automorphisms"
        least = automorphisms.least_count(board, fixed)
        if to_list:
            _require_listable(name, least, board.cells)
        _require_printable(name, least)
        generators = automorphisms.search(board, budget, fixed)
        order = automorphisms.count(board, budget, fixed) if generators else 1
    _require_printable(name, order)
    if fixed:
        name += " that keep the fixed cells"
    return SymmetryGroup(name, order, board.cells, tuple(generators))


def _require_listable(name: str, order: int, cells: int) -> None:
    most = min(MOST_ELEMENTS, _MOST_ENTRIES // max(cells, 1))
    if order > most:
        raise Undecided(f"{name} number more than {most:,}, too many to count up to symmetry")


def _require_printable(name: str, order: int) -> None:
    if order >= 10**limits.DIGITS:
        raise Undecided(f"the number of {name} has more than {limits.DIGITS:,} digits, the limit")


def _turns(
    board: Board, geometry: Geometry, budget: Budget, fixed: Fixed
) -> tuple[list[Permutation], int]:
    """Generators of the turns that are symmetries, and how many such turns there are."""
    count = turns.turn_count(geometry.sides or ())
    if geometry.is_full and not board.overlay:
        basic = list(turns.basic_turns(geometry))
        if basic == list(symmetries_among(basic, board, budget, fixed)):
            return basic, count
    if count > _MOST_TURNS:
        raise Undecided(
            f"only some of the grid's {count:,} turns and reflections are symmetries, "
            f"and no more than {_MOST_TURNS:,} are tried one by one"
        )
    found = set(symmetries_among(lifted(turns.all_turns(geometry), board), board, budget, fixed))
    return sorted(found - {identity(board.cells)}), len(found)
