"""Exact covers, by their total, beside xcover."""

from collections.abc import Iterator

from boards import Boards
from measure import PEER, Target, heading, measure, ours, require_same, row

# Each spec, with its target as a share of Ganak's time for 8×8.
COVERS = {
    "dominoes 12x12": ("tiling:12x12,shape=XX,turns", 0.02),
    "dominoes 16x16": ("tiling:16x16,shape=XX,turns", 0.04),
    "dominoes 22x22": ("tiling:22x22,shape=XX,turns", 0.5),
    "L-trominoes 12x12": ("tiling:12x12,shape=XX/X.,turns", 0.02),
    "tetrominoes 8x8": ("tiling:8x8,ominoes=4", 0.04),
    "pentominoes 15x4": ("tiling:15x4,ominoes=5,once", 0.04),
    "pentominoes 10x6": ("tiling:10x6,ominoes=5,once", None),
}
_LISTED = 3  # times what xcover takes to list the covers, where there is no share
_TIMEOUT = 60


def compare(names: list[str], boards: Boards, ganak: float) -> Iterator[Target]:
    """xcover is timed inside its process, after it has been compiled."""
    heading("board", "`--total`", "MB", "from a DLX file", "xcover")
    for name in names:
        spec, share = COVERS[name]
        file = boards.written(spec, "dlx")
        total, from_file = (ours("count", board, "--total") for board in (spec, file))
        require_same(name, "total", total, from_file)
        way = "xcover_memo" if share else "xcover_list"
        peer = measure([*PEER, way, boards.written(spec, "json")], _TIMEOUT, repeats=1)
        shown = str(peer)
        if peer.is_done:
            seconds = max(1, int(peer.figure("milliseconds"))) / 1000
            is_wrong = peer.figure("total") != total.figure("total")
            shown = f"{seconds:.2f}" + ", and another count" * is_wrong
            if not share:
                yield Target(f"{name} / xcover's list", total.seconds / seconds, _LISTED)
        row(name, total, f"{total.megabytes:.0f}", from_file, shown)
        if share:
            yield Target(f"{name} / Ganak on 8x8", total.seconds / ganak, share)
        if name == "dominoes 22x22":
            yield Target(f"{name}, MB", total.megabytes, 2000)
