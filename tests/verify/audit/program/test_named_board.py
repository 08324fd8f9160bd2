"""With `--board`, every board tried fits inside it, and the program must pass them all."""

import shlex
import signal
import subprocess
import sys
import tempfile
import time
from functools import cache

import psutil
import pytest
from support import LINEFREE, ROOT, wait_for

from linefree.verify import api

DP = (ROOT / "tests" / "programs" / "packed_dp.py").read_text()
PYTHON = f"{shlex.quote(sys.executable)} -SI dp.py"
KNIGHTS = "pattern:{}x{},shape=X../..X,turns"


@cache
def right(board):
    return api.count(board).counts


def write_dp(folder, ending):
    (folder / "dp.py").write_text(DP.replace("print(count(*map(int, sys.argv[1:])))", ending))


def test_every_shape_inside_is_tried_and_no_other():
    found = api.audit_command(right, board="run5:2x9")
    assert found and found.unreached == ()
    assert {b.name for b in found.passed} == {f"run5:{r}x{c}" for r in (1, 2) for c in range(1, 10)}


def test_a_long_side_is_sampled():
    tried = {board.cells for board in api.audit_command(right, board="run2:1x400").passed}
    assert {*range(1, 66), 127, 128, 129, 255, 256, 257, 399, 400} < tried and len(tried) < 130


@pytest.mark.parametrize(
    ("board", "tried"), [("run2:3x3", ["1x1", "2x2", "3x3"]), ("run2:3x2", ["1x2", "2x2", "3x2"])]
)
def test_one_side_only(board, tried):
    found = api.audit_command(lambda rows: right(f"run2:{tried[rows - 1]}"), board=board)
    assert found and [one.name for one in found.passed] == [f"run2:{one}" for one in tried]


def test_a_size_that_equals_a_side_needs_the_template():
    with pytest.raises(api.BadInput, match=r"'any2:\{n\}x\{n\},size=\{n\}' --vary n=1..6"):
        api.audit_command(lambda rows: 1, board="any2:6x6,size=6", total=True)


def test_runs_fit_inside_too():
    found = api.audit_command(lambda r, c, run: right(f"run{run}:{r}x{c}"), board="run3:2x3")
    assert found and {board.grid.run for board in found.passed} == {2, 3}


def test_a_board_of_any_kind_is_the_last_case():
    own = api.Board(6, [(0, 1, 2), (2, 3), (4, 5)])
    found = api.audit_command(right, board=own)
    assert found and own in found.passed and max(b.cells for b in found.passed) == 6


def slow_on_the_board(board):
    while board.name == "run3:3x4":
        time.sleep(0.01)
    return right(board)


@pytest.mark.parametrize("limit", [{"timeout": 1}, {"time_limit": 2}])
def test_a_hang_on_the_named_board_is_undecided(limit):
    found = api.audit_command(slow_on_the_board, board="run3:3x4", **limit)
    assert (found.verdict, found.largest_passed.name) == ("undecided", "run3:3x3")


def test_a_program_may_insist_on_its_range(cli, tmp_path):
    write_dp(tmp_path, "r, c = map(int, sys.argv[1:]); assert max(r, c) < 5; print(count(r, c, 2))")
    command = ("audit", "--command", PYTHON + " {rows} {cols}", "--board")
    ran = cli(*command, "run2:4x4")
    assert ran.status == 0 and max(map(len, ran.out.splitlines())) < 100 and ran.out.count("\n") < 4
    assert cli(*command, "run2:4x5").status == 1


def test_only_a_flag_lowers_a_board_that_a_flag_names(cli, tmp_path):
    write_dp(tmp_path, "print(count(*map(int, sys.argv[1:]), 2))")
    (tmp_path / "pyproject.toml").write_text('[tool.linefree]\nmax-cells = 4\nboard = "run2:3x3"')
    command = ("audit", "--command", PYTHON + " {rows} {cols}", "--json")
    assert cli(*command, "--board", "run2:3x3").json["largest_passed"] == "run2:3x3"
    assert cli(*command).json["largest_passed"] == "run2:2x2"
    assert cli(*command, "--board", "run2:3x3", "--max-cells", 4).json["boards"] == 6


def test_standard_input(cli, tmp_path):
    write_dp(tmp_path, "print(count(*map(int, input().split()), 2))")
    command = ("audit", "--command", PYTHON, "--stdin", "{rows} {cols}", "--board")
    assert cli(*command, "run2:2x3").status == 0
    ran = cli(*command, "run3:2x3")
    assert ran.status == 1 and "printf '1 2\\n' | " in ran.out


@pytest.mark.parametrize(
    "template", [KNIGHTS, "collinear3:{}x{}", "run2:{}x{},diagonals=none,dominating"]
)
def test_any_spec_with_two_sides(template):
    def by_sides(rows, cols):
        return right(template.format(rows, cols))

    for program in (by_sides, lambda board: by_sides(*board.geometry.sides)):
        found = api.audit_command(
            program, board=template.format(3, 4), boards=template.format(2, 5)
        )
        assert found and len(found.passed) == 13


def test_a_command_for_a_pattern(cli, tmp_path):
    write_dp(tmp_path, "print(count(*map(int, sys.argv[1:]), 2))")
    command = ("audit", "--command", PYTHON + " {rows} {cols}", "--board")
    assert cli(*command, "pattern:3x3,shape=XX+X./.X,turns").status == 0
    assert cli(*command, KNIGHTS.format(3, 3)).status == 1


