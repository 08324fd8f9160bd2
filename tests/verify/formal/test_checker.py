"""The verified checker, beside the Python checker and beside brute force."""

import json
from math import comb

import pytest
from forgeries import BORROWED, FORGED, HONEST, THREE, WIDE, count, files, packing, write
from plain_prover import document
from support import ROOT, brute_counts

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.verify.checker import check
from linefree.verify.formal import formal_check

pytestmark = pytest.mark.formal

SHIPPED = ROOT / "certificates"
DEDUCTIVE = sorted(path for path in SHIPPED.glob("*.cert.json") if "table" not in path.name)
FORGERIES = {name: forge for name, (_, forge) in FORGED.items()} | BORROWED


def accepted_by_both(path):
    formal, plain = formal_check(path, None, Budget()), check.check_file(path)
    assert (formal.board.cells, set(formal.board.lines)) == (plain.board.cells, plain.board.lines)
    assert (formal.kind, formal.counts) == (plain.kind, plain.counts)
    assert (formal.k or 0, formal.count or 0) == (plain.size, plain.count)
    assert (formal.fixed.marked, formal.fixed.unmarked) == (plain.marked, plain.unmarked)
    return formal


def is_true(claim):
    if claim.board == WIDE:
        counts = [comb(WIDE.cells, k) for k in range(WIDE.cells + 1)]
    else:
        counts = brute_counts(claim.board, claim.fixed)
    if claim.kind == "table":
        return list(claim.counts) == counts
    exactly = sum(counts[claim.k : claim.k + 1])
    if claim.kind == "at-least":
        return exactly >= claim.count
    if claim.kind == "count":
        return exactly == claim.count
    return not any(counts[claim.k :])


def named(spec, board):
    """A true claim about a board that the certificate calls by this spec."""
    certificate = document(board, "packing", {"k": board.cells + 1, "packing": []})
    certificate["board"]["spec"] = spec
    return files(certificate)


@pytest.mark.parametrize("path", DEDUCTIVE, ids=lambda path: path.name)
def test_shipped_certificates_pass(path):
    assert accepted_by_both(path).spec == check.check_file(path).board.name


@pytest.mark.parametrize("name", HONEST)
def test_honest_certificates_pass(name, tmp_path):
    accepted_by_both(write(HONEST[name](), tmp_path))


@pytest.mark.parametrize("name", FORGERIES)
def test_no_forgery_passes_with_a_false_claim(name, tmp_path):
    """Some forgeries break only a rule of form, or of sum-check, and claim what is true."""
    path = write(FORGERIES[name](), tmp_path)
    try:
        claim = formal_check(path, None, Budget())
    except check.Rejected:
        return
    assert is_true(claim)
    assert claim.spec is None or parse_spec(claim.spec) == claim.board


@pytest.mark.parametrize(
    "first",
    [
        pytest.param("9001 -1 -2 -3 4 -4 0 1 0", id="a variable both ways"),
        pytest.param("9001 -1 -2 -3 5000 0 1 0", id="an unknown variable"),
        pytest.param("9001 -1 -1 -2 -3 0 1 1 0", id="repeats"),
        pytest.param(" 9001\t-1\f-2 -03 -0 01 00\r", id="odd spaces and zeros"),
    ],
)
def test_odd_steps_do_not_upset_the_numbering(first, tmp_path):
    path = write(count(lrat=lambda rows, _: [first, *rows]), tmp_path)
    assert accepted_by_both(path).statement == "F(6) = 2"


@pytest.mark.parametrize("spec", ["run1:2x3", "run2:1x4", "run3:4x6", "run4:6x3", "run9:2x2"])
def test_grids_of_runs_are_defined_alike(spec, tmp_path):
    assert accepted_by_both(write(named(spec, parse_spec(spec)), tmp_path)).spec == spec


def test_a_grid_of_runs_must_be_that_grid(tmp_path):
    with pytest.raises(check.Rejected, match="not that of its spec"):
        formal_check(write(named("run2:3x3", THREE), tmp_path), None, Budget())


@pytest.mark.parametrize("spec", ["bingo:3x3", "any2:3x3", "run3:3x3,wrap", "run3:3x3,free"])
def test_a_spec_that_lean_does_not_define_is_not_named(spec, tmp_path):
    assert formal_check(write(named(spec, THREE), tmp_path), None, Budget()).spec is None


def test_the_order_is_only_a_hint():
    path = SHIPPED / "run5-5x5-table.cert.json"
    assert formal_check(path, range(25)[::-1], Budget()) == accepted_by_both(path)
    with pytest.raises(check.Rejected):
        formal_check(path, range(24), Budget())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_other_encodings_and_line_ends(encoding, tmp_path):
    path = tmp_path / "prøve 1.json"
    text = json.dumps(json.loads(packing()["a.json"]), indent=1)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert accepted_by_both(path).statement == "F(k) = 0 for every k >= 7"


@pytest.mark.parametrize("text", [None, "", "[]", '{"format": "other"}', packing()["a.json"][:-9]])
def test_what_is_no_certificate_is_unreadable(text, tmp_path):
    path = tmp_path / "a.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(check.Unreadable):
        formal_check(path, None, Budget())
