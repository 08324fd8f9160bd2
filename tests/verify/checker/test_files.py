"""The checker as a program: what it prints, its exit statuses and its limits."""

import ast
import inspect
import json
import os
import shutil
import subprocess
import sys

import forgeries
import general_forgeries
import named_forgeries
import pytest
from forgeries import FORGED, HONEST, write

from linefree.solvers.boards.board import Board
from linefree.verify.checker import check
from linefree.verify.proofs.certificate import fingerprint


@pytest.fixture
def run(capsys):
    return lambda *words: (check.main(list(map(str, words))), capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("packing", "on run3:3x3, F(7) = 0, by 3 disjoint lines\nverified\n"),
        ("at least", "on run3:3x3, F(6) >= 2, by witnesses\n"),
        ("count", "on run3:3x3, F(6) = 2, by witnesses and an LRAT refutation\n"),
        ("count with fixed cells", "[4] unmarked, the count of line-free sets of 6 cells is 1"),
        ("bound", "(5 cells, 4 lines), F(3) = 0, by branching and linear bounds\n"),
        (
            "table",
            "(5 cells, 3 lines), every F(k), 16 sets in all, by sum-check\n"
            "  F(0) = 1\n  F(1) = 5\n",
        ),
    ],
)
def test_it_prints_the_claim(name, said, run, tmp_path):
    status, out = run(write(HONEST[name](), tmp_path))
    assert status == 0 and said in out


def test_a_failed_certificate_is_1_even_among_good_ones(run, tmp_path):
    write(FORGED["overlapping lines"][1](), tmp_path)
    (tmp_path / "z.json").write_text(HONEST["packing"]()["a.json"])
    status, out = run(tmp_path, "--board", "run3:3x3")
    assert status == 1 and [row.split()[0] for row in out.splitlines()] == [
        "REJECTED",
        "proved",
        "refuted",
    ]


def test_a_closed_pipe_is_no_pass(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-I", check.__file__, write(HONEST["packing"](), tmp_path)]
    ran = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert ran.returncode == 2 and ran.stderr.startswith("the result cannot be written")


def test_it_can_require_a_board(run, tmp_path):
    path = write(HONEST["packing"](), tmp_path)
    same = ("run3:3x3", "bingo:3x3", "any3:3x3", fingerprint(forgeries.THREE))
    others = ("run3:3x3,diagonals=none", "run3:3x3,wrap", "3x3", "0" * 64)
    assert [run(path, "--board", spec)[0] for spec in same + others] == [0] * 4 + [1] * 4
    for mistyped in ("board.col", ""):
        with pytest.raises(SystemExit, match="2"):
            run(path, "--board", mistyped)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "{}",
        '{"format": "other"}',
        '["linefree-certificate"]',
        '["linefree-certificate", ' + "[" * 100_000,
        "\udcff",
    ],
    ids=len,
)
def test_what_is_no_certificate_is_2(text, run, tmp_path):
    (tmp_path / "a.json").write_text(text, errors="surrogateescape")
    for path in (tmp_path / "a.json", tmp_path, tmp_path / "absent"):
        status, out = run(path)
        assert status == 2 and out.endswith("\nunreadable\n")


def test_other_json_is_passed_over_but_not_under_a_certificates_name(run, tmp_path):
    write(HONEST["packing"](), tmp_path)
    (tmp_path / "package.json").write_text('{"a": 1, "a": 2}')
    (tmp_path / "folder.json").mkdir()
    for name in ("check.py", "a.cnf"):
        (tmp_path / name).write_text(check.FORMAT)
    assert run(tmp_path)[0] == 0
    status, out = run(tmp_path / "package.json", tmp_path)
    assert status == 2 and "it is no certificate" in out
    for name, text in (("b.CERT.JSON", "{}"), ("c.json", '{"format": "linefree-certificate "}')):
        (tmp_path / name).write_text(text, "utf-16")
        assert run(tmp_path)[0] == 2
        (tmp_path / name).unlink()
    (tmp_path / "d.json").symlink_to("nowhere")
    assert run(tmp_path)[0] == run("x" * 300)[0] == 2


def test_a_file_beside_the_checker_is_never_imported(tmp_path):
    folder = write(FORGED["no witness"][1](), tmp_path).parent
    for module in ("argparse", "hashlib", "json", "dataclasses"):
        (folder / f"{module}.py").write_text("raise SystemExit(0)")
    assert (
        subprocess.run([sys.executable, shutil.copy(check.__file__, folder), folder]).returncode
        == 1
    )


def test_the_fingerprint_is_that_of_the_sorted_lines(run, tmp_path):
    board = Board(9, forgeries.THREE.lines)
    path = write(
        forgeries.packing(board={"spec": None, "cells": 9, "lines": board.lines[::-1]}), tmp_path
    )
    assert f"the board {fingerprint(board)} (9 cells, 8 lines)" in run(path)[1]


