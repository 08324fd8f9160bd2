"""What a plan is for, and its price there: about the seconds that it takes one thread.

The prover and the verified counter set their own prices, beside their code.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...boards.board import Board
from ...runtime.budget import Budget
from ..estimate import ALONE
from ..questions import Question
from ..steps import Step, build_steps
from ..trees import Tree
from .plan import Plan

_ROOMY_BYTES = 4 << 30  # past this, a cube is likely to be swept in several passes
_IN_A_DIAGRAM = 200e-9  # seconds for a state, whose values are Python's own integers


class Use(NamedTuple):
    price: Callable[[Plan], float]
    question: Question = Question.TOTAL
    steps: Callable[[Board, Tree, Budget], Iterable[Step]] = build_steps
    takes_forks: bool = True
    takes_cores: bool = False
    takes_symmetries: bool = False
    favours_replay: bool = False
    """Whether replayed rows cost so little that a regular plan is seldom beaten."""
    patience: float = math.inf
    """A plan with a higher price will not be run."""


def sweeping(question: Question, patience: float, *, takes_symmetries: bool) -> Use:
    return Use(
        _sweep_price,
        question,
        takes_cores=True,
        takes_symmetries=takes_symmetries,
        favours_replay=True,
        patience=patience,
    )


def _sweep_price(plan: Plan) -> float:
    """The seconds, raised where threads would wait or a cube would not fit."""
    waiting = ALONE if len(plan.cubes) < 2 * plan.batch else 1
    return plan.seconds * waiting * math.sqrt(max(1, plan.peak_bytes / _ROOMY_BYTES))


DIAGRAM = Use(lambda plan: plan.states * _IN_A_DIAGRAM)
"""A whole diagram replays nothing, so a path is no cheaper there than a tree."""
