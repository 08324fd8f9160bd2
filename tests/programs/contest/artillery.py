"""The most guns on the plains P, none within two squares of another in a row or a column."""

rows, cols = map(int, input().split())
best = {(0, 0): 0}
for _ in range(rows):
    hills = int(input().replace("P", "0").replace("H", "1"), 2)
    placed = [m for m in range(1 << cols) if not m & (m << 1 | m << 2 | hills)]
    after = {}
    for (far, near), guns in best.items():
        for m in placed:
            if not m & (far | near):
                after[near, m] = max(after.get((near, m), 0), guns + m.bit_count())
    best = after
print(max(best.values()))
