"""Every form of the right table passes, and none does once any one count is wrong."""

import array
import io
import json
import pprint
from collections import Counter, defaultdict
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, F8, csv_text

from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api
from linefree.verify.audit.claimed import Hints
from linefree.verify.audit.tables import read_table

RIGHT = sorted((DATA / "tables" / "right").iterdir())


def rows(pattern, head="", tail="", between="\n"):
    return lambda t: head + between.join(pattern.format(k=k, n=n) for k, n in enumerate(t)) + tail


def grouped(mark, pattern):
    return lambda t: "".join(
        pattern.format(k, f"{n:,}".replace(",", mark)) for k, n in enumerate(t)
    )


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, sheet in enumerate(sheets):
        page = book.create_sheet(f"s{number}")
        for row in sheet:
            page.append(row)
    book.save(file)
    return file.getvalue()


def saved(save, values, **options):
    save(file := io.BytesIO(), values, **options)
    return file.getvalue()


FORMS = {
    "csv": csv_text,
    "no header": rows("{k},{n}"),
    "quoted": rows('"{k}","{n}"', '"size","sets"\n'),
    "title, extra columns, empty rows": rows(
        "{k},{n},0.5,ok\n", "My results\n\nk,count,seconds,note\n"
    ),
    "counts first": rows("{n};{k}", "count;k\n"),
    "data frame": rows("{k},{k},{n}", ",k,F\n"),
    "tsv": rows("{k}\t{n}", "k\tF(k)\n"),
    "one to a line": rows("{n}"),
    "one to a line, with commas": rows("{n},"),
    "one row": rows("{n}", between=","),
    "words on one row": rows("{n}", between=" "),
    "descending": lambda t: "k,count\n" + "".join(f"{k},{t[k]}\n" for k in range(64, -1, -1)),
    "zeros left out": lambda t: csv_text(t[:53]),
    "with its total": lambda t: csv_text(t) + f"total,{sum(t)}\n",
    "markdown down": rows("| {k} | {n:,} |", "| k | F(k) |\n|--:|--:|\n"),
    "markdown across": lambda t: (
        f"|k|{'|'.join(map(str, range(65)))}|\n{'|-' * 66}|\n|F|{'|'.join(map(str, t))}|"
    ),
    "latex table": rows(
        "{k} & {n} \\\\", "\\begin{tabular}{rr}\n$k$ & $F(k)$ \\\\ \\hline\n", "\n\\end{tabular}"
    ),
    "b-file": rows("{k} {n}", "# A000000\n", "\n"),
    "log": rows("12:00:01 INFO F({k}) = {n}", "starting\n", "\ndone in 3.2 s"),
    "log with k": rows("k={k}: {n}"),
    "log with a label": rows("k={k} count={n}"),
    "log with times": rows("k={k} ways2={n} time=0.25 states=77"),
    "log with several to a line": rows("F({k}) = {n}", between="; "),
    "log with a running total": rows("F({k}) = {n}, total = {k} (3 ms)"),
    "latex on one line": rows("{k} & {n} \\\\ \\hline", between=""),
    "data frame as json": lambda t: json.dumps(
        {"k": dict(enumerate(range(64, -1, -1))), "count": dict(enumerate(t[::-1]))}
    ),
    "log after settings": lambda t: (
        "board = [8, 8]\nargs: [8, 8, 5]\n{'rows': 8}\nNamespace(run=5)\n" + rows("F({k}) = {n}")(t)
    ),
    "list after settings": lambda t: f"shape: (8, 8)\nrow[1] = 236\n{t}",
    "series as csv": rows("{k},{n}", ",0\n"),
    "series as printed": rows("{k}    {n}", "k\n", "\nName: count, dtype: int64"),
    "data frame by index": lambda t: json.dumps({k: {"count": n} for k, n in enumerate(t)}),
    "console.table": rows("│ {k} │ {n}n │", "│ (index) │ Values │\n"),
    "map": rows("{k} => {n}n", "Map(65) { ", " }", ", "),
    "yaml": rows("- {n}"),
    "numbered": rows("{k}) {n}"),
    "indexed": rows("[{k}] {n}"),
    "sympy, descending": lambda t: (
        f"Poly({' + '.join(f'{t[k]}*x**{k}' for k in range(52, 0, -1))} + 1, x, domain='ZZ')"
    ),
    "raised exponents": lambda t: (
        "".join(" " * len(f"{n}⋅x") + f"{k:<5}" for k, n in enumerate(t))
        + "\n"
        + "   + ".join(f"{n}⋅x" for n in t)
    ),
    "array": lambda t: str(array.array("q", t)),
    "subscripts": rows("dp[{k}] = {n}"),
    "comma groups": grouped(",", '{},"{}"\n'),
    "bare comma groups": grouped(",", "{}\t{}\n"),
    "dot groups": grouped(".", "{};{}\n"),
    "space groups": grouped(" ", "{};{}\n"),
    "thin space groups": grouped("\u202f", "{},{}\n"),
    "apostrophe groups": grouped("'", "{} {}\n"),
    "underscores": grouped("_", "F({}) = {}\n"),
    "spreadsheet text": rows('{k},="{n}"'),
    "list": str,
    "tuple": lambda t: str(tuple(t)),
    "assignment": lambda t: f"counts = {pprint.pformat(t)}",
    "pairs": lambda t: str(list(enumerate(t))),
    "dict": lambda t: str(dict(enumerate(t))),
    "counter": lambda t: str(Counter(dict(enumerate(t)))),
    "defaultdict": lambda t: str(defaultdict(int, enumerate(t))),
    "numpy scalars": lambda t: str(list(np.array(t))),
    "numpy objects": lambda t: repr(np.array(t, object)),
    "json strings": lambda t: json.dumps({"cells": 64, "counts": list(map(str, t))}, indent=1),
    "json records": lambda t: json.dumps([{"k": k, "count": n} for k, n in enumerate(t)]),
    "json lines": rows('{{"k": {k}, "count": {n}}}'),
    "mathematica": rows("{n}", "Out[3]= {", "}", ", "),
    "association": rows("{k} -> {n}", "<|", "|>", ", "),
    "pari vector": rows("{n}", "%1 = [", "]", ", "),
    "pari polynomial": lambda t: " + ".join(f"{t[k]}*x^{k}" for k in range(52, 0, -1)) + " + 1",
    "sympy": rows("{n}*z**{k}", "Poly(", ", z, domain='ZZ')", " + "),
    "mathematica polynomial": rows("{n} z^{k}", between=" + \n"),
    "latex polynomial": rows("{n} z^{{{k}}}", "$", "$", " + "),
    "savetxt": lambda t: saved(
        np.savetxt, np.array(list(enumerate(t))), fmt="%d", header="k count"
    ),
    "npy": lambda t: saved(np.save, np.array(t, np.uint64)),
    "npy pairs": lambda t: saved(np.save, np.array(list(enumerate(t)))),
    "xlsx": lambda t: workbook(
        [("Results",), (), ("k", "count"), *((k, str(n)) for k, n in enumerate(t))]
    ),
}


