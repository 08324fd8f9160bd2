"""A seeded local search for cheap blockers, with penalties on the lines as in set covering.

It keeps a set of cells that is just cheaper than the best blocker, and swaps cells until that set
meets every line. A line that stays unmet gains in penalty, which leads the search out of dead ends.
"""

from typing import Any, NamedTuple

import numpy as np

from ..boards.board import Board, Cells
from ..boards.search import Errand, News
from ..runtime.errors import Undecided
from ..runtime.native import Array, all_raw, inline, kernel
from .packing import packings

_STINT = 4_000_000  # looks at a cell of a line, which is about a hundredth of a second
_IDLE_STINTS = 100  # it gives up after so many with no gain, and as many as the gains took
_SAMPLE = 256  # cells of a large set among which one is chosen to leave
_TABU = 3  # the most steps for which a cell that has left stays out
_SIZE, _UNMET, _COST, _BEST, _STEP, _FOUND = range(6)


class _Walk(NamedTuple):
    """The line l has the cells cells[line_starts[l] : line_starts[l + 1]], and vice versa."""

    line_starts: Array
    cells: Array
    cell_starts: Array
    lines: Array
    weight: Array
    chosen: Array
    """The cells, with those of the set first."""
    place: Array
    """Of each cell in `chosen`."""
    score: Array
    """The penalties of the lines that a cell alone meets, or would meet if it joined."""
    moved: Array
    """The step at which a cell last joined or left."""
    unmet: Array
    """The lines, with the unmet ones first."""
    line_place: Array
    meeting: Array
    """How many cells of the set lie on a line."""
    sole: Array
    """The exclusive or of those cells, which names the cell if there is just one."""
    penalty: Array
    best: Array
    tally: Array
    """The set's size, unmet lines and cost; the best cost, the step, and the blockers found."""


def good_blockers(errand: Errand) -> list[Cells]:
    """It tells ever cheaper blockers, and the bound that disjoint lines give. It lists nothing."""
    board = errand.board
    if board.has_quotas:
        raise Undecided("it knows no quotas")
    (packing,) = packings(board.lines, effort=0)
    least = sum(min(board.weights[cell] for cell in line) for line in packing)
    errand.tell(News(least))
    weightless = {cell for cell, weight in enumerate(board.weights) if not weight}
    walk = _start(board, list(filter(weightless.isdisjoint, board.lines)))
    stint = last_gain = 0
    while walk.tally[_BEST] > least and stint < 2 * last_gain + _IDLE_STINTS:
        before, stint = walk.tally[_BEST], stint + 1
        _search(walk, max(_STINT, 4 * len(walk.cells)), least, stint)
        if walk.tally[_BEST] < before:
            blocker = weightless.union(np.flatnonzero(walk.best).tolist())
            errand.tell(News(least, tuple(sorted(blocker))))
            last_gain = stint
    raise Undecided("it only looks for good sets")


def _start(board: Board, lines: list[Cells]) -> _Walk:
    """With the empty set."""
    lengths = np.array(list(map(len, lines)), np.int64)
    cells = np.fromiter((cell for line in lines for cell in line), np.int64)
    degrees = np.bincount(cells, minlength=board.cells)
    owners = np.repeat(np.arange(len(lines)), lengths)
    return _Walk(
        line_starts=np.append(0, lengths.cumsum()),
        cells=cells,
        cell_starts=np.append(0, degrees.cumsum()),
        lines=owners[cells.argsort(kind="stable")],
        weight=np.array(board.weights, np.int64),
        chosen=np.arange(board.cells),
        place=np.arange(board.cells),
        score=degrees,
        moved=np.full(board.cells, -_TABU),
        unmet=np.arange(len(lines)),
        line_place=np.arange(len(lines)),
        meeting=np.zeros(len(lines), np.int64),
        sole=np.zeros(len(lines), np.int64),
        penalty=np.ones(len(lines), np.int64),
        best=np.zeros(board.cells, np.int64),
        tally=np.array([0, len(lines), 0, board.full_size + 1, 0, 0]),
    )


