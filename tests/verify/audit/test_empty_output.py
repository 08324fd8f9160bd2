"""A program that prints nothing for a board with no valid set."""

from support import brute_counts

from linefree.verify import api
from linefree.verify.audit import truth


def sparse_counts(board):
    return {k: count for k, count in enumerate(brute_counts(board)) if count}


def test_that_no_set_is_valid_needs_the_required_evidence_too(monkeypatch):
    options = {"board": api.Board(2, [[0]], quotas=[([0], 1, 1)]), "require": "certified"}
    assert api.audit_command(sparse_counts, **options)
    monkeypatch.setattr(truth, "reference", lambda board, *_, **__: api.count(board))
    found = api.audit_command(sparse_counts, **options)
    assert found.verdict == "undecided" and "is only computed" in found.summary
