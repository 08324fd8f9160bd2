"""The cache and the shipped certificates are never simply believed."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import brute_counts, linefree

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError, Undecided
from linefree.verify.answers import reference as module

BOARD = parse_spec("run3:3x4")
TRUE = tuple(brute_counts(BOARD))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "linefree"


@pytest.fixture(params=["certified", "computed"])
def evidence(request, monkeypatch):
    def refuse(*arguments):
        raise Undecided("out of reach")

    if request.param == "computed":
        monkeypatch.setattr(module, "certify", refuse)
    return request.param


def looked_up():
    table = module.reference(BOARD, Budget())
    assert table.counts == TRUE
    return table


def test_an_entry_is_used_unless_it_is_damaged(cache, evidence):
    assert "cache" not in looked_up().note
    assert "cache" in looked_up().note and looked_up().evidence == evidence
    (entry,) = cache.iterdir()
    text = entry.read_text()
    for damaged in (text[: len(text) // 2], "", text.replace(f'"{TRUE[5]}"', '"7"'), "[]"):
        entry.write_text(damaged)
        assert "cache" not in looked_up().note


def test_another_boards_entry_is_not_believed(cache, evidence):
    module.reference(parse_spec("run2:3x4"), Budget())
    (other,) = cache.iterdir()
    looked_up()
    shutil.copy(other, next(path for path in cache.iterdir() if path != other))
    assert "cache" not in looked_up().note


@pytest.mark.parametrize("evidence", ["computed"], indirect=True)
def test_another_engines_entry_is_stale(cache, evidence, monkeypatch):
    looked_up()
    monkeypatch.setattr(module, "code_version", lambda: "newer")
    assert "cache" not in looked_up().note


def test_a_cache_that_cannot_be_written_costs_only_time(cache, evidence):
    cache.write_text("a file stands where the folder should")
    assert looked_up().evidence == evidence


def test_parallel_runs(cache):
    def audit(_):
        return linefree("audit", "-", "--board", BOARD.name, input=str(TRUE)).returncode

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(audit, range(3))) == [0] * 3
    assert len(list(cache.iterdir())) == 1


def test_a_shipped_certificate_is_checked_every_time(tmp_path, monkeypatch):
    name = "run5-5x5-table.cert.json"
    document = json.loads((module.SHIPPED / name).read_text())
    document["claim"]["counts"][20] = "49"
    (tmp_path / name).write_text(json.dumps(document))
    shutil.copy(module.SHIPPED / name, tmp_path / "run5-6x6-table.cert.json")
    monkeypatch.setattr(module, "SHIPPED", tmp_path)
    for spec in ("5x5", "6x6"):
        with pytest.raises(InternalError, match="reinstall"):
            module.reference(parse_spec(spec), Budget())
