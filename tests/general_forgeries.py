"""Honest and forged certificates of version 3: sums, and maxima with quotas and weights."""

import json

from forgeries import MIRROR, PATH, THREE, edited, files
from plain_prover import general_document, summed

from linefree.solvers.boards.board import Board

RULED = Board(
    5,
    [[0, 1], [2, 3], [1, 2, 4]],
    quotas=[([0, 3, 4], 1, 2), ([1, 2], 0, 1)],
    weights=[2, 1, 1, 2, 0],
)
FACTORS = [(3, 1), (2, 5), (2, 5), (3, 1), (0, 7)]
HALVED = {"core": (1, 2), "symmetries": [MIRROR], "cubes": [((), 1), ((1,), 2), ((1, 2), 1)]}
SPLIT_ON_4 = {"core": (4,), "symmetries": [MIRROR], "cubes": [((), 1), ((4,), 1)]}

# Line 0 is [0, 1]. Groups 1 and 2 are the quota's bounds, and 3 to 6 those of the fixed cells.
PRICED = Board(3, [[0, 1]], quotas=[([1, 2], 1, 1)], weights=[5, 4, 2])
SEVEN = [1, [[0, 5], [1, 2]]]
OF_ONE_SIZE = Board(2, weights=[2, 4], size=3)


def sums(board=RULED, changes=(), **how):
    return files(summed(board, **how), **dict(changes))


def total(board=RULED, **how):
    return sums(board, is_table=False, **how)


def bound(k=8, proof=(SEVEN,), groups=(), on=PRICED, marked=(), unmarked=(), **changes):
    claim = {"k": k, "groups": groups, "proof": proof}
    return files(general_document(on, "bound", claim, marked, unmarked), **changes)


def at_least(k=7, witness=(0, 2), on=PRICED, marked=(), unmarked=(), **changes):
    claim = {"k": k, "count": "1", "witnesses": [witness]}
    return files(general_document(on, "at-least", claim, marked, unmarked), **changes)


def on_board(honest, **changes):
    certificate = json.loads(honest["a.json"])
    certificate["board"] |= changes
    return files(certificate)


def one_more(counts):
    return [counts[0] + 1, *counts[1:]]


def pop_factor(claim):
    claim["factors"].pop()


def weighed(most=5, weighted=True):
    group = {"cells": [0, 1], "most": most, "weighted": weighted, "proof": [[1, [[0, 5]]]]}
    return bound(most + 3, [[1, [[7, 1]]]], [group])


HONEST = {
    "sum of a table": sums,
    "sum of a plain table": lambda: sums(PATH),
    "sum of a table by cubes": lambda: sums(**HALVED),
    "sum of a table with fixed cells": lambda: sums(marked=(0,), unmarked=(2,)),
    "sum of a table of some sizes": lambda: sums(PATH.changed(quotas=[(range(5), 1, 2)])),
    "sum of a table of one weight": lambda: sums(RULED.changed(size=3), **HALVED),
    "sum of a table with a small quota": lambda: sums(PATH.changed(quotas=[([0, 4], 1, 1)])),
    "sum of a table with weights and a quota over all": lambda: sums(
        RULED.changed(quotas=[(range(5), 1, 2)])
    ),
    "sum of a total": total,
    "sum of a total of some sizes": lambda: total(PATH.changed(quotas=[(range(5), 2, 5)])),
    "sum with factors": lambda: total(factors=FACTORS, **HALVED),
    "sum with factors and fixed cells": lambda: total(factors=FACTORS, marked=(4,), unmarked=(0,)),
    "sum that fixed cells make 0": lambda: sums(unmarked=(0, 3, 4)),
    "sum with too many marked for a quota": lambda: sums(marked=(0, 3, 4)),
    "sum in which two quotas become one": lambda: total(
        Board(4, quotas=[([0, 1, 2], 1, 2), ([0, 1, 3], 1, 1)]), unmarked=(3,), marked=(2,)
    ),
    "weighted witness": at_least,
    "weighted witness with fixed cells": lambda: at_least(4, [1], marked=(1,), unmarked=(0,)),
    "weighted bound": bound,
    "weighted bound by a weighted group": weighed,
    "weighted bound with a marked cell": lambda: bound(
        5, [[1, [[0, 5], [1, 2], [4, 3]]]], marked=(1,)
    ),
    "weighted bound with an unmarked cell": lambda: bound(
        5, [[1, [[1, 4], [5, 5]]]], unmarked=(0,)
    ),
    "weighted bound by a minimum": lambda: bound(0, [[0, [[2, 1], [5, 1]]]], unmarked=(1, 2)),
    "weighted bound by its one size": lambda: bound(4, [[1, [[4, 1]]]], on=OF_ONE_SIZE),
    "weighted bound of no set": lambda: bound(0, [1, [0, [[4, 1]]], [0, [[5, 1]]]], on=OF_ONE_SIZE),
}

