import pytest
from support import boards, brute_blockers, brute_counts

from linefree.solvers.runtime import child
from linefree.verify import api
from linefree.verify.answers import extremal


def test_equals_brute_force():
    for board in boards(40):
        counts, found = brute_counts(board), api.extremal(board)
        top = max((k for k, count in enumerate(counts) if count), default=None)
        assert found.maximum == top
        assert list(found.blockers) == (
            [] if top is None else brute_blockers(board, board.cells - top)
        )
        assert found.optima == len(found.blockers)


def test_9x9_and_a_route_that_cannot_settle():
    assert api.extremal("9x9", grace=0).optima == 8
    found = api.extremal("run3:6x6")
    assert (found.maximum, found.evidence) == (20, "agreed")
    assert "only rules out" in found.routes["exact cover"]


def test_equal_numbers_of_different_sets_are_an_internal_error(monkeypatch, cli):
    def lossy(worker, budget, function, *arguments, call=child.Worker.call):
        found = call(worker, budget, function, *arguments)
        if function.__name__ == "smallest_blocker":
            return (0, 6, 12, 18, 24)
        return found[:-1] if worker.name == "PySAT" else found[:1] + found[2:]

    monkeypatch.setattr(child.Worker, "call", lossy)
    ran = cli("extremal", "5x5")
    assert (
        ran.status == 4 and "only PySAT has [(0, " in ran.err and "only CP-SAT has [(4, " in ran.err
    )


def test_a_time_out_gives_the_bounds(cli):
    ran = cli("extremal", "run3:14x14", "--time-limit", 2, "--json")
    board = api.load_board("run3:14x14")
    assert (ran.status, ran.json["verdict"]) == (3, "undecided")
    assert board.is_blocker(ran.json["blocker"])
    assert 196 - len(ran.json["blocker"]) == ran.json["low"] <= ran.json["high"]


def test_too_many_sets_are_not_a_count(monkeypatch):
    monkeypatch.setattr(extremal.limits, "LISTED_SETS", 10)
    with pytest.raises(api.Unsettled, match=r"more than 10 sets.*the maximum is 20"):
        api.extremal("5x5")
    assert api.extremal("5x5", enumerate=False).optima is None
