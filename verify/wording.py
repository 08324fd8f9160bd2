"""A board's answers in its user's words, for the terminal, the page and notebooks alike.

The engines know only valid sets. Somebody who gave a tiling asked about tilings, and somebody who
gave depots with costs asked about covers, which are the complements of the valid sets.
"""

from fractions import Fraction
from typing import NamedTuple

from ..solvers.boards.board import Board, Cells, Overlay, Quota
from .text import plural, plural_of, rounded

DOMINATING_COLUMN, COST_COLUMN = "dominating set size", "cover cost"
"""The headings of a table's column for the size of the complement."""

_MOST_NAMED = 12  # cells of a set that a sentence names
_MOST_DIGITS = 30  # of a count that a sentence spells out
_GENERAL = ("line-free set", "valid set")


class Kind(NamedTuple):
    """What the valid sets of a board are called, or else what their complements are."""

    board: Board
    thing: str
    part: str = "cell"
    """What such a set is made of."""
    is_complement: bool = False

    @property
    def noun(self) -> str:
        if not self.board.is_maximal:
            return self.thing
        return f"{'minimal' if self.is_complement else 'maximal'} {self.thing}"

    @property
    def is_general(self) -> bool:
        """Whether the board has no word of its own for them."""
        return self.noun in _GENERAL

    @property
    def best(self) -> str:
        if self.has_costs:
            return "cheapest" if self.is_complement else "heaviest"
        return "smallest" if self.is_complement else "largest"

    @property
    def has_costs(self) -> bool:
        return self.board.is_weighted and not self.board.overlay

    def members(self, blocker: Cells) -> Cells:
        """The cells of one of these, given those that its valid set leaves out."""
        return blocker if self.is_complement else self.board.complement(blocker)

    def size(self, k: int) -> int:
        """That of one of these, if its valid set has the size k."""
        return self.board.full_size - k if self.is_complement else k

    @property
    def quantity(self) -> str:
        """What that size is called."""
        if self.has_costs:
            return "cost" if self.is_complement else "weight"
        return "digit sum" if self.thing == "array" else f"number of {plural_of(self.part)}"

    def measure(self, k: int) -> str:
        """The size in words, such as "3 tiles" or "the cost 8,000"."""
        if self.size(k) < 0:
            return "that size"
        if self.has_costs or self.thing == "array":
            return f"the {self.quantity} {self.size(k):,}"
        return plural(self.size(k), self.part)

    def many(self, count: int) -> str:
        """Such as "6,728 tilings", or "no colouring"."""
        if count >= 10**_MOST_DIGITS:
            digits, _, power = f"{rounded(Fraction(count), 4):e}".partition("e+")
            return f"about {digits} x 10^{power} {plural_of(self.noun)}"
        return plural(count, self.noun) if count else f"no {self.noun}"


def kinds_of(board: Board) -> tuple[Kind, ...]:
    """First the kind that is asked about, and then its complement if that is of interest too."""
    if board.overlay:
        return (_laid(board, board.overlay),)
    if board.dominated:
        part = "cell" if board.geometry else "vertex"
        return (Kind(board, "dominating set", part, is_complement=True),)
    if _is_exact_cover(board):
        return (Kind(board, "exact cover", "option"),)
    if any(not board.is_maximal or not quota.min for quota in board.quotas):
        return Kind(board, "valid set"), Kind(board, "blocker", is_complement=True)
    if not board.geometry and set(map(len, board.lines)) == {2}:
        covers = Kind(board, "vertex cover", "vertex", is_complement=True)
        return Kind(board, "independent set", "vertex"), covers
    sets = Kind(board, "line-free set")
    if board.is_weighted and board.lines and not board.is_maximal:
        return Kind(board, "cover", is_complement=True), sets
    return sets, Kind(board, "blocker" if board.geometry else "cover", is_complement=True)


def kind_of(board: Board) -> Kind:
    return kinds_of(board)[0]


def _laid(board: Board, overlay: Overlay) -> Kind:
    if overlay.noun == "matching":
        return Kind(board, "matching", "edge")
    if overlay.noun == "tiling":
        return Kind(board, "partial tiling" if overlay.has_gaps else "tiling", "tile")
    return Kind(board, overlay.noun)


def _is_exact_cover(board: Board) -> bool:
    bounds = {(quota.min, quota.max) for quota in board.quotas}
    if board.lines or board.is_maximal or bounds not in ({(1, 1)}, {(1, 1), (0, 1)}):
        return False
    return len(set().union(*board.scopes)) == board.cells


def has_one_size(board: Board) -> bool:
    """Whether all its valid sets are equally large, so that none is the largest."""
    if board.size is not None or not board.overlay:
        return board.size is not None
    thing = kind_of(board).thing
    uses_each_tile_once = "once" in (board.spec or "").split(",")
    has_equal_tiles = len(set(map(len, board.overlay.covers))) <= 1
    return thing == "colouring" or uses_each_tile_once or (thing == "tiling" and has_equal_tiles)


def is_about_the_best(board: Board) -> bool:
    """Whether its user more likely wants the best set than the number of sets."""
    kind = kind_of(board)
    return not has_one_size(board) and (kind.is_complement or kind.has_costs)


def complement_column(board: Board) -> str | None:
    """If a table's k is not the size that was asked about, the heading for that size."""
    if not kind_of(board).is_complement:
        return None
    return DOMINATING_COLUMN if board.dominated and not board.is_weighted else COST_COLUMN


