"""Every form of the right table passes, and none does once any one count is wrong."""

import json
import random
import re

import numpy as np
import pytest
from printouts import FORMS, judged, outcome, saved, workbook
from support import DATA, F5, F8, csv_text

from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api

RIGHT = sorted((DATA / "tables" / "right").iterdir())


def audit(content, **options):
    return api.audit(
        content.encode() if isinstance(content, str) else content, board="8x8", **options
    )


@pytest.mark.parametrize("form", FORMS)
def test_a_form_is_read_whole(form):
    assert outcome(FORMS[form](F8), F8, "8x8") == outcome(FORMS[form](F5), F5, "5x5") == "verified"
    for k in (1, 29, 52):
        wrong = [count + (size == k) for size, count in enumerate(F8)]
        assert [
            finding.k for finding in judged(FORMS[form](wrong), F8, "8x8").findings if finding.k
        ] == [k]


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
        assert outcome(again, F8, "8x8") == "verified"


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
        (TWO_COLUMNS, ":2: .*--column", {"column": "b"}),
        (TWO_COLUMNS, ":2: .*--column", {"column": "3"}),
        (json.dumps({"a": [1, 64, 2], "b": F8}), "second table.*--column", {"column": "b"}),
        (workbook([(1, 2)], [(k, str(n)) for k, n in enumerate(F8)]), "--sheet", {"sheet": "s1"}),
        (str(sum(F8)), ":1: .*--total", {"total": True}),
        (f"{F8}\n{[1, 64, 2017]}", ":2: '2017' .*second table", {"ignore": "2017]"}),
        (f"{F8}\n29 5", ":2: '29' may be a claim.*--ignore", {"ignore": "^29 "}),
        (str(F8)[:-9], "cut short", None),
        (csv_text(F8).replace("\n7,", "\n7,x"), ":9: .*not a number", None),
        (csv_text(F8).replace("\n7,", "\nabout 7,"), ":9: 'about 7' is not a size", None),
        (csv_text(F8).replace("\n7,", "\n7.5,"), ":9: '7.5' is not a size", None),
        (
            workbook([("k", "count"), (0, 1), (1, "=8*8"), (2, 2016)]),
            ":3: a formula has no stored result",
            None,
        ),
        (csv_text(F8[:53]) + "53?,7\n", ":55: '53' may be a claim", None),
        (csv_text([""] * 65), "no table", None),
        ("    k  count\n0   0      1\n..  ...    ...\n64 64      0\n", ":3: .*abbreviated", None),
        ("[1, 64, 2016, ..., 0, 0]", "abbreviated", None),
        ("[__import__('os').getpid(), 64]", "one number only", None),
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
        f"Result({LIST}, dp=[1, 2])",
        LOG + "F(4) = 78 (brute), 99 (dp)",
        LOG + "F(4) = 78; k=7: 5",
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
    try:
        assert api.audit(content.encode(), board="run3:3x3", partial=True).verdict == "refuted"
    except BadInput as error:
        assert error.line and re.search(
            "not a number|a claim|second table|unclear|keep one|not fit", error.cause
        )


PIECES = [
    *"0123456789" * 2,
    *"\n\n\n,,;| \t[](){}:=+-*^.e\"'#%\\&z",
    "k",
    "F(",
    "total",
    "count",
    "->",
]


def test_damage_gives_a_table_or_a_clear_error():
    rng = random.Random(0)
    printouts = [form(F5) for form in FORMS.values()]
    for _ in range(400):
        data = rng.choice(printouts)
        data = data.encode() if isinstance(data, str) else data
        at, damage = rng.randrange(300), "".join(rng.choices(PIECES, k=rng.randrange(7)))
        try:
            assert judged(
                data[:at] + damage.encode() + data[at + rng.randrange(9) :], F5, "5x5"
            ).summary
        except BadInput as error:
            assert error.file == "t"
