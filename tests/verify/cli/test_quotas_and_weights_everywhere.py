"""No command ignores a quota or a weight: each agrees with brute force, or refuses by name."""

import json
import re
from fractions import Fraction
from itertools import permutations
from xml.etree import ElementTree

import pytest
from support import DATA, brute_blockers, brute_counts, random_fixed, ruled_boards, valid_sets

from linefree.solvers.dp import frontier
from linefree.verify import api
from linefree.verify.api import Board
from linefree.verify.cli.main import linefree as group

LINES = api.load_board("run3:3x3")
BOARDS = {
    "quotas": LINES.changed(quotas=[([0, 1, 3, 4], 1, 2), ([5, 8], 1, 1)], name="b"),
    "weights": LINES.changed(weights=[2, 0, 1, 3, 1, 1, 5, 1, 1], name="b"),
    "one size": LINES.changed(size=3, name="b"),
    "one weight": LINES.changed(weights=[2, 0, 1, 3, 1, 1, 5, 1, 1], size=4, name="b"),
}


def counts(cli, board, *flags):
    expected = list(map(str, brute_counts(board)))
    assert cli("count", "b.json", "--json", *flags).json["counts"] == expected
    return expected


def count(cli, board):
    cli("count", "lines.json", "--checkpoint", "lines")
    assert cli("count", "b.json", "--checkpoint", "lines").status == 2
    for flags in ([], ["--checkpoint", "own"], ["--checkpoint", "own"], ["--certify"]):
        counts(cli, board, *flags)
    assert cli("count", "b.json", "--certify", "--json").json["evidence"] == "certified"
    refuses(cli, "count", "b.json", "--formal")
    refuses(cli, "count", "b.json", "--engine", "rows")


def refuses(cli, *words):
    ran = cli(*words)
    assert ran.status == 2 and re.search(
        "takes only lines, but .* has (quotas|weights|only)", ran.err
    )


def extremal(cli, board):
    top = max(size for _, size in valid_sets(board))
    found = cli("extremal", "b.json", "--json", "--grace", 60).json
    assert (found["maximum"], found["evidence"]) == (top, "agreed")
    assert list(map(tuple, found["blockers"])) == brute_blockers(board, board.full_size - top)
    assert cli("extremal", "b.json", "--certify", "--json").json["evidence"] == "proved"


def crosscheck(cli, board):
    found = cli("crosscheck", "b.json", "--samples", 4, "--json").json
    assert found["verdict"] == "verified"
    for sample in found["samples"]:
        fixed = board.fixing(sample["marked"], sample["unmarked"])
        expected = str(brute_counts(board, fixed)[sample["k"]])
        assert list(sample["counts"].values()) == [expected] * 3 and sample["evidence"] == "agreed"
    assert cli("crosscheck", "b.json", "--samples", 4).out.count("not proved") == 1
    refuses(cli, "crosscheck", "b.json", "--out", "proofs")


def audit(cli, board):
    assert api.audit(brute_counts(LINES), board=LINES)  # so that its certificate is in the cache
    for _ in range(2):
        assert api.audit(brute_counts(board), board=board)
        assert api.audit(brute_counts(LINES), board=board).verdict == "refuted"
    assert api.audit(brute_counts(board), board=board, require="certified").evidence == "certified"
    assert cli("audit", "--total", sum(brute_counts(board)), "--board", "b.json").status == 0
    assert api.audit_command(brute_counts, board=board)
    forgetful = api.audit_command(
        lambda one: brute_counts(Board(one.cells, one.lines)), board=board
    )
    assert forgetful.verdict == "refuted" and forgetful.counterexample.board.cells <= 2
    for holds in ("probabilities", "with-line"):
        with pytest.raises(api.BadInput, match="takes only lines"):
            api.audit(brute_counts(board), board=board, holds=holds)


def sequence(cli, board):
    sizes = range(7) if board.size is None else [board.size]
    terms = api.sequence("b.json,size={n}", sizes)
    assert [term.value for term in terms] == [brute_counts(board)[size] for size in sizes]


