"""The child process in which each solver runs."""

from ..runtime.child import Worker

PYSAT = Worker("PySAT", libraries=("pysat.solvers",))
CPSAT = Worker("CP-SAT", libraries=("ortools.sat.python.cp_model",))
COVER = Worker("exact cover")
BITSETS = Worker("the search on bitsets")
LOCAL_SEARCH = Worker("the local search")
GLOP = Worker("GLOP", libraries=("ortools.linear_solver.pywraplp",))
