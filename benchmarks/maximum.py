"""`extremal` beside PySAT's RC2 and plain CP-SAT, and the proofs of maxima."""

import math
import re
import sys
from collections.abc import Iterator

from boards import Boards
from measure import LINEFREE, PEER, Target, heading, measure, require_same, row

BOARDS = (
    "run5:15x15",
    "run4:4x4x4",
    "kings 15x15",
    "queens 20x20",
    "homer.col",
    "1,000 disks",
    "bremen_subgraph_300.hgr",
    "cubic graph of 190",
    "cubic graph of 200",
    "no three in line 8x8",
    "queen domination 10x10",
    "no square 8x8",
    "progressions in 1..44",
    "progressions in 1..50",
    "run3:10x10",
    "no three in line 10x10",
    "run3:12x12",
    "no rectangle 7x7",
    "grid domination 14x14",
)
BEYOND_RC2 = BOARDS[-4:]
OPEN = ("data.45", "caps in 4 dimensions", "vc-exact_005.gr")
PROVED = (
    "homer.col",
    "1,000 disks",
    "no three in line 10x10",
    "queens 20x20",
    "kings 15x15",
    "queen domination 8x8",
    "run4:4x4x4",
    "run5:19x19",
    "run3:10x10",
)
# For each, the seconds in which it should be settled, and the set that 2 s should find.
HITTING = {
    "private_exact_001.hgr": (3, 403),
    "private_exact_036.hgr": (3, 293),
    "private_exact_029.hgr": (15, 184),
    "private_exact_031.hgr": (3, 250),
    "private_exact_034.hgr": (3, 250),
    "private_exact_008.hgr": (None, None),
    "dense, 300 cells": (None, None),
    "a formula of 250 variables": (None, None),
    "sparse, 5,000 cells": (None, None),
    "no rectangle 11x11": (None, 37),
}
_RC2_TIMEOUT, _OUR_TIMEOUT = 10, 60


def compare(names: list[str], boards: Boards, timeout: float) -> Iterator[Target]:
    heading("board", "maximum", "`--grace 0`", "default", "its evidence", "RC2", "CP-SAT")
    first, second, beyond = [], [], []
    for name in names:
        file = boards.file(name)
        command = [*LINEFREE, "extremal", file, "--no-enumerate"]
        quick, usual = (measure(command + flags, _OUR_TIMEOUT) for flags in (["--grace", 0], []))
        rc2 = measure([*PEER, "rc2", file], _RC2_TIMEOUT)
        cpsat = measure([*PEER, "cpsat", file], timeout, repeats=1)
        require_same(name, "maximum", quick, usual, rc2, cpsat)
        if not usual.is_done:
            sys.exit(f"extremal {usual.ending} on {name}: {usual.output}")
        row(name, usual.figure("maximum"), quick, usual, usual.output.split()[-1], rc2, cpsat)
        if rc2.is_done:
            first.append((quick.seconds / (1.3 * rc2.seconds + 0.5), name))
            second.append((usual.seconds / (3 * quick.seconds + 2), name))
        if name in BEYOND_RC2:
            beyond.append((usual.seconds, name))
    for what, figures, most in (
        ("`extremal --grace 0` / (1.3 × RC2 + 0.5 s)", first, 1),
        ("`extremal` / (3 × `--grace 0` + 2 s)", second, 1),
        ("`extremal` on the last four boards, s", beyond, 15),
    ):
        if figures:
            yield Target(f"{what}, at worst ({max(figures)[1]})", max(figures)[0], most)


def hit(names: list[str], boards: Boards, timeout: float) -> Iterator[Target]:
    """Hitting sets of the three kinds in PACE 2025: dense, a formula in disguise, and sparse."""
    heading("board", "maximum after 2 s", "after 10 s", "s", "RC2", "EvalMaxSAT")
    for name in names:
        file, (seconds, wanted) = boards.file(name), HITTING[name]
        command = [*LINEFREE, "extremal", file, "--no-enumerate", "--grace", 0, "--time-limit"]
        early = late = measure([*command, 2], _OUR_TIMEOUT, repeats=1)
        if not early.is_done:
            late = measure([*command, 10], _OUR_TIMEOUT, repeats=1)
        ranges = [
            re.findall(r"maximum(?::| lies from) ([\d to]+)", r.output)[0] for r in (early, late)
        ]
        peers = [measure([*PEER, one, file], timeout, repeats=1) for one in ("rc2", "evalmaxsat")]
        require_same(name, "maximum", late, *peers)
        row(name, *ranges, f"{late.seconds:.1f}", *peers)
        if seconds:
            yield Target(f"settling {name}, s", late.seconds if late.is_done else math.inf, seconds)
        if wanted:
            short = wanted - int(ranges[0].split()[0])
            yield Target(f"cells short of {wanted} on {name} after 2 s", max(0, short), 0)


def attempt(names: list[str], boards: Boards) -> None:
    """Boards that may be out of reach, with how far `extremal` gets."""
    heading("board", "`--grace 0`", "outcome")
    for name in names:
        flags = ["--no-enumerate", "--grace", 0, "--time-limit", _OUR_TIMEOUT]
        run = measure([*LINEFREE, "extremal", boards.file(name), *flags], 2 * _OUR_TIMEOUT, 1)
        said = [line for line in run.output.splitlines() if "maximum" in line][-1]
        row(name, f"{run.seconds:.1f}", said)


def prove(names: list[str], boards: Boards) -> Iterator[Target]:
    heading("board", "`export --only maximum`", "the bare checker")
    exports, checks = [], []
    for name in names:
        file = boards.file(name)
        out = file.with_suffix("")
        command = [*LINEFREE, "export", file, "--only", "maximum", "--out", out]
        export = measure(command, _OUR_TIMEOUT, repeats=1)
        check = measure([sys.executable, "-I", out / "check.py", out], _OUR_TIMEOUT)
        if not (export.is_done and check.is_done):
            sys.exit(f"the maximum of {name} was not proved: {export.output}{check.output}")
        row(name, export, check)
        exports.append((export.seconds, name))
        checks.append((check.seconds, name))
    for what, figures, most in (("proving", exports, 20), ("checking", checks, 2)):
        if figures:
            yield Target(
                f"{what} a maximum, at worst ({max(figures)[1]}), s", max(figures)[0], most
            )
