"""`verify`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ..suite.results import Suite

if TYPE_CHECKING:
    pass


from .limits import Limits


def verify(
    *, only: Sequence[str] = (), full: bool = False, formal: bool = False, **limits: Unpack[Limits]
) -> Suite:
    """Test the published claims: the quick ones, all with `full`, or those that `only` matches.

    With `formal`, the program that is verified in Lean counts the tables of 5x5 and 8x8 as well.
    """
    from ..suite.facts import Facts
    from ..suite.run import run_claims, select

    budget, claims = Budget(**limits), select(only, full)
    return run_claims(claims, budget, Facts(budget.part(quiet=True), formal))
