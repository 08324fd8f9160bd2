"""What shares, chances and samples cost, beside counting."""

from collections.abc import Iterator
from pathlib import Path

from boards import Boards
from measure import Target, asked, heading, ours, row

_SQUARES = "run2:20x20,diagonals=none"
FAULT_TREES = ("chinese", "ftr10", "isp9603", "baobab2", "das9204")


def compare(boards: Boards, published: Path | None, ganak: float) -> Iterator[Target]:
    heading("work", "s", "MB", "beside", "s")
    total = ours("count", _SQUARES, "--total")
    for work, words in (
        ("`--by-cell` of hard squares 20x20", ["count", _SQUARES, "--by-cell"]),
        ("1,000 samples of hard squares 20x20", ["sample", _SQUARES, "--n", 1000]),
    ):
        run = ours(*words)
        row(work, run, f"{run.megabytes:.0f}", "`--total`", total)
        yield Target(f"{work} / `--total`", run.seconds / total.seconds, 5)
    work, run = "100 samples of `8x8,size=40`", ours("sample", "8x8,size=40", "--n", 100)
    row(work, run, f"{run.megabytes:.0f}", "Ganak on 8x8", f"{ganak:.2f}")
    yield Target(f"{work} / Ganak on 8x8", run.seconds / ganak, 1)
    yield Target(f"{work}, MB", run.megabytes, 4000)
    ratios = {}
    for name in FAULT_TREES if published else ():
        tree, chances = published / f"{name}.cuts.hgr", Path(boards.folder, f"{name}.csv")
        labels = enumerate(asked("board", tree)["labels"])
        chances.write_text("".join(f"{label},{(1 + at % 97) / 1000}\n" for at, label in labels))
        run, table = ours("chance", tree, "--p", chances), ours("count", tree)
        row(f"`chance` of {name}, unequal", run, f"{run.megabytes:.0f}", "its table", table)
        ratios[name] = run.seconds / (1.5 * table.seconds + 0.3)
    if worst := max(ratios, key=ratios.get, default=None):
        yield Target(f"`chance` / (1.5 × the table + 0.3 s), at worst ({worst})", ratios[worst], 1)
