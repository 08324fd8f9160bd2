"""Every form of the right table passes, and none does once any one count is wrong."""

import json
import random

import numpy as np
import pytest
from printouts import FORMS, advised, judged, outcome, saved, workbook
from support import DATA, F5, F8, csv_text

from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api

RIGHT = sorted((DATA / "tables" / "right").iterdir())


def audit(content, **options):
    return api.audit(
        content.encode() if isinstance(content, str) else content, board="8x8", **options
    )


# The flag that settles each form which does not pass by itself, or by the first flag advised.
FLAGS = {
    "log with times": {"column": "3"},
    "log after settings": {"pattern": ["F({k}) = {count}"]},
    "list after settings": {"pattern": ["{_}\n[{count}]"]},
    "raised exponents": {"pattern": ["{count}⋅x"]},
    "two indices": {"pattern": ["[{k}] = {count}"]},
    "printed twice": {"pattern": ["F({k}) = {count}"]},
    "progress prefix": {"column": "3"},
    "side by side": {"pattern": ["{k} {count}"]},
    "polars": {"column": "count"},
    "r paste": {"column": "3"},
    "haskell array": {"column": "2"},
    "wrapped row": {"layout": "list"},
}


def needed_flags(form, table, spec):
    try:
        assert judged(FORMS[form](table), table, spec).verdict == "verified"
    except BadInput as error:
        return FLAGS.get(form) or advised(error.cause) or pytest.fail(error.cause)
    return {}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("table", "spec"), [(F5, "5x5"), (F8, "8x8")], ids=["5x5", "8x8"])
def test_a_form_is_read_whole(form, table, spec):
    flags = needed_flags(form, table, spec)
    assert outcome(FORMS[form](table), table, spec, **flags) == "verified"
    for k in (1, 12, 20):
        wrong = FORMS[form]([count + (size == k) for size, count in enumerate(table)])
        assert [one.k for one in judged(wrong, table, spec, **flags).findings if one.k] == [k]


def test_three_forms_in_four_need_no_flag():
    flagged = [
        name for name in FORMS if needed_flags(name, F5, "5x5") or needed_flags(name, F8, "8x8")
    ]
    assert 4 * len(flagged) <= len(FORMS)


def files(*kinds):
    paths = (path for kind in kinds for path in sorted((DATA / "tables").glob(f"{kind}-*/*")))
    return pytest.mark.parametrize("path", list(paths), ids=lambda path: path.name)


def board_of(path):
    return {"3x3": "run3:3x3", "4x4": "run2:4x4"}.get(path.parent.name[-3:], path.parent.name[-3:])


@files("right")
def test_a_clean_file_needs_no_flag(path):
    assert api.audit(path, board=board_of(path))


@files("noisy")
def test_a_noisy_file_passes_with_the_flags_advised(path):
    flags = {}
    for _ in range(2):
        try:
            api.audit(path, board=board_of(path), **flags)
        except BadInput as error:
            flags = advised(error.cause)
    assert api.audit(path, board=board_of(path), **flags)


@files("never")
def test_a_doubtful_file_never_passes(path, cli):
    assert cli("audit", path, "--board", board_of(path)).status in (1, 2, 3)


