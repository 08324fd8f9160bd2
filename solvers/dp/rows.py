"""The row-transfer DP for `run` boards. It shares no code with the frontier sweep.

After a row, a state holds for each column the marked run that ends there going down, down-right
and down-left. The clamp records a run as 0 once it has no room to reach the line's length.
A state's polynomial is kept modulo one number at a time, 2^64 first, and the Chinese remainder
theorem joins the passes.
"""

from dataclasses import dataclass
from math import comb, gcd
from typing import Any

import numpy as np

from ..boards.board import NOTHING_FIXED, Board, Fixed, Grid
from ..runtime.budget import Budget, show_bytes
from ..runtime.errors import BadInput, Undecided
from ..runtime.native import Array, inline, kernel, prefetch, raw

_MOST_COLUMNS = 20


@dataclass(frozen=True)
class Transfer:
    counts: list[int]
    frontier: list[int]
    """The number of states after each row."""
    legal_rows: int


def transfer(
    board: Board,
    budget: Budget,
    fixed: Fixed = NOTHING_FIXED,
    *,
    clamp: bool = True,
    frontier_through: int | None = None,
) -> Transfer:
    """F(k) for every k. With `frontier_through`, only the states of that many rows are counted."""
    grid = board.grid
    if not grid or grid.run is None or grid.family != "run" or grid.wrap:
        raise BadInput(f"the rows engine counts run boards without wrap, not {board.name}")
    centre = [(grid.rows // 2, grid.cols // 2)] * grid.free
    marked = [grid.places[cell] for cell in fixed.marked] + centre
    unmarked = [grid.places[cell] for cell in fixed.unmarked]
    layout = _Layout(grid, grid.run, marked, unmarked, clamp)
    if frontier_through is not None:
        return Transfer([], _pass(layout, frontier_through, None, budget)[1], len(layout.legal))
    cells = grid.rows * grid.cols
    counts, product, modulus = [0] * (cells + 1), 1, 2**64
    while product <= comb(cells, cells // 2):
        residues, frontier = _pass(layout, layout.rows, modulus, budget)
        lift = pow(product, -1, modulus)
        counts = [
            c + (r - c) * lift % modulus * product for c, r in zip(counts, residues, strict=True)
        ]
        product *= modulus
        modulus = next(m for m in range(min(modulus, 2**62), 0, -1) if gcd(m, product) == 1)
    return Transfer(counts[grid.free :], frontier, len(layout.legal))


class _Layout:
    """The grid, turned so that its rows are short.

    A state is `run` − 1 planes for each direction: bit c of plane j says that the run ending in
    column c is longer than j.
    """

    def __init__(
        self, grid: Grid, run: int, marked: list[tuple[int, int]], unmarked: list[tuple[int, int]],
        clamp: bool,
    ) -> None:  # fmt: skip
        turn = -1 if grid.cols > grid.rows else 1
        self.rows, self.cols = (grid.rows, grid.cols)[::turn]
        if self.cols > _MOST_COLUMNS:
            raise Undecided(f"the rows engine takes a shorter side of at most {_MOST_COLUMNS}")
        self.run, self.diagonals, self.clamp = min(run, self.rows + 1), grid.diagonals, clamp
        self.marked, self.unmarked = ([p[::turn] for p in ps] for ps in (marked, unmarked))
        self.planes = max(1, self.run - 1)
        self.words = -(-3 * self.planes // (63 // self.cols))
        self.legal = [row for row in range(1 << self.cols) if "1" * self.run not in f"{row:b}"]

    def choices(self, row: int) -> Array:
        on, off = (sum(1 << c for r, c in ps if r == row) for ps in (self.marked, self.unmarked))
        return np.array([bits for bits in self.legal if bits & (on | off) == on], np.int64)

    def kept(self, row: int) -> Array:
        """For each direction and length from 1, the columns where such a run is recorded."""
        masks = np.zeros((3, self.planes), np.int64)
        for d, c in np.ndindex(3, self.cols):
            room = min(self.rows - 1 - row, (self.rows, self.cols - 1 - c, c)[d])
            for length in range(1, self.run) if self._counts(d, row, c) else ():
                masks[d, length - 1] |= (not self.clamp or length + room >= self.run) << c
        return masks.ravel()

    def _counts(self, d: int, row: int, col: int) -> bool:
        """Whether lines pass through the place going down (0), down-right (1) or down-left (2)."""
        if d and self.diagonals == "main":
            return self.rows == self.cols and col == (row if d == 1 else self.cols - 1 - row)
        return not d or self.diagonals in ("all", "down" if d == 1 else "up")


def _pass(
    layout: _Layout, rows: int, modulus: int | None, budget: Budget
) -> tuple[list[int], list[int]]:
    """The counts modulo `modulus` (none if that is None), and the states after each row."""
    words = layout.words
    states, terms = np.zeros(words, np.int64), np.ones(1, np.int64)
    length, frontier = int(modulus is not None), []
    for row in range(rows):
        choices, kept = layout.choices(row), layout.kept(row)
        marks = np.array([int(bits).bit_count() for bits in choices], np.int64)
        grown = length + int(marks.max(initial=0)) if modulus else 0
        count, done, found = len(states) // words, 0, 0
        slots, reached, sums = np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros(0, np.int64)
        scratch = np.zeros(6 * layout.planes + len(choices) * (words + 2), np.int64)
        while done < count:
            budget.check()
            if found + len(choices) >= len(reached) // words:
                room = found + found // 2 + 4 * len(choices) + 1
                if terms.nbytes + states.nbytes + room * (8 * (grown + words) + 16) > budget.room:
                    raise Undecided(
                        f"row {row + 1} has over {found:,} states, which do not fit in "
                        f"{show_bytes(budget.memory)}; the frontier engine needs far less"
                    )
                reached.resize(room * words, refcheck=False)
                sums.resize(room * grown, refcheck=False)
                slots = np.zeros(2 << room.bit_length(), np.int32)
                _index(reached, found, words, slots)
            stop = min(count, done + 1 + 4_000_000 // (len(choices) + 1) // (1 + length // 32))
            done, found = _transfer(
                states, terms, length, done, stop, words, layout.cols, layout.run, choices, marks,
                kept, scratch, slots, reached, sums, grown, found, (modulus or 0) % 2**64,
            )  # fmt: skip
            budget.progress(f"row {row + 1} of {rows}", done, count)
        reached.resize(found * words, refcheck=False)
        sums.resize(found * grown, refcheck=False)
        states, terms, length = reached, sums, grown
        frontier.append(found)
    counts = [0] * (layout.rows * layout.cols + 1)
    for at, term in enumerate(terms.view(np.uint64).tolist() if modulus else ()):
        counts[at % length] += term
    return counts, frontier


@inline
def _home(state: Any, at: int, words: int, size: int) -> Any:
    mixed = 0
    for word in range(words):
        mixed = (mixed + state[at + word]) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
    return (mixed * 0x2545F4914F6CDD1D >> 31) & (size - 1)


@kernel
def _index(states: Array, count: int, words: int, slots: Array) -> None:
    slot = raw(slots)
    for number in range(count):
        at = _home(raw(states), number * words, words, len(slots))
        while slot[at]:
            at = (at + 1) & (len(slots) - 1)
        slot[at] = number + 1


@kernel
def _transfer(
    states: Array, terms: Array, length: int, done: int, stop: int, words: int, cols: int,
    run: int, choices: Array, marks: Array, kept_masks: Array, scratch: Array, slots: Array,
    reached: Array, sums: Array, grown: int, found: int, modulus: int,
) -> tuple[int, int]:  # fmt: skip
    """Lay each legal row under the states from `done` on, until the arrays must grow."""
    state, term, choice, kept = raw(states), raw(terms), raw(choices), raw(kept_masks)
    work, slot, known, total = raw(scratch), raw(slots), raw(reached), raw(sums)
    planes, full, per_word = len(kept_masks) // 3, (1 << cols) - 1, 63 // cols
    shape, queue, entry = 3 * planes, 6 * planes, words + 2
    while done < stop and (found + len(choices)) * words < len(reached):
        # What the next state would be under a full row; a real row masks it.
        blocked = 0
        for d in range(3):
            longer, alive = full, 0  # `alive` has the columns whose run the clamp keeps
            for j in range(planes):
                p = d * planes + j
                alive |= longer & kept[p]
                work[p] = longer
                old = state[done * words + p // per_word] >> (p % per_word * cols) & full
                longer = (old, old << 1 & full, old >> 1)[d]
            blocked |= longer if run > 1 else full
            for j in range(planes):
                work[d * planes + j] &= alive
        for word in range(words):
            work[shape + word] = 0
        repeat = 0
        for p in range(3 * planes):
            work[shape + p // per_word] |= work[p] << (p % per_word * cols)
            repeat |= 1 << (p % per_word * cols)
        waiting = queue
        for i in range(len(choices)):
            if not choice[i] & blocked:
                for word in range(words):
                    work[waiting + word] = work[shape + word] & choice[i] * repeat
                work[waiting + words] = _home(work, waiting, words, len(slots))
                work[waiting + words + 1] = raw(marks)[i]
                prefetch(slot, work[waiting + words])
                waiting += entry
        low, high = 0, length
        while low < high and not term[done * length + low]:
            low += 1
        while low < high and not term[done * length + high - 1]:
            high -= 1
        for item in range(queue, waiting, entry):
            at, number = work[item + words], -1
            while number < 0 and slot[at]:
                number = slot[at] - 1
                for word in range(words):
                    if known[(slot[at] - 1) * words + word] != work[item + word]:
                        number = -1
                at = (at + 1) & (len(slots) - 1)
            if number < 0:
                number, found, slot[at] = found, found + 1, found + 1
                for word in range(words):
                    known[number * words + word] = work[item + word]
            work[item] = number * grown + work[item + words + 1]
            prefetch(total, work[item] + low)
            prefetch(total, work[item] + low + 8)
        for item in range(queue, waiting, entry):
            target = work[item]
            for k in range(low, high):
                value = total[target + k] + term[done * length + k]
                total[target + k] = value - modulus if value >= modulus else value
        done += 1
    return done, found
