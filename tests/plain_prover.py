"""A sum-check prover by brute force, written from docs/certificates.md. It can also cheat."""

import hashlib
import json
from itertools import product
from math import comb, prod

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
