"""`odds` and `race`."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers import game
from ..answers.game import Odds, Race
from ..answers.reference import reference
from ..files.boards import BoardLike, load_board
from .limits import Limits


def odds(
    board: BoardLike,
    *,
    balls: int | None = None,
    simulate: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Odds:
    """The exact distribution of the marks to a first line, or of the calls from `balls` balls.

    `simulate` also plays that many seeded games, and judges them against it.
    """
    budget, board = Budget(**limits), load_board(board)
    game.require_game(board, balls, simulate)
    exact = game.exact_odds(reference(board, budget), balls, budget)
    if simulate:
        return replace(exact, simulation=game.simulate_odds(exact, simulate, seed, budget))
    return exact


def race(
    one: BoardLike,
    other: BoardLike,
    *,
    simulate: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Race:
    """The exact chance that the smaller board, whose numbers mark it alone, has the first line."""
    budget = Budget(**limits)
    small, large = sorted(map(load_board, (one, other)), key=lambda board: board.cells)
    if small.cells == large.cells:
        raise BadInput(f"both boards have {small.cells} cells; a race needs a smaller and a larger")
    game.require_game(large, None, simulate)
    exact = game.exact_race(reference(small, budget), reference(large, budget), budget)
    if simulate:
        return replace(exact, simulation=game.simulate_race(exact, simulate, seed, budget))
    return exact