def board_command(cli, board):
    document = cli("board", "b.json", "--json").json
    assert document["fingerprint"] != cli("board", "lines.json", "--json").json["fingerprint"]
    assert document.items() >= json.loads(api.write_board(board, "json")).items()
    refuses(cli, "board", "b.json", "--to", "pace")


def check(cli, board):
    path = DATA / "released/certificate-1/run3-3x3-k6.cert.json"
    assert cli("check", path, "--board", "lines.json").status == 0
    assert cli("check", path, "--board", "b.json").status == 1


def export(cli, board):
    assert cli("export", "b.json", "--out", "proofs").status == 0
    claims = cli("check", "proofs", "--board", "b.json", "--json").json["claims"]
    table = list(map(str, brute_counts(board)))
    is_of_one_size = board.size is not None and not board.is_weighted  # then its total is enough
    assert any(
        claim["total"] == table[board.size] if is_of_one_size else claim["counts"] == table
        for claim in claims
    )
    assert len(claims) == 3 and cli("check", "proofs", "--board", "lines.json").status == 1
    refuses(cli, "export", "b.json", "--only", "extremal", "--out", "proofs")


def report(cli, board):
    assert cli("report", "b.json", "--out", "page.html").status == 0
    with open("page.html") as page:  # noqa: PTH123
        text = page.read()
    assert f"There are {sum(brute_counts(board))} " in text and "first line comes" not in text


def chance(cli, board):
    found = cli("chance", "b.json", "--p", "1/2", "--json").json
    assert Fraction(found["free"]) == Fraction(sum(brute_counts(board)), 2**board.cells)


def sample(cli, board):
    drawn = cli("sample", "b.json", "--n", 5000, "--json").json["sets"]
    assert set(map(tuple, drawn)) == {cells for cells, _ in valid_sets(board)}


COMMANDS = {
    "chance": chance,
    "sample": sample,
    "count": count,
    "extremal": extremal,
    "crosscheck": crosscheck,
    "audit": audit,
    "sequence": sequence,
    "board": board_command,
    "check": check,
    "report": report,
    "export": export,
    "odds": lambda cli, _: refuses(cli, "odds", "b.json"),
    "race": lambda cli, _: refuses(cli, "race", "2x2", "b.json"),
}


@pytest.mark.parametrize("command", sorted(set(group.list_commands(None)) - {"verify"}))
@pytest.mark.parametrize("rules", BOARDS)
def test_every_command(command, rules, cli, tmp_path):
    (tmp_path / "b.json").write_text(api.write_board(BOARDS[rules], "json"))
    (tmp_path / "lines.json").write_text(api.write_board(LINES, "json"))
    COMMANDS[command](cli, BOARDS[rules])


def brute_orbits(board, fixed):
    """Under all permutations that keep the board and its fixed cells."""

    def moved(move, cells):
        return tuple(sorted(move[cell] for cell in cells))

    def keeps(move):
        return (
            {moved(move, line) for line in board.lines} == set(board.lines)
            and {(moved(move, own), *bounds) for own, *bounds in board.quotas} == set(board.quotas)
            and tuple(board.weights[cell] for cell in move) == board.weights
            and all(moved(move, cells) == cells for cells in (fixed.marked, fixed.unmarked))
        )

    group = list(filter(keeps, permutations(range(board.cells))))
    orbits = {(min(moved(g, own) for g in group), size) for own, size in valid_sets(board, fixed)}
    return [sum(size == k for _, size in orbits) for k in range(board.full_size + 1)]


def test_orbits_equal_brute_force():
    for seed, board in enumerate(ruled_boards(120, 6)):
        if board.cells <= 6:
            fixed = random_fixed(board, seed) if seed % 3 == 0 else board.fixing()
            given = {"marked": fixed.marked, "unmarked": fixed.unmarked, "up_to_symmetry": True}
            expected = brute_orbits(board, fixed)
            assert list(api.count(board, **given).counts) == expected
            assert api.count(board, total=True, **given).total == sum(expected)
            optima = [0, *filter(None, expected)][-1]
            assert api.count(board, top=True, **given).optima == optima
            assert seed % 4 or api.extremal(board, grace=0, **given).optima == optima


