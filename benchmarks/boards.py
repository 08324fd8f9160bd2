"""The boards that are measured. Each is written to a JSON file, which every program then reads."""

import json
import math
import random
from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path

import measure
from measure import asked, ours

Lines = tuple[int, list]


def path(cells: int) -> Lines:
    return cells, [(cell, cell + 1) for cell in range(cells - 1)]


def star(cells: int) -> Lines:
    return cells, [(0, leaf) for leaf in range(1, cells)]


def random_tree(cells: int) -> Lines:
    rng = random.Random(1)
    return cells, [(rng.randrange(cell), cell) for cell in range(1, cells)]


def cubic(cells: int) -> Lines:
    """A random graph with three edges at each cell: stubs are paired until none is wasted."""
    rng = random.Random(1)
    while True:
        stubs = [stub // 3 for stub in rng.sample(range(3 * cells), 3 * cells)]
        edges = {frozenset(stubs[at : at + 2]) for at in range(0, len(stubs), 2)}
        if sum(map(len, edges)) == len(stubs):
            return cells, sorted(map(sorted, edges))


def partial_tree(cells: int, width: int) -> Lines:
    """Each new cell has three lines with cells of an earlier bag, and then joins that bag."""
    rng = random.Random(1)
    bags, lines = [tuple(range(width))], []
    for cell in range(width, cells):
        bag = rng.choice(bags)
        lines += [(*rng.sample(bag, rng.choice((1, 2))), cell) for _ in range(3)]
        bags.append((*rng.sample(bag, width - 1), cell))
    return cells, lines


def disks(cells: int, radius: float, seed: int = 1) -> Lines:
    """Random points of the unit square, of which the close ones exclude each other."""
    rng = random.Random(seed)
    points = [(rng.random(), rng.random()) for _ in range(cells)]
    pairs = combinations(range(cells), 2)
    return cells, [(a, b) for a, b in pairs if math.dist(points[a], points[b]) < radius]


def rectangles(side: int) -> Lines:
    pairs = list(combinations(range(side), 2))
    return side**2, [[side * r + c for r in rows for c in cols] for rows in pairs for cols in pairs]


def caps(dimensions: int) -> Lines:
    """The lines of the affine space over three elements."""
    points = list(product(range(3), repeat=dimensions))
    triples = combinations(range(len(points)), 3)
    return len(points), [
        triple
        for triple in triples
        if all(sum(axis) % 3 == 0 for axis in zip(*(points[i] for i in triple), strict=True))
    ]


def dense(cells: int, share: float) -> Lines:
    rng = random.Random(1)
    return cells, [rng.sample(range(cells), int(share * cells)) for _ in range(cells)]


def disguised_formula(variables: int) -> Lines:
    """A line for each variable's two literals, and for each clause of a formula with a model."""
    rng = random.Random(1)
    lines = [(2 * variable, 2 * variable + 1) for variable in range(variables)]
    while len(lines) < 5.2 * variables:
        clause = [2 * one + rng.randrange(2) for one in rng.sample(range(variables), 3)]
        if 0 < sum(literal % 2 for literal in clause) < 3:
            lines.append(clause)
    return 2 * variables, lines


def sparse(cells: int) -> Lines:
    rng = random.Random(1)
    return cells, [rng.sample(range(cells), rng.randint(2, 6)) for _ in range(cells)]


def of_spec(spec: str | Path) -> Lines:
    described = asked("board", spec)
    return described["cells"], described["lines"]


def shuffled(spec: str) -> Lines:
    cells, lines = of_spec(spec)
    names = random.Random(0).sample(range(cells), cells)
    return cells, [[names[cell] for cell in line] for line in lines]


def knights(side: int) -> str:
    return f"pattern:{side}x{side},shape=X../..X,turns"


MADE: dict[str, str | Callable[[], Lines]] = {
    **{f"{side}x{side}": f"{side}x{side}" for side in range(5, 10)},
    **{f"knights {side}x{side}": knights(side) for side in (12, 14, 16)},
    **{f"kings {side}x{side}": f"run2:{side}x{side}" for side in (15, 20, 22)},
    **{f"hard squares {n}x{n}": f"run2:{n}x{n},diagonals=none" for n in (22, 24, 26)},
    **{f"queens {n}x{n}": f"any2:{n}x{n},diagonals=all" for n in (11, 20)},
    **{f"no three in line {n}x{n}": f"collinear3:{n}x{n}" for n in (6, 7, 8, 10)},
    **{f"progressions in 1..{n}": f"pattern:1x{n},shape=XXX,scaled" for n in (44, 50)},
    **{f"queen domination {n}x{n}": f"any2:{n}x{n},diagonals=all,dominating" for n in (8, 10)},
    **{f"cubic graph of {n}": lambda n=n: cubic(n) for n in (120, 160, 190, 200)},
    **{spec: spec for spec in ("8x9", "run3:10x10", "run3:12x12", "run3:13x13", "run3:4x300")},
    **{spec: spec for spec in ("run5:15x15", "run5:19x19", "run4:4x4x4")},
    "no 2x2 block 20x20": "pattern:20x20,shape=XX/XX",
    "no square 8x8": "pattern:8x8,shape=XX/XX,scaled",
    "no rectangle 7x7": lambda: rectangles(7),
    "no rectangle 11x11": lambda: rectangles(11),
    "dense, 300 cells": lambda: dense(300, 0.4),
    "a formula of 250 variables": lambda: disguised_formula(250),
    "sparse, 5,000 cells": lambda: sparse(5_000),
    "grid domination 14x14": "run2:14x14,diagonals=none,dominating",
    "caps in 4 dimensions": lambda: caps(4),
    "path of 1,000": lambda: path(1_000),
    "path of 10,000": lambda: path(10_000),
    "tree of 3,000": lambda: random_tree(3_000),
    "star of 3,000": lambda: star(3_000),
    "partial 8-tree of 400": lambda: partial_tree(400, 8),
    "400 disks": lambda: disks(400, 0.07),
    "900 disks": lambda: disks(900, 0.06, seed=2),
    "1,000 disks": lambda: disks(1_000, 0.05),
    "shuffled 8x8": lambda: shuffled("8x8"),
    "shuffled knights 14x14": lambda: shuffled(knights(14)),
}
"""Any other name is that of a published file, which is not part of this project."""


class Boards:
    """Writes boards into `folder`. Published files are looked for in `published`."""

    def __init__(self, folder: Path, published: Path | None) -> None:
        self.folder, self._published = folder, published

    def has(self, name: str) -> bool:
        return name in MADE or bool(self._published and (self._published / name).exists())

    def file(self, name: str) -> Path:
        """It has only cells and lines, so that no program learns more than another."""
        if measure.is_rehearsal:
            name = "5x5"
        file = self.folder / f"{''.join(filter(str.isalnum, name))}.json"
        if not file.exists():
            source = MADE.get(name) or self._published / name
            if name.startswith("data."):  # Steiner triple systems, which have no header
                source = f"{source},format=steiner"
            cells, lines = source() if callable(source) else of_spec(source)
            distinct = sorted({tuple(sorted(line)) for line in lines})
            file.write_text(json.dumps({"cells": cells, "lines": distinct}))
        return file

    def written(self, board: str | Path, format: str) -> Path:
        """A spec or a file in another format, with its quotas."""
        name = board.stem if isinstance(board, Path) else "".join(filter(str.isalnum, board))
        file = self.folder / f"written-{name}.{format}"
        if not file.exists():
            ours("board", board, "--to", format, "--out", file, repeats=1)
        return file

    def with_options(self, name: str, options: str) -> str:
        return f"{self.file(name)}{'' if measure.is_rehearsal else options}"
