"""A number beside the table is on the closed list, or a parameter, or the true total."""

import random
from math import comb

import pytest
from printouts import FORMS, advised, judged, outcome
from remarks import FALSE, PASSED_OVER, UNCLEAR
from support import F5, csv_text

from linefree.verify import api

F3 = [1, 9, 36, 76, 78, 28, 2]
BOARDS = [("run3:3x3", F3), ("run3:3x3", [*F3, 0, 0, 0]), ("5x5", F5)]
BASES = ["csv", "one to a line", "list", "padded", "b-file", "dict", "sympy", "two arguments"]
TEXT_FORMS = [form for form in FORMS.values() if isinstance(form(F3), str)]
ROWS = "".join(f"F({k}) = {n}\n" for k, n in enumerate(F3))


def around(remark):
    for base in BASES:
        table = FORMS[base](F3).rstrip("\n").replace("(5,", "(3,")
        yield from (f"{remark}\n{table}\n", f"{table}\n{remark}\n")


@pytest.mark.parametrize("remark", PASSED_OVER)
def test_what_is_on_the_list_passes(remark):
    assert {outcome(text, F3, "run3:3x3") for text in around(remark)} == {"verified"}


@pytest.mark.parametrize(
    "heading",
    [
        "n=3 k=3",
        "rows=3 cols=3 run=3",
        "Board: 3x3, run length 3",
        "3 by 3 grid, 9 cells, 8 lines",
        "Number of lines: 8",
        "Counting line-free sets on a 3x3 board with no 3 in a row",
        "Namespace(n_rows=3, numCols=3, verbose=False)",
    ],
)
def test_a_parameter_passes_only_before_the_table(heading):
    assert [outcome(text, F3, "run3:3x3") for text in around(heading)] == [
        "verified",
        "bad input",
    ] * len(BASES)


@pytest.mark.parametrize("remark", UNCLEAR)
def test_any_other_remark_is_refused_with_a_flag_that_works(remark):
    for text in around(remark):
        try:
            assert judged(text, F3, "run3:3x3").verdict == "verified"
            assert text.startswith(remark)  # it holds only parameters
        except api.BadInput as error:
            assert "may be" in error.cause and "answer" in error.cause
            if "--column" not in error.cause:
                assert outcome(text, F3, "run3:3x3", **advised(error.cause)) == "verified", text


@pytest.mark.parametrize("remark", FALSE)
def test_a_false_remark_never_passes(remark):
    assert {outcome(text, F3, "run3:3x3") for text in around(remark)} <= {"refuted", "bad input"}


class Spoilt(int):
    """A count that prints as some other text."""

    def __format__(self, spec):
        return self.text

    def __repr__(self):
        return self.text


def with_a_spoilt_count(true, rng):
    form, counts, k = rng.choice(TEXT_FORMS), list(true), rng.randrange(len(true))
    counts[k] = Spoilt(true[k] or 7)
    suffix = rng.choice(["x", "k", "M", "abc", "0", ".5", "e3", "%", "?", "+", " million", "*2"])
    wrong = [true[k] + 1, true[k] - 1, -true[k] - 1, "nan", "inf", f"{true[k] or 7}{suffix}"]
    counts[k].text = str(rng.choice(wrong))
    text = form(counts)
    return text if text != form(true) and counts[k].text in text else None


def another_list(true, rng):
    cells, size = true[1], len(true)
    short = true[: rng.randint(1, len(list(filter(None, true))) - 1)]
    return rng.choice([[0] * size, [comb(cells, k) for k in range(size)], true[::-1], short, []])


def word(rng):
    made_up = "".join(rng.choices("abdefgijlopqtuvyz", k=rng.randint(1, 8)))
    return rng.choice([made_up, "got", "dp", "Z", "states", "time", "seed", "DEBUG", "all", "max"])


def before_or_after(text, other, rng):
    return rng.choice(["\n", "\n\n"]).join(rng.sample([text.rstrip("\n"), other], 2))


