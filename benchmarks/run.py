"""linefree beside Ganak, d4 and Graphillion, and the speed targets as ratios in the same run.

    pip install -e '.[peers]' && python benchmarks/run.py --plot docs/growth.svg

It prints Markdown, and exits 1 if answers differ or a target is missed. linefree counts every F(k);
the peers count the total alone.
"""

import argparse
import json
import math
import random
import sys
import tempfile
from pathlib import Path

from measure import LINEFREE, Run, measure

PEERS = {
    "Ganak": "ganak",
    "d4": "d4",
    "Graphillion, rows": "graphillion:rows",
    "Graphillion, angle": "graphillion:angle",
    "Graphillion, our order": "graphillion:ours",
}
SQUARES = ("5x5", "6x6", "7x7", "8x8", "9x9")
BOARDS = {
    **{spec: spec for spec in SQUARES},
    "Connect Four": "run4:6x7",
    "hard squares 15x15": "run2:15x15,diagonals=none",
    "kings 15x15": "run2:15x15",
    "queens 10x10": "any2:10x10,diagonals=all",
    "random, 90 cells": "sparse.json",
    "tree, 2047 cells": "tree.json",
}


def made_boards(folder: Path) -> None:
    rng = random.Random(0)
    names = rng.sample(range(64), 64)
    for name, cells, lines in (
        ("sparse", 90, [rng.sample(range(90), 3) for _ in range(90)]),
        ("tree", 2047, [(cell, (cell - 1) // 2) for cell in range(1, 2047)]),
        ("shuffled", 64, [[names[c] for c in line] for line in asked("board", "8x8")["lines"]]),
    ):
        (folder / f"{name}.json").write_text(json.dumps({"cells": cells, "lines": lines}))


def asked(*words: object) -> dict:
    """From another process, since a child's peak memory starts from its parent's."""
    return json.loads(measure([*LINEFREE, *words, "--json"], 600).output)


def for_peers(board: str | Path, path: Path) -> dict:
    """Write the board with the orders for Graphillion. Only a grid has an order by angle."""
    described, planned = asked("board", board), asked("count", board, "--plan")["order"]
    cells = range(described["cells"])
    orders = {"rows": list(cells), "ours": list(dict.fromkeys([*planned, *cells]))}
    if isinstance(board, str):
        rows, cols = map(int, board.split(":")[-1].split(",")[0].split("x"))

        def angle(cell: int) -> tuple[float, float]:
            y, x = cell // cols - (rows - 1) / 2, cell % cols - (cols - 1) / 2
            return math.atan2(y, x), math.hypot(y, x)

        orders["angle"] = sorted(cells, key=angle)
    path.write_text(json.dumps(described | {"orders": orders}))
    return orders


def compare(name: str, folder: Path, timeout: float) -> dict[str, Run]:
    board = folder / BOARDS[name] if BOARDS[name].endswith(".json") else BOARDS[name]
    orders = for_peers(board, folder / "peer.json")
    runs = {"linefree": measure([*LINEFREE, "count", board], timeout, 5)}
    for title, peer in PEERS.items():
        if peer.partition(":")[2] in ("", *orders):
            command = [
                sys.executable,
                Path(__file__).with_name("peers.py"),
                peer,
                folder / "peer.json",
            ]
            runs[title] = measure(command, timeout * (1 + 2 * (name == "8x8")))
    if len({run.total for run in runs.values() if run.ending == "done"}) > 1:
        sys.exit(f"the answers for {name} differ: {runs}")
    return runs


def targets(eight: dict[str, Run], folder: Path) -> list[tuple[str, float, float]]:
    """Each target, its figure, and the most that it may be. A time-out counts as a peer's time."""

    def ours(*words: object, repeats: int = 5) -> Run:
        run = measure([*LINEFREE, *words], 600, repeats)
        if run.ending != "done":
            sys.exit(f"linefree {words} {run.ending}: {run.output}")
        return run

    count, ganak = eight["linefree"], eight["Ganak"].seconds
    one, two, tight = (
        ours("count", "9x9", *flag) for flag in (["--jobs", 1], ["--jobs", 2], ["--memory", "1G"])
    )
    shuffled = ours("count", folder / "shuffled.json")
    if len({one.output, two.output, tight.output}) > 1 or shuffled.total != count.total:
        sys.exit("our own tables differ")
    export = ours("export", "8x8", "--out", folder / "proofs", repeats=1)
    check = ours("check", folder / "proofs" / "run5-8x8-table.cert.json")
    (folder / "table.txt").write_text(count.output)
    audit = ours("audit", folder / "table.txt", "--board", "8x8")
    return [
        (
            "count 8x8 / the fastest model counter",
            count.seconds / min(ganak, eight["d4"].seconds),
            1 / 25,
        ),
        (
            "count 8x8 / Graphillion in its fastest order",
            count.seconds
            / min(run.seconds for name, run in eight.items() if "Graphillion" in name),
            1 / 10,
        ),
        ("count 8x8, MB", count.megabytes, 400),
        ("shuffled cells / count 8x8", shuffled.seconds / count.seconds, 3),
        ("count run3:4x300 / count 8x8", ours("count", "run3:4x300").seconds / count.seconds, 10),
        ("count 9x9 / Ganak on 8x8", two.seconds / ganak, 1),
        ("count 9x9, two jobs / one", two.seconds / one.seconds, 1 / 1.6),
        ("count 9x9 --memory 1G, MB", tight.megabytes, 1000),
        ("export 8x8 / Ganak on 8x8", export.seconds / ganak, 1),
        ("export 8x8, MB", export.megabytes, 1500),
        ("check of all F_8, s", check.seconds, 0.5),
        ("audit of all F_8, s", audit.seconds, 1),
        ("verify, s", ours("verify", repeats=1).seconds, 30),
    ]


def plot(results: dict[str, dict[str, Run]], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "growth"}
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
    for title in ("linefree", *PEERS):
        runs = {spec: results[spec][title] for spec in SQUARES if spec in results}
        done = {spec: run.seconds for spec, run in runs.items() if run.ending == "done"}
        axes.semilogy(
            list(done), list(done.values()), "o-", label=title, lw=1 + 2 * (title == "linefree")
        )
    axes.set(xlabel="five in a row on", ylabel="seconds, whole process")
    axes.set_title(
        "linefree counts every F(k), the others the total; time-outs are left out", size=10
    )
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "--timeout", type=float, default=60, help="seconds; three times that on 8x8"
    )
    parser.add_argument("--only", nargs="+", choices=BOARDS, default=list(BOARDS), metavar="BOARD")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    options = parser.parse_args()
    results = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        made_boards(folder)
        asked("count", "8x8", "--certify")  # so that the compiled code is cached
        row("board", "linefree", *PEERS)
        row(*["---"] * (2 + len(PEERS)))
        for board in options.only:
            results[board] = compare(board, folder, options.timeout)
            row(board, *(results[board].get(title, "") for title in ("linefree", *PEERS)))
        figures = targets(results["8x8"], folder) if "8x8" in results else []
    print("\n| target | measured | at most | met |\n| --- | --- | --- | --- |")
    for target, figure, most in figures:
        row(target, f"{figure:.3g}", f"{most:.4g}", "yes" if figure <= most else "**no**")
    if options.plot:
        plot(results, options.plot)
    return int(any(figure > most for _, figure, most in figures))


if __name__ == "__main__":
    sys.exit(main())
