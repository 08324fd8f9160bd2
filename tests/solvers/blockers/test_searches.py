"""The local search, the search on bitsets and the reductions, against brute force."""

import random
from itertools import combinations

import pytest
from support import brute_blockers, random_board, valid_sets

from linefree.solvers.blockers import bitsets, local_search, maxsat, reductions
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.search import Errand, Postponed
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api


def lined_boards(count, weighted):
    for seed in range(count):
        board = random_board(seed, 10)
        weights = random.Random(seed).choices((0, 1, 1, 2, 7), k=board.cells) if weighted else None
        if () not in board.lines:
            yield board.changed(weights=weights)


def dense_board(seed, cells, lines, share):
    rng = random.Random(seed)
    return Board(cells, [rng.sample(range(cells), int(share * cells)) for _ in range(lines)])


def least_weight(board):
    return board.full_size - max(size for _, size in valid_sets(board))


def errand(board, most=0, patience=1e9):
    heard = []
    return Errand(board, most, patience, heard.append, Budget()), heard


def test_bitsets_list_every_smallest_blocker():
    for board in lined_boards(300, weighted=False):
        least = least_weight(board)
        asked, heard = errand(board, 10**4)
        assert bitsets.smallest_blockers(asked) == brute_blockers(board, least)
        assert all(news.least <= least for news in heard)


@pytest.mark.parametrize(("cells", "lines"), [(63, 65), (64, 64), (65, 129), (130, 20)])
def test_bitsets_of_several_words(cells, lines):
    for seed in range(3):
        board = dense_board(seed, cells, lines, 0.6)
        found = bitsets.smallest_blockers(errand(board, 10**5)[0])
        meets = [
            sum(1 << n for n, line in enumerate(board.lines) if c in line) for c in range(cells)
        ]

        def blockers(size, meets=meets):
            for chosen in combinations(range(cells), size):
                met = 0
                for cell in chosen:
                    met |= meets[cell]
                if met.bit_count() == lines:
                    yield chosen

        assert found == list(blockers(len(found[0]))) and not any(blockers(len(found[0]) - 1))
        assert len(bitsets.smallest_blockers(errand(board, 1)[0])) == min(2, len(found))


def test_bitsets_give_way():
    asked, heard = errand(dense_board(0, 100, 200, 0.2), patience=0)
    assert isinstance(bitsets.smallest_blockers(asked), Postponed) and heard[-1].least == 4


def told_by_local_search(board):
    asked, heard = errand(board)
    with pytest.raises(Undecided):
        local_search.good_blockers(asked)
    return heard


@pytest.mark.parametrize("weighted", [False, True])
def test_the_local_search_finds_the_best_of_a_small_board(weighted, monkeypatch):
    monkeypatch.setattr(local_search, "_STINT", 5_000)
    for board in lined_boards(200, weighted):
        heard = told_by_local_search(board)
        assert all(board.is_blocker(news.blocker) for news in heard[1:])
        assert heard[-1].least <= board.size_of(heard[-1].blocker) == least_weight(board)


def test_the_local_search_is_seeded_and_good(monkeypatch):
    monkeypatch.setattr(local_search, "_IDLE_STINTS", 10)
    pairs = list(combinations(range(11), 2))
    rectangles = [[11 * r + c for r in rows for c in cols] for rows in pairs for cols in pairs]
    heard = told_by_local_search(Board(121, rectangles))
    assert heard == told_by_local_search(Board(121, rectangles))
    assert 121 - len(heard[-1].blocker) >= 37


@pytest.mark.parametrize("weighted", [False, True])
def test_reductions_keep_a_cheapest_blocker_and_never_shorten_a_list(weighted, monkeypatch):
    monkeypatch.setattr(reductions, "_LARGE", 0)
    for board in lined_boards(300, weighted):
        forced, rest = reductions.reduced(board)
        assert board.size_of(forced) + least_weight(rest) == least_weight(board)
        expected = brute_blockers(board, least_weight(board))
        assert maxsat.smallest_blockers(errand(board)[0])[0] in expected
        assert maxsat.smallest_blockers(errand(board, 10**4)[0]) == expected


def test_a_dense_board_is_settled_by_bitsets():
    found = api.extremal(dense_board(1, 200, 200, 0.45), enumerate=False, grace=0, time_limit=100)
    assert found.routes["bitsets"] == "settled"


def test_export_keeps_the_best_set_and_names_one_range(tmp_path):
    made = api.export("run3:24x24", out=tmp_path, only="maximum", time_limit=12)
    (witness,) = [claim for claim in api.check(tmp_path).claims if ">=" in claim.statement][:1]
    assert int(witness.statement.split("(")[1].split(")")[0]) >= 260
    assert made.missing[0].count("lies from") == 1