def with_a_second_list(true, rng):
    other = another_list(true, rng)
    shown = rng.choice([str(other), str(dict(enumerate(other)))])
    label = rng.choice(["", f"{word(rng)}: ", f"{word(rng)} = "])
    if len(other) > 2 and rng.random() < 0.5:
        label, shown = f"{word(rng)}:\n", rng.choice(TEXT_FORMS)(other)
    return before_or_after(rng.choice(TEXT_FORMS)(true), label + shown, rng)


def with_a_second_column(true, rng):
    other, name = [*another_list(true, rng), *[""] * len(true)], word(rng)
    mark = rng.choice([",", ";", "\t", " | ", " ", "   "])
    heading, row = rng.choice(
        [
            (f"k{mark}count{mark}{name}\n", f"{{0}}{mark}{{1}}{mark}{{2}}"),
            (f"k{mark}{name}{mark}count\n", f"{{0}}{mark}{{2}}{mark}{{1}}"),
            ("", f"k={{0}} count={{1}} {name}={{2}}"),
            ("", f"k={{0}} {name}={{2}} count={{1}}"),
        ]
    )
    return heading + "\n".join(row.format(k, n, other[k]) for k, n in enumerate(true))


def with_a_stray(true, rng):
    number = rng.choice(
        [sum(true) + 1, sum(true) - 1, -sum(true) - 1, 0, 1, 2, *true[2:6], 999, 0.5]
    )
    shape = rng.choice(["{}: {}", "{} = {}", "{} {}", "{},{}", "{}{}", "{1} {0}", "({}={})"])
    stray, text = shape.format(word(rng) + "_x", number), rng.choice(TEXT_FORMS)(true)
    if number in (1, 2):  # these may be parameters of a form, as in 26×1
        stray = f"{word(rng)}_x = {number}"
    if rng.random() < 0.3:
        rows = text.rstrip("\n").split("\n")
        at = rng.randrange(len(rows))
        return (
            None
            if "#" in rows[at]
            else "\n".join([*rows[:at], f"{rows[at]} {stray}", *rows[at + 1 :]])
        )
    return before_or_after(text, stray, rng)


