"""The counter and the checker that are proved correct in Lean. The Lean package is in `lean/`."""

from .order import planned_order
from .program import FormalClaim, formal_check, formal_counts
from .toolchain import require_lean

__all__ = ["FormalClaim", "formal_check", "formal_counts", "planned_order", "require_lean"]
