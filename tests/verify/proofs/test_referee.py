"""What a referee reads, with only Python and the folder."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from support import DATA, random_ruled_board, valid_sets

from linefree.solvers.boards.board import NOTHING_FIXED
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError
from linefree.verify import api
from linefree.verify.proofs.at_least import prove_at_least
from linefree.verify.proofs.folder import save
from linefree.verify.proofs.none import prove_none

PROGRESSIONS = "pattern:1x{},shape=XXX,scaled,colours={}"
RECURRENCES = json.loads((DATA / "strips.json").read_text())["recurrences"]


def refereed(folder, *more):
    """Runs the README's command."""
    (command,) = re.findall(r"    python3 (.*)", (folder / "README.md").read_text())
    words = [sys.executable, "-S", *shlex.split(command), *more]
    ran = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    return ran.returncode, ran.stdout


@pytest.mark.parametrize(("colours", "n"), [(2, 9), (3, 27)])
def test_van_der_waerden(colours, n, tmp_path):
    specs = [PROGRESSIONS.format(length, colours) for length in (n - 1, n)]
    for spec in specs:
        assert not api.export(spec, out=tmp_path, require="proved").missing
    status, out = refereed(tmp_path)
    assert status == 0 and "certified" not in out
    assert re.search(rf"proved .*: on {specs[0]}, .*there is a colouring", out)
    assert re.search(rf"proved .*: on {specs[1]}, there is no colouring", out)
    assert api.check(tmp_path, board=specs)


def test_boards_that_are_not_those_asked_for(cli, tmp_path):
    api.export("tiling:2x2,shape=XX,turns", out="proofs", only="total")
    asked = ["--board", "tiling:2x2,shape=xx,turns", "--board", "run2:2x2"]
    assert cli("check", "proofs", *asked[:2]).status == 0
    for boards in (asked, asked[2:]):
        ran = cli("check", "proofs", *boards)
        assert ran.status == 1 and "mismatch" in ran.out and "refuted" not in ran.out
    status, out = refereed(tmp_path / "proofs", *asked[2:])
    assert status == 1 and out.endswith("about run2:2x2\nmismatch\n") and "2 tilings in all" in out


def test_a_fault_trees_chance_by_name(tmp_path):
    names = ["Grid", "Pump 'A'\nverified", "##[error]"]
    tree = api.Board.from_sets([names[:1], names[1:]], cells=names)
    api.chance(tree, ["1e-4", "0.02", "1/3"], certify=True, out=tmp_path)
    status, out = refereed(tmp_path, "--lines")
    assert status == 0 and "some line is complete is 3383/500000 (0.006766)" in out
    assert "  cell 'Grid': marked with the chance 1/10000 (0.0001)\n" in out
    assert (
        "  line ['Grid']\n" in out and "##[" not in out and out.split("\n").count("verified") == 1
    )
    assert api.check(tmp_path, board=tree)
    swapped = tree.changed(labels=names[::-1])
    assert "its labels differ" in api.check(tmp_path, board=swapped).claims[0].statement


def test_a_cheapest_cover_has_a_weight(tmp_path):
    api.export(api.Board(2, [[0, 1]], weights=[7, 9], size=None), out=tmp_path, only="maximum")
    assert (
        "(2 cells, 1 line, weights), the maximum is 9, and a cheapest blocker has the "
        in (refereed(tmp_path)[1])
    )


def test_the_folder_names_the_cover_that_its_own_witness_shows(tmp_path):
    depots = api.Board.from_sets([["Leeds", "Hull"]], cells=["Leeds", "Hull"])
    for name, blocker in (("Leeds", (0,)), ("Hull", (1,))):
        folder = tmp_path / name
        save([prove_at_least(depots, [blocker])], folder)
        # Whichever witness this finds says the same, so the folder keeps the one that it has.
        api.extremal(depots, enumerate=False, certify=True, out=folder)
        ending = f"a smallest blocker has the size 1; ['{name}'] is one\n"
        assert ending in refereed(folder)[1]
        assert ending in (folder / "README.md").read_text()


