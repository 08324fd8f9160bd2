"""`count --total` beside tididi-cnf, the fastest counter that we know."""

from collections.abc import Iterator

from boards import Boards
from measure import PEER, Target, heading, measure, ours, require_same, row

# A board with quotas is given to linefree as its spec, and any other as a bare file.
_SPECS = {
    "3-colourings 12x12": "run2:12x12,diagonals=none,colours=3",
    "3-colourings 13x13": "run2:13x13,diagonals=none,colours=3",
    "maximal hard squares 12x12": "run2:12x12,diagonals=none,maximal",
}
BOARDS = (
    "8x8",
    "8x9",
    "hard squares 24x24",
    "kings 22x22",
    "knights 14x14",
    *_SPECS,
    "no three in line 6x6",
    "900 disks",
    "bremen_subgraph_300.hgr",
)
_START, _SHARE = 0.6, 1 / 5  # we may take so many seconds, and this share of tididi's
_TIMEOUT = 120


def compare(names: list[str], boards: Boards) -> Iterator[Target]:
    heading("board", "`--total`", "tididi")
    for name in names:
        if name not in BOARDS or not (name in _SPECS or boards.has(name)):
            continue
        board = _SPECS.get(name) or boards.file(name)
        total = ours("count", board, "--total")
        peer = measure([*PEER, "tididi", boards.written(board, "cnf")], _TIMEOUT)
        require_same(name, "total", total, peer)
        row(name, total, peer)
        allowed = _START + _SHARE * peer.seconds
        yield Target(f"{name} / (0.6 s + a fifth of tididi)", total.seconds / allowed, 1)
