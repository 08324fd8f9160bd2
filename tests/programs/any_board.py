"""A user's counter for any board: `python any_board.py BOARD.json`, by inclusion-exclusion."""

import json
import sys
from collections import Counter
from math import comb
from pathlib import Path

board = json.loads(Path(sys.argv[1]).read_text())
n, signs = board["cells"], Counter({frozenset(): 1})
for line in board["lines"]:
    for union, sign in list(signs.items()):
        signs[union.union(line)] -= sign
print(
    [
        sum(s * comb(n - len(u), k - len(u)) for u, s in signs.items() if len(u) <= k)
        for k in range(n + 1)
    ]
)
