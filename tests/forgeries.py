"""Certificates that each break one rule of the checker. Each is its files, by name."""

import json
from math import comb
from pathlib import Path

from plain_prover import cube, document, table
from support import brute_counts, free_sets

from linefree.solvers.blockers.refutation import refute
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.verify.checker import check

THREE = parse_spec("run3:3x3")
PATH = Board(5, [[0, 1], [1, 2], [2, 3]])
MIRROR = [3, 2, 1, 0, 4]
WIDE = Board(140, [])
SIX = free_sets(THREE, 6)
ROWS = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]

# The manual's example. Groups 0 to 3 are the lines, and group 4 is the ring.
RING_AND_PAIR = Board(5, [[0, 1], [0, 2], [1, 2], [3, 4]])
IF_MARKED, IF_UNMARKED = [1, [[0, 1], [1, 1]]], [1, [[2, 1]]]
RING = {"cells": [0, 1, 2], "most": 1, "proof": [0, IF_MARKED, IF_UNMARKED]}
SUM = [1, [[3, 1], [4, 1]]]
HALVES = [2, [[0, 1], [1, 1], [2, 1]]]  # shows the ring's bound with no fork
NO_SETS = {"on": Board(2, [[]]), "groups": [], "proof": [[0, [[0, 1]]]]}


def files(certificate, **changes):
    """`changes` replace keys of the claim, or else of the certificate."""
    for key, value in changes.items():
        (certificate["claim"] if key in certificate["claim"] else certificate)[key] = value
    return {"a.json": json.dumps(certificate)}


def packing(k=7, lines=ROWS, **changes):
    return files(document(THREE, "packing", {"k": k, "packing": lines}), **changes)


def bound(k=3, groups=(RING,), proof=(SUM,), on=RING_AND_PAIR, **changes):
    return files(
        document(on, "bound", {"k": k, "groups": groups, "proof": proof}),
        **{"version": 2} | changes,
    )


def ring(*proof, **changes):
    """The bound, with another proof or statement of its one group."""
    return bound(groups=[RING | {"proof": proof or RING["proof"]} | changes])


def at_least(k, *witnesses, **changes):
    claim = {"k": k, "count": str(len(witnesses)), "witnesses": witnesses}
    return files(document(THREE, "at-least", claim), **changes)


def count(k=6, witnesses=SIX, marked=(), unmarked=(), lrat=None, on=THREE, **changes):
    """`lrat` is a proof's text, or a function of the honest proof's rows and the clauses."""
    order = tuple(range(on.cells))
    plain = check.Board(on.cells, frozenset(on.lines), "")
    clauses = list(check.cnf_clauses(plain, k, marked, unmarked, witnesses, order))
    if not isinstance(lrat, str):
        rows = refute(clauses)[1]
        lrat = "\n".join(lrat(rows, clauses) if lrat else rows)
    claim = {"k": k, "count": str(len(witnesses)), "marked": marked, "unmarked": unmarked}
    claim |= {"witnesses": witnesses, "order": order, "proof": "a"}
    side = {"a.cnf": "\n".join(check.dimacs(clauses, on.cells)), "a.lrat": lrat}
    return side | files(document(on, "count", claim), **changes)


def whole(board=PATH, **how):
    return files(table(board, [cube(board, **how)]))


def split(cubes=(((), 1), ((1,), 2), ((1, 2), 1)), core=(1, 2), symmetry=MIRROR, **changes):
    made = [cube(PATH, core, marked, weight) for marked, weight in cubes]
    return files(table(PATH, made, core, [symmetry]), **changes)


def edited(honest, change):
    certificate = json.loads(honest["a.json"])
    change(certificate["claim"])
    return honest | files(certificate)


def transplanted(source, target=None):
    """The first cube of `target`, with the transcripts of `source`."""
    return edited(target or whole(), lambda claim: claim["cubes"][0].update(transcripts=source))


def wide(raised=0):
    return whole(WIDE, counts=[comb(140, k) - raised * (k == 70) for k in range(141)])


