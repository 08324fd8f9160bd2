"""A row that equals the headings is passed over only if it cannot be data."""

import pytest

from linefree import BadInput, load_board


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,1\n0,2\n0,1\n1,2\n", "headings"),
        ("0,1\n2,3\n0,1\n", "headings"),
        ("0,1\n0,2\n0,1\n1,2\n", "headings,format=sets"),
        ("0,1\n1,1\n0,1\n", "headings,format=matrix"),
        ("A,B,C\nB,D,\nA,B,C\nA,D,\n", "columns=A+B+C"),
        ("Ann,Bob\nBob,Cy\nAnn,Bob\n", "columns=Ann+Bob"),
    ],
)
def test_a_row_that_may_be_data_is_refused(text, options, tmp_path):
    (tmp_path / "rows.csv").write_text(text)
    with pytest.raises(BadInput, match="equals the headings on line 1") as refusal:
        load_board(f"{tmp_path}/rows.csv,{options}")
    assert refusal.value.line == 3


def test_the_advice_keeps_the_row(tmp_path):
    (tmp_path / "rows.csv").write_text("one,other\n0,2\n0,1\n1,2\n")
    assert len(load_board(f"{tmp_path}/rows.csv,headings").lines) == 3


def test_joined_files_may_repeat_plain_headings(tmp_path):
    (tmp_path / "rows.csv").write_text("First,Second\nAnn,Bob\nFirst,Second\nBob,Cy\n")
    assert load_board(f"{tmp_path}/rows.csv,columns=First+Second").labels == ("Ann", "Bob", "Cy")
