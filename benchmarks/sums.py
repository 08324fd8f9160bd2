"""What it costs to certify a total or a table, beside counting it."""

from collections.abc import Iterator
from pathlib import Path
from sys import executable

from boards import Boards
from measure import Target, heading, measure, ours, row

_KNIGHTS = "shape=X../..X,turns"
# Each board and its question, with its targets: a share of Ganak's time for 8×8, and megabytes.
SUMS = {
    "run3:11x11": ("run3:11x11", ["--total"], 0.15, None),
    "knights 13x13": (f"pattern:13x13,{_KNIGHTS}", ["--total"], 0.06, 500),
    "hard squares 20x20": ("run2:20x20,diagonals=none", ["--total"], 0.06, 500),
    "knights 16x16": (f"pattern:16x16,{_KNIGHTS}", ["--total"], 1, 2000),
    "hard squares 26x26": ("run2:26x26,diagonals=none", ["--total"], 1, 2000),
    "no 2x2 block 20x20": ("pattern:20x20,shape=XX/XX", ["--total"], 0.25, None),
    "dominoes 16x16": ("tiling:16x16,shape=XX,turns", ["--total"], None, None),
    "tree of 3,000": (None, [], 0.25, None),
    "star of 3,000": (None, [], 0.25, None),
    "8x8": ("8x8", [], None, None),
    "9x9": ("9x9", [], None, None),
}
_CHECKING = 2  # seconds


def compare(names: list[str], boards: Boards, ganak: float) -> Iterator[Target]:
    heading("board", "question", "counted", "with `--certify`", "MB", "the bare checker")
    slowest = 0.0
    for number, name in enumerate(names):
        spec, flags, share, megabytes = SUMS[name]
        words = ["count", spec or boards.file(name), *flags]
        folder = Path(boards.folder, f"sum{number}")
        counted, proved = ours(*words), ours(*words, "--certify", "--out", folder)
        checked = measure([executable, "-I", folder / "check.py", folder], 60)
        slowest = max(slowest, checked.seconds if checked.is_done else float("inf"))
        row(
            name, "total" if flags else "table", counted, proved, f"{proved.megabytes:.0f}", checked
        )
        if share:
            yield Target(f"certifying {name} / Ganak on 8x8", proved.seconds / ganak, share)
        if megabytes:
            yield Target(f"certifying {name}, MB", proved.megabytes, megabytes)
    yield Target("the bare checker on those, at worst, s", slowest, _CHECKING)
