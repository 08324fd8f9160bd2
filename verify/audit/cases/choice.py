"""Which cases an audit tries, given the board or its template, and what the program is told."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice, product
from random import Random
from typing import Any, NamedTuple

from ....solvers.boards.board import Board
from ....solvers.boards.families import RANDOM_FAMILIES, Spec, graphs
from ....solvers.runtime import limits
from ....solvers.runtime.errors import BadInput, TooLarge
from ...files.boards import load_board
from ...options import AuditingCommand
from . import any_board, maps, ranges
from .case import Case, Values, names_in, require_known, with_values
from .ranges import Variable

_MOST_GIVEN = 10_000  # cases that a user lists
_MOST_VARIANTS = 40  # maps or seeds, for one choice of the sides
_SHORTER_RUNS_UP_TO = 6  # the side, past which only the board's own run is tried
_SEEDS_APART = 600_000  # between the graphs of one --seed and the next


def _none_smaller(case: Case) -> Iterable[Case]:
    return ()


class Cases(NamedTuple):
    in_order: list[Case]
    """The smallest come first."""
    smaller: Callable[[Case], Iterable[Case]] = _none_smaller
    """Those that a failed case may shrink to."""


def cases_for(
    options: AuditingCommand, variables: Sequence[Variable], told: Collection[str]
) -> Cases:
    """`told` has the names that the program gets."""
    if options["cases"] is not None:
        return Cases(_in_order(_given(options["cases"])))
    random, board = Random(options["seed"]), options["board"]
    if isinstance(board, str):
        require_known(board, [variable.name for variable in variables], "--board")
    if not variables and set(told) == {"board"} and not _is_random(board):
        return _of_any_kind(options, random)
    if board is None:
        raise BadInput("say which boards the program is for, such as --board run4:6x7")
    source = board if isinstance(board, str) else load_board(board)
    own = [_filled(source, values) for values in ranges.combinations_of(variables, random)]
    template = source if variables and isinstance(source, str) else str(own[-1].spec)
    cases = _up_to(own, template, told, random)
    cases += (_askable(Case(one), own[-1], told) for one in _more_boards(options))
    cases = _in_order(_within(cases, options["max_cells"]))
    for case in cases[-1:]:
        _require_told(case, told)
    if "map" in told and not all(map(_has_its_map, cases)):
        return Cases(_with_maps(cases, random), _with_a_square_back)
    if _is_random(cases[-1].source) and not (cases[-1].spec and cases[-1].spec.has("seed")):
        return Cases(_with_seeds(cases, options["seed"]))

    def smaller(case: Case) -> Iterable[Case]:
        if case.key != _filled(source, case.values).key:  # its sides are smaller already
            return ()
        return (_filled(source, one) for one in ranges.below(variables, case.values))

    return Cases(cases, smaller)


def _given(pairs: Iterable[Any]) -> list[Case]:
    cases = []
    for pair in islice(pairs, _MOST_GIVEN + 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not isinstance(pair[0], str):
            raise BadInput(f"each of the cases is a pair of a text and a board, not {pair!r:.60}")
        cases.append(
            Case(pair[1] if isinstance(pair[1], str) else load_board(pair[1]), {}, pair[0])
        )
    if not 0 < len(cases) <= _MOST_GIVEN:
        raise BadInput(f"there must be from 1 to {_MOST_GIVEN:,} cases")
    return cases


def _in_order(cases: Iterable[Case]) -> list[Case]:
    def key(case: Case) -> tuple[int, ...]:
        return case.size, *(one for one in case.values.values() if isinstance(one, int))

    return sorted(cases, key=key)


def _is_random(board: object) -> bool:
    spec = Case(board).spec if isinstance(board, str | Board) else None
    return spec is not None and spec.family in RANDOM_FAMILIES


def _has_its_map(case: Case) -> bool:
    """Whether the user gave it, in the spec or in a file."""
    return case.spec is None or bool(case.spec.map)


def _filled(source: str | Board, values: Values) -> Case:
    return Case(with_values(source, values) if isinstance(source, str) else source, values)


def _more_boards(options: AuditingCommand) -> list[Board]:
    return list(map(load_board, options["boards"]))


def _of_any_kind(options: AuditingCommand, random: Random) -> Cases:
    named = [] if options["board"] is None else [load_board(options["board"])]
    alike = any_board.boards_like(next(iter(named), None), random)
    cases = _within(map(Case, dict.fromkeys([*alike, *named])), options["max_cells"])
    cases = sorted([*cases, *map(Case, _more_boards(options))], key=lambda case: case.board.cells)
    return Cases(cases, lambda case: map(Case, any_board.boards_below(case.board)))


def _within(cases: Iterable[Case], most_cells: int | None) -> list[Case]:
    if most_cells is None:
        return list(cases)
    if not 1 <= most_cells <= limits.CELLS:
        raise BadInput(f"--max-cells must be from 1 to {limits.CELLS:,}, not {most_cells}")
    kept = []
    for case in cases:
        with suppress(TooLarge):
            kept += [case] if case.board.cells <= most_cells else []
    if not kept:
        raise BadInput("no board of these rules is small enough; raise --max-cells")
    return kept


def _up_to(own: Sequence[Case], template: str, told: Collection[str], random: Random) -> list[Case]:
    """The user's own cases, and the same on smaller sides and with shorter runs."""
    tops = _tops(own[-1], template, told) if all(case.spec for case in own) else {}
    if not tops:
        return list(own)
    least = {name: min(2, top) if name == "run" else 1 for name, top in tops.items()}
    variables = [ranges.fixed(name, range(least[name], top + 1)) for name, top in tops.items()]
    # Which of the user's cases is made smaller is one more thing to vary.
    variables += [ranges.fixed("case", range(len(own)))] if own[1:] else []
    smaller = []
    for values in ranges.combinations_of(variables, random):
        case = own[int(str(values.get("case", 0)))]
        assert case.spec is not None
        resized = _resized(case.spec, values)
        if resized != case.spec and _is_worth_trying(resized, case.spec):
            smaller.append(replace(case, source=str(resized)))
    return [*filter(_is_fair, smaller), *own]