def top_row_core(false_counts):
    """The cube that marks the whole top row completes a line inside the core."""
    marks = [[c for c in range(3) if bits >> c & 1] for bits in range(8)]
    cubes = [cube(THREE, (0, 1, 2), marked) for marked in marks[:-1]]
    last = cube(THREE, (0, 1, 2), marks[-1], counts=false_counts, adapt=bool(false_counts))
    return files(table(THREE, [*cubes, last], (0, 1, 2)))


SHIFTED = [1, 5, 6, 4, 0, 0]  # PATH has 1, 5, 7, 3: the total is kept
assert sum(SHIFTED) == sum(brute_counts(PATH)) and brute_counts(PATH) != SHIFTED
PAIR = Board(2, [[0, 1]])

HONEST = {
    "packing": packing,
    "bound": bound,
    "bound by fractions": lambda: ring(HALVES),
    "bound with forks in both branches": lambda: ring(
        3, 0, 1, [0, [[0, 1]]], IF_MARKED, IF_UNMARKED, 0, IF_MARKED, 1, HALVES, [1, []]
    ),
    "bound with a group listed twice": lambda: bound(proof=[[2, [[3, 2], [4, 1], [4, 1]]]]),
    "bound on a board with an empty line": lambda: bound(0, **NO_SETS),
    "at least": lambda: at_least(6, *SIX),
    "count": count,
    "count of none": lambda: count(7, []),
    "count beyond the board": lambda: count(10, []),
    "count with fixed cells": lambda: count(6, [w for w in SIX if 0 in w], (0,), (4,)),
    "comments, blank rows and deletions": lambda: count(
        lrat=lambda rows, cnf: [
            "c a comment",
            "",
            f"9000 {' '.join(map(str, cnf[0]))} 0 1 0",
            "9000 d 9000 9000 0",
            *rows,
        ]
    ),
    "an id used again after its deletion": lambda: count(10, [], lrat="9 d 1 0\n1 0 9 0"),
    "table with nested lines": lambda: whole(Board(4, [[1, 2], [0, 1, 2], [1, 2, 3]])),
    "table": whole,
    "table by cubes": split,
    "table with a line inside the core": lambda: top_row_core(None),
    "table under two primes": wide,
}

