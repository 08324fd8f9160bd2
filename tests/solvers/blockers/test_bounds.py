"""The prover of linear bounds, against brute force and through the checker."""

import json
import random
from itertools import combinations
from pathlib import Path

import pytest
from support import boards, brute_counts, valid_sets

from linefree.solvers.blockers import bounds, lp
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided
from linefree.verify.checker import check
from linefree.verify.proofs.bound import prove_bound

FOUR = parse_spec("run3:4x4")


def maximum(board):
    return max((k for k, count in enumerate(brute_counts(board)) if count), default=-1)


def accepted_most(board, bound):
    groups = [{"cells": g.cells, "most": g.most, "proof": tree} for g, tree in bound.groups]
    claim = json.loads(json.dumps({"k": bound.most + 1, "groups": groups, "proof": bound.tree}))
    plain = check.Board(board.cells, frozenset(board.lines), "")
    return check.check_bound(plain, claim, Path(), 2).size - 1


def dense_board(seed):
    rng = random.Random(seed)
    density = rng.choice((0.3, 0.6, 0.9))
    sets = combinations(range(10), rng.choice((2, 3, 4)))
    return Board(10, [cells for cells in sets if rng.random() < density])


def copies(board, times):
    lines = [[c + i * board.cells for c in line] for line in board.lines for i in range(times)]
    return Board(times * board.cells, lines)


def test_it_proves_the_maximum_and_never_less():
    for board in [*boards(100), *map(dense_board, range(40))]:
        true = maximum(board)
        for asked in (true, 0):
            assert accepted_most(board, bounds.find_bound(board, (), asked)) == true
        root = bounds.find_bound(board, (), None)
        assert accepted_most(board, root) >= true


@pytest.mark.parametrize(("spec", "most"), [("any2:12x12", 12), ("any3:8x8", 16), ("8x8", 52)])
def test_groups_and_weights_alone_settle_some_boards(spec, most):
    assert bounds.find_bound(parse_spec(spec), (), None).most == most


def test_components_add_to_a_proof_and_do_not_multiply_it():
    board = copies(FOUR, 30)
    bound = bounds.find_bound(board, (), 9 * 30)
    assert accepted_most(board, bound) == 9 * 30
    assert len(bound.tree) + sum(len(tree) for _, tree in bound.groups) < 30 * 30


def test_too_long_a_proof_is_given_up(monkeypatch):
    monkeypatch.setattr(bounds, "_MOST_MULTIPLIERS", 10)
    with pytest.raises(Undecided, match="too long"):
        bounds.find_bound(FOUR, (), 9)


def test_a_wrong_lp_solution_gives_no_bound(monkeypatch):
    def solve(self, honest=lp.Relaxation.solve):
        honest(self)
        self.value -= 1

    monkeypatch.setattr(lp.Relaxation, "solve", solve)
    with pytest.raises(Undecided, match="exact integers"):
        bounds.find_bound(parse_spec("5x5"), (), None)


def test_weights_that_differ_in_their_last_digits():
    for seed in range(60):
        rng = random.Random(seed)
        cells, unit = rng.randint(6, 14), 10 ** rng.choice([6, 10, 13])
        board = Board(
            cells,
            [rng.sample(range(cells), rng.randint(2, 4)) for _ in range(2 * cells)],
            weights=[rng.choice([1, 2]) * unit + rng.randrange(10) for _ in range(cells)],
        )
        most = max(size for _, size in valid_sets(board))
        assert prove_bound(board, most, Budget()).claim.size == most + 1
