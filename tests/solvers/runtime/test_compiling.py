"""The cache of machine code: it is used, it is never stale, and no damage to it stops a run."""

import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest

from linefree.solvers.runtime import cache, compiling, native

HELPERS = """
from linefree.solvers.runtime.native import inline
from constants import OFFSET

@inline
def scaled(x):
    return {factor} * x + OFFSET
"""
KERNELS = """
from linefree.solvers.runtime.native import kernel, lowest_bit
from helpers import scaled

@kernel
def answer(x):
    return max(scaled(x), lowest_bit(x))
"""


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports a kernel afresh, as a new process would. Gives its answer and whether it compiled."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def afresh(factor=2, offset=0):
        (tmp_path / "constants.py").write_text(f"OFFSET = {offset}")
        (tmp_path / "helpers.py").write_text(HELPERS.format(factor=factor))
        (tmp_path / "kernels.py").write_text(KERNELS)
        compiling._source.cache_clear()
        from kernels import answer

        result = answer(10)
        for name in ("constants", "helpers", "kernels"):
            del sys.modules[name]
        return result, bool(answer.stats.cache_misses)

    return afresh


def test_a_change_to_a_helper_or_a_constant_is_compiled_and_evicts_nothing(run):
    assert run() == (20, True)
    assert run(factor=3) == (30, True)
    assert run(offset=1) == (21, True)
    assert [run(), run(factor=3)] == [(20, False), (30, False)]


def test_the_key_holds_the_source_of_the_instructions(run, monkeypatch):
    run()
    read = Path.read_bytes
    monkeypatch.setattr(
        Path, "read_bytes", lambda path: b"edited" if path.name == "native.py" else read(path)
    )
    assert run() == (20, True)


def test_the_key_holds_the_fields_of_a_named_tuple():
    def low(pair):
        return pair.low

    assert native.kernel(low)(namedtuple("Pair", "low high")(1, 2)) == 1
    assert native.kernel(low)(namedtuple("Pair", "high low")(1, 2)) == 2


@pytest.mark.parametrize(
    "damage", [lambda code: b"", lambda code: code[:-9], lambda code: code[:99] + b"?" + code[100:]]
)
def test_a_damaged_entry_is_compiled_again(run, damage):
    run()
    (entry,) = cache.kernel_folder().iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [run(), run()] == [(20, True), (20, False)]


def test_kernels_run_where_no_cache_can_be_written(run, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert run() == (20, True)


@pytest.mark.skipif(sys.platform == "win32", reason="caps the size of files")
def test_a_full_disk_and_numba_disable_jit_change_no_answer(run, tmp_path):
    run()
    (tmp_path / "helpers.py").write_text(HELPERS.format(factor=3))
    script = """
import resource, numba, kernels
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
print(kernels.answer(10), type(numba.njit(lambda: 0)).__name__)
"""
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        text=True,
    )
    assert printed == "30 function\n"
    assert run(factor=3) == (30, True)


def test_the_least_used_entries_go(monkeypatch):
    monkeypatch.setattr(cache, "_MOST_ENTRIES", 2)
    for age, key in enumerate(["old", "idle"]):
        cache.store_kernel(key, b"code")
        os.utime(cache.kernel_folder() / key, (age, age))
    cache.load_kernel("old")
    cache.store_kernel("new", b"code")
    assert {entry.name for entry in cache.kernel_folder().iterdir()} == {"old", "new"}
