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
from linefree.verify.formal import toolchain
from linefree.verify.modes import ALWAYS_TAKEN, MODES, mode_of

FLAGS = {
    "activity": "--activity 2",
    "balls": "--balls 20",
    "batch": "--batch {cases}0",
    "boards": "--boards run2:1x1",
    "cases": "--stdin {cells} --board run2:1x9",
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
    "modulus": "--modulus 3",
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
    "stdin": "--stdin {weights}",
    "timeout": "--timeout 1e-9",
    "unmarked": "--unmarked 0",
    "vary": "--vary n=9",
}
OWN_FLAGS = {
    "audit": {"board": "--board run2:1x9", "command": "--command COMMAND", "n": "--n 1..4"},
    "board": {"to": "--to pace"},
    "check": {"board": "--board 5x5", "paths": "proofs"},
    "export": {"require": "--require proved"},
    "extremal": {"to": "--to svg"},
    "odds": {"to": "--to csv"},
    "race": {"other": "run2:1x3"},
    "sample": {"to": "--to svg", "unmarked": "--unmarked 0-5"},
    "sequence": {"n": "--n 1..2", "to": "--to latex"},
    "verify": {"only": "--only 5x5-top"},
}
BOARD = "pattern:2x3,shape=XX,turns"
NEEDED = {"audit": "board", "chance": "p", "check": "paths", "export": "out", "report": "out"}
NEEDED |= {"race": "other", "sequence": "n", "verify": "only"}

# These ask for what the mode does anyway, or for what is the default.
GIVEN_ANYWAY = [
    ("count", "total", "activity|by_cell"),
    ("count", "engine=frontier", ""),
    ("count", "verbose", "to=csv"),
    ("sequence", "of=total", ""),
    ("export", "require", "only=extremal|only=maximum"),  # only where a proof is hard
    ("audit", "total", "p|activity"),
    ("audit", "strict", "p|activity|pattern"),
    ("audit", "require=computed|holds=counts|holds=complete", ""),
    ("audit", "of=total", "total|p|activity|sequence"),
    ("audit", "holds=blockers", "total|of=total|sequence"),
    ("audit", "of=table", ""),
]
# A whole run of these takes long, and other tests watch their options.
TOO_SLOW = [("report", "full"), ("export", "shipped"), ("verify", "full")]


@pytest.fixture(autouse=True)
def _with_no_lean_and_no_cluster(monkeypatch):
    def reached(*_):
        raise Undecided("Lean or the cluster was reached")

    monkeypatch.setattr(toolchain, "require_lean", reached)
    monkeypatch.setattr(formal, "require_lean", lambda: None)
    monkeypatch.setattr(formal, "formal_counts", lambda board, _, fixed: brute_counts(board, fixed))
    monkeypatch.setattr(api, "connected", nullcontext)
    monkeypatch.setattr(cluster, "on_cluster", reached)
    monkeypatch.setattr(export, "_export", _jobs_of_export)


def _jobs_of_export(jobs, folder, budget):
    """The whole suite takes long to export, so only its jobs are named."""
    named = [f"{job.subject} {'somewhere' in str(job.prove.args)}" for job in jobs]
    return api.Export((Path("check.py"),), (*named, f"the board {'a' * 64}"), ())


def with_its_own_cases(command, audit_command=api.audit_command, **options):
    """No flag gives them."""
    del options["stdin"]
    return audit_command(command, cases=[("9", options.pop("board"))], **options)


def words_of(command, option):
    name, _, value = option.partition("=")
    if name == "board" and command not in ("audit", "check"):
        return ["run3:3x3" if command in ("count", "export") else BOARD]
    flag = (FLAGS | OWN_FLAGS.get(command, {})).get(name, f"--{name.replace('_', '-')}").split()
    if value:
        return ["--as" if name == "holds" else flag[0], value]
    return flag


