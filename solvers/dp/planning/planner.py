"""Finding a cheap plan for a connected board, for any use that sets a price on plans.

There is one list of candidates, which the searches extend as it is read. The formula prices each
candidate, and a survey measures those that could beat the best so far. One rule ends it all: after
the first survey, planning may take a fixed share of the time that the best plan will take.

Time is counted in steps and not read from a clock, so the same board gets the same plan. Only a
search for symmetries that takes seconds is cut short by the clock.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...boards import symmetry
from ...boards.board import Board, Cells
from ...boards.symmetry import Permutation
from ...runtime.budget import Budget
from ..compiled.layers import seeming_repeat
from ..compiled.sweep import transitions_of
from ..estimate import Estimate, estimate, waiting_scopes
from ..trees import Tree, elimination_tree, flattened
from . import spectral
from .cores import by_centrality, one_mark_core, possible_cores, soonest_forgotten_first
from .orders import Orders, Scored
from .plan import Plan, cubed_plan, one_mark_plan, whole_plan
from .prices import Use
from .survey import survey

_SHARE = 0.1  # of the best plan's time, for all planning
_SHARE_IF_REGULAR = 0.03  # a plan that replays its rows is seldom beaten by much
_MOST_SECONDS = 10.0  # for all planning
_SLICE = 0.25  # of the time that is left, for one search
_HOPELESS = 1e9  # seconds; no search makes a plan that is measured at this worth running

# Where the formula overstates the best plan x times, it may rank the others wrongly by x to this
# power.
_MISRANKING_POWER = 0.25
# Replayed rows, a core or annealing can each make a plan at most so many times cheaper.
_MOST_GAIN = 16
_CLEAR_WIN = 0.8  # of a regular plan's price; in a closer race, replayed rows are the safer choice

# What planning takes, in seconds. A survey builds the steps, and then sends its beams through them.
_PER_PLACE, _PER_WAITING_SCOPE, _PER_BEAM_STATE = 80e-6, 1.3e-6, 50e-9
_PER_CUBE = 1e-7  # to find the orbits of a core's cubes


def best_plan(board: Board, first: Sequence[Estimate], use: Use, budget: Budget) -> Plan:
    """`first` are the trees that were found before the kernels were loaded. One is a path."""
    return _Planner(board, first, use, budget).run()


def measured(board: Board, plan: Plan, budget: Budget) -> Plan:
    """The plan with measured layers, if it was too short for the planner to survey it.

    The formula overstates such a plan, which matters only where its time is shown or judged.
    """
    if plan.transitions or plan.seconds > _MOST_SECONDS:
        return plan
    transitions = list(transitions_of(board, plan.tree, budget))
    return survey(board, plan, transitions, math.inf, budget).plan


class _Planner:
    def __init__(self, board: Board, first: Sequence[Estimate], use: Use, budget: Budget) -> None:
        self._board, self._use, self._budget, self._price = board, use, budget, use.price
        self._orders = Orders(board)
        self._given = [self._guess(one.tree, one.bits) for one in first]
        self._given_paths = [plan for plan in self._given if plan.tree.is_path]
        self._best = min(filter(self._is_usable, self._given), key=self._price)
        self._best_guess = self._best
        """The best plan, with the layers that the formula gives it."""
        self._spent = 0.0
        self._measured: set[str] = set()

    def run(self) -> Plan:
        if self._survey_seconds(self._best) > _SHARE * self._price(self._best):
            return self._best
        candidates = self._candidates()
        self._judge(next(candidates), to_beat=math.inf)
        self._spent = self._orders.seconds = 0  # the first survey is not counted
        while self._is_worth_going_on and (candidate := next(candidates, None)):
            if self._is_worth_a_survey(candidate):
                margin = _CLEAR_WIN if self._best.is_regular and not candidate.is_regular else 1
                self._judge(candidate, to_beat=margin * self._price(self._best))
            elif self._price(candidate) < self._price(self._best) and self._is_new(candidate):
                self._best = self._best_guess = candidate  # the formula seldom understates
        return self._best

    def _is_worth_a_survey(self, guess: Plan) -> bool:
        """Any given path is, if that is cheap: on a Latin square the formula ranks it last."""
        if not self._is_new(guess) or not self._can_survey(guess):
            return False
        is_given_path = any(guess is plan for plan in self._given_paths)
        is_cheap = self._survey_seconds(guess) < _SLICE * self._spare
        return (is_given_path and is_cheap) or self._is_promising(guess)

    @property
    def _is_worth_going_on(self) -> bool:
        """Not if even two of the largest gains would leave the best plan too slow to be run.

        Only a plan that is measured can beat a regular one, so there must be time for a survey.
        """
        hopeless = min(_HOPELESS, _MOST_GAIN**2 * self._use.patience)
        needed = self._survey_seconds(self._best) if self._is_hard_to_beat else 0
        return self._price(self._best) <= hopeless and self._spare > needed

    @property
    def _is_hard_to_beat(self) -> bool:
        return self._use.favours_replay and self._best.is_regular

    @property
    def _spare(self) -> float:
        """The seconds for which planning may go on."""
        share = _SHARE_IF_REGULAR if self._is_hard_to_beat else _SHARE
        allowed = min(share * self._price(self._best), _MOST_SECONDS)
        return allowed - self._spent - self._orders.seconds

    def _can_survey(self, plan: Plan) -> bool:
        """A plan that uses symmetries is likely to repay more than planning's share."""
        likely_gain = _SLICE * self._price(self._best) if plan.copies.max(initial=0) > 1 else 0
        return self._survey_seconds(plan) < max(self._spare, likely_gain)

    def _is_usable(self, plan: Plan) -> bool:
        return plan.tree.is_path or self._use.takes_forks

    def _is_within_reach(self, guess: Plan) -> bool:
        return guess.states < _MOST_GAIN * self._best_guess.states

    def _is_promising(self, guess: Plan) -> bool:
        to_beat = self._price(self._best_guess)
        doubt: float = max(1, to_beat / self._price(self._best)) ** _MISRANKING_POWER
        return self._price(guess) < doubt * to_beat

    def _is_new(self, guess: Plan) -> bool:
        return self._signature(guess) not in self._measured

    def _signature(self, guess: Plan) -> str:
        """Mirror images have the same price by the formula, and only one is worth measuring."""
        return f"{self._price(guess):.3g}"

    def _judge(self, guess: Plan, to_beat: float) -> None:
        """Measure a candidate, and keep it if its price is the lower."""
        board, budget = self._board, self._budget
        self._measured.add(self._signature(guess))
        steps = self._use.steps(board, guess.tree, budget)
        transitions = list(transitions_of(board, guess.tree, budget, steps))
        # A state's price rises with its layer, so it is taken at layers no wider than the best's.
        rival = replace(guess, bits=guess.bits.clip(max=self._best.bits.max()))
        most_states = rival.states * to_beat / self._price(rival)
        plan, stepped = survey(board, guess, transitions, most_states, budget)
        self._spent += self._survey_seconds(guess) + _PER_BEAM_STATE * stepped
        if self._price(plan) <= to_beat:
            self._best, self._best_guess = plan, replace(guess, repeat=plan.repeat)

    def _survey_seconds(self, plan: Plan) -> float:
        """Without the beams, whose size is not known yet."""
        waiting = waiting_scopes(self._board, plan.tree)
        return _PER_PLACE * self._board.cells + _PER_WAITING_SCOPE * waiting

    def _candidates(self) -> Iterator[Plan]:
        """Those that gain the most for their time come first."""
        for plan in sorted(self._given, key=self._price):
            if plan.is_regular and self._is_within_reach(plan):
                yield plan
        straight = list(self._straight_paths(self._quick))
        plans = [*self._given, *self._flattened_trees(), *straight, self._greedy_path()]
        plans = sorted(filter(self._is_usable, plans), key=self._price)
        yield next(filter(self._is_new, plans), plans[0])
        path = next(plan for plan in plans if plan.tree.is_path)
        if self._use.takes_cores and self._is_within_reach(path) and self._can_survey(path):
            yield from self._with_cores()
        yield from self._given_paths
        if not straight:
            yield from self._straight_paths(_SLICE * self._spare)
        if not self._best.tree.is_path:
            yield from self._other_trees()
        if self._is_within_reach(path):
            yield self._annealed_path(path)
        yield from plans

    @property
    def _quick(self) -> float:
        """The seconds for a search that gains most at its start: as many as a survey takes."""
        return min(_SLICE * self._spare, _PER_PLACE * self._board.cells)

    def _flattened_trees(self) -> list[Plan]:
        trees = [plan.tree for plan in self._given if not plan.tree.is_path]
        return [self._path(self._orders.score(flattened(tree))) for tree in trees]

    def _greedy_path(self) -> Plan:
        firsts = self._orders.degrees.argsort(kind="stable").tolist()
        return self._path(self._orders.greedy((), firsts, self._quick, self._budget))

    def _straight_paths(self, most_seconds: float) -> Iterator[Plan]:
        seconds = spectral.seconds_for(self._board)
        if self._board.cells > 2 and seconds < most_seconds:
            self._spent += seconds
            orders = map(self._orders.score, spectral.straight_orders(self._board))
            yield self._path(min(orders, key=lambda scored: scored.total_bits))

    def _other_trees(self) -> Iterator[Plan]:
        """The best of some trees that break their ties at random."""
        each = self._survey_seconds(self._best)  # finding one takes about as long
        seeds = range(1, 1 + round(_SLICE * self._spare / each))
        self._spent += len(seeds) * each
        trees = (elimination_tree(self._board, math.inf, self._budget, seed) for seed in seeds)
        found = [estimate(self._board, tree, self._budget) for tree in trees if tree]
        if found:
            yield min((self._guess(one.tree, one.bits) for one in found), key=self._price)

    def _annealed_path(self, otherwise: Plan) -> Plan:
        start = self._best if self._best.tree.is_path and not self._best.core else otherwise
        scored = self._orders.score(start.tree.order)
        return self._path(self._orders.annealed(scored, _SLICE * self._spare, self._budget))

    def _with_cores(self) -> Iterator[Plan]:
        """The cheapest first. With no symmetry, a core's only use is to make batches smaller."""
        board, symmetries = self._board, self._symmetries()
        if self._best.tree.is_path and (cells := one_mark_core(board, symmetries)):
            yield one_mark_plan(self._best_guess, cells, symmetries)
        if not symmetries and not self._best.overfills_a_batch:
            return
        orbits = by_centrality(board, symmetry.cell_orbits(board.cells, symmetries))
        plans: list[Plan] = []
        for core in possible_cores(orbits):
            seconds = _PER_CUBE * 2 ** len(core)
            is_rising = len(plans) > 1 and self._price(plans[-1]) > self._price(plans[-2])
            if is_rising or seconds > _SLICE * self._spare:
                break
            self._spent += seconds
            firsts = [orbit[0] for orbit in orbits if orbit[0] not in core]
            plans.append(self._cored_path(core, firsts, symmetries))
        yield from sorted(plans, key=self._price)

    def _symmetries(self) -> list[Permutation]:
        """They tend to spare most of a sweep, so the search may take as long as the sweep would.

        Replayed rows spare as much, and a core seldom keeps them.
        """
        if not self._use.takes_symmetries:
            return []
        worth = self._spare if self._is_hard_to_beat else self._best.seconds
        return symmetry.generators(self._board, self._budget, worth)

    def _cored_path(self, core: Cells, firsts: list[int], symmetries: list[Permutation]) -> Plan:
        rest = self._orders.greedy(core, firsts, self._quick, self._budget).order[len(core) :]
        order = soonest_forgotten_first(self._board, core, rest) + rest
        whole, one_cube = self._orders.score(order), self._orders.score(order, len(core))
        overstated = float(self._best_guess.bits.max() - self._best.bits.max())
        return cubed_plan(
            self._board, self._path(whole), len(core), symmetries, one_cube.bits, overstated
        )

    def _path(self, scored: Scored) -> Plan:
        return self._guess(Tree.path(scored.order), scored.bits.tolist())

    def _guess(self, tree: Tree, bits: Sequence[float]) -> Plan:
        plan = whole_plan(self._use.question, tree, bits)
        return replace(plan, repeat=seeming_repeat(self._board, tree)) if tree.is_path else plan
