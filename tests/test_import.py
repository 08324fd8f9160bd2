"""`import linefree`, and what a quick start leaves unloaded."""

import inspect
import subprocess
import sys

import pytest

import linefree
from linefree.verify import api

HEAVY = {"numba", "numpy", "ortools", "pysat", "igraph", "networkx", "jinja2", "rich", "gmpy2"}


def loaded_by(code):
    script = f"import sys; {code}; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, check=True)
    return set(ran.stdout.decode().split())


def test_it_offers_every_name_of_the_api():
    assert set(linefree.__all__) == set(api.__all__) <= set(dir(linefree))
    for name in set(api.__all__) - {"verify"}:
        assert getattr(linefree, name) is getattr(api, name)
    assert linefree.verify(only=["lines"]).verdict == "verified"


@pytest.mark.parametrize(
    "code",
    [
        "from linefree import *",
        "import linefree.verify.answers.reference",
        "import linefree; assert linefree.count('5x5', certify=True).counts[20] == 48",
        "from linefree import *; count(Board(900, [(c, c // 2) for c in range(1, 900)]), top=True)",
    ],
)
def test_easy_work_loads_no_heavy_library(code):
    assert not loaded_by(code) & HEAVY


def test_completion_offers_only_the_api():
    offered = {name for name in dir(linefree) if not name.startswith("_")}
    assert offered - {"certificates", "solvers"} == set(api.__all__)


@pytest.mark.parametrize("name", [name for name in api.__all__ if name.islower()])
def test_help_lists_every_option(name):
    function = getattr(api, name)
    parameters = inspect.signature(function).parameters
    assert "given" not in parameters
    if "given" in function.__annotations__:
        assert "time_limit" in parameters and "time_limit: Give up" in function.__doc__


def test_a_small_count_loads_nothing_for_threads_or_clusters():
    loaded = loaded_by("import linefree; linefree.count('5x5')")
    assert not loaded & {"concurrent.futures", "logging"}
