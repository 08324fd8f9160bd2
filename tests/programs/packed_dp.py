"""A user's DP whose state is one integer: `python packed_dp.py ROWS COLS RUN`.

For each direction the state holds a queue of run lengths, three bits to a cell. Tests plant bugs in
copies of it.
"""

import sys
from collections import Counter

STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


def room(r, c, step, rows, cols):
    """How many more cells follow (r, c) in a direction."""
    down, right = step
    to_side = (rows, cols - 1 - c, c)[right]
    return min(rows - 1 - r, to_side) if down else to_side


def count(rows, cols, run):
    width = rows * cols + 1  # the bits of each count in a packed polynomial
    steps = [(step, stride) for step in STEPS if (stride := step[0] * cols + step[1])]
    layer = {0: 1}
    for cell in range(rows * cols):
        rooms = [(room(*divmod(cell, cols), step, rows, cols), stride) for step, stride in steps]
        following = Counter()
        for state, counts in layer.items():
            unmarked = marked = shift = longest = 0
            for ahead, stride in rooms:
                queue = state >> shift & (1 << 3 * stride) - 1
                length = (queue & 7) + 1
                longest = max(longest, length)
                unmarked |= queue >> 3 << shift
                if ahead and length + ahead >= run:
                    marked |= length << shift + 3 * (stride - 1)
                shift += 3 * stride
            following[unmarked] += counts
            if longest < run:
                key = unmarked | marked
                following[key] += counts << width
        layer = following
    packed = sum(layer.values())
    return [packed >> k * width & (1 << width) - 1 for k in range(width)]


if __name__ == "__main__":
    print(count(*map(int, sys.argv[1:])))
