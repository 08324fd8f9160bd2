"""Sets and exact covers as spreadsheets keep them, and the advice that their refusals give."""

import re
import shutil
from fractions import Fraction

import openpyxl
import pytest
from support import DATA

from linefree.verify import api

PLANT = [["GRID"], ["PUMP A", "PUMP B"], ["PUMP A", "VALVE 1", "VALVE 2"]]
ROWS = "GRID\nPUMP A,PUMP B\nPUMP A,VALVE 1,VALVE 2\n"


def lines(board):
    return sorted(sorted(board.labelled(line)) for line in board.lines)


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


@pytest.fixture
def load(tmp_path):
    def board_in(text, name="b.csv", options="", format="sets"):
        (tmp_path / name).write_text(text)
        return api.load_board(f"{tmp_path / name}{options}", format)

    return board_in


@pytest.fixture
def stored(cli, tmp_path):
    """The command, among the stored files."""
    shutil.copytree(DATA / "boards", tmp_path, dirs_exist_ok=True)
    return lambda words: cli(*words.split())


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ROWS, ""),
        ("GRID,,\nPUMP A,PUMP B,\n,,\nPUMP A,VALVE 1,VALVE 2\n", ""),
        ("# cut sets, by order\n" + ROWS.replace(",", ";"), ""),
        ("sep=|\n" + ROWS.replace(",", "|"), ""),
        ('"GRID"\n "PUMP A", "PUMP\xa0B"\nPUMP  A,VALVE 1,VALVE 2', ""),
        ("first,second,third\n" + ROWS, ",headings"),
        ("cut set\n" + ROWS, ",headings"),
        (ROWS.replace(",", " AND "), ",split=AND"),
        ('GRID\n"PUMP A\nPUMP B"\n"PUMP A\nVALVE 1\nVALVE 2"', ",split=newline"),
        (ROWS.replace(",", " * "), ",split=*"),
        (
            "| a | b | c |\n|---|---|---|\n|GRID|\n|PUMP A|PUMP B|\n|PUMP A|VALVE 1|VALVE 2|",
            ",headings",
        ),
        (
            "Plant by order\nid,E,e,E\n7,GRID\n8,PUMP A,PUMP B\n9,PUMP A,VALVE 1,VALVE 2",
            ",columns=e",
        ),
        (
            '#,Events\n1,GRID\n2,"PUMP A, PUMP B"\n3,"PUMP A,VALVE 1,VALVE 2"',
            ",split=,,columns=events",
        ),
        ("0.1;GRID\n0.2;PUMP A;PUMP B\n0.3;PUMP A;VALVE 1;VALVE 2", ",headings=no,columns=2+3+4"),
        (",0,1,2\n0,GRID\n1,PUMP A,PUMP B\n2,PUMP A,VALVE 1,VALVE 2", ",columns=0+1+2"),
        (
            'set,note\nGRID,"two\nlines"\nPUMP A.PUMP B\nPUMP A.VALVE 1.VALVE 2',
            ",columns=set,split=.",
        ),
    ],
)
def test_the_same_sets_however_they_are_kept(text, options, load):
    assert lines(load(text, options=options)) == PLANT


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("e1,e2,e3\n" + ROWS, "", ":1: this row may be headings"),
        ("Cut sets of the plant\ne1,e2,e3\n" + ROWS, "", ":1: .*or a title"),
        ("cut_set\nA.B\nA.C\n", ",split=.", ":1: .*or a title"),
        ("Cut sets\nRun A\n\nPump A,Pump B\nPump A,Grid\n", "", ":1: .*or a title"),
        ("Cut sets\nE1,E2\nPump A,Pump B\nPump A,Grid\n", "", ":1: .*or a title"),
        ("Plant\ne1,e2,e3\n" + ROWS, ",headings", ":2: .*under a title"),
        ("A,B,2\nA,C,2\n", "", "column 3 holds numbers beside names"),
        ("A,0.1\nA,B,0.02\nB,C,D,0.003\n", "", "column 4 holds numbers|may be data"),
        ("CS1,A,B\nCS2,A,C\nCS3,B,C\n", "", "may name the sets"),
        ("CS1,A,B\nCS4,A,C\nCS2,B,C\n", "", "may name the sets"),
        ("Town,Depot 1,Depot 2\nLeeds,A,B\nYork,B,C\nHull,A,C\n", ",headings", "name the sets"),
        ("Leeds: A, B\nYork: B, C\n", ",headings=no", "has a colon"),
        ("A.B\nA.C\n", "", r"split=\."),
        ("No,Events\n1,A AND B\n2,A\n", ",columns=Events", "split=AND$"),
        ("No,Events\n1,A B\n2,B C\n", ",columns=Events", "split=space$"),
        ("A.B-C\nA.B-A\n", ",split=-", "the one mark that parts all"),
        ("A*B+C*D+E\n", ",split=*", "is a formula"),
        ("A,AND,B\nA,AND,C\n", "", "a sign between names"),
        ("A,B\n/D,A\n", "", "seems to mean 'not D'"),
        ("A,B\nA',B\n", "", "may mean 'not A'"),
        ("1,2,0\n2,3,4,0\n", "", "every row ends in 0"),
        ("Town,D1,D2,D3\nLeeds,x,x,\nYork,,x,x\n", ",columns=D1+D2+D3", "'x' twice"),
        ("No,Set\n1,A\n,B\n2,C\n", ",columns=Set", "each row names just one cell"),
        ("No,E,F\n1,A,B\n2,A,C\n3,D,E\nSum,2,3\n", ",columns=E+F", "only numbers"),
        ("No,E,F,,No,E,F\n1,A,B,,2,A,C\n", ",columns=E+F", "side by side"),
        ("#,E,F\n1,A,B\n2,A,C\n", ",headings,columns=2+3", "comment may be the headings"),
        ("No,E,F\n3,A,C\n# 1,A,B\n", ",columns=E+F", "a comment or a row"),
        ("No  E     F   Remark\n1   Grid      rare\n", ",columns=E+F", "only spaces part"),
        ("Town      E   F\nNew York  A\n", ",columns=E+F", "only spaces part"),
        ("A,B\nB,C\nA;C\n", "", "split=';'"),
        ("A B\nA C\n", "", "may be several names"),
        ("A,B\nA,NaN\n", "", "missing value"),
        ("A,B\nnot A,B\n", "", "seems to mean 'not A'"),
        ("A,B\nA,C\n#tea,C\n", "", "a comment or a row"),
        ("#tea,SAND\nA AND B,SAND\nA,C\n", ",headings=no,split=AND", "a comment or a row"),
        ('A,B\nA,"C\nB,D"\n', "", "is a quote missing"),
        ("id,events,,\n1,A,B\n", ",columns=events", "'B', in column 3, has no heading"),
        ("id,a,b\n1,A,B\n2,,\n", ",columns=a+b", ":3: this row has nothing in the named"),
        ("id,a,b\n1,A,B\n", ",columns=a+c", "no column is called 'c'; this row has 'id', 'a', 'b'"),
        ("A,B\nA,C\n", ",columns=1+2", "say whether this row is headings"),
        ("A,B\nA,C\n", ",headings=no,columns=1+3", "there is no column '3'"),
        ("A,B\nA,C\n", ",split=+", "no field holds the mark"),
        ("A,B\nA,C\n", ",sheet=one", "no workbook"),
        ("A,B\nA,C\n", ",column=A", "no option 'column'"),
        ("A,B\nA,C\n", ",headings=maybe", "write headings or headings=no"),
    ],
)
def test_what_may_be_no_cell_is_refused(text, options, cause, load):
    with pytest.raises(api.BadInput, match=cause):
        load(text, options=options)


