"""Which cases an audit chooses, and how they are written."""

import shlex
from functools import cache
from random import Random

import pytest
from support import brute_counts

from linefree.verify import api
from linefree.verify.audit.cases.ranges import combinations_of, variables_of


@cache
def total(spec):
    return sum(brute_counts(api.load_board(spec)))


def tried(*vary, seed=0):
    return [tuple(one.values()) for one in combinations_of(variables_of(vary), Random(seed))]


def test_few_cases_are_all_tried():
    assert tried("n=1..3", "k=n..n*n") == [(n, k) for n in (1, 2, 3) for k in range(n, n * n + 1)]
    assert tried("s=0110,0.1,7") == [("0110",), ("0.1",), (7,)]


def test_many_cases_have_the_small_the_largest_and_the_edges_of_words():
    cases = tried("w=1..5", "n=1..1e18")
    assert {(1, 1), (5, 8), (5, 10**18), (5, 2**31), (5, 2**32 + 1)} < set(cases)
    assert len(cases) < 200 and cases == tried("w=1..5", "n=1..1e18")
    assert cases != tried("w=1..5", "n=1..1e18", seed=1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--vary n=5..1", "no values at all"),
        ("--vary n=1..m", "no earlier --vary gives"),
        ("--vary n=1...9", "is no value"),
        ("--vary n=1..2.5", "is no value"),
        ("--vary n", "write --vary like"),
        ("--vary n=1..2 --vary n=3", "gives n twice"),
        ("--vary n=1..2 --vary k=1..2", "{k} stands neither"),
        ("--vary m=1..2", "stands for nothing"),
        ("--vary n=1..9^9^9^9", "no whole number"),
        ("--vary n=1..2 --vary cells=1", "a meaning of its own"),
        ("--vary n=1..2 --batch x", "must hold {cases}"),
    ],
)
def test_bad_ranges_and_names(words, cause, cli):
    base = "audit", "--command", "dp", "--stdin", "{n}", "--board", "run2:1x{n}"
    ran = cli(*base, "--total", *shlex.split(words))
    assert ran.status == 2 and cause in ran.err


def test_cases_that_the_program_cannot_tell_apart():
    with pytest.raises(api.BadInput, match=r"cannot tell them apart; does it lack \{k\}"):
        api.audit_command("dp {n}", board="run2:{n}x{n},size={k}", vary=["n=1..3", "k=0..2"])
    with pytest.raises(api.BadInput, match=r"needs \{edges\}"):
        api.audit_command("dp {n}", board="tree:{n}", vary="n=1..3")


def test_a_function_is_called_by_name():
    def kings(k, n):
        return total(f"run2:{n}x{n},size={k}")

    vary = {"n": range(1, 4), "k": "0..n"}
    found = api.audit_command(kings, board="run2:{n}x{n},size={k}", vary=vary, total=True)
    assert found and len(found.passed) == 9
    found = api.audit_command(lambda n, k: 1, board="run2:{n}x{n},size={k}", vary=vary, total=True)
    assert found.json()["counterexample"]["values"] == {"n": "2", "k": "1"}


def test_the_chance_may_vary_too():
    options = {"board": "run2:1x2", "p": "{p}", "vary": "p=0.1,0.5"}
    assert api.audit_command(lambda p: f"{float(p) ** 2:.6f}", **options)
    assert not api.audit_command(lambda p: "0.010000", **options)


def test_cases_of_the_users_own():
    cases = [("ooo", "run2:1x3"), ("o", api.Board(1, []))]
    answers = {"o": 2, "ooo": 5}
    assert api.audit_command(lambda text: answers[text], cases=cases, total=True)
    assert api.audit_command(lambda _: 2, cases=cases, total=True).counterexample.stdin == "ooo"


def test_a_map_that_is_read_transposed_shrinks():
    def dominoes(map):
        rows = ["".join(column) for column in zip(*map, strict=True)]
        return total(f"tiling:{'/'.join(rows if len(rows) == len(map) > 1 else map)},shape=XX")

    failure = api.audit_command(dominoes, board="tiling:3x3,shape=XX", total=True).counterexample
    rows = failure.board.name.partition(":")[2].partition(",")[0]
    for at in (at for at, mark in enumerate(rows) if mark == "#"):
        fuller = f"{rows[:at]}.{rows[at + 1 :]}"
        assert dominoes(fuller.split("/")) == total(f"tiling:{fuller},shape=XX")
    assert "#" in rows


def test_most_chosen_maps_of_a_tiling_have_a_tiling():
    answers = []

    def dominoes(board, map):
        answers.append(api.count(board, total=True).total)
        return answers[-1]

    assert api.audit_command(dominoes, board="tiling:{n}x6,shape=XX,turns", vary="n=6", total=True)
    assert 2 * sum(map(bool, answers)) > len(answers) > 20


def test_pairs_are_written_with_no_program(cli, tmp_path):
    words = "--stdin", r"{n}\n{edges:0}", "--board", "tree:{n}", "--vary", "n=1,3", "--total"
    assert cli("audit", *words, "--out", "pairs").status == 0
    pairs = {
        one.read_text(): one.with_suffix(".out").read_text() for one in tmp_path.glob("*/*.in")
    }
    assert pairs.pop("1\n") == "2\n" and set(pairs.values()) == {"5\n"}
    assert all(text.count("\n") == 3 and "0" in text for text in pairs)


def test_a_counterexample_is_kept(tmp_path):
    found = api.audit_command(
        lambda n: min(3, n + 1), board="run2:1x{n}", vary="n=1..5", total=True, out=tmp_path
    )
    kept = [(tmp_path / f"counterexample.{end}").read_text() for end in ("in", "out")]
    assert (found.verdict, kept) == ("refuted", ["3\n", "5\n"])


def test_a_truth_out_of_reach_is_undecided():
    found = api.audit_command(
        lambda n: total(f"run3:{n}x{n}") if n < 4 else 0,
        board="run3:{n}x{n}",
        vary="n=2,3,40",
        total=True,
    )
    assert found.verdict == "undecided" and [one.board for one in found.unreached] == ["run3:40x40"]
