"""Every option is used or refused, in every mode of every command.

An option counts as used if a run with it differs from a run without it: in its exit status, in what
it prints, or in the files that it leaves.
"""

import re
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from support import DATA, brute_counts

from linefree.solvers.runtime import cluster
from linefree.solvers.runtime.errors import Undecided
from linefree.verify import api, formal
from linefree.verify.answers import export
from linefree.verify.cli.main import linefree as group
from linefree.verify.modes import ALWAYS_TAKEN, MODES, mode_of

FLAGS = {
    "activity": "--activity 2",
    "balls": "--balls 20",
    "boards": "--boards run3:1x1",
    "checkpoint": "--checkpoint kept",
    "cluster": "--cluster somewhere",
    "column": "--column nothing",
    "decimal": "--decimal ,",
    "enumerate": "--no-enumerate",
    "first": "--first 2",
    "format": "--format steiner",
    "grace": "--grace -1",
    "holds": "--as blockers",
    "ignore": "--ignore .",
    "junit": "--junit junit.xml",
    "layout": "--layout list",
    "listing": "--list",
    "marked": "--marked 1",
    "max_cells": "--max-cells 1",
    "modulus": "--modulus 1000",
    "n": "--n 2",
    "of": "--of maximum",
    "only": "--only total",
    "out": "--out made",
    "p": "--p 1/3",
    "pattern": "--pattern {k}:{count}",
    "require": "--require formal",
    "samples": "--samples 1",
    "seed": "--seed 5",
    "sequence": "--sequence run2:1x{n}",
    "sheet": "--sheet nothing",
    "show": "--show 0",
    "simulate": "--simulate 50",
    "sizes": "--k 1",
    "stdin": "--stdin 5",
    "timeout": "--timeout 1e-9",
    "unmarked": "--unmarked 0",
}
OWN_FLAGS = {
    "audit": {"board": "--board run2:1x9", "command": "--command COMMAND"},
    "board": {"to": "--to pace"},
    "check": {"board": "--board 5x5", "paths": "proofs"},
    "extremal": {"to": "--to svg"},
    "odds": {"to": "--to csv"},
    "race": {"other": "run2:1x3"},
    "sample": {"to": "--to svg"},
    "verify": {"only": "--only 5x5-top"},
}
BOARD = "pattern:2x3,shape=XX,turns"
NEEDED = {"audit": "board", "chance": "p", "check": "paths", "export": "out", "report": "out"}
NEEDED |= {"race": "other", "verify": "only"}

# These ask for what the mode does anyway, or for what is the default.
GIVEN_ANYWAY = [
    ("count", "total", "activity|by_cell"),
    ("count", "engine=frontier", ""),
    ("count", "verbose", "to=csv"),
    ("audit", "total", "p|activity"),
    ("audit", "strict", "p|activity|pattern"),
    ("audit", "require=computed|holds=counts|holds=complete", ""),
    ("audit", "holds=blockers", "total"),
]
# A whole run of these takes long, and other tests watch their options.
TOO_SLOW = [("report", "seed|full"), ("export", "shipped"), ("verify", "full")]


@pytest.fixture(autouse=True)
def _with_no_lean_and_no_cluster(monkeypatch):
    def on_cluster(*_):
        raise Undecided("the cluster was reached")

    monkeypatch.setattr(formal, "require_lean", lambda: None)
    monkeypatch.setattr(formal, "formal_counts", lambda board, _, fixed: brute_counts(board, fixed))
    monkeypatch.setattr(api, "connected", nullcontext)
    monkeypatch.setattr(cluster, "on_cluster", on_cluster)
    monkeypatch.setattr(export, "_export", _jobs_of_export)


def _jobs_of_export(jobs, folder, budget):
    """The whole suite takes long to export, so only its jobs are named."""
    named = [f"{job.subject} {'somewhere' in str(job.prove.args)}" for job in jobs]
    return api.Export((Path("check.py"),), (*named, f"the board {'a' * 64}"), ())


def words_of(command, option):
    name, _, value = option.partition("=")
    if name == "board" and command not in ("audit", "check"):
        return ["run3:3x3" if command in ("count", "export") else BOARD]
    flag = (FLAGS | OWN_FLAGS.get(command, {})).get(name, f"--{name.replace('_', '-')}").split()
    if value:
        return ["--as" if name == "holds" else flag[0], value]
    return ["sh -c 'cat - answer' {rows} {cols}" if word == "COMMAND" else word for word in flag]


def answer_for(options, probed):
    """What an audit reads. It is right, but for what the probed option would let pass."""
    values = dict(enumerate(["1.0", "9.0", "28.0", "35.0", "15.0", "1.0"]))
    if "sequence" in options:
        values = {1: "2.0", 2: "3.0", 3: "5.0"}
    elif options & {"total", "p", "activity"}:
        values = {0: "89.0"}
    if probed in ("github", "modulus"):
        values[max(values)] = "1001"
    if probed == "rounded":
        values[min(3, max(values))] = "4e1" if len(values) > 1 else "9e1"
    if probed == "partial":
        del values[2]
    if probed in ("first", "layout"):
        return "2 3\n5 8"
    if len(values) == 1 and "pattern" not in options:
        return values[0] + "\ntook 3 ms" * (probed == "strict")
    return "".join(f"{k}:{value}\n" for k, value in values.items()) + "took 3 ms"


