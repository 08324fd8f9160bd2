"""The ways to place n queens, with n as the only argument."""

import sys

n = int(sys.argv[1])


def ways(row, cols, rising, falling):
    free = (1 << col for col in range(n) if not (cols | rising | falling) >> col & 1)
    placed = (ways(row + 1, cols | q, (rising | q) << 1, (falling | q) >> 1) for q in free)
    return 1 if row == n else sum(placed)


print(ways(0, 0, 0, 0))