def answer_for(options, probed):
    """What an audit reads. It is right, but for what the probed option would let pass."""
    values = dict(enumerate(["1.0", "9.0", "28.0", "35.0", "15.0", "1.0"]))
    if options >= {"sequence", "of=table"}:
        values = {1: "1.0", 2: "1.0", 3: "1.0", 4: "2.0"}
    elif "sequence" in options:
        values = {1: "2.0", 2: "3.0", 3: "5.0"}
    elif options & {"total", "p", "activity", "of=total", "of=maximum", "of=optima"}:
        values = {0: "89.0"}
    if probed in ("github", "modulus", "batch", "stdin"):
        values[6 if "sequence" in options else max(values)] = "1001"
    if probed == "rounded":
        values = {key: f"{round(float(value) / 10)}e1" for key, value in values.items()}
    if probed == "partial" and "modulus" in options:
        values = {key: f"{float(value) % 3}" for key, value in values.items()}
    if probed == "partial":
        del values[2]
    if probed in ("first", "layout") and "pattern" not in options:
        return "2 3\n5 8"
    if len(values) == 1 and "pattern" not in options:
        return values[0] + "\ntook 3 ms" * (probed == "strict")
    return "".join(f"{k}:{value}\n" for k, value in values.items()) + "took 3 ms"


def for_a_program(words, options, probed):
    """It has the one case of the board, unless the probed option needs others."""
    changes = {"COMMAND": "sh -c 'cat answer' {cells}"}
    if "vary" in options:
        changes["run2:1x9"] = "run2:1x{n}"
    if probed == "timeout":
        changes["COMMAND"] = "sh -c 'sleep 0.1; cat answer' {cells}"
    if probed == "seed":
        changes["run2:1x9"] = "tree:{n}" if "vary" in options else "tree:9"
        changes |= {"{weights}": "{edges}", "COMMAND": "sh -c 'cat answer' {edges}"}
    if probed == "boards":
        changes |= {"{weights}": "{edges}0", "COMMAND": "sh -c 'cat answer' {edges}"}
    if probed in ("batch", "stdin") and "--stdin" not in words:
        words = [*words, "--stdin", "{cells}"]
    if probed in ("batch", "stdin"):
        changes["COMMAND"] = "sh -c 'cat answer'"
    return [changes.get(word, word) for word in words]


def outcome(cli, folder, command, options, probed):
    for path in folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    words = [word for option in sorted(options) for word in words_of(command, option)]
    if command == "audit":
        Path("answer").write_text(answer_for(options, probed))
        is_of_cases = options & {"command", "stdin", "cases"}
        words = for_a_program(words, options, probed) if is_of_cases else ["answer", *words]
        if probed in ("holds=orbits", "modulus") and "of=optima" in options:
            words = [word.replace("1x9", "1x10").replace("n=9", "n=10") for word in words]
    if command == "sequence":
        words += ["run2:1x{n}"]
    if command == "check":
        shutil.copytree(DATA / "released/certificate-2", "proofs")
    ran = cli(command, *words)
    files = sorted(str(path) for path in Path().rglob("*"))
    files += (path.read_text() for path in sorted(Path().glob("made/*")) if command == "audit")
    if command == "report" and Path("made").exists():
        files.append(Path("made").read_text())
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
def test_what_a_mode_takes_is_used(command, mode, cli, tmp_path, monkeypatch):
    base = set(mode.chosen_by)
    if "cases" in base:
        monkeypatch.setattr(api, "audit_command", with_its_own_cases)
    base |= mode.takes & {"board", NEEDED.get(command)} if command != "check" else {"paths"}
    given = {name: value or True for name, _, value in (one.partition("=") for one in base)}
    assert mode_of(command, given) == mode
    idle = []
    for option in sorted(mode.takes - base):
        is_skipped = any(is_listed(one, command, option, mode) for one in (GIVEN_ANYWAY, TOO_SLOW))
        if is_skipped or (command == "report" and "board" not in base):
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
    not_options = {"as_json", "tables", "template", "no_total", "unset"}
    assert flags - not_options - ALWAYS_TAKEN == taken - {"json", "cases"}
    assert set(MODES) == set(group.list_commands(None))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("count 6x6 --plan --up-to-symmetry --formal --out x", "--formal does not go with --plan"),
        ("audit --total 231 --total 230 --board run3:3x3", "--total is given twice"),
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
