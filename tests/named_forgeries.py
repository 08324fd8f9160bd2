"""Honest and forged certificates of version 4: specs, labels, chances, no set and recurrences."""

import json

import forgeries
import general_forgeries
from forgeries import PATH, edited, files
from general_forgeries import at_least, total
from plain_prover import general_document

from linefree.solvers.blockers.refutation import refute
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import parse_spec
from linefree.verify.checker import check
from linefree.verify.proofs.certificate import as_checked

DOMINOES = "tiling:2x2,shape=XX,turns"
TRIANGLE = parse_spec("run2:1x3,wrap=across,colours=2")
CHANCES = [(1, 4), (5, 7), (5, 7), (1, 4), (1, 1)]
QUOTAS = {"quotas": None, "weights": None, "only_size": None}


def named(older, spec=None, labels=None, **rules):
    """The same certificate, in version 4."""
    certificate = json.loads(older["a.json"])
    certificate["board"] = QUOTAS | certificate["board"] | {"spec": spec, "labels": labels} | rules
    if certificate["kind"] == "sum":
        certificate["claim"]["chances"] = None
    return older | files(certificate, version=4)


def tiling(spec=DOMINOES, **how):
    return named(at_least(2, [0, 3], parse_spec(DOMINOES)), spec, **how)


def chance(chances=CHANCES, keep_factors=False, **how):
    def as_chances(claim):
        claim["chances"] = [[str(part), str(whole)] for part, whole in chances]
        claim["factors"] = claim["factors"] if keep_factors else None

    factors = [(max(0, whole - part), part) for part, whole in chances]
    return edited(named(total(PATH, factors=factors, **how), labels=list("abcde")), as_chances)


def none(board=TRIANGLE, spec=TRIANGLE.name, marked=()):
    clauses = list(check.rule_clauses(as_checked(board), marked, ()))
    side = {"a.cnf": "\n".join(check.dimacs(clauses, board.cells))}
    side["a.lrat"] = "\n".join(refute(clauses)[1])
    return named(side | files(general_document(board, "none", {"proof": "a"}, marked)), spec)


def recurrence(spec="run2:1x{n}", terms=(2, 3), coefficients=(1, 1)):
    claim = {"terms": list(map(str, terms)), "coefficients": list(map(str, coefficients))}
    document = {"format": check.FORMAT, "version": 4, "board": {"spec": spec}}
    return files(document | {"kind": "recurrence", "claim": claim})


HONEST = {
    "tiling": tiling,
    "labelled packing": lambda: named(forgeries.packing(), labels=list("abcdefghi")),
    "labelled bound": lambda: named(forgeries.bound(), labels=list("abcde")),
    "labelled count": lambda: named(forgeries.count(), labels=list("abcdefghi")),
    "labelled weighted bound": lambda: named(general_forgeries.bound(), labels=list("abc")),
    "sum with chances": chance,
    "sum with chances and a fixed cell": lambda: chance(marked=(4,)),
    "no colouring": none,
    "no set, by a counter": lambda: none(
        Board(4, [[0, 1]], quotas=[(range(4), 3, 4)]), None, (0, 1)
    ),
    "recurrence": recurrence,
    "recurrence that is not the least": lambda: recurrence(
        terms=(2, 3, 5), coefficients=(2, 0, -1)
    ),
    "recurrence of zeros": lambda: recurrence("tiling:1x{n},shape=X/X", (), ()),
}

# Each with the words of the one rule that rejects it.
FORGED = {
    "another tiling's spec": ("not that of its spec", lambda: tiling(f"{DOMINOES},gaps")),
    "a spec with more after it": ("not that of its spec", lambda: tiling(f"{DOMINOES}\nverified")),
    "a new spec in an old version": (
        "not that of its spec",
        lambda: general_forgeries.on_board(
            at_least(2, [0, 3], parse_spec(DOMINOES)), spec=DOMINOES
        ),
    ),
    "labels beside a spec": ("no labels of its own", lambda: tiling(labels=list("abcd"))),
    "a label too few": ("a different text", lambda: tiling(None, labels=list("abc"))),
    "a label twice": ("a different text", lambda: tiling(None, labels=list("abca"))),
    "a label that is no text": ("a different text", lambda: tiling(None, labels=[1, 2, 3, 4])),
    "a packing that ignores weights": (
        "lines alone",
        lambda: named(forgeries.packing(), weights=[9] * 9),
    ),
    "a count that ignores a quota": (
        "lines alone",
        lambda: named(forgeries.count(7, []), quotas=[{"cells": [0], "min": 1, "max": 1}]),
    ),
    "both factors and chances": ("both factors and chances", lambda: chance(keep_factors=True)),
    "a chance above 1": ("from 0 to 1", lambda: chance([(5, 4), *CHANCES[1:]])),
    "a fixed cell that is left to chance": ("not certain", lambda: chance(marked=(0,))),
    "a wrong first term": ("not the total", lambda: recurrence(terms=(2, 4))),
    "a wrong coefficient": ("fails at n = 3", lambda: recurrence(coefficients=(1, 2))),
    "a recurrence that holds only at first": (
        "fails at n = 12",
        lambda: recurrence("pattern:1x{n},shape=XXXXXXXXXXXX", (2,), (2,)),
    ),
    "a recurrence with too few terms": (
        "fewer terms",
        lambda: recurrence("tiling:1x{n},shape=X/X", (), (0,)),
    ),
    "a recurrence of no strip": ("is no strip", lambda: recurrence("run2:1x{n},size=1")),
}
