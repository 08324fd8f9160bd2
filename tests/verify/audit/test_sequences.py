"""Terms that are indexed by n."""

import pytest
from support import DATA, brute_counts

from linefree.verify import api
from linefree.verify.api import audit_sequence

SQUARES = "run3:{n}x{n}"
TOTALS = [sum(brute_counts(api.load_board(SQUARES.format(n=n)))) for n in (1, 2, 3)]


@pytest.mark.parametrize("of", ["total", "maximum", "optima", "table"])
@pytest.mark.parametrize("span", ["1..3", "2..4", "1"])
def test_a_b_file_of_ours_is_read_back(of, span, cli, tmp_path):
    rows = cli("sequence", SQUARES, "--n", span, "--of", of).out.splitlines()
    audit = ("audit", "b.txt", "--sequence", SQUARES, "--of", of, "--strict", "--json")
    (tmp_path / "b.txt").write_text("\n".join(rows))
    assert cli(*audit).status == 0
    at = max(at for at, row in enumerate(rows) if not row.startswith("#"))
    index, term = rows[at].split()
    rows[at] = f"{index} {int(term) + 1}"
    (tmp_path / "b.txt").write_text("\n".join(rows))
    (finding,) = cli(*audit).json["findings"]
    assert finding["n"] == int(span[-1])
    assert (finding["claimed"], finding["expected"]) == (str(int(term) + 1), term)


@pytest.mark.parametrize(
    "terms",
    [
        TOTALS,
        dict(enumerate([1, *TOTALS])),
        "{}, {}, {}\n".format(*TOTALS),
        "a(1) = {}\na(2) = {}\na(3) = {}\n".format(*TOTALS),
        "n,total\n1,{}\n2,{}\n3,{}\n".format(*TOTALS),
        "n=1 total={} (0.1 s)\nn=2 total={} (0.1 s)\nn=3 total={} (0.3 s)\n".format(*TOTALS),
        "n=1 total={}\nn=2 total={}\n".format(*TOTALS),
    ],
)
def test_other_forms(terms):
    assert audit_sequence(terms, template=SQUARES).verdict == "verified"


@pytest.mark.parametrize(("terms", "first"), [([1, *TOTALS], 0), (TOTALS[1:], 2)])
def test_a_first_n_is_never_guessed(terms, first):
    with pytest.raises(api.BadInput, match=f"give --first {first}"):
        audit_sequence(terms, template=SQUARES)
    assert audit_sequence(terms, template=SQUARES, first=first).verdict == "verified"
    assert audit_sequence([*terms[:-1], 7], template=SQUARES, first=first).verdict == "refuted"


def test_a_term_out_of_reach_is_no_pass():
    found = audit_sequence({3: TOTALS[2], 24: 5, 30: 7}, template=SQUARES, time_limit=2)
    assert (found.verdict, found.out_of_reach) == ("undecided", (24, 30))
    assert "n = 3 are right; out of reach: n = 24, 30" in found.tables[0].summary


@pytest.mark.parametrize(
    ("name", "of", "summary"),
    [
        ("right.seq", "total", "the terms for n = 1-13 are right"),
        ("wrong-tail.seq", "total", "wrong at n = 7"),
        ("triangle.seq", "table", "the terms for n = 0-4 are right"),
    ],
)
def test_an_oeis_entry_is_judged_whole(name, of, summary):
    path = DATA / "tables/sequences" / name
    (found,) = audit_sequence(path, template="run2:{n}x{n},diagonals=none", of=of).tables
    assert found.summary == summary


@pytest.mark.parametrize(("first", "way"), [(2, "high"), (0, "low")])
def test_a_shifted_b_file(first, way):
    (cause,) = audit_sequence(dict(enumerate(TOTALS, first)), template=SQUARES).diagnoses
    assert cause.id == "shifted" and f"one too {way}" in cause.text


def test_a_row_that_is_cut_short():
    assert audit_sequence([1, 1, 1, 4], template=SQUARES, of="table").verdict == "undecided"
    assert (
        audit_sequence([1, 1, 1, 4], template=SQUARES, of="table", partial=True).verdict
        == "verified"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--sequence", "run3:3x3"), "has no {n}"),
        (("--sequence", SQUARES, "--board", "5x5"), "--board does not go with --sequence"),
        (("--board", "5x5", "--n", "1..2"), "--n needs --sequence"),
    ],
)
def test_mistakes(words, cause, cli, tmp_path):
    (tmp_path / "b.txt").write_text("1 2\n2 16\n")
    ran = cli("audit", "b.txt", *words)
    assert ran.status == 2 and cause in ran.err


def test_n_requires_its_terms(cli, tmp_path):
    (tmp_path / "b.txt").write_text("1 2\n2 16\n3 230\nSegmentation fault\n")
    words = "audit", "b.txt", "--sequence", SQUARES
    assert cli(*words, "--n", "1..3").status == 0
    ran = cli(*words, "--n", "1..5")
    assert ran.status == 3 and "lacks the terms for n = 4-5" in ran.out


def test_terms_may_be_chances_or_residues():
    template = "run2:1x{n}"
    assert audit_sequence({2: "1/4", 3: "3/8"}, template=template, p="1/2")
    assert not audit_sequence({2: "1/4", 3: "1/2"}, template=template, p="1/2")
    assert audit_sequence([2, 3, 0, 3], template=template, modulus=5)