@pytest.mark.parametrize("row", ["12 162", "k,count\n12,162", "F(12) = 162"])
def test_one_row(row):
    found = api.audit(f"{row}\n", board="run3:4x4", partial=True)
    assert [(finding.k, finding.claimed) for finding in found.findings] == [(12, "162")]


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
        (json.dumps({"a": [1, 64, 2], "b": F8}), "second list.*--column", {"column": "b"}),
        (workbook([(1, 2)], [(k, str(n)) for k, n in enumerate(F8)]), "--sheet", {"sheet": "s1"}),
        (str(sum(F8)), ":1: .*--total", {"total": True}),
        (f"{F8}\n{[1, 64, 2017]}", ":2: .*second list", {"column": "1"}),
        (f"{F8}\n29 5", ":2: 29 in '29 5' .*--ignore", {"ignore": "^29 "}),
        (f"{sum(F8):,}".replace(",", " "), "give --total", {"total": True}),
        (str(F8)[:-9], "cut short", None),
        (csv_text(F8).replace("\n7,", "\n7,x"), ":9: 7 in '7,x", None),
        (csv_text(F8).replace("\n7,", "\nabout 7,"), ":9: 7 in 'about", None),
        (csv_text(F8).replace("\n7,", "\n7.5,"), ":9: '7.5' is not a size", None),
        (
            workbook([("k", "count"), (0, 1), (1, "=8*8"), (2, 2016)]),
            ":3: a formula has no stored result",
            None,
        ),
        (csv_text(F8[:53]) + "53?,7\n", ":55: 53 in", None),
        (csv_text(F8).replace("count", "count,dp"), "--column dp", {"column": "count"}),
        ("[1, 64, 2016, ..., 0, 0]", ":1: .*every item must be a number", None),
        ("[__import__('os').getpid(), 64]", "one number", None),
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
        assert error.line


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
            assert error.file == "(output)"


@pytest.mark.parametrize("row", ["{} {}", "a({}) = {}", "{},{}"])
def test_terms_that_look_like_places_are_still_terms(row):
    text = "\n".join(row.format(n, n - 1) for n in range(1, 6)).encode()
    assert api.audit_sequence(text, template="any2:1x{n}").verdict == "refuted"
    assert api.audit_sequence(text, template="run{n}:1x{n}", of="maximum").verdict == "verified"


@pytest.mark.parametrize("row", ["{} {}", "F({}) = {}", "{} -> {}"])
def test_counts_that_look_like_sizes_are_still_counts(row):
    def judged_as(table, board, **asked):
        text = "\n".join(row.format(k, count) for k, count in table.items())
        return api.audit(text.encode(), board=board, **asked).verdict

    weighted = api.Board(2, [], quotas=[([0, 1], 1, 2)], weights=[8, 8])
    assert judged_as({8: 2, 16: 1}, weighted) == "verified"
    assert judged_as({4: 1, 5: 0}, "run2:3x3", partial=True) == "verified"


def test_two_columns_that_may_each_be_the_sizes_are_refused():
    text = b"1 0\n2 1\n"
    with pytest.raises(BadInput, match="unclear which column has the sizes"):
        api.audit(text, board="run2:1x2")
    assert api.audit(text, board="run2:1x2", pattern=["{count} {k}"]).verdict == "verified"
    assert api.audit(text, board="run2:1x2", pattern=["{k} {count}"]).verdict == "refuted"
    assert api.audit(b"count k\n" + text, board="run2:1x2").verdict == "verified"


@pytest.mark.parametrize(
    ("text", "board", "verdict"),
    [
        ("F(1) = 0, n = 2\nF(4) = 1, n = 2", "run2:2x2", "refuted"),
        ("F(4) = 1, n = 3\nF(5) = 0, n = 3", "run2:3x3", "verified"),
        ("1 0 1.000\n2 1 1.000\n3 2 0.444\n4 3 0.095", "run2:3x3", "verified"),
        ('[{"ways":"9","marks":1},{"ways":"16","marks":2}]', "run2:3x3", "verified"),
        ("{5: 0, 4: 1}", "run2:3x3", "verified"),
        ("1 1 0\n2 9 1\n3 16 2\n4 8 3\n5 1 4", "run2:3x3", "verified"),
    ],
)
def test_the_sizes_are_found_beside_other_columns(text, board, verdict):
    assert api.audit(text.encode(), board=board, partial=True).verdict == verdict


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("F(1) = 0\nF(3) = 1\nF(1) = 2", "run2:1x3"),
        ("F(1) = 0\nF(1) = 1", "run2:1x1"),
        ("1: 0\n2: 1", "run2:1x2"),
    ],
)
def test_a_table_does_not_pass_by_being_read_backwards(text, board):
    with pytest.raises(BadInput):
        api.audit(text.encode(), board=board)
