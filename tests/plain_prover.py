"""A sum-check prover by brute force, written from docs/format.md. It can also cheat."""

import hashlib
import json
from itertools import product
from math import comb, prod

import gmpy2
from support import brute_counts

from linefree.solvers.boards.board import Board
from linefree.verify.checker.check import PRIMES


def round_values(cells, lines, z, point, cell, p, extra_degree=0):
    """g summed over the cells that have no challenge yet, with `cell` at 0..d."""
    rest = [c for c in range(cells) if c != cell and c not in point]
    tied = [c for c in rest if any(c in line for line in lines)]

    def g(x):
        weights = prod(1 - v + z * v for v in x.values())
        return weights * prod(1 - prod(x[c] for c in line) for line in lines)

    return [
        sum(
            g({**point, cell: t, **dict(zip(tied, bits, strict=True))})
            for bits in product((0, 1), repeat=len(tied))
        )
        * pow(1 + z, len(rest) - len(tied), p)
        % p
        for t in range(2 + sum(cell in line for line in lines) + extra_degree)
    ]


def hashed(before, value):
    return hashlib.sha256(before + json.dumps(value).replace(" ", "").encode()).digest()


def at(values, r, p):
    nodes = range(len(values))
    return (
        sum(
            v * prod((r - j) * pow(i - j, -1, p) for j in nodes if j != i)
            for i, v in enumerate(values)
        )
        % p
    )


