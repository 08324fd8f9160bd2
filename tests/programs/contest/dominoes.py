"""The tilings of each rectangle, until a row `0 0`."""

from functools import cache


@cache
def ways(at, ahead):
    if at == rows * cols:
        return int(not ahead)
    if ahead & 1:
        return ways(at + 1, ahead >> 1)
    across = ways(at + 1, (ahead | 2) >> 1) if (at + 1) % cols and not ahead & 2 else 0
    return across + ways(at + 1, (ahead | 1 << cols) >> 1)


while (sides := input().split()) != ["0", "0"]:
    rows, cols = map(int, sides)
    ways.cache_clear()
    print(ways(0, 0))
