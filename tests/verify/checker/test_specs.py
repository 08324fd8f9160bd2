"""The checker's own boards and automata against the product's."""

import random

import pytest

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.runtime.errors import BadInput
from linefree.verify import api
from linefree.verify.checker import check
from linefree.verify.proofs.certificate import as_checked, fingerprint

MODIFIERS = ["matchings", "dominating", "maximal", "colours=2", "size=2", "blocker=3"]
WRAPS = ["wrap", "wrap=across", "wrap=down"]
DIAGONALS = [f"diagonals={one}" for one in ("all", "main", "down", "up", "none")]


def drawing(rng, marks, is_solid):
    def layer():
        return "/".join(
            "".join(rng.choices(marks + ".", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 2))
        )

    return layer() + (f"|{layer()}" if is_solid and rng.random() < 0.5 else "")


def random_spec(seed):
    rng = random.Random(seed)
    family = rng.choice(["run", "run", "any", "bingo", "collinear", "pattern", "tiling", "array"])
    sides = [rng.randint(1, 4) for _ in range(rng.choice((2, 2, 2, 3)))]
    written = "x".join(map(str, sides))
    if len(sides) == 2 and rng.random() < 0.3:
        written = "/".join("".join(rng.choices("...#", k=sides[1])) for _ in range(sides[0]))

    def some(*options):
        return [rng.choice(one) for one in options if rng.random() < 0.35]

    marks = "012" if family == "array" else "XXX"
    shapes = "+".join(drawing(rng, marks, len(sides) > 2) for _ in range(rng.randint(1, 2)))
    options = {
        "run": some(DIAGONALS, WRAPS, ["free"]),
        "any": some(DIAGONALS, ["free"]),
        "bingo": some(DIAGONALS, ["free"]),
        "collinear": [],
        "pattern": [f"shape={rng.choice([shapes, 'X.X'])}", *some(["turns"], ["scaled"], WRAPS)],
        "tiling": [
            rng.choice([f"shape={shapes}", f"ominoes={rng.randint(1, 4)}"]),
            *some(["turns"], ["once"], ["gaps"], WRAPS),
        ],
        "array": [f"avoid={shapes}", "digits=3", *some(["turns"], WRAPS)],
    }[family] + rng.sample(MODIFIERS, rng.choice((0, 0, 1, 1, 2)))
    rng.shuffle(options)
    length = rng.choice((1, 2, 2, 2, 3, 3)) if family in ("run", "any", "collinear") else ""
    return ",".join([f"{family}{length}:{written}", *options])


def boards(seeds):
    for spec in map(random_spec, seeds):
        try:
            yield spec, parse_spec(spec)
        except BadInput:
            continue


@pytest.mark.parametrize("first", range(0, 6000, 1500))
def test_both_build_the_same_board(first):
    built = list(boards(range(first, first + 1500)))
    assert len(built) > 750
    for spec, board in built:
        for name in (spec, board.spec):
            assert check.fingerprint(check.spec_board(name)) == fingerprint(board), spec


def test_a_certificate_with_any_other_boards_spec_is_rejected():
    built = list(boards(range(150)))
    for _, board in built[:25]:
        own = as_checked(board)
        quotas = [
            {"cells": list(cells), "min": low, "max": high} for cells, low, high in own.quotas
        ]
        stated = {"labels": None, "cells": own.cells, "lines": list(map(list, own.lines))}
        stated |= {"quotas": quotas, "weights": list(board.weights), "only_size": own.only_size}
        for spec, other in built:
            if other == board:
                assert check.read_board(stated | {"spec": spec}, 4).name == spec
                continue
            with pytest.raises(check.Rejected, match="not that of its spec"):
                check.read_board(stated | {"spec": spec}, 4)


@pytest.mark.parametrize(
    "spec",
    [
        "tree:5",
        "run:3x3",
        "run2:3x3,wrap,wrap",
        "run2:3x3,turns",
        "run2:../.",
        "pattern:3x3",
        "pattern:3x3,shape=.",
        "tiling:2x2,shape=X,ominoes=1",
        "tiling:2x2,shape=XX+XX,once",
        "array:2x2,avoid=2",
        "run3:3x3,maximal",
        "run2:3x3,dominating,size=2",
        "run2:3x3,size=2,blocker=2",
        "run2:2x3,free",
    ],
)
def test_what_names_no_board(spec):
    assert check.board_if_any(spec) is None


@pytest.mark.parametrize(
    "template",
    [
        "run3:{n}x2",
        "run2:3x{n},wrap=down,colours=3",
        "run2:2x{n}x2,diagonals=none",
        "run2:{n}x2,diagonals=none,dominating",
        "run2:{n}x2,maximal",
        "run2:2x{n},diagonals=none,matchings,maximal",
        "pattern:{n}x1,shape=X/./././X",
        "pattern:{n}x1,shape=XXX",
        "tiling:{n}x2,shape=XXX",
        "tiling:{n}x3,ominoes=3",
        "tiling:1x{n},shape=XXX+XXXXX",
        "tiling:{n}x2,shape=XX,turns,gaps,maximal",
        "array:1x{n},avoid=000+11+010+1001",
        "array:{n}x2,avoid=01/1.,turns,wrap=across",
    ],
)
def test_both_find_the_same_recurrence(template):
    assert api.sequence(template, recurrence=True, certify=True).evidence == "proved"
