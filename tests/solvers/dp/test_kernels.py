"""Each kernel beside a twin in plain Python, and that twin beside the definition."""

import math
import random
import weakref

import numpy as np
import pytest
from plain_prover import sum_round
from support import minimal, path_and_tree, random_board, random_ruled_board

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.dp import plain
from linefree.solvers.dp.compiled.arena import Arena
from linefree.solvers.dp.compiled.states import Transition, advance
from linefree.solvers.dp.estimate import estimate
from linefree.solvers.dp.planning.orders import Orders
from linefree.solvers.dp.planning.plan import whole_plan
from linefree.solvers.dp.prover import field
from linefree.solvers.dp.prover.compiled_field import CompiledLayers
from linefree.solvers.dp.prover.proof_plan import Shape, cube_board
from linefree.solvers.dp.prover.sumcheck import round_order
from linefree.solvers.dp.rewinding import rewound
from linefree.solvers.dp.steps import build_steps
from linefree.solvers.dp.trees import Tree
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.native import from_words, to_words
from linefree.verify.checker.check import drawn_prime
from linefree.verify.proofs.sums import answer_rounds


def defined_children(live, place, beginning):
    """A state is the set of what remains of the live lines."""
    unmarked = {rest for rest in live if rest[0] != place}
    marked = {rest[1:] if rest[0] == place else rest for rest in live | beginning}
    return unmarked, None if () in marked else marked


@pytest.mark.parametrize("spec", ["run3:4x5", "run4:3x6", "any3:4x4", "any4:2x9"])
def test_a_layer_advances_as_defined(spec):
    board, arena = parse_spec(spec), Arena(1 << 28)
    steps = list(build_steps(board, Tree.path(range(board.cells)), Budget()))
    states = [0]
    for place, (step, following) in enumerate(zip(steps, steps[1:], strict=False)):  # noqa: RUF007
        after, children = plain.advance(states, step, step.moves[0])
        transition = Transition.of(step, step.moves[0])
        keys, edges = advance(to_words(states, transition.width), transition, arena, Budget())
        assert from_words(keys, transition.new_width) == after
        assert edges.tolist() == children
        children = children[0::2], children[1::2]
        beginning = {line for line in board.lines if line[0] == place}
        for i, state in list(enumerate(states))[::7]:
            live = {rest for bit, (rest, _, _) in enumerate(step.demands) if state >> bit & 1}
            for side, child in zip(children, defined_children(live, place, beginning), strict=True):
                assert (side[i] < 0) == (child is None)
                closed = [any(map(set(r).issuperset, child or ())) for r, *_ in following.demands]
                assert child is None or after[side[i]] == sum(
                    on << b for b, on in enumerate(closed)
                )
        states = after


@pytest.mark.parametrize(
    "spec", ["tiling:7x5,ominoes=4,once,gaps", "run2:6x6,maximal", "tiling:4x36,shape=XXX"]
)
def test_a_layer_with_quotas_advances_as_in_plain_python(spec):
    board, arena, states = parse_spec(spec), Arena(1 << 28), [0]
    for step in build_steps(board, Tree.path(range(board.cells)), Budget()):
        transition = Transition.of(step, step.moves[0])
        keys, edges = advance(to_words(states, transition.width), transition, arena, Budget())
        states, children = plain.advance(states, step, step.moves[0])
        assert (from_words(keys, transition.new_width), edges.tolist()) == (states, children)


def test_dominoes_need_no_more_states_than_they_must():
    board = parse_spec("tiling:10x10,shape=XX,turns")
    guess = estimate(board, Tree.path(range(board.cells)), Budget())
    widths = plain.plain_diagram(board, guess, board.weights, math.inf, Budget()).widths
    assert max(widths) <= 2 * math.comb(10, 5)


