"""`count` beside tididi, Ganak, d4 and Graphillion."""

from collections.abc import Iterator

from boards import Boards
from measure import PEER, Run, Target, heading, measure, ours, require_same, row

PEERS = {"tididi": "tididi", "Ganak": "ganak", "d4": "d4", "Graphillion": "graphillion"}
BOARDS = (
    "5x5",
    "6x6",
    "7x7",
    "8x8",
    "9x9",
    "knights 12x12",
    "knights 14x14",
    "kings 20x20",
    "hard squares 22x22",
    "no 2x2 block 20x20",
    "run3:12x12",
    "queens 11x11",
    "no three in line 7x7",
    "progressions in 1..44",
    "cubic graph of 120",
    "cubic graph of 160",
    "path of 10,000",
    "tree of 3,000",
    "star of 3,000",
    "partial 8-tree of 400",
    "400 disks",
    "anna.col",
    "miles250.col",
    "homer.col",
    "bremen_subgraph_300.hgr",
)
TREE_LIKE = ("tree of 3,000", "star of 3,000", "partial 8-tree of 400", "homer.col")
_LAG, _SLOW_PEERS = 0.6, 1.5  # seconds
_LONG_TIMEOUT = 180

Results = dict[str, dict[str, Run]]


def compare(names: list[str], boards: Boards, timeout: float) -> Results:
    """A peer is stopped at `timeout`, or once it has clearly lost, whichever is later."""
    results: Results = {}
    heading("board", "`--total`", "MB", "table", *PEERS)
    for name in names:
        file = boards.file(name)
        total = ours("count", file, "--total")
        runs = results[name] = {"total": total}
        runs["table"] = ours("count", file)
        for title, peer in PEERS.items():
            limit = max(timeout, total.seconds + _LAG)
            if title == "Ganak" and (name == "8x8" or name in TREE_LIKE):
                limit = _LONG_TIMEOUT  # other targets are shares of this time
            own = boards.written(file, "cnf") if title == "tididi" else file
            runs[title] = measure([*PEER, peer, own], limit)
        require_same(name, "total", *runs.values())
        row(name, total, f"{total.megabytes:.0f}", runs["table"], *(runs[title] for title in PEERS))
    return results


def targets(results: Results) -> Iterator[Target]:
    """A peer that was stopped counts with the time that it had used."""
    fastest = {
        name: min(runs[peer].seconds for peer in PEERS if runs[peer].ending != "failed")
        for name, runs in results.items()
    }
    lags = {name: runs["total"].seconds - fastest[name] for name, runs in results.items()}
    worst = max(lags, key=lags.__getitem__)
    yield Target(f"`--total` behind the fastest peer, at worst ({worst}), s", lags[worst], _LAG)
    shares = {n: results[n]["total"].seconds / s for n, s in fastest.items() if s > _SLOW_PEERS}
    if shares:
        worst = max(shares, key=shares.__getitem__)
        what = f"`--total` / the fastest peer where all need over 1.5 s, at worst ({worst})"
        yield Target(what, shares[worst], 1)
    for name, question in (("5x5", "table"), ("anna.col", "total")):
        if name in results:
            yield Target(f"the {question} of {name}, s", results[name][question].seconds, 0.3)
            yield Target(f"the {question} of {name}, MB", results[name][question].megabytes, 60)
    for name in filter(results.__contains__, TREE_LIKE):
        share = results[name]["table"].seconds / results[name]["Ganak"].seconds
        yield Target(f"the table of {name} / Ganak's total", share, 1)


def shares_of_ganak(eight: dict[str, Run], boards: Boards) -> Iterator[Target]:
    """The targets that are stated beside Ganak's time for 8×8."""
    count, ganak = eight["table"], eight["Ganak"].seconds
    yield Target("the table of 8x8 / Ganak on 8x8", count.seconds / ganak, 1 / 25)
    yield Target("the table of 8x8, MB", count.megabytes, 400)
    for name, flag, share in (
        ("hard squares 26x26", "--total", 0.25),
        ("knights 16x16", "--total", 0.3),
        ("run3:13x13", "--top", 0.4),
    ):
        run = ours("count", boards.file(name), flag)
        yield Target(f"`{flag}` of {name} / Ganak on 8x8", run.seconds / ganak, share)
        yield Target(f"`{flag}` of {name}, MB", run.megabytes, 1000)
    for name, flags in (("8x8", []), ("knights 14x14", ["--total"])):
        runs = [ours("count", boards.file(one), *flags) for one in (f"shuffled {name}", name)]
        require_same(name, "total", *runs)
        yield Target(f"shuffled {name} / in row order", runs[0].seconds / runs[1].seconds, 3)
    long = ours("count", "run3:4x300")
    yield Target("the table of run3:4x300 / that of 8x8", long.seconds / count.seconds, 10)
    one, two = (ours("count", "9x9", "--jobs", jobs, "--memory", "1G") for jobs in (1, 2))
    require_same("9x9", "total", one, two)
    yield Target("the table of 9x9 / Ganak on 8x8", two.seconds / ganak, 1)
    yield Target("the table of 9x9, two jobs / one", two.seconds / one.seconds, 1 / 1.6)
    yield Target("the table of 9x9 with `--memory 1G`, MB", two.megabytes, 1000)
