"""Audits of small programs, with the programs' own runs, as shares of Ganak's time for 8×8."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Target, heading, ours, row

_PROGRAMS = Path(__file__).parents[1] / "tests" / "programs" / "contest"
_AUDITS = {
    "corn": r"--stdin '{rows} {cols}\n{map:1 0}' --total --modulus 1e8 "
    "--board run2:8x8,diagonals=none",
    "dominoes": "--stdin '{rows} {cols}' --batch '{cases}0 0' --total "
    "--board tiling:10x10,shape=XX,turns",
}
_SHARE = 0.25


def compare(ganak: float) -> Iterator[Target]:
    heading("program", "its audit")
    for name, flags in _AUDITS.items():
        command = shlex.join([sys.executable, str(_PROGRAMS / f"{name}.py")])
        run = ours("audit", "--command", command, *shlex.split(flags))
        row(name, run)
        yield Target(f"the audit of {name} / Ganak on 8x8", run.seconds / ganak, _SHARE)
