"""Child processes: what passes between them and the parent, and how limits end them."""

import operator
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import wait_for

from linefree.solvers.runtime import memory, process, serve
from linefree.solvers.runtime.budget import Budget, parse_bytes
from linefree.solvers.runtime.child import Listener, Worker
from linefree.solvers.runtime.errors import BadInput, InternalError, Undecided

PLAIN = Worker("the solver")


def solvers():
    return [p for p in psutil.Process().children() if serve.__name__ in " ".join(p.cmdline())]


def hold(budget, megabytes, seconds):
    code = f"import time; held = b'x' * ({megabytes} << 20); time.sleep({seconds})"
    return PLAIN.call(budget, exec, code, {})


@pytest.fixture(autouse=True)
def _fresh_children():
    process.close_all()


def test_a_child_that_was_started_ahead_answers_every_call():
    PLAIN.start()
    PLAIN.start()
    (started,) = solvers()
    assert [PLAIN.call(Budget(), os.getpid) for _ in range(2)] == [started.pid] * 2


def test_what_a_solver_prints_disturbs_nothing():
    assert PLAIN.call(Budget(60), os.write, 1, b"noise") == 5


def test_listeners_hear_the_child():
    heard = []
    names = {"one": Listener(heard.append), "other": Listener(lambda *, x: heard.append(-x))}
    PLAIN.call(Budget(), exec, "one(1); other(x=2)", names)
    assert heard == [1, -2]


def test_a_budget_travels_with_its_limits():
    budget = Budget(50, "1G", 3, lambda *step: None)
    limits = operator.attrgetter("time_limit", "memory", "jobs")
    assert PLAIN.call(budget, limits, budget) == (50, 1 << 30, 3)
    with pytest.raises(Undecided, match="share of the time limit of 50 s"):
        PLAIN.call(budget, Budget.check, budget.part(0))


def test_a_time_limit_stops_a_child_that_holds_the_gil():
    with pytest.raises(Undecided, match=r"time limit of 0\.3 s"):
        PLAIN.call(Budget(0.3), pow, 3, 10**9)
    assert not solvers()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a child needs the GIL to notice")
def test_a_child_that_holds_the_gil_ends_with_its_parent():
    script = """
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.child import Listener, Worker
code = "began(flush=True); import ctypes; ctypes.PyDLL(None).sleep(60)"
Worker("solver").call(Budget(), exec, code, {"began": Listener(print)})
"""
    with psutil.Popen([sys.executable, "-P", "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (solver,) = parent.children()
        time.sleep(0.2)
        parent.kill()
    wait_for(lambda: not is_running(solver), 20)


def is_running(solver):
    try:
        return solver.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_children_share_the_memory_limit_and_the_largest_gives_way():
    budget = Budget(60, "150M")
    with ThreadPoolExecutor() as pool:
        small, large = pool.submit(hold, budget, 40, 2), pool.submit(hold, budget, 110, 60)
        with pytest.raises(Undecided, match="memory limit of 150M"):
            large.result()
        assert small.result() is None


def test_the_parent_counts_when_it_is_the_whole_process(monkeypatch):
    monkeypatch.setattr(memory.whole_process, "is_set", lambda: True)
    with pytest.raises(Undecided, match="memory limit"):
        hold(Budget(60, memory.resident() + (40 << 20)), 50, 60)
    assert not solvers()


def test_how_each_kind_of_ending_reaches_the_parent():
    with pytest.raises(Undecided, match="the solver died with status 9"):
        PLAIN.call(Budget(60), os._exit, 9)
    with pytest.raises(InternalError, match="the solver failed: ZeroDivisionError"):
        PLAIN.call(Budget(60), divmod, 1, 0)
    with pytest.raises(InternalError, match="pickle"):
        PLAIN.call(Budget(60), eval, "lambda: 0")
    with pytest.raises(BadInput, match="no amount of memory"):
        PLAIN.call(Budget(60), parse_bytes, "lots")


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_copy_leaves_its_parents_children_alone():
    mine = PLAIN.call(Budget(60), os.getpid)
    if not (copy := os.fork()):
        process.close_all()
        os._exit(0)
    os.waitpid(copy, 0)
    time.sleep(0.05)
    assert PLAIN.call(Budget(60), os.getpid) == mine
