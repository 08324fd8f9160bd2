"""From a DRUP proof to a trimmed LRAT proof. Nothing here is trusted: the checker replays it.

Each lemma is checked by unit propagation with watched literals, and the clauses that led to the
conflict become its hints. A literal fixed for good gets a unit clause of its own, so that its
reasons are listed once. Only the steps that the empty clause rests on are kept.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..runtime.errors import InternalError
from ..runtime.native import Array, inline, kernel, raw

_GIVEN, _LEMMA, _DELETE = 0, 1, 2
_NO_ROOM, _NOT_IMPLIED = -1, -2
_MET, _FIXED, _ASSUMED = 1, 2, 4


def add_hints(cnf: list[list[int]], drup: Iterable[str]) -> tuple[list[str], list[str]]:
    """The rows of the trimmed proof, as DRAT and as LRAT."""
    if [] in cnf:
        return ["0"], [f"{len(cnf) + 1} 0 {cnf.index([]) + 1} 0"]
    clauses, events = list(cnf), [(_GIVEN, number) for number in range(len(cnf))]
    numbers: dict[frozenset[int], list[int]] = {}
    for number, clause in enumerate(cnf):
        numbers.setdefault(frozenset(clause), []).append(number)
    for row in [*drup, "0"]:
        literals = frozenset(map(int, row.removeprefix("d").split()[:-1]))
        if not row.startswith("d"):
            numbers.setdefault(literals, []).append(len(clauses))
            events.append((_LEMMA, len(clauses)))
            clauses.append(sorted(literals, key=abs))
        elif numbers.get(literals):
            events.append((_DELETE, numbers[literals].pop()))
    steps = _steps(clauses, events)
    needed, kept = {steps[-1][0]}, []
    for number, literals_kept, hints in reversed(steps):
        if number in needed:
            needed.update(hints.tolist())
            kept.append((number, literals_kept, hints))
    ids = {number: number + 1 for number in range(len(cnf))}
    drat, lrat = [], []
    for step, (number, lemma, hints) in enumerate(reversed(kept), len(cnf) + 1):
        ids[number] = step
        drat.append(" ".join(map(str, [*lemma, 0])))
        lrat.append(f"{step} {drat[-1]} {' '.join(str(ids[h]) for h in hints[::-1].tolist())} 0")
    return drat, lrat


def _steps(
    clauses: list[list[int]], events: list[tuple[int, int]]
) -> list[tuple[int, list[int], Array]]:
    """Each derived clause's number, literals and hints (last first); the empty clause ends them."""
    signed = np.array([literal for clause in clauses for literal in clause], np.int64)
    starts = np.cumsum([0, *map(len, clauses)])
    variables = int(np.abs(signed).max(initial=0)) + 1
    room, length = 8 * len(signed) + 8 * variables, _NO_ROOM
    while length == _NO_ROOM:
        room *= 4
        log, work = np.empty(room, np.int32), np.zeros((4, variables + 1), np.int64)
        length = _derive(
            2 * np.abs(signed) + (signed < 0), starts, np.array(events, np.int64).ravel(),
            np.full(2 * variables, -1), np.zeros(2 * len(clauses), np.int64),
            np.zeros(len(clauses), np.int64), np.zeros(2 * variables, np.int64),
            work[0], work[1], work[2], work[3], log,
        )  # fmt: skip
    if length == _NOT_IMPLIED:
        raise InternalError("the solver's proof has a step that unit propagation does not confirm")
    steps, at = [], 0
    while at < length:
        number, unit, count = log[at : at + 3].tolist()
        literals = [-(unit >> 1) if unit & 1 else unit >> 1] if unit else []
        lemma = clauses[number] if number < len(clauses) else literals
        steps.append((number, lemma, log[at + 3 : at + 3 + count]))
        at += 3 + count
    return steps


@inline
def _propagate(
    literal: Any, start: Any, head: Any, link: Any, deleted: Any, true: Any, reason: Any,
    trail: Any, done: Any, size: Any,
) -> tuple[int, Any]:  # fmt: skip
    """The conflict clause, or −1, and the trail's size. Watch 2c + i is clause c's literal i."""
    while done < size:
        false, done = trail[done] ^ 1, done + 1
        watch, head[false], conflict = head[false], -1, -1
        while watch >= 0:
            clause, following, target = watch >> 1, link[watch], false
            mine, other = start[clause] + (watch & 1), literal[start[clause] + 1 - (watch & 1)]
            if not deleted[clause]:
                if conflict < 0 and not true[other]:
                    for i in range(start[clause] + 2, start[clause + 1]):
                        if not true[literal[i] ^ 1]:
                            target = literal[i]
                            literal[i], literal[mine] = false, target
                            break
                    if target == false and true[other ^ 1]:
                        conflict = clause
                    elif target == false:
                        true[other], reason[other >> 1], trail[size] = 1, clause, other
                        size += 1
                link[watch], head[target] = head[target], watch
            watch = following
        if conflict >= 0:
            return conflict, size
    return -1, size