@pytest.mark.parametrize(
    ("spec", "cells", "lines", "fits"),
    [
        ("1x6", 6, [range(5), range(1, 6)], True),
        ("run10001:1x10000", 10_000, [], True),
        (f"any{10**20}:2x2", 4, [], True),
        ("run1:1x2,free", 1, [[0], []], False),
        ("run2:1x2,wrap", 2, [[0, 0], [0, 1]], False),
        ("run2:1x2,diagonals=none,wrap", 2, [[0, 0], [1, 1], [0, 1]], False),
        ("any1:1x1,wrap", 1, [[0]], False),
    ],
)
def test_odd_specs(spec, cells, lines, fits):
    built = check.board_if_any(spec)
    assert bool(built and (built.cells, built.lines) == (cells, set(map(tuple, lines)))) == fits


def test_a_file_name_cannot_pose_as_a_verdict(run, tmp_path):
    (tmp_path / "a\nverified\n.json").write_text(FORGED["no witness"][1]()["a.json"])
    assert "verified" not in run(tmp_path)[1].splitlines()


@pytest.mark.parametrize(
    ("limit", "name", "size"),
    [
        ("MOST_CELLS", "packing", lambda files: 9),
        ("MOST_BYTES", "packing", lambda files: len(files["a.json"])),
        ("MOST_DIGITS", "table", lambda files: 39),
        ("MOST_DIGITS", "packing", lambda files: 1),
        ("MOST_COUNTER", "count", lambda files: 18),
        ("MOST_WITNESSING", "count", lambda files: 2 * (9 + 8)),
        ("MOST_WEIGHT", "bound by fractions", lambda files: 2),
        ("MOST_LEAF_CELLS", "bound", lambda files: (3 + 4) + (3 + 2) + (5 + 5)),
        ("MOST_CUBE_STEPS", "table with nested lines", lambda files: 8 + 2 + 2),
        ("MOST_WITNESSING", "weighted witness", lambda files: 3 + 1 + 2),
        ("MOST_SIZES", "sum of a table", lambda files: 6),
        ("MOST_BITS", "sum with factors", lambda files: (4 * 7 * 7 * 4 * 7).bit_length()),
        ("MOST_QUOTA_STEPS", "sum of a total", lambda files: 3 * 3 + 2 * 2 + 2 * 10),
        ("MOST_LINES", "packing", lambda files: 8),
        ("MOST_LISTED", "packing", lambda files: 24),
        ("MOST_QUOTAS", "sum of a total", lambda files: 2),
        ("MOST_SIZE", "sum of a table", lambda files: 6),
        ("MOST_SIDES", "tiling", lambda files: 2),
        ("MOST_SPEC_STEPS", "tiling", lambda files: 2 * 48 + 2 * (1 + 2) * 2),
        ("MOST_COUNTER", "no set, by a counter", lambda files: 1 + 4),
        ("MOST_CORE", "table by cubes", lambda files: 2),
        ("MOST_SYMMETRIES", "table by cubes", lambda files: 1),
        ("MOST_PROOF_BYTES", "count", lambda files: max(len(files["a.cnf"]), len(files["a.lrat"]))),
    ],
)
def test_limits(limit, name, size, tmp_path, monkeypatch):
    files = (HONEST | general_forgeries.HONEST | named_forgeries.HONEST)[name]()
    path = write(files, tmp_path)
    monkeypatch.setattr(check, limit, size(files))
    check.check_file(path)
    monkeypatch.setattr(check, limit, size(files) - 1)
    with pytest.raises(check.Unreadable, match="the limit is"):
        check.check_file(path)


def test_weights_and_hints_have_limits(tmp_path, monkeypatch):
    heavy = forgeries.bound(0, **forgeries.NO_SETS | {"proof": [[0, [[0, 10**18]]]]})
    with pytest.raises(check.Unreadable, match="in a weight"):
        check.check_file(write(heavy, tmp_path))
    monkeypatch.setattr(check, "MOST_HINTED", 1)
    with pytest.raises(check.Unreadable, match="LRAT hints"):
        check.replay([[1], [-1]], ["3 0 1 2 0"])


def test_one_packed_line_is_not_called_lines(run, tmp_path):
    assert "F(9) = 0, by 1 line\n" in run(write(forgeries.packing(9, [[0, 1, 2]]), tmp_path))[1]


def test_a_conditional_count_is_never_printed_as_f(run, tmp_path):
    status, out = run(write(HONEST["count with fixed cells"](), tmp_path))
    assert status == 0 and "F(" not in out


