import shlex
import subprocess
import sys

import psutil
import pytest
from support import ROOT

from linefree.verify import api

PROGRAMS = ROOT / "tests" / "programs"
GRID = "{rows} {cols} {run}"
BOARD = ("--board", "run3:4x4")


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
    ran = cli("audit", "--command", program("row_dp.py", bug=("room >= RUN", "room > RUN")), *BOARD)
    assert ran.status == 1
    assert "board run2:2x1 (2 cells, 1 line)\n  0\n  1\n" in ran.out
    assert "F(2) is given as 1, but is 0" in ran.out


def test_a_missing_anti_diagonal_is_caught_on_a_smallest_board(program):
    found = api.audit_command(program("row_dp.py", bug=("(0, 1, -1)", "(0, 1)")), board="run3:4x4")
    assert (found.verdict, found.counterexample.board.name) == ("refuted", "run2:2x2")


def test_32_bit_counts_are_caught():
    found = api.audit_command(
        lambda board: [n % 2**32 for n in api.count(board).counts], board="6x8"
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
    ran = cli("audit", "--command", program(source), *BOARD, "--json")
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
    ran = cli(
        "audit", "--command", program("row_dp.py", bug=("\nSLOPES =", hang)), *BOARD, "--timeout", 3
    )
    assert ran.status == 3 and "time-out of 3 s" in ran.out and "it passed " in ran.out
    left = [
        p for p in psutil.process_iter(["cmdline"]) if str(tmp_path) in (p.info["cmdline"] or ())
    ]
    assert not psutil.wait_procs(left, 5)[1]


def test_a_pass_says_what_was_passed_over(program, cli):
    command = program("row_dp.py", bug=('= {count}"', '= {count % 7} in 5 ms"'))
    ran = cli("audit", "--command", command, *BOARD, "--max-cells", 3, "--modulus", 7)
    assert ran.status == 0 and "right modulo 7" in ran.out and ": a time, in" in ran.out


def test_a_constant_program_does_not_pass(program):
    assert api.audit_command(program("print('Pr[X > 0] = 1')"), board="5x5").verdict == "refuted"


def test_output_that_cannot_be_read_is_no_verdict(program, cli):
    ran = cli("audit", "--command", program("print('hello')"), *BOARD)
    assert ran.status == 2 and "the output on run2:1x1: holds no table" in ran.err


def test_boards_with_no_line_show_nothing(program):
    assert (
        api.audit_command(program("row_dp.py", "{rows} {cols} 5"), board="5x5", max_cells=4).verdict
        == "undecided"
    )


def test_no_shell_reads_the_command(program, cli, tmp_path):
    cli("audit", "--command", program("print([1, 1])", "{rows} {cols} $(touch made)"), *BOARD)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dp", "must hold"),
        ("'dp {rows}", "cannot be split"),
        ("./absent {rows} {cols}", "cannot run"),
        ("echo {rows} | ./dp", "runs without a shell"),
        ("dp {rows} {k}", "{k}, which stands for nothing"),
        (f"{shlex.quote(sys.executable)} absent.py {{rows}}", "seems to be mistyped"),
        (f"{shlex.quote(sys.executable)} -m absent {{rows}}", "seems to be mistyped"),
    ],
)
def test_a_mistake_in_the_command_is_not_the_programs(command, cause, cli):
    ran = cli("audit", "--command", command, *BOARD)
    assert ran.status == 2 and cause in ran.err


def test_a_program_for_sides_needs_its_board(program, cli):
    ran = cli("audit", "--command", program("row_dp.py"))
    assert ran.status == 2 and "say which boards" in ran.err


def test_a_constant_truth_decides_nothing(program, cli):
    words = "--total", "--board", "run2:9x9,size=12", "--max-cells", 30
    ran = cli("audit", "--command", program("print(0)", "{rows}"), *words)
    assert ran.status == 3 and "a constant would pass" in ran.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_failure_can_be_repeated_as_printed(program, cli):
    command = program("import sys; print(len(sys.stdin.read()))", "")
    ran = cli(
        "audit", "--command", command, "--stdin", r"{rows} '%s' \\ $x\n{cols}", "--total", *BOARD
    )
    assert "input:\n  | 1 '%s' \\ $x\n  | 1\n" in ran.out and "given as 14, but is 2" in ran.out
    repeat = ran.out.partition("repeat: ")[2].partition("\n")[0]
    assert subprocess.check_output(repeat, shell=True) == b"14\n"
