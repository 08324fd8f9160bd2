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


def test_files_and_values(cli, tmp_path):
    doubtful = ["0.1111\n0.2", "nan", "0.1111 percent", "0.1111‰", "0.1111 FIT", "free 0.1111"]
    doubtful += ["1.111 × 10⁻¹ FIT", "\x1b[1m0.1111\x1b[0m FIT"]
    doubtful += ["chance (%)\n0.1111", "# in ppm\n0.1111", "k,p\n3,0.1111"]
    doubtful += [
        "0.1111 (FIT)",
        "0.1111 [bp]",
        "0.1111/kh",
        "rate [FIT]: 0.1111",
        "rate (bp)\n0.1111",
    ]
    doubtful += ["risk per myriad = 0.1111", "risk in basis points: 0.1111", "per_k: 0.1111"]
    plain = ["Failure probability = 0.1111\n", "P(top) = 0.1111", "Pr[line]: 0.1111 (3 ms)"]
    doubtful += ["ratePerHour: 0.1111", "| rate [FIT] |\n|---|\n| 0.1111 |", "reliability:\n0.1111"]
    doubtful += ["P(no line) = 0.1111", "rate[FIT]: 0.1111", "failures/h = 0.1111", "0.1111,FIT"]
    doubtful += ["value,unit\n0.1111,FIT", "| 0.1111 | FIT |", "rate/h\n0.1111"]
    plain += ["p=0.1111, method=exact"]
    plain += ["[INFO] chance of two in a row: 0.1111", "P (exact): 0.1111", "p: 0.1111 (took 3 ms)"]
    plain += ['{"p": 0.1111, "method": "exact"}', "probability\n0.1111"]
    for content, status in [*((one, 0) for one in plain), *((one, 2) for one in doubtful)]:
        (tmp_path / "out.txt").write_text(content)
        assert cli("audit", "out.txt", "--board", PAIR, "--p", "1/3").status == status, content
    assert api.audit(0.02, board=PAIR, p=[0.1, 0.2])
    (cause,) = api.audit(0.98, board=PAIR, p=[0.1, 0.2]).diagnoses
    assert "--as free" in cause.text


def test_a_doubt_about_a_unit_can_be_lifted(cli, tmp_path):
    words = "audit", "out.txt", "--board", PAIR, "--p", "1/3"
    (tmp_path / "out.txt").write_text("chance (top): 0.1111\n")
    assert cli(*words, *shlex.split(cli(*words).err.partition("give ")[2])).status == 0
    (tmp_path / "out.txt").write_text("running (CPU)\n0.1111\n")
    assert (cli(*words).status, cli(*words, "--ignore", "running").status) == (2, 0)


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
