"""Replaying a DRUP proof by unit propagation, and noting which clauses each step rests on.

This code runs as it stands on a small proof, and `propagation_kernel` compiles it for a large one.
So it uses nothing but integers and flat arrays.

Literal 2v is variable v, and 2v + 1 is its negation. Each clause watches its first two literals:
watch 2c + i is literal i of clause c. The *trail* lists the true literals in the order in which
they became true. Those at its start are *fixed*: they follow from the clauses alone. Each gets a
unit clause of its own, numbered after all other clauses, so that its reasons are listed only once.

The *log* holds, for each derived clause: its number, its literal if it is such a unit or else
`NO_LITERAL`, how many hints it has, and those hints, last first.
"""

from typing import Any, NamedTuple

NONE = -1  # no clause, or no watch
NO_LITERAL = 0  # variables start at 1
HEADER = 3  # the entries of the log that come before a step's hints

GIVEN, LEMMA, DELETION = range(3)  # the kinds of event
REFUTED, LOG_FULL, NOT_IMPLIED = range(3)  # how `derive` ends
NEXT_EVENT, NEXT_NUMBER, TRAIL_END, FIXED_END, LOG_END = range(5)  # the places in `cursors`

Integers = Any  # an array, or in compiled code a pointer


class State(NamedTuple):
    cursors: Integers
    kinds: Integers
    """For each event, what happens."""
    subjects: Integers
    """For each event, the clause that it happens to."""
    literals: Integers
    starts: Integers
    """Clause c is literals[starts[c] : starts[c + 1]]."""
    deleted: Integers
    first_watch: Integers
    """For each literal, the start of the list of its watches."""
    next_watch: Integers
    is_true: Integers
    trail: Integers
    reason: Integers
    """For each variable on the trail, the clause that set it, or NONE if it is only supposed."""
    is_fixed: Integers
    is_met: Integers
    """For each variable, whether the step that is being explained has come across it."""
    met: Integers
    """Those variables."""
    log: Integers


def derive(state: State, events: int, log_limit: int) -> int:
    """Go through the events. After LOG_FULL, empty the log and call again."""
    while state.cursors[NEXT_EVENT] < events:
        if state.cursors[LOG_END] > log_limit:
            return LOG_FULL
        event = state.cursors[NEXT_EVENT]
        state.cursors[NEXT_EVENT] += 1
        kind, clause = state.kinds[event], state.subjects[event]
        if kind == DELETION:
            state.deleted[clause] = True
        elif not is_satisfied(state, clause):
            open_literals = move_open_literals_first(state, clause)
            if kind == LEMMA and not confirm(state, clause, open_literals):
                return NOT_IMPLIED
            conflict = add(state, clause, open_literals)
            fix_trail(state)
            if conflict != NONE:
                log_step(state, state.cursors[NEXT_NUMBER], NO_LITERAL, conflict, NONE)
                return REFUTED
    return NOT_IMPLIED


def is_satisfied(state: State, clause: int) -> bool:
    satisfied = False
    for i in range(state.starts[clause], state.starts[clause + 1]):
        if state.is_true[state.literals[i]]:
            satisfied = True
    return satisfied


def move_open_literals_first(state: State, clause: int) -> int:
    """Put the literals that are not false at the clause's start, and count them."""
    literals, start = state.literals, state.starts[clause]
    count = 0
    for i in range(start, state.starts[clause + 1]):
        if not state.is_true[literals[i] ^ 1]:
            literals[i], literals[start + count] = literals[start + count], literals[i]
            count += 1
    return count


def confirm(state: State, lemma: int, open_literals: int) -> bool:
    """Suppose that the lemma is false. If that leads to a conflict, log how."""
    for i in range(open_literals):
        make_true(state, state.literals[state.starts[lemma] + i] ^ 1, NONE)
    conflict = propagate(state)
    if conflict != NONE:
        log_step(state, lemma, NO_LITERAL, conflict, lemma)
    for i in range(state.cursors[FIXED_END], state.cursors[TRAIL_END]):
        state.is_true[state.trail[i]] = False
    state.cursors[TRAIL_END] = state.cursors[FIXED_END]
    return conflict != NONE