@inline
def _swap_to(order: Any, place: Any, item: int, at: int) -> None:
    other = order[at]
    order[place[item]], place[other] = other, place[item]
    order[at], place[item] = item, at


@inline
def _add_to_scores(walk: Any, line: int, amount: int) -> int:
    first, stop = walk.line_starts[line], walk.line_starts[line + 1]
    for at in range(first, stop):
        walk.score[walk.cells[at]] += amount
    return int(stop - first)


@inline
def _move(walk: Any, cell: int, joins: bool) -> int:
    """The cell joins the set or leaves it. Gives the work done."""
    tally, change, own = walk.tally, 1 if joins else -1, walk.score[cell]
    _swap_to(walk.chosen, walk.place, cell, tally[_SIZE] - (not joins))
    tally[_SIZE] += change
    tally[_COST] += change * walk.weight[cell]
    walk.moved[cell] = tally[_STEP]
    work = walk.cell_starts[cell + 1] - walk.cell_starts[cell]
    for at in range(walk.cell_starts[cell], walk.cell_starts[cell + 1]):
        line = walk.lines[at]
        others = walk.meeting[line] - (not joins)
        if others == 0:
            _swap_to(walk.unmet, walk.line_place, line, tally[_UNMET] - joins)
            tally[_UNMET] -= change
            work += _add_to_scores(walk, line, -change * walk.penalty[line])
        elif others == 1:
            other = walk.sole[line] if joins else walk.sole[line] ^ cell
            walk.score[other] -= change * walk.penalty[line]
        walk.meeting[line] += change
        walk.sole[line] ^= cell
    walk.score[cell] = own
    return int(work)


@inline
def _is_better(walk: Any, cell: int, rival: int, sign: int) -> bool:
    """By its score for each unit of weight, high or low, and then by having waited longer."""
    if rival < 0:
        return True
    lead = (
        float(walk.score[cell]) * walk.weight[rival] - float(walk.score[rival]) * walk.weight[cell]
    )
    return bool(sign * lead > 0 or (lead == 0 and walk.moved[cell] < walk.moved[rival]))


@inline
def _cheapest_to_lose(walk: Any, newest: int) -> int:
    size, found = walk.tally[_SIZE], -1
    for turn in range(min(size, _SAMPLE)):
        cell = walk.chosen[turn if size <= _SAMPLE else int(np.random.random() * size)]
        if cell != newest and _is_better(walk, cell, found, -1):
            found = cell
    return newest if found < 0 else found


@inline
def _best_to_gain(walk: Any, line: int) -> int:
    first, stop, found = walk.line_starts[line], walk.line_starts[line + 1], -1
    latest = walk.tally[_STEP] - 1 - int(np.random.random() * _TABU)
    for at in range(first, stop):
        cell = walk.cells[at]
        if walk.moved[cell] <= latest and _is_better(walk, cell, found, 1):
            found = cell
    return found if found >= 0 else int(walk.cells[np.random.randint(first, stop)])


@kernel
def _search(arrays: _Walk, work: int, least: int, seed: int) -> None:
    walk = all_raw(arrays)
    tally = walk.tally
    np.random.seed(seed)
    while work > 0:
        tally[_STEP] += 1
        newest = -1
        if tally[_UNMET] == 0:
            tally[_BEST], tally[_FOUND] = tally[_COST], tally[_FOUND] + 1
            for cell in range(len(arrays.best)):
                walk.best[cell] = walk.place[cell] < tally[_SIZE]
            if tally[_BEST] <= least:
                return
        else:
            newest = _best_to_gain(walk, walk.unmet[int(np.random.random() * tally[_UNMET])])
            work -= _move(walk, newest, True)
        while tally[_COST] >= tally[_BEST]:
            work -= _move(walk, _cheapest_to_lose(walk, newest), False)
            work -= min(tally[_SIZE], _SAMPLE)
            newest = newest if newest >= 0 and walk.place[newest] < tally[_SIZE] else -1
        for at in range(tally[_UNMET] if tally[_FOUND] else 0):  # the first blocker is greedy
            walk.penalty[walk.unmet[at]] += 1
            work -= _add_to_scores(walk, walk.unmet[at], 1)
