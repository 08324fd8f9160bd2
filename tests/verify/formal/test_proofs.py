"""The proofs are whole, rest on the usual axioms alone, and break if the program is broken."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import F8, ROOT

from linefree.verify.formal import require_lean
from linefree.verify.formal.toolchain import PACKAGE, source_files, wanted_version

SOURCES = [PACKAGE / path for path in [*source_files(), "Facts.lean"]]
USUAL_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
WAYS_ROUND_A_PROOF = (
    r"\b(sorry|admit|axiom|implemented_by|extern|export|unsafe\w*|partial|opaque|csimp|set_option"
    r"|macro|macro_rules|syntax|notation|elab|initialize)\b"
)

# For each fault: its file, the right text, and the wrong text.
FAULTS = {
    "a dropped line": ("Sweep", "sweep ⟨[], lines,", "sweep ⟨[], lines.tail,"),
    "an unchecked order": ("Sweep", "if isOrder n order then", "if order.length == n then"),
    "lines that never begin": ("Sweep/Step", "lookUp move.tables state move.born", "state"),
    "a line that outlives a gap": ("Sweep/Step", "mark || !line.contains c", "true"),
    "a mark that is not counted": (
        "Sweep/Columns",
        "(scatter marked below",
        "(scatter marked same",
    ),
    "a trusted hash table": ("Sweep/Layer", "states[place] = next then", "place = place then"),
    "a packing one line short": ("Check/Packing", "need (n < packing", "need (n ≤ packing"),
    "a witness twice": ("Check/Witnesses", "need (distinct witnesses)", "need true"),
    "a counter rule too strong": ("Check/Encoding", "[now.not, before, cell]", "[now.not, cell]"),
    "a leaf that only ties": ("Check/Leaf", "goal.cells < scale", "goal.cells ≤ scale"),
    "an unfinished tree": ("Check/Bound", "[] => branches.isEmpty", "[] => true"),
}


def lake(folder, *words):
    command = [require_lean(), *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=900)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the package with the facts proved. A warning, as for `sorry`, fails the build."""
    folder = tmp_path_factory.mktemp("formal") / "lean"
    shutil.copytree(PACKAGE, folder, ignore=shutil.ignore_patterns(".lake"))
    build = lake(folder, "build", "--wfail", "Facts", "Program.Main")
    assert build.returncode == 0, build.stdout + build.stderr
    return folder


@pytest.fixture(scope="module")
def declarations(built):
    listing = lake(built, "env", "lean", Path(__file__).with_name("Axioms.lean"))
    assert listing.returncode == 0, listing.stdout + listing.stderr
    rows = map(json.loads, listing.stdout.splitlines())
    return {name: (module, set(axioms)) for module, (name, axioms) in rows}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_the_source_has_no_way_round_a_proof(path):
    code = re.sub(r"/-.*?-/", "", path.read_text("utf-8"), flags=re.DOTALL)
    assert not re.findall(WAYS_ROUND_A_PROOF, code)


def test_the_manual_quotes_the_source():
    manual = (ROOT / "docs" / "soundness.md").read_text("utf-8")
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    quoted = "\n".join(re.findall(r"```lean\n(.*?)```", manual, re.DOTALL))
    assert "theorem check_sound" in quoted
    for passage in quoted.split("\n\n"):
        whole = passage.strip() + (" :=" if passage.startswith("theorem") else "\n")
        assert whole in source
    assert set(re.findall(r"(?:Lean |lean4=)([0-9.]*[0-9])", manual)) == {wanted_version()}


def test_the_theorem_states_the_table_that_the_other_engines_find():
    stated = re.search(
        r"def table8 .*?(\[.*?\])", (PACKAGE / "Facts.lean").read_text("utf-8"), re.S
    )
    assert json.loads(stated[1]) == F8


@pytest.mark.formal
def test_the_program_rests_on_the_usual_axioms(declarations):
    assert {"count_sound", "check_sound"} <= declarations.keys()
    for name, (module, axioms) in declarations.items():
        assert module == "Facts" or axioms <= USUAL_AXIOMS, name


@pytest.mark.formal
def test_which_facts_trust_the_compiler(declarations):
    for name in ["F5_21", "F8_53"]:
        assert declarations[name][1] <= USUAL_AXIOMS
    for name in ["F5_20", "F8_52", "F8_table"]:
        (extra,) = declarations[name][1] - USUAL_AXIOMS
        assert "native_decide" in extra


@pytest.mark.formal
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_breaks_a_proof(fault, built, tmp_path):
    module, right, wrong = FAULTS[fault]
    source = (built / "Linefree" / f"{module}.lean").read_text("utf-8")
    assert source.count(right) == 1
    broken = tmp_path / "Broken.lean"
    broken.write_text(source.replace(right, wrong), "utf-8")
    messages = map(json.loads, lake(built, "env", "lean", "--json", broken).stdout.splitlines())
    rows = [message["pos"]["line"] for message in messages if message["severity"] == "error"]
    assert rows
    before_the_error = "\n".join(source.splitlines()[: min(rows)])
    assert re.findall(r"\b(def|theorem) ", before_the_error)[-1] == "theorem"
