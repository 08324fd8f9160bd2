"""What the rules rest on, and that no edit gets a false claim through."""

import json
import random
from contextlib import suppress
from itertools import combinations
from math import comb, prod

import forgeries
import general_forgeries
import gmpy2
import pytest
from pysat.solvers import Solver
from support import DATA, ROOT, boards, brute_counts, free_sets, random_fixed, valid_sets

from linefree.solvers.boards.board import Board
from linefree.verify.answers.reference import SHIPPED
from linefree.verify.checker import check

HONEST = forgeries.HONEST | general_forgeries.HONEST


def test_the_models_of_the_cnf_are_the_other_line_free_sets():
    for seed, board in enumerate(boards(40, 7)):
        rng, fixed = random.Random(seed), random_fixed(board, seed)
        plain = check.Board(board.cells, frozenset(board.lines), "")
        order = tuple(rng.sample(range(board.cells), board.cells))
        for k in range(board.cells + 2):
            sets = free_sets(board, k, fixed)
            witnesses = [one for one in sets if rng.random() < 0.3]
            clauses = list(
                check.cnf_clauses(plain, k, fixed.marked, fixed.unmarked, witnesses, order)
            )
            subsets = (
                s for size in range(board.cells + 1) for s in combinations(range(board.cells), size)
            )
            with Solver(name="minisat22") as solver:
                solver.append_formula(clauses)
                models = [
                    s
                    for s in subsets
                    if solver.solve([c + 1 if c in s else -c - 1 for c in range(board.cells)])
                ]
            assert models == [one for one in sets if one not in witnesses]


def test_the_numbering_is_that_of_the_released_files():
    for path in (
        *DATA.glob("released/certificate-*/*.json"),
        *SHIPPED.glob("run5-5x5*.json"),
    ):
        assert check.check_file(path).statement
    plain = check.Board(40, frozenset(), "")
    unmarked = tuple(set(range(40)) - {3, 9, 32})
    assert list(check.cnf_clauses(plain, 1, (), unmarked, [(3,)], tuple(range(40))))[-1] == [10, 33]
    core = tuple(sorted(unmarked))
    board = check.Board(40, frozenset({(3, 9)}), "")
    assert check.cube_lines(board, core, (), check.Meter(100, "steps")) == [(0, 1)]


def test_minimal_lines_are_those_that_contain_no_other():
    for board in boards(100):
        lines = set(board.lines)
        minimal = [line for line in board.lines if not any(set(a) < set(line) for a in lines)]
        assert check.minimal_lines(lines, check.Meter(10**6, "steps")) == minimal


def test_lines_that_share_a_first_cell_take_linear_work():
    lines = {(0, a, b) for a, b in combinations(range(1, 100), 2)}
    assert len(check.minimal_lines(lines, check.Meter(10 * len(lines), "steps"))) == len(lines)


def test_a_repeated_hint_is_read_once(monkeypatch):
    monkeypatch.setattr(check, "MOST_HINTED", 4)
    check.replay([[1], [-1, 2], [-2]], ["4 0 1 " + "2 " * 1000 + "3 0"])


