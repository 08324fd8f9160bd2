"""Every number of a file is judged, or set aside for a reason, or an error."""

import random
from contextlib import suppress

import pytest
from printouts import FALSE, FORMS, HARMLESS, outcome
from support import F5, csv_text

from linefree.verify import api

F3 = [1, 9, 36, 76, 78, 28, 2]
BASES = ["csv", "one to a line", "list", "padded", "b-file", "dict", "sympy", "two indices"]
TEXT_FORMS = [form for form in FORMS.values() if isinstance(form(F3), str)]
ROWS = "".join(f"F({k}) = {n}\n" for k, n in enumerate(F3))


def around(remark):
    for base in BASES:
        table = FORMS[base](F3).rstrip("\n")
        yield from (f"{remark}\n{table}\n", f"{table}\n{remark}\n")


@pytest.mark.parametrize("remark", HARMLESS)
def test_a_harmless_remark_passes(remark):
    assert {outcome(text, F3, "run3:3x3") for text in around(remark)} == {"verified"}


@pytest.mark.parametrize("remark", FALSE)
def test_a_false_remark_never_passes(remark):
    assert {outcome(text, F3, "run3:3x3") for text in around(remark)} <= {"refuted", "bad input"}


class Spoilt(int):
    """A count that prints as some other text."""

    def __format__(self, spec):
        return self.text

    def __repr__(self):
        return self.text


def spoilt(count, rng):
    value = Spoilt(count or 7)
    suffix = rng.choice(["x", "k", "M", "abc", "0", ".5", "e3", "%", "?", "+", " million", "*2"])
    wrong = [count + 1, count - 1, -count - 1, "nan", "inf", f"{count or 7}{suffix}"]
    value.text = str(rng.choice(wrong))
    return value


def decorated(text, total, rng):
    rows = text.rstrip("\n").split("\n")
    if rng.random() < 0.2:
        rows = [f"{row} ({rng.randint(1, 999)} ms)" for row in rows]
    if rng.random() < 0.2:
        prefix = rng.choice(["[0.1s] ", "12:00:01 INFO ", "dp: ", "> ", "c "])
        rows = [prefix + row for row in rows]
    stated = rng.choice(
        ["total: {}", "Total = {} (0.5 s)", "[0.2s] sum={} time=3", "{} sets in total"]
    )
    remarks = [
        one for one in HARMLESS if not {"230", "6", "4"} & set(one.replace("=", " ").split())
    ]
    rows.insert(rng.choice([0, len(rows)]), stated.format(total))
    return "\n".join(
        [*rng.sample(remarks, rng.randint(0, 2)), *rows, *rng.sample(remarks, rng.randint(0, 2))]
    )


def check_spoilt_printout(seed):
    rng = random.Random(seed)
    board, true = rng.choice([("run3:3x3", [*F3, 0, 0, 0]), ("5x5", F5)])
    form, counts, total = rng.choice(TEXT_FORMS), list(true), sum(true)
    k = rng.randrange(len(counts) + 3)
    if k < len(counts):
        counts[k] = spoilt(counts[k], rng)
    else:
        total = spoilt(total, rng)
    if form(counts) == form(true) and k < len(counts):
        return  # this form prints the number in its own way
    text = decorated(form(counts), total, rng)
    if k >= len(counts) or counts[k].text in text:
        assert outcome(text, true, board) != "verified", text


@pytest.mark.parametrize(
    "seeds", [range(500), pytest.param(range(500, 30_000), marks=pytest.mark.slow)]
)
def test_no_spoilt_printout_is_verified(seeds):
    for seed in seeds:
        check_spoilt_printout(seed)


def test_what_is_set_aside_is_listed_with_its_reason(cli, tmp_path):
    remarks = "took 3 ms\nvisited 500 states\n# 17\nmax k=6 with 2 sets\nrun 4: F(3) = 5\n"
    (tmp_path / "t").write_text(ROWS + remarks)
    refused = cli("audit", "t", "--board", "run3:3x3")
    assert refused.status == 2 and "t:12: " in refused.err and "--ignore" in refused.err
    ran = cli("audit", "t", "--board", "run3:3x3", "--ignore", "^run", "--json")
    assert ran.status == 0
    assert [tuple(one.values()) for one in ran.json["tables"][0]["ignored"]][:3] == [
        (8, "took 3 ms", "a time"),
        (9, "visited 500 states", "a figure about something else"),
        (10, "# 17", "a comment"),
    ]
    assert ran.json["tables"][0]["ignored"][-1]["reason"] == "matched by --ignore"


def test_strict_allows_only_comments_and_ignored_lines():
    text = ROWS + "# 17\ntotal: 230\ntook 3 ms\n"
    with pytest.raises(api.BadInput, match=r":10: --strict .* a time"):
        api.audit(text, board="run3:3x3", strict=True)
    assert api.audit(text, board="run3:3x3", strict=True, ignore="^took").verdict == "verified"
    with pytest.raises(api.BadInput, match="no regular expression"):
        api.audit(text, board="run3:3x3", ignore="(")


