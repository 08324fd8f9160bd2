"""The `sum` certificate, from the prover through the checker, against brute force."""

import json
import math
import random
import tempfile

import pytest
from support import F8, boards, brute_counts, random_fixed, ruled_boards, shuffled, valid_sets

from linefree.solvers.boards import symmetry
from linefree.solvers.dp.prover import compiled_field, proof_plan
from linefree.solvers.runtime.budget import RUNTIME_BYTES, Budget
from linefree.verify import api
from linefree.verify.answers import reference
from linefree.verify.proofs import sums
from linefree.verify.proofs.certificate import fingerprint, is_about
from linefree.verify.proofs.sums import Sum, prove_sum


def weighted_total(board, fixed, factors):
    sets = (cells for cells, _ in valid_sets(board, fixed))
    return sum(math.prod(two[c in cells] for c, two in enumerate(factors)) for cells in sets)


@pytest.mark.parametrize("compiled", [False, True])
def test_every_honest_certificate_is_accepted_and_true(compiled, monkeypatch):
    if compiled:
        monkeypatch.setattr(proof_plan, "_PLAIN_PAIRS_OF_LINES", 0)
    for seed, board in enumerate([*boards(60), *ruled_boards(150)]):
        rng, fixed = random.Random(seed), random_fixed(board, seed) if seed % 3 else board.fixing()
        claim = prove_sum(Sum(board, fixed), Budget()).claim
        assert list(claim.counts) == brute_counts(board, fixed) and is_about(claim, board)
        if board.size is None:
            factors = tuple((rng.randrange(4), rng.randrange(10**20)) for _ in board.weights)
            for given in (factors, None):
                total = prove_sum(Sum(board, fixed, False, given), Budget()).claim.total
                assert total == weighted_total(board, fixed, given or [(1, 1)] * board.cells)


@pytest.mark.parametrize("question", [{}, {"total": True}, {"top": True}])
def test_count_certifies_every_question_on_any_board(question):
    for seed, board in enumerate(ruled_boards(80)):
        fixed = random_fixed(board, seed) if seed % 2 else board.fixing()
        given = {"marked": fixed.marked, "unmarked": fixed.unmarked, **question}
        is_refuted = board.has_quotas and not any(brute_counts(board, fixed))
        evidence = api.count(board, certify=True, **given).evidence
        assert evidence == "certified" or (is_refuted and evidence == "proved")


@pytest.mark.parametrize(
    "spec", ["run3:4x4", "run2:3x4,maximal", "any3:4x4,size=7", "tiling:3x3,shape=XX,turns,gaps"]
)
@pytest.mark.parametrize("marked", [(), (0,)])
def test_proofs_split_by_cubes(spec, marked, monkeypatch):
    monkeypatch.setattr(proof_plan, "_WORTH_A_CORE", -1)
    monkeypatch.setattr(proof_plan.Split, "wall_seconds", lambda split, _: -len(split.core[:1]))
    board = api.load_board(spec)
    orbits = symmetry.cell_orbits(board.cells, symmetry.generators(board, Budget()))
    of_cell = {cell: (2 + n, 3 * n) for n, orbit in enumerate(orbits) for cell in orbit}
    fixed, factors = board.fixing(marked), tuple(of_cell[cell] for cell in range(board.cells))
    table, total = (prove_sum(Sum(board, fixed, *how), Budget()) for how in ((), (False, factors)))
    assert list(table.claim.counts) == brute_counts(board, fixed)
    assert total.claim.total == weighted_total(board, fixed, factors)
    assert all(json.loads(one.files[one.name])["claim"]["core"] for one in (table, total))


@pytest.mark.parametrize(
    "spec", ["run3:40x5", "pattern:40x6,shape=X../..X,turns", "tiling:30x6,shape=XX/X.,turns"]
)
def test_repeated_rows_are_hashed_once_however_often_they_are_rewound(spec, monkeypatch):
    board, hashed = api.load_board(spec), []
    monkeypatch.setattr(proof_plan, "_PLAIN_PAIRS_OF_LINES", 0)
    monkeypatch.setattr(compiled_field, "_SHARED_LAYER", 0)
    monkeypatch.setattr(compiled_field.CompiledLayers, "share", lambda *_: 0.1)
    advance = compiled_field.advance
    monkeypatch.setattr(compiled_field, "advance", lambda *a: hashed.append(1) or advance(*a))
    assert api.count(board, certify=True, jobs=2).evidence == "certified"
    assert 0 < len(hashed) < board.cells