# Each with the words of the one rule that rejects it.
FORGED = {
    "an unknown version": ("version is unknown", lambda: packing(version=2)),
    "an unknown kind": ("kind must be", lambda: packing(kind="oracle")),
    "an unknown kind of version 2": ("kind must be", lambda: bound(kind="Bound")),
    "an extra key": ("must have the keys", lambda: packing(trusted=True)),
    "a repeated key": (
        "repeats a key",
        lambda: {"a.json": packing()["a.json"].replace('"k": 7', '"k": 3, "k": 7')},
    ),
    "true for an integer": ("whole number", lambda: packing(version=True)),
    "a float for an integer": ("whole number", lambda: packing(7.0)),
    "a negative size": ("whole number", lambda: bound(-1, **NO_SETS)),
    "a bound of version 1": ("version is unknown", lambda: bound(version=1)),
    "a bound of version 0": ("version is unknown", lambda: bound(version=0)),
    "a bound one too low": ("do not give its bound", lambda: bound(2)),
    "a group one too low": ("do not give its bound", lambda: ring(most=0)),
    "a group with a cell added": ("do not give its bound", lambda: ring(cells=[0, 1, 2, 3])),
    "a group's branches swapped": ("do not give", lambda: ring(0, IF_UNMARKED, IF_MARKED)),
    "a leaf of no weight at all": ("do not give", lambda: bound(1, [], [[0, []]])),
    "a cell's load taken beyond its worth": (
        "do not give its bound",
        lambda: bound(1, [], [[1, [[0, 1], [1, 1]]]], Board(3, [[0], [0, 1]])),
    ),
    "a marked cell left out of the count": (
        "do not give its bound",
        lambda: bound(1, [], [0, [1, []], [1, []]], Board(1, [])),
    ),
    "a group that rests on itself": (
        "unknown group",
        lambda: bound(2, [RING | {"most": 0, "proof": [[1, [[4, 1]]]]}]),
    ),
    "a group that rests on a later one": (
        "unknown group",
        lambda: bound(groups=[RING | {"proof": [[1, [[5, 1]]]]}, RING]),
    ),
    "a group counted from the end": ("whole number", lambda: bound(proof=[[1, [[3, 1], [-1, 1]]]])),
    "a negative weight": ("whole number", lambda: bound(proof=[[1, [[3, 2], [4, 1], [3, -1]]]])),
    "a negative scale": (
        "whole number",
        lambda: bound(1, [], [0, [0, [[0, 1]]], 1, [-1, [[1, 3]]], [1, []]], Board(2, [[0], [1]])),
    ),
    "an object for the groups": ("must be a list", lambda: bound(0, **NO_SETS | {"groups": {}})),
    "a group that repeats a cell": (
        "repeats a cell",
        lambda: bound(groups=[RING, {"cells": [0, 0], "most": 2, "proof": [[1, []]]}]),
    ),
    "a fractional most": ("whole number", lambda: ring(most=1.0)),
    "an object for a packing": ("must be a list", lambda: packing(10, {})),
    "a fractional weight": ("whole number", lambda: bound(proof=[[1, [[3, 1.0], [4, 1]]]])),
    "a leaf of three parts": ("list of two", lambda: bound(proof=[[*SUM, 0]])),
    "a weight of three parts": ("list of two", lambda: bound(proof=[[1, [[3, 1, 0], [4, 1]]]])),
    "a tree without its last branch": (
        "ends before its tree",
        lambda: bound(1, [], [0, [0, [[0, 1]]]], Board(2, [[0]])),
    ),
    "a tree with no node": ("ends before its tree", lambda: bound(0, [], [])),
    "a leaf after the tree": ("goes on after", lambda: bound(proof=[SUM, SUM])),
    "a fork on a fixed cell": ("fixed already", lambda: ring(0, 0, IF_MARKED, IF_UNMARKED)),
    "a fork past the board": ("not a cell", lambda: ring(5, HALVES, HALVES)),
    "an empty line packed twice": (
        "repeats a line",
        lambda: files(document(Board(1, [[]]), "packing", {"k": 0, "packing": [[], []]})),
    ),
    "a line packed twice": ("repeats a line", lambda: packing(6, [*ROWS, ROWS[0]])),
    "a cell both marked and unmarked": ("both marked", lambda: count(6, [], (0,), (0,))),
    "true for a cell": ("not a cell", lambda: at_least(1, [True])),
    "a number for a decimal string": ("decimal digits", lambda: at_least(6, *SIX, count=2)),
    "a padded decimal": ("decimal digits", lambda: at_least(6, *SIX, count="02")),
    "an object for a list": ("must be a list", lambda: at_least(0, {})),
    "another board's name": (
        "not that of its spec",
        lambda: packing(board={"spec": "run3:3x3", "cells": 9, "lines": ROWS}),
    ),
    "a name with a line added": (
        "not that of its spec",
        lambda: packing(board={"spec": "run3:3x3", "cells": 9, "lines": [*THREE.lines, [0]]}),
    ),
    "a name with a cell added": (
        "not that of its spec",
        lambda: packing(8, board={"spec": "run3:3x3", "cells": 10, "lines": THREE.lines}),
    ),
    "an invented line": ("not on the board", lambda: packing(6, [[0, 1, 2], [3, 4, 5], [6], [7]])),
    "overlapping lines": ("share a cell", lambda: packing(6, [*ROWS, [0, 3, 6]])),
    "too small a packing": ("too few lines", lambda: packing(6)),
    "a witness with a line": ("holds a line", lambda: at_least(7, list(range(7)))),
    "a witness too small": ("the size 7", lambda: at_least(7, SIX[0])),
    "a witness too large": ("the size 5", lambda: at_least(5, SIX[0])),
    "a witness that repeats a cell": (
        "repeats a cell",
        lambda: at_least(6, SIX[0], [*SIX[0], SIX[0][0]]),
    ),
    "a witness past the board": ("not a cell", lambda: at_least(7, [*SIX[0], 9])),
    "a witness before the board": ("not a cell", lambda: at_least(7, [*SIX[0], -1])),
    "a witness twice": ("the same set", lambda: at_least(6, *SIX, SIX[0][::-1])),
    "a missing witness": ("do not number the count", lambda: count(count="3")),
    "no witness": ("there is no witness", lambda: at_least(7)),
    "a witness without a marked cell": ("disagrees with the fixed", lambda: count(marked=(0,))),
    "a witness with an unmarked cell": ("disagrees with the fixed", lambda: count(unmarked=(0,))),
    "an edited CNF": (
        "not the CNF of this claim",
        lambda: count() | {"a.cnf": count()["a.cnf"].replace("-1 -2 -3 0", "-1 -2 0")},
    ),
    "a CNF edited the other way": (
        "not the CNF of this claim",
        lambda: count() | {"a.cnf": count()["a.cnf"].replace("-1 -2 -3 0", "-1 -2 -2 0")},
    ),
    "a side file in a folder below": (
        "outside the folder",
        lambda: count() | {"b/a.lrat": count()["a.lrat"], "a.lrat": Path("b/a.lrat")},
    ),
    "a table above its cubes'": (
        "weighted sum",
        lambda: split(counts=["1", "5", "8", "3", "0", "0"]),
    ),
    "a weight too high": (
        "orbit's size",
        lambda: edited(split(), lambda c: c["cubes"][1].update(weight=3)),
    ),
    "a core that moves down": ("preserve the core", lambda: split([((3,), 2)], (3,))),
    "a prime too many": (
        "each prime",
        lambda: edited(whole(), lambda c: c["cubes"][0]["transcripts"].append([])),
    ),
    "a count too many": ("one count for each size", lambda: whole(counts=[1, 5, 7, 3, 0, 0, 0])),
    "an earlier version": ("version is unknown", lambda: packing(version=0)),
    "a list for a kind": ("kind must be", lambda: packing(kind=[])),
    "a round too many": (
        "lacks or adds a round",
        lambda: edited(whole(), lambda c: c["cubes"][0]["transcripts"][0].append([])),
    ),
    "a CNF with one more clause": (
        "not the CNF of this claim",
        lambda: count() | {"a.cnf": count()["a.cnf"] + "\n0\n"},
    ),
    "a CNF with another header": (
        "header differs",
        lambda: count() | {"a.cnf": count()["a.cnf"].replace("p cnf ", "p cnf 1")},
    ),
    "a CNF with too many variables": (
        "header differs",
        lambda: count() | {"a.cnf": count()["a.cnf"].replace("p cnf ", "p cnf 9")},
    ),
    "a stem that is a path": ("plain file name", lambda: count(proof="../inner/a")),
    "a missing side file": ("is missing", lambda: count(proof="b")),
    "a side file outside": (
        "outside the folder",
        lambda: count() | {"../a.lrat": count()["a.lrat"], "a.lrat": Path("../a.lrat")},
    ),
    "a proof with words": (
        "other than numbers",
        lambda: count(lrat=lambda rows, _: ["+" + rows[0], *rows[1:]]),
    ),
    "a step without its end": (
        "id literals 0 hints 0",
        lambda: count(lrat=lambda rows, _: [*rows[:-1], rows[-1][:-1] + "1"]),
    ),
    "a step that goes on past its end": (
        "id literals 0 hints 0",
        lambda: count(10, [], lrat="10 0 9 0 9"),
    ),
    "a hint to no clause": ("unknown clause", lambda: count(10, [], lrat="10 0 9 77 0")),
    "a hint to a deleted clause": (
        "unknown clause",
        lambda: count(10, [], lrat="9 d 9 0\n10 0 9 0"),
    ),
    "a RAT hint": ("unknown clause", lambda: count(10, [], lrat="10 0 9 -1 0")),
    "an id used again": ("fresh id", lambda: count(10, [], lrat="1 0 9 0")),
    "an id of 0": ("fresh id", lambda: count(10, [], lrat="0 0 9 0")),
    "a hint that is no unit": (
        "not a unit",
        lambda: count(1, [], (1,), on=PAIR, lrat="99 0 1 2 0"),
    ),
    "a hint-less proof": ("no conflict", lambda: count(6, [], lrat="99999999 0 0")),
    "a cut proof": ("ends before", lambda: count(lrat=lambda rows, _: rows[:-1])),
    "an empty proof": ("ends before", lambda: count(6, [], lrat="")),
    "a table that is not its cubes'": (
        "weighted sum",
        lambda: split(counts=list(map(str, SHIFTED))),
    ),
    "counts changed with the total kept": (
        "does not sum to the claim",
        lambda: whole(counts=SHIFTED),
    ),
    "a cheating prover": ("last claim", lambda: whole(counts=SHIFTED, adapt=True)),
    "a count raised by the prime": (
        "exceeds C",
        lambda: whole(counts=[1, 5, 7, 3, check.PRIMES[0], 0]),
    ),
    "a count off by the first of two primes": (
        "does not sum to the claim",
        lambda: wide(check.PRIMES[0]),
    ),
    "a count left out": ("one count for each size", lambda: whole(counts=[1, 5, 7, 3, 0])),
    "too high a degree": ("wrong degree", lambda: whole(extra_degree=1)),
    "an unreduced field element": ("below the prime", lambda: whole(lift=1)),
    "an order that omits a cell": (
        "omits a cell",
        lambda: whole(order=[0, 1, 2, 3], counts=[1, 4, 3, 0, 0, 0]),
    ),
    "an order that repeats a cell": ("repeats a cell", lambda: count(10, [], order=[0] * 9)),
    "a missing round": (
        "lacks or adds a round",
        lambda: edited(whole(), lambda c: c["cubes"][0]["transcripts"][0].pop()),
    ),
    "a missing prime": (
        "each prime",
        lambda: edited(wide(), lambda c: c["cubes"][0]["transcripts"].pop()),
    ),
    "no symmetry of the lines": (
        "preserve the lines",
        lambda: split([((), 1), ((0,), 2), ((0, 4), 1)], (0, 4), [4, 1, 2, 3, 0]),
    ),
    "no symmetry of the core": ("preserve the core", lambda: split([((0,), 2)], (0,))),
    "a cube outside the core": (
        "outside the core",
        lambda: split([((), 1), ((4,), 1)], (0,), list(range(5))),
    ),
    "a missing cube": ("has no cube", lambda: split([((), 1), ((1, 2), 1)])),
    "a doubled cube": ("one orbit", lambda: split([((), 1), ((1,), 2), ((2,), 2), ((1, 2), 1)])),
    "a misweighted cube": (
        "orbit's size",
        lambda: edited(split(), lambda c: c["cubes"][1].update(weight=1)),
    ),
    "counts for a cube that holds a line": (
        "last claim",
        lambda: top_row_core([1, 6, 0, 0, 0, 0, 0]),
    ),
}

