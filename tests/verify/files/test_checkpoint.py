"""Long runs: killed and resumed, and on a cluster that loses a worker."""

import random
import shutil
import subprocess
import time

import psutil
import pytest
from distributed import Client, Future, LocalCluster
from support import DATA, F8, LINEFREE, NINE, wait_for

from linefree.solvers.dp import cubes
from linefree.verify import api
from linefree.verify.files.sealed import read_sealed, write_sealed

TREE = api.Board(200, [(cell, (cell - 1) // 3) for cell in range(1, 200)])


def parts(folder):
    return sorted(folder.glob("*cubes*.json"))


def times_counted(folder):
    spans = (range(*read_sealed(path)["cubes"]) for path in parts(folder))
    listed = [cube for span in spans for cube in span]
    planned = read_sealed(folder / "piece0-plan.json")["plan"]["cubes"]
    return {listed.count(cube) for cube in range(len(planned))}


def test_a_killed_run_resumes(tmp_path):
    with subprocess.Popen(
        [*LINEFREE, "count", "9x9", "--checkpoint", tmp_path, "--jobs", "1"]
    ) as run:
        wait_for(lambda: parts(tmp_path))
        time.sleep(random.Random(0).random())
        run.kill()
    assert times_counted(tmp_path) == {0, 1}
    assert api.count("9x9", checkpoint=tmp_path, memory="1G").total == NINE["total"]
    assert times_counted(tmp_path) == {1}


def test_only_damaged_parts_are_redone(tmp_path, monkeypatch):
    api.count("8x8", checkpoint=tmp_path, jobs=2)
    cut, edited, *whole = parts(tmp_path)
    cut.write_text(cut.read_text()[:99])
    edited.write_text(edited.read_text().replace('"1', '"2', 1))
    sweeps = []
    monkeypatch.setattr(cubes, "sweep", lambda *a, sweep=cubes.sweep: sweeps.append(1) or sweep(*a))
    assert list(api.count("8x8", checkpoint=tmp_path, jobs=2).counts) == F8
    assert len(sweeps) == 2 and whole
    (tmp_path / "piece0-plan.json").write_text("{")
    assert list(api.count("8x8", checkpoint=tmp_path).counts) == F8 and len(sweeps) == 2


def test_another_question_or_plan_is_refused(tmp_path):
    api.count("8x8", checkpoint=tmp_path)
    for board, marked in (("7x7", ()), ("8x8", (3,))):
        with pytest.raises(api.BadInput, match="another board"):
            api.count(board, marked=marked, checkpoint=tmp_path)
    write_sealed(parts(tmp_path)[0], read_sealed(parts(tmp_path)[0]) | {"plan": "another"})
    with pytest.raises(api.BadInput, match="another plan"):
        api.count("8x8", checkpoint=tmp_path)


@pytest.mark.parametrize("question", ["total", "top"])
def test_the_cheap_questions_resume(question, tmp_path, monkeypatch):
    first = api.count("8x8", checkpoint=tmp_path, **{question: True})
    assert first == api.count("8x8", **{question: True})
    monkeypatch.delattr(cubes, "sweep")
    assert api.count("8x8", checkpoint=tmp_path, **{question: True}) == first
    with pytest.raises(api.BadInput, match=f"of the {question}, not of the table"):
        api.count("8x8", checkpoint=tmp_path)


def test_a_tree_resumes_from_its_stored_plan(tmp_path):
    expected = api.count(TREE).counts
    assert api.count(TREE, checkpoint=tmp_path).counts == expected
    assert read_sealed(tmp_path / "piece0-plan.json")["plan"]["parents"] != list(range(-1, 199))
    parts(tmp_path)[0].unlink()
    assert api.count(TREE, checkpoint=tmp_path).counts == expected


def test_half_a_checkpoint_of_version_1_is_finished(tmp_path):
    shutil.copytree(DATA / "released/checkpoint-1", tmp_path / "kept")
    parts(tmp_path / "kept")[1].unlink()
    assert list(api.count("8x8", checkpoint=tmp_path / "kept").counts) == F8


@pytest.fixture
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as connected:
        yield connected


def test_a_cluster_that_loses_a_worker(client, tmp_path):
    pids = list(client.run(lambda: psutil.Process().pid).values())
    killed = []

    def progress(doing, done, total):
        if done and not killed:
            killed.append(psutil.Process(pids[0]))
            killed[0].kill()

    table = api.count("9x9", cluster=client, checkpoint=tmp_path, progress=progress)
    assert killed and table.total == NINE["total"] and times_counted(tmp_path) == {1}


def test_a_tree_and_the_cheap_questions_on_a_cluster(client):
    for board, question in ((TREE, {}), (TREE, {"top": True}), ("7x7", {"total": True})):
        assert api.count(board, cluster=client, **question) == api.count(board, **question)


def test_counting_and_proving_at_an_address(client, cli):
    ran = cli("count", "8x8", "--certify", "--cluster", client.scheduler.address, "--json")
    assert (ran.json["counts"], ran.json["evidence"]) == (list(map(str, F8)), "certified")
    assert any(
        event["action"] == "update-graph"
        for events in client.get_events().values()
        for _, event in events
        if isinstance(event, dict) and "action" in event
    )


def test_a_task_that_someone_cancels_is_undecided(client):
    def progress(doing, done, total):
        if done:
            client.cancel([Future(key, client) for key in list(client.futures)], force=True)

    with pytest.raises(api.Undecided, match="could not finish a task"):
        api.count("9x9", cluster=client, progress=progress, time_limit=120)


def test_a_frozen_worker_is_stood_in_for(client):
    frozen = psutil.Process(next(iter(client.run(lambda: psutil.Process().pid).values())))

    def progress(doing, done, total):
        if done:
            frozen.suspend()

    try:
        table = api.count("8x8", cluster=client, progress=progress, time_limit=120)
        assert list(table.counts) == F8 and frozen.status() == psutil.STATUS_STOPPED
    finally:
        frozen.resume()
