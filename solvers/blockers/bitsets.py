"""The search on bitsets, for small blockers of dense boards. It tries one size after another.

It branches on the unmet line with the fewest cells left, and forbids the cells already tried, so
no set is met twice. A cell is dropped if the best others could not meet the rest of the lines with
it. The last cell is any that lies on all the lines still unmet.
"""

import time
from typing import Any, NamedTuple

import numpy as np

from ..boards.board import Cells
from ..boards.search import Errand, News, Postponed
from ..runtime.errors import Undecided
from ..runtime.native import Array, all_raw, bit_count, inline, kernel, lowest_bit, raw

_GROWTH_OVERSTATES_BY = 3  # one size may well take so much less than the growth so far suggests


class _Stack(NamedTuple):
    """The first four have an entry, or a row of words, for each depth."""

    allowed: Array
    unmet: Array
    chosen: Array
    first: Array
    """Where a depth's cells start in `choices`."""
    choices: Array
    """The cells that are still to be tried, the next one last."""
    gain: Array
    top: Array


def smallest_blockers(errand: Errand) -> list[Cells] | Postponed:
    board = errand.board.plain("this route", Undecided)
    if not board.lines:
        return [()]
    holds = np.zeros((len(board.lines), board.cells), bool)
    for number, line in enumerate(board.lines):
        holds[number, list(line)] = True
    cells_of, lines_of, last_nodes = _rows_as_words(holds), _rows_as_words(holds.T), 1
    for size in range(1, board.cells + 1):
        errand.tell(News(least=size))
        found, began = np.empty((errand.most + 1, size), np.int32), time.process_time()
        count, nodes = _search(cells_of, lines_of, _stack(*holds.shape, size), found)
        if count:
            return sorted(tuple(sorted(blocker)) for blocker in found[:count].tolist())
        seconds, last_nodes = (time.process_time() - began) * nodes / last_nodes, nodes
        # The first call may have compiled, so its time says nothing.
        if size > 2 and seconds > _GROWTH_OVERSTATES_BY * errand.patience:
            errand.tell(News(least=size + 1))
            return Postponed(seconds)
    return []


def _stack(lines: int, cells: int, size: int) -> _Stack:
    allowed, unmet = (
        _rows_as_words(np.ones((size, bits), bool)).ravel() for bits in (cells, lines)
    )
    lengths = size, size, size * cells, cells, size
    return _Stack(allowed, unmet, *(np.zeros(length, np.int64) for length in lengths))


def _rows_as_words(bits: Array) -> Array:
    padded = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view("<i8")


@inline
def _common(left: Any, at: int, right: Any, start: int, width: int) -> int:
    count = 0
    for word in range(width):
        count += bit_count(left[at + word] & right[start + word])
    return count


@inline
def _keep_useful(node: Any, board: Any, left: int, gain: Any, top: Any) -> None:
    """Find how many unmet lines each allowed cell meets, and forbid those that meet too few."""
    (allowed, cells_at, unmet, lines_at), (_, cell_words, lines_of, line_words) = node, board
    for rank in range(left):
        top[rank] = 0
    for word in range(cell_words):
        bits = allowed[cells_at + word]
        while bits:
            cell, bits = 64 * word + lowest_bit(bits), bits & (bits - 1)
            own = gain[cell] = _common(unmet, lines_at, lines_of, cell * line_words, line_words)
            if own > top[left - 2]:
                for rank in range(left - 1):
                    top[rank], own = max(top[rank], own), min(top[rank], own)
    needed = _common(unmet, lines_at, unmet, lines_at, line_words)
    for rank in range(left - 1):
        needed -= top[rank]
    for word in range(cell_words):
        bits = allowed[cells_at + word]
        while bits:
            bit, bits = lowest_bit(bits), bits & (bits - 1)
            allowed[cells_at + word] ^= np.int64(gain[64 * word + bit] < max(1, needed)) << bit


@inline
def _shortest_line(node: Any, board: Any) -> int:
    (allowed, cells_at, unmet, lines_at), (cells_of, cell_words, _, line_words) = node, board
    fewest, found = 64 * cell_words + 1, -1
    for word in range(line_words):
        bits = unmet[lines_at + word]
        while bits and fewest > 1:
            line, bits = 64 * word + lowest_bit(bits), bits & (bits - 1)
            count = _common(allowed, cells_at, cells_of, line * cell_words, cell_words)
            if count < fewest:
                fewest, found = count, line
    return found


@inline
def _keep_last_cells(node: Any, board: Any) -> bool:
    """Allow only the cells that lie on every unmet line. Is any left?"""
    (allowed, cells_at, unmet, lines_at), (cells_of, cell_words, _, line_words) = node, board
    for word in range(line_words):
        bits = unmet[lines_at + word]
        while bits:
            line, bits, rest = 64 * word + lowest_bit(bits), bits & (bits - 1), 0
            for at in range(cell_words):
                allowed[cells_at + at] &= cells_of[line * cell_words + at]
                rest |= allowed[cells_at + at]
            if not rest:
                return False
    return True


@inline
def _list_choices(allowed: Any, at: int, width: int, line: Any, choices: Any, stop: int) -> int:
    """Append the allowed cells of a line, the least gain first. Gives the new end."""
    (cells_of, start, gain), first = line, stop
    for word in range(width):
        bits = allowed[at + word] & cells_of[start + word]
        while bits:
            cell, bits, place = 64 * word + lowest_bit(bits), bits & (bits - 1), stop
            while place > first and gain[choices[place - 1]] > gain[cell]:
                choices[place], place = choices[place - 1], place - 1
            choices[place], stop = cell, stop + 1
    return stop


@kernel
def _search(
    cells_by_line: Array, lines_by_cell: Array, stack: _Stack, found: Array
) -> tuple[int, int]:
    """Fill `found` with blockers of its width, if none is smaller. Counts them, and the nodes."""
    cells_of, cell_words = raw(cells_by_line), cells_by_line.shape[1]
    lines_of, line_words = raw(lines_by_cell), lines_by_cell.shape[1]
    allowed, unmet, chosen, first, choices, gain, top = all_raw(stack)
    board, size = (cells_of, cell_words, lines_of, line_words), found.shape[1]
    depth = stop = count = nodes = 0
    while True:
        nodes += 1
        at, first[depth] = depth * cell_words, stop
        node = allowed, at, unmet, depth * line_words
        if depth + 1 < size:
            _keep_useful(node, board, size - depth, gain, top)
            line = cells_of, _shortest_line(node, board) * cell_words, gain
            stop = _list_choices(allowed, at, cell_words, line, choices, stop)
        elif _keep_last_cells(node, board):
            for cell in range(len(stack.gain)):
                if allowed[at + (cell >> 6)] >> (cell & 63) & 1:
                    chosen[depth] = cell
                    for place in range(size):
                        found[count, place] = chosen[place]
                    count += 1
                    if count == len(found):
                        return count, nodes
        if stop == 0:
            return count, nodes
        stop -= 1
        while first[depth] > stop:
            depth -= 1
        cell = chosen[depth] = choices[stop]
        allowed[depth * cell_words + (cell >> 6)] ^= 1 << (cell & 63)
        for word in range(depth * cell_words, (depth + 1) * cell_words):
            allowed[word + cell_words] = allowed[word]
        for word in range(line_words):
            rest = unmet[depth * line_words + word] & ~lines_of[cell * line_words + word]
            unmet[(depth + 1) * line_words + word] = rest
        depth += 1