def _tops(case: Case, template: str, told: Collection[str]) -> dict[str, int]:
    """The measures of the board that the audit may lower, each with its value in this case.

    They are those that the program is told, unless the user has taken charge of the sides.
    """
    spec = case.spec
    family, _, sides = template.partition(",")[0].rpartition(":")
    if spec is None or spec.map or names_in(sides) or case.values.keys() & {"rows", "cols"}:
        return {}
    if spec.family in RANDOM_FAMILIES:
        is_told = not case.values or "cells" in told or "board" in told
        return {"vertices": spec.sides[0]} if is_told else {}
    with suppress(TooLarge):
        case.board  # noqa: B018 (a fault in the user's own spec must not be passed over)
    is_run_varied = names_in(family) or "run" in case.values
    names = ("rows", "cols") if is_run_varied else ("rows", "cols", "run")
    tops = {name: int(str(case.value(name))) for name in names if name in told}
    _require_no_doubt_of_size(template, spec, tops)
    return tops


def _require_no_doubt_of_size(template: str, spec: Spec, tops: dict[str, int]) -> None:
    head, _, options = template.partition(",")
    family, colon, _ = head.rpartition(":")
    sides = [top for name, top in tops.items() if name != "run"]
    for option, side in product(("size", "blocker"), sides):
        varied, is_given = re.subn(rf"(?i)\b{option} *= *{side}\b", f"{option}={{n}}", options)
        if is_given:
            written = "x".join("{n}" if one == side else str(one) for one in spec.sides)
            raise BadInput(
                f"{option}={side} equals a side, so it is unclear whether it shrinks with the "
                f"board. If it does, give --board '{family}{colon}{written},{varied}' --vary "
                f"n=1..{side}; if not, give the same with {option}={side}"
            )


def _resized(spec: Spec, values: Values) -> Spec:
    """With only one of the sides, a square stays square, and otherwise the other side stays."""
    numbers = {name: int(str(value)) for name, value in values.items()}
    if "vertices" in numbers:
        return replace(spec, sides=(numbers["vertices"],))
    if len(spec.sides) == 2:
        rows, cols = spec.sides
        if rows == cols:
            rows = cols = numbers.get("rows", numbers.get("cols", rows))
        spec = replace(spec, sides=(numbers.get("rows", rows), numbers.get("cols", cols)))
    return replace(spec, length=numbers.get("run", spec.length))