def test_both_estimates_agree_on_quotas():
    for seed in range(30):
        board = minimal(random_ruled_board(seed, 14))
        order = random.Random(seed).sample(range(board.cells), board.cells)
        bits = estimate(board, Tree.path(order), Budget()).bits
        assert Orders(board).score(order).bits.tolist() == pytest.approx(bits, abs=0.1)


@pytest.mark.parametrize("p", [2**127 - 1, 2**126 + 7, drawn_prime(b"")[0]])
def test_field_arithmetic(p):
    rng, numbers = random.Random(p), field.Field(p)
    edges = [0, 1, 2, p - 1, p - 2, 2**64 - 1, 2**64, 2**126, p // 2, p // 2 + 1]
    values = edges + [rng.randrange(p) for _ in range(100)]
    for other in values[:30]:
        products = np.zeros(2 * len(values), np.int64)
        field.multiply(
            to_words(values, 2), to_words([other] * len(values), 2), numbers.constants, products
        )
        assert from_words(products, 2) == [numbers.number(one * other) for one in values]


@pytest.mark.parametrize("share", ["plain", 0, 0.3, 1])
def test_the_prover_answers_as_defined(share, monkeypatch):
    monkeypatch.setattr(CompiledLayers, "share", lambda *_: share)
    ruled = (random_ruled_board(seed, 6).changed(size=None) for seed in range(40))
    for seed, whole in enumerate([*(random_board(seed, 7) for seed in range(30)), *ruled]):
        board = cube_board(whole, whole.fixing(), Budget())
        rng, p = random.Random(seed), drawn_prime(bytes([seed]))[0]
        factors = [(rng.choice((0, 1, rng.randrange(p))), rng.randrange(p)) for _ in board.weights]
        for tree in path_and_tree(board, seed) if () not in board.lines else ():
            point, order = {}, list(round_order(tree))

            def challenge(values, point=point, given=(board, factors, order, p), rng=rng):
                board, factors, order, p = given
                assert values == sum_round(board.lines, board.quotas, factors, order, point, p)
                return point.setdefault(order[len(point)], rng.randrange(p))

            plan = None if share == "plain" else whole_plan("total", tree, [0.0] * board.cells)
            answer_rounds(board, Shape(tree, 0, 0, 0, plan), factors, p, challenge, Budget())
            assert len(point) == board.cells


@pytest.mark.parametrize("room", [0, 2, 7, 40, 1000])
def test_rewinding_keeps_to_its_room(room):
    steps, alive = [], weakref.WeakSet()

    class Held:
        def __init__(self, place):
            self.place = place
            alive.add(self)

    def advance(place, held):
        steps.append(len(alive))
        return Held(held.place + 1)

    found = [(p, held.place) for p, held in rewound(range(3, 303), Held(3), advance, bool, room)]
    assert found == [(place, place) for place in reversed(range(3, 303))]
    assert max(steps) <= room + 12 and len(steps) <= 300 * {1000: 1, 40: 3}.get(room, 9)


def test_both_estimates_are_the_formula():
    board = parse_spec("run3:4x4")
    order = random.Random(0).sample(range(16), 16)
    expected = []
    for swept in (set(order[:size]) for size in range(16)):
        begun = [line for line in board.lines if not swept.issuperset(line)]
        forgotten = (
            math.prod(
                1 - 0.999 * 2 ** (1 - len(swept & set(line))) for line in begun if cell in line
            )
            for cell in swept
        )
        expected.append(sum(math.log2(2 - q) for q in forgotten))
    assert estimate(board, Tree.path(order), Budget()).bits == pytest.approx(expected, abs=1e-6)
    assert Orders(board).score(order).bits.tolist() == pytest.approx(expected, abs=0.01)


def test_annealing_improves_an_order_and_keeps_its_cells():
    board = parse_spec("run3:6x6")
    orders = Orders(board)
    start = orders.score(random.Random(0).sample(range(36), 36))
    better = orders.annealed(start, 0.03, Budget())
    assert sorted(better.order) == list(range(36)) and better.total_bits < start.total_bits - 5
