"""Finding a cheap plan for a connected board, in a small share of the time that it will take.

The searches are tried from the cheapest up, and each gets an effort in proportion to the cost of
the best plan so far. Effort is counted, so the same board gets the same plan, unless the search for
its symmetries, which alone is timed, is cut short.
"""

import math
from collections.abc import Iterator, Sequence

from ...boards import symmetry
from ...boards.board import Board, Cells
from ...boards.symmetry import Permutation
from ...runtime.budget import Budget
from ..compiled.layers import seems_to_repeat
from ..estimate import Estimate, first_estimates
from ..questions import Question
from ..trees import Tree, flattened
from . import spectral
from .cores import by_centrality, possible_cores, soonest_forgotten_first
from .orders import EFFORT_PER_SECOND, Orders, Scored
from .plan import MOST_QUOTA_CORE, Plan, cubed_plan, one_mark_plan, whole_plan

_BEAM = 2_000
_SHARE = 0.04  # of the best plan's time, for one search
# Seconds, by the best plan's estimate, from which each further step has been seen to pay.
_WORTH_SEARCHING = 0.05
_WORTH_A_CORE = 0.15
_WORTH_MEASURING = 2.0
_WORTH_MEASURING_ALL = 5.0
_WORTH_CUBES_ALONE = 5.0
_WORTH_SPLITTING_A_TREE = 60.0
_WORTH_MEASURING_BITS = 22
# With quotas, the same in surveys. One takes about so many seconds for each cell.
_SURVEY_SECONDS, _WORTH_A_SURVEY, _WORTH_SEARCHING_QUOTAS = 0.0005, 10, 50
_HOPELESS = 1e9
# The most seconds for a search. Until a plan is measured, its estimate may be far too high.
_MOST_GREEDY, _MOST_ANNEALING, _MOST_FOR_SYMMETRIES = 0.03, 3.0, 3.0
# On regular grids, the formula's errors and the replay of rows are together worth this factor.
_CLEAR_GAIN = 16
_ANNEALING_GAIN = 2  # about what it gains, so it cannot catch up with a core that gains more
_FINALISTS = 3
_SECONDS_PER_CUBE = 1e-7  # to find the orbits of a core's cubes
_TREE_CORE = 4
_CORE_SLACK = 8  # times the best formula; past it, a larger core will not catch up


def make_plan(
    board: Board, first: Sequence[Estimate], question: Question, budget: Budget, *, cores: bool
) -> Plan:
    """`first` are the trees found so far. Without `cores`, no symmetry is used."""
    return _Planner(board, question, budget).best_of(first, cores)


def best_path(board: Board, first: Sequence[Estimate], budget: Budget) -> Scored:
    """The path that the formula likes best."""
    return min(_Planner(board, Question.TOTAL, budget).paths(first, math.inf), key=_total_bits)


def candidate_paths(board: Board, orders: Sequence[Cells], budget: Budget) -> list[Plan]:
    """Paths through a board in which no line holds another, for any sweep to set its own price on.

    The formula is blind to states that merge, so where it matters they are measured, and the given
    orders with them.
    """
    planner = _Planner(board, Question.TOTAL, budget)
    favourite = best_path(board, first_estimates(board, orders, Question.TOTAL, budget), budget)
    if favourite.total_bits < _WORTH_MEASURING_BITS:
        return [planner.path(favourite)]
    scored = map(Orders(board).score, dict.fromkeys([favourite.order, *orders]))
    return [planner.path(one).measured(board, _BEAM, budget) for one in scored]


