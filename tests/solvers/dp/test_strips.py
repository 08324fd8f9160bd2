"""A strip's automaton against the ordinary sweep."""

import random
from decimal import Decimal

import pytest

from linefree.solvers.boards.families import read_spec
from linefree.solvers.boards.families.strips import Strip
from linefree.solvers.dp import frontier
from linefree.solvers.dp.questions import Question
from linefree.solvers.dp.strips import annihilators
from linefree.solvers.dp.strips.automaton import automaton_of, least_length
from linefree.solvers.dp.strips.recurrences import Series, growth_of, series_of
from linefree.solvers.dp.strips.totals import Totals
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import BadInput

MODULI = [None, 2, 12, 10**8, 10**9 + 7, 2**31 - 1, 2**64]
CHOSEN = [
    "run3:{}x2",
    "run2:3x{},diagonals=up",
    "run2:{}x3,wrap",
    "run3:{}x3,wrap=across",
    "run2:{}x2,wrap=down,colours=4",
    "run2:2x{}x2,diagonals=none",
    "run2:{}x2,diagonals=none,dominating",
    "run2:{}x3,maximal",
    "run2:2x{},diagonals=none,matchings,maximal",
    "run1:{}x2",
    "pattern:{}x1,shape=X/./././X",
    "pattern:{}x1,shape=XXX",
    "pattern:{}x2,shape=X/./X,wrap",
    "tiling:1x{},shape=X.X,gaps,wrap=across",
    "tiling:3x{},shape=XX,turns",
    "tiling:{}x2,shape=XXX",
    "tiling:{}x2,shape=XXX,gaps",
    "tiling:{}x1,shape=X/X/X+X/X/X/X/X",
    "tiling:{}x3,ominoes=3",
    "tiling:{}x2,shape=XX,turns,wrap",
    "tiling:2x2x{},shape=XX/X.|X./..,turns",
    "tiling:{}x2,shape=XX,turns,gaps,maximal",
    "array:1x{},digits=3,avoid=012+2.2",
    "array:1x{},avoid=10",
    "array:1x{},avoid=000+11+010+1001",
    "array:{}x2,avoid=01/1.,turns,wrap=across",
]


def random_template(seed):
    rng = random.Random(seed)

    def drawing(marks):
        rows, cols = rng.choice([(1, 2), (2, 2), (3, 1), (1, 3), (2, 3), (3, 2)])
        cells = [rng.choice(marks + ".") for _ in range(rows * cols)]
        cells[rng.randrange(len(cells))] = marks[0]
        return "/".join("".join(cells[at : at + cols]) for at in range(0, len(cells), cols))

    family = rng.choice(["run2", "run3", "pattern", "tiling", "array"])
    sides = "x".join(rng.sample(["{}", rng.choice("1223")], 2))
    options = rng.choice([[], [], [], ["wrap=across"], ["wrap=down"], ["wrap"]])
    if family.startswith("run"):
        options.append(f"diagonals={rng.choice(['all', 'none', 'down', 'up'])}")
        graphs = ["maximal", "dominating", "matchings"] * (family == "run2")
        options += rng.choice([[], [], ["colours=2"], *([one] for one in graphs)])
    else:
        key, marks = ("avoid", "01") if family == "array" else ("shape", "XX")
        options.append(f"{key}=" + "+".join(drawing(marks) for _ in range(rng.randint(1, 2))))
        options += rng.choice([[], ["turns"]]) + ["gaps"] * (family == "tiling" and seed % 2)
    return ",".join([f"{family}:{sides}", *options])


def strip_of(template):
    axis = template.partition(":")[2].partition(",")[0].split("x").index("{}")
    return Strip.of(read_spec(template.format(1)), axis)


def swept(strip, length):
    board = strip.with_length(length).board()
    return sum(frontier.answer(board, Question.TOTAL, Budget(), often=True).values())


def has_boards(template):
    try:
        return bool(strip_of(template).with_length(9).board())
    except BadInput:  # a side is too short to wrap
        return False


def is_small(template):
    return "wrap" not in template or not {"dominating", "maximal", "matchings", "turns"} & set(
        template.split(",")
    )


SEEDED = [one for one in map(random_template, range(70)) if has_boards(one) and is_small(one)]


@pytest.mark.parametrize("template", [*CHOSEN, *SEEDED])
def test_every_length_agrees_with_the_sweep(template):
    strip, budget = strip_of(template), Budget()
    least = least_length(strip)
    true = {length: swept(strip, length) for length in range(3, least + 8)}
    for modulus in random.Random(template).sample(MODULI, 2):
        expected = [total % modulus if modulus else total for total in true.values()]
        by_rows, by_recurrence = Totals(strip, modulus, budget), Totals(strip, modulus, budget)
        by_recurrence.annihilator(budget)
        for totals in (by_rows, by_recurrence):
            assert [totals.total(length, budget) for length in true] == expected


@pytest.mark.parametrize("template", [one for one in CHOSEN if "wrap" not in one])
def test_the_series_has_every_total_from_1_on(template):
    strip = strip_of(template)
    numerator, denominator = series_of(strip, Budget())
    terms = [0, *(swept(strip, n) for n in range(1, least_length(strip) + 8))]
    product = [
        sum(q * terms[n - i] for i, q in enumerate(denominator[: n + 1])) for n in range(len(terms))
    ]
    assert product == [*numerator, *[0] * len(terms)][: len(terms)]


def test_a_wrong_guess_is_never_taken():
    automaton = automaton_of(strip_of("run2:1x{}"), Budget())
    assert annihilators.exactly(automaton, 0, Budget()).coefficients == [-1, -1, 1]
    prime = 10**9 + 7
    found = annihilators.modulo_prime(automaton, [prime - 2, 1], prime, Budget())
    assert found.coefficients == [prime - 1, prime - 1, 1]
    almost = [-1 + next(annihilators.primes()), -1, 1]
    assert annihilators._confirmed_exactly(automaton, almost, Budget()) is None


@pytest.mark.parametrize(
    ("denominator", "growth"),
    [([1, -1, -1], "1.61803398874989"), ([1, 0, -4], "2"), ([1, -2, 1], "1"), ([1], "0")],
)
def test_growth(denominator, growth):
    assert growth_of(Series([0, 1], denominator), Budget()) == Decimal(growth)
