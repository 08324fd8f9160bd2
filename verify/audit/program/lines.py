"""The ways in which programs miss or invent lines. Each says which lines, on any board."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ....solvers.boards.board import Board, Cells
from ....solvers.boards.families import build, spec_of

Step = tuple[int, int]

_DIRECTIONS = {
    (0, 1): "across",
    (1, 0): "down",
    (1, 1): "down and to the right",
    (1, -1): "down and to the left",
}


class LineSlip(NamedTuple):
    id: str
    words: str
    lines: Callable[[Board], tuple[Cells, ...]]
    """Those that are missed, or invented."""


def line_slips(board: Board) -> Iterator[Iterable[LineSlip]]:
    """Kind by kind, the likeliest first. Only those that suit this board."""
    spec = spec_of(board)
    if board.overlay or board.dominated or board.is_maximal:
        return
    if spec and len(spec.sides) == 2:
        for count in range(1, len(_DIRECTIONS) + 1):
            yield map(_lost_directions, combinations(_DIRECTIONS, count))
    if spec and spec.family == "run" and len(spec.sides) == 2:
        slanting = [step for step in _DIRECTIONS if step != (1, 0)]
        for count in range(1, len(slanting) + 1):
            choices = product(combinations(slanting, count), (True, False))
            yield (_leaks(steps, carries=carries) for steps, carries in choices)
        yield map(_gained_diagonals, ("down", "up"))
        yield map(_gained_diagonals, ("main", "all"))
    yield [_missing("the first line", lambda one: one.lines[:1])]
    yield [_missing("the last line", lambda one: one.lines[-1:])]
    yield [_missing("all but the first line", lambda one: one.lines[1:])]
    yield [_missing("the lines of one cell", lambda one: (x for x in one.lines if len(x) == 1))]
    yield [_missing("the lines of over two cells", lambda one: (x for x in one.lines if x[2:]))]


def _missing(words: str, lines: Callable[[Board], Iterable[Cells]]) -> LineSlip:
    return LineSlip("missing-lines", words, lambda board: tuple(lines(board)))


def _extra(words: str, lines: Callable[[Board], Iterable[Cells]]) -> LineSlip:
    return LineSlip(
        "extra-lines", words, lambda board: tuple(sorted(set(lines(board)) - set(board.lines)))
    )


def _going(steps: Iterable[Step]) -> str:
    return "the lines going " + "; ".join(_DIRECTIONS[step] for step in steps)


def _lost_directions(steps: tuple[Step, ...]) -> LineSlip:
    def lines(board: Board) -> Iterator[Cells]:
        return (line for line in board.lines if any(map(partial(_runs, board, line), steps)))

    return _missing(_going(steps), lines)


def _runs(board: Board, line: Cells, step: Step) -> bool:
    """Whether a line lies along a direction."""
    geometry = board.geometry
    if not geometry or not geometry.sides:
        return False
    tracks = {step[1] * r - step[0] * c for r, c in (geometry.places[cell] for cell in line)}
    if geometry.wrap and all(step) and len(set(geometry.sides)) == 1:
        tracks = {track % geometry.sides[0] for track in tracks}
    return len(tracks) == 1


def _leaks(steps: tuple[Step, ...], *, carries: bool) -> LineSlip:
    """Runs that go past the end of a row: on into the next row, or round to its own start."""

    def lines(board: Board) -> Iterator[Cells]:
        spec = spec_of(board)
        if not spec or not spec.length or not board.geometry:
            return
        (rows, cols), run = spec.sides, spec.length
        cell = {place: number for number, place in enumerate(board.geometry.places)}
        for r, c, (down, right) in product(range(rows), range(cols), steps):
            walk = [(r + i * down, c + i * right) for i in range(run)]
            places = {(r + (c // cols if carries else 0), c % cols) for r, c in walk}
            if places <= cell.keys() and (len(places) == run or carries):
                yield tuple(sorted(cell[place] for place in places))

    where = "on into the next row" if carries else "round to its start"
    return _extra(f"{_going(steps)}, wrapped past the end of a row, {where}", lines)


def _gained_diagonals(diagonals: str) -> LineSlip:
    def lines(board: Board) -> Iterable[Cells]:
        spec = spec_of(board)
        return build(spec.with_options(diagonals=diagonals)).lines if spec else ()

    return _extra(f"the lines of diagonals={diagonals}", lines)
