"""The hints, from plain Python and from the compiled kernel, replayed by the checker."""

import random
import subprocess
import sys

import pytest
from pysat.solvers import Solver

from linefree.solvers.blockers import lrat
from linefree.solvers.blockers.cadical import CADICAL
from linefree.solvers.runtime.errors import InternalError
from linefree.verify.checker import check

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


@pytest.fixture(params=["plain", "compiled"], autouse=True)
def _either_way(request, monkeypatch):
    monkeypatch.setattr(lrat, "_PLAIN_WORK", 10**18 if request.param == "plain" else -1)


def refuted_formulas():
    """Random ones, with units, repeated literals and tautologies among their clauses."""
    for seed in range(60):
        rng = random.Random(seed)
        variables = rng.randint(3, 40)
        lengths = rng.choices((1, 2, 3), (1, 3, 100), k=6 * variables)
        literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
        cnf = [rng.choices(literals, k=length) for length in lengths]
        with Solver(name=CADICAL, with_proof=True) as solver:
            solver.append_formula(cnf)
            if not solver.solve():
                yield cnf, solver.get_proof()


def test_a_small_proof_row_by_row():
    """The lemma, a unit clause for each literal that it fixes, and the conflict."""
    drat, rows = lrat.add_hints(SQUARE, ["1 0"])
    assert drat == ["1 0", "1 0", "-2 0", "0"]
    assert rows == ["5 1 0 2 1 0", "6 1 0 5 0", "7 -2 0 6 4 0", "8 0 7 6 3 0"]


def test_the_checker_accepts_the_hints_however_often_the_log_fills(monkeypatch):
    formulas = list(refuted_formulas())
    assert len(formulas) > 40
    proofs = [lrat.add_hints(cnf, drup) for cnf, drup in formulas]
    monkeypatch.setattr(lrat, "_LOG_LIMIT", 0)
    for (cnf, drup), proof in zip(formulas, proofs, strict=True):
        check.replay(cnf, proof[1])
        assert lrat.add_hints(cnf, drup) == proof


def test_an_idle_lemma_is_trimmed():
    cnf = [*SQUARE, [3, 4, 5], [3, 4, -5]]
    assert "3 4 0" not in lrat.add_hints(cnf, ["3 4 0", "1 0"])[0]


def test_a_deletion_takes_one_copy_of_a_clause():
    cnf = [*SQUARE, [2, 1]]
    check.replay(cnf, lrat.add_hints(cnf, ["d 1 2 0", "d 7 0", "1 0"])[1])


@pytest.mark.parametrize("drup", [[], ["0"], ["3 0", "1 0"], ["d 1 2 0", "1 0"]])
def test_a_proof_that_does_not_follow_is_an_error(drup):
    with pytest.raises(InternalError, match="does not confirm"):
        lrat.add_hints(SQUARE, drup)


def test_a_small_proof_loads_no_numba():
    script = (
        "import sys; from linefree.solvers.blockers.lrat import add_hints; "
        f"add_hints({SQUARE}, ['1 0']); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-P", "-c", script]).returncode == 0
