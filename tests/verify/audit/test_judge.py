"""Verdicts and diagnoses."""

from fractions import Fraction
from math import comb

import pytest
from support import DATA, F5, F8, TABLES, csv_text

from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api
from linefree.verify.audit import bounds, tables, truth

FILES = DATA / "tables"


@pytest.mark.parametrize(
    ("name", "cause", "words", "flags"),
    [
        ("overflow-int32.csv", "overflow", "signed 32-bit integers, so use wider ones", ()),
        ("modulus.csv", "modulus", "--modulus 1000000007", ("--modulus", "10^9+7")),
        ("float.csv", "float", "double", ()),
        ("spreadsheet.csv", "spreadsheet", "15th", ()),
        ("reversed.csv", "reversed", "--as blockers", ("--as", "blockers")),
        ("shifted.csv", "shifted", "one too high", ()),
        ("no-antidiagonals.csv", "other-board", "run5:8x8,diagonals=down", ()),
        ("main-diagonals.csv", "other-board", "run5:8x8,diagonals=main", ()),
        ("run-of-six.csv", "other-board", "run6:8x8", ()),
    ],
)
def test_wrong_tables_get_their_cause(name, cause, words, flags, cli):
    ran = cli("audit", FILES / "wrong" / name, "--board", "8x8", "--json")
    (diagnosis,) = ran.json["diagnoses"]
    assert (ran.status, ran.json["evidence"], diagnosis["id"]) == (1, "certified", cause)
    assert words in diagnosis["text"]
    assert all(f["claimed"] != f["expected"] == str([*F8, 0][f["k"]]) for f in ran.json["findings"])
    assert not flags or cli("audit", FILES / "wrong" / name, "--board", "8x8", *flags).status == 0


@pytest.mark.parametrize(
    ("name", "sizes"), [("two-entries.csv", [26, 27]), ("published-survival.md", [45])]
)
def test_no_cause_is_invented(name, sizes):
    found = api.audit(FILES / "wrong" / name, board="8x8")
    assert ([finding.k for finding in found.findings], found.diagnoses) == (sizes, ())


@pytest.mark.parametrize(
    ("name", "status", "words", "flag"),
    [
        ("cut-short.csv", 3, "lacks k = 31-52", "--partial"),
        ("rounded.csv", 3, "has lost 12 digits", "--rounded"),
        ("repeated-size.csv", 2, "csv:55: k = 20 is given as", None),
        ("no-table.txt", 2, "no table", None),
    ],
)
def test_unclear_tables_never_pass_by_default(name, status, words, flag, cli):
    command = ("audit", FILES / "unclear" / name, "--board", "8x8")
    ran = cli(*command)
    assert ran.status == status and words in ran.out + ran.err
    assert not flag or cli(*command, flag).status == 0


def test_rounded_allows_a_doubles_digits_and_no_more():
    printed = "".join(f"{float(count):.18e}\n" for count in F8)
    assert api.audit(printed, board="8x8").verdict == "refuted"
    assert api.audit(printed, board="8x8", rounded=True).verdict == "verified"
    assert (
        api.audit(printed.replace("6.4000", "6.4001"), board="8x8", rounded=True).verdict
        == "refuted"
    )


def test_flags_excuse_only_what_they_name():
    wrong = [count + 10**15 * (k == 29) for k, count in enumerate(F8)]
    for excuse in ({"partial": True}, {"rounded": True}, {"modulus": 10**9 + 7}):
        assert api.audit(wrong, board="8x8", **excuse).verdict == "refuted"
    assert api.audit([*F8, 0, 0], board="8x8").verdict == "verified"
    assert api.audit([*F8, 0, 1], board="8x8").verdict == "refuted"
    assert api.audit({99: 0}, board="8x8", partial=True).verdict == "undecided"


def causes(table, board):
    return [(one.id, one.text) for one in api.audit(table, board=board).diagnoses]


def test_any_modulus_and_64_bit_overflow():
    assert "--modulus 123457" in dict(causes([count % 123457 for count in F8], "8x8"))["modulus"]
    counts = api.count("run3:4x25").counts
    assert (
        "unsigned 64" in dict(causes([count % 2**64 for count in counts], "run3:4x25"))["overflow"]
    )
    signed = [(count + 2**63) % 2**64 - 2**63 for count in counts]
    assert "in signed 64" in dict(causes(signed, "run3:4x25"))["overflow"]


