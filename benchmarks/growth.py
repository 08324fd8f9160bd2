"""How the time for shares, chances and samples grows with the length of a path."""

from collections.abc import Iterator

from boards import Boards
from measure import Target, heading, ours, row

_PATHS = ("path of 1,000", "path of 10,000")
_DIGITS = 100  # ten times the numbers, each ten times as long
_SAMPLING = 15


def compare(boards: Boards) -> Iterator[Target]:
    heading("work", "1,000 cells", "10,000 cells")
    for work, command, options, flags, most in (
        ("`count --by-cell`", "count", "", ["--by-cell"], _DIGITS),
        ("`chance --by-cell`", "chance", "", ["--p", 0.01, "--by-cell"], _DIGITS),
        ("`sample`, of 100 cells", "sample", ",size=100", [], _SAMPLING),
    ):
        short, long = (ours(command, boards.with_options(n, options), *flags) for n in _PATHS)
        row(work, short, long)
        yield Target(f"{work}, 10,000 cells / 1,000", long.seconds / short.seconds, most)
