"""Certificates, from the provers to a folder and back through the checkers."""

import errno
import os
import shutil
import subprocess
import sys

import dratify
import pytest
from support import DATA, F8, NINE, TABLES, boards, brute_counts, free_sets, random_fixed

from linefree.solvers.dp import frontier
from linefree.verify import api
from linefree.verify.answers import export
from linefree.verify.answers.extremal import Unsettled
from linefree.verify.answers.reference import SHIPPED, shipped


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_honest_certificates_pass_and_equal_brute_force(tmp_path):
    for number, board in enumerate(boards(40)):
        made = api.export(board, out=tmp_path / str(number))
        checked, counts = api.check(tmp_path / str(number), board=board), brute_counts(board)
        assert checked.verdict == "verified" and not made.missing
        assert [list(claim.counts) for claim in checked.claims if claim.counts] == [counts]
        fixed = random_fixed(board, number)
        table = api.count(board, marked=fixed.marked, unmarked=fixed.unmarked, certify=True)
        assert (list(table.counts), table.evidence) == (brute_counts(board, fixed), "certified")


@pytest.mark.parametrize("spec", ["run4:6x7", "run3:4x40"])
def test_count_certifies(spec, cli):
    ran = cli("count", spec, "--certify", "--json")
    assert (ran.status, ran.json["evidence"]) == (0, "certified")


def test_out_of_the_provers_reach_keeps_the_weaker_evidence(cli):
    ran = cli("count", "any3:8x8", "--certify", "--memory", "280M", "--json")
    assert (ran.status, ran.json["evidence"]) == (3, "computed")
    assert "out of the prover's reach" in ran.err


def test_a_wrong_dp_gets_no_certificate(monkeypatch, tmp_path):
    monkeypatch.setattr(
        frontier, "count_sets", lambda *a, count=frontier.count_sets, **k: [*count(*a, **k)[:-1], 1]
    )
    with pytest.raises(api.InternalError, match="the checker rejects"):
        api.export("run3:3x3", out=tmp_path, only="table")
    assert not contents(tmp_path)


def test_the_shipped_certificates_check_and_are_small():
    assert api.check(SHIPPED).verdict == "verified"
    tables = {spec: shipped(api.load_board(spec)).counts for spec in export.SHIPPED_TABLES}
    nine = tables.pop("run5:9x9")
    assert {"total": sum(nine), "65": nine[65], "66": nine[66]} == NINE
    assert {spec: list(counts) for spec, counts in tables.items()} == {s: TABLES[s] for s in tables}
    assert (SHIPPED / "run5-8x8-table.cert.json").stat().st_size < 200_000
    assert (SHIPPED / "run5-9x9-table.cert.json").stat().st_size < 3_000_000


