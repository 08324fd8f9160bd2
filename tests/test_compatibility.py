"""What the manual has shown keeps working, and what a release has stored keeps opening."""

import inspect
import json
import re
import shutil
import sys
import tomllib

import pytest
from support import DATA, F8, ROOT

from linefree.solvers.dp import cubes
from linefree.verify import api, options
from linefree.verify.cli.main import linefree as group

PINNED = json.loads((DATA / "interface.json").read_text())


def members(thing):
    if not inspect.isfunction(thing):
        return {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}
    parameters = inspect.signature(thing).parameters
    taken = re.findall(r"Unpack\[(\w+)\]", str(parameters.get("given")))
    overloaded = {api.count: ["Counting"], api.sequence: ["Recurring"]}
    classes = [getattr(options, one) for one in overloaded.get(thing, taken)]
    return {*parameters, *options.declared(*classes)}


def flags(command):
    return [
        flag
        for option in command.params
        for flag in (*option.opts, *option.secondary_opts)
        if flag[0] == "-"
    ]


def keys(value, path=""):
    """Every path into a JSON value, with its type."""
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in keys(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")}
    return {f"{path}: {type(value).__name__}"}


def test_the_api():
    assert set(PINNED["api"]) == set(api.__all__)
    for name, pinned in PINNED["api"].items():
        assert set(pinned) <= members(getattr(api, name))


def test_the_flags():
    for name, pinned in PINNED["flags"].items():
        assert set(pinned) <= set(flags(group.get_command(None, name)))


@pytest.mark.parametrize("command", PINNED["json"])
def test_the_json_keys(command, cli, tmp_path):
    (tmp_path / "wrong.txt").write_text("[0, 1, 4, 6, 4, 1]")
    shutil.copytree(DATA / "released/certificate-1", tmp_path / "proofs")
    words = [
        word.replace("PROGRAM", f"'{sys.executable}' -c print([2]) {{rows}}")
        for word in command.split()
    ]
    assert set(PINNED["json"][command]) <= keys(cli(*words, "--json").json)


def test_certificates_of_version_1():
    checked = api.check(DATA / "released/certificate-1")
    assert checked.verdict == "verified"
    assert sorted(claim.statement.partition(", by")[0] for claim in checked.claims) == [
        "F(6) = 2",
        "F(6) >= 1",
        "F(7) = 0",
        "F(7) = 0",
        "every F(k), 230 sets in all",
        "every F(k), 93 sets in all",
        "with [1] marked and [0] unmarked, the count of line-free sets of 6 cells is 1",
    ]


def test_a_checkpoint_of_version_1_opens_whole(tmp_path, monkeypatch):
    shutil.copytree(DATA / "released/checkpoint-1", tmp_path / "kept")
    monkeypatch.delattr(cubes, "sweep")
    assert list(api.count("8x8", checkpoint=tmp_path / "kept").counts) == F8


def test_a_certificate_of_version_2():
    (claim,) = api.check(DATA / "released/certificate-2").claims
    assert claim.verdict == "verified" and claim.statement.endswith("linear bounds")


def test_certificates_of_version_3():
    checked = api.check(DATA / "released/certificate-3")
    assert [["9", "1"], ["3", "1"], ["1", "1"], ["1", "4"]] in [
        claim["factors"] for claim in checked.json()["claims"]
    ]
    assert checked.verdict == "verified"
    assert sorted(claim.statement.partition(", by")[0] for claim in checked.claims) == [
        "F(7) >= 1",
        "F(8) = 0, as for every larger size",
        "every F(k), 9 sets in all",
        "the valid sets' products of the listed factors add up to 232",
        "with [0] marked and [] unmarked, 82 line-free sets in all",
    ]


def test_a_checkpoint_of_version_2_opens_whole(tmp_path, monkeypatch):
    shutil.copytree(DATA / "released/checkpoint-2", tmp_path / "kept")
    monkeypatch.delattr(cubes, "sweep")
    tree = api.Board(31, [(cell, (cell - 1) // 2) for cell in range(1, 31)])
    top = api.count(tree, top=True, checkpoint=tmp_path / "kept")
    assert (top.maximum, top.optima) == (21, 1)


def test_a_checkpoint_of_version_3_opens_whole(tmp_path, monkeypatch):
    shutil.copytree(DATA / "released/checkpoint-3", tmp_path / "kept")
    monkeypatch.delattr(cubes, "sweep")
    board = api.Board(4, [[0, 3]], quotas=[([0, 1, 2], 1, 2)], weights=[5, 1, 2, 3])
    assert api.count(board, checkpoint=tmp_path / "kept").counts == (
        0,
        1,
        1,
        1,
        1,
        2,
        2,
        1,
        *[0] * 4,
    )


def test_the_boards_constructors_and_labels():
    for name, parameters in PINNED["Board"].items():
        assert list(inspect.signature(getattr(api.Board, name)).parameters) == parameters


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = (
        path.parent
        for top in ("solvers", "verify", "certificates")
        for path in (ROOT / top).rglob("*.py")
    )
    assert set(listed) - {"linefree"} == {
        ".".join(("linefree", *path.relative_to(ROOT).parts)) for path in found
    }


def test_certificates_of_version_4():
    checked = api.check(DATA / "released/certificate-4")
    assert checked.verdict == "verified"
    assert sorted(claim.statement.rpartition(", by")[0] for claim in checked.claims) == [
        "3 tilings in all",
        "the number a(n) of valid sets is as listed up to n = 2, and for every larger n it is "
        "1*a(n-1) + 1*a(n-2)",
        "there is no colouring",
        "with the listed chances, the chance that some line is complete is 109/1000 (0.109), and "
        "that of a line-free set is 891/1000 (0.891)",
    ]
