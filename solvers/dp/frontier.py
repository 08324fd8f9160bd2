"""The frontier DP from end to end: fix cells, split the board, and sweep each piece.

A piece is swept in plain Python if that is quicker than loading the compiled kernels.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..boards.board import NOTHING_FIXED, Board, Cells, Fixed
from ..runtime import limits
from ..runtime.budget import Budget
from ..runtime.clients import Client
from ..runtime.errors import Undecided
from .diagram import Diagram
from .estimate import MOST_BITS, Estimate, first_estimates
from .first_orders import orders
from .pieces import (
    components,
    remaining_lines,
    remaining_quotas,
    renumbered,
    valid_sizes,
    without_rules_of_size,
)
from .plain import plain_diagram
from .questions import Algebra, Counts, Question, dense, product
from .room import require_room_to_plan, too_large
from .trees import Tree

if TYPE_CHECKING:
    from .cubes import Ledger
    from .planning.plan import Plan

_PLAIN_SECONDS_PER_STATE = 0.7e-6
# States that plain Python sweeps while the kernels would load, or if they are loaded, plan.
_PLAIN_STATES, _PLAIN_STATES_IF_LOADED = 800_000, 60_000
_TRIVIAL_STATES, _TRIVIAL_STATES_PER_CELL = 5_000, 12  # as long as a look for a better tree takes
_STATES_PER_LINE = 3  # any planning reads each line, which takes longer than this
_LONG_TABLE = 300  # cells from which a tree makes a table much quicker than any path does
_CLOSE = 2  # the formula may misrank a tree and a path whose work differs by so many times
_PLAN_OVERSTATES_BY = 4  # at most, once its layers are measured
_FEW_MARKS = 6  # a limit on all marks that is this low spares the sweep more states than it adds


@dataclass(frozen=True)
class Piece:
    """A connected part of a board, renumbered. Equal pieces are counted once."""

    board: Board
    """Its lines and quotas."""
    weights: Cells
    """What marking each cell adds to a set's size."""
    cells: Cells = field(compare=False)
    """Its cells' numbers on the whole board."""
    orders: list[Cells] = field(compare=False)
    """Orders that are worth a try. The first is the order as given."""

    def plan(
        self,
        question: Question,
        budget: Budget,
        *,
        often: bool = False,
        whole: bool = False,
        patience: float = math.inf,
    ) -> Plan | PlainPlan:
        """With `often`, many boards are being counted, and they share the loading of kernels.

        With `whole`, the plan is for a whole diagram and not for a sweep. The search ends
        early if no plan is likely to take under `patience` seconds.
        """
        for_lines = _STATES_PER_LINE * len(self.board.scopes)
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
        for guess in first[:1] if has_long_values else _rivals(first, question):
            if diagram := plain_diagram(self.board, guess, self.weights, most + for_lines, budget):
                return PlainPlan(diagram)
        return self.compiled_plan(question, budget, first, whole=whole, patience=patience)

    def compiled_plan(
        self,
        question: Question,
        budget: Budget,
        first: Sequence[Estimate] = (),
        *,
        whole: bool = False,
        patience: float = math.inf,
    ) -> Plan:
        budget.room  # noqa: B018 (if the kernels do not fit, say so before they load)
        from .planning.plan import in_parts
        from .planning.planner import best_plan
        from .planning.prices import DIAGRAM, sweeping

        first = first or first_estimates(self.board, self.orders, question, budget)
        if whole:
            return best_plan(self.board, first, DIAGRAM, budget)
        # A symmetry of the lines need not respect unequal weights.
        use = sweeping(question, patience, takes_symmetries=len(set(self.weights)) == 1)
        return in_parts(self.board, best_plan(self.board, first, use, budget))


def _rivals(first: Sequence[Estimate], question: Question) -> list[Estimate]:
    """The best and, if that is a tree, the best path where the formula cannot tell them apart."""
    best, path = first[0], next(one for one in first if one.tree.is_path)
    is_close = path.work(question) < _CLOSE * best.work(question)
    return [best, path] if is_close and path is not best else [best]


class PlainPlan(NamedTuple):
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
    board: Board, budget: Budget, fixed: Fixed = NOTHING_FIXED, *, often: bool = False
) -> list[int]:
    """F(k) for every k, among the sets that agree with `fixed`."""
    counts = answer(board, Question.TABLE, budget, fixed, often=often)
    return dense(counts, range(board.full_size + 1))


