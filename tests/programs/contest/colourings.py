"""The proper colourings of a graph. Input: vertices, edges and colours, then the edges, from 0."""

n, m, colours = map(int, input().split())
edges = [sum(1 << int(end) for end in input().split()) for _ in range(m)]
independent = [all(s & edge != edge for edge in edges) for s in range(1 << n)]
ways = [1] + [0] * ((1 << n) - 1)
for _ in range(colours):
    ways = [
        sum(ways[s ^ part] for part in range(s + 1) if part & s == part and independent[part])
        for s in range(1 << n)
    ]
print(ways[-1])