class _Planner:
    def __init__(self, board: Board, question: Question, budget: Budget) -> None:
        self._board, self._question, self._budget = board, question, budget
        self._orders = Orders(board)

    def best_of(self, first: Sequence[Estimate], cores: bool) -> Plan:
        plans = [whole_plan(self._question, one.tree, one.bits) for one in first]
        if _best(plans).seconds < _WORTH_SEARCHING:
            return _best(plans)
        if self._board.quotas:
            return self._by_surveys(plans, first, cores)
        return self._searched(plans, first, cores)

    def _by_surveys(self, plans: list[Plan], first: Sequence[Estimate], cores: bool) -> Plan:
        """With quotas the formula is too far off to choose, or to say what a search is worth."""
        one_survey = _SURVEY_SECONDS * self._board.cells
        unlike = {f"{plan.cost:.6g}": plan for plan in plans}.values()  # mirror images cost alike
        favourite, *others = sorted(unlike, key=_cost)
        best = self._measured(favourite)
        for surveys, plan in enumerate(others, 2):
            if best.seconds > _WORTH_A_SURVEY * surveys * one_survey:
                best = _best([best, self._measured(plan)])
        if cores and best.tree.is_path and best.seconds > _WORTH_A_SURVEY * one_survey:
            best = _best([best, *map(self._measured, self._on_one_quota(best))])
        if best.seconds > _WORTH_SEARCHING_QUOTAS * one_survey:
            best = _best([best, self._searched(plans, first, cores)])
        return best

    def _on_one_quota(self, path: Plan) -> Iterator[Plan]:
        """The path, after a core of which just one cell is marked, if the symmetries keep one."""
        quotas = [own for own, least, most in self._board.quotas if least == most == 1]
        symmetries = symmetry.generators(self._board, self._budget) if quotas else []
        for own in sorted(quotas, key=len) if symmetries else ():
            if len(own) <= MOST_QUOTA_CORE and all(
                symmetry.image(g, own) == own for g in symmetries
            ):
                yield one_mark_plan(path, own, symmetries)
                return

    def _searched(self, plans: list[Plan], first: Sequence[Estimate], cores: bool) -> Plan:
        given = _best([plan for plan in plans if plan.tree.is_path])
        regular = self._if_regular(given) if given.cost < _CLEAR_GAIN * _best(plans).cost else None
        if regular and regular.seconds < _WORTH_MEASURING:
            return regular
        paths = sorted(self.paths(first, (regular or _best(plans)).seconds), key=_total_bits)
        plans = [plan for plan in plans if not plan.tree.is_path] + list(map(self.path, paths))
        if regular and given.seconds < _CLEAR_GAIN * _best(plans).seconds:
            return regular
        return self._split_tree(self._refined(plans, paths[0], cores))

    def _if_regular(self, given: Plan) -> Plan | None:
        """The measured plan, if its steps repeat."""
        if not seems_to_repeat(self._board, given.tree):
            return None
        measured = self._measured(given)
        return measured if measured.is_regular else None

    def _refined(self, plans: list[Plan], path: Scored, cores: bool) -> Plan:
        """The best of these plans, of a better path, and of the plans with a core."""
        formula = _best(plans)
        best = self._measured(formula) if formula.seconds > _WORTH_MEASURING else formula
        if best.seconds > _HOPELESS:
            return best
        if cores and best.seconds > _WORTH_A_CORE:
            plans = plans + sorted(self._with_cores(formula, best.seconds), key=_cost)[:1]
        if _ANNEALING_GAIN * _best(plans).cost > formula.cost:
            effort = min(_SHARE * best.seconds, _MOST_ANNEALING) * EFFORT_PER_SECOND
            plans = [*plans, self.path(self._orders.annealed(path, 0, effort, self._budget))]
        if not best.is_measured:
            return _best(plans)
        for plan in [plan for plan in sorted(plans, key=_cost) if plan is not formula][:_FINALISTS]:
            if plan.cost < formula.cost or best.seconds > _WORTH_MEASURING_ALL:
                best = _best([best, self._measured(plan)])
        return best

    def paths(self, first: Sequence[Estimate], seconds: float) -> Iterator[Scored]:
        """The best path of each search, for a sweep of about so many seconds."""
        orders, cells = self._orders, self._board.cells
        for one in first:
            yield orders.score(flattened(one.tree))
        effort = min(_SHARE * seconds, _MOST_GREEDY) * EFFORT_PER_SECOND
        yield orders.greedy(
            (), orders.degrees.argsort(kind="stable").tolist(), effort, self._budget
        )
        if cells > 2 and spectral.seconds_for(self._board) < min(_SHARE * seconds, _MOST_ANNEALING):
            yield min(map(orders.score, spectral.straight_orders(self._board)), key=_total_bits)

    def _with_cores(self, formula: Plan, seconds: float) -> Iterator[Plan]:
        patience = min(seconds, _MOST_FOR_SYMMETRIES)
        symmetries = symmetry.generators(self._board, self._budget, patience)
        if not symmetries and seconds < _WORTH_CUBES_ALONE:
            return
        orbits = by_centrality(self._board, symmetry.cell_orbits(self._board.cells, symmetries))
        least = formula.cost
        for core in possible_cores(orbits):
            spare = min(_SHARE * seconds * least / formula.cost, _MOST_ANNEALING)
            if 2 ** len(core) * _SECONDS_PER_CUBE > spare:
                return
            firsts = [orbit[0] for orbit in orbits if orbit[0] not in core]
            plan = self._cored(core, firsts, symmetries, spare * EFFORT_PER_SECOND / 2)
            yield plan
            least = min(least, plan.cost)
            if plan.cost > _CORE_SLACK * formula.cost:
                return

    def _cored(
        self, core: Cells, firsts: list[int], symmetries: list[Permutation], effort: float
    ) -> Plan:
        rest = self._orders.greedy(core, firsts, effort, self._budget).order[len(core) :]
        order = soonest_forgotten_first(self._board, core, rest) + rest
        whole, one_cube = self._orders.score(order), self._orders.score(order, len(core))
        return cubed_plan(self._board, self.path(whole), len(core), symmetries, one_cube.bits)

    def _split_tree(self, plan: Plan) -> Plan:
        """A long sweep of a tree gets cubes too, as parts for a checkpoint or a cluster."""
        if plan.tree.is_path or plan.seconds < _WORTH_SPLITTING_A_TREE:
            return plan
        core = min(_TREE_CORE, plan.tree.stem)
        return cubed_plan(self._board, plan, core, [], (plan.bits - core).clip(0))

    def path(self, scored: Scored) -> Plan:
        return whole_plan(self._question, Tree.path(scored.order), scored.bits)

    def _measured(self, plan: Plan) -> Plan:
        return plan.measured(self._board, _BEAM, self._budget).with_fuller_batches()


def _cost(plan: Plan) -> float:
    return plan.cost


def _best(plans: Sequence[Plan]) -> Plan:
    return min(plans, key=_cost)


def _total_bits(scored: Scored) -> float:
    return scored.total_bits