def test_verbatim_takes_names_as_they_are(load):
    board = load("A,1\nA.B,a\n", options=",verbatim,headings=no")
    assert board.labels == ("A", "1", "A.B", "a")


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("e.csv", "source,target,weight\na,b,1\nc,,1\n", ",columns=source+target", "two ends"),
        ("e.edges", "# 5 vertices\n1 2 1\n2 3 1\n", ",headings=no,columns=1+2", "5 vertices"),
        ("e.edges", "4 3\n0 1\n1 2\n2 3\n", "", "how many vertices and edges"),
        ("e.csv", "# source,target\nA,B\nA,C\n", ",headings", "comment may be the headings"),
    ],
)
def test_edge_lists_that_are_in_doubt(name, text, options, cause, load):
    with pytest.raises(api.BadInput, match=cause):
        load(text, name, options, None)


def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Cuts, v2"
    for row in (["No", "E", "F"], ["# 1", "A", "B"], ["# 2", None, "C"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "b.xlsx")
    board = api.load_board(f"{tmp_path}/b.xlsx,sheet=Cuts v2,columns=E+F")
    assert lines(board) == [["A", "B"], ["A", "C"]]
    with pytest.raises(api.BadInput, match=r"b.xlsx,columns=E,sheet=NAME, with one of 'Cuts v2'"):
        api.load_board(f"{tmp_path}/b.xlsx,sheet=Cut,columns=E")


def test_an_option_that_the_format_does_not_take(load):
    with pytest.raises(api.BadInput, match="the pace format takes no option columns"):
        load("p hs 2 1\n1 2\n", "b.hgr", ",columns=a", None)
    with pytest.raises(api.BadInput, match="--format is for a board file"):
        api.load_board("5x5", "sets")


@pytest.mark.parametrize(
    ("words", "key", "expected"),
    [
        (
            "chance three-columns.csv,columns=source+target+third --p 0.01",
            "complete",
            "397/100000000",
        ),
        ("chance cut-sets.csv --format sets --p 0.1", "complete", "10981/100000"),
        ("chance cut-sets.csv,format=sets --p 0.1", "complete", "10981/100000"),
        (
            "chance cut-sets-with-order.tsv,columns=cut_set,split=. --p 0.1",
            "complete",
            "10981/100000",
        ),
        ("extremal rail.txt --format rail", "blockers", [[0, 1]]),
        ("count matrix.csv --format matrix --total", "total", "3"),
        ("count knuth.txt --format dlx --total", "total", "3"),
        ("count multiplicity.dlx --total", "total", "3"),
        ("extremal million.gml", "maximum", 10**6),
        ("count unnamed.net --total", "total", "5"),
        ("extremal heavy.json --certify", "evidence", "proved"),
    ],
)
def test_stored_files(words, key, expected, stored):
    assert stored(f"{words} --json").json[key] == expected


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("cut-sets.csv", ["sets"]),
        ("rail.txt", ["rail"]),
        ("matrix.csv", ["matrix"]),
        ("knuth.txt", ["dlx"]),
        ("first-edge.txt", ["hmetis", "edges"]),
    ],
)
def test_only_formats_that_fit_are_offered(name, offered, stored):
    refusal = stored(f"board {name}")
    assert refusal.status == 2 and re.findall(r"--format (\w+)", refusal.err) == offered
    assert [stored(f"board {name} --format {one}").status for one in offered] == [0] * len(offered)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("board three-columns.csv", "3 columns.*three-columns.csv,columns=NAME"),
        ("board three-columns.csv --format edges", "3 columns"),
        ("board three-columns.csv --format sets", "may be headings"),
        ("board cut-sets-with-order.tsv", "numbers beside names.*'#cut_set', 'order'"),
        ("board cut-sets-with-order.tsv --format edges", "numbers beside names"),
        ("board cut-sets-with-order.tsv --format sets", "numbers beside names"),
        ("board cut-sets-with-order.tsv,columns=cut_set", r"tsv,columns=cut_set,split=\.$"),
        ("board negated.csv", "not PUMP_A"),
        ("board negated.csv --format edges", "not PUMP_A"),
        ("board negated.csv --format sets", "not PUMP_A"),
        ("board rail.txt --format steiner", "twice|promises"),
        ("board matrix.csv --format sets", "twice"),
        ("board weights-row.cnf", "a weight"),
        ("board new-style.wcnf", "WCNF"),
        ("board slip.graphml", "no <node> has that id"),
        ("board comma.net", "comma.net:7: expected an edge"),
        ("chance run2:1x2 --p scaled-chances.csv", "a scale or a unit"),
    ],
)
def test_stored_files_that_are_refused(words, cause, stored):
    refusal = stored(words)
    assert refusal.status == 2 and re.search(cause, refusal.err)


