"""Each rule has a forgery that it alone rejects."""

import ast
import inspect
import sys
from contextlib import suppress
from math import comb

import forgeries
import general_forgeries
import named_forgeries
import pytest
from forgeries import BORROWED, whole, write

from linefree.verify.checker import check

HONEST = forgeries.HONEST | general_forgeries.HONEST | named_forgeries.HONEST
FORGED = forgeries.FORGED | general_forgeries.FORGED | named_forgeries.FORGED
SOURCE = ast.parse(inspect.getsource(check))
RULES = {
    node.lineno
    for node in ast.walk(SOURCE)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "require"
}


def broken_rules(path, monkeypatch):
    """The rules that a file breaks when none of them stops the checker."""
    broken = {}

    def note(condition, otherwise):
        if not condition:
            broken.setdefault(sys._getframe(1).f_lineno, otherwise)

    # Without a rule on a value's shape, the checker may fail to read the value at all.
    failures = (check.Rejected, check.Unreadable, LookupError, TypeError, ValueError)
    with monkeypatch.context() as patch, suppress(*failures):
        patch.setattr(check, "require", note)
        check.check_file(path)
    return broken


@pytest.mark.parametrize("name", HONEST)
def test_honest_certificates_pass(name, tmp_path):
    claim = check.check_file(write(HONEST[name](), tmp_path))
    assert claim.evidence == ("certified" if "table" in name or "sum" in name else "proved")


@pytest.mark.parametrize("name", FORGED)
def test_one_rule_rejects_each_forgery(name, tmp_path, monkeypatch):
    words, forge = FORGED[name]
    path = write(forge(), tmp_path)
    with pytest.raises(check.Rejected, match=words):
        check.check_file(path)
    if name == "a step that goes on past its end":  # its stray 0 is then read as a hint
        return
    is_end_of_lrat = words == "ends before"  # the one rejection that is no call of `require`
    assert len(broken_rules(path, monkeypatch)) == (0 if is_end_of_lrat else 1)


def test_no_rule_lacks_a_forgery(tmp_path_factory, monkeypatch):
    paths = (write(forge(), tmp_path_factory.mktemp("forged")) for _, forge in FORGED.values())
    broken = (broken_rules(path, monkeypatch) for path in paths)
    assert {line for rules in broken if len(rules) == 1 for line in rules} == RULES


@pytest.mark.parametrize("name", BORROWED)
def test_a_proof_of_something_else_is_rejected(name, tmp_path):
    with pytest.raises(check.Rejected, match=r"LRAT proof|round|last claim"):
        check.check_file(write(BORROWED[name](), tmp_path))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("x 0 1 0", "other than numbers"),
        ("2 e 1 0", "other than numbers"),
        ("2 0", "is not `id"),
        ("2 0 1 0 0", "is not `id"),
        ("2 0 1 0 -1", "is not `id"),
        ("2 0 0", "no conflict"),
    ],
)
def test_a_bad_row_is_named(row, words):
    with pytest.raises(check.Rejected, match=f"^line 2 of the LRAT proof .*{words}"):
        check.replay([[]], ["c first", row])


@pytest.mark.parametrize("k", range(6))
def test_a_count_one_above_its_bound(k, tmp_path):
    counts = [comb(5, size) + (size == k) for size in range(6)]
    with pytest.raises(check.Rejected, match="exceeds C"):
        check.check_file(write(whole(counts=counts), tmp_path))


def test_too_low_a_degree(tmp_path):
    with pytest.raises(check.Rejected, match="wrong degree"):
        check.check_file(write(whole(extra_degree=-1), tmp_path))


@pytest.mark.parametrize("moved", range(1, 7))
def test_a_cheating_prover_fails_at_the_last_step(moved, tmp_path):
    with pytest.raises(check.Rejected, match="last claim"):
        check.check_file(
            write(whole(counts=[1, 5, 7 - moved, 3 + moved, 0, 0], adapt=True), tmp_path)
        )


def test_a_field_element_equal_to_the_prime():
    with pytest.raises(check.Rejected, match="below the prime"):
        polynomial = check.Polynomial((0,), [(1, 1)], [[]], [], [])
        check.sum_check(polynomial, [0, 0], 1, [["7", "0"]], b"", 7)


def test_it_uses_the_standard_library_alone():
    imports = [node for node in ast.walk(SOURCE) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {getattr(node, "module", alias.name) for node in imports for alias in node.names}
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names