@pytest.mark.parametrize("name", RECURRENCES)
def test_published_recurrences_are_proved(name, tmp_path):
    known = RECURRENCES[name]
    found = api.sequence(known["template"], recurrence=True, certify=True, out=tmp_path)
    assert found.evidence == "proved" and found.first_terms[:8] == tuple(known["first terms"])
    assert f"on {known['template']}, the number a(n) of " in (tmp_path / "README.md").read_text()


def test_a_recurrence_is_pinned_by_its_template(cli, tmp_path):
    assert cli("sequence", "run2:1x{n}", "--recurrence", "--certify", "--out", "r").status == 0
    status, out = refereed(tmp_path / "r")
    assert status == 0 and "it is 1*a(n-1) + 1*a(n-2)" in out and "  a(2) = 3\n" in out
    assert [cli("check", "r", "--board", one).status for one in ("run2:1x{n}", "run2:2x{n}")] == [
        0,
        1,
    ]
    assert cli("sequence", "pattern:1x{n},shape=XX,wrap", "--recurrence", "--certify").status == 3


def test_a_readme_of_the_users_is_never_changed(tmp_path):
    api.export("run2:1x2", out=tmp_path, only="total")
    with (tmp_path / "README.md").open("a") as readme:
        readme.write("My own note.\n")
    api.export("run2:1x3", out=tmp_path, only="total")
    assert (tmp_path / "README.md").read_text().endswith("My own note.\n")
    assert "--board run2:1x2 --board run2:1x3" in (tmp_path / "README-2.md").read_text()


def test_only_zero_is_a_count_with_a_deductive_proof(cli):
    asked = "--only", "total", "--require", "proved", "--out", "proofs"
    assert cli("export", "tiling:3x3,shape=XX,turns", *asked).status == 0
    assert cli("export", "tiling:2x3,shape=XX,turns", *asked).status == 3
    assert api.count(PROGRESSIONS.format(9, 2), total=True, certify=True).evidence == "proved"


@pytest.mark.parametrize("seed", range(40))
def test_the_clauses_have_a_model_just_if_a_set_is_valid(seed):
    board = random_ruled_board(seed).changed(weights=None, size=seed % 7)
    if list(valid_sets(board)):
        with pytest.raises(InternalError, match="has a model"):
            prove_none(board, NOTHING_FIXED, Budget())
    else:
        assert prove_none(board, NOTHING_FIXED, Budget()).claim.evidence == "proved"


def test_under_a_spec_a_certificates_own_labels_are_not_believed(tmp_path):
    board = api.Board(3, [[0, 1], [1, 2]], labels=["(0,1)", "(0,0)", "(0,2)"])
    api.count(board, total=True, marked=[1, 2], certify=True, out=tmp_path)
    (claim,) = api.check(tmp_path, board="run2:1x3").claims
    assert claim.board == "run2:1x3" and "with ['(0,1)', '(0,2)'] marked" in claim.statement


def test_no_file_in_the_folder_changes_what_a_spec_means(tmp_path):
    api.export("run2:1x2", out=tmp_path, only="total")
    for name in ("8x8", "map.txt"):
        (tmp_path / name).write_text("1x2")
    (tmp_path / "two.txt").write_text("..\n")
    statuses = [
        refereed(tmp_path, "--board", f"run2:{one}")[0] for one in ("8x8", "map.txt", "two.txt")
    ]
    assert statuses == [1, 2, 0]


def test_a_lost_certificate_is_missed(tmp_path):
    api.export("run3:3x3", out=tmp_path)
    assert refereed(tmp_path)[0] == 0
    for path in sorted(tmp_path.glob("*.cert.json")):
        text = path.read_text()
        path.unlink()
        assert refereed(tmp_path)[0] == 2
        path.write_text(text)


def test_a_tiling_has_no_blocker(tmp_path):
    api.export("tiling:2x4,shape=XX,turns", out=tmp_path, only="maximum")
    assert refereed(tmp_path)[1].endswith("the maximum is 4\nverified\n")