def add(state: State, clause: int, open_literals: int) -> int:
    """Let the clause take part from now on. Gives a clause that is then false, or NONE."""
    start = state.starts[clause]
    if open_literals == 0:
        return clause
    if open_literals == 1:
        make_true(state, state.literals[start], clause)
        return propagate(state)
    attach(state, 2 * clause, state.literals[start])
    attach(state, 2 * clause + 1, state.literals[start + 1])
    return NONE


def make_true(state: State, literal: int, reason: int) -> None:
    state.is_true[literal] = True
    state.reason[literal >> 1] = reason
    state.trail[state.cursors[TRAIL_END]] = literal
    state.cursors[TRAIL_END] += 1


def attach(state: State, watch: int, literal: int) -> None:
    state.next_watch[watch] = state.first_watch[literal]
    state.first_watch[literal] = watch


def propagate(state: State) -> int:
    """Draw every consequence of the literals that are not fixed. Gives a false clause, or NONE."""
    done = state.cursors[FIXED_END]
    conflict = NONE
    while conflict == NONE and done < state.cursors[TRAIL_END]:
        false = state.trail[done] ^ 1
        done += 1
        watch = state.first_watch[false]
        state.first_watch[false] = NONE
        while watch != NONE:
            following = state.next_watch[watch]
            if conflict != NONE:
                attach(state, watch, false)
            elif not state.deleted[watch >> 1]:
                conflict = visit(state, watch)
            watch = following
    return conflict


def visit(state: State, watch: int) -> int:
    """A watched literal has become false. Gives its clause if all of that is false, or NONE."""
    literals, is_true, clause = state.literals, state.is_true, watch >> 1
    start = state.starts[clause]
    mine, other = start + (watch & 1), literals[start + 1 - (watch & 1)]
    conflict = NONE
    if not is_true[other]:
        for i in range(start + 2, state.starts[clause + 1]):
            if not is_true[literals[i] ^ 1]:
                literals[mine], literals[i] = literals[i], literals[mine]
                break
        else:  # the other watched literal is the clause's last hope
            if is_true[other ^ 1]:
                conflict = clause
            else:
                make_true(state, other, clause)
    attach(state, watch, literals[mine])
    return conflict


def fix_trail(state: State) -> None:
    """Log a unit clause for each literal that has newly become true for good."""
    while state.cursors[FIXED_END] < state.cursors[TRAIL_END]:
        literal, number = state.trail[state.cursors[FIXED_END]], state.cursors[NEXT_NUMBER]
        log_step(state, number, literal, state.reason[literal >> 1], NONE)
        state.is_fixed[literal >> 1] = True
        state.reason[literal >> 1] = number
        state.cursors[FIXED_END] += 1
        state.cursors[NEXT_NUMBER] += 1


def log_step(state: State, number: int, unit: int, conflict: int, lemma: int) -> None:
    """Log the clause that is false once the `unit` or `lemma` is, and the reasons behind that."""
    header = state.cursors[LOG_END]
    state.cursors[LOG_END] += HEADER
    supposed = 0 if lemma == NONE else meet(state, lemma, 0)  # these variables need no reason
    log_hint(state, conflict)
    met = meet(state, conflict, supposed)
    if lemma != NONE:
        for i in range(state.cursors[TRAIL_END] - 1, state.cursors[FIXED_END] - 1, -1):
            variable = state.trail[i] >> 1
            if state.is_met[variable] and state.reason[variable] != NONE:
                log_hint(state, state.reason[variable])
                met = meet(state, state.reason[variable], met)
    for i in range(met):
        variable = state.met[i]
        state.is_met[variable] = False
        if i >= supposed and state.is_fixed[variable]:
            log_hint(state, state.reason[variable])
    state.log[header] = number
    state.log[header + 1] = unit
    state.log[header + 2] = state.cursors[LOG_END] - header - HEADER


def meet(state: State, clause: int, met: int) -> int:
    """Add the clause's variables to the `met` that are met so far, and count them all."""
    for i in range(state.starts[clause], state.starts[clause + 1]):
        variable = state.literals[i] >> 1
        if not state.is_met[variable]:
            state.is_met[variable] = True
            state.met[met] = variable
            met += 1
    return met


def log_hint(state: State, clause: int) -> None:
    state.log[state.cursors[LOG_END]] = clause
    state.cursors[LOG_END] += 1
