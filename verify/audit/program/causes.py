"""Why a program is wrong: lines that it misses or invents, which give its whole table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice, product

from ....solvers.boards.board import Board, Cells, Grid, Plain
from ....solvers.boards.families import grid_board
from ....solvers.runtime.budget import Budget
from ...answers.counting import count_table
from ...text import plural
from ..diagnoses import Case
from ..results import Diagnosis

_DIRECTIONS = {
    (0, 1): "across",
    (1, 0): "down",
    (1, 1): "down and to the right",
    (1, -1): "down and to the left",
}
_RIGHT_IF = "the program's table is what comes out if one"
_OTHERS_NAMED = 2
_SINGLE_LINES = 3_000  # the most invented lines to try one by one

Step = tuple[int, int]


def line_causes(case: Case, budget: Budget) -> tuple[Diagnosis, ...]:
    """The first kind of mistake that explains the table, which cannot tell mirror images apart."""
    if not case.board.is_plain or case.fits(case.expected):  # then only a stated total is wrong
        return ()
    board = Plain(case.board)

    def explains(guess: Diagnosis) -> bool:
        budget.check()
        other = Plain(Board(board.cells, set(board.lines).symmetric_difference(guess.lines)))
        if not guess.lines or not case.may_fit(other):
            return False
        return case.fits(case.meaning.expected(other, count_table(other, budget).counts, budget))

    for guesses in (_lost_directions, _leaks, _gained_directions):
        if found := list(filter(explains, guesses(board))):
            first = found[0]
            others = [one for one in found if one.lines != first.lines][:_OTHERS_NAMED]
            texts = [first.text, *(one.text.replace(_RIGHT_IF, "or if one") for one in others)]
            return (replace(first, text=", ".join(texts)),)
    return tuple(islice(filter(explains, _single_lines(board)), 1))


def _missing(lines: Iterable[Cells], which: str) -> Diagnosis:
    lost = tuple(sorted(set(lines)))
    text = f"{_RIGHT_IF} leaves out the {plural(len(lost), 'line')} {which}"
    return Diagnosis("missing-lines", text, lost)


def _extra(board: Plain, lines: Iterable[Cells], which: str) -> Diagnosis:
    gained = tuple(sorted(set(lines) - set(board.lines)))
    text = f"{_RIGHT_IF} adds the {plural(len(gained), 'line')} {which}"
    return Diagnosis("extra-lines", text, gained)


def _step_sets() -> Iterator[tuple[tuple[Step, ...], str]]:
    """Each choice of directions, the fewest first, with its words."""
    for count in range(1, len(_DIRECTIONS) + 1):
        for steps in combinations(_DIRECTIONS, count):
            yield steps, "; ".join(_DIRECTIONS[step] for step in steps)


def _lost_directions(board: Plain) -> Iterator[Diagnosis]:
    grid = board.grid
    if grid is None:
        return
    along = {step: [one for one in board.lines if _runs(grid, one, step)] for step in _DIRECTIONS}
    for steps, words in _step_sets():
        if all(along[step] for step in steps):
            yield _missing((line for step in steps for line in along[step]), f"going {words}")


def _runs(grid: Grid, line: Cells, step: Step) -> bool:
    """Whether a line lies along a direction."""
    tracks = {step[1] * r - step[0] * c for r, c in (grid.places[cell] for cell in line)}
    if grid.wrap and all(step) and grid.rows == grid.cols:
        tracks = {track % grid.rows for track in tracks}
    return len(tracks) == 1


def _leaks(board: Plain) -> Iterator[Diagnosis]:
    """Runs that go past the end of a row: on into the next row, or round to its own start."""
    grid = board.grid
    if grid is None or grid.family != "run" or grid.run is None:
        return
    rows, cols, run = grid.rows, grid.cols, grid.run
    cell = {place: number for number, place in enumerate(grid.places)}

    def lines(step: Step, *, carries: bool) -> Iterator[Cells]:
        for r, c in product(range(rows), range(cols)):
            walk = [(r + i * step[0], c + i * step[1]) for i in range(run)]
            places = {(r + (c // cols if carries else 0), c % cols) for r, c in walk}
            if all(0 <= r < rows for r, _ in places) and (len(places) == run or carries):
                yield tuple(sorted(cell[place] for place in places if place in cell))

    for (steps, words), carries in product(_step_sets(), (True, False)):
        if (1, 0) not in steps:
            leaked = (line for step in steps for line in lines(step, carries=carries))
            yield _extra(board, leaked, f"going {words}, wrapped past the end of a row")


def _gained_directions(board: Plain) -> Iterator[Diagnosis]:
    if board.grid and board.grid.diagonals != "all":
        for diagonals in ("down", "up", "main", "all"):
            other = grid_board(replace(board.grid, diagonals=diagonals))
            yield _extra(board, other.lines, f"of diagonals={diagonals}")


def _single_lines(board: Plain) -> Iterator[Diagnosis]:
    yield from (_missing([line], "shown, or one like it") for line in board.lines)
    lengths = dict.fromkeys([*map(len, board.lines), *range(1, board.cells + 1)])
    lines = (line for length in lengths for line in combinations(range(board.cells), length))
    for line in islice(lines, _SINGLE_LINES):
        yield _extra(board, [line], "shown, or one like it")