@pytest.mark.parametrize(
    "spoil", [with_a_spoilt_count, with_a_second_list, with_a_second_column, with_a_stray]
)
@pytest.mark.parametrize(
    "seeds", [range(700), pytest.param(range(700, 30_000), marks=pytest.mark.slow)]
)
def test_no_spoilt_printout_is_verified(spoil, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        board, true = rng.choice(BOARDS)
        if text := spoil(true, rng):
            text += rng.choice(["", f"\ntotal: {sum(true)}", "\ntook 3 ms"])
            assert outcome(text, true, board) != "verified", f"{seed}: {text}"


@pytest.mark.parametrize(
    "other", ["[]", "[0, 0, 0, 0, 0, 0, 0]", "[1]", "[1, 9]", "{}", "0 0 0", "Counter()", ""]
)
def test_a_second_list_is_never_to_be_ignored(other):
    with pytest.raises(api.BadInput, match="second list") as refusal:
        api.audit(f"expected: {F3}\ngot: {other}\n", board="run3:3x3")
    assert "--ignore" not in str(refusal.value) and refusal.value.line == 2


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("mark", [" ", "\n"])
def test_zeros_after_a_list_do_not_extend_it(between, mark):
    text = between.join(mark.join(map(str, one)) for one in (F3, [0] * 7))
    assert outcome(text, F3, "run3:3x3") == "bad input" or mark == between


def test_what_is_passed_over_is_listed_with_its_reason(cli, tmp_path):
    (tmp_path / "t").write_text(f"n = 3\n{ROWS}took 3 ms\n# 17\nrun 4: F(3) = 5\n")
    refused = cli("audit", "t", "--board", "run3:3x3")
    assert refused.status == 2 and "t:11: 4 in 'run 4: F(3) = 5'" in refused.err
    ran = cli("audit", "t", "--board", "run3:3x3", "--ignore", "^run", "--json")
    assert ran.status == 0
    assert [tuple(one.values()) for one in ran.json["tables"][0]["ignored"]] == [
        (1, "n = 3", "a parameter of the board"),
        (9, "took 3 ms", "a time"),
        (10, "# 17", "a comment"),
        (11, "run 4: F(3) = 5", "matched by --ignore"),
    ]


@pytest.mark.parametrize(("row", "what"), [("took 3 ms", "a time"), ("n = 3", "a parameter")])
def test_strict_allows_only_comments_and_ignored_lines(row, what):
    text = f"{row}\n{ROWS}# 17\ntotal: 230\n"
    with pytest.raises(api.BadInput, match=f":1: --strict .* {what}"):
        api.audit(text, board="run3:3x3", strict=True)
    assert api.audit(text, board="run3:3x3", strict=True, ignore=row)
    with pytest.raises(api.BadInput, match="no regular expression"):
        api.audit(text, board="run3:3x3", ignore="(")


@pytest.mark.parametrize("row", ["level {}: {}", "x_{} is {}", "size{}={}", "item[{}] = {}"])
@pytest.mark.parametrize(
    ("values", "verdict"), [([1, 9, 36, 77, 78, 28, 2], "refuted"), ([1, 5, 11, 12], "bad input")]
)
def test_a_right_total_hides_no_other_rows(row, values, verdict):
    text = "".join(row.format(k, n) + "\n" for k, n in enumerate(values))
    assert outcome(text + "total: 230\n", F3, "run3:3x3") == verdict


def test_a_wrong_table_beside_its_own_sum_is_refuted():
    assert outcome(csv_text([1, 9, 36, 77, 78, 28, 2]) + "Z = 231", F3, "run3:3x3") == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "n,total,check\n1,2,2\n2,16,16\n3,230,231\n",
        "a(1) = 2\na(2) = 16\nn = 3 gives 231\n",
        "a(1) = 2\na(2) = 16\ntotal 18\n",
    ],
)
def test_right_terms_hide_no_other_number(text):
    with pytest.raises(api.BadInput, match="may be"):
        api.audit_sequence(text, template="run3:{n}x{n}")


@pytest.mark.parametrize("row", ["F{k}: {n}", "count: {n}", "count{k}={n}", "{n}", "{k} {n}"])
@pytest.mark.parametrize(("total", "verdict"), [(230, "verified"), (231, "refuted")])
def test_a_total_above_the_values_is_not_the_first_of_them(row, total, verdict):
    text = "".join(row.format(k=k, n=n) + "\n" for k, n in enumerate(F3))
    assert outcome(f"total: {total}\n{text}", F3, "run3:3x3") == verdict


@pytest.mark.parametrize("mode", ["pmc", "wmc"])
def test_a_counter_in_another_mode(mode):
    with pytest.raises(api.BadInput, match=f":1: the model counter ran in mode {mode}"):
        api.audit(f"c s type {mode}\nc s exact arb int 230\n", board="run3:3x3")


def test_the_total_of_a_json_record_is_judged():
    record = '{"cells": 9, "counts": ["1", "9", "36", "76", "78", "28", "2"], "total": "231"}'
    assert api.audit(record.encode(), board="run3:3x3").verdict == "refuted"


@pytest.mark.parametrize(
    "words", [(), ("--json",), ("--to", "latex"), ("--to", "csv"), ("--total", "--json")]
)
@pytest.mark.parametrize("board", ["run3:3x4", "pattern:3x3,shape=XX/XX", "path7.edges"])
def test_our_own_output_is_read_back(board, words, cli, tmp_path):
    (tmp_path / "path7.edges").write_text("a b\nb c\nc d\n")
    (tmp_path / "t").write_text(cli("count", board, *words).out)
    assert cli("audit", "t", "--board", board).status == 0


def rows(heading, row):
    return heading + "".join(row.format(k=k, n=n) + "\n" for k, n in enumerate(F3))


