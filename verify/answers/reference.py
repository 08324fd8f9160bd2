"""The true table of a board: from a shipped certificate, from the cache, or made afresh.

A certificate is checked each time that it is used. A table without one is believed from the cache
only if its seal holds and the engine's code is unchanged.
"""

import math
from contextlib import suppress
from pathlib import Path

from ... import certificates
from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.dp.questions import Question, sparse
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.cache import cache_folder, code_version
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..checker import check
from ..files.sealed import read_sealed, write_sealed
from ..files.writing import write_file
from ..proofs.certificate import fingerprint, is_table_of, stem
from ..verdicts import Evidence
from .counting import Table, certify, count_table, require_patience

SHIPPED = Path(certificates.__file__).parent
_EASY_PROOF = 15.0  # seconds for a proof that nobody insisted on, a first compilation included


def reference(
    board: Board,
    budget: Budget,
    *,
    insist: bool = False,
    formal: bool = False,
    patience: float = math.inf,
) -> Table:
    """The table with the best evidence at hand. `insist` spends the whole budget on a proof.

    A count that is planned to take over `patience` seconds is not begun. With `formal`, the
    verified program counts afresh; if it reaches a limit, the table's evidence is `computed`.
    """
    if formal:
        return count_table(board, budget, formal=True)
    if table := shipped(board):
        return table
    entry = cache_folder() / fingerprint(board)
    proof, plain = entry.with_suffix(".cert.json"), entry.with_suffix(".json")
    with suppress(check.Rejected, check.Unreadable):
        if is_table_of(claim := check.check_file(proof), board):
            return _certified(board, claim.counts, "a cached")
    key = [entry.name, code_version()]
    if not insist and (stored := read_sealed(plain)) and stored.get("key") == key:
        counts = tuple(map(int, stored["counts"]))
        return Table(
            board, counts, evidence=Evidence.COMPUTED, note="counted earlier, from the cache"
        )
    require_patience(board, Question.TABLE, patience, budget)
    counts = count_table(board, budget).counts
    try:
        part = budget if insist else budget.part(_EASY_PROOF)
        fresh = certify(board, NOTHING_FIXED, Question.TABLE, sparse(counts), part)
    except Undecided as reason:
        with suppress(BadInput):  # a cache that cannot be written only costs time
            write_sealed(plain, {"key": key, "counts": list(map(str, counts))})
        note = f"not certified: {reason}" if insist else "counted afresh"
        return Table(board, counts, evidence=Evidence.COMPUTED, note=note)
    with suppress(BadInput):
        write_file(proof, *fresh.files.values())
    return _certified(board, counts, "a fresh")


def shipped(board: Board) -> Table | None:
    """The table of a shipped certificate, which must pass the checker now."""
    path = SHIPPED / f"{stem(board)}-table.cert.json"
    if not path.exists():
        return None
    try:
        claim = check.check_file(path)
    except (check.Rejected, check.Unreadable) as error:
        raise InternalError(f"the shipped {path.name} fails: {error}; reinstall") from None
    if not is_table_of(claim, board):
        raise InternalError(f"the shipped {path.name} is not this board's table; reinstall")
    return _certified(board, claim.counts, "a shipped")


def _certified(board: Board, counts: tuple[int, ...], which: str) -> Table:
    return Table(board, counts, evidence=Evidence.CERTIFIED, note=f"{which} certificate, checked")
