"""Claims about the tables F_5 and F_8."""

import random
from collections.abc import Sequence
from fractions import Fraction

from ...solvers.boards.families import parse_spec
from ...solvers.chance.odds import survival
from ...solvers.dp.sieve import small_sizes
from ...solvers.runtime.errors import Undecided
from ..answers.crosscheck import Sample, check_sizes
from ..answers.export import SHIPPED_TABLES
from ..answers.reference import shipped
from ..proofs.sums import Sum, prove_sum
from ..text import decimal
from ..verdicts import Evidence, Verdict
from .claim import (
    Claims,
    Shown,
    prints_as,
    require,
    require_printed,
    require_value,
)
from .facts import EIGHT, FIVE, Facts

claims = Claims()
TABLE_METHODS = ("DP", "sum-check")
_SEED = 1
_FIVE = {
    10: (3083468, "0.9433"),
    12: (4297872, "0.8265"),
    14: (2664548, "0.5978"),
    15: (1456572, "0.4456"),
    16: (587935, "0.2878"),
    18: (27088, "0.0564"),
    20: (48, "0.0009"),
    21: (0, "0"),
}
_EIGHT = {
    10: "0.99701",
    20: "0.84786",
    25: "0.58303",
    30: "0.24862",
    35: "0.04542",
    39: "0.00428",
    52: "6.1e-13",
    53: "0",
}
_TOTAL = 3_583_937_070_834_970_936


@claims.add("5x5-counts", "the eight published values of F_5(k) and of Pr[X > k]")
def _five(facts: Facts) -> Shown:
    table = facts.table(FIVE)
    sieved = tuple(small_sizes(FIVE, FIVE.cells, facts.budget))
    require_value("the table", table.counts, {"inclusion-exclusion": sieved})
    for k, (count, chance) in _FIVE.items():
        require_value(f"F({k})", count, {"all three methods": table.counts[k]})
        require_printed(f"Pr[X > {k}]", survival(table.counts)[k], chance)
    return Shown(table.evidence, (*TABLE_METHODS, "inclusion-exclusion"))


@claims.add("8x8-table", "the DP's F_8 equals the certified table at every k")
def _table(facts: Facts) -> Shown:
    table = facts.table(EIGHT)
    require(shipped(EIGHT), "no certificate of F_8 is installed")
    return Shown(table.evidence, TABLE_METHODS)


@claims.add("8x8-total", f"F_8 sums to {_TOTAL:,}, just over 19% of 2^64")
def _total(facts: Facts) -> Shown:
    table = facts.table(EIGHT)
    require_value("the total", _TOTAL, {"the DP and the certificate": table.total})
    require_printed("its share of all sets", Fraction(table.total, 2**64), "0.19")
    require(100 * table.total > 19 * 2**64, "the total is not over 19% of all sets")
    return Shown.of_tables(table.evidence, TABLE_METHODS)


@claims.add("8x8-survival", "the published Pr[Y > k] at k = 10, 20, 25, 30, 35, 39, 52 and 53")
def _survival(facts: Facts) -> Shown:
    table = facts.table(EIGHT)
    for k, chance in _EIGHT.items():
        require_printed(f"Pr[Y > {k}]", survival(table.counts)[k], chance)
    return Shown.of_tables(table.evidence, TABLE_METHODS)


@claims.add("erratum-survival", "Pr[Y > 45] is 6.5e-6, not the published 7.1e-6")
def _erratum(facts: Facts) -> Shown:
    table = facts.table(EIGHT)
    chance = survival(table.counts)[45]
    require_value("F(45)", 56769221712, {"the DP and the certificate": table.counts[45]})
    require_printed("Pr[Y > 45]", chance, "6.5e-6")
    require(not prints_as(chance, "7.1e-6"), "the published figure is right")
    detail = f"published 7.1e-6; true {table.counts[45]}/C(64,45) = {decimal(chance * 10**6, 4)}e-6"
    return Shown.of_tables(table.evidence, TABLE_METHODS, detail)