@pytest.mark.parametrize(
    ("name", "values", "verdict"),
    [
        ("frontier", [3, 20, 37, 54, 71, 88, 105], "verified"),
        ("subsets in all", [1, 9, 36, 84, 126, 126, 84], "verified"),
        ("running", [1, 10, 46, 122, 200, 228, 230], "verified"),
        ("p", [1, 1, 1, 0.905, 0.619, 0.222, 0.024], "verified"),
        ("p", [1, 1, 1, 0.905, 0.619, 0.333, 0.024], "bad input"),
        ("running", [1, 10, 46, 122, 200, 228, 231], "bad input"),
        ("row total", [1, 10, 46, 122, 200, 228, 230], "verified"),
        ("row total", [1, 10, 46, 122, 200, 228, 231], "bad input"),
        ("foo", [1, 9, 36, 77, 78, 28, 2], "bad input"),
        ("got", [0, 0, 0, 0, 0, 0, 0], "bad input"),
    ],
)
def test_a_second_column(name, values, verdict):
    rows = zip(csv_text(F3).splitlines(), [name, *values], strict=True)
    assert outcome("".join(f"{row},{value}\n" for row, value in rows), F3, "run3:3x3") == verdict


@pytest.mark.parametrize("row", ["level {}: {}", "x_{} is {}", "size{}={}", "item[{}] = {}"])
@pytest.mark.parametrize("wrong", [[1, 9, 36, 77, 78, 28, 2], [1, 5, 11, 12, 13, 7, 3]])
def test_a_right_total_hides_no_wrong_table(row, wrong):
    text = "".join(row.format(k, n) + "\n" for k, n in enumerate(wrong))
    assert outcome(text + "total: 230\n", F3, "run3:3x3") in ("refuted", "bad input")


@pytest.mark.parametrize(
    "text",
    [
        "n,total,check\n1,2,2\n2,16,16\n3,230,231\n",
        "a(1) = 2\na(2) = 16\nn = 3 gives 231\n",
        "a(1) = 2\na(2) = 16\nand for n=3, 231\n",
    ],
)
def test_right_terms_hide_no_wrong_one(text):
    with pytest.raises(api.BadInput, match=r"'231' .*(claim|second table)"):
        api.audit_sequence(text, template="run3:{n}x{n}")


@pytest.mark.parametrize("remark", ["Terms for n = 0..2", "n = 3: stopped after 60 s"])
def test_a_remark_may_name_a_term_that_is_not_given(remark):
    text = f"a(1) = 2\na(2) = 16\n{remark}\n"
    assert api.audit_sequence(text, template="run3:{n}x{n}").verdict == "verified"


@pytest.mark.parametrize("row", ["F{k}: {n}", "count: {n}", "count{k}={n}"])
@pytest.mark.parametrize(("total", "verdict"), [(230, "verified"), (231, "refuted")])
def test_a_total_above_named_values_is_not_the_first_of_them(row, total, verdict):
    text = "".join(row.format(k=k, n=n) + "\n" for k, n in enumerate(F3))
    assert outcome(f"total: {total}\n{text}", F3, "run3:3x3") == verdict


def test_a_size_that_is_joined_to_its_name_is_read():
    text = "".join(f"F{k}: {n}\n" for k, n in enumerate(F3, 1))
    assert outcome(text, F3, "run3:3x3") == "refuted"


def test_a_total_beside_seconds():
    board = api.Board(6, [range(6)])
    assert api.audit("p= 63\n0.04\n", board=board, total=True).verdict == "verified"
    assert api.audit("p= 64\n1.00\n", board=board, total=True).verdict == "refuted"
    with pytest.raises(api.BadInput, match="give --total"):
        api.audit("p= 64\n1.00\n", board=board)


@pytest.mark.parametrize("mode", ["pmc", "wmc"])
def test_a_counter_in_another_mode(mode):
    with pytest.raises(api.BadInput, match=f":1: the counter ran in mode {mode}"):
        api.audit(f"c s type {mode}\nc s exact arb int 230\n", board="run3:3x3")


@pytest.mark.parametrize(
    ("remark", "right", "wrong"),
    [
        ("Total valid states: {}", 230, 467),
        ("Total boards with no row, column or diagonal: {}", 230, 467),
        ("total: 230 vs {}", 230, 467),
        ("top size: {}", 6, 7),
        ("alpha = {}", 6, 7),
    ],
)
def test_a_claim_in_other_words_is_judged(remark, right, wrong):
    table = "[1, 9, 36, 76, 78, 28, 2]\n"
    assert api.audit(table + remark.format(right), board="run3:3x3").verdict == "verified"
    with suppress(api.BadInput):
        assert api.audit(table + remark.format(wrong), board="run3:3x3").verdict == "refuted"


def test_the_total_of_a_json_record_is_judged():
    record = '{"cells": 9, "counts": ["1", "9", "36", "76", "78", "28", "2"], "total": "231"}'
    assert api.audit(record.encode(), board="run3:3x3").verdict == "refuted"
