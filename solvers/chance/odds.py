"""Exact probabilities from tables of F(k), for cells marked in a uniformly random order."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb

from ..runtime.budget import Budget

Distribution = tuple[Fraction, ...]
"""The chance of each value from 0. It sums to less than 1 if the event may never come."""


def survival(counts: Sequence[int]) -> Distribution:
    """Pr[X > k] = F(k)/C(n,k), where X is the number of marks at the first line."""
    return tuple(map(Fraction, counts, binomials(len(counts) - 1)))


def marks_to_line(counts: Sequence[int]) -> Distribution:
    """Pr[X = k] for every k."""
    return _from_survival(survival(counts))


def draws_to_line(counts: Sequence[int], cells: int, balls: int, budget: Budget) -> Distribution:
    """The draw that brings the first line, when `cells` of the `balls` each mark a new cell.

    `cells` may be fewer than the board has: the rest are then never marked.
    """
    line_free = survival(counts)
    line_free_hits = [line_free[k] * ways for k, ways in enumerate(binomials(cells))]
    misses = binomials(balls - cells)
    no_line_yet = []
    for draws, all_ways in enumerate(binomials(balls)):
        budget.check()
        marks = range(max(0, draws - balls + cells), min(cells, draws) + 1)
        line_free_ways = sum((line_free_hits[k] * misses[draws - k] for k in marks), Fraction())
        no_line_yet.append(line_free_ways / all_ways)
    return _from_survival(no_line_yet)


def smaller_wins(small: Sequence[int], large: Sequence[int], budget: Budget) -> Fraction:
    """The chance that the smaller board has its line strictly first.

    The larger board has n numbers. The smaller's m numbers are among them, and mark it alone. Its
    x-th mark is draw x + j, after j of the other's, in C(x−1+j, j)·C(n−x−j, m−x) of the C(n, m)
    interleavings, and wins if the other is still line-free then.
    """
    m, n = len(small) - 1, len(large) - 1
    needs, alive = marks_to_line(small), survival(large)
    win = needs[0] * alive[0]
    for x in range(1, m + 1):
        budget.check()
        if needs[x]:
            ways = (
                comb(x - 1 + j, j) * comb(n - x - j, m - x) * alive[j] for j in range(n - m + 1)
            )
            win += needs[x] * sum(ways, Fraction()) / comb(n, m)
    return win


def mean(distribution: Distribution) -> Fraction | None:
    """The mean, given that the event comes; None if it never does."""
    mass = sum(distribution, Fraction())
    return sum((k * p for k, p in enumerate(distribution)), Fraction()) / mass if mass else None


def median(distribution: Distribution) -> int | None:
    """The least value by which the event has come with chance one half or more."""
    return next((k for k, mass in enumerate(accumulate(distribution)) if 2 * mass >= 1), None)


def binomials(n: int) -> list[int]:
    """C(n, k) for every k."""
    return list(accumulate(range(n), lambda ways, k: ways * (n - k) // (k + 1), initial=1))


def _from_survival(alive: Sequence[Fraction]) -> Distribution:
    """The chance that the event comes at each step, from the chance that it has not yet."""
    return tuple(before - after for before, after in pairwise([Fraction(1), *alive]))
