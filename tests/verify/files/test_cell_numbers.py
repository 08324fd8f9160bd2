"""The numbers of `--p` and `--activity`, as people give them."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

from linefree.verify.api import BadInput, Board
from linefree.verify.files.cell_numbers import load_numbers

BOARD = Board(3, labels=["pump A", "b,c", "3"])
CHANCES = (Fraction(1, 10), Fraction(1, 4), Fraction(1, 1000))


def load(tmp_path, content, name="p.csv", noun="chance"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_numbers(path, BOARD, noun)


@pytest.mark.parametrize(
    "content",
    [
        'pump A,0.1\n"b,c",0.25\n3,0.001\n',
        "cell,chance\r\n3,1e-3\r\npump A,1/10\r\nb,c,25%\r\n,\r\n",
        "sep=;\nZelle;Wert;\npump A;0,1;\nb,c;0,25;\n3;1,00E-03;\n",
        '"cell","p"\n"pump A","0,1"\n"b,c","0,25"\n"3","0,001"',
        "# chances\npump A   0.1\n\n  b,c  0.25\n3 0.001 \n",
        "pump A 0,1\nb,c 0,25\n3 0,001",
        "| cell | p |\n|---|---|\n| pump A | 0.1 |\n| b,c | 0.25 |\n| 3 | 0.001 |",
        "pump A: 0.1\nb,c: .25\n3: 0.001",
        ',cell,p\n0,pump A,0.1\n1,"b,c",0.25\n2,3,0.001\n',
        ',0\npump A,0.1\n"b,c",0.25\n3,0.001\n',
        "cell\tp\npump A\t0.1\nb,c\t0.25\n3\t0.001\n".encode("utf-16"),
        "pump A;0.1\nb,c;0.25\n3;0.001".encode("utf-8-sig"),
    ],
)
def test_files(content, tmp_path):
    assert load(tmp_path, content) == CHANCES


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("p (mean);cell;note\n0.1;pump A;x\n0.25;b,c\n1e-3;3.0", ",columns=cell+p (mean)"),
        ("0.1;pump A\n0.25;b,c\n1e-3;3", ",headings=no,columns=2+1"),
        (";;\n;cell;p\n;pump A;0.1\n;b,c;0.25\n;3.0;1e-3", ""),
    ],
)
def test_other_columns(content, options, tmp_path):
    (tmp_path / "p.csv").write_text(content)
    assert load_numbers(f"{tmp_path}/p.csv{options}", BOARD, "chance") == CHANCES


def test_json_and_workbooks(tmp_path):
    assert load(tmp_path, '{"3": 1e-3, "pump A": 0.1, "b,c": "1/4"}', "p.json") == CHANCES
    assert load(tmp_path, "[1e-400, 0, 1]", "p.json")[0] == Fraction(1, 10**400)
    book = openpyxl.Workbook()
    for row in (["Plant"], [], ["cell", "p"], ["pump A", 0.1], ["b,c", 0.25], [3, 0.001]):
        book.active.append(row)
    book.save(tmp_path / "p.xlsx")
    assert load_numbers(tmp_path / "p.xlsx", BOARD, "chance") == CHANCES


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("pump A;0.1\nb,c;1.5\n3;0", 2, "above 1"),
        ("pump A;0.1\nb,c;0\n3;-0.1", 3, "below 0"),
        ("pump A;0.1\nb,c;0\n3;0\npump A;0.1", 4, "twice, here and on line 1"),
        ("pump B;0.1\nb,c;0\n3;0", 1, "no cell is called 'pump B'"),
        ("pump A;0.1\n3;0", None, "no chance for cell 'b,c'"),
        ("pump A;0.1\nb,c;high\n3;0", 2, "'high' is not a number"),
        ("pump A;0.1\nb,c;0,5\n3;0", 2, "not one like the rest"),
        ("pump A;0.1\nb,c;\n3;0", 2, "a cell and then a number"),
        ("pump A,0,1\n3,0,5", 1, "decimal comma in quotes"),
        ("pump A;0.1;0.2\nb,c;0;0\n3;0;0", 1, "a cell and then a number"),
        ("cell;p (%)\npump A;0.1\nb,c;0\n3;0", 1, "may give the numbers a scale"),
        ("cell;p [10^-6]\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        ("cell;per 1000\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        ("cell;FIT\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        ("In per cent\ncell;p\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        ("cell;ppM\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        ("# p_pct\npump A;0.1\nb,c;0\n3;0", 1, "a scale"),
        *(
            (f"cell;{heading}\npump A;0.1\nb,c;0\n3;0", 1, "a scale")
            for heading in ("ProbPct", "PROBPCT", "failpercent", "RateFIT", "FailuresPerMillion")
        ),
        ("0.1,3\n0.2,4", 1, "columns=NAME.NUMBER"),
        ("some words", 1, "no cell is called|a cell and then a number"),
        ("0.1\n0.25\n0.001", 1, "a cell and then a number"),
        ("", None, "no chance for cell"),
    ],
)
def test_faults(content, line, cause, tmp_path):
    with pytest.raises(BadInput, match=cause) as caught:
        load(tmp_path, content)
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "p.csv"), line)


def test_a_point_is_a_decimal_mark_and_a_doubtful_comma_is_refused(tmp_path):
    assert load_numbers("2.016", BOARD, "activity")[0] == Fraction(2016, 1000)
    assert load(tmp_path, "pump A;1,500\nb,c;0,5\n3;2", noun="activity")[0] == Fraction(3, 2)
    with pytest.raises(BadInput, match="decimal comma or a digit group"):
        load_numbers("1,500", BOARD, "activity")


def test_python_values():
    for given in (
        [0.1, Decimal("0.25"), "1e-3"],
        np.array([0.1, 0.25, 0.001], np.float32),
        {3: 0.001, "b,c": Fraction(1, 4), "pump A": 0.1},
    ):
        assert load_numbers(given, BOARD, "chance") == CHANCES
    for given in ([0.1], {0.1, 0.2, 0.3}, None, True, float("nan"), "none.csv", [0, 0, None], 1j):
        with pytest.raises(BadInput):
            load_numbers(given, BOARD, "chance")


def test_too_many_digits_are_refused():
    with pytest.raises(BadInput, match="more digits than the limit"):
        load_numbers("1e-300", Board(10_000), "chance")
