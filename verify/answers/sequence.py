"""`sequence`: one term for each size of a family of boards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.dp.questions import Counts, Largest, Question, dense
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..files.boards import load_board
from ..options import Of
from ..results import Known
from ..verdicts import Evidence
from .counting import count, kept
from .extremal import find_extremal, with_proof

PLACEHOLDER = "{n}"


QUESTIONS = {Of.TOTAL: Question.TOTAL, Of.OPTIMA: Question.TOP, Of.TABLE: Question.TABLE}


@dataclass(frozen=True)
class Term(Known):
    n: int
    value: int | tuple[int, ...]
    """A table runs from k = 0 to its last count that is not 0."""


def board_at(template: str, n: int) -> Board:
    if PLACEHOLDER not in template:
        raise BadInput(
            f"the template {template!r:.80} has no {PLACEHOLDER}; write it like 'run3:{{n}}x{{n}}'"
        )
    return load_board(template.replace(PLACEHOLDER, str(n)))


def find_terms(
    template: str, ns: Iterable[int], of: Of, certify: bool, out: Path | None, budget: Budget
) -> Iterator[Term]:
    for n in ns:
        try:
            term = find_term(template, n, of, budget, certify, out)
            yield replace(term, wanted=Evidence.CERTIFIED) if certify else term
        except Undecided as reason:
            raise Undecided(f"at n = {n}, {reason}") from None


def find_term(
    template: str, n: int, of: Of, budget: Budget, certify: bool = False, out: Path | None = None
) -> Term:
    """With `certify` the term is proved if that is in reach, and `out` keeps the certificates."""
    board = board_at(template, n)
    if of is Of.MAXIMUM:
        return _maximum(board, n, certify, out, budget)
    found = count(board, NOTHING_FIXED, QUESTIONS[of], {"certify": certify}, budget)
    if found.certificate:
        kept([found.certificate.prefixed(f"n{n}-")], out)
    return Term(n, value_of(of, board, found.counts), evidence=found.evidence, note=found.note)


def value_of(of: Of, board: Board, counts: Counts) -> int | tuple[int, ...]:
    top = Largest.of(counts)
    if of is Of.MAXIMUM and not top.count:
        raise _no_maximum(board)
    if of is Of.TABLE:
        return tuple(dense(counts, range(top.size + 1)))
    return {Of.TOTAL: sum(counts.values()), Of.MAXIMUM: top.size, Of.OPTIMA: top.count}[of]


def _no_maximum(board: Board) -> BadInput:
    return BadInput(f"{board.name} has no valid set, so it has no maximum")


def _maximum(board: Board, n: int, certify: bool, out: Path | None, budget: Budget) -> Term:
    found = find_extremal(board, budget, enumerate_all=False, grace=0 if certify else None)
    if found.maximum is None:
        raise _no_maximum(board)
    maximum = found.maximum
    if certify:
        found, proof = with_proof(found, budget)
        if proof:
            kept([one.prefixed(f"n{n}-") for one in proof.certificates], out)
    return Term(n, maximum, evidence=found.evidence, note=found.note)