def test_the_suites_export_passes_the_exported_checker_and_an_outside_one(tmp_path):
    assert not api.export(out=tmp_path).missing
    ran = subprocess.run(
        [sys.executable, "-I", "-S", "check.py", "."], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0 and ran.stdout.endswith("\nverified\n")
    assert f"F(29) = {F8[29]}" in ran.stdout and "on run5:8x8, F(53) = 0" in ran.stdout
    for path in SHIPPED.glob("run5-[58]x[58]-k*"):
        assert (tmp_path / path.name).exists()
    proofs = [*tmp_path.glob("*.drat"), *SHIPPED.glob("*.drat")]
    assert len(proofs) == 8
    for proof in proofs:
        formula = dratify.parse_dimacs(proof.with_suffix(".cnf").read_text())
        result = dratify.check_proof(formula, proof.read_text())
        assert result.ok and result.reached_empty, proof


def test_the_opb_model_asks_the_same_question(tmp_path):
    board = api.load_board("run3:3x3")
    api.export(board, out=tmp_path)
    header, _, *constraints = (tmp_path / "run3-3x3-k6.opb").read_text().splitlines()
    assert header == "* #variable= 9 #constraint= 11 #equal= 1 intsize= 4"
    rows = [row.split()[:-1] for row in constraints]

    def holds(row, cells):
        total = sum(
            int(c) for c, x in zip(row[:-2:2], row[1:-2:2], strict=True) if int(x[1:]) - 1 in cells
        )
        return total == int(row[-1]) or (row[-2] == ">=" and total > int(row[-1]))

    subsets = [{c for c in range(9) if bits >> c & 1} for bits in range(512)]
    models = [tuple(sorted(s)) for s in subsets if all(holds(row, s) for row in rows[:-2])]
    assert sorted(models) == free_sets(board, 6)
    assert not any(all(holds(row, s) for row in rows) for s in subsets)


def test_export_never_damages_its_folder(tmp_path):
    (tmp_path / "check.py").write_text("mine")
    api.export("run3:3x3", out=tmp_path)
    before = contents(tmp_path)
    assert before["check.py"] == b"mine" and "check-2.py" in before
    api.export("run3:3x3", out=tmp_path)
    assert contents(tmp_path) == before
    (tmp_path / "run2-2x2-k1.cnf").write_text("mine")
    with pytest.raises(api.BadInput, match="exists with other content"):
        api.export("run2:2x2", out=tmp_path)
    assert contents(tmp_path) == before | {"run2-2x2-k1.cnf": b"mine"}


def test_a_full_disk_leaves_nothing_half_written(monkeypatch, cli, tmp_path):
    room = iter(range(4))

    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    ran = cli("export", "run3:3x3", "--out", "proofs")
    assert ran.status == 2 and "No space left" in ran.err and not contents(tmp_path / "proofs")


def test_only_the_maximum(cli, tmp_path):
    ran = cli("export", "any3:5x5", "--only", "maximum", "--out", ".", "--json")
    assert ran.status == 0 and not ran.json["missing"] and len(ran.json["files"]) == 4
    facts = [claim.partition(", by")[0] for claim in ran.json["claims"]]
    assert facts == ["on any3:5x5, F(10) >= 1", "on any3:5x5, F(11) = 0"]
    assert cli("check", ".", "--board", "any3:5x5").status == 0
    with pytest.raises(api.BadInput, match="extremal, maximum, table"):
        api.export("any3:5x5", only="top", out=tmp_path)


def test_a_board_with_no_line_free_set_has_no_witness(tmp_path):
    (claim,) = api.export(api.Board(2, [[]]), only="maximum", out=tmp_path).claims
    assert "F(0) = 0" in claim


@pytest.mark.parametrize("only", ["maximum", "extremal"])
def test_a_top_that_is_out_of_reach_leaves_the_best_witness_and_bound(only, cli, monkeypatch):
    def unsettled(board, *arguments, **options):
        raise Unsettled("out of time", 2, 16, tuple(range(2, 16)))

    monkeypatch.setattr(export, "find_extremal", unsettled)
    ran = cli("export", "run3:4x4", "--only", only, "--out", ".")
    assert ran.status == 3 and "F(2) >= 1" in ran.out and "F(10) = 0" in ran.out
    assert "show that the maximum lies from 2 to 9" in ran.err
    assert cli("check", ".").status == 0


def test_a_slow_lrat_proof_gives_way_to_another_upper_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_LRAT_SECONDS", 0)
    made = api.export("run3:4x4", only="extremal", out=tmp_path)
    assert not made.missing and "F(10) = 0" in made.claims[-1]


def test_a_file_name_cannot_pose_as_a_claim(cli, tmp_path):
    name = "a: on run5:8x8, F(52) = 0, by witnesses.json"
    shutil.copy(SHIPPED / "run5-5x5-k21-bound.cert.json", tmp_path / name)
    assert cli("check", name).out.startswith(f"proved '{name}': on run5:5x5, F(21) = 0")


def test_a_conditional_count_is_not_printed_as_f(cli):
    path = DATA / "released/certificate-1/run3-3x3-k6-191dcde0.cert.json"
    out = cli("check", path).out
    assert "F(" not in out
    assert "with [1] marked and [0] unmarked, the count of line-free sets of 6 cells is 1" in out
    (claim,) = cli("check", path, "--json").json["claims"]
    assert (claim["marked"], claim["unmarked"]) == ([1], [0])


def test_certificates_of_version_2():
    (claim,) = api.check(DATA / "released/certificate-2").claims
    assert (claim.verdict, claim.evidence) == ("verified", "proved")
    assert claim.statement.startswith("F(13) = 0")


def test_check_statuses(cli, tmp_path):
    assert cli("check", ".").status == cli("check", "absent").status == 2
    cli("export", "run3:3x3", "--out", ".")
    assert "  F(6) = 2\n" in cli("check", ".", "--board", "bingo:3x3").out
    assert cli("check", ".", "--board", "run2:3x3").status == 1
    assert cli("check", "run3-3x3-k6.cnf").status == 2
    (tmp_path / "run3-3x3-k6.lrat").write_text("")
    ran = cli("check", ".", "--json")
    assert (ran.status, ran.json["verdict"]) == (1, "refuted")
