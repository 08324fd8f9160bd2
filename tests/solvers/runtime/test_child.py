import threading

import psutil
import pytest

from linefree.solvers.blockers import cpsat, sat
from linefree.solvers.blockers.workers import CPSAT, PYSAT
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime import child
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided

HARD = parse_spec("run3:14x14")


def solvers():
    return [p for p in psutil.Process().children() if child.__name__ in " ".join(p.cmdline())]


@pytest.fixture(autouse=True)
def _fresh_children():
    child.close_all()


@pytest.mark.parametrize(("worker", "model"), [(PYSAT, sat), (CPSAT, cpsat)])
def test_a_time_limit_stops_the_solver(worker, model):
    with pytest.raises(Undecided, match="time limit"):
        worker.call(Budget(1), model.smallest_blocker, HARD, child.Listener(lambda *_: None))
    assert not solvers()


def test_a_memory_limit_stops_the_solver():
    with pytest.raises(Undecided, match="memory limit"):
        PYSAT.call(Budget(60, "1M"), sat.smallest_blocker, HARD, child.Listener(lambda *_: None))
    assert not solvers()


def test_a_killed_solver_is_undecided():
    def kill(*bounds):
        threading.Thread(target=solvers()[0].kill).start()

    with pytest.raises(Undecided, match="PySAT died"):
        PYSAT.call(Budget(60), sat.smallest_blocker, HARD, child.Listener(kill))


def test_a_solver_that_fails_is_an_internal_error():
    with pytest.raises(InternalError, match="PySAT failed"):
        PYSAT.call(Budget(), sat.refute, [[1]])