def test_the_maximum_with_fixed_cells_equals_brute_force():
    for seed, board in enumerate(ruled_boards(40)):
        fixed = random_fixed(board, seed)
        top = max((size for _, size in valid_sets(board, fixed)), default=None)
        blockers = [] if top is None else brute_blockers(board, board.full_size - top, fixed)
        found = api.extremal(board, marked=fixed.marked, unmarked=fixed.unmarked)
        assert (found.maximum, list(found.blockers)) == (top, blockers)
        one = api.extremal(board, marked=fixed.marked, unmarked=fixed.unmarked, enumerate=False)
        assert one.maximum == top and set(one.blockers) <= set(blockers)


@pytest.mark.parametrize("compiled", [False, True])
def test_the_maximum_takes_large_weights_and_the_table_refuses_them(compiled, tmp_path):
    board = api.load_board("run3:4x4").changed(weights=[10**13 + 7 * c**2 for c in range(16)])
    sizes = [size for _, size in valid_sets(board)]
    for _ in range(2):
        top = api.count(board, top=True, checkpoint=tmp_path if compiled else None)
        assert (top.maximum, top.optima) == (max(sizes), sizes.count(max(sizes)))
    found = api.extremal(board, grace=60)
    assert found.maximum == max(sizes) and set(found.routes.values()) == {"settled"}
    assert api.count(board, total=True).total == len(sizes) and api.audit(len(sizes), board=board)
    with pytest.raises(api.BadInput, match="the limit for counts by size is 100,000"):
        api.count(board)


def test_the_models_for_users_have_the_rules():
    from ortools.sat.python import cp_model
    from pysat.examples.rc2 import RC2

    for board in BOARDS.values():
        top, solver = max(size for _, size in valid_sets(board)), cp_model.CpSolver()
        assert solver.solve(api.cpsat_model(board)[0]) == cp_model.OPTIMAL
        with RC2(api.pysat_formula(board)) as search:
            assert (
                search.compute() and board.full_size - search.cost == top == solver.objective_value
            )


def test_a_large_count_is_sampled_with_fixed_cells():
    for spec in ("tiling:6x8,shape=XX,turns", "run2:4x4,diagonals=none,colours=3"):
        found = api.crosscheck(spec, samples=3)
        assert found and "fixed" in {sample.method for sample in found.samples}


def test_a_compiled_walk_passes_the_states_that_lead_nowhere(monkeypatch):
    from linefree.solvers.boards.search import Errand
    from linefree.solvers.dp import route
    from linefree.solvers.runtime.budget import Budget

    monkeypatch.setattr(frontier, "plain_diagram", lambda *_: None)
    for board in ruled_boards(120):
        if board.size is None and () not in board.lines:
            top = max((size for _, size in valid_sets(board)), default=-1)
            found = route.smallest_blockers(Errand(board, 10**6, 10**6, lambda _: None, Budget()))
            assert found == brute_blockers(board, board.full_size - top)


def test_tilings_and_colourings_are_drawn_as_such(cli, tmp_path):
    tiled = cli("extremal", "tiling:2x2,shape=XX,turns").out
    assert "2 tilings" in tiled and "a a" in tiled and tiled.count("a b") == 2
    assert "1 2 1" in cli("extremal", "run2:1x3,colours=2").out
    for spec, painted in (("tiling:2x3,shape=XX/X.,turns", 2 * 6), ("run2:1x3,colours=2", 2 * 3)):
        picture = ElementTree.fromstring(cli("extremal", spec, "--to", "svg").out)
        assert sum(part.get("fill", "").startswith("#") for part in picture.iter()) == painted
        assert cli("extremal", spec, "--to", "tikz").out.count("fill={rgb") == painted
        assert cli("report", spec, "--out", "page.html").status == 0
        gallery = (tmp_path / "page.html").read_text().partition("<h2>Some")[2]
        assert gallery.count('fill="#') == painted


def dominoes(rows, cols, leaks=False):
    """With `leaks`, a domino may run from the end of a row into the next."""
    ways = {0: 1}
    for square in range(rows * cols):
        after = {}
        for ahead, count in ways.items():
            options = [0] if ahead & 1 else [1 << cols]
            if not ahead & 3 and cols > 1 and (leaks or (square + 1) % cols):
                options.append(2)
            for option in options:
                state = (ahead | option) >> 1
                after[state] = after.get(state, 0) + count
        ways = after
    return ways.get(0, 0)