class Conditions(NamedTuple):
    """What a sentence must add, if it is not simply about all the sets of a board."""

    has_fixed_cells: bool = False
    is_up_to_symmetry: bool = False

    def __bool__(self) -> bool:
        return any(self)

    def sentence(self, clause: str, *, is_count: bool = False) -> str:
        ending = ", up to symmetry." if is_count and self.is_up_to_symmetry else "."
        if self.has_fixed_cells:
            return f"With these fixed cells, {clause}{ending}"
        return f"{clause[0].upper()}{clause[1:]}{ending}"


_NONE = Conditions()


def count_sentence(board: Board, total: int, conditions: Conditions = _NONE) -> str:
    """Such as "There are 6,728 tilings", with its full stop."""
    counted = f"there {'are' if total > 1 else 'is'} {kind_of(board).many(total)}"
    return conditions.sentence(counted + _of_its_size(board), is_count=total > 0)


def _of_its_size(board: Board) -> str:
    return "" if board.size is None else f" with {kind_of(board).measure(board.size)}"


def best_sentences(
    board: Board,
    maximum: int | None,
    optima: int | None,
    blocker: Cells | None = None,
    conditions: Conditions = _NONE,
) -> list[str]:
    """Such as "The cheapest cover is {Leeds, Hull, Bath}, for 8,000."

    `optima` is None if the best sets were not counted. `blocker` is that of one of them.
    """
    if maximum is None:
        return [count_sentence(board, 0, conditions)]
    if has_one_size(board) and optima:
        return [count_sentence(board, optima, conditions)]
    if has_one_size(board):
        noun = kind_of(board).noun
        return [conditions.sentence(f"there is at least one {noun}{_of_its_size(board)}")]
    is_only = optima == 1 and not conditions.is_up_to_symmetry
    clauses = (_best(kind, maximum, blocker, is_only) for kind in kinds_of(board))
    first, *others = map(conditions.sentence, clauses)
    if optima and not is_only:
        counted = f"there are {optima:,} of them" if optima > 1 else "there is only one"
        first += " " + conditions._replace(has_fixed_cells=False).sentence(counted, is_count=True)
    return [first, *others]


def _best(kind: Kind, maximum: int, blocker: Cells | None, is_only: bool) -> str:
    subject = f"{'the' if is_only else 'a'} {kind.best} {kind.noun}"
    if blocker is None or not is_named_in_a_sentence(kind, blocker):
        return f"{subject} has {kind.measure(maximum)}"
    members = named(kind.board, kind.members(blocker))
    if kind.best == "cheapest":
        return f"{subject} is {members}, for {kind.size(maximum):,}"
    return f"{subject} is {members}, with {kind.measure(maximum)}"


def is_named_in_a_sentence(kind: Kind, blocker: Cells) -> bool:
    """A short set is, unless it lies on a grid, where a drawing says more than numbers do."""
    board = kind.board
    is_on_grid = board.ground.geometry and (board.overlay or not board.labels)
    return not is_on_grid and len(kind.members(blocker)) <= _MOST_NAMED


def named(board: Board, cells: Cells) -> str:
    """A set of cells, as the user calls them."""
    return "{" + ", ".join(board.labels[c] if board.labels else str(c) for c in cells) + "}"


def meaning_of_a_cell(board: Board) -> str:
    """For a board whose cells are laid on another's."""
    assert board.overlay is not None
    return {
        "tiling": "a place of a tile",
        "matching": "an edge",
        "colouring": "a square or a vertex with one colour",
        "array": "a square with one digit",
    }[board.overlay.noun]


def contents_of(board: Board) -> str:
    """The cells and rules, and for a file how it was read."""
    parts = [plural(board.cells, "cell")]
    if board.overlay and not board.overlay.colours:
        parts[0] += " (edges)" if board.overlay.noun == "matching" else " (places of a tile)"
    if board.lines or not board.quotas:
        parts.append(plural(len(board.lines), "line"))
    if board.quotas:
        parts.append(plural(len(board.quotas), "quota"))
    if board.is_weighted:
        parts.append(f"weights that add up to {board.full_size:,}")
    if board.size is not None:
        parts.append(f"only the size {board.size:,}")
    return ", ".join(filter(None, [*parts, board.reading]))


def bounds_of(quota: Quota) -> str:
    if quota.min == quota.max:
        return f"exactly {quota.min}"
    if quota.max >= len(quota.cells):
        return f"at least {quota.min}"
    return f"from {quota.min} to {quota.max}" if quota.min else f"at most {quota.max}"


def heading(board: Board) -> str:
    return f"board {board.name}: {contents_of(board)}"


def reading_rows(*boards: Board | None) -> list[str]:
    """A heading for each board that came from a file, for output that has no heading anyway."""
    return [heading(board) for board in boards if board and board.reading]


def fixed_rows(board: Board, marked: Cells, unmarked: Cells) -> list[str]:
    """The fixed cells as they were given, and by their labels too if they have any."""
    rows = []
    for state, cells in (("marked", marked), ("unmarked", unmarked)):
        if cells:
            labels = f", counted from 0, which are labelled {named(board, cells)}"
            rows.append(f"{state} cells: {list(cells)}{labels if board.labels else ''}")
    return rows
