"""Why a program is wrong. A small case fits many causes by chance, so a cause must predict.

It is found on the failed case, and named only if it also gives the answers on larger ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ....solvers.boards.board import Board, Cells
from ....solvers.boards.families import DIAGONALS, Spec, spec_of
from ....solvers.runtime.budget import Budget
from ....solvers.runtime.errors import BadInput, Undecided
from ...text import plural
from ..cases.case import Case
from ..diagnoses import FLAGS, Answer, Cause, first_of_each_kind, flag_turned, quick_causes
from ..judge import Outcome, Referee
from ..results import Diagnosis
from .lines import LineSlip, line_slips
from .trials import Trials

PREDICTED = 3
"""The wrong answers, on larger cases, that a cause must also give."""

_CAUSE_SECONDS = 15.0
_SLOWER = 20  # a larger case may take so many times as long as any before
_SPREAD = 6  # cases that are tried at even distances, before the rest in their order
_MOST_TRIED = 40
_RIGHT_IF = "the program's answers are what comes out if one"
_OTHERS_NAMED = 2


def predicting_causes(
    failed: Outcome, larger: Sequence[Case], trials: Trials, budget: Budget
) -> tuple[Diagnosis, ...]:
    budget = budget.part(_CAUSE_SECONDS, quiet=True)
    found: tuple[Diagnosis, ...] = ()
    with suppress(Undecided):
        trials.referee.prefers_boards = True
        if failed.case.long_strip:
            failed = trials.referee.judge(failed.case, failed.claimed, budget)
        later = _later_outcomes(failed.case, larger, trials, budget)
        if sum(bool(one.audit.findings) for one in later) < PREDICTED:
            return ()
        if failed.answer is None:  # a chance has its own few causes
            return tuple(one for one in failed.audit.diagnoses if _recurs(one, later))
        wrong, answers = failed.answer, [one.answer for one in later if one.answer]
        if wrong.fits(wrong.expected):  # only a stated total is wrong
            return ()

        def predicts(cause: Cause) -> bool:
            budget.check()
            return all(map(cause.gives, [wrong, *answers]))

        found = first_of_each_kind(filter(predicts, quick_causes(wrong, budget, answers)))
        if not found:
            gives = partial(_is_right_on, trials.referee, budget)
            found = _of_lines(wrong, gives, predicts)
            found = found or first_of_each_kind(filter(predicts, _of_specs(wrong, gives)))[:1]
    return found


def _later_outcomes(
    failed: Case, larger: Sequence[Case], trials: Trials, budget: Budget
) -> list[Outcome]:
    """Of some larger cases near the failed one's size, until enough of them are wrong."""
    near = [case for case in larger if case.size <= max(4 * failed.size, 36)] or larger
    spread = near[:: -max(1, len(near) // _SPREAD)][::-1]
    outcomes: list[Outcome] = []
    for done, case in enumerate(list(dict.fromkeys([*spread, *larger]))[:_MOST_TRIED]):
        if done >= len(spread) and sum(bool(one.audit.findings) for one in outcomes) >= PREDICTED:
            break
        with suppress(BadInput):
            seconds = 1 + _SLOWER * trials.slowest
            outcomes += filter(None, [trials.attempt(case, seconds, budget, is_aside=True).outcome])
    return outcomes


def _recurs(diagnosis: Diagnosis, outcomes: Iterable[Outcome]) -> bool:
    return all(diagnosis in one.audit.diagnoses for one in outcomes if one.audit.findings)


_Gives = Callable[[Callable[[Board], Board | None], Answer], bool]


def _is_right_on(
    referee: Referee, budget: Budget, change: Callable[[Board], Board | None], answer: Answer
) -> bool:
    """Whether the answer is right for the changed board."""
    with suppress(BadInput):
        other = change(answer.board)
        return other is not None and answer.fits(referee.expected_on(other, answer, budget))
    return False


def _of_lines(
    wrong: Answer, gives: _Gives, predicts: Callable[[Cause], bool]
) -> tuple[Diagnosis, ...]:
    """The first kind of slip that predicts. Counts cannot tell mirror images apart."""

    def cause(slip: LineSlip) -> Cause:
        lines = slip.lines(wrong.board)
        verb = "leaves out" if slip.id == "missing-lines" else "adds"
        text = f"{_RIGHT_IF} {verb} {slip.words}"
        text += f" (here {plural(len(lines), 'line')})"
        return Cause(Diagnosis(slip.id, text, lines), partial(gives, partial(_slipped, slip)))

    for slips in line_slips(wrong.board):
        causes = (one for one in map(cause, slips) if one.diagnosis.lines)
        if found := [one.diagnosis for one in causes if predicts(one)]:
            first, others = found[0], found[1 : 1 + _OTHERS_NAMED]
            texts = [first.text, *(one.text.replace(_RIGHT_IF, "or if one") for one in others)]
            return (replace(first, text=", ".join(texts)),)
    return ()


def _slipped(slip: LineSlip, board: Board) -> Board:
    lines: set[Cells] = set(board.lines).symmetric_difference(slip.lines(board))
    return board.changed(lines=lines)


def _of_specs(wrong: Answer, gives: _Gives) -> Iterator[Cause]:
    """The program solves the problem of a spec that differs in one thing."""

    def changed(change: Callable[[Spec], Spec], board: Board) -> Board | None:
        spec = spec_of(board)
        return Case(str(change(spec))).board if spec else None

    own = spec_of(wrong.board)
    for id, words, change in _changes(own) if own else ():
        text = f"the program's answers are right for the board {words}"
        yield Cause(Diagnosis(id, text), partial(gives, partial(changed, change)))


def _changes(own: Spec) -> Iterator[tuple[str, str, Callable[[Spec], Spec]]]:
    for flag in FLAGS:
        words = f"{'without' if own.has(flag) else 'with'} the option {flag}"
        yield "other-board", words, partial(flag_turned, flag)
    for diagonals in DIAGONALS:
        change = partial(Spec.with_options, diagonals=diagonals)
        yield "other-board", f"with diagonals={diagonals}", change
    if len(own.sides) == 2 and not own.map:
        yield "other-board", "with its rows and columns swapped", _transposed
        for axis, noun in enumerate(("row", "column")):
            yield "shifted", f"with one {noun} more", partial(_stretched, axis, 1)
            yield "shifted", f"with one {noun} fewer", partial(_stretched, axis, -1)


def _transposed(spec: Spec) -> Spec:
    return replace(spec, sides=spec.sides[::-1])


def _stretched(axis: int, step: int, spec: Spec) -> Spec:
    sides = (side + step * (place == axis) for place, side in enumerate(spec.sides))
    return replace(spec, sides=tuple(sides))
