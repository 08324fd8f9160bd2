"""Real bugs in a real DP, each refuted; and a cause only where it is the true one."""

import sys
import time
from functools import cache

import pytest
from support import ROOT

from linefree.verify import api

DP = (ROOT / "tests" / "programs" / "packed_dp.py").read_text()
SHORT_KEY = ("key = unmarked | marked", "key = (unmarked | marked) % 2**64")
SHORT_COUNTS = ("(1 << width) - 1 for k", "(1 << min(width, 64)) - 1 for k")
LEAK = (
    "    to_side =",
    "    if step == (1, 1):\n        return (rows * cols - 1 - r * cols - c) // (cols + 1)\n"
    "    to_side =",
)
NO_ANTI_DIAGONAL = (", (1, -1))", ")")


@pytest.fixture
def command(tmp_path):
    def words(bug=("", ""), run="5"):
        assert not bug[0] or DP.count(bug[0]) == 1
        (tmp_path / "dp.py").write_text(DP.replace(*bug))
        return [sys.executable, "-SI", tmp_path / "dp.py", "{rows}", "{cols}", run]

    return words


@cache
def right(board):
    return api.count(board).counts


def causes(found):
    return [diagnosis.id for diagnosis in found.counterexample.diagnoses]


def test_a_key_cut_to_64_bits(command):
    found = api.audit_command(command(SHORT_KEY), board="8x8")
    assert (found.verdict, found.counterexample.board.name) == ("refuted", "run5:5x7")


def test_64_bit_counts(command):
    found = api.audit_command(command(SHORT_COUNTS), board="3x30")
    assert (found.verdict, causes(found)) == ("refuted", ["overflow"])


def test_a_diagonal_that_leaks_past_the_end_of_a_row(command):
    found = api.audit_command(command(LEAK), board="6x6")
    (cause,) = found.counterexample.diagnoses
    assert (found.verdict, cause.id) == ("refuted", "extra-lines")
    assert "down and to the right, wrapped past the end of a row" in cause.text


def test_a_missing_direction_is_named_and_drawn(command, cli):
    ran = cli(
        "audit",
        "--command",
        " ".join(map(str, command(NO_ANTI_DIAGONAL, "3"))),
        "--board",
        "run3:5x5",
    )
    assert ran.status == 1 and "cause (missing-lines)" in ran.out
    assert "down and to the left" in ran.out and "    . X .\n" in ran.out


def test_the_right_dp_passes_beyond_64_bits(command, cli):
    ran = cli("audit", "--command", " ".join(map(str, command())), "--board", "2x40", "--json")
    assert (ran.status, ran.json["unreached"]) == (0, [])
    assert "below 2^" not in ran.json["summary"]


def test_one_missing_line_of_a_board_file():
    found = api.audit_command(lambda board: right(api.Board(board.cells, board.lines[:1])))
    assert causes(found) == ["missing-lines"]


def test_64_bit_counts_of_a_program_for_any_board():
    found = api.audit_command(lambda board: [count % 2**64 for count in right(board)], timeout=2)
    assert (found.verdict, causes(found)) == ("refuted", ["overflow"])


def slow_when_wide(board):
    while board.grid.cols > 7:
        time.sleep(0.01)
    return right(board)


def test_boards_insist():
    found = api.audit_command(slow_when_wide, board="run5:2x3", boards=["run5:2x9"], timeout=1)
    assert found.verdict == "undecided" and "on run5:2x9, the program ran into" in found.summary


def test_a_crash_refutes_only_inside_the_named_board(command):
    narrow = command(("    layer = {0: 1}", "    assert max(rows, cols) < 8\n    layer = {0: 1}"))
    assert api.audit_command(narrow, board="run5:1x8").counterexample.kind == "crash"
    assert api.audit_command(narrow, board="run5:1x7")


def test_a_reversed_table_with_the_right_total():
    def printed(board):
        rows = (f"dp[{board.cells}][{k}] = {n}\n" for k, n in enumerate(right(board)[::-1]))
        return "".join(rows) + f"total: {sum(right(board))}\n"

    assert "reversed" in causes(api.audit_command(printed, board="run3:4x4"))


@pytest.mark.parametrize(
    ("program", "options", "cause"),
    [
        ("dp {rows} {cols}", {"require": "certifed"}, "require must be one of"),
        ("dp {rows} {cols}", {"board": "8x8", "boards": ["run3:4x4"]}, "cannot be asked for"),
        ("dp {rows}", {"board": "5x5", "boards": ["4x5"]}, "cannot be asked for"),
        ([3], {}, "a list of its words"),
    ],
)
def test_a_callers_mistake(program, options, cause):
    with pytest.raises(api.BadInput, match=cause):
        api.audit_command(program, **options)


KINGS = (ROOT / "tests" / "programs" / "kings.py").read_text()


@pytest.mark.parametrize(
    ("right_code", "wrong_code", "expected"),
    [
        ("range(1 << cols)", "range((1 << cols) - 1)", []),
        (" | row >> 1", "", ["missing-lines"]),
        ("Counter({0: 1})", "Counter({0: 2})", []),
        ("in [0]}", "in fitting}", []),
        ("range(rows)", "range(rows - 1)", ["shifted"]),
        ("range(rows)", "range(rows + 1)", ["shifted"]),
        ("] += n", "] = n", []),
    ],
)
def test_a_cause_is_named_only_if_it_predicts(right_code, wrong_code, expected):
    assert KINGS.count(right_code) == 1
    exec(KINGS.replace(right_code, wrong_code), program := {})
    found = api.audit_command(program["kings"], board="run2:5x5")
    assert found.counterexample.board.cells <= 4 and causes(found) == expected


@pytest.mark.parametrize(
    ("holds", "program", "advice"),
    [
        (None, lambda n: (n + 2) // 3, "add --as blockers"),
        ("blockers", lambda n: n - (n + 2) // 3, "leave out --as blockers"),
    ],
)
def test_a_minimum_is_told_from_a_maximum(holds, program, advice):
    asked = {"board": "run2:1x{n},dominating", "vary": {"n": "1..9"}, "of": "maximum"}
    (cause,) = api.audit_command(program, holds=holds, **asked).counterexample.diagnoses
    assert cause.id == "other-number" and advice in cause.text
    assert api.audit_command(program, holds=None if holds else "blockers", **asked)
