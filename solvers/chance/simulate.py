"""Dealing and playing the real game. It shares nothing with the exact odds but the boards.

Each block of games has a random stream of its own, so a seed gives the same result on any number
of threads.
"""

from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..boards.board import Board, Plain
from ..runtime.budget import Budget
from ..runtime.native import Array, all_raw, inline, kernel, raw
from ..runtime.tasks import run_tasks

_BLOCK_WORK = 20_000_000  # steps in one block of games: about a twentieth of a second
_FIRST, _SECOND = 0, 1


@dataclass(frozen=True)
class Games:
    """For each board, the games whose first line came at each draw; the last bin is "never"."""

    first: list[int]
    second: list[int]
    first_wins: int


class _Rules(NamedTuple):
    """Both boards as one: the second's cells and lines are numbered on from the first's."""

    starts: Array
    members: Array
    """The lines through cell c are members[starts[c]:starts[c + 1]]."""
    lengths: Array
    first_cells: int
    race: bool
    empty_line: tuple[bool, bool]
    """Whether each board has a line before any ball is drawn."""


class _Equipment(NamedTuple):
    """What a game uses up, and the next game shuffles or fills again."""

    urn: Array
    places: Array
    """The second board's cells. Each is dealt to a ball as that ball comes."""
    missing: Array
    """The marks that each line lacks."""
    stream: Array


def play(
    first: Plain, second: Plain | None, balls: int, games: int, seed: int, budget: Budget
) -> Games:
    """Play until each board has a line or the balls run out.

    The first board is dealt random balls. The second, if any, holds every ball in a random place,
    but is marked only by those that the first lacks.
    """
    rules = _rules(first, second)
    block = max(1, _BLOCK_WORK // (1 + balls + len(rules.members) + len(rules.lengths)))
    bins = (2, balls + 2)

    def play_block(start: int, budget: Budget) -> tuple[Array, int]:
        budget.check()
        stream = np.random.SeedSequence([abs(seed), seed < 0, start]).generate_state(4, np.uint64)
        equipment = _Equipment(np.arange(balls), np.arange(balls), rules.lengths.copy(), stream)
        endings = np.zeros(bins, np.int64)
        return endings, _play(rules, equipment, min(block, games - start), endings)

    all_endings, all_wins, starts = np.zeros(bins, np.int64), 0, range(0, games, block)
    with closing(run_tasks(play_block, starts, budget)) as blocks:
        for done, (_, (endings, wins)) in enumerate(blocks, 1):
            all_endings += endings
            all_wins += wins
            budget.progress("simulating", done, len(starts))
    return Games(all_endings[_FIRST].tolist(), all_endings[_SECOND].tolist(), all_wins)


def _rules(first: Plain, second: Plain | None) -> _Rules:
    other = second or Plain(Board(0))
    lines = [*first.lines, *([first.cells + cell for cell in line] for line in other.lines)]
    through: list[list[int]] = [[] for _ in range(first.cells + other.cells)]
    for number, line in enumerate(lines):
        for cell in line:
            through[cell].append(number)
    return _Rules(
        starts=np.cumsum([0, *map(len, through)], dtype=np.int64),
        members=np.array([number for numbers in through for number in numbers], np.int64),
        lengths=np.array(list(map(len, lines)), np.int32),
        first_cells=first.cells,
        race=second is not None,
        empty_line=(() in first.lines, () in other.lines),
    )


@kernel
def _play(rules: _Rules, equipment: _Equipment, games: int, endings: Array) -> int:
    """Count in `endings` the draw of each board's first line. Returns the first board's wins."""
    start, member, length = raw(rules.starts), raw(rules.members), raw(rules.lengths)
    urn, places, missing, stream = all_raw(equipment)
    balls = len(equipment.urn)
    never, wins = balls + 1, 0
    for _ in range(games):
        for line in range(len(rules.lengths)):
            missing[line] = length[line]
        first = 0 if rules.empty_line[_FIRST] else never
        second = 0 if rules.empty_line[_SECOND] else never
        dealt = 0
        for draw in range(balls):
            if first < never and (second < never or not rules.race):
                break
            cell = _take(urn, draw, balls, stream)  # ball b is the first board's cell b, if any
            on_first = cell < rules.first_cells
            if not on_first:
                if not rules.race:
                    continue
                cell = rules.first_cells + _take(places, dealt, balls, stream)
                dealt += 1
            complete = False
            for i in range(start[cell], start[cell + 1]):
                missing[member[i]] -= 1
                complete |= missing[member[i]] == 0
            if complete and on_first:
                first = min(first, draw + 1)
            elif complete:
                second = min(second, draw + 1)
        endings[_FIRST, first] += 1
        endings[_SECOND, second] += 1
        if first < second:
            wins += 1
    return wins


@inline
def _take(items: Any, at: int, size: int, stream: Any) -> Any:
    """Swap a uniformly random one of items[at:size] to `at`, by Lemire's rejection method."""
    span = np.uint64(size - at)
    while True:
        scaled = _random_32_bits(stream) * span
        low = scaled & np.uint64(0xFFFFFFFF)
        if low >= span or low >= np.uint64(1 << 32) % span:
            other = at + np.int64(scaled >> np.uint64(32))
            items[at], items[other] = items[other], items[at]
            return items[at]


@inline
def _random_32_bits(s: Any) -> Any:
    """One step of Blackman and Vigna's xoshiro256+, whose state is the four words of `s`."""
    result = (s[0] + s[3]) >> np.uint64(32)
    shifted = s[1] << np.uint64(17)
    s[2] ^= s[0]
    s[3] ^= s[1]
    s[1] ^= s[2]
    s[0] ^= s[3]
    s[2] ^= shifted
    s[3] = s[3] << np.uint64(45) | s[3] >> np.uint64(19)
    return result
