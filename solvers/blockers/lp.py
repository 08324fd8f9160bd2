"""The linear relaxation, in OR-Tools' GLOP: each cell is marked to a degree from 0 to 1.

GLOP works in floating point, and nothing that it says is believed. Its duals are rounded to whole
multipliers, and the bound that they give is worked out again in integers. Any of them are sound.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from ..boards.board import Cells
from ..boards.groups import Group
from ..runtime.errors import Undecided

TOLERANCE = 1e-6  # a value this near to a whole number counts as whole

# Duals are mostly fractions with small denominators, which the first scales hold exactly. Small
# scales keep certificates short; the last is as fine as GLOP's own arithmetic.
_SCALES = (120, 720_720, 10**11)
# Without presolve, the dual simplex starts from the last basis after a cell is fixed.
_WARM_START = "use_preprocessing: false use_dual_simplex: true use_scaling: false"


class Leaf(NamedTuple):
    """A scale, and a multiplier for some numbered groups. docs/certificates.md has the rule."""

    scale: int
    multipliers: list[tuple[int, int]]


class Relaxation:
    """Mark as much of `cells` as the groups allow. All other cells are left unmarked."""

    def __init__(self, cells: Cells) -> None:
        from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

        self.cells = cells
        self.groups: dict[int, Group] = {}
        """By their numbers, and cut down to `cells`."""
        self.fixed: dict[int, bool] = {}
        """Whether each fixed cell is marked, in the order in which they were fixed."""
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString(_WARM_START)
        self._variables = {cell: self._solver.NumVar(0, 1, "") for cell in cells}
        self._objective = self._solver.Objective()
        for variable in self._variables.values():
            self._objective.SetCoefficient(variable, 1)
        self._objective.SetMaximization()
        self.value = math.inf
        self.marking: dict[int, float] = {}
        """The last solution's cells that are marked at all, and how far."""
        self.duals: dict[int, float] = {}
        """The last solution's groups that have a multiplier."""

    def add(self, number: int, group: Group) -> None:
        inside = tuple(cell for cell in group.cells if cell in self._variables)
        if len(inside) > group.most:
            self.groups[number] = Group(inside, group.most)
            row = self._solver.Constraint(-math.inf, group.most)
            for cell in inside:
                row.SetCoefficient(self._variables[cell], 1)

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
        marking = zip(self.cells, answer.variable_value, strict=True)
        self.marking = {cell: part for cell, part in marking if part > TOLERANCE}
        duals = zip(self.groups, answer.dual_value, strict=True)
        self.duals = {number: dual for number, dual in duals if dual > 0}

    def fractional(self) -> dict[int, float]:
        return {cell: part for cell, part in self.marking.items() if part < 1 - TOLERANCE}

    def leaf(self, most: int) -> Leaf | None:
        """Multipliers from the last solution that show that at most `most` cells can be marked."""
        if self.value > most + 1 - TOLERANCE:
            return None
        for scale in _SCALES:
            rounded = {number: round(dual * scale) for number, dual in self.duals.items()}
            unit = math.gcd(scale, *rounded.values())
            multipliers = [
                (number, multiplier // unit) for number, multiplier in rounded.items() if multiplier
            ]
            leaf = Leaf(scale // unit, multipliers)
            if self._exact_bound(leaf) <= most:
                return leaf
        return None

    def _exact_bound(self, leaf: Leaf) -> int:
        load: dict[int, int] = defaultdict(int)
        total = 0
        for number, multiplier in leaf.multipliers:
            cells, most = self.groups[number]
            total += multiplier * most
            for cell in cells:
                load[cell] += multiplier
        for cell in self.cells:
            gain = leaf.scale - load[cell]
            if self.fixed.get(cell, gain > 0):
                total += gain
        return total // leaf.scale