def test_a_fault_tree_goes_from_workbooks_to_a_certified_chance(cli, tmp_path):
    cuts = [[at, len(cut), *cut, *[None] * (3 - len(cut)), "ok"] for at, cut in enumerate(PLANT)]
    events = [
        ("GRID", 1e-4),
        ("PUMP A", 0.02),
        ("PUMP B", 0.05),
        ("VALVE 1", 0.1),
        ("VALVE 2", 0.1),
    ]
    save_workbook(
        tmp_path / "plant.xlsx",
        cuts=[["Minimal cut sets"], [], ["No", "Order", "E1", "E2", "E3", "Checked"], *cuts],
        events=[[None, "Q (mean)", "Event", "Source"], *([None, q, e, 2019] for e, q in events)],
    )
    board = "plant.xlsx,sheet=cuts,columns=E1+E2+E3"
    chances = "plant.xlsx,sheet=events,columns=Event+Q (mean)"
    found = cli("chance", board, "--p", chances, "--certify", "--json").json
    pumps = Fraction(2, 100) * (1 - Fraction(95, 100) * Fraction(99, 100))
    assert Fraction(found["free"]) == (1 - Fraction(1, 10**4)) * (1 - pumps)
    assert found["evidence"] == "certified"
    assert "say which sheet" in cli("board", "plant.xlsx,columns=E1+E2+E3").err
    assert "--format sets" in cli("board", "plant.xlsx,sheet=cuts").err
    assert cli("chance", board, "--p", "plant.xlsx,sheet=events").status == 2


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1 0\n0 1\n1 1\n", ""),
        ("10\n01\n11\n", ""),
        ("a,b\n1,0\n0,1.0\n1,1\n", ""),
        (",a,b\nx,1,0\ny,0,1\nz,1,1\n", ""),
        ("cost,a,b\n4,1,0\n5,0,1\n6,1,1\n", ",columns=a+b"),
    ],
)
def test_matrices(text, options, load):
    cover = api.Board.from_exact_cover([["a"], ["b"], ["a", "b"]])
    assert load(text, options=options, format="matrix") == cover


def test_multiplicities_are_read_and_written(load):
    board = load("1:2|a 0:3|b c\na b\na c\na b c\nb\nb\n", "b.dlx", format=None)
    assert [(low, high) for _, low, high in board.quotas] == [(1, 2), (0, 3), (1, 1)]
    assert load(api.write_board(board, "dlx"), "b.dlx", format=None) == board