def _is_worth_trying(spec: Spec, own: Spec) -> bool:
    return spec.length == own.length or max(spec.sides) <= _SHORTER_RUNS_UP_TO


def _is_fair(case: Case) -> bool:
    """The user did not name it, so it must be an ordinary board of its family."""
    assert case.spec is not None
    if case.spec.family in RANDOM_FAMILIES:
        return True
    is_its_own_neighbour = case.spec.has("wrap") and case.spec.family == "run" and case.size == 1
    try:
        board = case.board
    except TooLarge:
        return True
    except BadInput:  # such as an even side with a free centre
        return False
    if case.values and board.size is not None and not 0 <= board.size <= board.full_size:
        return False  # the range of a varied size was meant for the user's own sides
    return board.ground.cells > 0 and () not in board.lines and not is_its_own_neighbour


def _askable(case: Case, own: Case, told: Collection[str]) -> Case:
    """One of `--boards`. It may differ from the user's board only in what the program is told."""
    if "board" in told or "edges" in told:
        return case
    values = {name: case.value(name) for name in ("rows", "cols", "run") if name in told}
    spec = own.spec and _resized(own.spec, values)
    if spec and "map" in told and case.spec and case.spec.map and case.spec.sides == spec.sides:
        spec = spec.with_map(case.spec.map)
    if not spec or Case(str(spec)).board != case.board:
        raise BadInput(f"the command cannot be asked for {case.name}: its rules are {own.name}")
    return case


def _require_told(case: Case, told: Collection[str]) -> None:
    """What is drawn, or drawn at random, can reach the program only by its own placeholder."""
    if "board" in told or not case.spec:
        return
    with suppress(TooLarge):
        case.board  # noqa: B018 (a fault in the spec comes before any advice)
    needs = {
        "map": "#" in "".join(case.spec.map) and "edges" not in told and not case.values,
        "edges": case.spec.family in RANDOM_FAMILIES,
        "weights": case.spec.has("weights"),
    }
    for name, is_needed in needs.items():
        if is_needed and name not in told:
            raise BadInput(f"the program needs {{{name}}} to know the board {case.title}")


def _variants(cases: Sequence[Case], kinds: int) -> Iterator[tuple[Case, Spec, int]]:
    """Each case with how many maps or seeds it gets. The largest gets every kind."""
    usual = max(1, min(_MOST_VARIANTS, ranges.ALL_TRIED // len(cases)))
    for case in cases:
        if case.spec is None:
            raise BadInput(f"{case.title} is no spec, as the other boards are")
        yield case, case.spec, max(usual, kinds) if case is cases[-1] else usual


def _with_maps(cases: Sequence[Case], random: Random) -> list[Case]:
    found = []
    for case, spec, wanted in _variants(cases, kinds=12):
        case.value("map")  # it refuses a board that can have none
        if spec.map or not 0 < case.size <= limits.CELLS:
            found.append(case)
            continue
        is_small = case.size <= maps.TRIED_WHOLE
        chosen = maps.all_maps(spec) if is_small else islice(maps.some_maps(spec, random), wanted)
        drawn = (replace(case, source=str(spec.with_map(rows))) for rows in dict.fromkeys(chosen))
        found += (one for one in drawn if not spec.has("free") or _is_fair(one))
    return found


def _with_a_square_back(case: Case) -> Iterator[Case]:
    if case.spec and case.spec.map:
        for rows in maps.with_a_square_back(case.spec.map):
            yield replace(case, source=str(case.spec.with_map(rows)))


def _with_seeds(cases: Sequence[Case], seed: int) -> list[Case]:
    seeds = count(abs(seed) * _SEEDS_APART)
    return [
        replace(case, source=str(spec.with_options(seed=str(next(seeds)))))
        for case, spec, wanted in _variants(cases, graphs.KINDS)
        for _ in range(min(wanted, max(graphs.KINDS, case.size)))
    ]


def require_all_used(
    variables: Sequence[Variable], texts: Iterable[object], told: Collection[str]
) -> None:
    used = {*told, *(name for text in texts if isinstance(text, str) for name in names_in(text))}
    for variable in variables:
        if variable.name not in used:
            raise BadInput(
                f"--vary gives {variable.name}, but {{{variable.name}}} stands neither in --board "
                "nor in what the program gets"
            )
