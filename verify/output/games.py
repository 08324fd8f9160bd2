"""The text of `odds` and `race`."""

import textwrap
from collections.abc import Mapping
from fractions import Fraction
from itertools import zip_longest
from math import ceil

from .. import text, wording
from ..answers.game import Odds, Race, Simulation
from ..verdicts import Verdict

_MOST_ROWS = 80
_BARS_WIDTH = 50  # characters, for all the players together


def odds_rows(odds: Odds) -> list[str]:
    rows = []
    if odds.mean is not None:
        rows += [f"mean: {_exactly(odds.mean)}", f"median: {odds.median}"]
    if odds.never:
        rows.append(f"the board stays line-free for ever with chance {_exactly(odds.never)}")
    rows.append(f"board {odds.board.name}: {odds.unit}s to the first line")
    if odds.balls is not None:
        rows[-1] += f", from {text.plural(odds.balls, 'ball')}"
    return [*rows, *_plot(f"{odds.unit}s", {"chance": odds}), *basis_rows(odds)]


def basis_rows(odds: Odds) -> list[str]:
    """How the board was read, and how the odds are known."""
    simulation = _simulation_rows(odds.simulation, "mean")
    return [*wording.reading_rows(odds.board), f"evidence: {odds.evidence}", *simulation]


def race_rows(race: Race) -> list[str]:
    players = {"smaller": race.small, "larger": race.large}
    rows = [
        f"{race.small.board.name} beats {race.large.board.name} with chance {_exactly(race.win)}",
        f"the larger board never finishes with chance {_exactly(race.large.never)}",
    ]
    for name, player in players.items():
        if player.mean is not None:
            mean = text.decimal(player.mean, 6)
            condition = ", if it comes at all" if player.never else ""
            rows.append(f"the {name} board's line comes at draw {mean} on average{condition}")
    return [
        *rows,
        "",
        *textwrap.wrap(race.rule, 100),
        "",
        "the chance that each board has its first line at each draw:",
        *_plot("draw", players),
        *wording.reading_rows(race.small.board, race.large.board),
        f"evidence: {race.evidence}",
        *_simulation_rows(race.simulation, "chance to win"),
    ]


def _simulation_rows(run: Simulation | None, estimated: str) -> list[str]:
    if run is None:
        return []
    played = f"simulated {text.plural(run.games, 'game')} with seed {run.seed}"
    if run.interval:
        low, high = run.interval
        played += f": {estimated} {run.estimate:.6g}, 95% interval {low:.6g} to {high:.6g}"
    fit = "fit" if run.verdict == Verdict.VERIFIED else "do not fit"
    return [
        played,
        f"{run.verdict}: the games {fit} the exact chances, "
        f"by a test that wrongly fails at most 1 seed in {round(1 / run.false_alarm):,}",
        f"the worst of {text.plural(run.bins, 'outcome')} is {run.worst_residual:.2f} "
        "standard deviations from its expected count",
    ]


def _exactly(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{text.decimal(value, 12)} = {value}"


def _plot(unit: str, players: Mapping[str, Odds]) -> list[str]:
    """A bar for each value that can occur; a long range is drawn in bands."""
    distributions = [odds.distribution for odds in players.values()]
    possible = [k for k, chances in enumerate(zip_longest(*distributions)) if any(chances)]
    if not possible:
        return []
    step = ceil((possible[-1] + 1 - possible[0]) / _MOST_ROWS)
    bands = {
        (first, min(first + step - 1, possible[-1])): [
            sum(distribution[first : first + step], Fraction()) for distribution in distributions
        ]
        for first in range(possible[0], possible[-1] + 1, step)
    }
    width, highest = _BARS_WIDTH // len(players), max(map(max, bands.values()))
    header = [unit]
    for name in players:
        header += [name, " " * width]
    rows = [header]
    for (first, last), chances in bands.items():
        row = [str(first) if first == last else f"{first}-{last}"]
        for chance in chances:
            bar = "#" * round(width * chance / highest)
            row += [text.decimal(chance, 3), bar.ljust(width)]
        rows.append(row)
    return text.columns(rows)