def cube(
    board,
    core=(),
    marked=(),
    weight=1,
    *,
    counts=None,
    order=None,
    adapt=False,
    extra_degree=0,
    lift=0,
):
    """A cube's entry. With `adapt`, every round is bent to sum to the running claim."""
    outside = [c for c in range(board.cells) if c not in core]
    alive = (line for line in board.lines if not set(line) & (set(core) - set(marked)))
    lines = {tuple(outside.index(c) for c in line if c not in core) for line in alive}
    lines = sorted(line for line in lines if not any(set(other) < set(line) for other in lines))
    n = len(outside)
    counts = counts or brute_counts(Board(n, lines))
    order = list(range(n)) if order is None else order
    transcripts = []
    while prod(PRIMES[: len(transcripts)]) <= comb(n, n // 2):
        p = PRIMES[len(transcripts)]
        digest = hashed(b"", ["linefree-certificate", 1, p, n, lines, core, marked, order, counts])
        z, point, rounds = int.from_bytes(digest) % p, {}, []
        claim = sum(count * z**k for k, count in enumerate(counts))
        for cell in order:
            values = round_values(len(set(order)), lines, z, point, cell, p, extra_degree)
            if adapt:
                values[0] = (claim - values[1]) % p
            values[0] += lift * p
            digest = hashed(digest, values)
            point[cell] = int.from_bytes(digest) % p
            claim = at(values, point[cell], p)
            rounds.append(list(map(str, values)))
        transcripts.append(rounds)
    proof = {"order": order, "counts": list(map(str, counts)), "transcripts": transcripts}
    return {"marked": list(marked), "weight": weight, **proof}


def table(board, cubes, core=(), symmetries=()):
    """A certificate whose table is the weighted sum of its cubes'."""
    counts = [0] * (board.cells + 2)
    for one in cubes:
        for k, count in enumerate(one["counts"], len(one["marked"])):
            counts[k] += one["weight"] * int(count)
    claim = {"counts": list(map(str, counts[:-1])), "core": core, "symmetries": symmetries}
    return document(board, "table", {**claim, "cubes": cubes})


def document(board, kind, claim):
    stated = {"spec": board.grid and board.name, "cells": board.cells, "lines": board.lines}
    whole = {"format": "linefree-certificate", "version": 1, "board": stated, "kind": kind}
    return json.loads(json.dumps({**whole, "claim": claim}))


# ---- The kind `sum` ----


def general_document(board, kind, claim, marked=(), unmarked=()):
    stated = {
        "spec": None,
        "cells": board.cells,
        "lines": board.lines,
        "quotas": [quota._asdict() for quota in board.quotas],
        "weights": board.weights if board.is_weighted else None,
        "only_size": board.size,
    }
    whole = {"format": "linefree-certificate", "version": 3, "board": stated, "kind": kind}
    claim = {"marked": marked, "unmarked": unmarked} | claim
    return json.loads(json.dumps({**whole, "claim": claim}))


def polynomial(lines, quotas, factors, order, x):
    """Straight from the manual. A quota's chance is a sum over all its subsets."""
    value = prod(1 - prod(x[c] for c in line) for line in lines if len(line) != 2)
    for cells, low, high in quotas:
        value *= sum(
            prod(x[c] if mark else 1 - x[c] for c, mark in zip(cells, marks, strict=True))
            for marks in product((0, 1), repeat=len(cells))
            if low <= sum(marks) <= high
        )
    for cell, (a, b) in enumerate(factors):
        others = [u for u in order[order.index(cell) + 1 :] if tuple(sorted((cell, u))) in lines]
        value *= a * (1 - x[cell]) + b * x[cell] * prod(1 - x[u] for u in others)
    return value


def sum_round(lines, quotas, factors, order, point, p, extra_degree=0):
    """The round of the first cell of the order that has no challenge yet."""
    cell, *rest = order[len(point) :]
    pairs = sum(tuple(sorted((cell, u))) in lines for u in point)
    longer = [line for line in lines if len(line) != 2] + [cells for cells, _, _ in quotas]
    degree = 1 + pairs + sum(cell in cells for cells in longer) + extra_degree
    points = [point | dict(zip(rest, x, strict=True)) for x in product((0, 1), repeat=len(rest))]
    return [
        sum(polynomial(lines, quotas, factors, order, x | {cell: t}) for x in points) % p
        for t in range(degree + 1)
    ]


def _cube_board(board, is_table, taken, loose):
    lines = {
        tuple(loose.index(c) for c in line if c in loose)
        for line in board.lines
        if set(line) <= {*taken, *loose}
    }
    lines = sorted(line for line in lines if not any(set(other) < set(line) for other in lines))
    quotas = set()
    for cells, low, high in board.quotas:
        if not (is_table and len(cells) == board.cells and not board.is_weighted):
            own, met = tuple(loose.index(c) for c in cells if c in loose), len(taken & set(cells))
            low, high = max(0, low - met), min(high - met, len(own))
            if low > high:
                lines = [()]
            elif (low, high) != (0, len(own)):
                quotas.add((own, low, high))
    return (lines, []) if () in lines else (lines, sorted(quotas))


def summed(
    board,
    is_table=True,
    factors=None,
    marked=(),
    unmarked=(),
    core=(),
    symmetries=(),
    cubes=(((), 1),),
    *,
    lie=lambda counts: counts,
    adapt=False,
    extra_degree=0,
):
    """A `sum` certificate. `lie` changes the first cube's counts, and `adapt` bends the rounds."""
    weights = board.weights if is_table else [0] * board.cells
    of_cell = factors or [(1, 1)] * board.cells
    decided = sorted([*core, *marked, *unmarked])
    loose = [c for c in range(board.cells) if c not in decided]
    order = list(range(len(loose)))[::-1]
    rules = [_cube_board(board, is_table, {*own, *marked}, loose) for own, _ in cubes]
    counts = []
    for lines, quotas in rules:
        row = [0] * (sum(weights[c] for c in loose) + 1)
        for x in product((0, 1), repeat=len(loose)):
            size = sum(weights[c] * mark for c, mark in zip(loose, x, strict=True))
            row[size] += polynomial(lines, quotas, [of_cell[c] for c in loose], order, x)
        counts.append(row if counts else lie(row))
    more = [] if board.is_plain else [board.quotas, board.weights, board.size]
    claimed = [[own, row] for (own, _), row in zip(cubes, counts, strict=True)]
    statement = ["linefree-certificate", 3, [board.cells, board.lines, *more], is_table, factors]
    digest, p = hashed(b"", [*statement, marked, unmarked, core, claimed]), 0
    while not gmpy2.is_prime(p):
        digest = hashed(digest, 0)
        p = int.from_bytes(digest[:16]) // 2 | 2**126 | 1
    first = hashed(digest, 0)
    z, sums, entries = int.from_bytes(first) % p, [0] * (sum(weights) + 1), []
    at_z = [(of_cell[c][0], of_cell[c][1] * z ** weights[c] % p) for c in loose]
    for (own, weight), row, (lines, quotas) in zip(cubes, counts, rules, strict=True):
        digest, point, rounds = hashed(first, [own, order]), {}, []
        claim = sum(count * z**k for k, count in enumerate(row))
        for cell in order:
            values = sum_round(lines, quotas, at_z, order, point, p, extra_degree)
            if adapt:
                values[0] = (claim - values[1]) % p
            digest = hashed(digest, values)
            point[cell] = int.from_bytes(digest) % p
            claim = at(values, point[cell], p)
            rounds.append(list(map(str, values)))
        proof = {"counts": list(map(str, row)), "order": order, "rounds": rounds}
        entries.append({"marked": own, "weight": weight, **proof})
        taken = {*own, *marked}
        for k, count in enumerate(row, sum(weights[c] for c in taken)):
            of_size = [
                q for q in board.quotas if len(q[0]) == board.cells and not board.is_weighted
            ]
            is_valid = board.size in (None, k) and all(q.min <= k <= q.max for q in of_size)
            if count and (is_valid or not is_table):
                sums[k] += weight * count * prod(of_cell[c][c in taken] for c in decided)
    claim = {
        "total": str(sum(sums)),
        "counts": list(map(str, sums)) if is_table else None,
        "factors": factors and [list(map(str, two)) for two in factors],
        "core": core,
        "symmetries": symmetries,
        "cubes": entries,
    }
    return general_document(board, "sum", claim, marked, unmarked)