@inline
def _explain(
    literal: Any, start: Any, reason: Any, seen: Any, queue: Any, trail: Any, fixed: Any,
    size: Any, clause: int, log: Any, at: Any,
) -> Any:  # fmt: skip
    """Log a step's hints from `at`: the conflict clause, then the reasons behind it, last first.

    Trail entries below `fixed` have unit clauses. Assumed variables need no reason.
    """
    end, met = at + 3, 0
    while clause >= 0:
        log[end], end = clause, end + 1
        for i in range(start[clause], start[clause + 1]):
            if not seen[literal[i] >> 1] & (_MET | _ASSUMED):
                seen[literal[i] >> 1] |= _MET
                queue[met], met = literal[i] >> 1, met + 1
        clause = -1
        while clause < 0 and size > fixed:
            size -= 1
            if seen[trail[size] >> 1] == _MET:
                clause = reason[trail[size] >> 1]
    for i in range(met):
        seen[queue[i]] ^= _MET
        if seen[queue[i]] == _FIXED:
            log[end], end = reason[queue[i]], end + 1
    log[at + 2] = end - at - 3
    return end


@kernel
def _derive(
    literals: Array, starts: Array, events: Array, heads: Array, links: Array, deletions: Array,
    truths: Array, reasons: Array, seens: Array, queues: Array, trails: Array, logs: Array,
) -> Any:  # fmt: skip
    """Log (number, unit literal or 0, count, hints...) for each step, and give the log's length.

    Literal 2v is variable v and 2v + 1 its negation. Derived units are numbered after all clauses.
    """
    literal, start, event, log = raw(literals), raw(starts), raw(events), raw(logs)
    head, link, deleted, true = raw(heads), raw(links), raw(deletions), raw(truths)
    reason, seen, queue, trail = raw(reasons), raw(seens), raw(queues), raw(trails)
    fixed, at, fresh = np.int64(0), np.int64(0), len(deletions)
    for e in range(0, len(events), 2):
        clause = event[e + 1]
        first, last, satisfied, loose = start[clause], start[clause + 1], False, 0
        for i in range(first, last):  # the literals that are not false go first
            satisfied |= true[literal[i]] != 0
            if not true[literal[i] ^ 1]:
                literal[i], literal[first + loose] = literal[first + loose], literal[i]
                loose += 1
        deleted[clause] = event[e] == _DELETE
        if satisfied or deleted[clause]:
            continue
        for lasting in range(event[e] == _GIVEN, 2):  # a lemma is first supposed false, then added
            size, conflict = fixed, -1
            if not lasting:
                for i in range(first, first + loose):
                    true[literal[i] ^ 1], trail[size], size = 1, literal[i] ^ 1, size + 1
            elif loose > 1:
                for i in range(2):
                    link[2 * clause + i] = head[literal[first + i]]
                    head[literal[first + i]] = 2 * clause + i
            elif loose == 1:
                true[literal[first]], reason[literal[first] >> 1] = 1, clause
                trail[size], size = literal[first], size + 1
            else:
                conflict = clause
            if conflict < 0:
                conflict, size = _propagate(
                    literal, start, head, link, deleted, true, reason, trail, fixed, size
                )
            if not lasting and conflict < 0:
                return _NOT_IMPLIED
            # One step for each newly fixed literal, and one for a conflict.
            while conflict >= 0 or fixed < size:
                if at + len(trails) + 4 > len(logs):
                    return _NO_ROOM
                unit = trail[fixed] if lasting and fixed < size else 0
                for i in range(first, first if lasting else last):
                    seen[literal[i] >> 1] |= _ASSUMED
                seen[unit >> 1] |= _ASSUMED
                log[at], log[at + 1] = fresh if lasting else clause, unit
                at = _explain(
                    literal,
                    start,
                    reason,
                    seen,
                    queue,
                    trail,
                    fixed,
                    fixed if unit else size,
                    reason[unit >> 1] if unit else conflict,
                    log,
                    at,
                )
                if not lasting:
                    for i in range(first, last):
                        seen[literal[i] >> 1] &= _FIXED
                    for i in range(fixed, size):
                        true[trail[i]] = 0
                    break
                if not unit:
                    return at
                seen[unit >> 1], reason[unit >> 1] = _FIXED, fresh
                fixed, fresh = fixed + 1, fresh + 1
    return _NOT_IMPLIED