# Each with the words of the one rule that rejects it.
FORGED = {
    "a packing of version 3": ("version is unknown", lambda: general_packing(3)),
    "a total one too high": ("does not sum to the claim", lambda: total(lie=one_more)),
    "a bent total": ("last claim", lambda: total(lie=one_more, adapt=True)),
    "a bent table": ("last claim", lambda: sums(lie=lambda row: row[::-1], adapt=True)),
    "a bent cube": (
        "last claim",
        lambda: total(lie=one_more, adapt=True, factors=FACTORS, **HALVED),
    ),
    "a bent count where no set is valid": (
        "last claim",
        lambda: total(unmarked=(0, 3, 4), lie=one_more, adapt=True),
    ),
    "a count where no cell is loose": ("last claim", lambda: total(Board(0), lie=one_more)),
    "a sum of too high a degree": ("wrong degree", lambda: total(extra_degree=1)),
    "a total that is not its cubes'": ("weighted sum", lambda: total(changes={"total": "1"})),
    "a sum's table that is not its cubes'": (
        "weighted sum",
        lambda: edited(sums(), lambda claim: claim["counts"].reverse()),
    ),
    "a sum's total that is not its table's": ("weighted sum", lambda: sums(changes={"total": "1"})),
    "a cube with a count too few": (
        "lacks or adds a count",
        lambda: sums(lie=lambda row: row[:-1]),
    ),
    "a cube with a count too many": ("adds a count", lambda: sums(lie=lambda row: [*row, 0])),
    "a total above its cubes'": ("weighted sum", lambda: total(changes={"total": "99"})),
    "a sum's table with a count raised": (
        "weighted sum",
        lambda: edited(sums(), lambda claim: claim["counts"].__setitem__(-1, "1")),
    ),
    "a total one too low": (
        "does not sum to the claim",
        lambda: total(lie=lambda counts: [counts[0] - 1]),
    ),
    "factors for a cell too few": (
        "two factors",
        lambda: edited(total(factors=FACTORS), pop_factor),
    ),
    "a weight too few": ("weigh each cell", lambda: on_board(at_least(4, [1]), weights=[5, 4])),
    "a witness more than the count": (
        "do not number the count",
        lambda: at_least(count="0"),
    ),
    "an unmarked cell taken to be marked": (
        "do not give its bound",
        lambda: bound(5, [[1, [[1, 4], [5, 4]]]], unmarked=(0,)),
    ),
    "a line taken to be its own bound": ("do not give", lambda: bound(3, [[1, [[0, 2], [1, 2]]]])),
    "a symmetry that only lowers weights": (
        "preserve weights",
        lambda: sums(Board(3, weights=[1, 2, 3]), symmetries=[[1, 2, 0]]),
    ),
    "a table with factors": ("has no factors", lambda: sums(factors=FACTORS)),
    "factors for a cell too many": ("two factors", lambda: total(factors=[*FACTORS, (1, 1)])),
    "a total that ignores the one size": ("needs a table", lambda: total(RULED.changed(size=3))),
    "a fixed cell in the core": ("holds a fixed cell", lambda: total(unmarked=(4,), **SPLIT_ON_4)),
    "no symmetry of the quotas": (
        "preserve the quotas",
        lambda: total(PATH.changed(quotas=[([0, 1], 1, 1)]), **HALVED),
    ),
    "no symmetry of the quotas' bounds": (
        "preserve the quotas",
        lambda: total(PATH.changed(quotas=[([0, 1], 1, 1), ([2, 3], 0, 1)]), **HALVED),
    ),
    "no symmetry of the weights": (
        "preserve weights",
        lambda: sums(PATH.changed(weights=[2, 1, 1, 1, 1]), **HALVED),
    ),
    "no symmetry of the factors": (
        "preserve weights, factors",
        lambda: total(factors=[(3, 2), *FACTORS[1:]], **HALVED),
    ),
    "no symmetry of the marked cells": ("fixed cells", lambda: total(marked=(0,), **HALVED)),
    "no symmetry of the unmarked cells": ("fixed cells", lambda: total(unmarked=(0,), **HALVED)),
    "a weight too many": ("weigh each cell", lambda: on_board(at_least(), weights=[5, 4, 2, 9])),
    "a spec's name for a board with weights": (
        "not that of its spec",
        lambda: on_board(at_least(2, [0], THREE.changed(weights=[2] * 9)), spec="run3:3x3"),
    ),
    "a spec's name for a board with a quota": (
        "not that of its spec",
        lambda: on_board(at_least(1, [0], THREE.changed(quotas=[([1], 0, 0)])), spec="run3:3x3"),
    ),
    "quotas in version 1": ("must have the keys", lambda: old_kind("at-least", 1)),
    "a witness below a quota": ("breaks another rule", lambda: at_least(5, [0])),
    "a witness above a quota": ("breaks another rule", lambda: at_least(6, [1, 2])),
    "a witness of another size": ("breaks another rule", lambda: at_least(2, [0], OF_ONE_SIZE)),
    "a witness counted and not weighed": ("the size 2", lambda: at_least(2)),
    "a weighted witness with an unmarked cell": ("disagrees", lambda: at_least(unmarked=(0,))),
    "a weighted bound one too low": ("do not give its bound", lambda: bound(7)),
    "a bound that counts cells": ("do not give", lambda: bound(3, [[1, [[0, 1], [1, 1]]]])),
    "a weighted group one too low": ("do not give its bound", lambda: weighed(4)),
    "a group of counts taken for weights": ("do not give", lambda: weighed(weighted=False)),
    "a number for a truth": ("true or false", lambda: weighed(weighted=1)),
    "a minimum taken for a maximum": ("do not give", lambda: bound(6, [[1, [[0, 5], [2, 2]]]])),
    "a bound with its marked cell left out": (
        "do not give its bound",
        lambda: bound(5, [[1, [[0, 5], [1, 2], [4, 3]]]]),
    ),
}


def general_packing(version):
    """True of the lines, but a packing knows no weights."""
    certificate = general_document(PRICED, "packing", {"k": 3, "packing": [[0, 1]]})
    del certificate["claim"]["marked"], certificate["claim"]["unmarked"]
    return files(certificate, version=version)


def old_kind(kind, version):
    certificate = general_document(PRICED, kind, {"k": 1, "count": "1", "witnesses": [[0]]})
    del certificate["claim"]["marked"], certificate["claim"]["unmarked"]
    return files(certificate, version=version)
