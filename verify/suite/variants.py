"""Claims about other readings of the rules, and about cards with a free centre."""

from dataclasses import dataclass
from fractions import Fraction

from ...solvers.boards.families import parse_spec
from ..answers.game import exact_odds, simulate_race
from ..text import decimal
from ..verdicts import Evidence
from . import brute
from .claim import (
    Claim,
    Claims,
    Shown,
    require,
    require_printed,
    require_sampled,
    require_value,
)
from .facts import Facts
from .race import METHODS, mean, require_fit

_TRIALS = 3_000_000


@dataclass(frozen=True)
class _Reading:
    """What counts as a line on the 8×8 board, with E[Y] and your chance to win."""

    id: str
    spec: str
    exact: tuple[str, str]
    published: tuple[str, str]
    sampled: bool = True
    full: bool = False

    def claim(self) -> Claim:
        how = "within the sampling error of" if self.sampled else "published as"
        statement = (
            f"against {self.spec}, E[Y] = {self.exact[0]} and you win {self.exact[1]}, "
            f"{how} {' and '.join(self.published)}"
        )
        return Claim(f"reading-{self.id}", statement, self.test, self.full)

    def test(self, facts: Facts) -> Shown:
        race = facts.race(parse_spec(self.spec))
        marks = mean(race.large_marks)
        spread = sum(
            ((k - marks) ** 2 * p for k, p in enumerate(race.large_marks.distribution)), Fraction()
        )
        figures = (("E[Y]", marks, spread), ("your chance", race.win, race.win * (1 - race.win)))
        for (what, value, variance), exact, published in zip(
            figures, self.exact, self.published, strict=True
        ):
            require_printed(what, value, exact)
            if self.sampled:
                require_sampled(what, value, variance, published, _TRIALS)
            else:
                require_printed(what, value, published)
        return Shown.of_tables(race.evidence, _methods(race.evidence))


def _methods(evidence: Evidence) -> tuple[str, ...]:
    return tuple(m for m in METHODS if m != "sum-check" or evidence == Evidence.CERTIFIED)


_READINGS = (
    _Reading("run", "run5:8x8", ("26.45375", "0.6656545"), ("26.45", "0.6657"), sampled=False),
    _Reading("main", "run5:8x8,diagonals=main", ("28.01531", "0.7262763"), ("28.01", "0.7261")),
    _Reading("bingo", "bingo:8x8", ("43.08990", "0.9915761"), ("43.09", "0.9916")),
    _Reading("any", "any5:8x8", ("18.27955", "0.2626472"), ("18.28", "0.2627"), full=True),
)
claims = Claims(reading.claim() for reading in _READINGS)


@claims.add(
    "erratum-two-to-one", "with any5:8x8 the opponent wins 73.7%, not two to one", full=True
)
def _two_to_one(facts: Facts) -> Shown:
    race = facts.race(parse_spec("any5:8x8"))
    require(not race.small.never, "a game can end with no winner")
    require_printed("their chance in percent", 100 * (1 - race.win), "73.7")
    detail = f"published 2 to 1; true {decimal((1 - race.win) / race.win, 3)} to 1"
    return Shown.of_tables(race.evidence, _methods(race.evidence), detail)


@claims.add(
    "readings-simulated", "3 million games under each reading fit its exact bins", full=True
)
def _simulated(facts: Facts) -> Shown:
    shown = []
    for reading in _READINGS:
        run = simulate_race(facts.race(parse_spec(reading.spec)), _TRIALS, 1, facts.budget)
        require_fit(run)
        shown.append(f"{reading.id}: won {run.estimate:.4f}")
    return Shown(Evidence.AGREED, ("DP", "exact fractions", "simulation"), ", ".join(shown))


@claims.add("free-3x3", "a 3x3 card with a free centre takes 243/70 marks on average")
def _three(facts: Facts) -> Shown:
    board = parse_spec("bingo:3x3,free").plain("brute force")
    odds = exact_odds(facts.table(board), None, facts.budget)
    found = {"the table": odds.mean, "all 8! orders": brute.mean_marks(board)}
    require_value("the mean", Fraction(243, 70), found)
    return Shown.of_tables(odds.evidence, (*METHODS, "all 8! orders"))


@claims.add("free-5x5", "a 5x5 card with a free centre takes 4245967/312018 marks, about 13.61")
def _five(facts: Facts) -> Shown:
    odds = exact_odds(facts.table(parse_spec("bingo:5x5,free")), None, facts.budget)
    require_value("the mean", Fraction(4245967, 312018), {"the table": odds.mean})
    require_printed("the mean", odds.mean, "13.61")
    return Shown.of_tables(odds.evidence, METHODS)


@claims.add("free-75-balls", "with 75 balls that card takes 41.368574 calls on average")
def _balls(facts: Facts) -> Shown:
    odds = exact_odds(facts.table(parse_spec("bingo:5x5,free")), 75, facts.budget)
    require_printed("the mean", odds.mean, "41.368574")
    return Shown.of_tables(odds.evidence, METHODS)
