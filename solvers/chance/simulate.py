"""Dealing and playing the real game. It shares nothing with the exact route but the boards.

Each block of games has a random stream of its own, so a seed gives the same result on any number
of threads.
"""

from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..boards.board import Board
from ..runtime.budget import Budget
from ..runtime.native import Array, inline, kernel, raw
from ..runtime.tasks import run_tasks

_BLOCK_WORK = 20_000_000


@dataclass(frozen=True)
class Games:
    """For each board, the games whose first line came at each draw; the last bin is "never"."""

    first: list[int]
    second: list[int]
    first_wins: int


def play(
    first: Board, second: Board | None, balls: int, games: int, seed: int, budget: Budget
) -> Games:
    """Play until each board has a line or the balls run out.

    The first board is dealt random balls. The second, if any, holds every ball in a random place,
    but is marked only by those that the first lacks.
    """
    boards = [first, second or Board(0, [])]
    lines = [
        [cell + first.cells * who for cell in line] for who in (0, 1) for line in boards[who].lines
    ]
    through: list[list[int]] = [[] for _ in range(first.cells + boards[1].cells)]
    for number, line in enumerate(lines):
        for cell in line:
            through[cell].append(number)
    starts = np.cumsum([0, *map(len, through)], dtype=np.int64)
    members = np.array([number for numbers in through for number in numbers], np.int64)
    lengths = np.array(list(map(len, lines)), np.int32)
    ready = [0 if () in board.lines else balls + 1 for board in boards]
    block = max(1, _BLOCK_WORK // (1 + balls + len(members) + len(lines)))

    def work(start: int, budget: Budget) -> Array:
        budget.check()
        stream = np.random.SeedSequence([abs(seed), seed < 0, start]).generate_state(4, np.uint64)
        tally = np.zeros(2 * (balls + 2) + 1, np.int64)
        _play(
            starts, members, lengths, lengths.copy(), first.cells, second is not None, ready[0],
            ready[1], np.arange(balls), np.arange(balls), min(block, games - start), stream, tally,
        )  # fmt: skip
        return tally

    total, blocks = np.zeros(2 * (balls + 2) + 1, np.int64), range(0, games, block)
    with closing(run_tasks(work, blocks, budget)) as tallies:
        for done, (_, tally) in enumerate(tallies, 1):
            total += tally
            budget.progress("simulating", done, len(blocks))
    return Games(total[: balls + 2].tolist(), total[balls + 2 : -1].tolist(), int(total[-1]))


@inline
def _take(items: Any, at: int, size: int, s: Any) -> Any:
    """Swap a uniformly random one of items[at:size] to `at`: xoshiro256+, Lemire's rejection."""
    span = np.uint64(size - at)
    while True:
        scaled = ((s[0] + s[3]) >> np.uint64(32)) * span
        shifted = s[1] << np.uint64(17)
        s[2] ^= s[0]
        s[3] ^= s[1]
        s[1] ^= s[2]
        s[0] ^= s[3]
        s[2] ^= shifted
        s[3] = s[3] << np.uint64(45) | s[3] >> np.uint64(19)
        low = scaled & np.uint64(0xFFFFFFFF)
        if low >= span or low >= np.uint64(1 << 32) % span:
            other = at + np.int64(scaled >> np.uint64(32))
            items[at], items[other] = items[other], items[at]
            return items[at]


@kernel
def _play(
    starts: Array, members: Array, lengths: Array, missing: Array, own: int, race: bool,
    first_ready: int, second_ready: int, urn: Array, places: Array, games: int, stream: Array,
    tallies: Array,
) -> None:  # fmt: skip
    """Ball b < `own` is the first board's cell b. The second's places are dealt as balls come."""
    start, member, left, tally = raw(starts), raw(members), raw(missing), raw(tallies)
    balls = len(urn)
    never = balls + 1
    for _ in range(games):
        for line in range(len(lengths)):
            left[line] = raw(lengths)[line]
        first, second, dealt = first_ready, second_ready, 0
        for draw in range(balls):
            if first < never and (second < never or not race):
                break
            cell = _take(raw(urn), draw, balls, raw(stream))
            mine = cell < own
            if not mine:
                if not race:
                    continue
                cell, dealt = own + _take(raw(places), dealt, balls, raw(stream)), dealt + 1
            complete = False
            for i in range(start[cell], start[cell + 1]):
                left[member[i]] -= 1
                complete |= left[member[i]] == 0
            if complete and mine:
                first = min(first, draw + 1)
            elif complete:
                second = min(second, draw + 1)
        tally[first] += 1
        tally[balls + 2 + second] += 1
        tally[2 * balls + 4] += first < second