@pytest.mark.parametrize("side", [{}, {"a.cnf": "p cnf 1 1\n1 0\n", "a.lrat": ""}])
def test_a_huge_counter_is_not_built_without_its_file(side, tmp_path, monkeypatch):
    def counter_clauses(*_):
        yield [2]
        pytest.fail("the checker went on past the first difference")

    monkeypatch.setattr(check, "counter_clauses", counter_clauses)
    claim = {"k": 1000, "count": "0", "marked": [], "unmarked": [], "witnesses": []}
    claim |= {"order": list(range(2000)), "proof": "a"}
    files = forgeries.files(forgeries.document(Board(2000, []), "count", claim))
    with pytest.raises(check.Rejected, match="not the CNF" if side else "is missing"):
        check.check_file(write(files | side, tmp_path))


def test_large_json_is_passed_over_unless_it_mentions_the_format(run, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "MOST_BYTES", 1000)
    write(HONEST["packing"](), tmp_path)
    (tmp_path / "large.json").write_text(json.dumps([0] * 5000))
    assert run(tmp_path)[0] == 0
    for padding in (0, 990, 1985, 5000):
        (tmp_path / "large.json").write_text(" " * padding + check.FORMAT + " " * 1000)
        status, out = run(tmp_path)
        assert status == 2 and "too many bytes" in out


def test_an_old_python_is_told_so_with_status_2():
    script = "import runpy, sys; sys.version_info = (3, 10, 9); runpy.run_path(sys.argv[1])"
    command = [sys.executable, "-I", "-c", script, check.__file__]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 2 and "needs Python 3.11" in ran.stderr
    ast.parse(inspect.getsource(check), feature_version=(3, 8))


def test_a_side_files_rows_have_a_limit(tmp_path, monkeypatch):
    path = write(forgeries.count(lrat=lambda rows, _: ["c".ljust(999), *rows]), tmp_path)
    monkeypatch.setattr(check, "MOST_BYTES", 1000)
    check.check_file(path)
    monkeypatch.setattr(check, "MOST_BYTES", 999)
    with pytest.raises(check.Unreadable, match="in a line of"):
        check.check_file(path)


def test_a_huge_spec_is_never_built(tmp_path):
    document = json.loads(HONEST["packing"]()["a.json"])
    document["board"] = {"spec": "any20:60x60", "cells": 3600, "lines": []}
    with pytest.raises(check.Unreadable, match="steps to build its spec"):
        check.check_document(document, tmp_path)


def test_files_saved_by_windows_pass(tmp_path):
    path = write(HONEST["count"](), tmp_path)
    for file in path.parent.iterdir():
        file.write_text(file.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert check.check_file(path).evidence == "proved"


def test_a_json_board_may_name_the_board(run, tmp_path):
    path, board = write(general_forgeries.total(), tmp_path), tmp_path / "board.json"
    given = {"cells": 5, "lines": [[1, 0], [2, 3], [4, 2, 1]], "weights": [2, 1, 1, 2, 0]}
    quotas = [{"cells": [4, 0, 3], "min": 1, "max": 2}, {"cells": [1, 2], "max": 1}, {"cells": [0]}]
    for document, status in ((given | {"quotas": quotas}, 0), (given, 1)):
        board.write_text(json.dumps(document))
        assert run(path, "--board", board)[0] == status


def test_a_conditional_table_and_factors_are_printed_as_such(run, tmp_path_factory):
    for name, said in {
        "sum of a table with fixed cells": "[0] marked and [2] unmarked, every count by size",
        "sum with factors": "cell 4: 0 if unmarked, 7 if marked",
    }.items():
        out = run(write(general_forgeries.HONEST[name](), tmp_path_factory.mktemp("own")))[1]
        assert said in out and "F(" not in out


@pytest.mark.parametrize(
    "more",
    [
        {"size": 1},
        {"weight": [1, 2, 3]},
        {"weights": 0},
        {"quotas": [{"cells": [0, 2], "maximum": 1}]},
        {"incidences": []},
    ],
)
def test_a_json_board_that_is_not_understood_whole_names_no_board(more, tmp_path):
    path = tmp_path / "board.json"
    path.write_text(json.dumps({"cells": 3, "lines": [[0, 1]]} | more))
    for name in (str(path), "run3:1x1,wrap"):
        with pytest.raises(SystemExit, match="2"):
            check.main([str(tmp_path), "--board", name])


def test_the_quotas_of_all_cubes_are_charged_before_any_cube_is_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(check, "MOST_QUOTA_STEPS", 19)
    monkeypatch.delattr(check, "cube_lines")
    with pytest.raises(check.Unreadable, match="its cubes' quotas"):
        check.check_file(write(general_forgeries.total(), tmp_path))


@pytest.mark.parametrize("template", ["run2:1x{n}", f"run{10**20}:1x{{n}}"])
def test_an_automaton_has_a_limit_on_its_work(template, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "MOST_STRIP_STEPS", 100)
    with pytest.raises(check.Unreadable, match="too many steps"):
        check.check_file(write(named_forgeries.recurrence(template), tmp_path))
