"""The row-transfer DP for `run` boards. It shares no code with the frontier sweep.

The board is filled one whole row at a time. After a row, a state holds for each column the marked
run that ends there going down, down-right and down-left. The clamp records a run as 0 once it has
no room to reach a line's length, so that more states merge.
"""

from .passes import Transfer, transfer

__all__ = ["Transfer", "transfer"]
