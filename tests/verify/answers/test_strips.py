"""Long strips and recurrences, as users ask for them."""

import json

import pytest
from support import DATA

from linefree.verify import api

PUBLISHED = json.loads((DATA / "strips.json").read_text())
DOMINOES = "tiling:{w}x{n},shape=XX,turns"
PRIME = 10**9 + 7


def fibonacci(n, modulus):
    """F(n) and F(n + 1)."""
    if not n:
        return 0, 1
    a, b = fibonacci(n // 2, modulus)
    even, odd = a * (2 * b - a) % modulus, (a * a + b * b) % modulus
    return (odd, (even + odd) % modulus) if n % 2 else (even, odd)


@pytest.mark.parametrize("far", PUBLISHED["far"], ids=lambda far: far["board"])
def test_published_totals(far, cli):
    found = cli("count", far["board"], "--total", "--modulus", far["modulus"], "--json").json
    assert (found["total"], found["modulus"]) == (str(far["total"]), str(far["modulus"]))


@pytest.mark.parametrize("name", PUBLISHED["recurrences"])
def test_published_recurrences(name, cli):
    known = PUBLISHED["recurrences"][name]
    found = cli("sequence", known["template"], "--recurrence", "--json").json["recurrence"]
    assert list(map(int, found["coefficients"])) == known["coefficients"]
    assert found["from"] == known["from"]
    assert found["numerator"][:2] == ["0", str(known["first terms"][0])]


@pytest.mark.parametrize("modulus", [2, 10**8, PRIME, 2**64, 10**100])
def test_any_modulus_at_the_longest(modulus):
    found = api.count("run2:1e30x1", total=True, modulus=modulus)
    assert found.total == fibonacci(10**30 + 2, modulus)[0]


@pytest.mark.parametrize(
    ("spec", "total"),
    [
        ("array:1x1e18,avoid=10", 10**18 + 1),
        ("tiling:3x1000000000001,shape=XX,turns", 0),
        ("run2:1x15000", fibonacci(15002, 10**4000)[0]),
    ],
    ids=["polynomial", "odd area", "long"],
)
def test_an_exact_total_within_the_limit_on_digits(spec, total):
    assert api.count(spec, total=True).total == total


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("count run2:1x20000 --total", 2, "--modulus 1e9+7"),
        ("count run2:3x1e18 --total", 2, "--modulus 1e9+7"),
        ("count run2:3x1e18", 2, "`count --total` gives the total"),
        ("count run2:3x2e30 --total --modulus 7", 2, "longer than 1e+30"),
        ("count any2:3x1e18 --total --modulus 7", 2, "no strip either"),
        ("count run2:3x1e18,size=4 --total", 2, "marks over the whole board"),
        ("count run2:3x1e18 --total --modulus 7 --marked 3", 2, "takes no --marked"),
        ("count run2:3x1e18,wrapp --total --modulus 7", 2, "unknown option"),
        ("count 5x5 --modulus 7", 2, "--modulus needs --total"),
        ("count run2:60x1e18 --total --modulus 7 --memory 400M", 3, "by an estimate"),
        ("count run2:9000x1e18 --total --modulus 7", 3, "too wide"),
        ("sequence run2:{n}x{n} --recurrence", 2, "just one side"),
        ("sequence bingo:{n}x3 --recurrence", 2, "is no strip"),
        ("sequence run2:{n}x3 --recurrence --n 1..3", 2, "does not go with"),
    ],
)
def test_what_is_refused(words, status, cause, cli):
    ran = cli(*words.split())
    assert ran.status == status and cause in ran.err


def test_a_recurrence_that_starts_late_as_text_and_latex(cli):
    words = "sequence", "array:1x{n},avoid=000+11+010+1001", "--recurrence"
    assert cli(*words).out.startswith("a(n) = 0 for n > 3.\nG.f.: (2*x + 3*x^2 + 3*x^3) / (1).")
    assert (
        "a(n) &= a(n-1) + a(n-2) " in cli("sequence", "run2:1x{n}", *words[2:], "--to", "latex").out
    )


def test_a_sequence_goes_on_past_the_largest_board():
    terms = api.sequence("run2:1x{n}", [5, 100, 10**9], modulus=PRIME)
    assert [term.value for term in terms] == [fibonacci(n + 2, PRIME)[0] for n in (5, 100, 10**9)]


def test_an_audit_reaches_the_lengths_at_which_words_overflow():
    options = {
        "board": DOMINOES,
        "vary": {"w": [2], "n": "1..1e18"},
        "modulus": PRIME,
        "total": True,
    }
    found = api.audit_command(lambda w, n: fibonacci(n + 1, PRIME)[0], **options)
    assert found and found.largest_passed.name == DOMINOES.format(w=2, n=10**18)
    found = api.audit_command(lambda w, n: fibonacci(n % 2**32 + 1, PRIME)[0], **options)
    assert found.json()["counterexample"]["values"] == {"w": "2", "n": str(2**32)}


def test_one_total_of_a_strip_can_be_audited():
    options = {"board": "run2:1x1e9", "modulus": PRIME, "total": True}
    total = fibonacci(10**9 + 2, PRIME)[0]
    assert api.audit(total, **options) and not api.audit(total + 1, **options)
    assert api.audit(total, **options, require="certified").verdict == "undecided"