def _sampled(facts: Facts, sizes: Sequence[int], method: str) -> list[Sample]:
    samples = check_sizes(EIGHT, facts.counted(EIGHT), sizes, _SEED, facts.budget)
    for sample in samples:
        require(sample.verdict != Verdict.REFUTED, f"at k = {sample.k}, {sample.note}")
    for sample in samples:
        if not sample.certificate:
            raise Undecided(f"at k = {sample.k}, {sample.note}")
        require_value(f"the method at k = {sample.k}", method, {"the DP's counts": sample.method})
    return samples


@claims.add("8x8-near-top", "F_8(51) = 112 and F_8(50) = 6104, listed whole")
def _near_top(facts: Facts) -> Shown:
    for sample, count in zip(_sampled(facts, (50, 51), "whole"), (6104, 112), strict=True):
        require_value(f"F({sample.k})", count, sample.counts)
    return Shown(Evidence.PROVED, ("PySAT", "CP-SAT", "DP", "witnesses", "LRAT"))


@claims.add(
    "8x8-samples", "with random cells fixed, the DP's count is right at eight sizes from 10 to 49"
)
def _samples(facts: Facts) -> Shown:
    rng = random.Random(_SEED)
    samples = _sampled(facts, [band + rng.randrange(5) for band in range(10, 50, 5)], "fixed")
    detail = ", ".join(f"k = {sample.k}: {sample.count}" for sample in samples)
    return Shown(Evidence.PROVED, ("PySAT", "CP-SAT", "DP", "witnesses", "LRAT"), detail)


@claims.add("rows-legal", "236 of the 256 rows are legal, and two rows leave 21860 states")
def _legal(facts: Facts) -> Shown:
    from ...solvers.dp.rows import transfer

    rows = transfer(EIGHT, facts.budget, frontier_through=2)
    found = {"the row DP": rows.legal_rows, "the DP": sum(facts.counted(parse_spec("1x8")))}
    require_value("the number of legal rows", 236, found)
    require_value("the number of states", [236, 21860], {"the row DP": rows.frontier})
    return Shown(Evidence.COMPUTED, ("row DP", "DP"))


@claims.add(
    "rows-clamped",
    "the row DP has the published states after each row, and gives all of F_8",
    full=True,
)
def _clamped(facts: Facts) -> Shown:
    from ...solvers.dp.rows import transfer

    rows, table = transfer(EIGHT, facts.budget), facts.table(EIGHT)
    published = [236, 21860, 610830, 7950440, 4216121, 461478, 12478, 1]
    require_value("the number of states", published, {"the row DP": rows.frontier})
    require_value("the table", table.counts, {"the row DP": tuple(rows.counts)})
    detail = f"states: {', '.join(map(str, rows.frontier))} (computed by the row DP alone)"
    return Shown(Evidence.AGREED, ("row DP", *TABLE_METHODS), detail)


@claims.add(
    "rows-unclamped", "without the clamp there are 15,053,610 states after row 4", full=True
)
def _unclamped(facts: Facts) -> Shown:
    from ...solvers.dp.rows import transfer

    rows = transfer(EIGHT, facts.budget, clamp=False, frontier_through=4)
    require_value("the number of states", 15_053_610, {"the row DP": rows.frontier[-1]})
    return Shown(Evidence.COMPUTED, ("row DP",))


@claims.add(
    "fresh-proofs", "every shipped table, up to 9x9, is counted and proved again", full=True
)
def _fresh(facts: Facts) -> Shown:
    for board in map(parse_spec, SHIPPED_TABLES):
        table, fresh = facts.table(board), prove_sum(Sum(board), facts.budget).claim.counts
        require(shipped(board), f"no certificate of {board.name} is installed")
        require_value(f"the table of {board.name}", table.counts, {"a fresh proof": fresh})
    return Shown(Evidence.CERTIFIED, TABLE_METHODS, " ".join(SHIPPED_TABLES))