POLYNOMIAL = " + ".join(f"{n} x^{k}" for k, n in enumerate(F3))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (rows("expected,got\n", "{n},"), {}),
        (rows("k,expected,got\n", "{k},{n},#NUM!"), {}),
        (rows("k,expected,got\n", "{k},{n},inf"), {}),
        (rows("k expected got\n", "{k} {n} -"), {}),
        (rows("i   expected   got\n", "{k}   {n}"), {}),
        (rows("", "k={k} expected={n} got=NAN"), {}),
        (rows("", "k={k} expected: {n} got: ") + "done", {}),
        (rows("k,count,expected\n", "{k},{k},{n}"), {}),
        (rows("", "k={k} got={k} expected={n}"), {}),
        (rows("k,got,expected\n", "{k},{n},{n}") + "7,5\n8,3\n9,1", {"column": "got"}),
        (f"got: timeout\n{F3}", {}),
        (f"{F3}\nTotal: #VALUE!", {}),
        (f"The total is 9\n{F3}", {}),
        ("counts: ERROR\ntotal: 230", {}),
        (f"x ({POLYNOMIAL})", {}),
        (f"({POLYNOMIAL}) x", {}),
        (f"3 ({POLYNOMIAL})", {}),
        ("[missing, 1, 9, 36, 76, 78, 28, 2]", {}),
        ("[1, 9, 36, 76, 78, 28, 2, 0, 0, garbage]", {}),
        ("[1, 9, 36, 76, 78, 28, 2, oops, oops]", {}),
        ("c(1L, 9L, 36L, 76L, 78L, 28L, 2L, nanL)", {}),
        ("[\n1, 9, 36, 76,\n78, 28, 2, ?,\n]", {}),
        ("0 1 2 3 4\n1 9 36 76 78M\n5 6\n28 2", {}),
        ("0 1 2 3 4\n1 9 36 76 78\n5 6\n28 2+", {}),
        ("[[0, 1, 2, 3, 4, 5, 6], [1, 9, 36, 76, 78, 28, 2k]]", {}),
        ("|k|0|1|2|3|4|5|6|\n|F|1|9|36|76|78|28|2?|", {}),
        ("[1, 9, 36, 76, 78, 28, 2, <unset>]", {}),
        ("[[0, 1, 2, 3, 4, 5, 6], [1, 9, 36, 76, 78, 28, 2, oops]]", {}),
        ("0 1 2 3 4 5 6\n1 9 36 76 78 28 2 k", {}),
        ("0 1 2 3 4 5 6\n1 9 36 76 78 28 2万", {}),
        ("k,0,1,2,3,4,5,6\nF,1,9,36,76,78,28,2!", {}),
        ("F[0] = 5\ntotal: 230", {"pattern": ["F({k}) = {count}", "total: {total}"]}),
    ],
)
def test_a_failed_answer_beside_a_right_one(text, options):
    assert outcome(text, F3, "run3:3x3", **options) == "bad input"


def test_a_table_across_may_end_with_its_total():
    text = "k 0 1 2 3 4 5 6 Sum\nF 1 9 36 76 78 28 2 230"
    assert outcome(text, F3, "run3:3x3") == "verified"


def test_no_advice_cuts_a_list_short():
    with pytest.raises(api.BadInput) as refusal:
        judged("1,9,36,76,78,28,2,0,0,5 (done)", F3, "run3:3x3")
    assert not advised(refusal.value.cause)


@pytest.mark.parametrize("board", ["run3:1x1", "run3:1x2", "run3:3x3"])
@pytest.mark.parametrize("echo", ["{0} {1}", "{0} {1} 3"])
def test_a_program_may_echo_its_arguments(board, echo):
    counts = api.count(board).counts
    text = echo.format(*board[5::2]) + "\n" + " ".join(map(str, counts))
    assert outcome(text, counts, board) == "verified"