@pytest.mark.parametrize(
    ("table", "cause", "flags"),
    [
        ([comb(25, k) - n for k, n in enumerate(F5)], "complement", "--as with-line"),
        ([comb(25, k) - n for k, n in enumerate(F5[:9])], "complement", "--as with-line --partial"),
        ([round(1 - n / comb(25, k), 5) for k, n in enumerate(F5)], "complement", "--as with-line"),
        (F5[::-1], "reversed", "--as blockers"),
        ([n % 65537 for n in F5[:12]], "modulus", "--modulus 65537 --partial"),
    ],
)
def test_a_named_flag_makes_the_table_pass(table, cause, flags, cli, tmp_path):
    assert dict(causes(table, "5x5"))[cause].endswith(f"the table passes with {flags}")
    (tmp_path / "t").write_text(str(table))
    assert cli("audit", "t", "--board", "5x5", *flags.split()).status == 0


def test_an_overflow_is_not_hidden_behind_a_modulus():
    assert "--modulus" not in dict(causes([n % 2**32 for n in F8], "8x8"))["overflow"]


def test_a_total_that_keeps_its_last_digits():
    assert "--modulus 100000000" in dict(causes(sum(F8) % 10**8, "8x8"))["modulus"]


def test_a_few_probabilities_are_a_partial_table():
    few = "k,prob\n0,1.0\n1,1.0\n"
    with pytest.raises(api.BadInput, match="--as probabilities or --as counts"):
        api.audit(few, board="run2:4x4")
    assert api.audit(few, board="run2:4x4", holds="probabilities").verdict == "undecided"
    assert api.audit(few, board="run2:4x4", holds="probabilities", partial=True)
    assert api.audit(few + "2,0.7\n3,0.9\n", board="run2:4x4").verdict == "refuted"


def test_no_flag_is_named_that_does_not_pass():
    assert causes(F5[20::-1], "5x5") == [("reversed", "the entry for k belongs to the size 20 - k")]


def test_no_other_board_is_named_on_too_little():
    found = api.audit("0 1\n1 0\n", board="run3:4x4", holds="orbits", partial=True)
    assert (found.verdict, found.diagnoses) == ("refuted", ())


def test_orbits_do_not_inherit_the_certificate_of_the_plain_table():
    orbits = list(api.count("run3:3x3", up_to_symmetry=True).counts)
    found = api.audit(orbits, board="run3:3x3", holds="orbits")
    assert (found.verdict, found.evidence) == ("verified", "computed")
    found = api.audit(orbits, board="run3:3x3", holds="orbits", require="certified")
    assert found.verdict == "undecided"


def test_a_program_that_counts_orbits_is_not_certified_either():
    def program(board):
        return list(api.count(board, up_to_symmetry=True).counts)

    found = api.audit_command(program, board="run3:3x3", holds="orbits", require="certified")
    assert found.verdict == "undecided"


def test_orbits_name_their_group():
    cycle = api.Board(5, [(cell, (cell + 1) % 5) for cell in range(5)])
    found = api.audit([1, 1, 1], board=cycle, holds="orbits")
    assert (
        found.verdict == "verified"
        and "automorphisms, a symmetry group of order 10" in found.source
    )


def test_a_total_is_counted_alone_where_the_table_is_slow(monkeypatch):
    monkeypatch.setattr(truth, "_QUICK_SECONDS", -1)
    total = api.count("run3:4x5").total
    found = api.audit(total, board="run3:4x5")
    assert (found.verdict, found.source) == ("verified", "only the total was counted")
    assert [one.id for one in api.audit(total % 2**16, board="run3:4x5").diagnoses] == ["overflow"]
    with pytest.raises(api.BadInput, match=":2: 3 in 'max size 3'"):
        api.audit(f"total: {total}\nmax size 3\n", board="run3:4x5")


def test_a_cause_must_reproduce_every_entry():
    assert not causes([count % 10007 + (k == 3) for k, count in enumerate(F5)], "5x5")


@pytest.mark.parametrize(
    "other", ["run3:5x5,wrap", "run3:5x5,free", "run3:4x5", "run4:5x5", "run3:5x5,diagonals=none"]
)
def test_near_neighbours(other):
    ((cause, text),) = causes(api.count(other).counts, "run3:5x5")
    assert cause == "other-board" and text.endswith(other)


