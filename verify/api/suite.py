"""`verify`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from ...solvers.runtime.budget import Budget
from ..suite.results import Suite

if TYPE_CHECKING:
    pass


from .limits import Limits


def verify(*, only: Sequence[str] = (), full: bool = False, **limits: Unpack[Limits]) -> Suite:
    """Test the published claims: the quick ones, all with `full`, or those that `only` matches."""
    from ..suite.run import run_claims, select

    return run_claims(select(only, full), Budget(**limits))