def outcome(cli, folder, command, options, probed):
    for path in folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    words = [word for option in sorted(options) for word in words_of(command, option)]
    if command == "audit":
        Path("answer").write_text(answer_for(options, probed))
        words = words if "command" in options else ["answer", *words]
    if command == "sequence":
        words += ["run2:1x{n}", "--n", "1..2"]
    if command == "check":
        shutil.copytree(DATA / "released/certificate-2", "proofs")
    ran = cli(command, *words)
    files = sorted(str(path) for path in Path().rglob("*"))
    return ran.status, ran.out, ran.err, files


def is_listed(table, command, option, mode):
    return any(
        row[0] == command
        and option in row[1].split("|")
        and (not any(row[2:]) or mode.chosen_by & set(row[2].split("|")))
        for row in table
    )


def modes():
    for command, own in MODES.items():
        for mode in own:
            yield pytest.param(command, mode, id=" ".join([command, *sorted(mode.chosen_by)]))


@pytest.mark.parametrize(("command", "mode"), list(modes()))
def test_what_a_mode_takes_is_used(command, mode, cli, tmp_path):
    base = set(mode.chosen_by)
    base |= mode.takes & {"board", NEEDED.get(command)} if command != "check" else {"paths"}
    given = {name: value or True for name, _, value in (one.partition("=") for one in base)}
    assert mode_of(command, given) == mode
    idle = []
    for option in sorted(mode.takes - base):
        is_skipped = any(is_listed(one, command, option, mode) for one in (GIVEN_ANYWAY, TOO_SLOW))
        if (
            is_skipped
            or base & {"command", "sequence"}
            or (command == "report" and "board" not in base)
        ):
            continue
        without, with_it = (
            outcome(cli, tmp_path, command, options, option) for options in (base, base | {option})
        )
        assert not re.search("does not go with|needs --", with_it[2]), option
        if with_it == without:
            idle.append((option, with_it[:3]))
    assert not idle


@pytest.mark.parametrize("command", MODES)
def test_every_flag_is_in_some_mode(command):
    flags = {one.name for one in group.get_command(None, command).params}
    taken = {word.partition("=")[0] for mode in MODES[command] for word in mode.takes}
    not_options = {"as_json", "tables", "template", "ns", "no_total", "unset"}
    assert flags - not_options - ALWAYS_TAKEN == taken - {"json"}
    assert set(MODES) == set(group.list_commands(None))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("count 6x6 --plan --up-to-symmetry --formal --out x", "--formal does not go with --plan"),
        ("count 5x5 --out x", "--out needs --certify"),
        ("count 5x5 --certify --formal", "--certify does not go with --formal"),
        ("count 5x5 --total --top", "--top does not go with --total"),
        ("count 5x5 --total --to csv", "--to csv does not go with --total"),
        ("count 5x5 --to svg", "--to svg needs --by-cell"),
        ("count 5x5 --to csv --json", "--json does not go with --to csv"),
        ("count 5x5 --format sets", "--format is for a board file"),
        ("odds 5x5 --seed 1", "--seed needs --simulate"),
        ("report 5x5 --full --out x", "--full does not go with a board"),
        ("audit x --board 5x5 --pattern {count} --column 2", "--column does not go with --pattern"),
        ("audit x --board 5x5 --as free", "--as free needs --p"),
    ],
)
def test_the_rest_is_refused(words, cause, cli):
    ran = cli(*words.split())
    assert ran.status == 2 and cause in ran.err and not list(Path().iterdir())


def test_keywords_are_held_to_the_same_modes():
    with pytest.raises(api.BadInput, match="--out needs --certify"):
        api.count("5x5", out="x")
    assert api.count("5x5", out=None, certify=False, marked=[]).total


def test_a_setting_is_used_or_refused_and_can_be_undone(cli, tmp_path):
    settings = tmp_path / "pyproject.toml"
    terms = ("audit", "terms", "--sequence", "run2:1x{n}")
    settings.write_text("[tool.linefree]\nmodulus = 5")
    for text, status in (("2 3 0 3", 0), ("2 3 5 8", 1)):
        (tmp_path / "terms").write_text(text)
        assert cli(*terms).status == status
    assert cli(*terms, "--unset", "modulus").status == 0

    (tmp_path / "table").write_text("[1, 2]")
    table = ("audit", "table", "--board", "run2:1x2")
    settings.write_text("[tool.linefree]\ntotal = true")
    assert (cli(*table).status, cli(*table, "--no-total").status) == (2, 0)
    settings.write_text("[tool.linefree]\ntimeout = 5")
    assert "--timeout needs --command, and this file sets timeout" in cli(*table).err
    settings.write_text("[tool.linefree.command]\ntimeout = 5\n[tool.linefree.table]\nmodulus = 2")
    assert cli(*table).status == 1
