"""Finding Lean and building with it. A stand-in plays `lake`, so these tests need no Lean."""

import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import wait_for

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import BadInput, InternalError, Undecided
from linefree.verify.formal import formal_counts, require_lean, toolchain

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")

STAND_IN = """#!{python} -S
import pathlib, subprocess, sys
here = pathlib.Path(__file__).parent
if sys.argv[1] == "--version":
    sys.exit(print({version!r}))
with open(here / "builds", "a") as log:
    log.write("x")
program = pathlib.Path(".lake/build/bin/linefree-formal")
program.parent.mkdir(parents=True)
program.write_text("#!{python} -S\\n" + {program!r})
program.chmod(0o755)
{then}
"""
# A compiler that never ends. It leaves its parent's process group, and fills some memory.
HANG = """
code = "import time; held = b'x' * ({megabytes} << 20); time.sleep(100)"
child = subprocess.Popen([sys.executable, "-c", code], start_new_session=True)
(here / "pid").write_text(str(child.pid))
child.wait()
"""


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """The only folder on the PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder


def install(folder, then="", version="1", program=""):
    lake = folder / "lake"
    lake.write_text(
        STAND_IN.format(python=sys.executable, then=then, version=version, program=program)
    )
    lake.chmod(0o755)
    toolchain._keys.clear()
    return lake


def cached(tools):
    """All but the seals."""
    entries = (tools.parent / "cache" / "linefree" / "formal").iterdir()
    return [entry for entry in entries if "-formal-" not in entry.name]


def compiler_has_ended(tools):
    try:
        return psutil.Process(int((tools / "pid").read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_without_lean_it_says_how_to_install_it(tools):
    with pytest.raises(BadInput, match=r"needs Lean 4\.\d+\.\d+.*elan.*conda install"):
        require_lean()


def test_elans_folder_need_not_be_on_the_path(tools):
    folder = tools.parent / "elan" / "bin"
    folder.mkdir(parents=True)
    assert install(folder) == require_lean()


def test_it_is_built_once_for_each_source_and_version(tools, tmp_path, monkeypatch):
    package = shutil.copytree(toolchain.PACKAGE, tmp_path / "lean", ignore=lambda *_: [".lake"])
    monkeypatch.setattr(toolchain, "PACKAGE", package)

    def built_with(version):
        install(tools, version=version)
        return toolchain.built_program(Budget())

    programs = [built_with("1"), built_with("1"), built_with("2")]
    (package / "Linefree" / "Sweep" / "Step.lean").write_text("-- changed")
    programs.append(built_with("2"))
    assert (tools / "builds").read_text() == "xxx"
    assert sorted(set(programs)) == sorted(cached(tools)) and len(set(programs)) == 3


def test_builds_at_the_same_time(tools):
    install(tools, then="import time; time.sleep(0.3)")
    with ThreadPoolExecutor(2) as threads:
        programs = set(threads.map(toolchain.built_program, [Budget(), Budget()]))
    assert list(programs) == cached(tools)


def test_a_failed_build_is_explained_and_not_kept(tools):
    install(tools, then="sys.exit('unknown constant')")
    with pytest.raises(BadInput, match=r"could not build.*\nunknown constant\nInstall"):
        toolchain.built_program(Budget())
    assert not cached(tools)


def test_a_cache_that_cannot_be_written(tools):
    install(tools)
    (tools.parent / "cache").write_text("a file")
    with pytest.raises(BadInput, match="XDG_CACHE_HOME"):
        toolchain.built_program(Budget())


@pytest.mark.parametrize(
    ("limit", "megabytes"), [({"time_limit": 2}, 0), ({"memory": "100M"}, 150)], ids=str
)
def test_limits_stop_the_whole_build(limit, megabytes, tools):
    install(tools, then=HANG.format(megabytes=megabytes))
    with pytest.raises(Undecided, match=r"not built yet.*limit of (2 s|100M)"):
        toolchain.built_program(Budget(**limit))
    assert not cached(tools)
    wait_for(lambda: compiler_has_ended(tools), seconds=20)


def test_ctrl_c_stops_the_whole_build(tools):
    install(tools, then=HANG.format(megabytes=0))
    code = f"from {toolchain.__name__} import Budget, built_program; built_program(Budget())"
    with subprocess.Popen([sys.executable, "-P", "-c", code], stderr=subprocess.DEVNULL) as caller:
        wait_for(lambda: (tools / "pid").exists() and (tools / "pid").read_text())
        caller.send_signal(signal.SIGINT)
    assert not cached(tools)
    wait_for(lambda: compiler_has_ended(tools), seconds=20)


@pytest.mark.parametrize(
    "program", ["", "import os; print('{', flush=True); os.abort()", "print('{\"outco')"]
)
def test_a_program_that_dies_gives_no_count(program, tools):
    install(tools, program=program)
    with pytest.raises(Undecided, match="died"):
        formal_counts(Board(1, []), Budget())


def test_an_answer_about_another_board_is_not_believed(tools):
    reply = {"outcome": "accepted", "kind": "table", "statement": "", "spec": "", "counts": [1, 0]}
    reply |= {"cells": 1, "lines": [[0]]}
    install(tools, program=f"import json; print(json.dumps({reply}))")
    with pytest.raises(InternalError, match="another board"):
        formal_counts(Board(1, []), Budget())


def test_a_damaged_program_is_built_again(tools):
    install(tools)
    program = toolchain.built_program(Budget())
    whole = program.read_bytes()
    program.write_bytes(whole[::-1])
    toolchain._whole.clear()
    assert toolchain.built_program(Budget()).read_bytes() == whole
    assert toolchain.built_program(Budget()) == program and (tools / "builds").read_text() == "xx"
