"""`--formal` on `count` and `verify`."""

import pytest
from support import boards, brute_counts, random_fixed

from linefree.solvers.dp import frontier
from linefree.verify import api

pytestmark = pytest.mark.formal


def test_a_count_is_formal():
    for seed, board in enumerate(boards(5)):
        fixed = random_fixed(board, seed)
        table = api.count(board, marked=fixed.marked, unmarked=fixed.unmarked, formal=True)
        assert (list(table.counts), table.evidence) == (brute_counts(board, fixed), "formal")


def test_an_engine_that_disagrees_is_an_internal_error(monkeypatch, cli):
    def off_by_one(*arguments, answer=frontier.answer, **options):
        return answer(*arguments, **options) | {9: 1}

    monkeypatch.setattr(frontier, "answer", off_by_one)
    ran = cli("count", "run3:3x3", "--formal")
    assert ran.status == 4 and "the verified program gives 0" in ran.err


def test_the_facts_of_the_small_card_are_formal():
    suite = api.verify(only=["5x5-top", "5x5-counts"], formal=True)
    assert [claim.evidence for claim in suite.claims] == ["formal", "formal"]
