"""CaDiCaL's proofs, trimmed and renumbered, as the checker replays them."""

import random

import pytest
from pysat.solvers import Solver

from linefree.solvers.blockers.refutation import refute
from linefree.solvers.runtime.errors import InternalError
from linefree.verify.checker import check

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


def formulas_with_no_model():
    """Random ones, with units, repeated literals and tautologies among their clauses."""
    for seed in range(300):
        rng = random.Random(seed)
        variables = rng.randint(3, 60)
        lengths = rng.choices((1, 2, 3), (1, 3, 100), k=6 * variables)
        literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
        cnf = [rng.choices(literals, k=length) for length in lengths]
        with Solver(name="glucose4", bootstrap_with=cnf) as solver:
            if not solver.solve():
                yield cnf


def test_the_checker_accepts_every_refutation_and_each_step_is_used():
    formulas = list(formulas_with_no_model())
    assert len(formulas) > 200
    for cnf in [*formulas, [*SQUARE, []], [[1], [-1], [2, 3]]]:
        drat, lrat = refute(cnf)
        check.replay(cnf, lrat)
        steps = [check.read_step(row.split(), "") for row in lrat]
        hints = {hint for _, _, own in steps for hint in own}
        assert all(number in hints for number, _, _ in steps[:-1])
        assert [set(map(int, row.split())) - {0} for row in drat] == [one for _, one, _ in steps]


def test_a_formula_with_a_model_is_an_error():
    with pytest.raises(InternalError, match="has a model"):
        refute(SQUARE[:3])