def test_the_row_that_names_a_separator():
    assert outcome(rows("sep=;\nk;count\n", "{k};{n}"), F3, "run3:3x3") == "verified"


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("MISMATCH: got 6, expected 4", "any2:6x6,diagonals=all,size=6"),
        ("24\n36", "tiling:4x4,shape=XX,turns"),
        ("4 4\n36", "tiling:4x4,shape=XX,turns"),
    ],
)
def test_beside_a_total_only_a_named_number_is_a_parameter(text, board):
    with pytest.raises(api.BadInput, match="unclear which number is the answer"):
        api.audit(text.encode(), board=board, total=True)
    total = api.count(board).total
    assert api.audit(f"n = {board.partition(':')[2][0]}\n{total}\n", board=board, total=True)


@pytest.mark.parametrize("item", ["nothing", "*", "--", "...", "(unset)", '""', "?", "_", "3ms"])
@pytest.mark.parametrize("between", [", ", " ", "; ", ",\n"])
@pytest.mark.parametrize("brackets", ["[]", "()", "{}"])
def test_in_brackets_every_item_is_a_number(item, between, brackets):
    for items in ([item, *F3], [*F3, item]):
        text = between.join(map(str, items)).join(brackets)
        assert outcome(text, F3, "run3:3x3") == "bad input", text


def test_a_list_with_commas_ends_with_its_line():
    assert outcome("1, 9, 36, 76, 78, 28, 2, --", F3, "run3:3x3") == "bad input"
    assert outcome("1, 9, 36, 76, 78, 28, 2,\ndone", F3, "run3:3x3") == "verified"


def test_rows_that_end_in_a_time_are_all_read_alike():
    assert outcome(rows("", "k={k} count={n} time=4ms"), F3, "run3:3x3") == "verified"


@pytest.mark.parametrize(
    "text",
    [
        "Case #1: 230",
        "Case 1: 230 ways",
        "3 3 -> 230",
        "230 (mod 1000000007)",
        "230\nelapsed 0.013",
        "230\nstates 512",
        "time 0.5\n230",
        "run 7\nthe answer for 3x3, by method 2, is 230.",
    ],
)
def test_the_first_hint_for_a_total_takes_the_answer(text):
    with pytest.raises(api.BadInput, match="if it is 230") as refusal:
        api.audit(text.encode(), board="run3:3x3", total=True)
    flags = advised(refusal.value.cause.partition("; if it is ")[2].partition("; if it is")[0])
    assert api.audit(text.encode(), board="run3:3x3", total=True, **flags)
    wrong = text.replace("230", "231").encode()
    assert api.audit(wrong, board="run3:3x3", total=True, **flags).verdict == "refuted"


@pytest.mark.parametrize("text", ["total != 230", "total > 230", "total: not 230"])
def test_a_comparison_states_no_total(text):
    with pytest.raises(api.BadInput, match="only compared"):
        api.audit(text.encode(), board="run3:3x3", total=True)


@pytest.mark.parametrize("text", ["total: 230 million", "total: 230k", "expected: 230\ngot: None"])
def test_no_hint_takes_a_number_that_is_not_the_answer(text):
    with pytest.raises(api.BadInput, match=r"name it with --pattern$|--pattern, with a text"):
        api.audit(text.encode(), board="run3:3x3", total=True)


def test_each_number_of_a_row_is_offered():
    with pytest.raises(api.BadInput, match=r"if it is 512.*if it is 230"):
        api.audit(b"230 of 512 subsets", board="run3:3x3", total=True)


@pytest.mark.parametrize("spoilt", ["76 million", "76^2", "76 -> 77", "76,5"])
def test_no_hint_cuts_one_value_short(spoilt):
    text = rows("", "F({k}) = {n}").replace("76", spoilt)
    with pytest.raises(api.BadInput) as refusal:
        api.audit(text, board="run3:3x3")
    assert not advised(refusal.value.cause)
    if spoilt in ("76 million", "76^2"):
        assert outcome(text, F3, "run3:3x3", pattern=["F({k}) = {count}"]) == "bad input"
