"""Passes down the board, and the counts that they give together.

A pass keeps its polynomials modulo one number, 2^64 first. The Chinese remainder theorem joins
as many passes as the largest count could need.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, gcd

import numpy as np

from ...boards.board import NOTHING_FIXED, Fixed, Plain
from ...runtime.budget import Budget, show_bytes
from ...runtime.errors import BadInput, Undecided
from .kernels import Layer, Scratch, index_states, lay_row
from .layout import Layout

_WORD = 2**64
_LARGEST_OTHER_MODULUS = 2**62  # two residues must add up within a signed word
_SLOT_BYTES_PER_STATE = 16  # up to four slots of four bytes
_SUCCESSORS_BETWEEN_CHECKS = 4_000_000  # about a tenth of a second
_TERMS_AS_DEAR_AS_A_LOOKUP = 32


@dataclass(frozen=True)
class Transfer:
    counts: list[int]
    frontier: list[int]
    """The number of states after each row."""
    legal_rows: int


def transfer(
    board: Plain,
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
    layout = Layout(grid, grid.run, fixed, clamp)
    if frontier_through is not None:
        _, frontier = _pass(layout, frontier_through, None, budget)
        return Transfer([], frontier, len(layout.legal_rows))

    cells = grid.rows * grid.cols
    counts, product = [0] * (cells + 1), 1
    for modulus in _moduli(comb(cells, cells // 2)):
        last, frontier = _pass(layout, layout.rows, modulus, budget)
        residues = [0] * (cells + 1)
        for at, term in enumerate(last.terms.view(np.uint64).tolist()):
            residues[at % last.length] += term
        inverse = pow(product, -1, modulus)
        for k, residue in enumerate(residues):
            counts[k] += (residue - counts[k]) * inverse % modulus * product
        product *= modulus
    if grid.free:  # the centre was marked like any cell, but is no part of k
        del counts[0]
    return Transfer(counts, frontier, len(layout.legal_rows))


def _moduli(largest_count: int) -> Iterator[int]:
    """Coprime numbers whose product exceeds the count."""
    yield _WORD
    product, modulus = _WORD, _LARGEST_OTHER_MODULUS
    while product <= largest_count:
        if gcd(modulus, product) == 1:
            yield modulus
            product *= modulus
        modulus -= 1


def _pass(
    layout: Layout, rows: int, modulus: int | None, budget: Budget
) -> tuple[Layer, list[int]]:
    """The layer after so many rows, and the states after each. With no modulus it has no terms."""
    no_runs = np.zeros(layout.packing.words, np.int64)
    length = 0 if modulus is None else 1
    layer = Layer(no_runs, np.ones(length, np.int64), length, np.zeros(0, np.int32))
    frontier = []
    for number in range(rows):
        layer = _next_layer(layout, number, layer, (modulus or 0) % _WORD, budget)
        frontier.append(len(layer.states) // layout.packing.words)
    return layer, frontier


def _next_layer(layout: Layout, number: int, old: Layer, modulus: int, budget: Budget) -> Layer:
    row, words = layout.row(number), layout.packing.words
    choices, count = len(row.choices), len(old.states) // words
    length = old.length + int(row.marks.max(initial=0)) if old.length else 0
    new = Layer(np.zeros(0, np.int64), np.zeros(0, np.int64), length, np.zeros(0, np.int32))
    scratch = Scratch(
        fullest=np.zeros(words, np.int64),
        successors=np.zeros(choices * words, np.int64),
        places=np.zeros(choices, np.int64),
        marks=np.zeros(choices, np.int64),
    )
    cost_of_a_state = (1 + choices) * (1 + old.length // _TERMS_AS_DEAR_AS_A_LOOKUP)
    stride = 1 + _SUCCESSORS_BETWEEN_CHECKS // cost_of_a_state
    state_bytes = new.terms.itemsize * (words + length) + _SLOT_BYTES_PER_STATE

    done = found = 0
    while done < count:
        budget.check()
        if found + choices >= len(new.states) // words:
            capacity = found + found // 2 + 4 * choices + 1
            if old.states.nbytes + old.terms.nbytes + capacity * state_bytes > budget.room:
                raise Undecided(
                    f"row {number + 1} has over {found:,} states, which do not fit in "
                    f"{show_bytes(budget.memory)}; the frontier engine needs far less"
                )
            new = _resized(new, capacity, words, slots=2 << capacity.bit_length())
            index_states(new, found, words)
        span = (done, min(count, done + stride))
        done, found = lay_row(layout.packing, row, old, span, new, found, modulus, scratch)
        budget.progress(f"row {number + 1} of {layout.rows}", done, count)
    return _resized(new, found, words, slots=0)


def _resized(layer: Layer, states: int, words: int, slots: int) -> Layer:
    """The layer with an empty hash table. It is resized in place, as a copy might not fit."""
    layer.states.resize(states * words, refcheck=False)
    layer.terms.resize(states * layer.length, refcheck=False)
    return layer._replace(slots=np.zeros(slots, np.int32))
