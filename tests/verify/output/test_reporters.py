"""What CI sees: JUnit, annotations, the step summary, defaults and the pytest helper."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import F5, csv_text

RIGHT, WRONG = csv_text(F5), csv_text([count + (k == 7) for k, count in enumerate(F5)])
NASTY = "a\"b'%0A,<x>&\n::stop-commands::z ##[error]``` \x1b[0m.csv"


@pytest.fixture
def github(monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return tmp_path / "summary.md"


def outcomes(path):
    cases = ElementTree.parse(path).findall("testsuite/testcase")
    return [(case.get("name"), case[0].tag, case[0].text) for case in cases]


def test_junit_has_a_distinct_case_for_each_table(cli, tmp_path):
    for name, text in (("a", RIGHT), ("b", WRONG), ("c", csv_text(F5[:9]))):
        (tmp_path / name).write_text(text)
    assert cli("audit", *"abcb", "--board", "5x5", "--junit", "out/j.xml").status == 1
    found = outcomes(tmp_path / "out/j.xml")
    assert [case[:2] for case in found] == [
        ("a", "system-out"),
        ("b", "failure"),
        ("c", "error"),
        ("b (2)", "failure"),
    ]
    assert "F(7) is given as 478421, but is 478420" in found[1][2]


def test_bad_input_replaces_a_green_report(cli, tmp_path, github):
    (tmp_path / "t").write_text(RIGHT)
    assert "::error" not in cli("audit", "t", "--board", "5x5", "--junit", "j.xml").out
    (tmp_path / "t").write_text(RIGHT + "7,1\n")
    ran = cli("audit", "t", "--board", "5x5", "--junit", "j.xml")
    assert ran.status == 2 and ran.out.startswith(
        "::error file=t,line=28,title=linefree bad input::"
    )
    assert outcomes(tmp_path / "j.xml")[0][1] == "error"


def test_annotations_point_at_the_line_and_json_stays_json(cli, tmp_path, github):
    (tmp_path / "t.csv").write_text(WRONG)
    assert (
        "\n::error file=t.csv,line=9,title=linefree refuted::F(7)"
        in cli("audit", "t.csv", "--board", "5x5").out
    )
    assert "### linefree audit: refuted" in github.read_text()
    ran = cli("audit", "t.csv", "--board", "5x5", "--json")
    assert ran.json["verdict"] == "refuted" and ran.err.startswith("::error")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such file names")
@pytest.mark.parametrize("text", [WRONG, 'k,count\n0,1\n1,"<b>\n::error::x %"\n2,300\n'])
def test_users_text_stays_text(text, cli, tmp_path, github):
    (tmp_path / NASTY).write_text(text)
    ran = cli("audit", NASTY, "--board", "5x5", "--junit", "j.xml")
    commands = [row for row in (ran.out + ran.err).splitlines() if row.lstrip().startswith("::")]
    assert (
        len(commands) == 1 and "file=a\"b'%250A%2C<x>&%0A%3A%3Astop-commands%3A%3Az" in commands[0]
    )
    assert "##[" not in ran.out + ran.err and "\x1b" not in ran.out + ran.err
    assert "<x>&\\n::stop" in outcomes(tmp_path / "j.xml")[0][2]
    rows = github.read_text().splitlines()
    assert rows[3] == "````text" and rows[-1] == "````" and rows.count("````") == 1


@pytest.mark.parametrize(
    "words",
    [("t", "--board", "5x5"), ("--total", "t", "--board", "5x5"), ("--command", "cat t {rows}")],
)
def test_junit_never_replaces_an_input(words, cli, tmp_path):
    (tmp_path / "t").write_text(RIGHT)
    ran = cli("audit", *words, "--junit", "t")
    assert ran.status == 2 and "would replace" in ran.err and (tmp_path / "t").read_text() == RIGHT


def test_defaults_from_pyproject(cli, tmp_path, monkeypatch):
    (tmp_path / "b.json").write_text('{"cells": 3, "lines": []}')
    (tmp_path / "pyproject.toml").write_text('[tool.linefree]\nboard = "b.json"\npartial = true\n')
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/t").write_text("[1, 3, 3]")
    monkeypatch.chdir(tmp_path / "deep")
    ran = cli("audit", "t")
    assert ran.status == 0 and "partial = True" in ran.err
    assert cli("audit", "t", "--no-partial").status == 3
    assert cli("audit", "t", "--board", "5x5").status == 1


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("bord = 1", ":3: unknown setting"),
        ('partial = "no"', ":3: partial must be true or false"),
        ('modulus = "big"', ":3: 'big' is no modulus"),
        ("= 1", "not valid TOML"),
        ('as = "x"', ":3: as must be one of"),
    ],
)
def test_bad_defaults(setting, cause, cli, tmp_path):
    (tmp_path / "pyproject.toml").write_text(f"[tool.linefree]\n# ours\n{setting}\n")
    (tmp_path / "t").write_text(RIGHT)
    ran = cli("audit", "t", "--board", "5x5")
    assert ran.status == 2 and cause in ran.err


def test_the_pytest_helper(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.linefree]\nboard = "5x5"\n')
    (tmp_path / "test_mine.py").write_text(f"""
import sys
def test_light(): assert not {{"numpy", "click", "linefree.verify.api"}} & set(sys.modules)
def test_right(linefree): linefree.audit({F5})
def test_wrong(linefree): linefree.audit({[count % 65536 for count in F5]}, "5x5")
def test_short(linefree): linefree.audit([1, 25])
""")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 2 passed" in out and "cause (overflow)" in out and "the table lacks" in out
