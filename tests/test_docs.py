"""Every example in the README and docs/ runs, and the docs' tables match the code."""

import doctest
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from support import F5, F8, ROOT, shuffled

from linefree.solvers.blockers import cpsat, sat
from linefree.solvers.blockers.packing import packings
from linefree.solvers.boards.board import NOTHING_FIXED
from linefree.solvers.dp import sieve
from linefree.solvers.runtime import limits
from linefree.solvers.runtime.budget import Budget
from linefree.verify import api
from linefree.verify.answers.crosscheck import check_sizes
from linefree.verify.checker import check
from linefree.verify.cli.main import linefree as group
from linefree.verify.output.drawings import answers_drawn, lines_drawn
from linefree.verify.output.sheets import sheet_of
from linefree.verify.output.svg import as_svg
from linefree.verify.suite.run import CLAIMS

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="the examples are for a POSIX shell"
)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNABLE = ("console", "pycon")
PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def doc(name):
    return (ROOT / "docs" / name).read_text()


def blocks(text):
    """Each fenced block's preceding comment, language and body."""
    return re.findall(r"(?:<!-- (.*) -->\n)?```(\w+)\n((?s:.*?))```", text)


@pytest.fixture
def shell(tmp_path):
    """Runs a command line, and at the end stops whatever it left in the background."""
    groups = []

    def run(command, **environment):
        with (tmp_path / ".output").open("w+") as output:
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-ec", command],
                cwd=tmp_path,
                env=os.environ | PATH | environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            groups.append(process.pid)
            return process.wait(3600), (tmp_path / ".output").read_text()

    yield run
    for leader in groups:
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def marker_of(note):
    """A block runs only under the marker that its comment names."""
    return note if note in ("slow", "formal") else ""


def examples():
    for path in PAGES:
        found = blocks(path.read_text())
        for marker in sorted({marker_of(note) for note, kind, _ in found if kind in RUNNABLE}):
            marks = [getattr(pytest.mark, marker)] if marker else []
            yield pytest.param(found, marker, id=path.name, marks=marks)


@pytest.mark.parametrize(("found", "marker"), list(examples()))
def test_examples(found, marker, shell, tmp_path):
    for note, kind, body in found:
        if note.startswith("file: "):
            (tmp_path / note.removeprefix("file: ")).write_text(body)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, "example", None, 0)
            assert not doctest.DocTestRunner().run(example).failed
        elif kind == "console" and marker_of(note) == marker:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                status, output = shell(command)
                pattern = (
                    re.escape(shown).replace("\\.\\.\\.\\\n", "...").replace("\\.\\.\\.", "...")
                )
                assert re.fullmatch(pattern.replace("...", "(?s:.*)"), output), (
                    f"{command}\n{output}"
                )
                assert status == ("refuted" in shown), command


def recipe(name):
    return yaml.safe_load(
        next(body for note, _, body in blocks(doc("ci.md")) if note == f"recipe: {name}")
    )


@pytest.fixture(params=[0, 1], ids=["right", "wrong"])
def fault(request, tmp_path):
    """A user's `my-dp`, and so the status that each recipe must end with."""

    def install(counts):
        (tmp_path / "my-dp").write_text(f"#!/bin/sh\necho {[1 + request.param, *counts[1:]]}\n")
        (tmp_path / "my-dp").chmod(0o755)
        return request.param

    return install


def test_the_readmes_recipe(fault, shell):
    (body,) = (body for _, _, body in blocks(PAGES[0].read_text()) if "./my-dp" in body)
    assert fault(F8) == shell(body.partition("\n")[2])[0]


def test_the_readmes_program_passes_once_it_is_mended(shell, tmp_path):
    found = blocks(PAGES[0].read_text())
    (source,) = (body for note, _, body in found if note == "file: dominoes.py")
    (example,) = (body for _, _, body in found if "python dominoes.py" in body)
    mended = source.replace(
        "in before.items():",
        'in before.items():\n            if square == "#" and covered & 1: continue',
    )
    (tmp_path / "dominoes.py").write_text(mended)
    status, output = shell(example.splitlines()[0].removeprefix("$ "))
    assert status == 0 and re.search(r"verified: it passed 2[45]\d cases", output)