def test_a_domino_program_is_audited_by_its_sides(cli):
    board = "tiling:8x8,shape=XX,turns"
    assert len(api.audit_command(dominoes, board=board).passed) == 64
    found = api.audit_command(lambda rows, cols: dominoes(rows, cols, leaks=True), board=board)
    assert found.verdict == "refuted"
    assert found.counterexample.board.name == "tiling:2x3,shape=XX,turns"
    assert (
        cli("audit", "--total", 258500842280, "--board", "tiling:10x10,shape=XX,turns").status == 1
    )


@pytest.mark.parametrize(
    ("template", "terms"),
    [
        ("tiling:{n}x2,shape=XX,turns", [1, 1, 2, 3, 5]),
        ("any2:{n}x{n},diagonals=all,size={n}", [1, 1, 0, 0, 2]),
        ("run2:{n}x{n},size=2", [0, 0, 0, 16, 78]),
    ],
)
def test_a_sequence_may_start_with_no_squares(template, terms):
    assert api.audit_sequence(terms, template=template, first=0)


def test_a_lone_row_is_a_size_and_then_its_count():
    assert api.audit("20,0\n", board="5x5", partial=True).verdict == "refuted"
    assert api.audit("21,0\n", board="5x5", partial=True)
    assert api.audit_sequence("1 0\n", template="run3:{n}x{n}").verdict == "refuted"


def test_two_lone_numbers_are_read_as_they_are_meant_or_not_at_all():
    for text in ("8 36\n", "[(8, 36)]\n", "[[8, 36]]\n"):
        assert api.audit(text, board="tiling:4x4,shape=XX,turns")
    assert api.audit("k,count\n1,9\n", board="run2:3x3,size=1")
    assert api.audit("1 9\n", board="run2:3x3,size=1", layout="down")
    assert api.audit("[(1, 4)]\n", board="run2:2x2").verdict == "undecided"
    with pytest.raises(api.BadInput, match="--layout down or --layout list"):
        api.audit("1 9\n", board="run2:3x3,size=1")


@pytest.mark.parametrize("text", ["4 tilings for n = 2\n", "2 (mod 1000000007)\n"])
def test_an_answer_that_equals_a_parameter_is_not_passed_over(text):
    with pytest.raises(api.BadInput, match="--pattern"):
        api.audit(text, board="tiling:2x2,shape=XX,turns", total=True)


def test_a_program_may_print_nothing_where_no_set_is_valid():
    def sparse(rows, cols):
        return {rows * cols // 2: ways} if (ways := dominoes(rows, cols)) else {}

    assert api.audit_command(sparse, board="tiling:4x5,shape=XX,turns")
    for board, verdict in (("shape=XX,turns", "refuted"), ("ominoes=5,once", "undecided")):
        found = api.audit_command(lambda rows, cols: {}, board=f"tiling:3x3,{board}")
        assert found.verdict == verdict


def test_the_cases_for_a_weighted_graph_have_only_graphs():
    def total(board):
        assert all(len(line) == 2 for line in board.lines)
        return len(list(valid_sets(board)))

    ring = Board(8, [(c, (c + 1) % 8) for c in range(8)], weights=[4 * 10**13] * 8)
    assert len(api.audit_command(total, board=ring).passed) > 10
    assert api.audit_command(brute_counts, board=Board(0, quotas=[([], 1, 1)]))


def test_a_large_bound_is_not_rounded_up():
    lines = [[7, 4, 6], [2, 6, 5], [6, 0], [1, 4, 6], [1, 0, 4], [7, 5, 1], [7]]
    weights = [21302017426559, 30731424649187, 48213483707612, 1, 9 * 10**13 + 1, 0]
    weights += [9 * 10**13 + 2, 0]
    board = Board(8, lines, quotas=[([6, 0, 2, 5, 7, 1], 0, 3)], weights=weights)
    assert api.extremal(board, grace=60).maximum == max(size for _, size in valid_sets(board))
