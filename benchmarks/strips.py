"""Long strips and their recurrences, as shares of Ganak's time for 8×8."""

from collections.abc import Iterator

from boards import Boards
from measure import Target, heading, ours, row

_FAR = {
    "bricks, 3x3x10^6": ("tiling:3x3x1000000,shape=XX,turns", 100_000_007, 0.03),
    "dominoes, 10x10^18": ("tiling:10x1e18,shape=XX,turns", 10**9 + 7, 0.03),
    "hard squares, 12x10^18": ("run2:12x1e18,diagonals=none", 10**8, 0.04),
    "dominoes, 14x10^18": ("tiling:14x1e18,shape=XX,turns", 10**9 + 7, 0.15),
}
_CHECKING = 5  # seconds


def compare(boards: Boards, ganak: float) -> Iterator[Target]:
    heading("strip", "s", "MB")
    works = {
        name: (["count", spec, "--total", "--modulus", modulus], share)
        for name, (spec, modulus, share) in _FAR.items()
    }
    recurrence = ["sequence", "run2:14x{n},diagonals=none", "--recurrence"]
    works["the recurrence of hard squares, 14 wide"] = recurrence, 0.15
    for name, (words, share) in works.items():
        run = ours(*words)
        row(name, run, f"{run.megabytes:.0f}")
        yield Target(f"{name} / Ganak on 8x8", run.seconds / ganak, share)
        yield Target(f"{name}, MB", run.megabytes, 1000)
    out = boards.folder / "recurrence"
    ours("sequence", "run3:4x{n}", "--recurrence", "--certify", "--out", out, repeats=1)
    yield Target("checking the recurrence of run3:4xn, s", ours("check", out).seconds, _CHECKING)
