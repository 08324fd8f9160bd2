"""`audit --p` and `--activity`."""

import shlex
import sys

import pytest

from linefree.verify import api

PAIR = "run2:1x2"  # complete is p², and the weighted total 1 + 2a


@pytest.mark.parametrize(
    ("flags", "number", "status"),
    [
        ("--p 1/3", "1/9", 0),
        ("--p 1/3", "0.111", 0),
        ("--p 1/3", "0,1111", 0),
        ("--p 1/3", "11.11%", 0),
        ("--p 1/3", "1.11111e-01", 0),
        ("--p 1/3", "0.11111111111111112", 0),
        ("--p 1/2", "0.25", 0),
        ("--p 1/3 --as free", "0.8889", 0),
        ("--p 1/3 --require certified", "0.111", 0),
        ("--p 0", "0", 0),
        ("--p 1/3 --decimal ,", "0,1111", 0),
        ("--p 1/3", "1.111111111111111049e-01", 0),
        ("--p 0.1", "0.010000000000000009", 0),
        ("--p 0.10000001", "0.01", 0),
        ("--p 0.014 --as free", "0.9998", 0),
        ("--p 0", "0.000", 0),
        ("--p 1/3", "0.112", 1),
        ("--p 1/3", "0.1110", 1),
        ("--p 1/3", "111/1000", 1),
        ("--p 1/3", "0.8889", 1),
        ("--p 1/3", "0.11111111111121111", 1),
        ("--p 1/3", "0.111111111111111111112", 1),
        ("--p 1/3", "0.11", 3),
        ("--p 1/3", "0", 3),
        ("--p 1/3", "0.111111111111112", 3),
        ("--p 1e-6", "0.000000", 3),
        ("--p 1e-6 --as free", "1.000000", 3),
        ("--p 1e-6", "9.999778782798785e-13", 3),
        ("--activity 0.508", "2.016", 0),
        ("--activity 1007.5", "2.016", 1),
        ("--activity 1007.5", "2,016", 2),
        ("--activity 2", "5", 0),
        ("--activity 2", "6", 1),
        ("--activity 1000.1", "2001", 0),
        ("--activity 1.1", "3", 3),
        ("--activity 2 --p 0.5", "5", 2),
        ("--activity 2 --as free", "5", 2),
        ("--activity 2 --modulus 7", "5", 2),
        ("--p 0.5 --as blockers", "0.25", 2),
        ("--as complete", "3", 2),
    ],
)
def test_one_number(flags, number, status, cli):
    assert cli("audit", "--total", number, "--board", PAIR, *flags.split()).status == status


@pytest.mark.parametrize("text", ["0.1111", "# in full\n 0.1111 \n", "\x1b[1m1.111 × 10⁻¹\x1b[0m"])
def test_a_bare_number_passes(text):
    assert api.audit(text.encode(), board=PAIR, p="1/3")


@pytest.mark.parametrize(
    "text",
    [
        "risk [kFIT]: 0.1111",
        "availability = 0.1111",
        "unreliability 0.1111",
        "Failure probability = 0.1111",
        "0.1111 percent",
        "0.1111‰",
        "chance (%)\n0.1111",
        "k p\n3 0.1111",
        "Pr[line]: 0.1111 (3 ms)",
        '{"p": 0.1111, "method": "exact"}',
    ],
)
def test_any_label_needs_a_pattern_and_the_one_offered_works(text, cli, tmp_path):
    (tmp_path / "out.txt").write_text(text)
    words = "audit", "out.txt", "--board", PAIR, "--p", "1/3"
    refusal = cli(*words)
    assert refusal.status == 2 and "no scale" in refusal.err
    first_hint = refusal.err.partition(", give ")[2].partition("; if it is")[0]
    assert cli(*words, *shlex.split(first_hint)).status == 0


def test_values():
    assert api.audit(0.02, board=PAIR, p=[0.1, 0.2])
    (cause,) = api.audit(0.98, board=PAIR, p=[0.1, 0.2]).diagnoses
    assert "--as free" in cause.text


def test_a_program(cli, tmp_path):
    (tmp_path / "gas.py").write_text(
        "import sys\n"
        "a, b = 1, 1.5\n"
        "for _ in range(max(map(int, sys.argv[1:3])) - 1):\n"
        "    a, b = b, b + a * float(sys.argv[3])\n"
        "print(b)\n"
    )
    words = "audit", "--board", "run2:1x9", "--activity", "0.5", "--json", "--command"
    assert cli(*words, f"{sys.executable} gas.py {{rows}} {{cols}} 0.5").status == 0
    wrong = cli(*words, f"{sys.executable} gas.py {{rows}} {{cols}} 0.51")
    assert wrong.status == 1 and wrong.json["counterexample"]["cells"] == 2
    with pytest.raises(api.BadInput, match="one number for all"):
        api.audit_command(lambda board: 0.5, board=PAIR, p=[0.1, 0.2])