def test_the_primes_are_distinct_primes_and_enough():
    def is_prime(p):
        twos = ((p - 1) & (1 - p)).bit_length() - 1
        chains = ([pow(a, (p - 1) >> i, p) for i in range(1, twos + 1)] for a in range(2, 60))
        return all(chain[-1] == 1 or p - 1 in chain for chain in chains)

    assert all(2**120 < p < 2**127 and is_prime(p) for p in check.PRIMES)
    assert len(set(check.PRIMES)) == len(check.PRIMES)
    assert prod(check.PRIMES) > comb(check.MOST_CELLS, check.MOST_CELLS // 2)
    assert [len(check.primes_for(n)) for n in (0, 130, 131)] == [1, 1, 2]


def test_the_drawn_primes_are_primes_of_127_bits():
    drawn = [check.drawn_prime(bytes([seed]))[0] for seed in range(40)]
    assert len(set(drawn)) == 40 and all(gmpy2.is_prime(p) and p.bit_length() == 127 for p in drawn)


def test_a_drawn_prime_is_tested_to_64_bases(monkeypatch):
    tested, passes = [], check.passes_miller_rabin
    monkeypatch.setattr(check, "passes_miller_rabin", lambda *a: tested.append(a) or passes(*a))
    p = check.drawn_prime(b"")[0]
    bases = {base for number, base in tested if number == p}
    assert len(bases) == 64 and all(2 <= base <= p - 2 for base in bases)


def test_miller_rabin_passes_primes_and_few_others():
    for n in (*range(5, 700, 2), 1105, 1729, 2047):
        passed = sum(check.passes_miller_rabin(n, base) for base in range(2, n - 1))
        assert passed == n - 3 if gmpy2.is_prime(n) else 4 * passed < n - 3


def is_true(claim):
    stated = claim.board
    if any(least > most for _, least, most in stated.quotas):
        return not claim.total and not claim.count
    rules = {"quotas": stated.quotas, "weights": stated.weights or None, "size": stated.only_size}
    board = Board(stated.cells, stated.lines, **rules)
    fixed = board.fixing(claim.marked, claim.unmarked)
    if claim.total is not None:
        factors = claim.factors or [(1, 1)] * board.cells
        sets = [cells for cells, _ in valid_sets(board, fixed)]
        total = sum(prod(two[c in cells] for c, two in enumerate(factors)) for cells in sets)
        return claim.total == total and list(claim.counts) in ([], brute_counts(board, fixed))
    relation = ">=" if claim.kind == "at-least" else "="
    whole_claims = f"F({claim.size}) {relation} {claim.count},", "there is no "
    assert bool(fixed) != claim.statement.startswith(whole_claims)
    counts = brute_counts(board, fixed)[claim.size :]
    true = sum(counts if claim.kind == "bound" else counts[:1])
    return true == claim.count or (relation == ">=" and true > claim.count)


def mutate(value, rng):
    """One small edit, somewhere in a JSON value."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if isinstance(value, list) and rng.random() < 0.25:
            return rng.choice([value[:key] + value[key + 1 :], [*value, value[key]], value[::-1]])
        value[key] = mutate(value[key], rng)
        return value
    if type(value) in (int, str) and str(value).isdigit() and rng.random() < 0.8:
        return type(value)(int(value) + rng.choice((-1, 1, 2)))
    return rng.choice([None, True, 0, 1.0, -1, "", "0", [], [[]], {}, [0], "run3:3x3"])


@pytest.mark.parametrize("name", [name for name in HONEST if "primes" not in name])
def test_no_edit_passes_a_false_claim_or_crashes(name, tmp_path):
    honest = HONEST[name]()
    path, rejected = forgeries.write(honest, tmp_path), 0
    assert is_true(check.check_file(path))
    for seed in range(300):
        rng, document = random.Random(seed), json.loads(honest["a.json"])
        document["board"]["spec"] = None
        for _ in range(rng.randint(1, 2)):
            part = rng.choice(("claim", "claim", "board"))
            document[part] = mutate(document[part], rng)
        try:
            assert is_true(check.check_document(document, path.parent)), document
        except (check.Rejected, check.Unreadable):
            rejected += 1
    assert rejected > 100


def random_tree(rng, board, known, depth):
    if depth and board.cells and rng.random() < 0.6:
        branches = [random_tree(rng, board, known, depth - 1) for _ in range(2)]
        return [rng.randrange(board.cells), *branches[0], *branches[1]]
    numbers = rng.choices(range(known), k=rng.randint(0, 4)) if known else []
    return [[rng.randint(0, 2), [[number, rng.randint(0, 2)] for number in numbers]]]


def test_no_random_tree_shows_a_false_group():
    accepted = 0
    for seed, board in enumerate(boards(150, 5)):
        rng = random.Random(seed)
        plain = check.Board(board.cells, frozenset(board.lines), "")
        sets = [set(one) for k in range(board.cells + 1) for one in free_sets(board, k)]
        known = [check.Group(dict.fromkeys(line, 1), len(line) - 1) for line in board.lines]
        for _ in range(100):
            cells = tuple(cell for cell in range(board.cells) if rng.random() < 0.8)
            most = max((len(one.intersection(cells)) for one in sets), default=-1)
            goal = check.Group(dict.fromkeys(cells, 1), most - rng.randint(0, 1))
            tree = random_tree(rng, board, len(known), 2)
            with suppress(check.Rejected):
                check.check_tree(plain, goal, tree, known, check.Meter(10**6, "cells"))
                assert goal.most == most or not sets
                known.append(goal)
                accepted += 1
    assert accepted > 500


def test_no_edit_of_a_real_bound_proves_less_than_the_maximum(tmp_path):
    (path,) = (DATA / "released/certificate-2").glob("*.json")
    for seed in range(500):
        rng, document = random.Random(seed), json.loads(path.read_text())
        claim = document["claim"]
        claim["k"] -= 1
        for _ in range(rng.randint(0, 3)):
            part = rng.choice(("groups", "proof"))
            claim[part] = mutate(claim[part], rng)
        with pytest.raises(check.Rejected):
            check.check_document(document, tmp_path)


def test_the_manuals_example_is_the_one_that_is_tested():
    example = (ROOT / "docs/format.md").read_text().split("```json")[1].split("```")[0]
    assert json.loads(example) == json.loads(forgeries.bound()["a.json"])["claim"]


def test_no_lrat_text_refutes_a_satisfiable_formula():
    cnf = [[1, 2], [-1, 2], [1, -2], [3, -1, -2]]
    for seed in range(5000):
        rng, rows = random.Random(seed), []
        for number in range(5, 5 + rng.randint(1, 4)):
            lemma = [rng.choice((-1, 1)) * rng.randint(1, 3) for _ in range(rng.randint(0, 2))]
            hints = [rng.randint(1, number) for _ in range(rng.randint(0, 4))]
            words = [number, *(lemma if rng.random() < 0.9 else ["d"]), 0, *hints, 0]
            rows.append(" ".join(map(str, words)))
        with pytest.raises(check.Rejected):
            check.replay(cnf, rows)