def audit(content, **options):
    return api.audit(
        content.encode() if isinstance(content, str) else content, board="8x8", **options
    )


@pytest.mark.parametrize("form", FORMS)
def test_a_form_is_read_whole(form):
    assert audit(FORMS[form](F8)).verdict == "verified"
    for k in (1, 29, 52):
        wrong = [count + (size == k) for size, count in enumerate(F8)]
        assert [finding.k for finding in audit(FORMS[form](wrong)).findings if finding.k] == [k]


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: path.name)
def test_right_tables_pass_however_they_are_saved(path):
    data = path.read_bytes()
    assert api.audit(path, board="8x8").verdict == "verified"
    text = data.decode("utf-16" if b"\0" in data else "utf-8-sig", "replace").replace("\r\n", "\n")
    for again in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-16-be"),
        text.replace("\n", "\r").encode(),
        text.replace("\n", "  \n").encode(),
        text.rstrip().encode(),
        f"\n\n{text}\n\n".encode(),
    ):
        assert audit(again).verdict == "verified"


def test_a_wrapped_picture_of_a_polynomial():
    picture = (
        "   6       5       4     >\n2*x  + 28*x  + 78*x  + 7 >\n\n"
        ">    3       2\n> 6*x  + 36*x  + 9*x + 1\n"
    )
    assert api.audit(picture, board="run3:3x3").verdict == "verified"


def test_python_values():
    for table in (
        F8,
        np.array(F8),
        iter(F8),
        list(enumerate(F8)),
        dict(enumerate(F8)),
        csv_text(F8),
        sum(F8),
    ):
        assert api.audit(table, board="8x8").verdict == "verified"
    assert api.audit(list(map(float, F8)), board="8x8").verdict != "verified"
    with pytest.raises(BadInput, match="not a number"):
        api.audit([1, None], board="8x8")


TWO_COLUMNS = "k,a,b\n" + "".join(f"{k},{n + 1},{n}\n" for k, n in enumerate(F8))


