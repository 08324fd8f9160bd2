"""The command as a process: what it loads, and how it ends when things go wrong."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import DATA, LINEFREE, linefree, wait_for

from linefree.verify.answers.reference import SHIPPED

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@contextmanager
def started(command, **options):
    """A process that a failing test does not wait for."""
    with psutil.Popen(command, **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.mark.parametrize(
    "words",
    [["--help"], ["check", SHIPPED], ["audit", DATA / "tables/right/clean.csv", "--board", "8x8"]],
)
def test_quick_commands_load_no_engine(words):
    ran = linefree(*words, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {row.split("|")[-1].strip() for row in ran.stderr.splitlines()}
    assert ran.returncode == 0 and "click" in loaded
    assert not loaded & {"numba", "numpy", "ortools", "pysat", "rich", "jinja2", "distributed"}


def test_shell_completion():
    def offered(*words):
        place = {"COMP_WORDS": " ".join(("linefree", *words)), "COMP_CWORD": str(len(words))}
        return linefree(env=os.environ | place | {"_LINEFREE_COMPLETE": "bash_complete"}).stdout

    assert offered("ex").split() == ["plain,extremal", "plain,export"]
    assert offered("count", "--engine", "r").split() == ["plain,rows"]


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    ("words", "children"),
    [
        (["extremal", "run3:14x14"], 2),
        (["verify"], 1),
        (["count", "10x10", "--checkpoint", "."], 0),
        (
            [
                "audit",
                "--command",
                f"'{sys.executable}' -c 'import time; time.sleep(600)' {{rows}}",
                "--board=5x5",
            ],
            1,
        ),
    ],
)
def test_an_interrupt_leaves_no_traceback_or_child(words, children, stop, tmp_path):
    with started([*LINEFREE, *words], stderr=subprocess.PIPE, text=True, cwd=tmp_path) as run:
        wait_for(
            lambda: len(run.children()) >= children if children else list(tmp_path.glob("*plan*"))
        )
        family = run.children()
        run.send_signal(stop)
        assert run.wait(60) == 130
        said = [row for row in run.stderr.read().splitlines() if row and "estimated" not in row]
        assert said == ["interrupted: nothing was decided"]
    assert not psutil.wait_procs(family, 10)[1]


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize(
    "moment",
    [
        "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'click' and stop())",
        "atexit.register(stop)",
        "from linefree.verify.cli import replies; replies.load_boards = as_an_import_error",
        "from linefree.verify.cli import replies; replies.load_boards = in_a_finaliser",
    ],
    ids=["start-up", "shutdown", "disguised", "dropped"],
)
def test_an_interrupt_at_an_awkward_moment_is_status_130(moment, stop):
    script = f"""
import atexit, signal, sys, time, weakref
from linefree.__main__ import main

def stop(*_):
    signal.raise_signal(signal.{stop})

def as_an_import_error(*_, **__):
    try:
        stop()
    finally:
        raise ImportError

def in_a_finaliser(*_, **__):
    weakref.finalize(lambda: 0, stop)
    time.sleep(60)

{moment}
main()
"""
    command = [sys.executable, "-P", "-c", script, "board", "3x3"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=50)
    assert ran.returncode == 130 and "Traceback" not in ran.stderr


@posix
def test_solvers_end_when_the_command_is_killed():
    with started([*LINEFREE, "extremal", "run3:14x14"]) as run:
        family = wait_for(lambda: len(run.children()) > 1 and run.children())
        run.kill()

    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert wait_for(lambda: not any(map(running, family)))


@posix
def test_a_closed_pipe_is_no_pass():
    reader, writer = os.pipe()
    os.close(reader)
    ran = linefree("check", SHIPPED, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (
        2,
        "error: the result cannot be written to standard output: Broken pipe\n",
    )


def test_the_time_limit_holds_while_input_never_comes():
    command = [*LINEFREE, "audit", "-", "--board", "5x5", "--time-limit", "0.1"]
    with started(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.wait(60) == 3 and "time limit" in run.stderr.read()


def test_the_memory_limit_holds_while_a_board_is_built():
    ran = linefree("count", "any4:22x22", "--memory", "40M", "--json")
    assert ran.returncode == 3 and "memory limit of 40M" in json.loads(ran.stdout)["reason"]


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize("board", ["run5:100000x100000", "any20:60x60", "huge.hgr", "/dev/zero"])
def test_oversized_input_is_refused_under_a_4_gb_cap(board, tmp_path):
    import resource

    (tmp_path / "huge.hgr").write_text(f"p hs {10**12} 1\n1\n")
    ran = linefree(
        "count",
        board,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30,) * 2),
    )
    assert ran.returncode == 2 and "limit" in ran.stderr and "Traceback" not in ran.stderr


def test_a_figure_is_utf8_in_any_locale(tmp_path):
    board = tmp_path / "café.edges"
    board.write_text("0 1\n1 2\n")
    words = [*LINEFREE, "extremal", board, "--to", "svg"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run(words, capture_output=True, env=environment, check=True)
    assert "café" in ran.stdout.decode("utf-8")


def test_a_killed_scheduler_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    scheduler = [sys.executable, "-m", "dask", "scheduler", "--no-dashboard", "--host", "127.0.0.1"]
    log = tmp_path / "log"
    with log.open("w") as file, started([*scheduler, "--port", str(port)], stderr=file) as dask:
        wait_for(lambda: "Scheduler at" in log.read_text())
        words = [*LINEFREE, "count", "7x7", "--cluster", f"tcp://127.0.0.1:{port}"]
        words += ["--checkpoint", tmp_path]  # its plan appears once the client is connected
        with started(words, stderr=subprocess.PIPE, text=True) as run:
            wait_for(lambda: list(tmp_path.glob("*plan*")))
            dask.kill()
            said = [row for row in run.stderr if not row.startswith(("counting", "working"))]
            assert (run.wait(60), len(said)) == (3, 1), said
