"""Each kernel beside a twin in plain Python."""

import math
import random

import numpy as np
import pytest
from plain_prover import round_values
from support import boards

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import field, sumcheck
from linefree.solvers.dp.orders import Orders
from linefree.solvers.dp.pieces import minimal_lines
from linefree.solvers.dp.states import EITHER, Arena, advance
from linefree.solvers.dp.steps import build_steps
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.native import from_words, to_words
from linefree.verify.checker.check import PRIMES


def twin_children(live, place, beginning):
    """A state is the set of what remains of the live lines."""
    unmarked = {rest for rest in live if rest[0] != place}
    marked = {rest[1:] if rest[0] == place else rest for rest in live | beginning}
    return unmarked, None if () in marked else marked


@pytest.mark.parametrize("spec", ["run3:4x5", "run4:3x6", "any3:4x4", "any4:2x9"])
def test_a_layer_advances_as_its_twin_does(spec):
    board, arena = parse_spec(spec), Arena(1 << 28)
    steps = list(build_steps(board, range(board.cells), Budget()))
    keys = np.zeros(1, np.int64)
    for place, (step, following) in enumerate(zip(steps, steps[1:], strict=False)):  # noqa: RUF007
        after, children = advance(keys, step, EITHER, arena, "keys", Budget())
        states = from_words(after, step.new_width)
        assert len(set(states)) == len(states)
        beginning = {line for line in board.lines if line[0] == place}
        for i, key in list(enumerate(from_words(keys, step.width)))[::7]:
            live = {rest for bit, rest in enumerate(step.remainders) if key >> bit & 1}
            for child, twin in zip(
                children[2 * i :], twin_children(live, place, beginning), strict=False
            ):
                assert (child < 0) == (twin is None)
                closed = (
                    any(map(set(rest).issuperset, twin or ())) for rest in following.remainders
                )
                assert twin is None or states[child] == sum(on << b for b, on in enumerate(closed))
        keys = after.copy()


@pytest.mark.parametrize("p", [PRIMES[0], PRIMES[1], PRIMES[-1]])
def test_field_arithmetic(p):
    rng = random.Random(p)
    edges = [0, 1, 2, p - 1, p - 2, 2**64 - 1, 2**64, 2**126, p // 2, p // 2 + 1]
    values = edges + [rng.randrange(p) for _ in range(100)]
    for z in values[:30]:
        sums, children = to_words(values[::-1], 2), np.repeat(np.arange(110, dtype=np.int32), 2)
        field.spread(to_words(values, 2), children, 0, 110, to_words([z], 2), 2**127 - p, sums)
        expected = [(old + v + v * z) % p for old, v in zip(values[::-1], values, strict=True)]
        assert from_words(sums, 2) == expected


def test_the_prover_answers_as_its_twin_does():
    for seed, board in enumerate(boards(40, 8)):
        rng, p = random.Random(seed), PRIMES[seed % 3]
        board = Board(board.cells, minimal_lines(board.lines, Budget()))
        order, z, point = tuple(rng.sample(range(board.cells), board.cells)), rng.randrange(p), {}
        prover, r = sumcheck.rounds(board, order, z, p, Budget()), None
        for cell in reversed(order):
            assert prover.send(r) == round_values(board.cells, board.lines, z, point, cell, p)
            r = point[cell] = rng.randrange(p)


def test_the_estimate_is_the_formula():
    board = parse_spec("run3:4x4")
    order = random.Random(0).sample(range(16), 16)
    expected = []
    for swept in (set(order[:size]) for size in range(1, 17)):
        begun = [line for line in board.lines if not swept.issuperset(line)]
        forgotten = (
            math.prod(
                1 - 0.999 * 2 ** (1 - len(swept & set(line))) for line in begun if cell in line
            )
            for cell in swept
        )
        expected.append(sum(math.log2(2 - q) for q in forgotten))
    assert Orders(board).score(order).bits.tolist() == pytest.approx(expected, abs=1e-6)
