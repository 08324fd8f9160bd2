"""The JSON of a command that reached a limit."""

from ...solvers.runtime.errors import Undecided
from ..verdicts import Verdict
from .terminal import say_json


def say_undecided_json(reason: Undecided) -> None:
    from ..answers.extremal import Unsettled

    document: dict[str, object] = {"verdict": Verdict.UNDECIDED, "reason": str(reason)}
    if isinstance(reason, Unsettled):
        document |= {"low": reason.low, "high": reason.high, "blocker": reason.blocker}
    say_json(document)
