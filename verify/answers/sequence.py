"""`sequence`: one term for each size of a family of boards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...solvers.boards.board import NOTHING_FIXED, Board
from ...solvers.boards.families.strips import Strip
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..files.boards import load_board, load_board_or_strip
from ..options import Method, Of
from ..results import Answer, Known
from ..text import plural_of, up_to_last_set
from ..wording import kind_of
from .counting import Table, Total, answer
from .extremal import find_extremal, proved
from .strips import StripTotals, known_of_a_strip, long_strip

PLACEHOLDER = "{n}"


QUESTIONS = {
    Of.TOTAL: Question.TOTAL,
    Of.MAXIMUM: Question.TOP,
    Of.OPTIMA: Question.TOP,
    Of.TABLE: Question.TABLE,
}


@dataclass(frozen=True)
class Term(Known):
    n: int
    value: int | tuple[int, ...]
    """A table runs from k = 0 to its last count that is not 0."""
    meaning: str = field(default="", kw_only=True, repr=False, compare=False)
    """What it is, in the board's own words."""


def filled_with(template: str, n: int) -> str:
    if PLACEHOLDER not in template:
        raise BadInput(
            f"the template {template!r:.80} has no {PLACEHOLDER}; write it like 'run3:{{n}}x{{n}}'"
        )
    return template.replace(PLACEHOLDER, str(n))


def find_terms(
    template: str, ns: Iterable[int], of: Of, modulus: int | None, method: Method, budget: Budget
) -> Iterator[Term]:
    strips, certify = StripTotals(modulus), bool(method.get("certify"))
    for n in ns:
        name = filled_with(template, n)
        try:
            board: Board | Strip | None = long_strip(name) if of is Of.TOTAL else None
            if not isinstance(board, Strip) or certify or not strips.is_quick(board, budget):
                board = load_board_or_strip(name) if of is Of.TOTAL else load_board(name)
            if isinstance(board, Strip):
                total, meaning = strips.total(board, budget), _meaning(board, of)
                yield Term(n, total, meaning=meaning, **known_of_a_strip(certify))
            else:
                yield _term(board, n, of, modulus, method, budget)
        except Undecided as reason:
            raise Undecided(f"at n = {n}, {reason}") from None


def answer_of(board: Board, of: Of, method: Method, budget: Budget, prefix: str = "") -> Answer:
    """It has the attribute that `of` names, or is a table. `prefix` starts the names of files."""
    if of is not Of.MAXIMUM or method.get("formal"):
        return answer(board, NOTHING_FIXED, QUESTIONS[of], method, budget, prefix)
    if method.get("certify"):
        largest = find_extremal(board, budget, enumerate_all=False, grace=0)
        return proved(largest, method.get("out"), budget, prefix)
    return find_extremal(board, budget, enumerate_all=False)


def _term(
    board: Board, n: int, of: Of, modulus: int | None, method: Method, budget: Budget
) -> Term:
    found = answer_of(board, of, method, budget, f"n{n}-")
    value = tuple(up_to_last_set(found.counts)) if isinstance(found, Table) else getattr(found, of)
    if value is None:
        raise BadInput(f"{board.name} has no {kind_of(board).noun}, so it has no maximum")
    value = found.modulo(modulus).total if isinstance(found, Total) else value
    return Term(
        n,
        value,
        meaning=_meaning(board, of),
        evidence=found.evidence,
        note=found.note,
        wanted=found.wanted,
    )


def _meaning(board: Board | Strip, of: Of) -> str:
    if isinstance(board, Strip):
        board = board.with_length(board.margin + 1).board()
    kind = kind_of(board)
    sets = plural_of(kind.noun)
    size = "the size of the complement" if kind.is_complement else "the size"
    return {
        Of.TOTAL: f"the number of {sets}",
        Of.MAXIMUM: f"{size} of the {kind.best} {sets}",
        Of.OPTIMA: f"the number of {kind.best} {sets}",
        Of.TABLE: f"the {sets} by {size}, as a triangle read by rows,",
    }[of]
