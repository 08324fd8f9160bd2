"""A user's DP, as a function: the ways to place k kings. Tests plant bugs in copies of it."""

from collections import Counter


def kings(cols, rows):
    fitting = [row for row in range(1 << cols) if not row & row << 1]
    ways = {row: Counter({0: 1}) for row in [0]}
    for _ in range(rows):
        after = {row: Counter() for row in fitting}
        for row in fitting:
            for above, table in ways.items():
                if not above & (row | row << 1 | row >> 1):
                    for k, n in table.items():
                        after[row][k + row.bit_count()] += n
        ways = after
    return sum(ways.values(), Counter())
