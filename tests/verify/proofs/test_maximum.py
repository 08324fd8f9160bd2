"""A maximum's certificates, by each prover and by their race."""

import random

import pytest
from support import boards, brute_blockers, brute_counts, random_fixed, ruled_boards, valid_sets

from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided
from linefree.verify import api
from linefree.verify.proofs import maximum
from linefree.verify.proofs.certificate import is_about

FOUR = parse_spec("run3:4x4")
KINDS = {"bound": "_by_linear_bounds", "count": "_by_packing_or_lrat", "sum": "_by_sum_check"}


def smallest_blocker(board):
    sizes = [k for k, count in enumerate(brute_counts(board)) if count]
    return brute_blockers(board, board.cells - sizes[-1])[0] if sizes else None


def give_up(*arguments):
    raise Undecided("too hard")


@pytest.fixture(params=KINDS)
def kind(request, monkeypatch):
    """Only the prover of this kind can succeed."""
    for name in {"_by_linear_bounds", "_by_packing_or_lrat", "_by_sum_check"} - {
        KINDS[request.param]
    }:
        monkeypatch.setattr(maximum, name, give_up)
    monkeypatch.setattr(maximum, "_by_refuting_the_rules", give_up)
    return request.param


def test_each_prover_agrees_with_brute_force(kind):
    kinds = set()
    for board in [*boards(20), Board(3, [[0, 1], [0, 2], [1, 2]])]:
        blocker = smallest_blocker(board)
        *witness, bound = maximum.prove_maximum(board, blocker, Budget())
        most = -1 if blocker is None else board.cells - len(blocker)
        assert maximum.proved_most(bound) == most
        assert [one.claim.size for one in witness] == ([] if blocker is None else [most])
        kinds.add(bound.claim.kind)
        assert bound.claim.evidence == ("certified" if bound.claim.kind == "sum" else "proved")
    assert kind in kinds and ("packing" in kinds) == (kind == "count")


def test_a_blocker_that_is_not_smallest_is_an_internal_error(kind):
    with pytest.raises(InternalError):
        maximum.prove_maximum(FOUR, brute_blockers(FOUR, 8)[0], Budget())


@pytest.mark.parametrize("blocker", [None, (0, 1)])
def test_so_is_a_false_witness_or_a_missing_one(blocker):
    with pytest.raises(InternalError):
        maximum.prove_maximum(FOUR, blocker, Budget())


def test_with_no_proof_it_is_undecided(monkeypatch):
    monkeypatch.setattr(maximum, "_provers", lambda *_: [maximum._Prover(give_up, 0)] * 2)
    with pytest.raises(Undecided, match=r"^too hard$"):
        maximum.prove_maximum(FOUR, brute_blockers(FOUR, 7)[0], Budget())


def test_without_the_lp_the_best_bound_is_a_packing(monkeypatch):
    monkeypatch.setattr(maximum, "prove_bound", give_up)
    claim = maximum.best_upper_bound(parse_spec("run3:3x3"), (), Budget()).claim
    assert claim.statement == "F(7) = 0, by 3 disjoint lines"


def test_each_prover_takes_quotas_weights_and_fixed_cells(kind):
    for seed, board in enumerate(
        boards(30) if kind == "count" else [*boards(10), *ruled_boards(90)]
    ):
        fixed = random_fixed(board, seed) if seed % 2 or board.is_plain else board.fixing()
        sets = dict(valid_sets(board, fixed))
        most, best = max(((size, cells) for cells, size in sets.items()), default=(-1, None))
        if kind == "count" and most < len(fixed.marked) - 1:
            continue
        blocker = None if best is None else board.complement(best)
        proved = maximum.prove_maximum(board, blocker, Budget(), fixed)
        assert maximum.proved_most(proved[-1]) == most
        for one in proved:
            assert is_about(one.claim, board)
            assert (one.claim.marked, one.claim.unmarked) == (fixed.marked, fixed.unmarked)


def test_a_cheapest_cover_of_many_parts_is_proved():
    rng = random.Random(0)
    rings = [[5 * part + i, 5 * part + (i + 1) % 5] for part in range(40) for i in range(5)]
    board = Board(200, rings, weights=[rng.randint(90, 110) * 10**6 + 1 for _ in range(200)])
    found = api.extremal(board, enumerate=False, certify=True, time_limit=120)
    assert (found.maximum, found.evidence) == (api.count(board, top=True).maximum, "proved")
