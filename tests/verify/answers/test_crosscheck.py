import pytest
from support import F8, boards

from linefree.solvers.boards.board import Board
from linefree.solvers.dp import frontier
from linefree.verify import api
from linefree.verify.answers import crosscheck


def test_small_and_degenerate_boards():
    for board in boards(6):
        assert api.crosscheck(board, samples=4).verdict == "verified"


def test_a_seed_repeats_and_certificates_are_kept(tmp_path):
    one, again, other = (
        api.crosscheck("run4:5x5", seed=s, jobs=j, out=tmp_path)
        for s, j in ((1, 1), (1, 2), (2, 2))
    )
    assert one == again and one.samples != other.samples and len(one.samples) == 12
    assert {sample.method for sample in one.samples} == {"whole", "complement", "fixed"}
    assert all(sample.count >= 200 for sample in one.samples if sample.method == "fixed")
    assert api.check(tmp_path, board="run4:5x5").verdict == "verified"


def test_many_jobs_neither_repeat_nor_lose_solutions():
    (sample,) = api.crosscheck("8x8", sizes=[51], jobs=8).samples
    assert sample.counts == dict.fromkeys(("DP", "PySAT", "CP-SAT"), F8[51])


def test_a_dp_that_drops_a_line_is_caught(monkeypatch, cli):
    def careless(board, *arguments, count=frontier.count_sets, **options):
        return count(Board(board.cells, board.lines[1:]), *arguments, **options)

    monkeypatch.setattr(crosscheck, "count_sets", careless)
    ran = cli("crosscheck", "8x8", "--seed", 1)
    assert ran.status == 1 and "the engines' counts differ" in ran.out


@pytest.mark.parametrize("k", [-1, 26])
def test_sizes_off_the_board(k, cli):
    assert cli("crosscheck", "5x5", "--k", k).status == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_8x8(seed):
    assert api.crosscheck("8x8", seed=seed).verdict == "verified"


def test_one_question_counts_as_one_sample():
    found = api.crosscheck("tiling:4x4,shape=XX,turns")
    assert found and [(one.k, one.count, one.method) for one in found.samples] == [
        (8, 36, "whole"),
        (9, 0, "whole"),
    ]
