import pytest
from pysat.examples.rc2 import RC2
from support import boards, brute_blockers, brute_counts, random_fixed

from linefree.solvers.boards.search import News
from linefree.solvers.runtime import child, limits
from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api
from linefree.verify.proofs import maximum


def top_of(board, fixed):
    return max((k for k, count in enumerate(brute_counts(board, fixed)) if count), default=None)


@pytest.mark.parametrize("grace", [None, 60])
def test_equals_brute_force(grace):
    for seed, board in enumerate(boards(25)):
        fixed = random_fixed(board, seed) if seed % 2 else board.fixing()
        given = {"marked": fixed.marked, "unmarked": fixed.unmarked, "grace": grace}
        top, found = top_of(board, fixed), api.extremal(board, **given)
        expected = [] if top is None else brute_blockers(board, board.cells - top, fixed)
        assert (found.maximum, found.optima, list(found.blockers)) == (top, len(expected), expected)
        one = api.extremal(board, enumerate=False, certify=grace is None, **given)
        assert one.maximum == top and set(one.blockers) <= set(expected)
        assert grace or one.evidence in ("proved", "certified")


def test_9x9_and_a_route_that_cannot_settle():
    assert api.extremal("9x9", grace=0).optima == 8
    found = api.extremal("run3:6x6", grace=120)
    assert (found.maximum, found.evidence) == (20, "agreed")
    assert "only rules out" in found.routes["exact cover"]
    assert {found.routes[route] for route in ("PySAT", "CP-SAT", "DP")} == {"settled"}


def only(names, monkeypatch, change=lambda name, errand, found: found):
    """Let only these workers search, and change what they find."""

    def call(worker, budget, function, errand, call=child.Worker.call):
        if worker.name not in names:
            raise Undecided("switched off")
        return change(worker.name, errand, call(worker, budget, function, errand))

    monkeypatch.setattr(child.Worker, "call", call)


def test_equal_numbers_of_different_sets_are_an_internal_error(monkeypatch, cli):
    def lossy(name, errand, found):
        return found[:-1] if name == "PySAT" else found[:1] + found[2:]

    only({"PySAT", "CP-SAT"}, monkeypatch, lossy)
    ran = cli("extremal", "5x5", "--grace", 60)
    assert ran.status == 4
    assert "only PySAT has [(0, " in ran.err and "only CP-SAT has [(4, " in ran.err


def test_a_count_that_differs_from_a_list_is_an_internal_error(monkeypatch):
    only({"the DP"}, monkeypatch, lambda name, errand, found: found[1:])
    with pytest.raises(api.InternalError, match="DP counts 48 largest sets, but DP lists 47"):
        api.extremal("5x5")


def test_a_bound_above_a_blocker_is_an_internal_error(monkeypatch):
    only({"PySAT"}, monkeypatch, lambda name, errand, found: errand.tell(News(6)) or found)
    with pytest.raises(api.InternalError, match="no blocker is smaller than 6"):
        api.extremal("5x5", enumerate=False, grace=60)


def test_routes_that_share_the_groups_are_one_opinion(monkeypatch):
    only({"GLOP", "CP-SAT"}, monkeypatch)
    found = api.extremal("run2:5x5", enumerate=False, grace=60)
    assert found.routes["LP bound"] == found.routes["CP-SAT"] == "settled"
    assert (found.maximum, found.evidence) == (9, "computed")


def test_a_time_out_gives_the_bounds(cli):
    ran = cli("extremal", "run3:20x20", "--time-limit", 2, "--unmarked", 7, "--json")
    assert (ran.status, ran.json["verdict"]) == (3, "undecided")
    assert api.load_board("run3:20x20").is_blocker(ran.json["blocker"]) and 7 in ran.json["blocker"]
    assert 150 < 400 - len(ran.json["blocker"]) == ran.json["low"] < ran.json["high"]


def test_too_many_sets_are_not_a_count(monkeypatch):
    monkeypatch.setattr(limits, "LISTED_SETS", 10)
    with pytest.raises(api.Unsettled, match=r"more than 10 sets.*the maximum is 20"):
        api.extremal("5x5")
    assert api.extremal("5x5", enumerate=False).optima is None


def test_a_proof_of_the_maximum_does_not_vouch_for_the_list(cli):
    ran = cli("extremal", "5x5", "--certify", "--json")
    assert (ran.status, ran.json["evidence"]) == (0, "proved")
    assert ran.json["optima_evidence"] in ("agreed", "computed")


def test_a_missing_proof_is_not_a_pass(monkeypatch, cli):
    def refuse(*arguments):
        raise Undecided("out of reach")

    monkeypatch.setattr(maximum, "prove_maximum", refuse)
    ran = cli("extremal", "5x5", "--no-enumerate", "--certify", "--json")
    assert (ran.status, ran.json["maximum"], ran.json["note"]) == (
        3,
        20,
        "not certified: out of reach",
    )


def test_up_to_symmetry(cli, tmp_path):
    ran = cli("extremal", "8x8", "--up-to-symmetry", "--json", "--to", "svg", "--out", "top.svg")
    assert (ran.json["optima"], ran.json["group"], len(ran.json["blockers"])) == ("1", 8, 1)
    assert "<svg" in (tmp_path / "top.svg").read_text()
    assert cli("extremal", "8x8", "--up-to-symmetry", "--no-enumerate").status == 2


def test_labels_come_back():
    found = api.extremal(api.Board.from_sets([["a", "b"], ["b", "c"]]))
    assert (found.labelled_blockers, found.labelled_sets) == ([("b",)], [("a", "c")])


def test_the_models_have_the_same_maximum():
    from ortools.sat.python import cp_model

    for board in [*boards(20), api.load_board("collinear3:3x4")]:
        top = top_of(board, board.fixing())
        (model, marks), solver = api.cpsat_model(board), cp_model.CpSolver()
        solved = solver.solve(model) == cp_model.OPTIMAL
        assert (sum(map(solver.value, marks)) if solved else None) == top
        if board.cells and top is not None:
            with RC2(api.pysat_formula(board)) as search:
                assert sum(literal > 0 for literal in search.compute()) == top
