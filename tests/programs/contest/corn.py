"""Plant no two neighbours, on fertile squares only. Input: the sides, then rows of 1 and 0."""

rows, cols = map(int, input().split())
ways = {0: 1}
for _ in range(rows):
    fertile = int("".join(input().split()), 2)
    planted = [m for m in range(1 << cols) if not m & m << 1 and m & fertile == m]
    ways = {m: sum(n for above, n in ways.items() if not above & m) for m in planted}
print(sum(ways.values()) % 10**8)
