"""A user's row-by-row DP: `python row_dp.py ROWS COLS RUN`. Tests plant bugs in copies of it."""

import sys
from collections import Counter, defaultdict

ROWS, COLS, RUN = map(int, sys.argv[1:])
SLOPES = (0, 1, -1)


def mark(state, r, c, marked):
    """A state holds the run across, and the runs that may go on into a later cell."""
    across, runs = state[0], dict(state[1])
    across = (across + 1) * marked
    lengths = [across]
    for slope in SLOPES:
        length = (runs.pop((r, c, slope), 0) + 1) * marked
        lengths.append(length)
        room = min(ROWS - 1 - r, (ROWS, COLS - 1 - c, c)[slope])
        if length and length + room >= RUN:
            runs[r + 1, c + slope, slope] = length
    if max(lengths) < RUN:
        return across * (c + 1 < COLS), frozenset(runs.items())
    return None


layer = {(0, frozenset()): Counter({0: 1})}
for r in range(ROWS):
    for c in range(COLS):
        following = defaultdict(Counter)
        for state, counts in layer.items():
            for marked in (0, 1):
                if after := mark(state, r, c, marked):
                    following[after].update({k + marked: n for k, n in counts.items()})
        layer = following
for k, count in sorted(sum(layer.values(), Counter()).items()):
    print(f"F({k}) = {count}")
