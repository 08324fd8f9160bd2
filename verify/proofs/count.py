"""The `count` certificate: witnesses, and an LRAT proof that there are no others."""

from collections.abc import Iterable, Sequence

from ...solvers.blockers.refutation import counting_order, refute
from ...solvers.blockers.workers import PYSAT
from ...solvers.boards.board import Cells, Fixed, Plain
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import Undecided
from ..checker import check
from ..files.formats.writers import text_of
from .certificate import Certificate, checked, stem


def prove_count(
    board: Plain, k: int, fixed: Fixed, blockers: Sequence[Cells], budget: Budget
) -> Certificate:
    """That the blockers' complements are all the line-free k-sets that agree with `fixed`."""
    name = f"{stem(board, fixed)}-k{k}"
    witnesses = list(map(board.complement, blockers))
    order = PYSAT.call(budget, counting_order, board, fixed)
    plain = check.Board(board.cells, frozenset(board.lines), "")
    try:
        clauses = list(check.cnf_clauses(plain, k, fixed.marked, fixed.unmarked, witnesses, order))
    except check.Unreadable as error:
        raise Undecided(f"the certificate would have {error}") from None
    drat, lrat = PYSAT.call(budget, refute, clauses)
    about = f"linefree: a line-free set of {k} cells on {stem(board)} that is no witness of {name}"
    side = {
        f"{name}.cnf": text_of([f"c {about}", *check.dimacs(clauses, board.cells)]),
        f"{name}.drat": text_of(drat),
        f"{name}.lrat": text_of(lrat),
        f"{name}.opb": _opb(board, k, fixed, witnesses, about),
    }
    claim = {
        "k": k,
        "count": str(len(witnesses)),
        "marked": fixed.marked,
        "unmarked": fixed.unmarked,
        "witnesses": witnesses,
        "order": order,
        "proof": name,
    }
    return checked(board, name, "count", claim, side=side)


def _opb(board: Plain, k: int, fixed: Fixed, witnesses: Sequence[Cells], about: str) -> str:
    """The CNF's question as a pseudo-Boolean model, with no counter: x(c + 1) marks cell c."""

    def terms(sign: str, cells: Iterable[int]) -> str:
        return " ".join(f"{sign}1 x{cell + 1}" for cell in cells) or "+0 x1"

    rows = [f"{terms('-', line)} >= {1 - len(line)} ;" for line in board.lines]
    rows += [f"+1 x{cell + 1} >= 1 ;" for cell in fixed.marked]
    rows += [f"-1 x{cell + 1} >= 0 ;" for cell in fixed.unmarked]
    rows += [f"{terms('+', range(board.cells))} = {k} ;"]
    rows += [f"{terms('+', board.complement(witness))} >= 1 ;" for witness in witnesses]
    # `intsize` is the bits in the largest sum of a row's numbers, each taken without its sign.
    largest_sum = max(1, board.cells + max(k, 1), *(2 * len(line) - 1 for line in board.lines))
    header = (
        f"* #variable= {max(1, board.cells)} #constraint= {len(rows)} "
        f"#equal= 1 intsize= {largest_sum.bit_length()}"
    )
    return text_of([header, f"* {about}", *rows])