def test_the_gitlab_recipe(fault, shell, tmp_path):
    job = recipe("gitlab")["audit"]
    assert fault(F5) == shell("\n".join(job["script"]))[0]
    assert (tmp_path / job["artifacts"]["reports"]["junit"]).exists()


def action_step(inputs):
    """The last step of the GitHub action: its script, and its environment."""
    action = ROOT / ".github/actions/audit"
    step = yaml.safe_load((action / "action.yml").read_text())["runs"]["steps"][-1]
    given = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
    environment = {name: given.get(value, "") for name, value in step["env"].items()}
    return step["run"], environment | {
        "GITHUB_ACTION_PATH": str(action),
        "GITHUB_ACTIONS": "true",
        "AUDIT_PYTHON": sys.executable,
    }


def test_the_github_recipe(fault, shell):
    _, make, audit = recipe("github")["jobs"]["audit"]["steps"]
    assert audit["uses"] == "OWNER/linefree/.github/actions/audit@COMMIT"
    script, environment = action_step(audit["with"])
    expected = fault(F5)
    status, output = shell(f"{make['run']}\n{script}", **environment)
    assert status == expected == ("::error file=counts.txt,line=1," in output)


@pytest.mark.parametrize(("slip", "status"), [("", 0), (" | above >> 1", 1)])
def test_the_github_recipe_for_a_program(slip, status, shell, tmp_path):
    (source,) = (body for note, _, body in blocks(doc("audit.md")) if note == "file: kings.py")
    right = source.replace("above << 1", "above << 1 | above >> 1")
    (tmp_path / "kings").write_text(f"#!{sys.executable} -S\n{right.replace(slip, '')}")
    (tmp_path / "kings").chmod(0o755)
    script, environment = action_step(recipe("github-program")[0]["with"])
    assert shell(script, **environment)[0] == status


@pytest.mark.parametrize("libraries", ["", "/opt/mine"])
def test_the_action_keeps_its_library_path_from_the_program(libraries, shell, tmp_path):
    launcher = tmp_path / "launch"
    launcher.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH=/opt/ours exec {sys.executable} "$@"\n')
    launcher.chmod(0o755)
    program = f"{sys.executable} {ROOT}/tests/programs/row_dp.py {{rows}} {{cols}} {{run}}"
    command = f"sh -c 'echo $LD_LIBRARY_PATH > {tmp_path}/seen; {program}'"
    script, environment = action_step({"command": command, "board": "2x2"})
    environment |= {"AUDIT_PYTHON": str(launcher), "LD_LIBRARY_PATH": libraries}
    assert shell(script, **environment)[0] == 0
    assert (tmp_path / "seen").read_text().strip() == libraries


