"""`odds` and `race`: exact answers from the tables, and simulations judged against them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import log, sqrt

from ...solvers.boards.board import Board
from ...solvers.chance import odds
from ...solvers.chance.odds import Distribution
from ...solvers.runtime import limits
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..results import Displayed, Json, Judged, Result
from ..text import plural
from ..verdicts import Evidence, Verdict, weakest
from .counting import Table

FALSE_ALARM = 1e-6
_DEVIATIONS_IN_95_PERCENT = 1.96
_LEAST_CHANCE = 1e-300  # a smaller fraction might round to the float 0


@dataclass(frozen=True)
class Simulation(Judged):
    """Seeded games against the exact bins. Being statistics, these figures are floats."""

    games: int
    seed: int
    estimate: float | None
    """Of the mean for `odds`, and of the chance to win for `race`."""
    interval: tuple[float, float] | None
    """95%, by the normal approximation."""
    bins: int
    worst_residual: float
    """The largest |seen − expected| of a bin, in standard deviations."""
    false_alarm: float
    """At most this share of seeds refutes a right distribution."""
    verdict: Verdict


class _Simulated(Result, Displayed):
    """If it has a simulation, that decides its status."""

    @property
    def status(self) -> Verdict:
        simulation = vars(self)["simulation"]
        return Verdict.VERIFIED if simulation is None else simulation.status

    def __bool__(self) -> bool:
        return bool(self.status)

    def json(self) -> Json:
        document = super().json()
        if document["simulation"] is None:
            del document["simulation"]
        return document | ({"verdict": self.status} if "simulation" in document else {})


@dataclass(frozen=True)
class Odds(_Simulated):
    """When the first line comes: in marks, or with `balls`, in calls."""

    ALSO = ("mean", "median", "never")
    board: Board
    balls: int | None
    distribution: Distribution
    evidence: Evidence
    simulation: Simulation | None = None

    @property
    def unit(self) -> str:
        return "mark" if self.balls is None else "call"

    @property
    def never(self) -> Fraction:
        return 1 - sum(self.distribution, Fraction())

    @property
    def mean(self) -> Fraction | None:
        """Given that a line comes; None if none can."""
        return odds.mean(self.distribution)

    @property
    def median(self) -> int | None:
        return odds.median(self.distribution)


@dataclass(frozen=True)
class Race(_Simulated):
    """`win` is the chance that the smaller board has its line strictly first."""

    ALSO = ("never", "evidence", "rule")
    win: Fraction
    small: Odds
    large: Odds
    """Each player's first line, in draws."""
    small_marks: Odds = field(repr=False)
    large_marks: Odds = field(repr=False)
    """The same in a player's own marks, had the whole board been in play."""
    simulation: Simulation | None = None

    @property
    def evidence(self) -> Evidence:
        return weakest((self.small.evidence, self.large.evidence))

    @property
    def never(self) -> Fraction:
        return self.large.never

    @property
    def rule(self) -> str:
        """Boards of nearly one size make it a very uneven race."""
        shared, numbers = self.small.board.cells, self.large.board.cells
        return (
            f"The rule: the larger board holds {plural(numbers, 'number')}, and the smaller board "
            f"holds {shared:,} of them too. All are drawn in random order, and the first line "
            "wins. A shared number marks only the smaller board, so the larger gets at most "
            f"{plural(numbers - shared, 'mark')}."
        )


def require_game(board: Board, balls: int | None, games: int | None) -> None:
    if balls is not None and not board.cells <= balls <= limits.BALLS:
        raise BadInput(f"balls must be from {board.cells}, one for each cell, to {limits.BALLS:,}")
    if games is not None and not 1 <= games <= limits.TRIALS:
        raise BadInput(f"the games to simulate must be from 1 to {limits.TRIALS:,}, not {games}")


def exact_odds(table: Table, balls: int | None, budget: Budget) -> Odds:
    if balls is None:
        return Odds(table.board, None, odds.marks_to_line(table.counts), table.evidence)
    calls = odds.draws_to_line(table.counts, table.board.cells, balls, budget)
    return Odds(table.board, balls, calls, table.evidence)


def exact_race(small: Table, large: Table, budget: Budget) -> Race:
    balls = large.board.cells
    theirs = odds.draws_to_line(large.counts, balls - small.board.cells, balls, budget)
    return Race(
        odds.smaller_wins(small.counts, large.counts, budget),
        exact_odds(small, balls, budget),
        Odds(large.board, balls, theirs, large.evidence),
        exact_odds(small, None, budget),
        exact_odds(large, None, budget),
    )


def simulate_odds(exact: Odds, games: int, seed: int, budget: Budget) -> Simulation:
    from ...solvers.chance.simulate import play

    board = exact.board.plain("a game")
    seen = play(board, None, len(exact.distribution) - 1, games, seed, budget).first
    bins = list(zip(seen, [*exact.distribution, exact.never], strict=True))
    return _judged(bins, seen[:-1], games, seed)


def simulate_race(exact: Race, games: int, seed: int, budget: Budget) -> Simulation:
    from ...solvers.chance.simulate import play

    small, large = exact.small, exact.large
    first, second = small.board.plain("a race"), large.board.plain("a race")
    seen = play(first, second, large.board.cells, games, seed, budget)
    bins = [
        (seen.first_wins, exact.win),
        *zip(seen.first, [*small.distribution, small.never], strict=True),
        *zip(seen.second, [*large.distribution, large.never], strict=True),
    ]
    return _judged(bins, [games - seen.first_wins, seen.first_wins], games, seed)


def _judged(
    bins: Sequence[tuple[int, Fraction]], values: Sequence[int], games: int, seed: int
) -> Simulation:
    """Judge each bin by Chernoff's bound, which holds for rare bins too, unlike the normal law.

    A bin strays with chance at most 2·exp(−games·KL), and the bins share the false-alarm rate.
    `values` counts the games by the value whose mean is estimated.
    """
    possible = [(seen, float(p), float(1 - p)) for seen, p in bins if 0 < p < 1]
    certainties_hold = all(seen == games * p for seen, p in bins if p in (0, 1))
    worst, surprise = 0.0, 0.0
    for seen, p, q in possible:
        p, q = max(p, _LEAST_CHANCE), max(q, _LEAST_CHANCE)
        worst = max(worst, abs(seen - games * p) / sqrt(games * p * q))
        sides = ((seen, p), (games - seen, q))
        surprise = max(surprise, sum(n * log(n / (games * chance)) for n, chance in sides if n))
    fits = certainties_hold and surprise <= log(2 * max(1, len(possible)) / FALSE_ALARM)
    estimate = interval = None
    if size := sum(values):
        estimate = sum(k * n for k, n in enumerate(values)) / size
        error = sqrt(sum(n * (k - estimate) ** 2 for k, n in enumerate(values))) / size
        margin = _DEVIATIONS_IN_95_PERCENT * error
        interval = (estimate - margin, estimate + margin)
    verdict = Verdict.VERIFIED if fits else Verdict.REFUTED
    return Simulation(games, seed, estimate, interval, len(possible), worst, FALSE_ALARM, verdict)
