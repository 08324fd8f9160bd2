"""The linear relaxation, in OR-Tools' GLOP: each cell is marked to a degree from 0 to 1.

GLOP works in floating point, and nothing that it says is believed. Its duals are rounded to whole
multipliers, and the bound that they give is worked out again in integers. Any of them are sound.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from ..boards.board import Cells
from ..runtime.errors import Undecided

TOLERANCE = 1e-6  # a value this near to a whole number counts as whole

# Duals are mostly fractions with small denominators, which the first scales hold exactly. Small
# scales keep certificates short; the last is as fine as GLOP's own arithmetic.
_SCALES = (120, 720_720, 10**11)
_MOST_MULTIPLIER = 10**18 - 1  # that a certificate may hold
_ROUNDING = 1e-12  # by which a value may be too high, as a share of it
_PENALTY = 16  # times all the weights, for each unit by which a group is broken
# Without presolve, the dual simplex starts from the last basis after a cell is fixed.
_WARM_START = "use_preprocessing: false use_dual_simplex: true "
# Large weights need scaling, and may differ only in their last digits. Counts are quicker without.
_PRECISION = {
    False: "use_scaling: false",
    True: "use_scaling: true dual_feasibility_tolerance: 1e-14",
}


class Group(NamedTuple):
    """In no valid set do the marked cells' units add up to more than `most`."""

    cells: Cells
    most: int
    units: tuple[int, ...] = ()
    """With none, each is 1."""

    @property
    def terms(self) -> Iterable[tuple[int, int]]:
        return zip(self.cells, self.units or repeat(1), strict=False)

    @property
    def is_lower_bound(self) -> bool:
        return self.most < 0 or min(self.units, default=0) < 0


class Leaf(NamedTuple):
    """A scale, and a multiplier for some numbered groups. docs/format.md has the rule."""

    scale: int
    multipliers: list[tuple[int, int]]


class Relaxation:
    """Mark as much weight of `cells` as the groups allow. All other cells are left unmarked.

    A group with units may be broken, at a price that no marks repay. So there is always a solution,
    and where there should be none, its multipliers show that.
    """

    def __init__(self, cells: Cells, weights: Sequence[int]) -> None:
        from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

        self.cells, self.weights = cells, weights
        self._penalty = _PENALTY * (1 + sum(weights[cell] for cell in cells))
        self.groups: dict[int, Group] = {}
        """By their numbers, and cut down to `cells`."""
        self.fixed: dict[int, bool] = {}
        """Whether each fixed cell is marked, in the order in which they were fixed."""
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        is_weighted = max(weights, default=1) > 1
        self._solver.SetSolverSpecificParametersAsString(_WARM_START + _PRECISION[is_weighted])
        self._variables = {cell: self._solver.NumVar(0, 1, "") for cell in cells}
        self._objective = self._solver.Objective()
        for cell, variable in self._variables.items():
            self._objective.SetCoefficient(variable, weights[cell])
        self._objective.SetMaximization()
        self.value = math.inf
        self.marking: dict[int, float] = {}
        """The last solution's cells that are marked at all, and how far."""
        self.duals: dict[int, float] = {}
        """The last solution's groups that have a multiplier."""

    def add(self, number: int, group: Group) -> None:
        inside = {cell: unit for cell, unit in group.terms if cell in self._variables}
        if group.is_lower_bound and len(inside) < len(group.cells):
            return  # the cells outside might meet it
        if sum(unit for unit in inside.values() if unit > 0) > group.most:
            units = tuple(inside.values()) if group.units else ()
            self.groups[number] = Group(tuple(inside), group.most, units)
            row = self._solver.Constraint(-math.inf, group.most)
            for cell, unit in inside.items():
                row.SetCoefficient(self._variables[cell], unit)
            if group.units or group.is_lower_bound:
                excess = self._solver.NumVar(0, math.inf, "")
                row.SetCoefficient(excess, -1)
                self._objective.SetCoefficient(excess, -self._penalty)

    def fix(self, cell: int, *, marked: bool) -> None:
        self.fixed[cell] = marked
        self._variables[cell].SetBounds(int(marked), int(marked))

    def release_last(self) -> tuple[int, bool]:
        """Unfix the cell that was fixed last. Gives it, and whether it was marked."""
        cell, was_marked = self.fixed.popitem()
        self._variables[cell].SetBounds(0, 1)
        return cell, was_marked

    def solve(self) -> None:
        from ortools.linear_solver import linear_solver_pb2

        if self._solver.Solve() != self._solver.OPTIMAL:
            raise Undecided("the LP solver found no optimum")
        answer = linear_solver_pb2.MPSolutionResponse()
        self._solver.FillSolutionResponseProto(answer)
        self.value = answer.objective_value
        marking = zip(self.cells, answer.variable_value, strict=False)
        self.marking = {cell: part for cell, part in marking if part > TOLERANCE}
        duals = zip(self.groups, answer.dual_value, strict=True)
        self.duals = {number: dual for number, dual in duals if dual > 0}

    def fractional(self) -> dict[int, float]:
        return {cell: part for cell, part in self.marking.items() if part < 1 - TOLERANCE}

    def reached(self) -> int:
        """The exact size of the last solution, if that is whole and breaks no group; or else −1."""
        if self.fractional():
            return -1
        for group in self.groups.values():
            if sum(unit for cell, unit in group.terms if cell in self.marking) > group.most:
                return -1
        return sum(self.weights[cell] for cell in self.marking)

    def broken_leaf(self) -> Leaf | None:
        """One that needs no solver, if the fixed cells alone break a group."""
        for number, group in self.groups.items():
            least = sum(unit for cell, unit in group.terms if self.fixed.get(cell, unit < 0))
            if least > group.most:
                return Leaf(0, [(number, 1)])
        return None

    def leaf(self, most: int) -> Leaf | None:
        """Multipliers from the last solution that show that no set is larger than `most`."""
        if self.value * (1 - _ROUNDING) > most + 1 - TOLERANCE:
            return None
        for scale in _SCALES:
            rounded = {number: round(dual * scale) for number, dual in self.duals.items()}
            unit = math.gcd(scale, *rounded.values())
            multipliers = [
                (number, multiplier // unit) for number, multiplier in rounded.items() if multiplier
            ]
            leaf = Leaf(scale // unit, multipliers)
            fits = all(multiplier <= _MOST_MULTIPLIER for _, multiplier in multipliers)
            if fits and self._exact_bound(leaf) <= most:
                return leaf
        return None

    def _exact_bound(self, leaf: Leaf) -> int:
        load: dict[int, int] = defaultdict(int)
        total = 0
        for number, multiplier in leaf.multipliers:
            total += multiplier * self.groups[number].most
            for cell, unit in self.groups[number].terms:
                load[cell] += multiplier * unit
        for cell in self.cells:
            gain = leaf.scale * self.weights[cell] - load[cell]
            if self.fixed.get(cell, gain > 0):
                total += gain
        return total // leaf.scale
