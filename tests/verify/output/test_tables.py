import csv
import io
from fractions import Fraction
from math import comb

from support import F5

from linefree.verify import api
from linefree.verify.output.tables import counts_table


def test_audit_reads_the_csv_of_a_count():
    written = counts_table(api.count("5x5"), "csv")
    assert written.startswith("k,count\n0,1\n1,25\n")
    assert api.audit(written.encode(), board="5x5").verdict == "verified"


def test_fixed_cells_are_never_headed_as_plain_counts():
    table = api.count("run2:2x2", marked=[0])
    assert counts_table(table, "csv").startswith("k,count with the fixed cells\n")
    assert "F(k)" not in counts_table(table, "latex")


def test_a_name_stays_in_its_latex_comment():
    table = api.count(api.Board(2, [[0, 1]], name="a_b\n\\input{x}\r%"))
    rows = counts_table(table, "latex").splitlines()
    assert [row for row in rows if not row.startswith("%")] == [
        r"\begin{tabular}{rr}",
        r"\hline",
        r"$k$ & $F(k)$ \\",
        r"\hline",
        r"0 & 1 \\",
        r"1 & 2 \\",
        r"\hline",
        r"\end{tabular}",
    ]


def test_the_cumulative_column_is_the_chance_of_a_line_by_then(cli):
    rows = list(csv.DictReader(io.StringIO(cli("odds", "5x5", "--to", "csv").out)))
    assert [int(row["marks"]) for row in rows] == list(range(26))
    for k, row in enumerate(rows):
        exact = 1 - Fraction(F5[k], comb(25, k))
        assert Fraction(row["exact_cumulative"]) == exact
        assert abs(Fraction(row["cumulative"]) - exact) < 1e-14
    assert sum(Fraction(row["exact_chance"]) for row in rows) == 1


def test_odds_in_latex(cli):
    out = cli("odds", "8x8", "--to", "latex").out
    assert r"53 & $6.08974 \times 10^{-13}$ & 1 \\" in out
    assert cli("odds", "8x8", "--to", "latex", "--json").status == 2