# Sound proofs of something else. Which step fails first is a matter of chance.
BORROWED = {
    "a proof of another size": lambda: count(6, [], lrat=count(7, [])["a.lrat"]),
    "a proof of another board": lambda: (
        count(7, [], on=parse_spec("run3:3x3,diagonals=none"))
        | {"a.lrat": count(7, [], on=Board(9, [[c] for c in range(9)]))["a.lrat"]}
    ),
    "a proof with a witness left out": lambda: count(6, SIX[:1], lrat=count()["a.lrat"]),
    "a transcript of another board": lambda: transplanted(
        cube(Board(5, [[0, 2], [1, 2], [1, 3]]))["transcripts"]
    ),
    "a transcript of another cube": lambda: transplanted(
        cube(Board(3, []), (0,), (0,))["transcripts"],
        files(table(Board(3, []), [cube(Board(3, []), (0,), m) for m in ((), (0,))], (0,))),
    ),
    "a transcript of another prime": lambda: edited(
        wide(), lambda c: c["cubes"][0]["transcripts"].reverse()
    ),
}


def write(certificate, folder):
    inner = folder / "inner"
    inner.mkdir()
    for name, content in certificate.items():
        (inner / name).parent.mkdir(exist_ok=True)
        if isinstance(content, Path):
            (inner / name).symlink_to(content)
        else:
            (inner / name).write_text(content)
    return inner / "a.json"
