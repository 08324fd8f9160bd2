"""The frontier DP from end to end: fix cells, split the board, and sweep each piece.

A piece is swept in plain Python if that is quicker than loading the compiled kernels.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ..runtime.budget import Budget
from .diagram import Diagram
from .estimate import MOST_BITS, Estimate, first_estimates
from .pieces import components, remaining_lines, renumbered
from .plain import plain_diagram
from .questions import Algebra, Question, product
from .room import require_room_to_plan
from .trees import Tree

if TYPE_CHECKING:
    from distributed import Client

    from .cubes import Ledger
    from .planning.plan import Plan

_PLAIN_SECONDS_PER_STATE = 0.7e-6
# States that plain Python sweeps while the kernels would load, or if they are loaded, plan.
_PLAIN_STATES, _PLAIN_STATES_IF_LOADED = 800_000, 60_000
_TRIVIAL_STATES, _TRIVIAL_STATES_PER_CELL = 5_000, 12  # as long as a look for a better tree takes
_STATES_PER_LINE = 3  # any planning reads each line, which takes longer than this
_LONG_TABLE = 300  # cells from which a tree makes a table much quicker than any path does


@dataclass(frozen=True)
class Piece:
    """A connected part of a board, renumbered. Equal pieces are counted once."""

    board: Board
    weights: Cells
    """What marking each cell adds to a set's size."""
    cells: Cells = field(compare=False)
    """Its cells' numbers on the whole board."""
    orders: list[Cells] = field(compare=False)
    """Orders that are worth a try. The first is the order as given."""

    def plan(self, question: Question, budget: Budget, *, often: bool = False) -> Plan | PlainPlan:
        """With `often`, many boards are being counted, and they share the loading of kernels."""
        for_lines = _STATES_PER_LINE * len(self.board.lines)
        if question is not Question.TABLE or self.board.cells < _LONG_TABLE:
            given = Tree.path(self.orders[0])
            unjudged = Estimate(given, [MOST_BITS] * self.board.cells)  # so all layers seem alike
            most = _TRIVIAL_STATES + _TRIVIAL_STATES_PER_CELL * self.board.cells + for_lines
            if diagram := plain_diagram(self.board, unjudged, self.weights, most, budget):
                return PlainPlan(diagram)
        first = first_estimates(self.board, self.orders, question, budget)
        # Only a tree keeps a long table short, and the kernels would not speed its values up.
        has_long_values = question is Question.TABLE and not first[0].tree.is_path
        most = _PLAIN_STATES_IF_LOADED if often and not has_long_values else _PLAIN_STATES
        if diagram := plain_diagram(self.board, first[0], self.weights, most + for_lines, budget):
            return PlainPlan(diagram)
        return self.compiled_plan(question, budget, first)

    def compiled_plan(
        self, question: Question, budget: Budget, first: Sequence[Estimate] = ()
    ) -> Plan:
        budget.room  # noqa: B018 (if the kernels do not fit, say so before they load)
        from .planning.planner import make_plan

        first = first or first_estimates(self.board, self.orders, question, budget)
        # A symmetry of the lines need not respect unequal weights.
        return make_plan(self.board, first, question, budget, cores=len(set(self.weights)) == 1)


@dataclass(frozen=True)
class PlainPlan:
    """A piece so easy that its diagram is built already."""

    diagram: Diagram

    @property
    def tree(self) -> Tree:
        return self.diagram.tree

    @property
    def states(self) -> int:
        return sum(self.diagram.widths)

    @property
    def seconds(self) -> float:
        return self.states * _PLAIN_SECONDS_PER_STATE


def count_sets(
    board: Board,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    question: Question = Question.TABLE,
    weights: Sequence[int] | None = None,
    ledgers: Callable[[int], Ledger] | None = None,
    cluster: Client | None = None,
    often: bool = False,
) -> list[int]:
    """The counts by size that the question asks for, among the sets that agree with `fixed`.

    With `weights`, cell c adds weights[c] to a size. `ledgers` gives each piece's checkpoint.
    """
    weights = weights_for(board, question, weights)
    pieces = split(board, fixed, weights, budget)
    if pieces is None:
        return [0] * (sum(weights) + 1)
    parts = [([0] * sum(weights[cell] for cell in fixed.marked) + [1], 1)]
    for number, (piece, copies) in enumerate(Counter(pieces).items()):
        ledger = ledgers(number) if ledgers and piece.board.lines else None
        plan: Plan | PlainPlan | None = ledger.stored_plan(piece.board) if ledger else None
        if piece.board.lines and (ledger or cluster):
            plan = plan or piece.compiled_plan(question, budget)
        plan = plan or piece.plan(question, budget, often=often)
        often |= not isinstance(plan, PlainPlan)
        parts.append((swept(piece, plan, question, budget, ledger, cluster), copies))
    counts = _joined(parts, question, sum(weights))
    return counts + [0] * (sum(weights) + 1 - len(counts))


def weights_for(
    board: Board, question: Question, given: Sequence[int] | None = None
) -> Sequence[int]:
    if question is Question.TOTAL:
        return [0] * board.cells
    return given or [1] * board.cells


def swept(
    piece: Piece,
    plan: Plan | PlainPlan,
    question: Question,
    budget: Budget,
    ledger: Ledger | None = None,
    cluster: Client | None = None,
) -> list[int]:
    if isinstance(plan, PlainPlan):
        return plan.diagram.answer(question)
    from .cubes import sweep_plan

    return sweep_plan(piece.board, plan, piece.weights, budget, ledger, cluster)


def diagram_of(piece: Piece, plan: Plan | PlainPlan, budget: Budget) -> Diagram:
    """The whole diagram on a plan's tree, with no cubes."""
    if isinstance(plan, PlainPlan):
        return plan.diagram
    from .compiled.sweep import whole_diagram

    return whole_diagram(piece.board, plan.tree, piece.weights, budget)


def _joined(parts: list[tuple[list[int], int]], question: Question, largest: int) -> list[int]:
    """The answer for a whole, from those of its pieces and how often each piece occurs."""
    total = product([sum(counts) ** copies for counts, copies in parts])
    algebra = Algebra.of(question, total, largest)
    return algebra.counts(product([algebra.value(counts) ** copies for counts, copies in parts]))


def split(board: Board, fixed: Fixed, weights: Sequence[int], budget: Budget) -> list[Piece] | None:
    """The connected pieces among the cells not fixed; None if a line is already complete."""
    require_room_to_plan(board, budget)
    lines = remaining_lines(board, fixed, budget)
    if () in lines:
        return None
    pieces = []
    for cells, own in components(board.complement(fixed.marked + fixed.unmarked), lines):
        is_whole = len(cells) == board.cells and len(own) == len(board.lines)
        part = board if is_whole else renumbered(cells, own)
        pieces.append(Piece(part, tuple(weights[c] for c in cells), cells, orders(board, cells)))
    return pieces


def orders(board: Board, cells: Cells) -> list[Cells]:
    """A piece's cells as given and, if they have places, slice by slice along each axis."""
    given = tuple(range(len(cells)))
    if board.geometry is None or not cells:
        return [given]
    places = [board.geometry.places[cell] for cell in cells]
    turned = ([place[axis:] + place[:axis] for place in places] for axis in range(len(places[0])))
    return [given, *(tuple(sorted(given, key=keys.__getitem__)) for keys in turned)]
