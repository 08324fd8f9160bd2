"""`count`: its three questions, and what confirms them."""

import pytest
from support import F8, boards, brute_counts, random_fixed

from linefree.solvers.dp import frontier
from linefree.solvers.dp.prover import proof_plan
from linefree.solvers.runtime.budget import Budget
from linefree.verify import api


@pytest.mark.parametrize("certify", [False, True])
def test_the_total_and_the_top_equal_brute_force(certify):
    for seed, board in enumerate(boards(40)):
        fixed = random_fixed(board, seed)
        given = {"marked": fixed.marked, "unmarked": fixed.unmarked, "certify": certify}
        counts = brute_counts(board, fixed)
        largest = max((k for k, count in enumerate(counts) if count), default=None)
        total, top = api.count(board, total=True, **given), api.count(board, top=True, **given)
        assert (total.total, top.maximum) == (sum(counts), largest)
        assert top.optima == (0 if largest is None else counts[largest])
        assert total.evidence == top.evidence == ("certified" if certify else "computed")


def test_the_rows_engine_answers_every_question(cli):
    top = cli("count", "run3:3x3", "--top", "--engine", "rows", "--json").json
    total = cli("count", "run3:3x3", "--total", "--engine", "rows", "--json").json
    assert (top["maximum"], top["optima"], total["total"]) == (6, "2", "230")


@pytest.mark.parametrize(
    "flags", ["--total --top", "--to csv --total", "--to csv --json", "--up-to-symmetry --certify"]
)
def test_flags_that_do_not_go_together(flags, cli):
    assert cli("count", "5x5", *flags.split()).status == 2


@pytest.mark.parametrize("flags", ["--total", "--to csv", ""])
def test_the_audit_reads_what_count_prints(flags, cli, tmp_path):
    (tmp_path / "out.txt").write_text(cli("count", "run3:4x4", *flags.split()).out)
    assert cli("audit", "out.txt", "--board", "run3:4x4").status == 0
    assert cli("audit", "out.txt", "--board", "run3:4x4,diagonals=none").status == 1


def test_orbits_name_their_group(cli):
    ran = cli("count", "run2:3x3,diagonals=none", "--up-to-symmetry", "--json")
    assert (ran.json["counts"][:6], ran.json["group"]) == (["1", "3", "6", "6", "3", "1"], 8)
    assert "order 8" in cli("count", "run2:3x3", "--up-to-symmetry", "--top").out


def test_a_board_that_only_a_tree_makes_easy_is_certified():
    board = api.Board(500, [(cell, (cell - 1) // 3) for cell in range(1, 500)])
    assert not proof_plan.shape_of(board, Budget()).tree.is_path
    assert api.count(board, certify=True).evidence == "certified"


@pytest.mark.parametrize("marked", [(), (0,)])
def test_a_count_that_its_certificate_contradicts_is_an_internal_error(marked, monkeypatch):
    calls = []

    def wrong_at_first(*arguments, count=frontier.answer, **options):
        calls.append(count(*arguments, **options))
        return calls[0] | {1: 2} if len(calls) == 1 else calls[-1]

    monkeypatch.setattr(frontier, "answer", wrong_at_first)
    with pytest.raises(api.InternalError, match=r"the DP|the checker rejects"):
        api.count("run3:3x3", marked=marked, certify=True)


def test_a_plan_says_how_it_would_sweep():
    (easy,), (hard,) = api.plan(api.Board(400, [(0, c) for c in range(1, 400)])), api.plan("8x8")
    assert easy.forks and not easy.compiled
    assert hard.compiled and hard.core and sorted(hard.order) == list(range(len(F8) - 1))


def test_fixed_cells_are_shown_with_their_labels(cli, tmp_path):
    (tmp_path / "h.hgr").write_text("p hs 4 2\n1 2\n2 3 4\n")
    for command in ("count", "extremal"):
        assert (
            "[2], counted from 0, which are labelled {3}"
            in cli(command, "h.hgr", "--marked", "label:3").out
        )
        assert "PACE" in cli(command, "h.hgr", "--json").json["reading"]


def test_a_time_limit_says_what_the_checkpoint_has_kept(tmp_path):
    with pytest.raises(
        api.Undecided, match=r"the same command resumes \(finished batches in .*: 0"
    ):
        api.count("11x11", checkpoint=tmp_path, time_limit=0.3)
