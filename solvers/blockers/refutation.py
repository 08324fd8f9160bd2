"""What a `count` certificate needs of PySAT: an order for its counter, and a refutation.

CaDiCaL writes the LRAT proof. Here it is only trimmed and renumbered, and the checker replays it.
"""

import os
from itertools import count

from ..boards.board import Cells, Fixed, Plain
from ..runtime.errors import InternalError
from .packing import packed_first, remaining_packing
from .sat import CADICAL, solve


def counting_order(board: Plain, fixed: Fixed) -> Cells:
    """An order in which a sequential counter admits short refutations."""
    first = [fixed.marked, fixed.unmarked, *remaining_packing(board, fixed)]
    return packed_first(first, range(board.cells))


def refute(clauses: list[list[int]]) -> tuple[list[str], list[str]]:
    """The rows of a DRAT and of an LRAT refutation, with only the steps that it rests on."""
    if [] in clauses:
        return ["0"], [f"{len(clauses) + 1} 0 {clauses.index([]) + 1} 0"]
    steps = _steps(clauses)
    needed = {max(steps)}
    for step in reversed(steps):
        if step in needed:
            needed.update(_parts(steps[step])[1])
    # CaDiCaL derives clauses while it still reads, so the given ones have the ids in between.
    given = (clause for clause in count(1) if clause not in steps)
    ids = dict(zip(given, range(1, len(clauses) + 1), strict=False))
    drat, lrat = [], []
    for step in filter(needed.__contains__, steps):
        lemma, hints = _parts(steps[step])
        ids[step] = len(ids) + 1
        drat.append(lemma)
        lrat.append(f"{ids[step]} {lemma} {' '.join([str(ids[hint]) for hint in hints])} 0")
    return drat, lrat


def _steps(clauses: list[list[int]]) -> dict[int, str]:
    """The row of each derived clause, by its id. The empty clause comes last."""
    import pysolvers
    from pysat.solvers import Solver

    # PySAT starts the proof before it takes any option, and can read a proof back only as DRAT.
    os.environ.update(CADICAL_LRAT="1", CADICAL_BINARY="0")
    with Solver(name=CADICAL, with_proof=True) as solver:
        solver.append_formula(clauses)
        if solve(solver):
            raise InternalError("the claim to be proved is false: its CNF has a model")
        pysolvers.flushpr(solver.solver.prfp)
        solver.solver.prfile.seek(0)
        rows = (row.decode().split(maxsplit=1) for row in solver.solver.prfile)
        return {int(step): row for step, row in rows if not row.startswith("d")}


def _parts(row: str) -> tuple[str, list[int]]:
    """The lemma with its closing 0, and the hints."""
    words = row.split()
    end = words.index("0") + 1
    return " ".join(words[:end]), list(map(int, words[end:-1]))
