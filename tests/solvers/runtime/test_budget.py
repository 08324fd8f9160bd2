"""Limits: the user's own, the machine's, and those that reach a cluster's tasks."""

import time

import pytest
from support import wait_for

from linefree.solvers.runtime import machine
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import Undecided
from linefree.solvers.runtime.tasks import run_tasks


def test_a_part_names_the_users_own_time_limit():
    with pytest.raises(Undecided, match=r"share of the time limit of 15 s$"):
        Budget(15).part(7.48879).part(0).check()
    with pytest.raises(Undecided, match="time limit for this step"):
        Budget().part(0).check()


def test_memory_that_the_caller_held_is_free_but_growth_is_not():
    budget = Budget(memory="30M")
    budget.check()
    held = b"x" * (60 << 20)
    time.sleep(0.05)
    with pytest.raises(Undecided, match="memory limit of 30M"):
        budget.part().check()
    del held


@pytest.mark.parametrize(
    ("memberships", "files"),
    [
        (
            "0::/slurm/job/step",
            {
                "slurm/job/step/memory.max": "max",
                "slurm/job/step/memory.current": "5",
                "slurm/job/step/cpu.max": "max 100000",
                "slurm/job/memory.max": "1000",
                "slurm/job/memory.current": "100",
                "slurm/cpu.max": "50000 100000",
            },
        ),
        (
            "4:memory:/job/step\n3:cpu,cpuacct:/seen/only/by/the/host\n1:name=systemd:/",
            {
                "memory/job/memory.limit_in_bytes": "1000",
                "memory/job/memory.usage_in_bytes": "100",
                "cpu,cpuacct/cpu.cfs_quota_us": "100000",
                "cpu,cpuacct/cpu.cfs_period_us": "100000",
            },
        ),
    ],
)
def test_the_limits_of_every_enclosing_control_group_hold(
    memberships, files, tmp_path, monkeypatch
):
    for name, text in {"cgroup": memberships, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    assert (machine.free_memory(), machine.processors()) == (900, 1)


def test_closing_a_cluster_run_stops_its_running_tasks(tmp_path):
    from distributed import Client

    began, stopped = tmp_path / "began", tmp_path / "stopped"

    def work(endless, budget):
        if not endless:
            return wait_for(began.exists)
        began.touch()
        try:
            wait_for(budget.check, 30)
        except Undecided:
            stopped.touch()
        return None

    with Client(
        processes=False, n_workers=1, threads_per_worker=2, dashboard_address=None
    ) as client:
        results = run_tasks(work, [True, False], Budget(), client)
        assert next(results) == (1, True)
        results.close()
        assert wait_for(stopped.exists, 20)
