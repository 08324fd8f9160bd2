import pytest
from support import brute_counts

from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api
from linefree.verify.answers import counting

TEMPLATE = "run3:2x{n}"
TABLES = {n: [c for c in brute_counts(api.load_board(f"run3:2x{n}")) if c] for n in range(2, 6)}
MEANINGS = {
    "total": sum,
    "maximum": lambda table: len(table) - 1,
    "optima": lambda table: table[-1],
    "table": tuple,
}


@pytest.mark.parametrize("of", MEANINGS)
def test_terms_equal_brute_force_and_have_certificates(of, tmp_path):
    terms = list(api.sequence(TEMPLATE, TABLES, of=of, certify=True, out=tmp_path))
    assert {term.n: term.value for term in terms} == {n: MEANINGS[of](t) for n, t in TABLES.items()}
    assert {term.evidence for term in terms} <= {"proved", "certified"}
    checked = api.check(tmp_path)
    assert checked.verdict == "verified"
    assert {claim.board for claim in checked.claims} == {f"run3:2x{n}" for n in TABLES}


@pytest.mark.parametrize("of", MEANINGS)
def test_the_b_file_is_valid_and_passes_the_audit(of, cli, tmp_path):
    printed = cli("sequence", TEMPLATE, "--n", "2..5", "--of", of).out
    rows = [row.split(" ") for row in printed.splitlines() if not row.startswith("#")]
    assert [int(n) for n, _ in rows] == list(range(2, 2 + len(rows))) and printed.endswith("\n")
    (tmp_path / "b.txt").write_text(printed)
    assert cli("audit", "b.txt", "--sequence", TEMPLATE, "--of", of).status == 0


@pytest.mark.parametrize("as_json", [False, True])
def test_terms_stand_at_a_time_limit(as_json, cli):
    flags = ["--json"] if as_json else []
    ran = cli("sequence", "run3:{n}x{n}", "--n", "1..30", "--time-limit", 2, *flags)
    assert ran.status == 3 and "at n = " in ran.err
    if as_json:
        assert (ran.json["verdict"], ran.json["terms"][2]["value"]) == ("undecided", "230")
    else:
        assert "\n3 230\n" in ran.out


def test_a_term_without_its_certificate_is_no_pass(monkeypatch, cli):
    def refuse(*arguments):
        raise Undecided("out of reach")

    monkeypatch.setattr(counting, "certify", refuse)
    ran = cli("sequence", TEMPLATE, "--n", "3", "--certify", "--json")
    assert (ran.status, ran.json["terms"][0]["evidence"]) == (3, "computed")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run3:4x4 --n 1..2", "has no {n}"),
        ("run3:{n}x{n} --n 3..1", "no range"),
        ("run3:{n}x{n} --n 0..1", "at least one row"),
        ("run3:{n}x{n} --n 1 --out proofs", "needs --certify"),
    ],
)
def test_bad_input(words, cause, cli):
    ran = cli("sequence", *words.split())
    assert ran.status == 2 and cause in ran.err