def test_little_memory_is_no_cliff():
    budget = Budget(60, jobs=1)
    budget.memory = RUNTIME_BYTES + (80 << 20)
    certificate = prove_sum(Sum(shuffled(api.load_board("8x8"))), budget)
    assert list(certificate.claim.counts) == F8
    assert len(json.loads(certificate.files[certificate.name])["claim"]["cubes"]) < 50


def test_dominoes_are_certified():
    found = api.count("tiling:16x16,shape=XX,turns", total=True, certify=True)
    assert (found.total, found.evidence) == (2444888770250892795802079170816, "certified")


def test_proofs_are_kept_with_their_conditions(cli):
    for command in (["count", "--total"], ["count"], ["extremal"]):
        ran = cli(*command, "run3:3x3", "--marked", 0, "--certify", "--out", "kept", "--json")
        assert ran.status == 0 and "kept/check.py" in ran.json["files"]
        assert cli(*command, "run3:3x3", "--out", "kept").status == 2
    claims = cli("check", "kept", "--board", "run3:3x3", "--json").json["claims"]
    assert [claim["marked"] for claim in claims] == [[0]] * 4
    assert "F(" not in cli("check", "kept").out
    assert cli("export", "run3:3x3", "--only", "total", "--out", "total").status == 0
    assert cli("check", "total", "--json").json["claims"][0]["total"] == "230"


def test_the_files_of_a_sequence_are_named_by_n(tmp_path):
    list(api.sequence("tiling:2x{n},shape=XX,turns", [3, 12], certify=True, out=tmp_path))
    assert sorted(path.name.split("-")[0] for path in tmp_path.glob("*.json")) == ["n12", "n3"]


def test_a_conditional_table_in_the_cache_is_not_taken_for_the_table():
    board = api.load_board("run3:3x5")
    certificate = prove_sum(Sum(board, board.fixing([0])), Budget())
    path = reference.cache_folder() / f"{fingerprint(board)}.cert.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(certificate.files[certificate.name])
    assert api.audit(certificate.claim.counts, board=board).verdict == "refuted"


def test_an_answer_outlives_its_proof(cli, monkeypatch):
    def too_slow(*arguments):
        arguments[-1].stop()
        arguments[-1].check()

    monkeypatch.setattr(sums, "answer_rounds", too_slow)
    ran = cli("count", "run3:3x3", "--total", "--certify")
    assert ran.status == 3 and "total 230" in ran.out and "evidence: computed" in ran.out


def test_a_sum_needs_no_temporary_folder(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert api.count("run3:3x3", certify=True).evidence == "certified"


def test_a_top_of_large_weights_is_printed_though_it_has_no_table():
    found = api.count(api.Board(2, [[0, 1]], weights=[10**9, 5]), top=True, certify=True)
    assert (found.maximum, found.evidence) == (10**9, "computed") and "100,000" in found.note


def test_the_plan_includes_the_proof(cli):
    assert cli("count", "8x8", "--plan", "--certify", "--json").json["proof"]["seconds"] > 0
    assert (
        "proof: none; out of the prover's reach"
        in cli("count", "any5:8x8", "--plan", "--certify").out
    )
    assert "proof" not in cli("count", "8x8", "--plan").out


def test_an_audit_can_require_a_certified_total(monkeypatch):
    given = {"board": "tiling:4x4,shape=XX,turns", "require": "certified"}
    assert api.audit(36, **given).evidence == "certified" and api.audit(36, **given)
    assert api.audit(35, **given).verdict == "refuted"
    monkeypatch.setattr(sums.check, "MOST_QUOTA_STEPS", 0)
    assert api.audit(36, **given).verdict == "undecided"
