"""The SAT solver that PySAT runs for us."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # only the child process loads PySAT
    from pysat.solvers import Solver

CADICAL = "cadical195"
_CONFLICTS = 20_000  # in one slice: about a second


def solve(solver: Solver) -> bool:
    """Solve in slices, between which the process can notice that its parent has gone."""
    while True:
        solver.conf_budget(_CONFLICTS)
        if (answer := solver.solve_limited()) is not None:
            return bool(answer)
