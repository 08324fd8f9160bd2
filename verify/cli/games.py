"""`odds` and `race`."""

from fractions import Fraction
from itertools import zip_longest
from typing import Any

import click

from .. import api, text
from ..answers.game import Simulation
from ..output.terminal import STATUS, say, say_json
from . import options

_simulate = click.option("--simulate", type=int, metavar="N", help="Also play N seeded games.")
_MOST_ROWS = 80


@click.command()
@click.argument("board", type=options.FILE)
@click.option("--balls", type=int, metavar="N", help="Count calls from N balls, not marks.")
@_simulate
@options.seed
@options.board_format
@options.long_running
def odds(
    board: str, balls: int | None, simulate: int | None, seed: int, format: str | None,
    as_json: bool, **limits: Any,
) -> int:  # fmt: skip
    """The exact distribution of the marks to a first line.

    \b
    Example:
      linefree odds bingo:5x5,free --balls 75
    """
    with options.limited(as_json, **limits) as within:
        subject = api.load_board(board, format)
        result = api.odds(subject, balls=balls, simulate=simulate, seed=seed, **within)
    if as_json:
        say_json(_document(result) | {"balls": balls} | _simulated(result.simulation))
    else:
        unit = "marks" if balls is None else "calls"
        rows = [
            f"board {subject.name}: {unit} to the first line"
            + f", from {balls} balls" * bool(balls)
        ]
        rows += _plot(unit, [("chance", result)], 50)
        if result.mean is not None:
            rows += [f"mean: {_exactly(result.mean)}", f"median: {result.median}"]
        if result.never:
            rows += [f"the board stays line-free for ever with chance {_exactly(result.never)}"]
        say([*rows, f"evidence: {result.evidence}", *_simulation_rows(result.simulation, "mean")])
    return STATUS[result.simulation.verdict] if result.simulation else 0


@click.command()
@click.argument("boards", metavar="BOARD BOARD", type=options.FILE, nargs=2)
@_simulate
@options.seed
@options.board_format
@options.long_running
def race(
    boards: tuple[str, str], simulate: int | None, seed: int, format: str | None, as_json: bool,
    **limits: Any,
) -> int:  # fmt: skip
    """The smaller board's exact chance to have the first line.

    Every number is on the larger board, and some are on the smaller too. Those mark the smaller
    board only.

    \b
    Example:
      linefree race 5x5 8x8 --simulate 200000 --seed 1
    """
    with options.limited(as_json, **limits) as within:
        one, other = (api.load_board(board, format) for board in boards)
        result = api.race(one, other, simulate=simulate, seed=seed, **within)
    small, large = result.small, result.large
    if as_json:
        chances = {"win": result.win, "never": large.never, "evidence": result.evidence}
        players = {"small": _document(small), "large": _document(large)}
        say_json(chances | players | _simulated(result.simulation))
    else:
        rows = [
            f"race of {small.board.name} against {large.board.name}: the draw of each first line"
        ]
        rows += _plot("draw", [("smaller", small), ("larger", large)], 25)
        for name, player in (("smaller", small), ("larger", large)):
            if player.mean is not None:
                mean = f"mean draw {text.decimal(player.mean, 6)}, given that its line comes"
                rows += [f"the {name} board ({player.evidence} table): {mean}"]
        rows += [f"the larger board never finishes: {_exactly(large.never)}"]
        rows += [f"the smaller board wins: {_exactly(result.win)}", f"evidence: {result.evidence}"]
        say([*rows, *_simulation_rows(result.simulation, "chance to win")])
    return STATUS[result.simulation.verdict] if result.simulation else 0


def _document(odds: api.Odds) -> dict[str, Any]:
    figures = {"mean": odds.mean, "median": odds.median, "distribution": odds.distribution}
    return {"board": odds.board.name, **figures, "never": odds.never, "evidence": odds.evidence}


def _simulated(simulation: Simulation | None) -> dict[str, Any]:
    return {"simulation": vars(simulation), "verdict": simulation.verdict} if simulation else {}


def _exactly(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value} = {text.decimal(value, 12)}"


def _plot(unit: str, players: list[tuple[str, api.Odds]], width: int) -> list[str]:
    """A bar for each value that can occur; a long range is drawn in bands."""
    chances = list(zip_longest(*(odds.distribution for _, odds in players), fillvalue=Fraction()))
    if not (possible := [k for k, row in enumerate(chances) if any(row)]):
        return []
    whole = range(possible[0], possible[-1] + 1)
    step = -(-len(whole) // _MOST_ROWS)
    bands = [whole[at : at + step] for at in range(0, len(whole), step)]
    sums = [
        [sum((chances[k][i] for k in band), Fraction()) for i in range(len(players))]
        for band in bands
    ]
    highest = max(map(max, sums))
    rows = [[unit, *(field for name, _ in players for field in (name, " " * width))]]
    for band, row in zip(bands, sums, strict=True):
        bars = ((text.decimal(p, 3), ("#" * round(width * p / highest)).ljust(width)) for p in row)
        label = f"{band[0]}-{band[-1]}" if len(band) > 1 else str(band[0])
        rows.append([label, *(field for bar in bars for field in bar)])
    return text.columns(rows)


def _simulation_rows(run: Simulation | None, estimated: str) -> list[str]:
    if run is None:
        return []
    rows = [f"simulated {text.plural(run.games, 'game')} with seed {run.seed}"]
    if run.interval:
        low, high = run.interval
        rows[0] += f": {estimated} {run.estimate:.6g}, 95% interval {low:.6g} to {high:.6g}"
    residual = f"worst standardised residual {run.worst_residual:.2f} over {run.bins} bins"
    return [
        *rows,
        f"{run.verdict}: {residual}, judged at a false-alarm rate of {run.false_alarm:g}",
    ]