def test_the_pre_commit_recipe(fault, shell, tmp_path):
    offered = {
        hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    expected = fault(F5)
    shell("./my-dp > counts.txt")
    api.export("run3:3x3", out=tmp_path / "proofs")
    if expected:
        (tmp_path / "proofs/run3-3x3-k6.lrat").write_text("")
    for hook in recipe("pre-commit")["repos"][0]["hooks"]:
        names = [
            name
            for name in ("counts.txt", "proofs/run3-3x3-k6.lrat")
            if re.search(hook["files"], name)
        ]
        words = hook["args"] + names * hook.get("pass_filenames", True)
        assert names and shell(f"{offered[hook['id']]['entry']} {shlex.join(words)}")[0] == expected


def test_each_commands_help_has_an_example_that_runs(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", PATH["PATH"])
    (tmp_path / "counts.csv").write_text(str(F8))
    (tmp_path / "b181218.txt").write_text("1 2\n2 16\n3 230\n")
    (tmp_path / "dp.py").write_text((ROOT / "tests/programs/row_dp.py").read_text())
    for name in group.list_commands(None):
        shown = re.findall(rf"^ +linefree ({name} .*)", cli(name, "--help").out, re.MULTILINE)
        assert shown and [cli(*shlex.split(example)).status for example in shown] == [0] * len(
            shown
        )


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for path in PAGES:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
            target = path.parent / name if name else path
            assert target.exists(), f"{path.name}: {name}"
            assert not anchor or anchor in anchors(target), f"{path.name}: {name}#{anchor}"


def test_every_erratum_is_listed():
    listed = re.findall(r"\| `(erratum[\w-]+)` \|", doc("game.md"))
    assert sorted(listed) == sorted(claim.id for claim in CLAIMS if claim.erratum)


def test_every_limit_is_stated():
    values = [value for name, value in vars(limits).items() if name.isupper()]
    values += [value for name, value in vars(check).items() if name.startswith("MOST_")]
    for value in values:
        assert f"| {value:,} |" in doc("limits.md") or f"| {value / 2**20:,g} MiB |" in doc(
            "limits.md"
        )


def test_the_readmes_drawing_is_current():
    board = api.load_board("8x8")
    drawings = answers_drawn(board, api.extremal(board).blockers)
    drawings.append(lines_drawn(board, packings(board.lines)[0]))
    assert as_svg(sheet_of(drawings, "The two fullest boards, and 12 disjoint lines")) == doc(
        "boards.svg"
    )


def record(name):
    """The values of a b-file, by their index."""
    rows = doc(f"records/{name}.txt").splitlines()[1:]
    return dict(map(int, row.split()) for row in rows)


def published_f10():
    return [record("F10").get(k, 0) for k in range(101)]


@pytest.mark.parametrize(
    ("name", "spec", "n"),
    [
        ("A181218", "run3:12x12", 12),
        ("A141243", "pattern:16x16,shape=X../..X,turns", 16),
        ("A139810", "pattern:20x20,shape=XX/XX", 20),
        ("A067958", "run2:17x17,wrap", 17),
    ],
)
def test_a_first_new_term_has_its_certificate(name, spec, n):
    (claim,) = api.check(ROOT / f"docs/records/{name}-n{n}.cert.json", board=spec).claims
    assert claim and not claim.marked + claim.unmarked
    assert record(name)[n] == claim.total


def test_the_new_row_of_knights_has_its_certificate():
    path = ROOT / "docs/records/A244081-n15.cert.json"
    (claim,) = api.check(path, board="pattern:15x15,shape=X../..X,turns").claims
    assert record("A244081-n15") == {k: count for k, count in enumerate(claim.counts) if count}


def test_the_set_of_146_marks():
    (claim,) = api.check(ROOT / "docs/records/A181018-n17.cert.json", board="run3:17x17").claims
    assert claim and claim.statement.startswith("F(146) >= 1")


@pytest.mark.parametrize("side", [6, 9])
def test_the_pruned_sweep_equals_the_plain_one(side, shell):
    status, output = shell(f"python {shlex.quote(str(ROOT))}/benchmarks/pruned_maximum.py {side}")
    assert (
        status == 0 and f"maximum {api.count(f'run3:{side}x{side}', top=True).maximum}," in output
    )


def test_the_ends_of_f10():
    board, counts = api.load_board("10x10"), published_f10()
    assert sieve.small_sizes(board, 10, Budget()) == counts[:11]
    found = api.extremal(board, grace=0)
    assert counts[found.maximum :] == [found.optima] + [0] * (100 - found.maximum)
    assert f"number {sum(counts)}." in doc("records.md")


@pytest.mark.slow
def test_all_of_f10():
    board, counts = api.load_board("10x10"), published_f10()
    assert list(api.count(shuffled(board)).counts) == counts
    assert sieve.small_sizes(board, 16, Budget()) == counts[:17]
    assert {s.evidence for s in check_sizes(board, counts, (79, 80, 81), 0, Budget())} == {"proved"}
    one, other = (solver.blockers(board, 22, NOTHING_FIXED, 10**6) for solver in (sat, cpsat))
    assert one == other and len(one) == counts[78]
