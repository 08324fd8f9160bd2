import shlex
import sys

import psutil
import pytest
from support import ROOT

from linefree.verify import api

PROGRAMS = ROOT / "tests" / "programs"
GRID = "{rows} {cols} {run}"


@pytest.fixture
def program(tmp_path):
    def command(source, words=GRID, bug=None):
        if source.endswith(".py"):
            source = (PROGRAMS / source).read_text()
        assert not bug or source.count(bug[0]) == 1
        path = tmp_path / "my program.py"
        path.write_text(source.replace(*bug) if bug else source)
        return f"{shlex.join([sys.executable, '-S', str(path)])} {words}"

    return command


def test_an_eager_clamp_is_caught_on_a_smallest_board(program, cli):
    ran = cli("audit", "--command", program("row_dp.py", bug=("room >= RUN", "room > RUN")))
    assert ran.status == 1
    assert "board run2:2x1 (2 cells, 1 line)\n  0\n  1\n" in ran.out
    assert "F(2) is given as 1, but is 0" in ran.out


def test_a_missing_anti_diagonal_is_caught_on_a_smallest_board(program):
    found = api.audit_command(program("row_dp.py", bug=("(0, 1, -1)", "(0, 1)")))
    assert (found.verdict, found.counterexample.board.name) == ("refuted", "run2:2x2")


def test_32_bit_counts_are_caught():
    found = api.audit_command(
        lambda board: [n % 2**32 for n in api.count(board).counts], board="6x6"
    )
    assert [diagnosis.id for diagnosis in found.counterexample.diagnoses] == ["overflow"]


def test_the_rules_come_from_the_board(program):
    command = program("row_dp.py", "{rows} {cols} 3", ("(0, 1, -1)", "(0,)"))
    assert (
        api.audit_command(command, board="run3:9x9,diagonals=none", max_cells=9).verdict
        == "verified"
    )
    assert api.audit_command(command, board="run3:9x9", max_cells=9).verdict == "refuted"


def test_the_first_wrong_value_is_in_the_counterexample_itself():
    failure = api.audit_command(lambda board: [7], board="2x2").json()["counterexample"]
    assert (failure["k"], failure["claimed"], failure["expected"]) == (0, "7", "1")


def test_a_general_program(program):
    assert api.audit_command(program("any_board.py", "{board}"), max_cells=6).verdict == "verified"
    bug = ('in board["lines"]', 'in board["lines"][:2]')
    failed = api.audit_command(program("any_board.py", "{board}", bug)).counterexample.board
    assert (failed.cells, len(failed.lines)) == (3, 3)


@pytest.mark.parametrize(
    ("source", "kind", "words"),
    [
        ("raise SystemExit('no luck')", "crash", "exit status 1: no luck"),
        ("print([1, 1]); import os; os.abort()", "crash", "crashed"),
        ("while True: print('1 ' * 9999)", "flood", "flood of output"),
    ],
)
def test_bad_endings_are_refuted_as_such(source, kind, words, program, cli):
    ran = cli("audit", "--command", program(source), "--json")
    assert (ran.status, ran.json["counterexample"]["kind"]) == (1, kind)
    assert words in ran.json["summary"]


def test_a_time_out_is_undecided_and_leaves_no_process(program, cli, tmp_path):
    hang = f"""
if ROWS * COLS > 2:
    import subprocess, time
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)", {str(tmp_path)!r}]
    subprocess.Popen(sleeper, start_new_session=True, env={{}})
    time.sleep(600)
SLOPES ="""
    ran = cli("audit", "--command", program("row_dp.py", bug=("\nSLOPES =", hang)), "--timeout", 3)
    assert ran.status == 3 and "time-out of 3 s" in ran.out and "it passed " in ran.out
    left = [
        p for p in psutil.process_iter(["cmdline"]) if str(tmp_path) in (p.info["cmdline"] or ())
    ]
    assert not psutil.wait_procs(left, 5)[1]


def test_a_pass_says_what_was_passed_over(program, cli):
    command = program("row_dp.py", bug=('= {count}"', '= {count % 7} in 5 ms"'))
    ran = cli("audit", "--command", command, "--max-cells", 3, "--modulus", 7)
    assert ran.status == 0 and "right modulo 7" in ran.out and ": a time, in" in ran.out


def test_a_constant_program_does_not_pass(program):
    assert api.audit_command(program("print('Pr[X > 0] = 1')")).verdict == "refuted"


def test_output_that_cannot_be_read_is_no_verdict(program, cli):
    ran = cli("audit", "--command", program("print('hello')"))
    assert ran.status == 2 and "the output on run2:1x1: holds no table" in ran.err


def test_boards_with_no_line_show_nothing(program):
    assert (
        api.audit_command(program("row_dp.py", "{rows} {cols} 5"), max_cells=4).verdict
        == "undecided"
    )


def test_no_shell_reads_the_command(program, cli, tmp_path):
    cli("audit", "--command", program("print([1, 1])", "{rows} {cols} ; touch made $(touch made)"))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dp", "must hold"),
        ("'dp {rows}", "cannot be split"),
        ("./absent {rows} {cols}", "cannot run"),
    ],
)
def test_bad_commands(command, cause, cli):
    ran = cli("audit", "--command", command)
    assert ran.status == 2 and cause in ran.err