def test_probabilities_are_judged_to_their_digits():
    def table(show):
        return "k,Pr[X > k]\n" + "".join(
            f"{k},{show(Fraction(n, comb(64, k)))}\n" for k, n in enumerate(F8)
        )

    for show in (
        str,
        float,
        lambda p: f"{float(p):.4f}",
        lambda p: f"{float(p):.2e}",
        lambda p: f"{float(p):.2%}",
    ):
        (found,) = api.audit(table(show), board="8x8").tables
        assert found.verdict == "verified" and "only they were checked" in found.summary
    wrong = table(lambda p: f"{float(p):.5f}").replace("0.24862", "0.24863")
    assert [finding.k for finding in api.audit(wrong, board="8x8").findings] == [30]


def test_a_total_alone(cli, tmp_path):
    (tmp_path / "n.txt").write_text(f"{sum(F8)}\n")
    (tmp_path / "ganak.log").write_text(
        f"c o a counter\ns SATISFIABLE\nc s exact arb int {sum(F8)}\n"
    )
    for words in (("--total", sum(F8)), ("--total", "n.txt"), ("n.txt", "--total"), ("ganak.log",)):
        ran = cli("audit", "--board", "8x8", *words)
        assert ran.status == 0 and "only it was checked" in ran.out
    assert cli("audit", "--board", "8x8", "--total", sum(F8) + 1).status == 1
    assert api.audit(csv_text(F8) + "total,5\n", board="8x8").verdict == "refuted"


def test_the_worst_of_several_tables_decides():
    assert api.audit(F5, F5[:9], board="5x5").verdict == "undecided"
    assert api.audit(F5, F5[:9], [2, 25], board="5x5").verdict == "refuted"


@pytest.mark.slow
def test_certified_evidence_can_be_required():
    counts = api.count("any4:7x7").counts
    found = api.audit(counts, board="any4:7x7", require="certified", memory="300M")
    assert (found.verdict, found.evidence) == ("undecided", "computed")
    assert api.audit(F5, board="5x5", require="certified").verdict == "verified"


def test_a_computed_table_is_not_enough_where_a_certified_one_is_required(monkeypatch):
    monkeypatch.setattr(truth, "reference", lambda board, *_, **__: api.count(board))
    found = api.audit(F5, board="5x5", require="certified")
    assert (found.verdict, found.evidence) == ("undecided", "computed")


class TestTooLargeToCount:
    BOARD, TRUE = "run5:6x6", TABLES["run5:6x6"]

    @pytest.fixture(autouse=True, scope="class")
    @classmethod
    def _out_of_reach(cls):
        def refuse(*arguments, **options):
            raise Undecided("it is too large")

        known = tables.learn(api.load_board(cls.BOARD), tables.Budget(24))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(truth, "reference", refuse)
            patch.setattr(tables, "learn", lambda *_: known)
            known.exact = {k: count for k, count in known.exact.items() if not 9 < k < 28}
            yield

    def test_a_right_table_is_undecided(self):
        (found,) = api.audit(self.TRUE, board=self.BOARD).tables
        assert found.verdict == "undecided" and {0, 5, 6, 36} <= set(found.settled)
        assert api.audit(sum(self.TRUE), board=self.BOARD).verdict == "undecided"

    @pytest.mark.parametrize(
        ("k", "change", "words"),
        [
            (6, 8, "but is"),
            (36, 1, "but is 0"),
            (18, 1, "by symmetry"),
            (18, 8 * 10**10, "from 0 to"),
            (20, 8 * 3 * 10**8, "cannot rise"),
            (20, -TRUE[20], "exists"),
        ],
    )
    def test_each_rule_can_refute(self, k, change, words):
        found = api.audit(
            [n + change * (size == k) for size, n in enumerate(self.TRUE)], board=self.BOARD
        )
        assert found.verdict == "refuted" and words in found.findings[0].text


def test_a_count_of_hours_is_not_begun(monkeypatch):
    monkeypatch.setattr(bounds, "_SECONDS", 0.2)
    found = api.audit([1, 144], board="12x12")
    assert found.verdict == "undecided" and "counting would take about" in found.source


def test_a_real_board_out_of_reach():
    small = [comb(196, k) - 480 * (k == 5) for k in range(6)]
    assert api.audit(small, board="14x14", time_limit=4).verdict == "undecided"
    assert api.audit([*small[:5], 7], board="14x14", time_limit=4).verdict == "refuted"
