"""`sample` draws valid sets with the right frequencies."""

import math
import random
from collections import Counter

import pytest
from support import boards, random_fixed, ruled_boards, valid_sets

from linefree.solvers.dp import frontier, sampling
from linefree.verify import api
from linefree.verify.api import Board

DRAWS = 2_000


def require_frequencies(board, fixed, activities):
    """Pearson's test, at about five standard deviations."""
    own = activities or [1] * board.cells
    weights = {s: math.prod(own[c] for c in s) for s, _ in valid_sets(board, fixed)}
    if not (total := sum(weights.values())):
        with pytest.raises(api.BadInput, match="so none can be drawn"):
            api.sample(board, activity=activities, **vars(fixed))
        return
    drawn = Counter(api.sample(board, n=DRAWS, activity=activities, **vars(fixed)).sets)
    expected = {cells: DRAWS * weight / total for cells, weight in weights.items() if weight}
    assert drawn.total() == DRAWS and drawn.keys() <= expected.keys()
    distance = sum((drawn[cells] - mean) ** 2 / mean for cells, mean in expected.items())
    assert distance < len(expected) + 5 * math.sqrt(2 * len(expected)) + 10


@pytest.mark.parametrize("is_compiled", [False, True])
def test_random_boards(is_compiled, monkeypatch):
    if is_compiled:
        monkeypatch.setattr(frontier, "plain_diagram", lambda *_: None)
    for seed, board in enumerate([*boards(15, 6), *ruled_boards(40, 6)]):
        activities = random.Random(seed).choices((0, 1, 1, 2, 3), k=board.cells)
        require_frequencies(board, board.fixing(), None)
        require_frequencies(board, random_fixed(board, seed), activities)


@pytest.mark.parametrize("most_draws", [1_000, 4, 1])
@pytest.mark.parametrize("sizes", [(7, 7), (8, 10), (0, 7), (9, 9)])
def test_rules_of_size_are_met_by_rejection_or_by_the_quota(sizes, most_draws, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DRAWS", most_draws)
    board = Board(10, [[0, 1, 2, 3], [2, 3, 4, 5]], quotas=[(range(10), *sizes)])
    require_frequencies(board, board.fixing([9], []), None)
    require_frequencies(board, board.fixing([8, 9], []), [1, 2] * 5)


def test_a_draw_is_exact_where_its_first_word_does_not_decide(monkeypatch):
    monkeypatch.setattr(sampling, "_WORD_BITS", 1)
    board = Board(4, [[0, 1], [1, 2, 3]])
    require_frequencies(board, board.fixing(), [1, 2, 5, 3])


def test_a_seed_gives_the_same_sets_under_any_limits():
    board = "run2:17x17,diagonals=none"
    sets = api.sample(board, n=5, seed=3, jobs=2).sets
    assert api.sample(board, n=5, seed=3, jobs=1, memory="270M").sets == sets
    assert api.sample(board, n=5, seed=4).sets != sets


def test_an_invalid_set_is_never_printed(cli, monkeypatch):
    monkeypatch.setattr(sampling, "sample", lambda *_: [(0, 1)])
    for words in (["run2:1x3"], ["run3:1x3", "--marked", 2], ["run3:1x3", "--unmarked", 1]):
        ran = cli("sample", *words)
        assert (ran.status, ran.out) == (4, "")


def test_the_command(cli, tmp_path):
    board = "tiling:2x2,shape=XX"
    assert cli("sample", board, "--n", 2, "--json").json["sets"] == [[0, 1], [0, 1]]
    assert "a a\nb b" in cli("sample", board).out
    assert cli("sample", board, "--to", "svg", "--out", "a.svg").status == 0
    assert (tmp_path / "a.svg").read_text() == cli("sample", board, "--to", "svg").out
    assert "has no tiling" in cli("sample", "tiling:3x3,shape=XX,turns").err
    for n in (0, 10**7):
        assert cli("sample", board, "--n", n).status == 2


@pytest.mark.parametrize("is_compiled", [False, True])
def test_one_weight_is_met_without_rejection_too(is_compiled, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DRAWS", 0)
    if is_compiled:
        monkeypatch.setattr(frontier, "plain_diagram", lambda *_: None)
    star = Board(8, [[0, leaf] for leaf in range(1, 6)], weights=[3, 1, 2, 0, 1, 2, 1, 2], size=5)
    others = [board.changed(size=3) for board in ruled_boards(20, 6) if board.is_weighted]
    for seed, board in enumerate([star, *others]):
        activities = random.Random(seed).choices((1, 1, 2, 3), k=board.cells)
        require_frequencies(board, random_fixed(board, seed + 1), activities)


def test_a_weight_that_few_sets_have():
    rare = Board(3, weights=[2, 3, 2], size=3)
    assert api.sample(rare, activity=[1, 1e-6, 1]).sets == ((1,),)
    assert api.sample(Board(41, weights=[2] * 40 + [41], size=41)).sets == ((40,),)