def answer(
    board: Board,
    question: Question,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    ledgers: Callable[[int], Ledger] | None = None,
    cluster: Client | None = None,
    often: bool = False,
    patience: float = math.inf,
) -> Counts:
    """The counts by size that the question asks for. `ledgers` gives each piece's checkpoint.

    A sweep that is planned to take over `patience` seconds is not begun.
    """
    work = work_for(board, question, fixed, budget)
    if work.pieces is None:
        return {}
    parts = [({sum(work.weights[cell] for cell in fixed.marked): 1}, 1)]
    for number, (piece, copies) in enumerate(Counter(work.pieces).items()):
        ledger = ledgers(number) if ledgers and piece.board.scopes else None
        plan: Plan | PlainPlan | None = None
        if piece.board.scopes and (ledger or cluster):
            plan = ledger.stored_plan(piece.board, work.question) if ledger else None
            plan = plan or piece.compiled_plan(work.question, budget)
        plan = plan or piece.plan(work.question, budget, often=often, patience=patience)
        if (seconds := plan.seconds / budget.jobs) > patience:
            raise Undecided(
                f"counting would take about {seconds:.1g} s; give a longer --time-limit"
            )
        often |= not isinstance(plan, PlainPlan)
        counts = swept(piece, plan, work.question, budget, ledger, cluster, work.sizes)
        parts.append((counts, copies))
    counts = _joined(parts, work.question, sum(work.weights))
    if work.sizes is None:
        return counts
    return question.of_table({size: counts[size] for size in counts if size in work.sizes})


class Work(NamedTuple):
    """What is swept for a question."""

    question: Question
    weights: Sequence[int]
    pieces: list[Piece] | None
    """None if it is plain that no set is valid."""
    sizes: range | None
    """If only these sizes are valid, the table is swept without that rule, and then cut down."""


def sizes_to_cut(board: Board) -> range | None:
    """The valid sizes, if the rules of size are best answered from the table."""
    sizes = valid_sizes(board)
    is_few = sizes is not None and not board.is_weighted and sizes.stop - 1 <= _FEW_MARKS
    return None if is_few else sizes


def work_for(board: Board, question: Question, fixed: Fixed, budget: Budget) -> Work:
    if (sizes := sizes_to_cut(board)) is not None:
        board = without_rules_of_size(board)
    if sizes is not None or question is Question.TABLE:
        question = Question.TABLE
        limits.require_table(board.full_size)
    weights = [0] * board.cells if question is Question.TOTAL else board.weights
    return Work(question, weights, split(board, fixed, weights, budget), sizes)


def swept(
    piece: Piece,
    plan: Plan | PlainPlan,
    question: Question,
    budget: Budget,
    ledger: Ledger | None = None,
    cluster: Client | None = None,
    sizes: range | None = None,
) -> Counts:
    """If only some `sizes` of a table are needed, larger ones may be left out."""
    if isinstance(plan, PlainPlan):
        return plan.diagram.table_up_to(sizes[-1]) if sizes else plan.diagram.answer(question)
    from .cubes import sweep_plan

    return sweep_plan(piece.board, plan, piece.weights, budget, ledger, cluster)


def diagram_of(
    piece: Piece, plan: Plan | PlainPlan, budget: Budget, value_bytes: int = 0
) -> Diagram:
    """The whole diagram on a plan's tree, with no cubes."""
    if isinstance(plan, PlainPlan):
        return plan.diagram
    from .compiled.builder import layer_bytes
    from .compiled.sweep import whole_diagram

    needed = layer_bytes(plan.layers.max(), value_bytes)
    if plan.transitions and not plan.core and needed > _PLAN_OVERSTATES_BY * budget.room:
        raise too_large(2 * needed, budget)
    return whole_diagram(piece.board, plan.tree, piece.weights, budget, value_bytes)


def _joined(parts: list[tuple[Counts, int]], question: Question, largest: int) -> Counts:
    """The answer for a whole, from those of its pieces and how often each piece occurs."""
    total = product([sum(counts.values()) ** copies for counts, copies in parts])
    if not total:
        return {}
    algebra = Algebra.of(question, total, largest)
    return algebra.counts(product([algebra.value(counts) ** copies for counts, copies in parts]))


def split(board: Board, fixed: Fixed, weights: Sequence[int], budget: Budget) -> list[Piece] | None:
    """The connected pieces among the cells not fixed; None if a line or quota is already broken.

    A weighted board's one size is in none of them.
    """
    board = board.with_size_as_quota()
    require_room_to_plan(board, budget)
    lines, quotas = remaining_lines(board, fixed, budget), remaining_quotas(board, fixed)
    if () in lines or quotas is None:
        return None
    pieces, loose = [], board.complement(fixed.marked + fixed.unmarked)
    for cells, own_lines, own_quotas in components(loose, lines, quotas):
        is_whole = len(cells) == board.cells and len(own_lines) == len(board.lines)
        part = board if is_whole and board.is_plain else renumbered(cells, own_lines, own_quotas)
        pieces.append(Piece(part, tuple(weights[c] for c in cells), cells, orders(board, cells)))
    return pieces
