"""What the page of a board shows. It is gathered here, and output/html/ only draws it.

The same board and seed should give the same page, so what is shown does not depend on which route
of the search ends first, unless the board is too hard to sample.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from ...solvers.boards.board import NOTHING_FIXED, Board, Cells
from ...solvers.boards.rules import is_whole
from ...solvers.dp.questions import Question
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from ..answers.counting import Table, Top, Total, answer, planned_seconds, require_patience
from ..answers.extremal import Extremal, find_extremal
from ..answers.game import Odds, exact_odds
from ..answers.reference import reference
from ..answers.sample import draw
from ..verdicts import Verdict
from ..wording import has_one_size, is_about_the_best

_LISTED = 5_000  # largest sets; with more, the page shows a few and the table's count
_EXAMPLES, _DRAWS = 6, 60  # the sets that are shown, and the draws that find so many different ones
_EASY_COUNT = 2.0  # planned seconds, up to which a board is sampled
_SAMPLING = 20.0  # seconds, after which sampling is given up all the same
_SIDE_COUNT = 60.0  # planned seconds, for a count that is not the page's main answer


@dataclass(frozen=True)
class BoardFigures:
    board: Board
    counted: Table | Total | None = None
    odds: Odds | None = None
    best: Extremal | None = None
    """Its `optima` may be more than it lists."""
    examples: tuple[Cells, ...] = ()
    """The blockers of some random sets."""
    missing: tuple[str, ...] = ()
    """Why a part is None."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNDECIDED if self.missing else Verdict.VERIFIED


def board_figures(board: Board, seed: int, budget: Budget) -> BoardFigures:
    """Whatever can be had in time. The count gets half of it."""
    if not is_whole(seed):
        raise BadInput(f"the seed must be a whole number, not {seed!r:.40}")
    shown, top = BoardFigures(board), None
    try:
        counted, top = _counts(board, budget.part(budget.seconds_left / 2))
    except Undecided as reason:
        shown = replace(shown, missing=(f"The count is undecided: {reason}.",))
    else:
        odds = None
        if isinstance(counted, Table) and board.is_plain and not board.dominated:
            odds = exact_odds(counted, None, budget)
        examples = _random_sets(board, seed, budget) if counted.total else ()
        shown = replace(shown, counted=counted, odds=odds, examples=examples)
        if not counted.total or (examples and has_one_size(board)):
            return shown
    try:
        return replace(shown, best=_best(board, top, seed, budget))
    except Undecided as reason:
        return replace(shown, missing=(*shown.missing, f"The search is undecided: {reason}."))


def _counts(board: Board, budget: Budget) -> tuple[Table | Total, Top]:
    """The table, or just the total if the weights are too large for one; and the top."""
    is_beside_the_point = is_about_the_best(board) and budget.seconds_left == math.inf
    patience = _SIDE_COUNT if is_beside_the_point else math.inf
    if board.full_size > limits.TABLE_WEIGHT:
        require_patience(board, Question.TOTAL, patience, budget)
        total, top = (
            answer(board, NOTHING_FIXED, question, {}, budget)
            for question in (Question.TOTAL, Question.TOP)
        )
        assert isinstance(total, Total) and isinstance(top, Top)
        return total, top
    table = reference(board, budget, patience=patience)
    maximum = max((k for k, count in enumerate(table.counts) if count), default=None)
    optima = 0 if maximum is None else table.counts[maximum]
    return table, Top(board, maximum, optima, evidence=table.evidence)


def _best(board: Board, top: Top | None, seed: int, budget: Budget) -> Extremal:
    """The search must agree with the count, and the result then has the count's evidence."""
    found = find_extremal(board, budget, enumerate_all=top is not None and top.optima <= _LISTED)
    if top is None:
        return found
    if found.maximum != top.maximum or found.optima not in (None, top.optima):
        raise InternalError(
            f"the count has {top.optima} largest sets, of {top.maximum} cells, "
            f"but the search found {found.optima}, of {found.maximum}"
        )
    if found.optima is None and not has_one_size(board):
        drawn = _random_sets(board.changed(size=top.maximum), seed, budget)
        found = replace(found, blockers=drawn or found.blockers)
    return replace(found, optima=top.optima, evidence=top.evidence, optima_evidence=None)


def _random_sets(board: Board, seed: int, budget: Budget) -> tuple[Cells, ...]:
    """There are none if that would take long. They only illustrate, so no verdict needs them."""
    part = budget.part(min(_SAMPLING, budget.seconds_left / 2))
    with suppress(Undecided, BadInput):  # the weights may be too large to sample one size
        if planned_seconds(board, part, Question.TOTAL) <= _EASY_COUNT:
            drawn = draw(board, NOTHING_FIXED, None, _DRAWS, seed, part)
            return tuple(dict.fromkeys(drawn.blockers))[:_EXAMPLES]
    return ()
