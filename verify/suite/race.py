"""Claims about the race. X and Y are the marks that the 5×5 and the 8×8 board need for a line."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb, prod

from ...solvers.boards.board import Board
from ..answers.game import Odds, Race, Simulation, simulate_odds, simulate_race
from ..text import decimal
from ..verdicts import Evidence, Verdict
from .claim import (
    Claims,
    Shown,
    prints_as,
    require,
    require_printed,
    require_sampled,
    require_value,
)
from .counts import TABLE_METHODS
from .facts import EIGHT, FIVE, Facts

claims = Claims()
METHODS = (*TABLE_METHODS, "exact fractions")
BALLS, YOURS, THEIRS = EIGHT.cells, FIVE.cells, EIGHT.cells - FIVE.cells
_WIN = Fraction(
    168595011352371735292698028937805844025867, 253277040108360538108423570771821588537600
)
_DRAWS = (32, 37, 43, 48, 56)
_EXPECTED_LINES = (
    ("yours", FIVE, YOURS, ("0.23", "0.55", "1.31", "2.44", "5.76"), "0.317", "12.00"),
    ("theirs", EIGHT, THEIRS, ("0.17", "0.38", "0.86", "1.57", "3.57"), "0.191", "7.25"),
)


def mean(odds: Odds) -> Fraction:
    require(odds.mean is not None, f"{odds.board.name} never has a line")
    return odds.mean or Fraction()


def require_fit(run: Simulation) -> str:
    residual = f"worst standardised residual {run.worst_residual:.2f} over {run.bins} bins"
    require(
        run.verdict == Verdict.VERIFIED, f"the simulation strays from the exact bins: {residual}"
    )
    return residual


def _marks(odds: Odds, name: str, ends: tuple[int, int], average: str, median: int) -> Shown:
    possible = [k for k, chance in enumerate(odds.distribution) if chance]
    require_value(f"the range of {name}", ends, {"the table": (possible[0], possible[-1])})
    require_printed(f"the mean of {name}", odds.mean, average)
    require_value(f"the median of {name}", median, {"the table": odds.median})
    return Shown.of_tables(odds.evidence, METHODS)


def _pairs(race: Race) -> Iterator[tuple[int, int, Fraction]]:
    """X and Y are independent."""
    xs, ys = race.small_marks.distribution, race.large_marks.distribution
    return ((x, y, p * q) for (x, p), (y, q) in product(enumerate(xs), enumerate(ys)) if p * q)


@claims.add("5x5-marks", "X runs from 5 to 21, with mean 14.897 and median 15")
def _five(facts: Facts) -> Shown:
    return _marks(facts.race().small_marks, "X", (5, 21), "14.897", 15)


@claims.add("8x8-marks", "Y runs from 5 to 53, with mean 26.454 and median 27")
def _eight(facts: Facts) -> Shown:
    return _marks(facts.race().large_marks, "Y", (5, 53), "26.454", 27)


@claims.add("race-never", "the opponent never finishes with chance Pr[Y > 39] = 0.4276%; 99.57% do")
def _never(facts: Facts) -> Shown:
    race = facts.race()
    beyond = sum(race.large_marks.distribution[THEIRS + 1 :], Fraction())
    require_value("the chance", beyond, {"the distribution in draws": race.large.never})
    require_printed("the chance in percent", 100 * beyond, "0.4276")
    require_printed("the rest in percent", 100 * (1 - beyond), "99.57")
    return Shown.of_tables(race.evidence, METHODS)


@claims.add("race-win", "you win with the published fraction, 0.665654538920...")
def _win(facts: Facts) -> Shown:
    def first(x: int, y: int) -> Fraction:
        """The chance that the first x + y − 1 draws hold at least x of your numbers."""
        draws = x + y - 1
        ways = sum(comb(YOURS, own) * comb(THEIRS, draws - own) for own in range(x, draws + 1))
        return Fraction(ways, comb(BALLS, draws)) if y <= THEIRS else Fraction(1)

    race = facts.race()
    tails = sum(chance * first(x, y) for x, y, chance in _pairs(race))
    require_value("the chance", _WIN, {"interleavings": race.win, "hypergeometric tails": tails})
    require_value("its first digits", 665654538920, {"division": int(race.win * 10**12)})
    return Shown.of_tables(race.evidence, (*METHODS, "hypergeometric tails"), str(race.win))


@claims.add("race-shares", "you need 59.6% of your numbers, and the opponent 67.8% of theirs")
def _shares(facts: Facts) -> Shown:
    race = facts.race()
    require_printed("your share in percent", 100 * mean(race.small_marks) / YOURS, "59.6")
    require_printed("their share in percent", 100 * mean(race.large_marks) / THEIRS, "67.8")
    return Shown.of_tables(race.evidence, METHODS)


@claims.add("race-rule-of-thumb", "Pr[40X < 26Y] = 0.692")
def _thumb(facts: Facts) -> Shown:
    race = facts.race()
    chance = sum((p for x, y, p in _pairs(race) if 40 * x < 26 * y), Fraction())
    require_printed("the chance", chance, "0.692")
    return Shown.of_tables(race.evidence, METHODS)


@claims.add(
    "race-draws",
    "your line comes at draw 37.2 on average, and theirs, if at all, at 42.9; "
    "before rounding, the gap is 5.6",
)
def _draws(facts: Facts) -> Shown:
    race = facts.race()
    require_printed("your mean draw", race.small.mean, "37.2")
    require_printed("their mean draw", race.large.mean, "42.9")
    require_printed("the gap", mean(race.large) - mean(race.small), "5.6")
    return Shown.of_tables(race.evidence, METHODS)


@claims.add("race-one-line", "a given 8x8 line is complete after all 39 marks with chance 7.6%")
def _one_line(facts: Facts) -> Shown:
    chance = Fraction(comb(THEIRS, 5), comb(BALLS, 5))
    free = Fraction(facts.counted(Board(BALLS, EIGHT.lines[:1]))[THEIRS], comb(BALLS, THEIRS))
    require_value("the chance", chance, {"the DP on that line alone": 1 - free})
    require_printed("the chance in percent", 100 * chance, "7.6")
    return Shown(Evidence.AGREED, ("binomials", "DP"))


def _complete_lines(board: Board, marks: Fraction | int) -> Fraction:
    """The expected complete lines, with so many marks in random cells."""
    return len(board.lines) * prod(
        (Fraction(marks - i, board.cells - i) for i in range(5)), start=Fraction(1)
    )


def _expected_lines(board: Board, numbers: int, draws: int) -> Fraction:
    """Averaged over the number of marks, and held against the closed form."""
    ways = (comb(numbers, m) * comb(BALLS - numbers, draws - m) for m in range(draws + 1))
    averaged = sum(n * _complete_lines(board, m) for m, n in enumerate(ways)) / Fraction(
        comb(BALLS, draws)
    )
    closed = _complete_lines(board, numbers) * comb(draws, 5) / comb(BALLS, 5)
    require_value(
        f"the expectation at draw {draws}", closed, {"averaging over the marks": averaged}
    )
    return closed


@claims.add(
    "race-lines-at-end", "after all 64 draws you expect 12.00 complete lines, and they 7.25"
)
def _lines_at_end(facts: Facts) -> Shown:
    for whose, board, numbers, *_, printed in _EXPECTED_LINES:
        require_printed(whose, _expected_lines(board, numbers, BALLS), printed)
    return Shown(Evidence.AGREED, ("closed form", "averaging over the marks"))


@claims.add(
    "erratum-expected-lines",
    "the published expected lines at draws 32, 37, 43, 48 and 56 are too low: they put the mean "
    "number of marks into the formula",
)
def _erratum(facts: Facts) -> Shown:
    shown = []
    for whose, board, numbers, published, first, _ in _EXPECTED_LINES:
        true = [_expected_lines(board, numbers, draws) for draws in _DRAWS]
        require_printed(f"{whose} at draw {_DRAWS[0]}", true[0], first)
        for draws, value, printed in zip(_DRAWS, true, published, strict=True):
            # By way of three places: 1.3047 was printed as 1.31.
            at_mean = round(_complete_lines(board, Fraction(numbers * draws, BALLS)), 3)
            require_printed(f"{whose} at the mean marks of draw {draws}", at_mean, printed)
            low = value > Fraction(printed) and not prints_as(value, printed)
            require(low, f"{printed} is not too low for {whose} at draw {draws}")
        shown.append(
            f"{whose}: published {', '.join(published)}; "
            f"true {', '.join(decimal(v, 3) for v in true)}"
        )
    return Shown(Evidence.AGREED, ("closed form", "averaging over the marks"), ". ".join(shown))


@claims.add(
    "race-simulated",
    "200,000 whole games fit the exact chance, as does the published 0.6655 +- 0.0011",
)
def _simulated(facts: Facts) -> Shown:
    race, games = facts.race(), 200_000
    variance = race.win * (1 - race.win)
    require_sampled("the chance", race.win, variance, "0.6655", games)
    fits = Fraction("0.00105") ** 2 <= variance / games <= Fraction("0.00115") ** 2
    require(fits, "the standard error is not 0.0011")
    run = simulate_race(race, games, 1, facts.budget)
    return Shown(
        Evidence.AGREED, (*METHODS, "simulation"), f"won {run.estimate:.4f}; {require_fit(run)}"
    )


@claims.add(
    "fill-orders", "200 million fill orders of each board fit every exact bin of X and Y", full=True
)
def _fill_orders(facts: Facts) -> Shown:
    race = facts.race()
    x, y = (
        require_fit(simulate_odds(marks, 200_000_000, 1, facts.budget))
        for marks in (race.small_marks, race.large_marks)
    )
    detail = f"X: {x}; Y: {y} (the published run had 2.7 over 63 bins)"
    return Shown(Evidence.AGREED, (*METHODS, "simulation"), detail)
