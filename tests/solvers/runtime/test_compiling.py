"""The cache of machine code: it is used, it is never stale, and no damage to it stops a run."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from linefree.solvers.runtime import cache

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
KERNELS = """
from .helpers import scaled
from .runtime.native import kernel, lowest_bit

@kernel
def answer(x):
    return max(scaled(x), lowest_bit(x))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Calls a kernel of a small copy of the solvers. Gives its answer and whether it was loaded."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    shutil.copytree(ROOT / "solvers" / "runtime", tmp_path / "small" / "runtime")
    (tmp_path / "small" / "kernels.py").write_text(KERNELS)

    def afresh(factor=2, before="", **environment):
        helpers = f"from .runtime.native import inline\nscaled = inline(lambda x: {factor} * x)"
        (tmp_path / "small" / "helpers.py").write_text(helpers)
        script = f"from small.kernels import answer\n{before}\nprint(answer(10))"
        environment = os.environ | {"NUMBA_DEBUG_CACHE": "1"} | environment
        printed = subprocess.check_output(
            [sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment, text=True
        )
        return int(printed.split()[-1]), "data loaded" in printed

    return afresh


def test_a_change_to_a_helper_is_compiled_and_evicts_nothing(run):
    assert [run(), run(factor=3), run()] == [(20, False), (30, False), (20, True)]


@pytest.mark.parametrize("part", ["*.nbi", "*.nbc"])
def test_a_damaged_entry_is_compiled_again(run, part, tmp_path):
    run()
    (entry,) = tmp_path.rglob(part)
    entry.write_bytes(entry.read_bytes()[:-9])
    assert run() == (20, False) and not entry.exists()


def test_kernels_run_where_no_cache_can_be_written(run, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert run() == (20, False)


@posix
def test_a_full_disk_and_numba_disable_jit_change_no_answer(run):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert run(before=full, NUMBA_DISABLE_JIT="1") == (20, False)


@posix
def test_what_others_could_have_written_is_dropped(tmp_path):
    (tmp_path / "planted").touch()
    tmp_path.chmod(0o777)
    assert not list(cache.private(tmp_path).iterdir()) and tmp_path.stat().st_mode & 0o777 == 0o700


def test_the_least_used_versions_go(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_VERSIONS_KEPT", 2)
    for age, version in enumerate(["old", "idle"]):
        os.utime(cache.kernel_folder(version), (age, age))
    cache.kernel_folder("old")
    assert {one.name for one in cache.kernel_folder("new").parent.iterdir()} == {"old", "new"}