def test_an_output_that_needs_a_flag_is_no_verdict(cli, tmp_path):
    write_dp(tmp_path, "print(sum(count(*map(int, sys.argv[1:]), 2)))")
    command = ("audit", "--command", PYTHON + " {rows} {cols}", "--board", "run2:2x2")
    ran = cli(*command)
    assert ran.status == 2 and "run2:1x1" in ran.err and "give --total" in ran.err
    assert cli(*command, "--total").status == 0


@pytest.mark.parametrize("residue", [lambda n: n, lambda n: n % 7 - 7 * (n > 7)])
def test_a_residue_lies_below_the_modulus(residue):
    found = api.audit_command(lambda b: list(map(residue, right(b))), board="run3:4x4", modulus=7)
    assert (found.verdict, found.counterexample.diagnoses[0].id) == ("refuted", "unreduced")
    assert api.audit_command(lambda b: [n % 7 for n in right(b)], board="run3:3x3", modulus=7)


def test_a_total_does_not_stand_in_for_a_table():
    def program(board):
        return f"{list(right(board)) if board.cells < 4 else 'gave up'}\ntotal: {sum(right(board))}"

    with pytest.raises(api.BadInput, match="a total, but no table"):
        api.audit_command(program, board="run3:2x2")


def test_evidence_is_what_was_obtained():
    found = api.audit_command(lambda board: 1 / 0, board="run2:2x2", require="certified")
    assert (found.verdict, found.evidence) == ("refuted", None)


def test_a_failure_on_a_long_board_is_a_few_rows(cli, tmp_path):
    write_dp(tmp_path, "print([n % 2**32 for n in count(*map(int, sys.argv[1:]), 5)])")
    ran = cli("audit", "--command", PYTHON + " {rows} {cols}", "--board", "48x1")
    assert ran.status == 1 and "overflow" in ran.out and ran.out.count("\n") < 10


def test_no_room_for_a_temporary_folder(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    ran = cli("audit", "--command", PYTHON + " {board}")
    assert ran.status == 2 and "temporary folder: cannot be written" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGHUP", "SIGQUIT"])
def test_a_hang_up_leaves_no_process(stop, tmp_path):
    def heed():
        signal.signal(getattr(signal, stop), signal.SIG_DFL)

    words = ["audit", "--command", "sh -c 'sleep 600 & sleep 600' {rows} {cols}", "--board", "5x5"]
    with psutil.Popen([*LINEFREE, *words], stderr=subprocess.DEVNULL, preexec_fn=heed) as run:
        wait_for(lambda: len(run.children(recursive=True)) > 1)
        family = run.children(recursive=True)
        run.send_signal(getattr(signal, stop))
        assert run.wait(60) == 130
    wait_for(lambda: not any(p.is_running() and p.status() != "zombie" for p in family), 10)


COLOURED = "run2:3x3,diagonals=none,colours={q}"


def colourings(rows, cols, q):
    return api.count(f"run2:{rows}x{cols},diagonals=none,colours={q}", total=True).total


def test_the_sides_vary_beside_other_names():
    def only_squares(rows, cols, q):
        return colourings(rows, rows, q)

    asked = {"board": COLOURED, "vary": {"q": "1..3"}, "total": True}
    right = api.audit_command(colourings, **asked)
    assert right and len(right.passed) == 27
    assert api.audit_command(only_squares, **asked).verdict == "refuted"


def test_a_varied_size_stays_within_the_smaller_boards():
    def sets(rows, cols, k):
        return api.count(f"run2:{rows}x{cols}").counts[k]

    found = api.audit_command(sets, board="run2:2x3,size={k}", vary={"k": "0..6"}, total=True)
    assert found and len(found.passed) == 2 + 3 + 4 + 3 + 5 + 7


def test_the_advice_for_a_size_in_doubt_keeps_the_other_names():
    def never_run(rows, cols, d):
        raise AssertionError

    with pytest.raises(api.BadInput, match=r"'run2:\{n\}x\{n\},diagonals=\{d\},size=\{n\}'"):
        board = "run2:3x3,diagonals={d},size=3"
        api.audit_command(never_run, board=board, vary={"d": "all,none"}, total=True)


def test_a_failure_names_what_only_the_program_gets():
    board = COLOURED.format(q=3)
    found = api.audit_command(colourings, board=board, vary={"q": "1..3"}, total=True)
    assert found.verdict == "refuted" and "{q} is not in --board" in found.summary


@pytest.mark.parametrize("instead", [lambda: max([]), lambda: "IMPOSSIBLE"], ids=["crash", "word"])
def test_a_program_need_give_no_maximum_where_there_is_none(instead):
    asked = {"board": "run2:1x{n},size={k}", "vary": {"n": "1..4", "k": "0..n"}, "of": "maximum"}
    found = api.audit_command(lambda n, k: k if 2 * k <= n + 1 else instead(), **asked)
    assert found and "4 more have no valid set" in found.summary
    too_soon = api.audit_command(lambda n, k: k if 2 * k <= n else max([]), **asked)
    assert too_soon.verdict == "refuted"


@pytest.mark.parametrize(
    ("program", "board", "vary"),
    [
        (lambda q, edges: q * (q - 1) ** 4, "tree:5,colours={q}", {"q": "2..3"}),
        (colourings, COLOURED, {"q": "2..3", "rows": [3]}),
        (colourings, "run2:{n}x3,diagonals=none,colours={q}", {"q": "2..3", "n": [3]}),
    ],
)
def test_no_side_shrinks_that_is_untold_or_in_the_users_hands(program, board, vary):
    found = api.audit_command(program, board=board, vary=vary, total=True)
    assert found and {one.ground.cells for one in found.passed} in ({5}, {9})
