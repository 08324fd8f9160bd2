"""From a DRUP proof to a trimmed LRAT proof. Nothing here is trusted: the checker replays it.

Each lemma is confirmed by unit propagation, and the clauses that led to the conflict become its
hints. Only the steps that the empty clause rests on are kept. Clauses are numbered from 0 here,
and from 1 in the rows that are written.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..runtime.errors import InternalError
from . import propagation
from .propagation import HEADER, NO_LITERAL, NONE, State

Clause = list[int]

_PLAIN_WORK = 700_000  # lemmas times variables: about the half second that Numba needs to start
_LOG_LIMIT = 1 << 20  # entries, after which the log is emptied


class _Event(NamedTuple):
    kind: int
    clause: int


class _Step(NamedTuple):
    number: int
    literals: Clause
    hints: Sequence[int]
    """Last first."""


def add_hints(cnf: list[Clause], drup: Iterable[str]) -> tuple[list[str], list[str]]:
    """The rows of the trimmed proof, as DRAT and as LRAT."""
    if [] in cnf:
        return ["0"], [f"{len(cnf) + 1} 0 {cnf.index([]) + 1} 0"]
    clauses, events = _read(cnf, drup)
    steps = _needed(list(_derive(clauses, events, lemmas=len(clauses) - len(cnf))))
    ids = {number: str(number + 1) for number in range(len(cnf))}
    drat, lrat = [], []
    for step_id, step in enumerate(steps, len(cnf) + 1):
        ids[step.number] = str(step_id)
        clause = " ".join(map(str, [*step.literals, 0]))
        hints = " ".join(map(ids.__getitem__, reversed(step.hints)))
        drat.append(clause)
        lrat.append(f"{step_id} {clause} {hints} 0")
    return drat, lrat


def _read(cnf: list[Clause], drup: Iterable[str]) -> tuple[list[Clause], list[_Event]]:
    """The given clauses and then the lemmas, and what happens to them in turn."""
    clauses: list[Clause] = []
    events: list[_Event] = []
    copies: dict[frozenset[int], list[int]] = defaultdict(list)  # a deletion names only literals

    def introduce(kind: int, literals: frozenset[int]) -> None:
        copies[literals].append(len(clauses))
        events.append(_Event(kind, len(clauses)))
        clauses.append(sorted(literals, key=abs))

    for clause in cnf:
        introduce(propagation.GIVEN, frozenset(clause))
    for row in drup:
        literals = frozenset(map(int, row.removeprefix("d").split()[:-1]))
        if not row.startswith("d"):
            introduce(propagation.LEMMA, literals)
        elif copies[literals]:
            events.append(_Event(propagation.DELETION, copies[literals].pop()))
    return clauses, events


def _derive(clauses: list[Clause], events: list[_Event], lemmas: int) -> Iterator[_Step]:
    """Each derived clause with its hints. The empty clause comes last."""
    state = _new_state(clauses, events)
    derive = propagation.derive
    if lemmas * len(state.reason) > _PLAIN_WORK:
        from . import propagation_kernel

        derive = propagation_kernel.derive
    outcome = propagation.LOG_FULL
    while outcome == propagation.LOG_FULL:
        outcome = derive(state, len(events), _LOG_LIMIT)
        yield from _empty_log(state, clauses)
    if outcome != propagation.REFUTED:
        raise InternalError("the solver's proof has a step that unit propagation does not confirm")


def _new_state(clauses: list[Clause], events: list[_Event]) -> State:
    def filled(length: int, value: int = 0) -> Sequence[int]:
        return array("q", [value]) * length

    literals = array("q", [2 * x if x > 0 else 1 - 2 * x for clause in clauses for x in clause])
    variables = max(literals, default=0) // 2 + 1
    cursors = array("q", [0]) * (propagation.LOG_END + 1)
    cursors[propagation.NEXT_NUMBER] = len(clauses)
    # One event logs a lemma and a conflict, with at most a hint for each variable, and a unit for
    # each variable, with a hint for each literal of a clause of its own.
    most_for_one_event = 2 * (HEADER + 1 + variables) + HEADER * variables + len(literals)
    return State(
        cursors=cursors,
        kinds=array("q", [event.kind for event in events]),
        subjects=array("q", [event.clause for event in events]),
        literals=literals,
        starts=array("q", accumulate(map(len, clauses), initial=0)),
        deleted=bytearray(len(clauses)),
        first_watch=filled(2 * variables, NONE),
        next_watch=filled(2 * len(clauses)),
        is_true=bytearray(2 * variables),
        trail=filled(2 * variables),
        reason=filled(variables),
        is_fixed=bytearray(variables),
        is_met=bytearray(variables),
        met=filled(variables),
        log=array("i", [0]) * (_LOG_LIMIT + most_for_one_event),
    )


def _empty_log(state: State, clauses: list[Clause]) -> Iterator[_Step]:
    at = 0
    while at < state.cursors[propagation.LOG_END]:
        number, unit, hints = state.log[at : at + HEADER]
        if unit != NO_LITERAL:
            literals = [-(unit >> 1) if unit & 1 else unit >> 1]
        else:
            literals = clauses[number] if number < len(clauses) else []
        at += HEADER + hints
        yield _Step(number, literals, state.log[at - hints : at])
    state.cursors[propagation.LOG_END] = 0


def _needed(steps: list[_Step]) -> list[_Step]:
    """The last step, and those that it rests on."""
    numbers = {steps[-1].number}
    for step in reversed(steps):
        if step.number in numbers:
            numbers.update(step.hints)
    return [step for step in steps if step.number in numbers]