@pytest.mark.parametrize(
    ("content", "cause", "settled_by"),
    [
        (TWO_COLUMNS, ":1: .*--column", {"column": "b"}),
        (TWO_COLUMNS, ":1: .*--column", {"column": "3"}),
        (json.dumps({"a": [1, 2], "b": F8}), "--column", {"column": "b"}),
        (workbook([(1, 2)], [(k, str(n)) for k, n in enumerate(F8)]), "--sheet", {"sheet": "s1"}),
        (str(sum(F8)), ":1: .*--total", {"total": True}),
        (f"{F8}\n{F8}", ":2: a second list", None),
        (f"{F8}\n29 5", ":2: this looks like data", None),
        (str(F8)[:-9], "cut short", None),
        (csv_text(F8).replace("\n7,", "\n7,x"), ":9: .*not a number", None),
        (csv_text(F8).replace("\n0,", "\nabout 0,"), ":2: 'about 0' is not a size", None),
        (csv_text(F8[:53]) + "53?,7\n", ":55: '53.' is not a size", None),
        (csv_text([""] * 65), ":1: it is unclear which column", None),
        ("    k  count\n0   0      1\n..  ...    ...\n64 64      0\n", ":3: .*abbreviated", None),
        ("[1, 64, 2016, ..., 0, 0]", "abbreviated", None),
        ("[__import__('os').getpid(), 64]", "not a number|no table|a list stands", None),
        (saved(np.save, np.array(F8, object)), "pickled", None),
        (b"PK\x03\x04 broken", "cannot be read", None),
        (b"\0\1\2\3" * 9 + b"\xff", "not text|no table", None),
        ("", "no table", None),
        ("[" * 99 + "1" + "]" * 99, "nest more than", None),
        ("1,9" + "9" * 5000, "digits", None),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_doubt_is_an_error_that_names_the_way_out(content, cause, settled_by):
    with pytest.raises(BadInput, match=cause):
        audit(content)
    assert not settled_by or audit(content, **settled_by).verdict == "verified"


LOG = "F(0) = 1\nF(1) = 9\nF(2) = 36\nF(3) = 76\nF(5) = 28\nF(6) = 2\n"
CSV, LIST = csv_text([1, 9, 36, 76, 78, 28, 2]), "[1, 9, 36, 76, 78, 28, 2]"


@pytest.mark.parametrize(
    "content",
    [
        *(
            LOG + "F(4) = 78" + rest
            for rest in (
                " != 99",
                ", total = 999",
                " \\times 10^{3}",
                " · 10^3",
                " k",
                "; F(7) = 5",
            )
        ),
        *(LOG + "F(4) = 78\n" + rest for rest in ("Total: 999 sets", "F_7 = 5", "F(7) 5")),
        "k=4 brute=78 count=99",
        "k=4 expected=78 got=99",
        '{"k": [3, 4], "counts": {"4": 76, "3": 78}}',
        "k & F \\\\\n5 & 28 \\\\\n6 & 2 \\\\ 7 & 5 \\\\",
        "k & F \\\\\n5 & 28 \\\\\n6 & 2 \\\\\n\\hline7&5\\\\",
        f"Result({LIST}, total=999)",
        f"expected: {LIST}\ngot 1,9,36,76,99,28,2",
        'k,count,note\n5,28,a\n6,2,"\n7,5,"\n',
        CSV + "7-9,5\n",
        f"expected: {LIST}\nk=3 count=31",
        f"dp[0] = 1\ndp[1] = 7\n{LIST}",
        f"expected: {LIST}\ngot: 1 9 36 77 78",
        LOG + "Total number of independent sets: 77",
        LOG + "F(7..9) = 2",
        "1 + 9*x + 36*x**2\n\n- x**7",
        "1 + 9*z + 36*z^2\n\n+ 5*z^7",
    ],
)
def test_nothing_wrong_passes_behind_a_right_part(content):
    with suppress(BadInput):
        assert api.audit(content.encode(), board="run3:3x3", partial=True).verdict == "refuted"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (LOG + "F(4) = 78 (brute), 99 (dp)", "not judged, such as '(brute), 99 (dp)' on line 7"),
        (LOG + "F(4) = 78; k=7: 5", "label '' not judged"),
        (f"Result({LIST}, dp=[1, 2])", "key 'dp' not judged"),
        (CSV + "and 5 more of size 7", "passed over line 9, with 'and 5 more of size 7'"),
        (CSV.replace("count", "survivors"), "column 'survivors'"),
    ],
)
def test_what_is_not_judged_is_said(content, said):
    (found,) = api.audit(content.encode(), board="run3:3x3").tables
    assert found.verdict == "verified" and said in found.reading


PIECES = [
    *"0123456789" * 2,
    *"\n\n\n,,;| \t[](){}:=+-*^.e\"'#%\\&z",
    "k",
    "F(",
    "total",
    "count",
    "->",
]


@settings(max_examples=400)
@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 300),
    st.integers(0, 9),
    st.lists(st.sampled_from(PIECES), max_size=6),
)
def test_damage_gives_a_table_or_a_clear_error(form, at, cut, pieces):
    data = form(F8)
    data = data.encode() if isinstance(data, str) else data
    try:
        claimed = read_table(data[:at] + "".join(pieces).encode() + data[at + cut :], "t", Hints())
    except BadInput as error:
        assert str(error).startswith("t:")
    else:
        assert claimed.entries or claimed.total
