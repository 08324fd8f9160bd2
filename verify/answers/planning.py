"""`count --plan`: how a board would be swept, and at about what cost."""

from dataclasses import dataclass, replace

from ...solvers.boards.board import Board, Cells, Fixed
from ...solvers.dp.frontier import Piece, PlainPlan, work_for
from ...solvers.dp.questions import Question
from ...solvers.runtime.budget import RUNTIME_BYTES, Budget
from ...solvers.runtime.errors import Undecided

_PYTHON_BYTES, _PLAIN_STATE_BYTES = 30 << 20, 100
_LOADING_SECONDS = 0.6  # for the kernels, and to plan with them


@dataclass(frozen=True)
class PiecePlan:
    """How one connected piece would be swept. The figures are estimates."""

    order: Cells
    core: Cells
    cubes: int
    states: int
    seconds: float
    memory: int
    forks: int = 0
    """The cells at which the sweep branches. With none, it is a path."""
    compiled: bool = True
    """False if the piece is so easy that plain Python sweeps it."""


@dataclass(frozen=True)
class ProofPlan:
    """How the answer would be certified. The figures are estimates, and 0 if it is out of reach."""

    cubes: int = 0
    seconds: float = 0
    memory: int = 0
    obstacle: str = ""


def plan_proof(board: Board, fixed: Fixed, question: Question, budget: Budget) -> ProofPlan:
    from ..proofs.sums import Sum, plan_sum

    try:
        split = next(plan_sum(Sum.answering(board, fixed, question), budget))
    except Undecided as reason:
        budget.check()
        return ProofPlan(obstacle=str(reason))
    start = RUNTIME_BYTES if split.costliest.plan else _PYTHON_BYTES
    memory = min(budget.memory, start + int(split.at_once(budget) * split.costliest.memory))
    return ProofPlan(len(split.cubes), split.wall_seconds(budget), memory)


def plan_count(board: Board, fixed: Fixed, question: Question, budget: Budget) -> list[PiecePlan]:
    work = work_for(board, question, fixed, budget)
    pieces = [piece for piece in work.pieces or [] if piece.board.scopes]
    plans = [_described(piece, work.question, budget) for piece in pieces]
    if first := next((plan for plan in plans if plan.compiled), None):
        plans[plans.index(first)] = replace(first, seconds=first.seconds + _LOADING_SECONDS)
    return plans


def _described(piece: Piece, question: Question, budget: Budget) -> PiecePlan:
    plan = piece.plan(question, budget)
    order = tuple(piece.cells[cell] for cell in plan.tree.order)
    forks = sum(len(below) > 1 for below in plan.tree.branches)
    if isinstance(plan, PlainPlan):
        return PiecePlan(
            order=order,
            core=(),
            cubes=1,
            states=plan.states,
            seconds=plan.seconds,
            memory=_PYTHON_BYTES + plan.states * _PLAIN_STATE_BYTES,
            forks=forks,
            compiled=False,
        )
    from ...solvers.dp.planning.planner import measured

    plan = measured(piece.board, plan, budget)
    threads = min(budget.jobs, len(plan.cubes))
    return PiecePlan(
        order=order,
        core=order[: plan.core],
        cubes=len(plan.cubes),
        states=int(plan.states),
        seconds=plan.seconds / threads,
        memory=RUNTIME_BYTES + int(threads * plan.peak_bytes),
        forks=forks,
    )
