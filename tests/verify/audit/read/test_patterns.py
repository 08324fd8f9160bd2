"""`--pattern` takes the answer out of any log."""

import pytest

from linefree.verify import api

F3 = [1, 9, 36, 76, 78, 28, 2]
LOG = "".join(f"step {3 * k}: 17 states\nF({k:2}) =  {n} in {k}.5\n" for k, n in enumerate(F3))


def audit(text, pattern, **options):
    return api.audit(text.encode(), board="run3:3x3", pattern=pattern, **options)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        (LOG, "F({k}) = {count}"),
        (LOG, "= {count} in {_}"),
        (LOG + LOG, "F({k}) = {count}"),
        (LOG + "Z=230 after 4", ["F({k}) = {count}", "Z={total}"]),
        ("seed 4\nZ=230 after 4", "Z={total}"),
        (f"expected: [1, 2]\ngot: {F3}", "got: [{count}]"),
        ("# a.*(b: 230\n# a.b: 231", "a.*(b: {total}"),
        ("n=3: 230\nn=33: 5\nxn=13: 7", "=3: {total}"),
    ],
)
def test_what_matches_is_the_answer(text, pattern):
    assert audit(text, pattern)
    assert audit(text.replace("76", "77").replace("230", "229"), pattern).verdict == "refuted"


@pytest.mark.parametrize("value", ["230.5", "-230", "230,001", "230e1", "1230", "230/7"])
def test_a_number_is_taken_whole(value):
    assert audit(f"Z = {value} sets", "{total} sets").verdict == "refuted"
    assert audit(f"Z = {value} sets", "Z = {total}").verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "pattern", "cause"),
    [
        (LOG, "G({k}) = {count}", "nothing matches"),
        (LOG + "F(3) = 77", "F({k}) = {count}", ":15: k = 3 is given as 77 here and as 76"),
        ("Z=230k", "Z={total}", "not a number"),
        ("Z=nan", "Z={total}", "not a number"),
        (f"{F3}\n[0, 0]", "[{count}]", "more than one list"),
        (LOG, ["F({k}) = {count}", "step {count}"], "more than one list"),
        (LOG, "F({k})", "must hold"),
        (LOG, "", "must hold"),
    ],
)
def test_a_doubt_is_an_error(text, pattern, cause):
    with pytest.raises(api.BadInput, match=cause):
        audit(text, pattern)


def test_the_flag_the_setting_and_the_fixture(cli, tmp_path, linefree):
    (tmp_path / "log").write_text(LOG)
    assert cli("audit", "log", "--board", "run3:3x3").status == 2
    assert cli("audit", "log", "--board", "run3:3x3", "--pattern", "F({k}) = {count}").status == 0
    (tmp_path / "pyproject.toml").write_text('[tool.linefree]\npattern = "F({k}) = {count}"')
    assert cli("audit", "log", "--board", "run3:3x3").status == 0
    assert linefree.audit(LOG, "run3:3x3", pattern="F({k}) = {count}").verdict == "verified"


def test_a_sequence():
    log = "1x1: 2 (4 states)\n2x2: 16 (9 states)\n"
    assert api.audit_sequence(log, template="run3:{n}x{n}", pattern="{k}x{_}: {count}")


@pytest.mark.parametrize("pattern", ["k= {k} ways={count}", "k={k} ways = {count}"])
def test_spaces_play_no_part(pattern):
    counts = [*F3, 0, 0, 0, 5, 5]
    found = audit("".join(f"k={k:2} ways={n}\n" for k, n in enumerate(counts)), pattern)
    assert [finding.k for finding in found.findings] == [10, 11]
