"""The most edges of a tree of which no two meet. Input: n, then the edges, from 1."""

n = int(input())
around = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    around[u].append(v)
    around[v].append(u)
order, parent = [1], [0] * (n + 1)
for u in order:
    for v in around[u]:
        if v != parent[u]:
            parent[v] = u
            order.append(v)
matched = {0}
for u in reversed(order):
    if u not in matched and parent[u] not in matched:
        matched |= {u, parent[u]}
print(len(matched) // 2)
